"""Likely mistakes in homing trials: units, axes, and the conflict's sign or size."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.circular import unit
from bayesnav.core.notices import Notice
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.cue_combination.frames import path_to_target
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.summaries import positions
from bayesnav.ingest.mistakes import misplaced

PLAUSIBLE_WEIGHTS = -0.05, 1.5


def _weights(trials: pd.DataFrame) -> pd.Series:
    """Each conflict trial's move from its participant's other responses, over cue A's."""
    error, conflict = (
        pd.Series(positions(trials, name), trials.index) for name in ("error", "conflict")
    )
    usual = error.where(conflict == 0).groupby([trials.participant, trials.pool]).transform("mean")
    # Over the mean square, as a ratio to a conflict near 0 could be anything.
    square = (
        (conflict.abs() ** 2).where(conflict != 0).groupby(trials.participant).transform("mean")
    )
    moved = np.real((error - usual.fillna(0)) * np.conj(conflict)) / square
    return moved[conflict != 0].set_axis(trials.participant[conflict != 0])


def likely_mistakes(trials: pd.DataFrame, dataset: CueCombination, name: str) -> Iterator[Notice]:
    calm = trials[trials.condition != "conflict"]
    if dataset.circular:
        yield from misplaced(calm, unit(calm.target), unit(calm.response), name)
    elif "target" in trials:
        yield from misplaced(calm, calm.target, calm.response, name)
    else:
        path = path_to_target(calm)
        yield from misplaced(
            calm, path, path + positions(calm, "error") * np.exp(1j * np.angle(path)), name
        )
    for group, rows in trials.groupby("group"):
        size = rows.conflict_level.abs()  # people may ignore a large conflict, whatever its sign
        weights = _weights(rows[~(size > size[size > 0].median())])
        if weights.index.nunique() >= MIN_PARTICIPANTS:
            weights = weights.groupby(level=0).mean()
        if len(weights) >= MIN_PARTICIPANTS:
            low, high = mean_estimate(weights).interval
            start = "In conflict trials" + (f" of group {group}" if group != "all" else "")
            if high < PLAUSIBLE_WEIGHTS[0]:
                yield Notice(
                    f"{start}, responses move away from cue A, so the conflict's sign is probably "
                    f"wrong. Check datasets.{name}.conflict.",
                    "conflict",
                )
            if low > PLAUSIBLE_WEIGHTS[1]:
                yield Notice(
                    f"{start}, responses move {weights.mean():.1f} times as far as cue A. Check "
                    f"the size in datasets.{name}.conflict.",
                    "conflict",
                )
