"""Build a table of trials as the config describes it: columns, codes, groups and exclusions."""

from collections.abc import Mapping, Sequence

import pandas as pd

from bayesnav.core.declarations import Table
from bayesnav.core.errors import InputError
from bayesnav.ingest.copies import find_copies
from bayesnav.ingest.factors import group_names, levels_by_trial
from bayesnav.ingest.identity import check_identities
from bayesnav.ingest.numbers import MISSING
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import ANSWERS, exclude_blanks, listed, raise_first
from bayesnav.ingest.settings import Dataset, Exclusion
from bayesnav.ingest.sheets import label_key


def tidy_trials(
    raw: RawTable,
    dataset: Dataset,
    name: str,
    numbers: Sequence[str],
    codes_by_column: Mapping[str, Mapping[str, list[str]]],
    may_be_empty: Sequence[str] = (),
) -> pd.DataFrame:
    """Every row read, with `excluded` giving the reason where it is left out.

    A row that serves two groups appears once in each. `file` and `line` identify it.
    """
    place = dataset.PLACE.format(name)
    typed = raw.rows.copy()
    for column in dataset.LABELS:
        needed = column in dataset.columns or (column == "group" and dataset.groups)
        if column in dataset.OPTIONAL and not needed and not raw.has(column):
            typed[column] = dataset.OPTIONAL[column]
        else:
            typed[column] = raw.labels(raw.specs[column], f"{place}.columns.{column}")
    if "timeout" in typed:  # files often mark only the trials that timed out
        typed["timeout"] = typed.timeout.replace("", "0")
    for column in (*numbers, *(name for name in may_be_empty if name not in dataset.LABELS)):
        if codes_by_column.get(column):  # a choice, in the lab's own words
            labels = raw.labels(raw.specs[column], f"{place}.columns.{column}")
            blank = {*MISSING, *map(label_key, dataset.missing_in(column, raw.specs[column]))}
            typed[column] = labels.mask(labels.map(label_key).isin(blank), "")
        else:
            typed[column] = raw.measurements(column, place)
    own_factors = [name for name in dataset.factors if name not in dataset.LABELS]
    for column in dataset.covariates:  # so that their faults are noted with the rest
        raw.measurements(column, place)

    trials = typed.drop(columns="ragged")
    for column in trials.columns.intersection(["group", "pool", "condition", "level"]):
        trials[column] = _one_spelling(trials[column])
    for column, codes in {**codes_by_column, "group": dataset.groups}.items():
        if codes:
            names = _decode(typed[column], codes, raw, dataset.codes_setting(column, place))
            trials = trials.assign(**{column: names}).explode(column)
            if column in dataset.NUMBERS:
                trials[column] = pd.to_numeric(trials[column], errors="coerce")
    typed = typed.loc[trials.index]

    excluded = typed.ragged.copy()
    if dataset.ragged_rows == "error":
        cure = f". Correct it, or set {place}.ragged_rows to skip."
        raise_first(typed, excluded.where(excluded == "", excluded + cure))
    for index, rule in enumerate(dataset.exclude):
        chosen = _chosen(rule, trials, typed, raw, f"{place}.exclude[{index}]")
        excluded = excluded.mask(chosen & (excluded == ""), rule.reason)
    raise_first(typed, raw.unlisted.loc[trials.index].where(excluded == "", ""))
    # Labels first: a row of instructions has no condition, and may have text as its response.
    for column in (name for name in dataset.LABELS if name not in may_be_empty):
        excluded = exclude_blanks(excluded, trials[column].isna() | (trials[column] == ""), column)
    factors = pd.DataFrame(
        {name: _factor(raw, name, place) for name in own_factors}, raw.rows.index
    )
    raw.raise_faults(excluded == "", _marked_unanswered(typed))
    for column, levels in (factors := factors.loc[trials.index]).items():
        excluded = exclude_blanks(excluded, levels == "", column)
    for column in (name for name in numbers if name not in may_be_empty):
        excluded = exclude_blanks(excluded, trials[column].isna(), column)
    levels = levels_by_trial(trials.assign(**factors), dataset, excluded == "")
    trials["group"] = group_names(levels)
    raw.levels = levels.set_axis(trials.group)[~trials.group.duplicated().to_numpy()]
    _check_kept(trials[excluded == ""], raw, place)
    return trials.assign(excluded=excluded).reset_index(drop=True)


def _factor(raw: RawTable, name: str, place: str) -> pd.Series:
    return _one_spelling(raw.labels(raw.specs[name], f"{place}.columns.{name}"))


def with_own_columns(
    trials: pd.DataFrame, raw: RawTable, name: str, declared: Table
) -> pd.DataFrame:
    """Factors, covariates and what else is kept. They join last, so that none is taken for ours."""
    dataset, place, own = raw.dataset, f"datasets.{name}", raw.rows[["file", "line"]]
    for column in dict.fromkeys([*dataset.factors, *dataset.covariates, *dataset.keep]):
        if column in trials and column not in dataset.extras:
            continue
        if declared.find(column) and column != "condition":
            raise InputError(
                f'"{column}" means something else in trials.csv. Ask for it as `my_{column}`, and '
                f"set {place}.columns.my_{column} to {column}."
            )
        if column in dataset.factors:
            own[column] = _factor(raw, column, place).astype(str)
        elif column in dataset.covariates:
            own[column] = raw.measurements(column, place)
        else:
            own[column] = raw.as_found(raw.specs[column], f"{place}.columns.{column}")
    return trials.merge(own, "left", on=["file", "line"]) if own.shape[1] > 2 else trials


def _marked_unanswered(trials: pd.DataFrame) -> pd.Series:
    """Such a trial's response is not analysed, so a code in it is expected."""
    marks = trials.reindex(columns=["valid", "timeout"], fill_value="")
    valid, timeout = (
        marks[c].map({x: ANSWERS.get(label_key(x)) for x in marks[c].unique()}) for c in marks
    )
    return valid.eq(False) | timeout.eq(True)


def _are_choices(trials: pd.DataFrame, stimuli: list[str], responses: list[str]) -> bool:
    """Whether there are two responses, but for a few such as a code for a time-out."""
    given = trials.dropna(subset=responses)
    if len(given) >= 10 and len(given[responses].drop_duplicates()) == 2:
        return True

    def share_of_two(columns: list[str]) -> pd.Series:
        """By person, as their codes may differ."""
        shares = given.groupby("participant")[columns].value_counts(normalize=True, dropna=False)
        return shares.groupby("participant").nlargest(2).groupby(level=0).sum()

    distinct = given.drop_duplicates(["participant", *responses]).participant.value_counts()
    few = distinct.between(2, 5) & (given.participant.value_counts() >= 20)
    if not few.mean() > 0.5:
        return False
    return (few & (share_of_two(responses) > 0.85) & (share_of_two(stimuli) < 0.7)).mean() > 0.5


def _check_kept(trials: pd.DataFrame, raw: RawTable, place: str) -> None:
    dataset = raw.dataset
    responses = [name for name in dataset.response_columns if name in trials]
    others = (*responses, *dataset.COUNTERS, *dataset.ASIDES)
    stimuli = [name for name in dataset.NUMBERS if name in trials and name not in others]
    if _are_choices(dataset.on_a_scale(trials), stimuli, responses):
        raise InputError(
            "the responses take only two values, so they are choices, and not the positions or "
            f"sizes that this kind models. Check {place}.columns.\nChoices need the kind "
            "`psychometric`."
        )
    if responses and "repeats" not in dataset.confirmed:
        raw.notices += find_copies(trials, stimuli, responses, place)
    raw.notices += check_identities(trials, raw, place)


def _one_spelling(labels: pd.Series) -> pd.Series:
    first: dict[str, str] = {}
    return labels.map(
        {label: first.setdefault(label_key(label), label) for label in labels.unique()}
    )


def _decode(
    labels: pd.Series, codes: Mapping[str, list[str]], raw: RawTable, setting: str
) -> pd.Series:
    """For each row, the names whose codes include its label. Unknown labels stay, as faults."""
    names = {
        label: [
            name for name, values in codes.items() if label_key(label) in map(label_key, values)
        ]
        for label in labels.unique()
    }
    known = listed(dict.fromkeys(value for values in codes.values() for value in values))
    cure = f"is not in {setting}, which has: {known}. Add it there, or list it under `exclude`."
    unknown = labels[labels.isin([label for label in names if label and not names[label]])]
    raw.note_faults(unknown.map(lambda label: f'"{label}" {cure}'))
    return labels.map({label: names[label] or [label] for label in names})


def _chosen(
    rule: Exclusion, trials: pd.DataFrame, typed: pd.DataFrame, raw: RawTable, setting: str
) -> pd.Series:
    chosen = pd.Series(True, trials.index)
    for column, values in rule.where.items():
        # A condition or a group may be given by its name or by its code in the file.
        if column in raw.specs and column not in raw.dataset.LABELS:  # as typed, codes too
            spellings = [raw.labels(raw.specs[column], f"{setting}.where").loc[trials.index]]
        elif column in trials:
            spellings = [trials[column].astype(str), typed[column].astype(str)]
        else:
            spellings = [raw.labels(column, f"{setting}.where").loc[trials.index]]
        present = {
            label: label_key(label) for labels in spellings for label in labels.dropna().unique()
        }
        if absent := [value for value in values if label_key(value) not in present.values()]:
            raise InputError(
                f'no trial has {column} "{absent[0]}". The values are: {listed(present)}.\n'
                f"Correct {setting}.where in config.yaml."
            )
        matches = [label for label in present if present[label] in map(label_key, values)]
        chosen &= spellings[0].isin(matches) | spellings[-1].isin(matches)
    if not chosen.any():
        raise InputError(
            f"no trial has all of these values at once.\nCorrect {setting}.where in config.yaml."
        )
    if rule.when:
        chosen &= raw.passes(rule.when, f"{setting}.when").loc[trials.index]
    return chosen
