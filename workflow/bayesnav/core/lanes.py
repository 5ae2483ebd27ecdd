"""The exponential and the normal tail as polynomials, good to eight digits.

A loop that calls the C library's takes one number at a time. With these it takes four or eight.
One more branch can undo that, so after an edit see `snakemake benchmark`.
"""

import math

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from scipy.special import erfcx

from bayesnav.core.compiled import compiled_in_lanes

FARTHEST = 11.0  # SDs. Anything beyond counts as this far, where the density is 10⁻²⁷
_TAYLOR = tuple(1 / math.factorial(power) for power in reversed(range(9)))
# Mills's ratio, the tail beyond z over the density at z, is smooth in t = 4/(4 + z).
_RATIO = Chebyshev.interpolate(
    lambda t: np.sqrt(np.pi / 2) * erfcx((4 / t - 4) / np.sqrt(2)), 11, [4 / (4 + FARTHEST), 1]
)
_MILLS = tuple(_RATIO.convert(kind=Polynomial).coef[::-1])


@compiled_in_lanes
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


@compiled_in_lanes
def exp(x: float, most: float) -> float:
    """e^x = (e^(x/4096))^4096, with x kept within ±`most`, which may be up to 700."""
    return _polynomial(_TAYLOR, min(max(x, -most), most) / 4096) ** 4096


@compiled_in_lanes
def logistic(x: float) -> float:
    return 1 / (1 + exp(-x, FARTHEST**2 / 2))


@compiled_in_lanes
def normal_density(z: float) -> float:
    return exp(-z * z / 2, FARTHEST**2 / 2) * (1 / np.sqrt(2 * np.pi))


@compiled_in_lanes
def normal_tail(z: float) -> float:
    """The mass beyond z, on its own side of 0."""
    return normal_density(z) * _polynomial(_MILLS, 4 / (4 + min(abs(z), FARTHEST)))
