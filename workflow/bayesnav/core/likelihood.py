"""Maximum likelihood within bounds, with intervals, from each trial's log density."""

from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.sandwich import sandwich

LogDensities = Callable[[Array], Array]
NUDGE, ENOUGH, MOST_STEPS = 1e-6, 2e-3, 100
CONVERGED = 0.5  # log likelihood still to gain, which is one standard error from the top


class Fit(NamedTuple):
    values: Array
    log_likelihood: float
    scores: Array  # parameter × trial: the slopes of the log densities, over each whole range
    parameters: int  # those that are free
    converged: bool

    @property
    def log_evidence(self) -> float:
        """−BIC/2."""
        return self.log_likelihood - self.parameters / 2 * np.log(self.scores.shape[1])


def _scores(log_densities: LogDensities, values: Array, here: Array, bounds: Array) -> Array:
    low, high = bounds
    inward = np.where(values > (low + high) / 2, -NUDGE, NUDGE)
    nudged = values + np.diag(inward * (high - low))
    there = [
        log_densities(own) if is_free else here
        for own, is_free in zip(nudged, low < high, strict=True)
    ]
    return (there - here) / inward[:, None]


def maximise(log_densities: LogDensities, start: Array, bounds: Array) -> Fit:
    """Damped Newton steps, with the scores' outer product for curvature (Berndt et al., 1974).

    That takes a tenth of the evaluations of a general optimiser. Equal bounds fix a parameter.
    """
    values, damping = np.clip(start, *bounds), 10.0
    here, (low, high), identity = log_densities(values), bounds, np.eye(len(values))
    for _ in range(MOST_STEPS):
        scores = _scores(log_densities, values, here, bounds)
        slope = scores.sum(1)
        free = np.where(slope > 0, values < high, values > low)
        curvature, gain = (scores @ scores.T) * np.outer(free, free), 0.0
        to_gain = slope @ np.linalg.solve(curvature + identity, slope * free) / 2
        while gain <= 0 and damping < 1e9:
            step = np.linalg.solve(curvature + damping * identity, slope * free)
            tried = (values + step * (high - low)).clip(low, high)
            gain = (there := log_densities(tried)).sum() - here.sum()
            damping = max(damping / 5, 1e-3) if gain > 0 else 10 * damping + 1
        if gain <= 0:
            break
        values, here = tried, there
        if to_gain < ENOUGH or gain < ENOUGH / 10:
            break
    free_parameters = int(np.ptp(bounds, axis=0).astype(bool).sum())
    return Fit(values, here.sum(), scores, free_parameters, bool(to_gain < CONVERGED))


def best_of(fits: Iterable[Fit]) -> Fit:
    return max(fits, key=lambda fit: fit.log_likelihood)


def intervals(log_densities: LogDensities, fit: Fit, bounds: Array) -> Array:
    """95% limits, each from the larger of the usual error and the sandwich's, which still holds
    if the model is wrong. A parameter that the trials leave open gets its whole range.
    """
    ranges, outer = bounds[1] - bounds[0], fit.scores @ fit.scores.T
    sizes = 0.1 / np.sqrt(outer.diagonal() + 100) * np.where(fit.values > bounds.mean(0), -1, 1)
    steps, hessian = np.diag(sizes * ranges), np.zeros_like(outer)

    def rise(step: Array) -> float:
        return log_densities(fit.values + step).sum() - fit.log_likelihood

    single = {i: rise(steps[i]) for i in np.flatnonzero(fit.scores.any(1))}
    for i, j in combinations_with_replacement(single, 2):
        bend = single[i] + single[j] - rise(steps[i] + steps[j])
        hessian[i, j] = hessian[j, i] = bend / (sizes[i] * sizes[j])
    curvatures, axes = np.linalg.eigh(hessian)
    inverse = axes / (np.abs(curvatures) + 1) @ axes.T
    usual = np.linalg.inv(outer + np.eye(len(outer)))
    variance = np.maximum(usual.diagonal(), sandwich(fit.scores.T @ inverse))
    return np.clip(fit.values + np.outer([-1.96, 1.96], np.sqrt(variance) * ranges), *bounds)
