"""Directions, in degrees: 359° and 1° are neighbours."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import i0e, i1e

from bayesnav.core.arrays import Array, Numbers


def wrap(angle: Numbers) -> Array:
    """The same direction, within ±180°.

    >>> float(wrap(359 - 1))
    -2.0
    """
    return angle - 360 * np.floor((angle + 180) / 360)  # several times faster than %


def nearest_turn(angle: Numbers, centre: Numbers) -> Array:
    """The same direction, within half a turn of `centre`.

    >>> float(nearest_turn(1, centre=350))
    361.0
    """
    return centre + wrap(angle - centre)


def unit(angle: Numbers) -> Array:
    """The direction as a complex number of length 1.

    >>> complex(unit(90).round(9))
    1j
    """
    return np.exp(1j * np.radians(angle))


def circular_sd(resultant: Numbers) -> Array:
    """√(−2 ln R), from the mean of unit vectors.

    >>> round(float(circular_sd(np.exp(-0.5))), 1)  # one radian
    57.3
    """
    return np.degrees(np.sqrt(-2 * np.log(np.clip(np.abs(resultant), 1e-300, 1))))


def sd_of(kappa: Numbers) -> Array:
    """The circular SD of a von Mises distribution.

    >>> round(float(sd_of(10_000)), 2)  # near 1/√κ radians
    0.57
    """
    return circular_sd(i1e(kappa) / i0e(kappa))


_LOG_KAPPAS = np.linspace(-7, 21, 4000)
_BY_SD = -np.log(sd_of(np.exp(_LOG_KAPPAS))), _LOG_KAPPAS


def concentration(sd: ArrayLike) -> Array:
    """κ of the von Mises distribution with this circular SD.

    >>> round(float(concentration(sd_of(5))), 2)
    5.0
    """
    return np.exp(np.interp(-np.log(np.maximum(sd, 1e-300)), *_BY_SD))


def fuse_directions(
    mean_a: Numbers, kappa_a: Numbers, mean_b: Numbers, kappa_b: Numbers
) -> tuple[Array, Array]:
    """The product of two von Mises densities: their vectors κ·e^(iμ) add.

    >>> [round(float(x), 2) for x in fuse_directions(350, 5, 20, 5)]
    [5.0, 9.66]
    """
    total = kappa_a * unit(mean_a) + kappa_b * unit(mean_b)
    return np.angle(total, deg=True), np.abs(total)
