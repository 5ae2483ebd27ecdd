"""Intervals for noise ratios, from the profile of the sum of squares."""

from collections.abc import Callable

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.bounds import estimate_columns, flag_of
from bayesnav.magnitude.models import noise_ratio

STEP = 1e-4


def gain_slope(predict: Callable[[float], Array], gain: float) -> Array:
    """How predictions change with a gain. They are flat at 0, so look just inside the range."""
    gain = min(max(gain, 10 * STEP), 1 - STEP)
    return (predict(gain + STEP) - predict(gain - STEP)) / (2 * STEP)


def ratio_columns(
    name: str, gain: float, profile: Callable[[float], float], rise: float, lowest: float = 0
) -> dict[str, float | str]:
    """A noise ratio with its profile interval. A flagged one has the interval, but no value."""
    limit = profile(gain) * (1 + 1e-9) + rise

    def edge(end: float) -> float:
        # Scan inward from the end, so that a second dip is inside the interval too.
        scan = np.linspace(end, gain, 8)
        first = next(i for i, point in enumerate(scan) if i == 7 or profile(point) <= limit)
        outside, inside = scan[max(first - 1, 0)], scan[first]
        for _ in range(10 if first else 0):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if profile(middle) <= limit else (inside, middle)
        return outside

    low, high = edge(lowest), edge(1)
    limits = noise_ratio(high), noise_ratio(low)
    return estimate_columns(
        name, noise_ratio(gain), limits, flag_of(gain, (low, high), (lowest, 1))
    )
