"""Triangles, as the shared likelihood takes them: the thesis's models, and the field's rivals.

A response is the log of its distance, and its turn toward the correct side. So its scatter grows
with the path. Every model has a shift of each, and no rival has another scale of its own.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.magnitude.likelihood import Account, Axis, Person
from bayesnav.magnitude.sequences import people_of
from bayesnav.triangle.models import (
    HOMING_DISTANCE,
    HOMING_TURN,
    MODELS,
    RESPONSE,
    SHOWN,
    ZERO,
    Model,
    homing,
    way_home,
)
from bayesnav.triangle.search import Triangles
from bayesnav.triangle.settings import Triangle

Home = tuple[Array, Array]  # the distance and the turn
AXES = [Axis("_distance"), Axis("_turn", 360)]


def encoding_error(shown: Array, legs: float, turns: float, mean_turn: float) -> Home:
    """Legs and the turn are linear functions of the true ones, and the rest is exact geometry
    (Fujita et al., 1993). `legs` and `turns` are the slopes, about the means.
    """
    turn = shown[2]
    usual_leg, usual_turn = shown[:2].mean(), np.abs(turn).mean()
    leg_a, leg_b = np.abs(usual_leg + legs * (shown[:2] - usual_leg))
    encoded = turns * turn + np.sign(turn) * ((mean_turn - turns) * usual_turn)
    return way_home(leg_a, leg_b, encoded, shown[HOMING_TURN])


def vector_addition(shown: Array, log_weight: float) -> Home:
    """The first leg's vector has this weight, beside the second's (Harootonian et al., 2020)."""
    return way_home(shown[0] * np.exp(log_weight), shown[1], shown[2], shown[HOMING_TURN])


def leaky_integrator(shown: Array, leak: float) -> Home:
    """What has been walked fades with the distance since (Lappe et al., 2007), by `leak` in the
    mean path.
    """
    rate = (leak + 1e-9) / shown[:2].sum(0).mean()
    leg_a, leg_b = -np.expm1(-rate * shown[:2]) / rate
    return way_home(leg_a * np.exp(-rate * shown[1]), leg_b, shown[2], shown[HOMING_TURN])


class Rival(NamedTuple):
    label: str
    equation: Callable[..., Home]
    ranges: dict[str, tuple[float, float]]


RIVALS = {
    "encoding_error": Rival(
        "encoding-error",
        encoding_error,
        {"leg_slope": (0, 1.5), "turn_slope": (0, 1.5), "mean_turn": (0.3, 1.7)},
    ),
    "vector_addition": Rival("vector-addition", vector_addition, {"log_weight": (-2, 2)}),
    "leaky_integrator": Rival("leaky-integrator", leaky_integrator, {"leak": (0, 4)}),
}

# The ranges from which simulated people draw each model's parameters.
TYPICAL = {name: [(0.3, 0.7)] * 2 for name in MODELS} | {
    "encoding_error": [(0.5, 0.9), (0.4, 0.8), (0.8, 1.2)],
    "vector_addition": [(-0.6, 0.2)],
    "leaky_integrator": [(0.3, 1.2)],
}


@compiled
def _on_the_axes(home: Home, shown: Array) -> Array:
    result = np.empty((2, shown.shape[1]))
    for t in range(shown.shape[1]):
        result[0, t] = np.log(np.maximum(home[0][t], 1e-3 * shown[HOMING_DISTANCE, t] + 1e-300))
        result[1, t] = home[1][t] * np.copysign(1, shown[HOMING_TURN, t])
    return result


def _of_the_thesis(model: Model, own: Triangles, *gains: float) -> Array:
    return _on_the_axes(model.equation(own.shown, own.z, *gains, own.d0), own.shown)


def _of_a_rival(rival: Rival, own: Triangles, *values: float) -> Array:
    return _on_the_axes(rival.equation(own.shown, *values), own.shown)


def _named(names: Any, *values: Array) -> dict[str, Array]:
    return dict(zip(names, values, strict=True))


def accounts() -> dict[str, Account]:
    gains = partial(_named, ["gain_distance", "gain_turn"])
    return {
        name: Account(partial(_of_the_thesis, own), [(0, 1)] * 2, gains)
        for name, own in MODELS.items()
    } | {
        name: Account(
            partial(_of_a_rival, own), [*own.ranges.values()], partial(_named, own.ranges)
        )
        for name, own in RIVALS.items()
    }


def people(trials: pd.DataFrame, dataset: Triangle) -> dict[tuple[str, str], Person]:
    """No model is scored where the walk, or the way home, has no length."""
    shown, (distance, turn) = trials[SHOWN].to_numpy(float).T, trials[RESPONSE].to_numpy(float).T
    needed, correct = homing(shown[0], shown[1], shown[2], turn)
    d0, distance = (
        dataset.d0_beside(trials.leg_a),
        np.where((distance > 0) & (needed > ZERO), distance, np.nan),
    )

    def sequence(rows: Array) -> Triangles:
        return Triangles.of(
            shown[:, rows], np.array([distance, turn])[:, rows], np.full(len(rows), True), d0
        )

    responses = np.array([np.log(distance), turn * np.copysign(1, correct)])
    return people_of(trials, sequence, responses, AXES, dataset.shared_observer is not False)
