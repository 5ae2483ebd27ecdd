"""The density of a model's responses, by quadrature over the two measurements."""

import math

import numpy as np
from scipy.special import ndtr

from bayesnav.causal_inference.models import (
    AVERAGING,
    CRITERION,
    FUSION,
    MATCHING,
    SEGREGATION,
    SELECTION,
    Model,
    Variances,
    beliefs,
    common_estimate,
    evidence,
    log_odds_at_origin,
    separate_estimate,
)
from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled

LOGISTIC = 1.702  # logistic(1.702·z) is within 0.01 of the normal distribution function

# The measurements' Gaussian is written as a sum of narrower ones, in each of which the estimate is
# nearly linear. The posterior over causes turns on the gap between the cues, so the sum is fine
# along that, and coarse along their fused value. Unlike a grid of points, it needs no motor noise.
GAP_WIDTH, FUSED_WIDTH = 0.2, 0.7
_gaps, _fused = np.meshgrid(np.linspace(-4.2, 4.2, 29), np.array([-1, 0, 1]) * np.sqrt(3))
_mass = np.exp(-(_gaps**2) / (2 * (1 - GAP_WIDTH**2))) * np.array([[1], [4], [1]])
NODES = np.array([_gaps, _fused * np.sqrt(1 - FUSED_WIDTH**2), _mass / _mass.sum()]).reshape(3, -1)


@compiled
def _odds_surface(own: float, other: float, var: Variances, p_common: float) -> tuple[float, ...]:
    """The log odds of a common cause are quadratic in the measurements' gap g and fused value f,
    both in SDs from their means. These are the coefficients of 1, g, f, g², f² and gf.
    """
    sd_gap = np.sqrt(var.own + var.other)
    a, b, c = var.own / sd_gap, -var.other / sd_gap, np.sqrt(var.own * var.other) / sd_gap
    here, gg, ff = evidence(own, other, var), evidence(a, b, var), evidence(c, c, var)
    return (
        log_odds_at_origin(p_common, var) + here,
        evidence(own + a, other + b, var) - here - gg,
        evidence(own + c, other + c, var) - here - ff,
        gg,
        ff,
        evidence(a + c, b + c, var) - gg - ff,
    )


@compiled
def _odds(surface: tuple[float, ...], g: float, f: float) -> tuple[float, complex]:
    """At one node, and their two changes across it."""
    one, by_g, by_f, gg, ff, gf = surface
    along_g, along_f = by_g + 2 * gg * g + gf * f, by_f + 2 * ff * f + gf * g
    odds = one + (by_g + gg * g + gf * f) * g + (by_f + ff * f) * f
    return odds, complex(GAP_WIDTH * along_g, FUSED_WIDTH * along_f)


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
    if min(-low, high) > 0 and min(-low, high) ** 2 > 60 * variance:
        return 1.0, 0.0, 0.0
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
    threshold: float,
    motor: float,
) -> float:
    """A complex number holds a quantity's two changes across a narrow Gaussian."""
    sd_gap = np.sqrt(var.own + var.other)
    own_by_gap, by_fused = var.own / sd_gap, np.sqrt(var.own * var.other) / sd_gap
    d_own = complex(GAP_WIDTH * own_by_gap, FUSED_WIDTH * by_fused)
    alone, joint = separate_estimate(1.0, var), common_estimate(1.0, 1.0, var)
    d_separate, d_common = alone * d_own, joint * 1j * FUSED_WIDTH * by_fused
    surface, total = _odds_surface(own, other, var, 0.5 if model == CRITERION else threshold), 0.0
    middle = common_estimate(own, other, var)
    for node in range(NODES.shape[1]):
        gap, fused, mass = NODES[0, node], NODES[1, node], NODES[2, node]
        separate = alone * (own + gap * own_by_gap + fused * by_fused)
        common = middle + joint * fused * by_fused
        if model == CRITERION:
            apart = own - other + gap * sd_gap
            odds, d_odds = (
                threshold - abs(apart),
                complex(-math.copysign(GAP_WIDTH * sd_gap, apart)),
            )
        else:
            odds, d_odds = _odds(surface, gap, fused)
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
def _fast_densities(
    model: int, trials: Array, variances: Array, var_prior: float, threshold: float, motor: float
) -> Array:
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
        elif model in (AVERAGING, SELECTION, MATCHING, CRITERION):
            result[index] = _density(model, own, other, low, high, var, threshold, motor)
            continue
        else:
            raise ValueError("the compiled quadrature has no such model")
        result[index] = _likelihood(low - mean, high - mean, spread + motor)[0]
    return result


@compiled
def _mixed(limits: Array, means: Array, variances: Array, masses: Array) -> Array:
    """Each trial's likelihood under a sum of Gaussians, given as trial × node."""
    result = np.zeros(len(means))
    for index in range(len(means)):
        for node in range(means.shape[1]):
            mean = means[index, node]
            low, high = limits[index, 0] - mean, limits[index, 1] - mean
            result[index] += masses[index, node] * _likelihood(low, high, variances[index, node])[0]
    return result


def _nodes(trials: Array, variances: Array) -> tuple[Array, Array, Array]:
    """Their centres, and the two axes of the measurements: trial × node × (own, other)."""
    sd_gap = np.sqrt(variances.sum(1))[:, None, None]
    by_gap = variances[:, None] * [1, -1] / sd_gap
    by_fused = np.sqrt(variances.prod(1))[:, None, None] / sd_gap
    return (
        trials[:, None, :2] + NODES[0, :, None] * by_gap + NODES[1, :, None] * by_fused,
        by_gap,
        by_fused,
    )


def _from_equation(
    model: Model, trials: Array, variances: Array, var_prior: float, p_common: float, motor: float
) -> Array:
    """For trials with both cues. Within each narrow Gaussian, the estimate is taken as linear
    between the points one SD to each side, and its chance as that at the centre.
    """
    centres, by_gap, by_fused = _nodes(trials, variances)
    steps = GAP_WIDTH * by_gap, FUSED_WIDTH * by_fused
    points = np.array([centres, *(centres + side * step for step in steps for side in (1, -1))])
    pairs = points.reshape(-1, 2), np.broadcast_to(variances[:, None], points.shape).reshape(-1, 2)
    separate, common, p = beliefs(*pairs, var_prior, p_common).reshape(3, *points.shape[:-1])
    total = np.zeros(len(trials))
    for chance, weight in model.equation(p):
        estimate = separate + weight * (common - separate)
        spread = np.sum(((estimate[1::2] - estimate[2::2]) / 2) ** 2, 0)
        masses = NODES[2] * np.broadcast_to(chance, p.shape)[0]
        total += _mixed(trials[:, 2:].copy(), estimate[1:].mean(0), spread + motor, masses)
    return total


def densities(
    model: Model, trials: Array, variances: Array, var_prior: float, threshold: float, motor: float
) -> Array:
    """A trial is its own position, the other (NaN if absent), and the response's two limits."""
    given = var_prior, threshold, motor
    if model.fast is not None:
        return _fast_densities(model.fast, trials, variances, *given)
    result, both = _fast_densities(SEGREGATION, trials, variances, *given), ~np.isnan(trials[:, 1])
    if both.any():
        result[both] = _from_equation(model, trials[both], variances[both], *given)
    return result


@compiled
def _odds_are_up(
    trials: Array, variances: Array, var_prior: float, p_common: float, softness: float
) -> Array:
    result = np.zeros(len(trials))
    for index in range(len(trials)):
        var = Variances(variances[index, 0], variances[index, 1], var_prior)
        surface = _odds_surface(trials[index, 0], trials[index, 1], var, p_common)
        for node in range(NODES.shape[1]):
            odds, change = _odds(surface, NODES[0, node], NODES[1, node])
            result[index] += NODES[2, node] * _expected_logistic(
                odds, _dot(change, change), softness
            )
    return result


def chance_of_same(
    model: Model, trials: Array, variances: Array, var_prior: float, threshold: float
) -> Array:
    """The observer says "same" when it leans toward the common estimate. One that infers nothing
    says so at random, on the share `threshold` of the trials.
    """
    if model.p_common is not None:
        return np.full(len(trials), threshold)
    if model.fast == CRITERION:
        apart, sd = trials[:, 0] - trials[:, 1], np.sqrt(variances.sum(1))
        return ndtr((threshold - apart) / sd) - ndtr((-threshold - apart) / sd)
    if model.fast is not None:
        return _odds_are_up(trials, variances, var_prior, threshold, 1.0 * (model.fast == MATCHING))
    centres = _nodes(trials, variances)[0]
    pairs = centres.reshape(-1, 2), variances.repeat(NODES.shape[1], 0)
    p = beliefs(*pairs, var_prior, threshold)[2].reshape(centres.shape[:2])
    return (
        sum((chance * (weight > 0.5 + 0 * p) for chance, weight in model.equation(p)), 0 * p)
        @ NODES[2]
    )
