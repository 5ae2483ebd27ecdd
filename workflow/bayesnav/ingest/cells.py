"""The cells of all of a dataset's files, read as labels or as numbers."""

import logging
import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest import formulas
from bayesnav.ingest.delimited import plain, read_sheet
from bayesnav.ingest.settings import Dataset

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "."}
GROUPED = r"[+-]?[1-9]\d{0,2}%s\d{3}"  # 1,234 or 1.234: a decimal, or a thousand and more?
SURE_DECIMAL_COMMA = re.compile(rf"(?!{GROUPED % ','}$)[+-]?\d*,\d+([eE][+-]?\d+)?")


class Cells:
    """A fault is noted against its row and raised later: an excluded row may hold anything."""

    def __init__(self, files: Mapping[str, Path], dataset: Dataset) -> None:
        self.specs = {name: name for name in dataset.LABELS + dataset.NUMBERS} | dataset.columns
        texts = [*self.specs.values()]
        for rule in dataset.exclude:
            texts += [*rule.where, rule.when or ""]
        names = chain(texts, *(formulas.column_names(formulas.parse(text)) for text in texts))
        wanted = {plain(name) for name in names if name}
        self.sheets = {
            name: read_sheet(path, name, wanted, dataset.header) for name, path in files.items()
        }
        sheets = self.sheets.values()
        for name, sheet in self.sheets.items():
            sheet.columns.setdefault("file_name", [Path(name).stem] * len(sheet.lines))
            if sheet.title_rows:
                logging.warning("%s: skipped %d row(s) above the header.", name, sheet.title_rows)

        sizes = [len(sheet.lines) for sheet in sheets]
        self.rows = pd.DataFrame(
            {
                "file": np.repeat(np.array(list(self.sheets), object), sizes),
                "line": list(chain(*(sheet.lines for sheet in sheets))),
                "ragged": list(chain(*(sheet.ragged for sheet in sheets))),
            }
        )
        self.faults = pd.Series("", self.rows.index, dtype=object)
        commas = [
            dataset.decimal_comma
            or any(SURE_DECIMAL_COMMA.fullmatch(c) for c in chain(*s.columns.values()) if "," in c)
            for s in sheets
        ]
        self._decimal_comma = np.repeat(commas, sizes)

    def has(self, column: str) -> bool:
        return any(plain(column) in sheet.columns for sheet in self.sheets.values())

    def note_faults(self, faults: pd.Series) -> None:
        self.faults = self.faults.mask(
            self.faults == "", faults.reindex(self.faults.index, fill_value="")
        )

    def labels(self, spec: str, setting: str) -> pd.Series:
        """The text in a column, or a formula's value as text."""
        if self._formula(spec) is None:
            return self._text(spec, setting)
        values = self.numbers(spec, setting)
        return values.map({value: f"{value:.15g}" for value in values.dropna().unique()}).fillna("")

    def numbers(self, spec: str, setting: str) -> pd.Series:
        """The numbers in a column, or a formula's value. NaN marks a missing or faulty cell."""
        if (formula := self._formula(spec)) is None:
            return self._parse(spec, setting)
        columns = {name: self._parse(name, setting) for name in formulas.column_names(formula)}
        values = pd.Series(formulas.evaluate(formula, columns.__getitem__), self.rows.index)
        given = pd.DataFrame(columns, self.rows.index).notna().all(axis=1)
        undefined = values.index[given & ~np.isfinite(values)]
        self.note_faults(pd.Series(f'"{spec}" has no finite value. Check {setting}.', undefined))
        return values.where(given & np.isfinite(values))

    def _formula(self, spec: str) -> formulas.Formula | None:
        """None where `spec` names a column, even one such as `x-pos` that reads as arithmetic."""
        formula = None if self.has(spec) else formulas.parse(spec)
        return None if formula == spec else formula

    def _text(self, column: str, setting: str) -> pd.Series:
        key = plain(column)
        for name, sheet in self.sheets.items():
            if key not in sheet.columns:
                raise InputError(
                    f'{name} has no column "{column}". It has: {", ".join(sheet.header)}.\n'
                    f"Set {setting} in config.yaml."
                )
        return pd.Series(list(chain(*(s.columns[key] for s in self.sheets.values()))), dtype=object)

    def _parse(self, column: str, setting: str) -> pd.Series:
        text = self._text(column, setting)
        values = pd.to_numeric(text, errors="coerce").astype(float)
        odd = text[~np.isfinite(values) | self._decimal_comma]
        comma = self._decimal_comma[odd.index]
        values[odd.index] = pd.to_numeric(
            odd.str.replace("−", "-").str.replace(",", "."), errors="coerce"
        ).astype(float)

        def note(faulty: pd.Series, problem: str) -> None:
            self.note_faults(
                odd[faulty].map(lambda cell: f'"{cell}" in column "{column}" {problem}')
            )

        note(
            ~comma & odd.str.fullmatch(GROUPED % ","),
            "could be a decimal or thousands. Set `decimal_comma: true`, or remove the comma.",
        )
        note(
            comma & odd.str.fullmatch(GROUPED % r"\."),
            "could be thousands, as this file has decimal commas. Use one decimal mark throughout.",
        )
        note(
            ~np.isfinite(values[odd.index]) & ~odd.str.lower().isin(MISSING),
            "is not a finite number. Correct it, or empty the cell to leave the trial out.",
        )
        return values.where(np.isfinite(values))
