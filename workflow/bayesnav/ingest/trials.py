"""Build a table of trials as the config describes it: columns, codes, groups and exclusions."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest import formulas
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.delimited import plain
from bayesnav.ingest.settings import Dataset, Exclusion

OPTIONAL_LABELS = {"group": "all", "pool": "all"}


def code(label: str) -> str:
    """What two spellings of one label share: `Both` is `both`, and `2.0` is `2`."""
    return re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", plain(label))


def tidy_trials(
    cells: Cells,
    dataset: Dataset,
    name: str,
    numbers: Sequence[str],
    conditions: Mapping[str, list[str]],
) -> pd.DataFrame:
    """Every row read, with `excluded` giving the reason where it is left out.

    A row that serves two groups appears once in each. `file` and `line` identify it.
    """
    place = f"datasets.{name}"
    typed = cells.rows.copy()
    for column in dataset.LABELS:
        needed = column in dataset.columns or (column == "group" and dataset.groups)
        if column in OPTIONAL_LABELS and not needed and not cells.has(column):
            typed[column] = OPTIONAL_LABELS[column]
        else:
            typed[column] = cells.labels(cells.specs[column], f"{place}.columns.{column}")
    for column in numbers:
        typed[column] = cells.numbers(cells.specs[column], f"{place}.columns.{column}")

    trials = typed.drop(columns="ragged")
    for column in set(OPTIONAL_LABELS) & set(trials):
        trials[column] = _one_spelling(trials[column])
    for column, codes in {"condition": conditions, "group": dataset.groups}.items():
        if codes:
            names = _decode(typed[column], codes, cells, f"{place}.{column}s")
            trials = trials.assign(**{column: names}).explode(column)
    typed = typed.loc[trials.index]

    excluded = typed.ragged.copy()
    if dataset.ragged_rows == "error":
        cure = f". Correct it, or set {place}.ragged_rows to skip."
        _raise_first(typed, excluded.where(excluded == "", excluded + cure))
    for index, rule in enumerate(dataset.exclude):
        chosen = _chosen(rule, trials, typed, cells, f"{place}.exclude[{index}]")
        excluded = excluded.mask(chosen & (excluded == ""), rule.reason)
    _raise_first(typed, cells.faults.loc[trials.index].where(excluded == "", ""))
    for column in (*dataset.LABELS, *numbers):
        blank = trials[column].isna() | (trials[column] == "")
        if count := (blank & (excluded == "")).sum():
            logging.warning("Left out %d row(s) with no value for %s.", count, column)
        excluded = excluded.mask(blank & (excluded == ""), f"no value for {column}")
    _refuse_lookalikes(trials[excluded == ""])
    return trials.assign(excluded=excluded).reset_index(drop=True)


def _one_spelling(labels: pd.Series) -> pd.Series:
    first: dict[str, str] = {}
    return labels.map({label: first.setdefault(code(label), label) for label in labels.unique()})


def _decode(
    labels: pd.Series, codes: Mapping[str, list[str]], cells: Cells, setting: str
) -> pd.Series:
    """For each row, the names whose codes include its label. Unknown labels stay, as faults."""
    names = {
        label: [name for name, values in codes.items() if code(label) in map(code, values)]
        for label in labels.unique()
    }
    known = _listed(dict.fromkeys(value for values in codes.values() for value in values))
    cure = f"is not in {setting}, which has: {known}. Add it there, or list it under `exclude`."
    unknown = labels[labels.isin([label for label in names if label and not names[label]])]
    cells.note_faults(unknown.map(lambda label: f'"{label}" {cure}'))
    return labels.map({label: names[label] or [label] for label in names})


def _chosen(
    rule: Exclusion, trials: pd.DataFrame, typed: pd.DataFrame, cells: Cells, setting: str
) -> pd.Series:
    chosen = pd.Series(True, trials.index)
    for column, values in rule.where.items():
        # A condition or a group may be given by its name or by its code in the file.
        if column in trials:
            spellings = [trials[column].astype(str), typed[column].astype(str)]
        else:
            spellings = [cells.labels(column, f"{setting}.where").loc[trials.index]]
        present = {label: code(label) for labels in spellings for label in labels.dropna().unique()}
        if absent := [value for value in values if code(value) not in present.values()]:
            raise InputError(
                f'no trial has {column} "{absent[0]}". The values are: {_listed(present)}.\n'
                f"Correct {setting}.where in config.yaml."
            )
        matches = [label for label in present if present[label] in map(code, values)]
        chosen &= spellings[0].isin(matches) | spellings[-1].isin(matches)
    if rule.when and (test := formulas.parse(rule.when)):

        def numbers(column: str) -> pd.Series:
            return cells.numbers(cells.specs.get(column, f"`{column}`"), f"{setting}.when")

        passed = pd.Series(formulas.evaluate(test, numbers), cells.rows.index) == 1
        chosen &= passed.loc[trials.index]
    return chosen


def _refuse_lookalikes(trials: pd.DataFrame) -> None:
    seen: dict[str, str] = {}
    for row in trials.drop_duplicates("participant").itertuples():
        if (other := seen.setdefault(code(row.participant), row.participant)) != row.participant:
            raise InputError(
                f'{row.file}, line {row.line}: participant "{row.participant}" may or may not be '
                f'"{other}". Spell them alike, or give one of them another id.'
            )


def _raise_first(rows: pd.DataFrame, faults: pd.Series) -> None:
    faulty = rows.assign(fault=faults).query("fault != ''").drop_duplicates(["file", "line"])
    if len(faulty):
        first = faulty.iloc[0]
        more = f"\n{len(faulty) - 1} more row(s) have faults." if len(faulty) > 1 else ""
        raise InputError(f"{first.file}, line {first.line}: {first.fault}{more}")


def _listed(values: Iterable[str], most: int = 20) -> str:
    values = [value for value in values if value]
    return ", ".join(values[:most]) + (", …" if len(values) > most else "")
