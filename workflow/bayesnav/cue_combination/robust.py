"""Variances that wild responses cannot bend, for the calibrated test.

An outlier rule catches a wild response among precise ones, and misses it among imprecise ones. That
stretches the differences between people, which mimics a pull. Here every far response is capped
instead, outlier or not, so it adds the same share to anybody's variance.
"""

import numpy as np
from scipy.special import chdtr, chdtri

from bayesnav.core.arrays import Array, ratio
from bayesnav.cue_combination.summaries import Design, Summary

CAPPED = 0.2  # the share of Gaussian responses that reach the cap
STEPS = 4


def winsorised_log_variance(design: Design, summary: Summary) -> tuple[Array, Array, Array]:
    """Huber's joint estimate of centroids and variance, as participant × condition.

    Gives the log variance, then the scatter and slope of its sandwich: the log's sampling variance
    is scatter / (slope² · freedom).
    """
    axes = 2 if summary.error.imag.any() else 1
    cap = chdtri(axes, CAPPED) / axes
    gaussian_mean = chdtr(axes + 2, axes * cap) + cap * CAPPED  # of a capped square
    sizes = design.pools.sum(np.ones(len(design.pool)))
    n, freedom = sizes.sum(-1), (sizes - 1).clip(min=0).sum(-1)
    leverage = design.pools.to_trials(sizes / np.maximum(sizes - 1, 1))
    variance, centroid = summary.variance, np.nan_to_num(summary.centroid)
    for _ in range(STEPS):
        residual = summary.error - design.pools.to_trials(centroid)
        square = (residual.real**2 + residual.imag**2) * leverage
        limit = design.cells.to_trials(cap * variance)
        variance = ratio(design.cells.sum(np.minimum(square, limit)), n * gaussian_mean)
        variance = np.maximum(variance, design.step**2 / 12)  # ties would drive it to 0
        weight = np.sqrt(ratio(limit, np.maximum(square, limit)))
        centroid = centroid + ratio(design.pools.sum(weight * residual), design.pools.sum(weight))

    square = ratio(square, design.cells.to_trials(variance))
    scatter = ratio(
        n * design.cells.sum((np.minimum(square, cap) - gaussian_mean) ** 2), freedom**2
    )
    with np.errstate(divide="ignore"):
        return np.log(variance), scatter, ratio(design.cells.sum(square * (square < cap)), n)
