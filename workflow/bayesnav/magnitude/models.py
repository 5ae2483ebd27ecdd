"""The two-stage model of Petzschner & Glasauer (2011), as Yudice (2022) uses it, and its rivals.

The noise ratio r/q runs from 0 to infinity. Fits use the filter's steady-state gain instead, which
runs from 1 (no prior) to 0 (the prior is the running mean), and so reaches both ends.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.compiled import compiled

TWO_STAGE, FIXED_PRIOR = range(2)  # the equations that the compiled search knows


def noise_ratio(gain: Numbers) -> Array:
    """r/q for a steady-state gain: the fixed point of the update of k.

    >>> float(noise_ratio(0.5)), float(steady_gain(2))
    (2.0, 0.5)
    """
    with np.errstate(divide="ignore"):
        return (1 - gain) / np.square(gain)


def steady_gain(ratio: Numbers) -> Array:
    """The inverse of `noise_ratio`."""
    return 2 / (1 + np.sqrt(1 + 4 * ratio))


def measurement_weight(gain: Numbers) -> Numbers:
    """The share of the current measurement in the estimate, directly and through the prior."""
    return 2 * gain / (1 + gain)


def to_log(magnitude: ArrayLike, d0: float) -> Array:
    return np.log1p(np.asarray(magnitude, float) / d0)


def from_log(estimate: Numbers, shift: Numbers, d0: float) -> Array:
    return d0 * np.expm1(estimate + shift)


@compiled
def two_stage(z: Array, gain: float) -> Array:
    """Each trial's estimate, in log space. A NaN is no measurement, and leaves the prior alone."""
    r, q = 1 - gain, gain**2
    p, prior = 1.0, np.nan  # the prior's variance is p · r, and so the Kalman gain k is p
    before, share = np.nan, 0.5
    estimate = np.full(len(z), np.nan)
    for t in range(len(z)):
        if np.isnan(z[t]):
            continue
        if np.isnan(prior):
            prior = z[t]
        if p != before:  # once it has settled, the divisions can be saved
            before, p = p, (p * r + q) / (p * r + q + r)
            share = 1 / (1 + p)
        prior += p * (z[t] - prior)
        estimate[t] = (prior + p * z[t]) * share
    return estimate


@compiled
def two_state(z: Array, spread: float, drift: float) -> Array:
    """The stimulus is a drifting mean m plus noise (after Glasauer & Shi, 2022).

    In units of a measurement's variance, that noise has the variance v, and the mean takes steps
    of variance q. `spread` and `drift` map them to between 0 and 1.
    """
    v, q = spread / (1 + 1e-6 - spread), drift**2 / (1 + 1e-6 - drift)
    m, p = np.nan, 1 + v + q
    estimate = np.full(len(z), np.nan)
    for t in range(len(z)):
        if np.isnan(m) or np.isnan(z[t]):
            estimate[t] = z[t]
            m = z[t] if np.isnan(m) else m
            continue
        e, s = z[t] - m, p + v + 1
        estimate[t] = m + e * (p + v) / s
        m += e * p / s
        p += q - p**2 / s
    return estimate


@compiled
def fixed_prior(z: Array, weight: float) -> Array:
    """The prior stays at the sequence's mean, and `weight` is the measurement's."""
    return weight * z + (1 - weight) * np.nanmean(z)


def no_prior(z: Array) -> Array:
    return z


class Model(NamedTuple):
    label: str
    # Each trial's estimate in log space, from the log stimuli z and the model's gains.
    equation: Callable[..., Array]
    gains: int = 1  # how many it takes. Each runs from 0 to 1
    # The gains of a simulated observer, from the two-stage gain of its noise ratio.
    simulated: Callable[[float], Numbers] = float
    fast: int | None = None  # its number in the compiled search, if it has one
    least_squares: bool = True  # whether the thesis's comparison has it too
    named: Callable[..., dict[str, Numbers]] | None = None  # its gains, as they are reported
    special_cases: tuple[str, ...] = ("no_prior",)  # the models that it can turn into


MODELS = {
    "two_stage": Model(
        "two-stage", two_stage, fast=TWO_STAGE, named=lambda g: {"q_over_r": g**2 / (1 + 1e-6 - g)}
    ),
    # As much pull as the two-stage observer, toward another prior.
    "fixed_prior": Model(
        "fixed-prior",
        fixed_prior,
        simulated=measurement_weight,
        fast=FIXED_PRIOR,
        named=lambda w: {"weight": w},
    ),
    "no_prior": Model("no-prior", no_prior, gains=0),
    "two_state": Model(
        "two-state",
        two_state,
        gains=2,
        simulated=lambda gain: np.array([gain, gain / 2]),
        least_squares=False,
        special_cases=("two_stage", "fixed_prior", "no_prior"),  # once the filters have settled
        named=lambda v, q: {
            "stimulus_variance": v / (1 + 1e-6 - v),
            "drift_variance": q**2 / (1 + 1e-6 - q),
        },
    ),
}


def of_the_thesis() -> dict[str, Model]:
    return {name: model for name, model in MODELS.items() if model.least_squares}


def predict(stimulus: ArrayLike, ratio: float, shift: float = 0, d0: float = 0.01) -> Array:
    """The two-stage model's responses to stimuli in the order shown.

    >>> predict([1, 0.5, 1.5, 0.8], ratio=2, d0=0.1).round(7).tolist()
    [1.0, 0.6251272, 1.1749128, 0.8725006]
    """
    return from_log(two_stage(to_log(stimulus, d0), steady_gain(ratio)), shift, d0)
