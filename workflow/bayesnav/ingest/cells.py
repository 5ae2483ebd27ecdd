"""The cells of all of a dataset's files, read as labels or as numbers."""

import logging
import re
from collections.abc import Container, Mapping
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest import formulas
from bayesnav.ingest.delimited import Sheet, code, column_key, read_sheet, refuse_long
from bayesnav.ingest.matrices import read_npz
from bayesnav.ingest.settings import Dataset

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "."}
GROUPED = r"[+-]?[1-9]\d{0,2}%s\d{3}"  # 1,234 or 1.234: a decimal, or a thousand and more?
SURE_DECIMAL_COMMA = re.compile(rf"(?!{GROUPED % ','}$)[+-]?\d*,\d+([eE][+-]?\d+)?")


def read_file(
    path: Path,
    name: str,
    wanted: Container[str],
    header: list[str] | None,
    chosen: list[str] | None,
) -> dict[str, Sheet]:
    """The libraries for other formats are slow to import, and few studies need them."""
    match path.suffix.lower():
        case ".mat":
            from bayesnav.ingest.matlab import read_matlab

            sheets = read_matlab(path, name, wanted, header, chosen)
        case ".xlsx" | ".xls" | ".xlsm" | ".ods":
            from bayesnav.ingest.workbooks import read_workbook

            sheets = read_workbook(path, name, wanted, header, chosen)
        case ".npz":
            sheets = {name: read_npz(path, name, wanted)}
        case _:
            sheets = {name: read_sheet(path, name, wanted, header)}
    for label, sheet in sheets.items():
        sheet.columns.setdefault(column_key("file_name"), [Path(name).stem] * len(sheet.lines))
        if sheet.title_rows:
            logging.warning("%s: skipped %d row(s) above the header.", label, sheet.title_rows)
    return sheets


class Cells:
    """A fault is noted against its row and raised later: an excluded row may hold anything."""

    def __init__(self, files: Mapping[str, Path], dataset: Dataset) -> None:
        self.specs = dataset.specs
        texts = [*self.specs.values()]
        for rule in dataset.exclude:
            texts += [*rule.where, rule.when or ""]
        names = chain(texts, *(formulas.column_names(formulas.parse(text)) for text in texts))
        wanted = {column_key(name) for name in names if name}
        self.sheets: dict[str, Sheet] = {}
        sizes: list[int] = []
        for name, path in files.items():
            self.sheets |= (own := read_file(path, name, wanted, dataset.header, dataset.sheet))
            sizes += [len(sheet.lines) for sheet in own.values()]
            refuse_long(sum(sizes), "The dataset")
        sheets = self.sheets.values()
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
        return any(column_key(column) in sheet.columns for sheet in self.sheets.values())

    def note_faults(self, faults: pd.Series) -> None:
        self.faults = self.faults.mask(
            self.faults == "", faults.reindex(self.faults.index, fill_value="")
        )

    def labels(self, spec: str, setting: str) -> pd.Series:
        """The text in a column, or a formula's value as text."""
        if isinstance(column := self._formula(spec), str):
            return self._text(column, setting)
        values = self.numbers(spec, setting)
        return values.map({value: f"{value:.15g}" for value in values.dropna().unique()}).fillna("")

    def numbers(self, spec: str, setting: str) -> pd.Series:
        """The numbers in a column, or a formula's value. NaN marks a missing or faulty cell."""
        if isinstance(formula := self._formula(spec), str):
            return self._parse(formula, setting)
        values, given = self.evaluate(formula, setting)
        undefined = values.index[given & ~np.isfinite(values)]
        self.note_faults(pd.Series(f'"{spec}" has no finite value. Check {setting}.', undefined))
        return values.where(given & np.isfinite(values))

    def evaluate(
        self, formula: formulas.Formula, setting: str, aliases: Mapping[str, str] | None = None
    ) -> tuple[pd.Series, pd.Series]:
        """A formula's values, and the rows that have all of its inputs."""
        given = pd.Series(True, self.rows.index)

        def column(leaf: str | formulas.Match) -> pd.Series:
            name = leaf if isinstance(leaf, str) else leaf.column
            spec = (aliases or {}).get(name, f"`{name}`")
            if isinstance(leaf, str):
                values = self.numbers(spec, setting)
            else:
                labels = self.labels(spec, setting)
                matches = labels.map({x: code(x) == code(leaf.text) for x in labels.unique()})
                if not matches.any():
                    raise InputError(
                        f'no row has {name} "{leaf.text}". Correct {setting} in config.yaml.'
                    )
                values = matches.astype(float).where(labels != "")
            given[values.isna()] = False
            return values

        return pd.Series(formulas.evaluate(formula, column), self.rows.index), given

    def _formula(self, spec: str) -> formulas.Formula:
        """A column's name comes first, even one such as `x-pos` that reads as arithmetic."""
        formula = None if self.has(spec) else formulas.parse(spec)
        return spec if formula is None else formula

    def _text(self, column: str, setting: str) -> pd.Series:
        key = column_key(column)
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
        if odd.empty:
            return values
        comma = self._decimal_comma[odd.index]
        values[odd.index] = pd.to_numeric(
            odd.str.replace("−", "-").str.replace(",", "."), errors="coerce"
        ).astype(float)

        def note(faulty: pd.Series, problem: str) -> None:
            self.note_faults(
                odd[faulty].map(lambda cell: f'"{cell}" in column "{column}" {problem}')
            )

        note(odd.map(column_key) == column_key(column), "repeats the header. Delete that line.")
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
