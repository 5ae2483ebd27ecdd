"""What a rule hands its script: inputs, outputs, parameters and a log."""

import argparse
import gc
import json
import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.tables import read_table, write_table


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

    def read(self, table: str) -> pd.DataFrame:
        return read_table(self.input(f"{table}.csv")).drop(columns="simulated", errors="ignore")

    def write(self, **tables: pd.DataFrame) -> None:
        """Save tables. Those of simulated participants say so on every row."""
        for name, table in tables.items():
            path = self.output(f"{name}.csv")
            write_table(
                table.assign(simulated=True) if self.record.get("simulated") else table, path
            )
            logging.info("Wrote %d rows to %s.", len(table), path)


def run(main: Callable[[Job], None]) -> None:
    """Run a script's `main`. All goes to the log, and what needs a reader to the terminal too."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", dest="inputs", nargs="*", type=Path, default=[])
    parser.add_argument("--output", dest="outputs", nargs="+", type=Path, required=True)
    parser.add_argument("--params", nargs="?", type=json.loads, default={}, const={})
    parser.add_argument("--log", type=Path, required=True)
    arguments = vars(parser.parse_args())
    log = arguments.pop("log")

    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.basicConfig(
        level=logging.INFO,
        format=f"{log.parent.name}: %(message)s",
        handlers=[logging.FileHandler(log, "w", encoding="utf-8"), terminal],
    )
    logging.raiseExceptions = False  # a full disk must not bury the message in tracebacks
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    gc.freeze()  # the libraries' own objects need not be searched for garbage, now or at exit
    try:
        main(Job(**arguments))
    except InputError as error:
        logging.error("%s", error)
        sys.exit(1)
    except (MemoryError, OSError) as error:
        logging.error(
            "%s. Check the disk and the memory, then run again.", str(error) or "Out of memory"
        )
        sys.exit(1)
    except Exception:
        logging.exception("This is a fault in bayesnav, not in your data. Please report it.")
        sys.exit(1)
    logging.info("Done.")
