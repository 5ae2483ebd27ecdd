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
    """Huber's joint estimate of centroids and variance, as participant × single cue.

    Gives the log variance, then the scatter and slope of its sandwich: the log's sampling variance
    is scatter / (slope² · freedom).
    """
    trials, cells, pools = design.single_cue_bins
    error = np.take(summary.error, trials, -1)
    axes = 2 if error.imag.any() else 1
    cap = chdtri(axes, CAPPED) / axes
    gaussian_mean = chdtr(axes + 2, axes * cap) + cap * CAPPED  # of a capped square
    sizes = pools.sum(np.ones(len(trials)))
    n, freedom = sizes.sum(-1), (sizes - 1).clip(min=0).sum(-1)
    leverage = pools.to_trials(sizes / np.maximum(sizes - 1, 1))
    floor = max(design.step**2 / 12, np.finfo(float).tiny)  # ties would drive a variance to 0

    variance = summary.variance[..., :2]
    centroid = np.nan_to_num(summary.centroid[..., :2, :])
    for _ in range(STEPS):
        residual = error - pools.to_trials(centroid)
        square = (residual.real**2 + residual.imag**2) * leverage
        limit = cells.to_trials(cap * np.maximum(variance, floor))
        variance = np.maximum(cells.sum(np.minimum(square, limit)) / (n * gaussian_mean), floor)
        weight = np.sqrt(limit / np.maximum(square, limit))
        centroid = centroid + ratio(pools.sum(weight * residual), pools.sum(weight))

    square /= cells.to_trials(variance)
    scatter = n * cells.sum((np.minimum(square, cap) - gaussian_mean) ** 2) / freedom**2
    scatter *= 1 + 1 / (axes * freedom)  # the second-order term in the variance of a log
    return np.log(variance), scatter, cells.sum(square * (square < cap)) / n
