"""Trials by the size of their conflict. People who notice a large one stop combining."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.comparisons import Row
from bayesnav.core.statistics import MIN_PARTICIPANTS, Estimate, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.conclusions import Assumptions, groups_of
from bayesnav.cue_combination.conditions import CONDITIONS, CONFLICT
from bayesnav.cue_combination.summaries import OUTLIER, positions

PERSON = ["group", "participant"]
MOST_SIZES, BANDS = 8, 4  # more sizes than that are put in so many bands


def _with_conflicts(trials: pd.DataFrame, chosen: pd.Series) -> pd.DataFrame:
    """Whoever has too few of the chosen trials is left out. If most have, the trials are."""
    trials = trials[trials.excluded.isin(["", OUTLIER])]
    conflict = trials.condition == "conflict"
    if (chosen := chosen[trials.index] & conflict).equals(conflict):
        return trials
    kept = trials[chosen & (trials.excluded == "")]
    spare = kept.duplicated([*PERSON, "pool", "conflict_level"]).reindex(
        trials.index, fill_value=False
    )
    enough = spare.groupby([trials.group, trials.participant]).transform("sum") >= 2
    most = enough.groupby(trials.group).transform("mean") >= 0.5
    return trials[(~conflict | chosen) & enough & most | ~conflict & ~most]


def small_conflicts(trials: pd.DataFrame) -> pd.DataFrame:
    """Without conflicts beyond the SD of the gap that noise alone puts between the cues."""
    kept = trials[trials.excluded == ""]
    cells = kept.groupby([*PERSON, "condition", "pool"])[["error_along", "error_across"]]
    variances = cells.var().sum(axis=1, skipna=False).groupby("condition").median()
    gap = np.sqrt(variances.reindex(CONDITIONS[:2]).sum(skipna=False))
    move = pd.Series(np.abs(positions(trials, "conflict")), trials.index)
    return _with_conflicts(trials, ~(move.groupby(trials.conflict_level).transform("mean") > gap))


def _bands(size: pd.Series) -> pd.DataFrame:
    if size[size > 0].nunique() <= MOST_SIZES:
        return pd.DataFrame({"size_from": size, "size_to": size})
    width = float(f"{size.max():.2g}") / BANDS
    band = np.ceil(size / width).clip(1, BANDS)
    return pd.DataFrame({"size_from": (band - 1) * width, "size_to": band * width})


def _weights_in(trials: pd.DataFrame, chosen: pd.Series, assumed: Assumptions) -> Iterator[Row]:
    if np.sign(trials.conflict_level[chosen]).nunique() == 1:
        # A slope within the band would say how the shift bends, and not how large it is.
        level = trials.conflict_level.mask(chosen, trials.conflict_level[chosen].mean())
        trials = trials.assign(conflict_level=level)
    for group in groups_of(_with_conflicts(trials, chosen), assumed):
        measures, n = group.cohort.measures, len(group.participants)
        if not group.design.has(CONFLICT):
            continue
        if len(weights := measures.weight[np.isfinite(measures.weight)]) >= MIN_PARTICIPANTS:
            mean = mean_estimate(weights)
        elif n == 1 and "individual" in trials:
            se = np.sqrt(measures.weight_noise[0])
            mean = Estimate(measures.weight[0], se, measures.freedom[CONFLICT, 0])
        else:
            continue
        yield {"group": group.name, "n": len(weights)} | mean.columns("weight_signed")


def weight_by_size(trials: pd.DataFrame, assumed: Assumptions) -> pd.DataFrame:
    conflicts = trials[(trials.condition == "conflict") & trials.excluded.isin(["", OUTLIER])]
    bands = _bands(conflicts.conflict_size.abs()).groupby(["size_from", "size_to"])
    rows = [
        row | {"size_from": least, "size_to": most}
        for (least, most), own in (bands if len(bands) > 1 else [])
        for row in _weights_in(trials, trials.index.to_series().isin(own.index), assumed)
    ]
    return from_rows(rows, ["group", "size_from", "size_to", "n", "weight_signed"])
