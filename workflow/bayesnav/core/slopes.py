"""Least-squares slopes, and the one rule for when a predictor can carry one."""

import numpy as np

from bayesnav.core.arrays import Array, Numbers, ratio

OF_SIZE, OF_SCATTER = 0.01, 0.1
FLOATING_POINT = 1e-9
TRIALS_A_LEVEL = 3  # with fewer on average, a variable counts as continuous
TRIALS_A_TERM, TRIALS_A_KNOT, MOST_KNOTS = 5, 30, 8


def varies(predictor: Array, outcome: Array, size: float | None = None) -> bool:
    """Whether a predictor varies by more than rounding. Both are in one unit.

    It does not if its SD is under 1% of the values' size, and under 10% of the outcome's SD.

    >>> varies([130, 131, 130], outcome=[110, 150, 128]), varies([90, 131, 50], [110, 150, 128])
    (False, True)
    """
    if min(len(predictor), len(outcome)) < 2:
        return False
    predictor, outcome = np.asarray(predictor), np.asarray(outcome)
    if size is None:
        size = max(np.abs(values).sum() / values.size for values in (predictor, outcome))
    centred = predictor - predictor.sum() / len(predictor)
    sd = (centred @ centred / len(centred)) ** 0.5  # every fit asks, and np.std is slow
    if sd > OF_SIZE * size:
        return True
    return bool(sd > max(OF_SCATTER * outcome.std(axis=0).max(), FLOATING_POINT * size))


def within(levels: Array, values: Array) -> Array:
    """Trial × column values, less their mean at each level. It needs no dummy for each level."""
    _, level, counts = np.unique(levels, return_inverse=True, return_counts=True)
    sums = np.zeros((len(counts), values.shape[1]))
    np.add.at(sums, level, values)
    return values - (sums / counts[:, None])[level]


def _spline(x: Array) -> Array:
    """A line in x and a cubic spline in its log, with as many terms as the trials bear."""
    x = x if x.min() >= 0 else x - x.min() + 10 * np.ptp(x)  # so far out, the log is nearly a line
    z = np.log(x / x.mean() + 0.01)
    z = (z - z.mean()) / z.std()
    knots = np.quantile(z, np.linspace(0, 1, min(len(x) // TRIALS_A_KNOT, MOST_KNOTS) + 2)[1:-1])
    terms = [x / x.mean(), z, z**2, z**3, *((z - knot).clip(min=0) ** 3 for knot in knots)]
    return np.column_stack([np.ones(len(x)), *terms[: max(2, len(x) // TRIALS_A_TERM)]])


def _beyond(control: Array, values: Array) -> tuple[Array, int]:
    """What no curve in the control explains of the values, and the terms that the curve took."""
    if (levels := len(np.unique(control))) <= max(len(control) / TRIALS_A_LEVEL, 2):
        return within(control, values), levels
    basis = _spline(control)
    weights, _, rank, _ = np.linalg.lstsq(basis, values, rcond=1e-10)
    return values - basis @ weights, int(rank)


def slope(outcome: Array, predictor: Array, holding: Numbers = 0, size: float = 0) -> Array:
    """The slope of each outcome column on `predictor`, or NaN where that does not vary.

    The outcome may follow `holding`, a magnitude, along any curve. `size` is that of the values
    before any centring.

    >>> stimulus = np.array([2, 1, 2, 4, 8, 1, 1, 8, 4, 4, 8, 2])
    >>> previous = np.roll(stimulus, 1)
    >>> round(float(slope(stimulus**0.5 + 0.2 * previous, previous, holding=stimulus)), 9)
    0.2
    """
    values = np.column_stack([predictor, outcome]).astype(float)
    rows = np.isfinite(values).all(1)
    values, control = values[rows], np.broadcast_to(holding, len(rows))[rows]
    slopes = np.full(values.shape[1] - 1, np.nan)
    if len(values) > 2:
        rest, terms = _beyond(control, values)
        x, y = rest[:, 0], rest[:, 1:]
        if len(x) > terms + 1 and varies(x, y, max(size, *np.abs(values).mean(0))):
            slopes = x @ y / (x @ x)
    return slopes if np.ndim(outcome) > 1 else slopes[0]


def bias_beyond_gain(response: Array, stimulus: Array) -> Array:
    """1 − slope/gain, for sizes. Falling short by a fixed share flattens the slope too.

    >>> stimulus = np.array([2.0, 4, 6, 8])
    >>> round(float(bias_beyond_gain(0.8 * (0.75 * stimulus + 0.25 * 5), stimulus)), 9)
    0.25
    """
    gain = ratio(np.mean(response, 0), np.mean(stimulus))
    return 1 - ratio(slope(response, stimulus), gain)
