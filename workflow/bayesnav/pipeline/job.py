"""What a rule hands its script: the files, settings and tables that its step declares."""

import json
import logging
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

from bayesnav.core.declarations import NOTES, Table
from bayesnav.core.notices import Notice
from bayesnav.core.receipts import digest

if TYPE_CHECKING:  # pandas and pydantic are slow to import, and the smallest jobs need neither
    import pandas as pd

WITHHELD = "withheld"


@dataclass
class Job:
    """Made from the file that describes it. Paths start from the study's folder."""

    step: str
    analysis: str  # where its kind or paper is declared
    folder: str
    inputs: list[str]
    outputs: list[str]  # within the folder
    values: dict[str, Any] = field(default_factory=dict)  # of the step's settings
    given: list[str] = field(default_factory=list)  # the settings that the config states
    calls: dict[str, str] = field(default_factory=dict)
    params: dict[str, Any] = field(default_factory=dict)
    drafts: Path = Path()  # outputs are written here, and move to the folder once all are whole

    @property
    def name(self) -> str:
        return Path(self.folder).name

    @property
    def seed(self) -> int:
        return self.params["seed"]

    @cached_property
    def settings(self) -> Any:
        """The entry's settings. One that the step does not declare raises an AttributeError."""
        from pydantic import TypeAdapter

        model = resolve_name(self.analysis).settings
        settings = model.model_construct(set(self.given))
        vars(settings).clear()
        for key, value in self.values.items():
            declared = model.model_fields[key]
            type_: Any = Annotated[declared.annotation, declared]
            vars(settings)[key] = TypeAdapter(type_).validate_python(value)
        return settings

    def function(self, role: str) -> Any:
        return resolve_name(self.calls[role])

    def input(self, name: str) -> Path:
        return {path.name: path for path in map(Path, self.inputs)}[name]

    def output(self, name: str) -> Path:
        path = self.drafts / {Path(output).name: output for output in self.outputs}[name]
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    @cached_property
    def notes(self) -> dict[str, Any]:
        path = Path(self.folder, NOTES)
        return json.loads(path.read_bytes()) if path.as_posix() in self.inputs else {}

    @property
    def record(self) -> dict[str, Any]:
        """The notes, with the step's settings as the config and the data settled them."""
        return self.notes | {"settings": self.values | self.notes.get("settings", {})}

    @property
    def files(self) -> dict[str, Path]:
        """The raw files, each by the name that tables and messages give it."""
        return dict(zip(self.params.get("labels", []), map(Path, self.inputs), strict=False))

    def save_notes(
        self, notices: Iterable[Notice] = (), confirmed: Container[str] = (), **entries: Any
    ) -> None:
        """Start a folder of results, with what all later steps need to know."""
        notices = [notice for notice in notices if notice.check not in confirmed]
        for notice in notices:
            logging.warning("%s", notice)
        self.notes = {
            "files": {label: digest(path) for label, path in self.files.items()},
            "name": self.name,
            "kind": resolve_name(self.analysis).name,
            "seed": self.seed,
            "simulated": False,
            "notices": [notice.text for notice in notices],
            WITHHELD: sorted({notice.check for notice in notices} - {""}),
        } | entries
        self._save(json.dumps(self.notes, indent=1))

    def _save(self, notes: str) -> None:
        self.output(NOTES).write_text(notes, encoding="utf-8")

    def declared(self, table: str) -> Table:
        steps = resolve_name(self.analysis).steps
        own = [step for step in steps if step.name == self.step] or steps
        return next(step.tables[table] for step in own if table in step.tables)

    def labelled(self, table: pd.DataFrame, declared: Table) -> pd.DataFrame:
        """Each row says if it is of simulated participants, or rests on a likely mistake."""
        if self.notes.get("simulated"):
            table = table.assign(simulated=True)
        if checks := self.notes.get(WITHHELD):
            blank = {
                column: WITHHELD if declared[column].type is str else float("nan")
                for column in table.columns.intersection(declared.verdict)
            }
            table = table.assign(**blank, withheld=" ".join(checks))
        return table

    def read(self, name: str) -> pd.DataFrame:
        """A table. Where several tasks each wrote one, all of them end to end."""
        import pandas as pd

        from bayesnav.core.tables import read_table

        paths = [path for path in map(Path, self.inputs) if path.name == f"{name}.csv"]
        if not paths:
            return pd.DataFrame(columns=list(self.declared(name).columns))
        table = pd.concat(read_table(path, self.declared(name)) for path in paths)
        return table.drop(columns=["simulated", WITHHELD], errors="ignore")

    def write(self, **tables: pd.DataFrame) -> None:
        from bayesnav.core.tables import checked, write_table

        for name, table in tables.items():
            table = checked(self.labelled(table, self.declared(name)), self.declared(name))
            write_table(table, self.output(f"{name}.csv"))
            logging.info("Wrote %d rows to %s.csv.", len(table), name)
