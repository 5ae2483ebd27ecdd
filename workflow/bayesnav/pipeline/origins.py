"""The raw files of each entry of a study."""

from collections.abc import Callable
from pathlib import Path

from bayesnav.config import Study
from bayesnav.core.errors import InputError
from bayesnav.ingest.files import PublicData, match_files
from bayesnav.ingest.settings import Dataset, Source
from bayesnav.ingest.sheets import PEOPLE_FILE


class Origins:
    """A lab's own files are found at once. A download waits until a real run needs it."""

    def __init__(self, study: Study, may_download: Callable[[], bool]) -> None:
        self.pilots, self.may_download = study.pilots, may_download
        self.public = PublicData(study.data_mirrors, study.download)
        of_rooms = {name: entry.reader for name, entry in study.rooms.items() if entry.reader}
        self.readers: dict[str, Dataset] = study.datasets | of_rooms
        self.found: dict[str, dict[str, Path] | None] = {}
        for name, reader in self.readers.items():
            if reader.path:
                place = reader.PLACE.format(name)
                self.found[name] = {p.as_posix(): p for p in match_files(place, reader.path)}
        self.own = list(self.found)
        self.people: dict[str, dict[str, Path]] = {}
        for name, reader in study.datasets.items():
            if reader.participants:
                if not (path := Path(reader.participants).expanduser()).is_file():
                    raise InputError(
                        f"config.yaml, datasets.{name}.participants: there is no file {path}."
                    )
                self.people[name] = {PEOPLE_FILE: path}
                if own := self.found.get(name):  # a glob may match it too
                    self.found[name] = {k: p for k, p in own.items() if not p.samefile(path)}

    def source(self, name: str) -> str | None:
        if not (reader := self.readers.get(name)):
            return None
        return reader.source.name if reader.source else "simulate" if reader.simulate else "path"

    def files(self, name: str) -> dict[str, Path] | None:
        """Each file by its label, which is the same whichever mirror a public one came from."""
        name = self.pilots.get(name, name)
        if (
            name not in self.found
            and name in self.readers
            and (source := self.readers[name].source)
        ):
            paths = self.public.files(source, dry_run=not self.may_download())
            self.found[name] = dict(zip(source.selected, paths, strict=True)) if paths else None
        return self.found.get(name, {})

    def required(self, name: str) -> dict[str, Path]:
        if (files := self.files(name)) is None:
            source = self.readers[name].source
            assert source
            raise InputError(f"{name} needs {source.name}, but {self.public.cause(source)}.")
        return files | self.people.get(name, {})

    @property
    def left_out(self) -> dict[str, Source]:
        """The sources that could not be had, under the names of the entries that need them."""
        names: dict[str, list[str]] = {}
        sources = {}
        for name, reader in self.readers.items():
            if reader.source and self.found.get(name, {}) is None:
                plans = [plan for plan, pilot in self.pilots.items() if pilot == name]
                names.setdefault(reader.source.url, []).extend([name, *plans])
                sources[reader.source.url] = reader.source
        return {", ".join(names[url]): source for url, source in sources.items()}

    @property
    def cures(self) -> dict[str, str]:
        return {names: self.public.cure(source) for names, source in self.left_out.items()}
