"""Which files each dataset reads, and why a public one cannot be had."""

import glob
import sys
from pathlib import Path

from bayesnav.core.errors import InputError
from bayesnav.core.receipts import among_results
from bayesnav.ingest.patterns import as_glob
from bayesnav.ingest.settings import KNOWN_SOURCES, Source
from bayesnav.ingest.sources import download, locate, sha256

CACHE = Path("resources")
MAX_BYTES = 500_000_000  # in one dataset


def _matching(pattern: Path) -> list[Path]:
    """Without the lock file of an open workbook, and without what a study wrote or downloaded."""
    found = map(Path, glob.glob(as_glob(str(pattern)), recursive=True))  # noqa: PTH207
    files = [path for path in found if path.is_file() and not path.name.startswith("~$")]
    ours = {*among_results(files), *(path for path in files if _is_downloaded(path))}
    return sorted(set(files) - ours)


def _is_downloaded(path: Path) -> bool:
    if not path.resolve().is_relative_to(CACHE.resolve()):
        return False
    return sha256(path.read_bytes()) in KNOWN_SOURCES.read_text(encoding="utf-8")


def match_files(entry: str, patterns: list[str]) -> list[Path]:
    """The files that a dataset's `path` names, in a fixed order."""
    place = f"config.yaml, {entry}.path"
    files: dict[Path, Path] = {}
    for pattern in (Path(pattern).expanduser() for pattern in patterns):
        # A real name may hold brackets, which a glob would misread.
        if not (matches := [pattern] if pattern.is_file() else _matching(pattern)):
            example = pattern / "*.csv" if pattern.is_dir() else "data/*.csv"
            raise InputError(
                f'{place}: no file matches "{pattern}". Paths start from {Path.cwd()}; '
                f"give a file, or a glob such as {example}."
            )
        for path in matches:
            if "{" in str(path):
                raise InputError(f"{place}: Snakemake cannot use braces, as in {path}. Rename it.")
            if files.setdefault(path.resolve(), path) is not path:
                raise InputError(f"{place}: {path} is matched twice. Name it once.")
    if sum(path.stat().st_size for path in files) > MAX_BYTES:
        raise InputError(
            f"{place}: the files exceed the limit of {MAX_BYTES // 10**6} MB. "
            "Export one row a trial, or split the dataset."
        )
    return list(files.values())


class PublicData:
    """Gets each source at most once in a run, and remembers why it could not."""

    def __init__(self, mirrors: list[str], may_download: bool) -> None:
        self.mirrors = [Path(mirror).expanduser() for mirror in mirrors]
        self.may_download = may_download
        self.failures: dict[str, str] = {}

    def files(self, source: Source, dry_run: bool = False) -> list[Path] | None:
        folders = [*self.mirrors, CACHE]
        if (found := locate(source, folders)) or source.url in self.failures:
            return found
        if not self.may_download:
            self.failures[source.url] = "`download` is false"
        elif dry_run:
            self.failures[source.url] = "only a real run downloads"
        else:
            print(f"Downloading {source.name} from {source.url}", file=sys.stderr)
            try:
                download(source, CACHE)
            except InputError as error:
                self.failures[source.url] = str(error)
        return locate(source, folders)

    def cause(self, source: Source) -> str:
        altered = [m for m in self.mirrors if (m / source.name).is_dir()]
        local = (
            f"the copy in {altered[0]} is incomplete or altered"
            if altered
            else "it is in no mirror"
        )
        return f"{local}, and {self.failures[source.url]}"

    def cure(self, source: Source) -> str:
        setting = "" if self.may_download else " with `download: true`"
        return (
            f"Run again{setting} on a machine that can reach {source.url}, or add a folder that "
            f"holds {source.name}/ to `data_mirrors` in config.yaml."
        )
