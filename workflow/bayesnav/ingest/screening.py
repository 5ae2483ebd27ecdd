"""Leave trials and participants out with a reason, or stop at a faulty row."""

import logging
from collections.abc import Iterable

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest.sheets import label_key

ANSWERS = dict.fromkeys(["1", "true", "yes"], True) | dict.fromkeys(["0", "false", "no"], False)
LEFT_OUT = "participant left out: "
MOST_GROUPS = 40  # each has panels of its own in the figures


def leave_out(trials: pd.DataFrame, reasons: pd.Series) -> pd.DataFrame:
    """Exclude the rows that have a reason which lies with their participant, and name each one."""
    reasons = reasons[reasons.notna() & (reasons != "")].astype(object)
    named = trials.loc[reasons.index, ["participant", "group"]].assign(reason=reasons)
    for row in named.drop_duplicates().itertuples(index=False):
        logging.warning("Left out participant %s (group %s): %s.", *row)
    return trials.assign(
        excluded=(LEFT_OUT + reasons).reindex(trials.index).fillna(trials.excluded).astype(str)
    )


def never_move(
    responses: pd.Series, cells: list[pd.Series], start: pd.Series | float | None = None
) -> pd.Series:
    """The rows of cells whose response is always the same or, beside others', stays at `start`."""
    still = responses.groupby(cells).transform("nunique") < 2
    if start is None:
        return still
    walked = (responses - start).abs().groupby(cells).transform("median")
    return still | (walked < 0.05 * walked.median())


def exclude_blanks(excluded: pd.Series, blank: pd.Series, column: str) -> pd.Series:
    if count := (blank := blank & (excluded == "")).sum():
        logging.warning("Left out %d row(s) with no value for %s.", count, column)
    return excluded.mask(blank, f"no value for {column}")


def yes_or_no(trials: pd.DataFrame, column: str) -> pd.Series:
    answers = {label: ANSWERS.get(label_key(label)) for label in trials[column].unique()}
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
            "Check `factors` and `columns.group` in config.yaml, or split the dataset."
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
