"""The ideal observer, in closed form. Every function broadcasts, and SDs are for one axis.

An aim shift ρ is the share of the way from the prior's centre to the centroid of the dots.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy.special import ndtr

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.fusion import fused_variance, optimal_weight
from bayesnav.pointing.settings import Task


def _nodes(count: int, top: float) -> tuple[Array, Array]:
    nodes, weights = leggauss(count)
    return top * (nodes + 1) / 2, top * weights / 2


ANGLES, ANGLE_WEIGHTS = _nodes(20, np.pi / 2)
RADII, RADIUS_WEIGHTS = _nodes(40, 6)


def centroid_variance(task: Task, n_dots: Numbers, centroid_sd: Numbers = 0) -> Numbers:
    """Of the perceived centroid about the target."""
    return task.dot_sd**2 / n_dots + centroid_sd**2


def ideal_shift(task: Task, n_dots: Numbers, centroid_sd: Numbers = 0) -> Numbers:
    """ρ* = σp²/(σp² + σd²/N + σs²): the ridge of Fig. 2.

    >>> ideal_shift(Task(), 4)
    0.5
    """
    return optimal_weight(centroid_variance(task, n_dots, centroid_sd), task.prior_sd**2)


def hit_probability(
    task: Task, shift: Numbers, n_dots: Numbers, centroid_sd: Numbers = 0, motor_sd: Numbers = 0
) -> Array:
    """The surface of Fig. 2. The error is a round Gaussian, so its length is Rayleigh.

    >>> round(float(hit_probability(Task(), ideal_shift(Task(), 8), n_dots=8)), 3)
    0.469
    """
    variance = (
        (1 - shift) ** 2 * task.prior_sd**2
        + shift**2 * centroid_variance(task, n_dots, centroid_sd)
        + motor_sd**2
    )
    return -np.expm1(-(task.target_radius**2) / (2 * variance))


def expected_earnings(task: Task, hits: Numbers, timeouts: Numbers = 0) -> Numbers:
    """For one trial, given the chance of a time-out, and of a hit if there is none."""
    return (1 - timeouts) * hits * task.reward - timeouts * task.timeout_penalty


class Pointer(NamedTuple):
    """An observer's shift and noise. Aim noise has σa² = aim_floor² + (aim_slope · distance)²."""

    shift: Numbers
    centroid_sd: Numbers = 0.0
    motor_sd: Numbers = 0.0
    aim_floor: Numbers = 0.0
    aim_slope: Numbers = 0.0


def hit_probability_at(task: Task, pointer: Pointer, n_dots: Numbers, distance: Numbers) -> Array:
    """Given how far the perceived centroid lies from the centre.

    Aim noise acts along that line alone. So the chance is a normal integral along it, summed over
    the chords of the target that run the same way.
    """
    posterior = fused_variance(
        centroid_variance(task, n_dots, pointer.centroid_sd), task.prior_sd**2
    )
    across = posterior + pointer.motor_sd**2
    along = across + pointer.aim_floor**2 + (pointer.aim_slope * distance) ** 2
    offset = (pointer.shift - ideal_shift(task, n_dots, pointer.centroid_sd)) * distance
    sd_across, sd_along, offset = (
        np.asarray(x)[..., None] for x in (np.sqrt(across), np.sqrt(along), offset)
    )
    reach = np.minimum(task.target_radius, 6 * sd_across)
    y = reach * np.sin(ANGLES)  # crowds the nodes at the rim, where chords shrink fastest
    half_chord = np.sqrt(task.target_radius**2 - y**2)
    density = np.exp(-((y / sd_across) ** 2) / 2) / (sd_across * np.sqrt(2 * np.pi))
    inside = ndtr((half_chord - offset) / sd_along) - ndtr((-half_chord - offset) / sd_along)
    return 2 * np.sum(density * inside * reach * np.cos(ANGLES) * ANGLE_WEIGHTS, -1)


def predicted_hits(task: Task, pointer: Pointer, n_dots: Numbers) -> Array:
    """The hit probability with all three noises, over the centroid's Rayleigh distance."""
    pointer = Pointer(*(np.asarray(x)[..., None] for x in pointer))
    n_dots = np.asarray(n_dots)[..., None]
    scale = np.sqrt(task.prior_sd**2 + centroid_variance(task, n_dots, pointer.centroid_sd))
    given = hit_probability_at(task, pointer, n_dots, scale * RADII)
    return np.sum(given * RADII * np.exp(-(RADII**2) / 2) * RADIUS_WEIGHTS, -1)
