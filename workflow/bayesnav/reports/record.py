"""What a folder of results says of itself. The index needs no more, and so no pandas."""

import json
import platform
import re
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bayesnav.core.declarations import NOTES
from bayesnav.core.receipts import sha256
from bayesnav.ingest.patterns import FIELD
from bayesnav.reports import page
from bayesnav.reports.page import Html
from bayesnav.reports.wording import counted, plain

HOLDS_NAMES = "path|url|files?|select|sheet|groups"
PACKAGES = ("bayesnav", "snakemake", "numpy", "scipy", "pandas", "seaborn", "papermill")


class Record:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.name = self.path.name

    @cached_property
    def notes(self) -> dict[str, Any]:
        """What ingestion found. Unlike the record, a new title leaves these as they are."""
        return json.loads((self.path / NOTES).read_bytes())

    @property
    def kind(self) -> str:
        return self.notes["kind"]

    @property
    def withheld(self) -> list[str]:
        """The checks that found a likely mistake, which the config does not confirm."""
        return self.notes["withheld"]

    @cached_property
    def record(self) -> dict[str, Any]:
        return json.loads((self.path / "provenance.json").read_bytes())

    @property
    def settings(self) -> dict[str, Any]:
        return self.record["settings"]

    @property
    def simulated(self) -> bool:
        return self.notes["simulated"]

    @property
    def title(self) -> str:
        title = self.settings["title"] or plain(self.name)
        return (
            f"{title} (simulated)" if self.simulated and "simulated" not in title.lower() else title
        )

    @property
    def _reader(self) -> dict[str, Any]:
        """The settings that name the files."""
        return self.settings.get("track") or self.settings.get("design") or self.settings

    def heading(self) -> Html:
        notice = page.element("p", page.SIMULATED, "notice") if self.simulated else ""
        return page.element("h1", self.title) + notice

    def notices(self) -> Html:
        return page.joined(page.element("p", text, "notice") for text in self.notes["notices"])

    def why_withheld(self) -> Html:
        return page.element(
            "p",
            "The findings are withheld, because the input has a likely mistake. Mend it or, if the "
            f"data are right as they are, add `confirmed: [{', '.join(self.withheld)}]` to this "
            "entry in config.yaml.",
        )

    @property
    def saved_headline(self) -> Html:
        return Html((self.path / "headline.html").read_text(encoding="utf-8"))

    @property
    def _from_names(self) -> str:
        """A pattern for the columns that come from a file's name."""
        patterns = [self._reader.get("path"), (self._reader.get("source") or {}).get("select")]
        fields = set(re.findall(FIELD, str(patterns))) - {"participant", "group"}
        return "|".join(
            ["(?:file|sheet)[ _]?name", *sorted(fields - {*self.settings.get("factors", ())})]
        )

    def provenance(self) -> Html:
        """Without the names of files, which often hold the names of people."""
        hashes = sorted(self.notes["files"].values())
        files = (
            f" The SHA-256 of the sorted hashes of the {counted(len(hashes), 'input file')} is "
            f"{sha256(''.join(hashes).encode())}. provenance.json has each one's."
        )
        settings = json.dumps(
            _without_names(self.settings, self._from_names), indent=1, ensure_ascii=False
        )
        text = f"Seed {self.notes['seed']}. {versions()}{files * bool(hashes)}"
        return page.element("p", text, "soft") + page.folded(
            "Show the settings", page.element("pre", settings, "scroll"), "settings"
        )


def _without_names(settings: Any, columns: str, key: str = "") -> Any:
    is_text = isinstance(settings, str)
    if settings and (
        re.fullmatch(f"{HOLDS_NAMES}|{columns}", key, re.IGNORECASE)
        or (is_text and key == "participants")  # elsewhere, a count
        or (is_text and re.search(rf"(?:{columns})`?\s*[=!]=", settings, re.IGNORECASE))
    ):
        return "…"
    if isinstance(settings, dict):
        return {key: _without_names(value, columns, key) for key, value in settings.items()}
    return (
        [_without_names(x, columns) for x in settings] if isinstance(settings, list) else settings
    )


def versions() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return f"Python {platform.python_version()}, {packages}."
