"""Causal inference (Körding et al., 2007), and what an observer may do with it.

Positions are measured from the prior's mean. `own` is the cue that is reported.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.compiled import compiled

# The equations that the compiled quadrature knows.
AVERAGING, SELECTION, MATCHING, FUSION, SEGREGATION, CRITERION = range(6)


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
def beliefs(measured: Array, variances: Array, var_prior: float, p_common: float) -> Array:
    """Rows of the separate estimate, the common one, and the probability of a common cause, for
    measurements and their variances as trial × (own, other).
    """
    result = np.empty((3, len(measured)))
    for index in range(len(measured)):
        var = Variances(variances[index, 0], variances[index, 1], var_prior)
        x_own, x_other = measured[index, 0], measured[index, 1]
        odds = log_odds_at_origin(p_common, var) + evidence(x_own, x_other, var)
        result[0, index] = separate_estimate(x_own, var)
        result[1, index] = common_estimate(x_own, x_other, var)
        result[2, index] = 1 / (1 + np.exp(-odds))
    return result


class Model(NamedTuple):
    label: str
    # From the probability p of a common cause, what the observer may do: pairs of its chance, and
    # the weight that it gives the common estimate against the separate one.
    equation: Callable[[Array], list[tuple[Numbers, Numbers]]]
    p_common: float | None = None  # for a model that infers nothing, what it takes for granted
    fast: int | None = None  # its number in the compiled quadrature, if it has one


def _selected(p: Array) -> list[tuple[Numbers, Numbers]]:
    return [(p > 0.5, 1), (p <= 0.5, 0)]


MODELS = {
    "averaging": Model("Averaging", lambda p: [(1, p)], fast=AVERAGING),
    "selection": Model("Selection", _selected, fast=SELECTION),
    "matching": Model("Probability matching", lambda p: [(p, 1), (1 - p, 0)], fast=MATCHING),
    # For this one, p is 1 if the measurements lie within the criterion, and otherwise 0.
    "criterion": Model("Fixed criterion", _selected, fast=CRITERION),
    "fusion": Model("Forced fusion", lambda p: [(1, 1)], p_common=1.0, fast=FUSION),
    "segregation": Model("Segregation", lambda p: [(1, 0)], p_common=0.0, fast=SEGREGATION),
}


@compiled
def _draws(chooses: Array, rng: np.random.Generator) -> Array:
    """For each trial, two standard normals, and a uniform number if it has a choice to make."""
    draws = np.zeros((len(chooses), 3))
    for index in range(len(chooses)):
        draws[index, 0] = rng.standard_normal()
        draws[index, 1] = rng.standard_normal()
        if chooses[index]:
            draws[index, 2] = rng.random()
    return draws


def estimates(
    model: Model,
    positions: Array,
    variances: Array,
    var_prior: float,
    threshold: float,
    rng: np.random.Generator,
) -> tuple[Array, Array]:
    """The observer itself: measure, infer and decide. Gives each trial's estimate, and the weight
    of the common one in it. `threshold` is p(common), or the fixed criterion.
    """
    both = ~np.isnan(positions[:, 1])
    draws = _draws(both & (model.p_common != 0), rng)
    measured = positions[:, :2] + np.sqrt(variances) * draws[:, :2]
    by_criterion = model.fast == CRITERION
    separate, common, p = beliefs(
        measured, variances, var_prior, 0.5 if by_criterion else threshold
    )
    if by_criterion:
        p = 1.0 * (np.abs(measured[:, 0] - measured[:, 1]) < threshold)
    chances, weights = zip(*model.equation(p), strict=True)
    weight = np.select([draws[:, 2] < top for top in accumulate(chances)], weights, weights[-1])
    return np.where(both, separate + weight * (common - separate), separate), weight
