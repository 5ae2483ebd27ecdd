"""Mark outliers, and the participants whose trials cannot support a fit."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.cue_combination.calibration.measures import signed_shift
from bayesnav.cue_combination.conditions import COMBINED, CONDITIONS, CONFLICT
from bayesnav.cue_combination.frames import path_to_target, point
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.summaries import (
    OUTLIER,
    ROUNDING,
    Design,
    cue_distances,
    find_outliers,
    positions,
    summarise,
)
from bayesnav.ingest.screening import leave_out, never_move, refuse_if_unusable
from bayesnav.ingest.slips import without_slips


def screen(trials: pd.DataFrame, dataset: CueCombination, name: str = "") -> pd.DataFrame:
    """Fill in `excluded` for outliers and for unusable participants, who are also logged."""
    refuse_if_unusable(trials)
    if dataset.fence and not dataset.circular:
        trials = _without_slips(trials)
    reasons, left_out = trials.excluded.copy(), [pd.Series(dtype=object)]
    for group, rows in trials[trials.excluded == ""].groupby("group", sort=False):
        # One pilot with an extra condition must not make everyone else incomplete.
        design = Design.of(rows)
        was_run = (design.cells.sum(np.ones(len(rows))) > 0).mean(0) >= 0.5
        if (rare := ~was_run[design.condition]).any():
            reasons[rows.index[rare]] = "fewer than half of the group did this condition"
            logging.warning(
                "Left out %d trials of a condition that most of group %s did not do.",
                rare.sum(),
                group,
            )
        if (rows := rows[~rare]).empty:
            continue

        design, error = Design.of(rows), positions(rows, "error")
        outlier = find_outliers(design, error, dataset.fence)
        reasons[rows.index[outlier]] = OUTLIER
        faults = dict(reversed(list(_faults(design, error, ~outlier, was_run, dataset))))
        left_out.append(
            pd.Series(design.participant, rows.index)
            .map(faults)
            .astype(object)
            .fillna(_unmoved(rows))
        )
    trials = leave_out(trials.assign(excluded=reasons), pd.concat(left_out))
    refuse_if_unusable(trials)
    return trials


def _without_slips(trials: pd.DataFrame) -> pd.DataFrame:
    """In a small pool one drags the centroid, and the fence with it, and so would stay in."""
    way = trials.target if "target" in trials else path_to_target(trials)
    scale = np.abs(way) + np.abs(positions(trials, "conflict"))
    error = np.abs(positions(trials, "error"))
    return without_slips(trials, *(pd.Series(own, trials.index) for own in (error, scale)))


def _unmoved(trials: pd.DataFrame) -> pd.Series:
    """With several targets, the errors of somebody who stands still do vary."""
    planar = "target" not in trials
    response = pd.Series(point(trials, "response"), trials.index) if planar else trials.response
    start = point(trials, "start") if planar else None
    still = never_move(response, [trials.participant, trials.condition], start)
    return (
        ("no movement in the " + trials.condition.astype(object) + " trials")
        .where(still)
        .groupby(trials.participant)
        .transform("first")
    )


def _faults(
    design: Design,
    error: np.ndarray,
    kept: np.ndarray,
    was_run: np.ndarray,
    dataset: CueCombination,
) -> Iterator[tuple[np.intp, str]]:
    summary = summarise(design, error, kept, dataset.variance_divisor)
    n, pools = summary.count.sum(-1).astype(int), (summary.count > 0).sum(-1)
    for who, what in np.argwhere(was_run & (n < dataset.min_trials)):
        yield (
            who,
            f"{n[who, what]} usable {CONDITIONS[what]} trials, fewer than {dataset.min_trials}",
        )
    for who, what in np.argwhere(was_run & (n - pools < 2)):
        yield who, f"too few {CONDITIONS[what]} trials for {pools[who, what]} pools"
    floor = (ROUNDING * np.median(np.abs(error))) ** 2
    for who, what in np.argwhere(was_run & (summary.variance <= floor)):
        yield who, f"no variance in the {CONDITIONS[what]} trials"
    if was_run[CONFLICT] and was_run[:COMBINED].all():
        for who in np.flatnonzero(~(sum(cue_distances(design, summary)) > 0)):
            yield who, "no pool holds conflict trials and two distinct single-cue centroids"
    if was_run[CONFLICT]:
        for who in np.flatnonzero(np.isnan(signed_shift(design, summary)[0])):
            yield (
                who,
                (
                    "no pool holds both combined and conflict trials"
                    if was_run[COMBINED]
                    else "no pool holds conflict trials and others to compare them with"
                ),
            )
