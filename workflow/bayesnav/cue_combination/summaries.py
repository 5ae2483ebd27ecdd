"""From end points to each participant's variances and centroids, as in Chen et al. (2017).

A position is a complex number. Its real part runs from the start toward the target, and its
imaginary part to the left of that line. In 1-D the imaginary part is 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Bins, ratio
from bayesnav.core.circular import unit
from bayesnav.cue_combination.conditions import (
    COMBINED,
    CONDITIONS,
    CONFLICT,
    CUE_A,
    CUE_B,
    Divisor,
)
from bayesnav.cue_combination.frames import path_to_target

OUTLIER = "outlier"
ROUNDING = 1e-9  # relative differences below this are arithmetic, not behaviour


def _about_their_middle(directions: Array) -> Array:
    """In radians. Directions all round the circle have no middle, and keep their own 0."""
    middle = directions.mean()
    return np.angle(directions / middle if abs(middle) > 0.3 else directions).round(12)


def _all_round(trials: pd.DataFrame) -> bool:
    targets = trials.get("target", pd.Series([0.0])).to_numpy(float)
    return len(np.unique(targets)) >= 8 and float(abs(unit(targets).mean())) < 0.3


def _targets(trials: pd.DataFrame, circular: bool) -> tuple[Array, Array]:
    if "target" not in trials:
        path = path_to_target(trials)
        return np.abs(path), np.abs(path) * _about_their_middle(np.exp(1j * np.angle(path)))
    target = trials.target.to_numpy(float)
    if circular:
        place = np.degrees(_about_their_middle(unit(target)))
        return 0 * target, place * (not _all_round(trials))  # a circle has no middle
    return target * (target > 0).all(), (target - target.mean()).round(12)


@dataclass(frozen=True)
class Design:
    """Who did each trial, in which condition and pool, and how far the conflict moves cue A."""

    participant: Array
    condition: Array
    pool: Array
    conflict: Array
    distance: Array  # of the target, from the start or from 0; 0 for directions
    place: Array  # of the target from the middle of all targets, on the axis of the conflict
    planar: bool
    correlation: float = 0  # between the two cues' errors
    step: float = 0  # between the values that responses were rounded to
    levels: int = 1  # sizes of conflict. Each has its own place in `pool`, after the pool's first
    binned: bool = False  # whether sizes differ within a level
    heading: Array | None = None  # of each target, in radians, if they lie all round the circle

    @classmethod
    def of(cls, trials: pd.DataFrame, correlation: float = 0, circular: bool = False) -> Self:
        """Participants are numbered in their order of appearance, and pools within each."""
        participant = pd.factorize(trials.participant)[0]
        pool = pd.Series(pd.factorize(trials.pool)[0]).groupby(participant).rank("dense")
        size = trials.conflict_level.where(trials.condition == "conflict")
        level = size.rank(method="dense").fillna(1).to_numpy(int) - 1
        return cls(
            participant,
            pd.Index(CONDITIONS).get_indexer(trials.condition),
            (pool.to_numpy(int) - 1) * (level.max() + 1) + level,
            positions(trials, "conflict"),
            *_targets(trials, circular),
            "target" not in trials,
            correlation,
            min(np.diff(np.unique(trials.filter(regex="^response(_[xy])?$"))), default=0),
            level.max() + 1,
            (trials.conflict_level != trials.conflict_size).any(),
            np.radians(trials.target.to_numpy()) if circular and _all_round(trials) else None,
        )

    def has(self, *conditions: int) -> bool:
        return all(condition in self.condition for condition in conditions)

    @property
    def anchors(self) -> list[int]:
        """The conditions that show where responses lie without a conflict.

        Several sizes of conflict need none. With one size and no other trials, it is the target.
        """
        if self.has(COMBINED):
            return [COMBINED]
        return [cue for cue in (CUE_A, CUE_B) if self.has(cue) and self.levels == 1]

    @property
    def target_axes(self) -> list[tuple[complex, Array]]:
        """Each axis of the errors, with the targets' places on it. The conflict's comes first."""
        if self.planar:
            return [(1j, self.place), (1, self.distance - self.distance.mean())]
        if self.heading is not None:  # headings are biased toward or away from the body's axes
            return [(1, wave(k * self.heading)) for k in (1, 2) for wave in (np.sin, np.cos)]
        return [(1, self.place)]

    @cached_property
    def cells(self) -> Bins:
        shape = (self.participant.max() + 1, len(CONDITIONS))
        return Bins((self.participant, self.condition), shape)

    @cached_property
    def pools(self) -> Bins:
        shape = (*self.cells.shape, (self.pool.max() // self.levels + 1) * self.levels)
        return Bins((self.participant, self.condition, self.pool), shape)

    def for_each_conflict(self, by_pool: Array) -> Array:
        """A value of trials without conflict, repeated beside each of its pool's conflicts."""
        return by_pool[..., :: self.levels].repeat(self.levels, -1)

    @cached_property
    def pool_conflict(self) -> Array:
        """Participant × pool: the mean move of cue A over all conflict trials, outliers too."""
        return self.pools.mean(self.conflict)[:, CONFLICT]

    @cached_property
    def single_cue_bins(self) -> tuple[Array, Bins, Bins]:
        """The trials that have one cue, with their cells and their pools."""
        trials = np.flatnonzero(self.condition <= CUE_B)
        places = self.participant[trials], self.condition[trials], self.pool[trials]
        people, _, pools = self.pools.shape
        return trials, Bins(places[:2], (people, 2)), Bins(places, (people, 2, pools))

    @cached_property
    def conflict_axis(self) -> complex:
        """The direction in which the largest conflict, and any opposite one, moves cue A."""
        largest = self.conflict[np.abs(self.conflict).argmax()]
        return np.exp(1j * np.angle(self.conflict @ np.sign((self.conflict * largest.conj()).real)))


@dataclass(frozen=True)
class Summary:
    """What the models see of a cohort. A condition that was not run is NaN."""

    count: Array  # participant × condition × pool
    centroid: Array  # participant × condition × pool
    variance: Array  # participant × condition, summed over both axes
    error: Array  # trial
    kept: Array  # trial: false for an outlier
    residual: Array  # trial: from its pool's centroid, and 0 for an outlier


def analysed_groups(trials: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each group's usable trials. Outliers stay in, marked, as they still define the design."""
    yield from trials[trials.excluded.isin(["", OUTLIER])].groupby("group")


def with_both_cues(trials: pd.DataFrame) -> pd.DataFrame:
    """The groups that had each cue alone, without which nothing can be predicted."""
    alone = trials[(trials.excluded == "") & trials.condition.isin(CONDITIONS[:COMBINED])]
    cues = alone.groupby("group").condition.nunique()
    return trials[trials.group.isin(cues.index[cues == 2])]


def positions(trials: pd.DataFrame, name: str) -> Array:
    return trials[f"{name}_along"].to_numpy() + 1j * trials[f"{name}_across"].to_numpy()


def find_outliers(
    design: Design,
    error: Array,
    fence: float | None,
    quartiles: Literal["hazen", "linear"] = "hazen",
) -> Array:
    """Responses at or beyond Q3 + fence × IQR in distance from their pool's centroid."""
    if fence is None:
        return np.zeros(error.shape, bool)
    centroid = design.pools.mean(error)
    distance = np.abs(error - design.pools.to_trials(centroid))

    def limit(distances: Array) -> Array:
        # NumPy's default quartiles would turn Exp. 1a's r of .627 into .733.
        q1, q3 = np.quantile(np.sort(distances), [0.25, 0.75], axis=-1, method=quartiles)
        # Without spread, as in rounded responses, the fence would sit on Q3 and drop typical ones.
        spread = np.maximum(q3 - q1, design.step / 2)
        return np.maximum(q3 + fence * spread, q3 * (1 + ROUNDING) + np.finfo(float).tiny)

    return distance >= design.cells.to_trials(design.cells.reduce(distance, limit))


def summarise(design: Design, error: Array, kept: Array, divisor: Divisor) -> Summary:
    count = design.pools.sum(kept)
    centroid = ratio(design.pools.sum(np.where(kept, error, 0)), count)
    residual = error - design.pools.to_trials(centroid)
    residual[~kept] = 0
    n, pools = count.sum(-1), (count > 0).sum(-1)
    freedom = n - (pools if divisor == "n - pools" else pools.clip(max=1))
    squares = design.cells.sum(residual.real**2 + residual.imag**2)
    return Summary(count, centroid, ratio(squares, freedom), error, kept, residual)


def cue_distances(design: Design, summary: Summary) -> tuple[Array, Array]:
    """dA and dB: from the conflict centroid to where each cue alone leads, averaged over pools."""
    centroid = np.moveaxis(summary.centroid, -2, 0)
    cue_a, cue_b = (design.for_each_conflict(centroid[cue]) for cue in (CUE_A, CUE_B))
    to_a = np.abs(centroid[CONFLICT] - (cue_a + design.pool_conflict))
    to_b = np.abs(centroid[CONFLICT] - cue_b)
    shared = np.isfinite(to_a + to_b)
    return (
        ratio(to_a.sum(-1, where=shared), shared.sum(-1)),
        ratio(to_b.sum(-1, where=shared), shared.sum(-1)),
    )
