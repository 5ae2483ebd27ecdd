"""The text of all of a dataset's files as one table, read as labels or as numbers."""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from itertools import chain

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.core.shared_tables import BETWEEN
from bayesnav.ingest import formulas, numbers
from bayesnav.ingest.codes import likely_codes
from bayesnav.ingest.screening import raise_first
from bayesnav.ingest.settings import Dataset
from bayesnav.ingest.sheets import ID_COLUMNS, Sheet, column_key, label_key

ELEMENT = re.compile(r"(.+)_(\d+|last)")  # of a column of lists
A_CODE = "stands apart from the rest, like a code for no value."
CURES = {
    "trial": "If the rows are in the order of the trials, use `trial: row_number`. ",
    "condition": "If there is only one condition, use `condition: 1`. ",
    "participant": "If the id is in the path, mark it there: `data/sub-{participant}_*.csv`. ",
}


class RawTable:
    """A fault is noted against its row and raised later: an excluded row may hold anything."""

    def __init__(
        self, sheets: dict[str, Sheet], files: Mapping[str, str], dataset: Dataset
    ) -> None:
        """`files` has the file that holds each sheet."""
        self.sheets, self.files, self.dataset, self.specs = sheets, files, dataset, dataset.specs
        self.notices: list[Notice] = []
        self.codes: dict[str, list[float]] = {}  # undeclared, by column
        self.levels: pd.DataFrame | None = None  # of each group, once the trials are tidied
        self._people: RawTable | None = None
        sizes = [len(sheet.lines) for sheet in sheets.values()]
        self.rows = pd.DataFrame(
            {
                "file": np.repeat(np.array(list(sheets), object), sizes),
                "line": list(chain(*(sheet.lines for sheet in sheets.values()))),
                "ragged": list(chain(*(sheet.ragged for sheet in sheets.values()))),
            }
        )
        self.faults = pd.Series("", self.rows.index, dtype=object)
        self.unlisted = self.faults.copy()  # in the table of participants
        may_be_text = set(dataset.extras) - set(dataset.covariates)
        every, alike = (
            set(map(column_key, dataset.source_columns(names)))
            for names in (self.specs.keys() - {*dataset.LABELS, *may_be_text}, dataset.lengths)
        )

        def cells(sheet: Sheet, keys: set[str]) -> list[list[str]]:
            return [sheet.columns[key] for key in keys & sheet.columns.keys()]

        marks = [
            numbers.Marks.of(cells(s, every), cells(s, alike), dataset) for s in sheets.values()
        ]
        distinct = set(marks)
        marks = [own.beside(distinct) for own in marks]
        self._marks = {own: np.repeat([m == own for m in marks], sizes) for own in set(marks)}

    def offers(self, ours: str) -> bool:
        """Whether an optional column is there: in the config, or in the files by its own name."""
        return ours in self.dataset.columns or self.has(ours)

    def has(self, column: str, how: Callable[[Iterable[bool]], bool] = any) -> bool:
        own = how(column_key(column) in sheet.columns for sheet in self.sheets.values())
        return own or bool(self._people and self._people.has(column))

    def join(self, people: RawTable) -> None:
        """Offer the columns of a table of participants. BIDS writes `sub-` before its ids."""

        def keys(ids: pd.Series) -> pd.Series:
            return ids.map({id: label_key(id).removeprefix("sub-") for id in ids.unique()})

        def with_levels(table: RawTable, ids: pd.Series, columns: list[str]) -> pd.Series:
            for column in columns:
                levels = table.labels(column, "factors").map(label_key)
                ids = ids.where(ids == "", ids + f", {column} " + levels)
            return ids

        def has_two_levels(column: str) -> bool:
            levels = self.labels(column, "factors")
            return levels[(levels != "") & (ids != "")].groupby(ids).nunique().gt(1).any()

        spec = self.specs["participant"]
        column = next(filter(people.has, [spec, *ID_COLUMNS]), "participant_id")
        ids = keys(self.labels(spec, "columns.participant"))
        # Under a `between` factor, one id at two levels is two people, who need a row each.
        between = [self.specs[n] for n, how in self.dataset.factors.items() if how == BETWEEN]
        reused = [own for own in filter(self.has, between) if has_two_levels(own)]
        if lacking := [own for own in reused if not people.has(own)]:
            raise InputError(
                f"some ids stand at two levels of {lacking[0]}, and so for two people. Give each a "
                f'row in {next(iter(people.sheets))}, with a column "{lacking[0]}".'
            )
        listed = with_levels(people, keys(people._text(column, "participants")), reused)
        people.note_faults(listed[listed.duplicated()].map('the id "{}" stands twice.'.format))
        people.raise_faults(listed != "")
        own = with_levels(self, ids, reused)
        rows = own.map({id: row for row, id in listed.items() if id})
        absent = own[rows.isna() & (own != "")]
        cure = f"is not in {next(iter(people.sheets))}. Add it there, spelled as here."
        self.unlisted.update(absent.map(lambda id: f'participant "{id}" {cure}'))
        self._people, self._person_rows = people, rows.fillna(-1).astype(int)

    def _of_people(self, column: str) -> RawTable | None:
        """The table of participants, if it has a column that the trials lack."""
        own = any(column_key(column) in sheet.columns for sheet in self.sheets.values())
        return self._people if not own and self.has(column) else None

    def _by_trial(self, by_person: pd.Series) -> pd.Series:
        return by_person.reindex(self._person_rows).set_axis(self.rows.index)

    def as_found(self, spec: str, setting: str) -> pd.Series:
        """Numbers if the column holds nothing else, and otherwise its text."""
        faults, self.faults = self.faults, self.faults.str[:0]
        values = self.numbers(spec, setting)
        is_text, self.faults = (self.faults != "").any(), faults
        return self.labels(spec, setting).astype(str) if is_text else values

    def note_faults(self, faults: pd.Series) -> None:
        self.faults = self.faults.mask(
            self.faults == "", faults.reindex(self.faults.index, fill_value="")
        )

    def raise_faults(self, used: pd.Series, unanswered: pd.Series | bool = False) -> None:
        """Stop at the first fault in a `used` row. One marked as `unanswered` may hold a code."""
        faults = self.faults.loc[used.index].where(used, "")
        coded = faults.str.endswith(A_CODE)
        # All are named at once, as confirming one would let the others through.
        codes = ", ".join(
            f"{column}: [{', '.join(f'{code:.15g}' for code in found)}]"
            for column, found in self.codes.items()
        )
        cure = (
            f" Add `missing: {{{codes}}}`, without any that was really measured. For those, add "
            "`confirmed: [codes]`."
        )
        faults = faults.mask(coded, faults + cure)
        raise_first(self.rows.loc[used.index], faults.mask(coded & unanswered, ""))

    def labels(self, spec: str, setting: str) -> pd.Series:
        """The text in a column, or a formula's value as text."""
        if isinstance(column := self._formula(spec), str):
            return self._text(column, setting)
        values = self.numbers(spec, setting)
        return values.map({value: f"{value:.15g}" for value in values.dropna().unique()}).fillna("")

    def measurements(self, ours: str, place: str) -> pd.Series:
        """One of our columns of numbers, without the codes that stand for none."""
        return self.numbers(self.specs[ours], f"{place}.columns.{ours}", ours)

    def numbers(self, spec: str, setting: str, ours: str = "") -> pd.Series:
        """The numbers in a column, or a formula's value. NaN marks a missing or faulty cell."""
        if isinstance(formula := self._formula(spec), str):
            return self._parse(formula, setting, ours)
        values, given = self.evaluate(formula, setting, ours=ours)
        undefined = values.index[given & ~np.isfinite(values)]
        self.note_faults(pd.Series(f'"{spec}" has no finite value. Check {setting}.', undefined))
        return values.where(given & np.isfinite(values))

    def evaluate(
        self,
        formula: formulas.Formula,
        setting: str,
        aliases: Mapping[str, str] | None = None,
        ours: str = "",
    ) -> tuple[pd.Series, pd.Series]:
        """A formula's values, and the rows that have all of its inputs."""
        given = pd.Series(True, self.rows.index)

        def column(leaf: str | formulas.Match) -> pd.Series:
            name = leaf if isinstance(leaf, str) else leaf.column
            spec = (aliases or {}).get(name, f"`{name}`")
            if isinstance(leaf, str):
                values = self.numbers(spec, setting, ours)
            else:
                labels = self.labels(spec, setting)
                matches = labels.map(
                    {x: label_key(x) == label_key(leaf.text) for x in labels.unique()}
                )
                if not matches.any():
                    raise InputError(
                        f'no row has {name} "{leaf.text}". Correct {setting} in config.yaml.'
                    )
                values = matches.astype(float).where(labels != "")
            given[values.isna()] = False
            return values

        return pd.Series(formulas.evaluate(formula, column), self.rows.index), given

    def passes(self, test: str, setting: str) -> pd.Series:
        """Whether each row passes a test, which may use our names for columns."""
        return self.evaluate(formulas.parse(test) or 0.0, setting, self.specs)[0] == 1

    def _formula(self, spec: str) -> formulas.Formula:
        """A column's name comes first, even one such as `x-pos` that reads as arithmetic."""
        formula = None if self.has(spec) else formulas.parse(spec)
        return spec if formula is None else formula

    def _text(self, column: str, setting: str) -> pd.Series:
        if people := self._of_people(column):
            return self._by_trial(people._text(column, setting).replace("n/a", "")).fillna("")
        cells, listed = [], ELEMENT.fullmatch(column)
        for name, sheet in self.sheets.items():
            if (key := column_key(column)) in sheet.columns:
                cells += sheet.columns[key]
                continue
            lists = sheet.columns.get(column_key(listed[1]), []) if listed else []
            if not (listed and any(re.fullmatch(numbers.LIST, cell) for cell in lists)):
                raise InputError(
                    f'{name} has no column "{column}". It has: {", ".join(sheet.header)}.\n'
                    f"{_cure(column, sheet, setting)}"
                )
            cells += [numbers.element(cell, listed[2]) for cell in lists]
        return pd.Series(cells, dtype=object)

    def _parse(self, column: str, setting: str, ours: str) -> pd.Series:
        if people := self._of_people(column):
            people.faults, people.codes = people.faults.str[:0], self.codes
            values = people._parse(column, setting, ours)
            where = "in the table of participants, " + people.faults[people.faults != ""]
            self.note_faults(self._by_trial(where).dropna())
            return self._by_trial(values)
        text = self._text(column, setting)
        if declared := self.dataset.missing_in(ours, column) if ours else []:
            text = text.mask(text.str.casefold().isin([code.casefold() for code in declared]), "")
        values = pd.to_numeric(text, errors="coerce").astype(float)
        problems = pd.Series("", text.index, dtype=object)
        for marks, rows in self._marks.items():
            if (odd := rows & ~(np.isfinite(values) & marks.are_plain) & (text != "")).any():
                values[odd], problems[odd] = numbers.parse(text[odd], marks)
        faulty = text[problems != ""]
        headers = faulty.index[faulty.map(column_key) == column_key(column)]
        problems[headers] = "repeats the header. Delete that line."
        values = values.where(np.isfinite(values) & (problems == ""))
        values = values.mask(values.isin(pd.to_numeric(pd.Series(declared), errors="coerce")))
        if ours and "codes" not in self.dataset.confirmed:
            coded = values.isin(self._undeclared_codes(values, column, ours))
            problems[coded] = A_CODE
            values = values.mask(coded)
        faulty = text[problems != ""].map(reprlib.repr).str[1:-1].astype(object)
        self.note_faults('"' + faulty + f'" in column "{column}" ' + problems[faulty.index])
        return values

    def _undeclared_codes(self, values: pd.Series, column: str, ours: str) -> list[float]:
        responses = self.dataset.response_columns

        def partners() -> list[pd.Series]:
            others = set(self.dataset.NUMBERS) - {*responses} if ours in responses else responses
            names = {name for name in self.dataset.source_columns(others) if self.has(name, all)}
            return [pd.to_numeric(self._text(name, ""), errors="coerce") for name in names]

        if ours in self.dataset.covariates:  # a person's age recurs in each of their trials
            found = likely_codes(values.drop_duplicates(), False, list)
        else:
            is_aside = ours in self.dataset.ASIDES
            found = likely_codes(values, ours in responses, list if is_aside else partners)
        if found:
            self.codes[column] = found
        return found


def _cure(column: str, sheet: Sheet, setting: str) -> str:
    # Game engines call the floor's second axis z.
    guess = [
        name for name in sheet.header if column_key(name) == re.sub("y$", "z", column_key(column))
    ]
    cure = f"Set {setting} in config.yaml" + "".join(f', perhaps to "{name}"' for name in guess)
    return f"{cure}. {CURES.get(column, '')}".strip()
