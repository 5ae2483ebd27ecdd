"""Causal inference (Körding et al., 2007), and the density of the responses that it gives.

Positions are measured from the prior's mean. `own` is the cue that is reported.
"""

import math
from typing import NamedTuple

import numpy as np

from bayesnav.causal_inference.settings import MODEL_NAMES
from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled

MODELS = list(MODEL_NAMES)
AVERAGING, SELECTION, MATCHING, FUSION, SEGREGATION = range(5)
LOGISTIC = 1.702  # logistic(1.702·z) is within 0.01 of the normal distribution function

# The measurements' Gaussian is written as a sum of narrower ones, in each of which the estimate is
# nearly linear. The posterior over causes turns on the gap between the cues, so the sum is fine
# along that, and coarse along their fused value. Unlike a grid of points, it needs no motor noise.
GAP_WIDTH, FUSED_WIDTH = 0.2, 0.7
_gaps, _fused = np.meshgrid(np.linspace(-4.2, 4.2, 29), np.array([-1, 0, 1]) * np.sqrt(3))
_mass = np.exp(-(_gaps**2) / (2 * (1 - GAP_WIDTH**2))) * np.array([[1], [4], [1]])
NODES = np.array([_gaps, _fused * np.sqrt(1 - FUSED_WIDTH**2), _mass / _mass.sum()]).reshape(3, -1)


class Variances(NamedTuple):
    own: float
    other: float
    prior: float


@compiled
def separate_estimate(x_own: float, var: Variances) -> float:
    return x_own * var.prior / (var.prior + var.own)


@compiled
def common_estimate(x_own: float, x_other: float, var: Variances) -> float:
    return (x_own / var.own + x_other / var.other) / (1 / var.own + 1 / var.other + 1 / var.prior)


@compiled
def log_odds_at_origin(p_common: float, var: Variances) -> float:
    joint = var.own * var.other + var.own * var.prior + var.other * var.prior
    separate = (var.own + var.prior) * (var.other + var.prior)
    return np.log(p_common / (1 - p_common)) + np.log(separate / joint) / 2


@compiled
def evidence(x_own: float, x_other: float, var: Variances) -> float:
    """What the measurements add to the log odds of a common cause."""
    joint = var.own * var.other + var.own * var.prior + var.other * var.prior
    common = (x_own - x_other) ** 2 * var.prior + x_own**2 * var.other + x_other**2 * var.own
    separate = x_own**2 * (1 / (var.own + var.prior)) + x_other**2 * (1 / (var.other + var.prior))
    return (separate - common * (1 / joint)) / 2


@compiled
def _slope(x_own: float, x_other: float, d_own: float, d_other: float, var: Variances) -> float:
    """Exact, as the evidence is quadratic."""
    ahead = evidence(x_own + d_own, x_other + d_other, var)
    return (ahead - evidence(x_own - d_own, x_other - d_other, var)) / 2


@compiled
def _likelihood(low: float, high: float, variance: float) -> tuple[float, float, float]:
    """A centred normal's density at low = high, or its mass between them. Then its mean there, and
    the share of its variance that knowing this takes away.
    """
    nearest = max(low, -high, 0.0)
    if nearest**2 > 60 * variance:
        return 0.0, 0.0, 0.0
    if low == high:
        return np.exp(-(low**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance), low, 1.0
    sd = np.sqrt(variance)
    a, b = max(low / sd, -10.0), min(high / sd, 10.0)
    side = 1 if a > 0 else -1  # of the tail, where erfc keeps its digits
    mass = side * (math.erfc(side * a / np.sqrt(2)) - math.erfc(side * b / np.sqrt(2))) / 2
    at_a = np.exp(-(a**2) / 2) / np.sqrt(2 * np.pi)
    at_b = np.exp(-(b**2) / 2) / np.sqrt(2 * np.pi)
    mean = (at_a - at_b) / mass
    return mass, sd * mean, mean**2 - (a * at_a - b * at_b) / mass


@compiled
def _expected_logistic(mean: float, variance: float, softness: float) -> float:
    """With a softness of 0, the probability that a normal variable is positive."""
    return 1 / (1 + np.exp(-mean / np.sqrt(softness + variance / LOGISTIC**2 + 1e-12)))


@compiled
def _dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@compiled
def _density(
    model: int,
    own: float,
    other: float,
    low: float,
    high: float,
    var: Variances,
    p_common: float,
    motor: float,
) -> float:
    """A complex number holds a quantity's two changes across a narrow Gaussian."""
    sd_gap = np.sqrt(var.own + var.other)
    own_by_gap, other_by_gap = var.own / sd_gap, -var.other / sd_gap
    by_fused = np.sqrt(var.own * var.other) / sd_gap
    d_own = complex(GAP_WIDTH * own_by_gap, FUSED_WIDTH * by_fused)
    d_other = complex(GAP_WIDTH * other_by_gap, FUSED_WIDTH * by_fused)
    alone, joint = separate_estimate(1.0, var), common_estimate(1.0, 1.0, var)
    d_separate, d_common = alone * d_own, joint * 1j * FUSED_WIDTH * by_fused
    origin, total = log_odds_at_origin(p_common, var), 0.0
    for node in range(NODES.shape[1]):
        gap, fused, mass = NODES[0, node], NODES[1, node], NODES[2, node]
        x_own = own + gap * own_by_gap + fused * by_fused
        x_other = other + gap * other_by_gap + fused * by_fused
        separate, common = alone * x_own, common_estimate(x_own, x_other, var)
        odds = origin + evidence(x_own, x_other, var)
        d_odds = complex(
            _slope(x_own, x_other, d_own.real, d_other.real, var),
            _slope(x_own, x_other, d_own.imag, d_other.imag, var),
        )
        if model == AVERAGING:
            flatter = 1 / np.sqrt(1 + _dot(d_odds, d_odds) / LOGISTIC**2)
            p = 1 / (1 + np.exp(-odds * flatter))
            d_p = p * (1 - p) * flatter * d_odds
            mean = p * common + (1 - p) * separate + _dot(d_p, d_common - d_separate)
            change = p * d_common + (1 - p) * d_separate + d_p * (common - separate)
            total += mass * _likelihood(low - mean, high - mean, _dot(change, change) + motor)[0]
            continue
        for sign, mean, change in ((1, common, d_common), (-1, separate, d_separate)):
            variance, shared = _dot(change, change) + motor, _dot(change, d_odds)
            density, offset, explained = _likelihood(low - mean, high - mean, variance)
            if density > 0:
                given = odds + shared / variance * offset  # the odds, given the response
                doubt = _dot(d_odds, d_odds) - explained * shared**2 / variance
                total += (
                    mass
                    * density
                    * _expected_logistic(sign * given, doubt, 1.0 * (model == MATCHING))
                )
    return total


@compiled
def densities(
    model: int, trials: Array, variances: Array, var_prior: float, p_common: float, motor: float
) -> Array:
    """A trial is its own position, the other (NaN if absent), and the response's two limits."""
    result = np.empty(len(trials))
    for index in range(len(trials)):
        own = trials[index, 0]
        other = trials[index, 1]
        low = trials[index, 2]
        high = trials[index, 3]
        var = Variances(variances[index, 0], variances[index, 1], var_prior)
        if model == SEGREGATION or np.isnan(other):
            mean = separate_estimate(own, var)
            spread = separate_estimate(1.0, var) ** 2 * var.own
        elif model == FUSION:
            mean = common_estimate(own, other, var)
            spread = common_estimate(1.0, 1.0, var) ** 2 / (1 / var.own + 1 / var.other)
        else:
            result[index] = _density(model, own, other, low, high, var, p_common, motor)
            continue
        result[index] = _likelihood(low - mean, high - mean, spread + motor)[0]
    return result


@compiled
def estimates(
    model: int,
    positions: Array,
    variances: Array,
    var_prior: float,
    p_common: float,
    rng: np.random.Generator,
) -> Array:
    """The observer itself: measure, infer and decide, on each trial."""
    result = np.empty(len(positions))
    for index in range(len(positions)):
        var = Variances(variances[index, 0], variances[index, 1], var_prior)
        x_own = positions[index, 0] + np.sqrt(var.own) * rng.standard_normal()
        x_other = positions[index, 1] + np.sqrt(var.other) * rng.standard_normal()
        result[index] = separate_estimate(x_own, var)
        if model != SEGREGATION and not np.isnan(x_other):
            p = 1 / (1 + np.exp(-log_odds_at_origin(p_common, var) - evidence(x_own, x_other, var)))
            share = (p, 1.0 * (p > 0.5), 1.0 * (p > rng.random()), 1.0)[model]
            result[index] += share * (common_estimate(x_own, x_other, var) - result[index])
    return result
