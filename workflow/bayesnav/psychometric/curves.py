"""P(right) = lapse/2 + (1 − lapse)·F((stimulus − pse)/sd)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

from bayesnav.core.arrays import Array, Numbers

LOGISTIC = np.pi / np.sqrt(3)  # gives the logistic distribution an SD of 1


class Curve(NamedTuple):
    rise: Callable[[Numbers], Array]
    density: Callable[[Array], Array]
    threshold: float  # in SDs from the PSE to 75%


CURVES = {
    "normal": Curve(ndtr, lambda z: np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), ndtri(0.75)),
    "logistic": Curve(
        lambda z: expit(LOGISTIC * z),
        lambda z: LOGISTIC * expit(LOGISTIC * z) * expit(-LOGISTIC * z),
        logit(0.75) / LOGISTIC,
    ),
}


def chance_of_right(
    stimulus: Numbers, pse: Numbers, sd: Numbers, lapse: Numbers = 0, curve: str = "normal"
) -> Array:
    """
    >>> chance_of_right(np.array([1.0, 3, 99]), pse=1, sd=2, lapse=0.1).round(3).tolist()
    [0.5, 0.807, 0.95]
    """
    return lapse / 2 + (1 - lapse) * CURVES[curve].rise((stimulus - pse) / sd)
