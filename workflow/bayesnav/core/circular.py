"""Directions, in degrees: 359° and 1° are neighbours."""

import numpy as np
from scipy.special import i0e, i1e

from bayesnav.core.arrays import Array


def wrap(angle: Array) -> Array:
    """The same direction, within ±180°.

    >>> float(wrap(359 - 1))
    -2.0
    """
    return angle - 360 * np.floor((angle + 180) / 360)  # several times faster than %


def nearest_turn(angle: Array, centre: Array) -> Array:
    """The same direction, within half a turn of `centre`."""
    return centre + wrap(angle - centre)


def unit(angle: Array) -> Array:
    return np.exp(1j * np.radians(angle))


def circular_sd(resultant: Array) -> Array:
    """√(−2 ln R), from the mean of unit vectors."""
    return np.degrees(np.sqrt(-2 * np.log(np.clip(np.abs(resultant), 1e-300, 1))))


def sd_of(kappa: Array) -> Array:
    return circular_sd(i1e(kappa) / i0e(kappa))


_LOG_KAPPAS = np.linspace(-7, 21, 4000)
_BY_SD = -np.log(sd_of(np.exp(_LOG_KAPPAS))), _LOG_KAPPAS


def concentration(sd: Array) -> Array:
    """κ of the von Mises distribution with this circular SD."""
    return np.exp(np.interp(-np.log(np.maximum(sd, 1e-300)), *_BY_SD))


def fuse_directions(
    mean_a: Array, kappa_a: Array, mean_b: Array, kappa_b: Array
) -> tuple[Array, Array]:
    """The product of two von Mises densities: their vectors κ·e^(iμ) add.

    >>> [round(float(x), 2) for x in fuse_directions(350, 5, 20, 5)]
    [5.0, 9.66]
    """
    total = kappa_a * unit(mean_a) + kappa_b * unit(mean_b)
    return np.angle(total, deg=True), np.abs(total)
