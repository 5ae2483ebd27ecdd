"""Build a table of trials as the config describes it: columns, codes, groups and exclusions."""

import logging
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest import formulas
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.delimited import code
from bayesnav.ingest.settings import Dataset, Exclusion

OPTIONAL_LABELS = {"group": "all", "pool": "all", "level": "1", "valid": "1", "timeout": "0"}
ANSWERS = dict.fromkeys(["1", "true", "yes"], True) | dict.fromkeys(["0", "false", "no"], False)
LEFT_OUT = "participant left out: "
MOST_GROUPS = 40  # each has panels of its own in the figures


def tidy_trials(
    cells: Cells,
    dataset: Dataset,
    name: str,
    numbers: Sequence[str],
    codes_by_column: Mapping[str, Mapping[str, list[str]]],
    may_be_empty: Sequence[str] = (),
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
    if "timeout" in typed:  # files often mark only the trials that timed out
        typed["timeout"] = typed.timeout.replace("", "0")
    for column in (*numbers, *(name for name in may_be_empty if name not in dataset.LABELS)):
        typed[column] = cells.numbers(cells.specs[column], f"{place}.columns.{column}")

    trials = typed.drop(columns="ragged")
    for column in trials.columns.intersection(["group", "pool", "condition", "level"]):
        trials[column] = _one_spelling(trials[column])
    for column, codes in {**codes_by_column, "group": dataset.groups}.items():
        if codes:
            names = _decode(typed[column], codes, cells, f"{place}.{column}s")
            trials = trials.assign(**{column: names}).explode(column)
    typed = typed.loc[trials.index]

    excluded = typed.ragged.copy()
    if dataset.ragged_rows == "error":
        cure = f". Correct it, or set {place}.ragged_rows to skip."
        raise_first(typed, excluded.where(excluded == "", excluded + cure))
    for index, rule in enumerate(dataset.exclude):
        chosen = _chosen(rule, trials, typed, cells, f"{place}.exclude[{index}]")
        excluded = excluded.mask(chosen & (excluded == ""), rule.reason)
    raise_first(typed, cells.faults.loc[trials.index].where(excluded == "", ""))
    for column in (name for name in (*dataset.LABELS, *numbers) if name not in may_be_empty):
        blank = trials[column].isna() | (trials[column] == "")
        excluded = exclude_blanks(excluded, blank, column)
    _refuse_lookalikes(trials[excluded == ""])
    _refuse_overlap(trials[excluded == ""])
    return trials.assign(excluded=excluded).reset_index(drop=True)


def exclude_blanks(excluded: pd.Series, blank: pd.Series, column: str) -> pd.Series:
    if count := (blank := blank & (excluded == "")).sum():
        logging.warning("Left out %d row(s) with no value for %s.", count, column)
    return excluded.mask(blank, f"no value for {column}")


def yes_or_no(trials: pd.DataFrame, column: str) -> pd.Series:
    answers = {label: ANSWERS.get(code(label)) for label in trials[column].unique()}
    values = trials[column].map(answers)
    refuse_rows(trials, values.isna(), f"`{column}` must be 1, 0, true, false, yes or no.")
    return values.eq(True)


def simulated_ids(count: int) -> list[str]:
    return [f"simulated_{number + 1:02}" for number in range(count)]


def refuse_rows(trials: pd.DataFrame, faulty: pd.Series, problem: str) -> None:
    """Stop at the first faulty row that is not excluded."""
    if (faulty := faulty & (trials.excluded == "")).any():
        if "file" not in trials:
            raise InputError(problem)
        raise_first(trials, faulty.map({True: problem, False: ""}))


def refuse_if_unusable(trials: pd.DataFrame) -> None:
    groups = trials.group[trials.excluded == ""].nunique()
    if groups == 0:
        raise InputError(
            f"no trial is left to analyse. The commonest reason is: {trials.excluded.mode()[0]}.\n"
            "Check `columns`, `conditions` and `exclude` for this dataset in config.yaml."
        )
    if groups > MOST_GROUPS:
        raise InputError(
            f"there are {groups} groups, and the limit is {MOST_GROUPS}.\n"
            "Check `columns.group` in config.yaml, or split the dataset."
        )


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
    known = listed(dict.fromkeys(value for values in codes.values() for value in values))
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
                f'no trial has {column} "{absent[0]}". The values are: {listed(present)}.\n'
                f"Correct {setting}.where in config.yaml."
            )
        matches = [label for label in present if present[label] in map(code, values)]
        chosen &= spellings[0].isin(matches) | spellings[-1].isin(matches)
    if not chosen.any():
        raise InputError(
            f"no trial has all of these values at once.\nCorrect {setting}.where in config.yaml."
        )
    if rule.when and (test := formulas.parse(rule.when)):
        passed = cells.evaluate(test, f"{setting}.when", cells.specs)[0] == 1
        chosen &= passed.loc[trials.index]
    return chosen


def _refuse_lookalikes(trials: pd.DataFrame) -> None:
    seen: dict[str, str] = {}
    ids = set(trials.participant.unique())
    for row in trials.drop_duplicates("participant").itertuples():
        bare = row.participant.lstrip("0")
        if bare != row.participant and bare in ids:
            logging.warning(
                'Participants "%s" and "%s" count as two people.', row.participant, bare
            )
        if (other := seen.setdefault(code(row.participant), row.participant)) != row.participant:
            raise InputError(
                f'{row.file}, line {row.line}: participant "{row.participant}" may or may not be '
                f'"{other}". Spell them alike, or give one of them another id.'
            )


def _refuse_overlap(trials: pd.DataFrame) -> None:
    """A combined file beside its parts would count each trial twice."""
    rows = pd.util.hash_pandas_object(trials.drop(columns=["file", "line"]), index=False)
    blocks = rows.groupby([trials.participant.to_numpy(), trials.file.to_numpy()]).agg(
        ["sum", "size"]
    )
    twins = blocks[blocks.duplicated(keep=False) & (blocks["size"] > 3)].sort_values("sum").index
    if len(twins):
        raise InputError(
            f"{twins[0][1]} and {twins[1][1]} hold the same trials of participant {twins[0][0]}. "
            "Leave one of them out of `path`."
        )


def raise_first(rows: pd.DataFrame, faults: pd.Series) -> None:
    faulty = rows.assign(fault=faults).query("fault != ''").drop_duplicates(["file", "line"])
    if len(faulty):
        first = faulty.iloc[0]
        more = f"\n{len(faulty) - 1} more row(s) have faults." if len(faulty) > 1 else ""
        raise InputError(f"{first.file}, line {first.line}: {first.fault}{more}")


def listed(values: Iterable[str], most: int = 20) -> str:
    values = [value for value in values if value]
    return ", ".join(values[:most]) + (", …" if len(values) > most else "")
