"""How far a response moves when its goal does.

Somebody who walks 90% of the way shows 90% of a conflict's shift, and so does somebody whose
responses are compressed toward the middle of the targets. Dividing by the nominal conflict would
lower every weight, which looks like a pull. Both are measured in the combined trials:

    gain = share of the way walked + slope of the error on the target's place.
"""

from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array, Bins, ratio
from bayesnav.core.pooling import pool
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT
from bayesnav.cue_combination.summaries import Design, Summary, summarise

EXACT, UNKNOWN = 1e-12, 1e6  # the variance of a value that is assumed, and of one that is not seen
USABLE_ERROR = 0.1  # of a cohort's slope; with more, the targets vary too little to show it
LEAST_GAIN = 0.2


class Gain(NamedTuple):
    value: Array  # each person's, partially pooled
    variance: Array
    shared: Array  # the variance of the error that the whole cohort shares


def pooled_gain(walked: Array, compression: Array) -> Gain:
    """Each part has its measurements, then their variances, on the first axis."""
    value = variance = shared = np.zeros(())
    for measured, noise in (walked, compression):
        part = pool(measured, noise)
        value, variance = value + part.mean, variance + part.variance
        shared = shared + 1 / np.sum(1 / (noise + part.spread), -1, keepdims=True)
    return Gain(np.maximum(value, LEAST_GAIN), variance, shared)


def _centred(values: Array, kept: Array, bins: Bins) -> Array:
    means = np.nan_to_num(ratio(bins.sum(values * kept), bins.sum(kept)))
    return (values - bins.to_trials(means)) * kept


def _both(design: Design) -> int:
    """The trials that show the gain."""
    return COMBINED if design.has(COMBINED) else CONFLICT


def without_target_trend(design: Design, summary: Summary) -> Summary:
    """An error that follows the target is bias. Left in, it would pass for every cue's noise."""
    error = summary.error
    for axis, place in design.target_axes:
        if not _centred(place, np.ones(len(place)), design.pools).round(9).any():
            continue
        x = _centred(place, summary.kept, design.pools)
        xy, xx = (design.cells.sum(x * y).sum(-2) for y in ((summary.residual / axis).real, x))
        slope = np.nan_to_num(ratio(xy, xx))
        slope[..., CONFLICT] = slope[..., _both(design)]  # or the shift between them would change
        error = error - axis * slope[..., design.condition] * place
    if design.binned:  # likewise one that follows the conflict within its bin
        move = _centred(design.conflict, summary.kept, design.pools)
        xy, xx = (
            np.sum((y * move.conj()).real, -1, keepdims=True) for y in (summary.residual, move)
        )
        error = error - np.nan_to_num(ratio(xy, xx)) * move
    return (
        summary if error is summary.error else summarise(design, error, summary.kept, "n - pools")
    )


def _assumed(value: float, like: Array) -> Array:
    return np.array([np.full_like(like, value), np.full_like(like, EXACT)])


def is_measured(part: Array) -> Array:
    return (part[1] > EXACT).any(-1)


def _slope(design: Design, error: Array, x: Array, variance: Array, otherwise: float) -> Array:
    """Each person's slope through the origin in trials with both cues, and its variance."""
    xy, xx = (design.cells.sum(x * y)[..., _both(design)] for y in (error, x))
    slope, noise = ratio(xy, xx), ratio(variance, xx)
    seen = np.isfinite(slope) & (noise < UNKNOWN)
    noise = np.where(seen, np.maximum(noise, EXACT), UNKNOWN)
    usable = np.sum(1 / noise, -1, keepdims=True) > USABLE_ERROR**-2
    return np.where(usable, [np.where(seen, slope, otherwise), noise], _assumed(otherwise, noise))


def _is_general(design: Design, summary: Summary) -> Array:
    """Whether the cohort's shortfall with each cue alone is within a quarter of that with both."""
    sums = (
        design.cells.sum(x * summary.kept).sum(-2) for x in (summary.error.real, design.distance)
    )
    shortfall = ratio(*sums)
    both = shortfall[..., [_both(design)]]
    return (np.abs(shortfall[..., :COMBINED] - both) < np.abs(both) / 4).all(-1, keepdims=True)


def measure_gain(design: Design, summary: Summary, variance: Array) -> tuple[Array, Array, Array]:
    """The share walked as we take it, the share on the other reading, and the compression.

    A shortfall can also be a constant bias, which scales nothing. About a known start it is taken
    as a share, and beyond doubt if each cue alone shows it too. In 1-D it is taken as a bias,
    since 0 need not be the start.
    """
    variance = variance[..., _both(design)] / (2 if design.planar else 1)  # on one axis
    nothing, whole = _assumed(0, variance), _assumed(1, variance)
    compression = nothing
    if design.place.any():
        axis, place = design.target_axes[0]
        x = _centred(place, summary.kept, design.cells if design.has(COMBINED) else design.pools)
        compression = _slope(design, (summary.error / axis).real, x, variance, 0)
    walked = summary.error.real + design.distance
    if not design.has(COMBINED):  # a conflict moves responses too, but a turn keeps their length
        if not design.planar:
            return whole, whole, compression
        walked = np.abs(summary.error + design.distance)
    walked = _slope(design, walked, design.distance * summary.kept, variance, 1)
    if design.planar:
        return walked, np.where(_is_general(design, summary), walked, whole), compression
    # Where targets vary, their slope is the whole gain.
    plausible = np.abs(np.median(walked[0], -1) - 1) < 0.5
    is_open = (plausible & ~is_measured(compression))[..., None]
    return whole, np.where(is_open, walked, whole), compression
