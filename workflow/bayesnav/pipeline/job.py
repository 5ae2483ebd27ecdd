"""What a rule hands its script: inputs, outputs and parameters."""

import json
import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # pandas is slow to import, and a job that only runs a notebook has no use for it
    import pandas as pd


@dataclass
class Job:
    """Files are found by name among those that the rule declares, so none can go undeclared."""

    inputs: list[Path]
    outputs: list[Path]
    params: dict[str, Any]

    def input(self, name: str) -> Path:
        return {path.name: path for path in self.inputs}[name]

    def output(self, name: str) -> Path:
        return {path.name: path for path in self.outputs}[name]

    @cached_property
    def record(self) -> dict[str, Any]:
        """The name, settings, seed and input hashes behind the results that this job reads."""
        saved = [path for path in self.inputs if path.name == "provenance.json"]
        own = [path for path in saved if self.outputs[0].is_relative_to(path.parent)]
        return json.loads(own[0].read_bytes()) if own else {}

    def save_record(self, **entries: Any) -> None:
        """Start a folder of results, with the rule's parameters and these entries as its record."""
        self.record = {"files": {}} | self.params | entries
        self.output("provenance.json").write_text(json.dumps(self.record, indent=1))

    def labelled(self, table: "pd.DataFrame") -> "pd.DataFrame":
        """A table of simulated participants says so on every row."""
        return table.assign(simulated=True) if self.record.get("simulated") else table

    def read(self, table: str) -> "pd.DataFrame":
        from bayesnav.core.tables import read_table

        return read_table(self.input(f"{table}.csv")).drop(columns="simulated", errors="ignore")

    def write(self, **tables: "pd.DataFrame") -> None:
        from bayesnav.core.tables import write_table

        for name, table in tables.items():
            path = self.output(f"{name}.csv")
            write_table(self.labelled(table), path)
            logging.info("Wrote %d rows to %s.", len(table), path)
