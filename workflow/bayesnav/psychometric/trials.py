"""Read choices, one a row or as counts, and mark those that cannot be used."""

import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import exclude_blanks, leave_out, refuse_if_unusable, refuse_rows
from bayesnav.ingest.sheets import label_key
from bayesnav.ingest.trials import tidy_trials
from bayesnav.psychometric.columns import CURVE, has_cues
from bayesnav.psychometric.settings import Psychometric

FEWEST_TRIALS, FEWEST_STIMULI = 10, 2  # of a curve
MOST_CURVES = 200  # of one person


def read_trials(raw: RawTable, dataset: Psychometric, name: str) -> pd.DataFrame:
    place = dataset.PLACE.format(name)
    present = [column for column in ("condition", "conflict", "count") if raw.offers(column)]
    codes = {}
    if "count" not in present:
        codes["response"] = {"1": dataset.responses.right, "0": dataset.responses.left}
    if "condition" in present:
        labels = set(
            map(
                label_key, raw.labels(raw.specs["condition"], f"{place}.columns.condition").unique()
            )
        )
        if "conditions" in dataset.model_fields_set or labels & {"cue_a", "cue_b"}:
            codes["condition"] = dataset.conditions.model_dump()
    numbers = ["stimulus", "response", *({"count"} & {*present})]
    trials = tidy_trials(
        raw, dataset, name, numbers, codes, ["level", *({"conflict"} & {*present})]
    )
    trials = trials.assign(count=trials.get("count", 1.0), conflict=trials.get("conflict", 0.0))
    if "condition" in codes:
        if "conflict" in labels and "conflict" not in present:
            raise InputError(
                "there are conflict trials, but no column with cue A less cue B on each. Set "
                f"{place}.columns.conflict."
            )
        trials["level"] = trials.level.where(trials.condition != "cue_b", "")
        is_both = trials.condition == "combined"
        trials["conflict"] = trials.conflict.where(is_both, 0)
        has_a = trials.condition != "cue_b"
        if (trials.level == "").all():
            trials.loc[has_a, "level"] = dataset.OPTIONAL["level"]
        trials["excluded"] = exclude_blanks(trials.excluded, has_a & (trials.level == ""), "level")
        if (is_both & (trials.conflict == 0)).any():  # so a blank is not how this lab writes 0
            trials["excluded"] = exclude_blanks(trials.excluded, trials.conflict.isna(), "conflict")
        elif blank := trials.conflict.isna().sum():
            raw.notices.append(
                Notice(
                    f"{blank} row(s) with both cues have an empty conflict, which is taken as 0."
                )
            )
    trials["conflict"] = trials.conflict.fillna(0).round(9)
    counts = trials[["count", "response"]]
    refuse_rows(
        trials,
        (counts % 1 != 0).any(axis=1) | ~trials.response.between(0, trials["count"]),
        "beside a `count` of trials, the response is the whole number of them that were “right”. "
        "For a share, give a formula such as `floor(share * n + 0.5)` in "
        f"{place}.columns.response.",
    )
    trials["excluded"] = trials.excluded.mask(
        (trials["count"] == 0) & (trials.excluded == ""), "a count of 0"
    )
    return trials


def screen(trials: pd.DataFrame, dataset: Psychometric, name: str) -> pd.DataFrame:
    refuse_if_unusable(trials)
    kept, place = trials[trials.excluded == ""], dataset.PLACE.format(name)
    if dataset.factors.get("condition" if has_cues(kept) else "") == "within":
        raise InputError(
            f"the answers already compare the cues. Remove {place}.factors.condition, or put "
            "`level` in its place."
        )
    curves = kept.groupby(CURVE)
    if (most := curves.size().groupby(level=[0, 1]).size().max()) > MOST_CURVES:
        raise InputError(
            f"somebody has {most} curves, and the limit is {MOST_CURVES}. Each value of `conflict` "
            f"and `level` makes one, so round them with a formula in {place}.columns."
        )
    reasons = pd.Series("", kept.index)
    reasons[curves["count"].transform("sum") < FEWEST_TRIALS] = (
        f"a curve has fewer than {FEWEST_TRIALS} trials"
    )
    reasons[curves.stimulus.transform("nunique") < FEWEST_STIMULI] = "a curve has only one stimulus"
    refuse_if_unusable(trials := leave_out(trials, reasons))
    return trials
