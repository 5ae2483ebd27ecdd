"""A Gaussian on a grid that may be coarser than it."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled


@compiled
def kernel(mean: float, sd: float) -> tuple[int, Array]:
    """The first offset, and weights with exactly this mean and, where a grid can have it, this SD.

    A Gaussian integrated over cells would never move by less than half a cell. Here a move is
    shared between its two nearest cells, and diffusion adds whatever variance is still missing.

    >>> first, weights = kernel(0.25, 0.0)
    >>> first, weights.tolist()
    (0, [0.75, 0.25])
    """
    whole = int(np.floor(mean))
    part = mean - whole
    missing = max(sd**2 - part * (1 - part), 0.0)
    rounds = int(np.ceil(3 * missing))
    weights = np.zeros(2 * rounds + 2)
    weights[rounds], weights[rounds + 1] = 1 - part, part
    for _ in range(rounds):
        inflow = 0.0
        for place in range(len(weights) - 1):
            flow = missing / rounds / 2 * (weights[place + 1] - weights[place])
            weights[place] += flow - inflow
            inflow = flow
        weights[-1] -= inflow
    return whole - rounds, weights
