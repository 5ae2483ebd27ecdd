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
from bayesnav.core.compiled import compiled, compiled_in_lanes
from bayesnav.core.lanes import FARTHEST, logistic, normal_density, normal_tail

LOGISTIC = 1.702  # logistic(1.702·z) is within 0.01 of the normal distribution function

# The measurements' Gaussian is written as a sum of narrower ones, in each of which the estimate is
# nearly linear. The posterior over causes turns on the gap between the cues, so the sum is fine
# along that, and coarse along their fused value. Unlike a grid of points, it needs no motor noise.
GAP_WIDTH, FUSED_WIDTH = 0.2, 0.7
_gaps, _fused = np.meshgrid(np.linspace(-4.2, 4.2, 29), np.array([-1, 0, 1]) * np.sqrt(3))
_mass = np.exp(-(_gaps**2) / (2 * (1 - GAP_WIDTH**2))) * np.array([[1], [4], [1]])
NODES = np.array([_gaps, _fused * np.sqrt(1 - FUSED_WIDTH**2), _mass / _mass.sum()]).reshape(3, -1)
NODES = np.pad(NODES, [(0, 0), (0, 1)])  # with one of no mass, 88 fill the processor's lanes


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


@compiled_in_lanes
def _odds(surface: tuple[float, ...], g: float, f: float) -> tuple[float, complex]:
    """At one node, and their two changes across it."""
    one, by_g, by_f, gg, ff, gf = surface
    along_g, along_f = by_g + 2 * gg * g + gf * f, by_f + 2 * ff * f + gf * g
    odds = one + (by_g + gg * g + gf * f) * g + (by_f + ff * f) * f
    return odds, complex(GAP_WIDTH * along_g, FUSED_WIDTH * along_f)


@compiled_in_lanes
def _likelihood(
    low: float, high: float, variance: float, is_point: bool
) -> tuple[float, float, float]:
    """A centred normal's density at the point low = high, or its mass between them. Then, for a
    quantity with which it has a covariance of 1: how far knowing this moves the quantity's mean,
    and how much of its variance it takes away.
    """
    per_sd = 1 / np.sqrt(variance)
    if is_point:
        return normal_density(low * per_sd) * per_sd, low * per_sd**2, per_sd**2
    a, b = min(max(low * per_sd, -FARTHEST), FARTHEST), min(max(high * per_sd, -FARTHEST), FARTHEST)
    tails = math.copysign(normal_tail(a), a) - math.copysign(normal_tail(b), b)
    mass = max(tails + (math.copysign(0.5, b) - math.copysign(0.5, a)), 1e-30)
    at_a, at_b, per_mass = normal_density(a), normal_density(b), 1 / mass
    mean = (at_a - at_b) * per_mass
    return mass, mean * per_sd, (mean**2 - (a * at_a - b * at_b) * per_mass) * per_sd**2


@compiled_in_lanes
def _expected_logistic(mean: float, variance: float, softness: float) -> float:
    """With a softness of 0, the probability that a normal variable is positive."""
    return logistic(mean / np.sqrt(softness + max(variance, 0) * LOGISTIC**-2 + 1e-12))


@compiled_in_lanes
def _dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@compiled_in_lanes
def _if_chosen(
    response: tuple[float, float, bool],
    estimate: tuple[float, complex],
    odds: tuple[float, complex],
    motor: float,
    softness: float,
) -> float:
    """The likelihood of a response from one estimate, times the chance that it was chosen."""
    (low, high, is_point), (mean, change), (in_favour, d_odds) = response, estimate, odds
    variance, shared = _dot(change, change) + motor, _dot(change, d_odds)
    density, offset, explained = _likelihood(low - mean, high - mean, variance, is_point)
    given = in_favour + shared * offset  # the odds, given the response
    doubt = _dot(d_odds, d_odds) - explained * shared**2
    return density * _expected_logistic(given, doubt, softness)


@compiled_in_lanes
def _density(
    model: int,
    own: float,
    other: float,
    response: tuple[float, float, bool],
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
    middle, softness = common_estimate(own, other, var), 1.0 * (model == MATCHING)
    low, high, is_point = response
    for node in range(NODES.shape[1]):
        gap, fused, mass = NODES[0, node], NODES[1, node], NODES[2, node]
        separate = alone * (own + gap * own_by_gap + fused * by_fused)
        common = middle + joint * fused * by_fused
        odds, d_odds = _odds(surface, gap, fused)
        if model == CRITERION:
            apart = own - other + gap * sd_gap
            odds, d_odds = threshold - abs(apart), -math.copysign(GAP_WIDTH * sd_gap, apart) + 0j
        if model == AVERAGING:
            flatter = 1 / np.sqrt(1 + _dot(d_odds, d_odds) * LOGISTIC**-2)
            p = logistic(odds * flatter)
            d_p = p * (1 - p) * flatter * d_odds
            mean = p * common + (1 - p) * separate + _dot(d_p, d_common - d_separate)
            change = p * d_common + (1 - p) * d_separate + d_p * (common - separate)
            variance = _dot(change, change) + motor
            total += mass * _likelihood(low - mean, high - mean, variance, is_point)[0]
        else:
            total += mass * (
                _if_chosen(response, (common, d_common), (odds, d_odds), motor, softness)
                + _if_chosen(response, (separate, d_separate), (-odds, -d_odds), motor, softness)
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
            # Each call becomes a loop of its own, with no branch left in it.
            given = var, threshold, motor
            if model == AVERAGING and low == high:
                result[index] = _density(AVERAGING, own, other, (low, high, True), *given)
            elif model == AVERAGING:
                result[index] = _density(AVERAGING, own, other, (low, high, False), *given)
            elif low == high:
                result[index] = _density(model, own, other, (low, high, True), *given)
            else:
                result[index] = _density(model, own, other, (low, high, False), *given)
            continue
        else:
            raise ValueError("the compiled quadrature has no such model")
        result[index] = _likelihood(low - mean, high - mean, spread + motor, low == high)[0]
    return result


@compiled
def _mixed(limits: Array, means: Array, variances: Array, masses: Array) -> Array:
    """Each trial's likelihood under a sum of Gaussians, given as trial × node."""
    result = np.zeros(len(means))
    for index in range(len(means)):
        for node in range(means.shape[1]):
            mean = means[index, node]
            low, high = limits[index, 0] - mean, limits[index, 1] - mean
            result[index] += (
                masses[index, node] * _likelihood(low, high, variances[index, node], low == high)[0]
            )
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


@compiled_in_lanes
def _odds_are_up(
    trials: Array, variances: Array, var_prior: float, p_common: float, softness: float
) -> Array:
    result = np.zeros(len(trials))
    for index in range(len(trials)):
        var = Variances(variances[index, 0], variances[index, 1], var_prior)
        surface = _odds_surface(trials[index, 0], trials[index, 1], var, p_common)
        total = 0.0
        for node in range(NODES.shape[1]):
            odds, change = _odds(surface, NODES[0, node], NODES[1, node])
            total += NODES[2, node] * _expected_logistic(odds, _dot(change, change), softness)
        result[index] = total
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
