"""Each participant's variances and signed weight, with how noisy each of them is."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.pooling import Pooled, pool, weighted_mean
from bayesnav.cue_combination.calibration.gain import (
    Gain,
    measure_gain,
    pooled_gain,
    without_target_trend,
)
from bayesnav.cue_combination.calibration.robust import winsorised_log_variance
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.summaries import Design, Summary

DOMINATED = 5  # times the cohort's median scatter
MIN_COHORT = 5  # below this, a cohort says too little about its own spread


@dataclass(frozen=True)
class Measures:
    """Participants are on the last axis, and conditions, where present, on the first."""

    log_variance: Array  # condition × participant, with the unbiased divisor
    scatter: Array  # condition × participant: the variance of that log, times `freedom`
    freedom: Array  # condition × participant
    along_conflict: Array  # condition × participant: the share of variance on the conflict's axis
    robust_log_variance: Array  # single cue × participant
    robust_scatter: Array
    robust_slope: Array
    shift: Array  # the share of the conflict by which responses moved
    information: Array  # one trial's variance on that axis, over the shift's
    bend: Array  # the shift in a person's larger conflicts, less that in the smaller ones
    walked: Array  # these three are the parts of the gain, as `measure_gain` gives them
    walked_otherwise: Array
    compression: Array
    correlation: float  # between the two cues' errors

    def of(self, participants: Array | slice) -> Self:
        arrays = (field.name for field in fields(self) if field.name != "correlation")
        return replace(self, **{name: getattr(self, name)[..., participants] for name in arrays})

    @property
    def otherwise(self) -> Self:
        """With a shortfall read the other way: as a bias in place of a share, or the reverse."""
        return replace(self, walked=self.walked_otherwise, walked_otherwise=self.walked)

    @classmethod
    def end_to_end(cls, batches: Sequence[Self]) -> Self:
        """Batches of cohorts as one."""
        arrays = (field.name for field in fields(cls) if field.name != "correlation")
        joined: dict[str, Any] = {
            n: np.concatenate([getattr(own, n) for own in batches], -2) for n in arrays
        }
        return replace(batches[0], **joined)

    @property
    def double(self) -> list[int]:
        """The conditions with both cues that were run."""
        return [condition for condition in (COMBINED, CONFLICT) if self.freedom[condition].any()]

    @cached_property
    def gain(self) -> Gain:
        return pooled_gain(self.walked, self.compression)

    @cached_property
    def weight(self) -> Array:
        """The signed weight on cue A."""
        return self.shift / self.gain.value

    @cached_property
    def dominated(self) -> Array:
        """Where a variance hangs on one or two responses that the outlier rule missed."""
        return self.scatter > DOMINATED * np.median(self.scatter, -1, keepdims=True)

    @cached_property
    def typical_noise(self) -> Array:
        """The variance of a log variance. One person says little about it, so all are averaged."""
        return ratio(weighted_mean(self.scatter, ~self.dominated), self.freedom)

    @cached_property
    def own_noise(self) -> Array:
        return np.where(self.dominated, ratio(self.scatter, self.freedom), self.typical_noise)

    @cached_property
    def unbiased_log_variance(self) -> Array:
        """The log of a noisy variance is too low by about half its own variance."""
        return self.log_variance + self.typical_noise / 2

    @cached_property
    def log_odds(self) -> Pooled:
        """λ = log(σB²/σA²), the log odds of the optimal weight, partially pooled."""
        logs, noise = self.unbiased_log_variance, self.own_noise
        return pool(logs[CUE_B] - logs[CUE_A], noise[CUE_A] + noise[CUE_B])

    @cached_property
    def robust_log_odds(self) -> Pooled:
        """The same for the bulk of each person's responses, which is what their weight follows."""
        scatter, slope = (
            x.mean(-1, keepdims=True) for x in (self.robust_scatter, self.robust_slope)
        )
        noise = scatter / slope**2 * (self.own_noise / self.typical_noise / self.freedom)[:2]
        logs = self.robust_log_variance
        return pool(logs[CUE_B] - logs[CUE_A], noise[CUE_A] + noise[CUE_B])

    @cached_property
    def weight_noise(self) -> Array:
        """The sampling variance of each signed weight."""
        double = self.double
        freedom = self.freedom[double]
        variance = (np.exp(self.log_variance[double]) * freedom).sum(0) / freedom.sum(0)
        noise = 1 / (1 / self.typical_noise[double]).sum(0)
        # A variance that is small by luck must not make its owner's weight look exact.
        logs = pool(np.log(variance) + noise / 2, noise)
        along = self.along_conflict[double].mean((0, -1))[..., None]
        from_trials = along * np.exp(logs.mean + logs.variance / 2) / self.information
        from_gain = self.weight.mean(-1, keepdims=True) ** 2 * self.gain.variance
        return (from_trials + from_gain) / self.gain.value**2


def measure(design: Design, as_recorded: Summary) -> Measures:
    summary = without_target_trend(design, as_recorded)
    count, residual = summary.count, summary.residual
    n = count.sum(-1)
    freedom = n - (count > 0).sum(-1)
    squared = residual.real**2 + residual.imag**2
    total = design.cells.sum(squared)

    # A jackknife of the log variance holds for any shape of scatter and any tails.
    leverage = count / np.maximum(count - 1, 1) / np.where(total > 0, total, np.inf)[..., None]
    without = np.log(np.maximum(1 - squared * design.pools.to_trials(leverage), 0.01))
    jackknife = design.cells.sum(without**2) - ratio(design.cells.sum(without) ** 2, n)
    scatter = np.maximum(jackknife * ratio(n - 1, n) * freedom, 0.1)

    robust = np.full((3, *total[..., :COMBINED].shape), np.nan)
    if design.has(CUE_A, CUE_B):
        robust = np.array(winsorised_log_variance(design, summary))
    along = design.cells.sum((residual * design.conflict_axis.conjugate()).real ** 2)
    with np.errstate(divide="ignore"):
        per_condition = np.log(ratio(total, freedom)), scatter, freedom, ratio(along, total)
    conditions_first = [np.moveaxis(field, -1, 0) for field in (*per_condition, *robust)]
    gain = measure_gain(design, as_recorded, ratio(total, freedom))
    arrays = chain(conditions_first, signed_shift(design, summary), gain)
    return Measures(*arrays, correlation=design.correlation)  # type: ignore[misc, arg-type]


def signed_shift(design: Design, summary: Summary) -> tuple[Array, Array, Array]:
    """The slope of double-cue responses on cue A's move, within pools. With one conflict, that is
    the shift from combined to conflict trials, projected on the conflict, over its size.

    A bias that the two conditions share cancels, and single-cue biases never enter. A design
    without combined trials has other `anchors`.
    """

    def by_pool(anchor: Array, conflicts: Array) -> Array:
        shape = (*conflicts.shape[:-1], -1, design.levels)
        return np.nan_to_num(
            np.concatenate([anchor.reshape(shape)[..., :1], conflicts.reshape(shape)], -1)
        )

    trials = summary.count[..., design.anchors, :]
    total = np.nansum(trials * summary.centroid[..., design.anchors, :], -2)
    on_target = 0 if design.anchors or design.levels > 1 else 1e9  # trials: its place is known
    count = by_pool(trials.sum(-2) + on_target, summary.count[..., CONFLICT, :])
    centroid = by_pool(ratio(total, trials.sum(-2)), summary.centroid[..., CONFLICT, :])
    move = by_pool(np.zeros(design.pool_conflict.shape), design.pool_conflict)

    def slope(n: Array) -> tuple[Array, Array]:
        centred = move - np.sum(n * move, -1, keepdims=True) / np.maximum(
            n.sum(-1, keepdims=True), 1
        )
        information = np.sum(n * np.abs(centred.round(12)) ** 2, (-2, -1))
        return ratio(
            np.sum(n * (centroid * centred.conjugate()).real, (-2, -1)), information
        ), information

    weight, information = slope(count)
    if design.levels == 1:
        return weight, information, np.full_like(weight, np.nan)
    size = np.abs(move)
    large = size > 0.6 * size.max(-1, keepdims=True)
    return weight, information, slope(count * (large | (size == 0)))[0] - slope(count * ~large)[0]
