"""Errors that still hold when noise differs from trial to trial, or lingers between trials."""

import numpy as np
from scipy.special import stdtrit

from bayesnav.core.arrays import Array
from bayesnav.core.statistics import Estimate


def sandwich(pulls: Array, lags: int = 0) -> Array:
    """Each parameter's variance, from how far each trial pulls it (trial × parameter).

    With `lags`, pulls may be alike over that many trials (Newey & West, 1987).
    """
    variance = np.sum(pulls**2, 0)
    if lags > 1:
        spectrum = np.abs(np.fft.rfft(pulls, 2 * len(pulls), axis=0)) ** 2
        variance += 2 * (1 - np.arange(1, lags) / lags) @ np.fft.irfft(spectrum, axis=0)[1:lags]
    return variance


def _pulls(slopes: Array, inverse: Array, residuals: Array, most_leverage: float) -> Array:
    """How far a least-squares fit would move without each trial (HC3)."""
    axes = 2 if np.iscomplexobj(residuals) else 1
    leverage = np.sum((slopes @ inverse * slopes.conj()).real, 1) / axes
    left_out = residuals / (1 - leverage.clip(max=most_leverage))
    return (slopes.conj() * left_out[:, None]).real @ inverse


def robust_regression(design: Array, outcome: Array) -> Estimate:
    """Least-squares coefficients with sandwich errors."""
    solver = np.linalg.pinv(design)
    coefficients = solver @ outcome
    pulls = _pulls(design, solver @ solver.T, outcome - design @ coefficients, most_leverage=0.99)
    return Estimate(coefficients, np.sqrt(sandwich(pulls)), len(outcome) - design.shape[1])


def margins(slopes: Array, residuals: Array) -> tuple[Array, Array]:
    """Each parameter's 95% margin, and the rise in the sum of squares that matches it.

    `slopes` is trial × parameter; complex values are points in a plane. The variance is the
    largest of the ordinary, the sandwich and the Newey-West one.
    """
    n, axes = len(residuals), 2 if np.iscomplexobj(residuals) else 1
    sizes = np.linalg.norm(slopes, axis=0) + 1e-300
    slopes, df = slopes / sizes, n - slopes.shape[1] / axes
    inverse = np.linalg.inv((slopes.conj().T @ slopes).real + 1e-10 * np.eye(len(sizes)))
    pulls = _pulls(slopes, inverse, residuals, most_leverage=0.9)
    ordinary = np.diag(inverse) * np.sum(np.abs(residuals) ** 2) / (axes * df)
    variance = np.max([ordinary, sandwich(pulls), sandwich(pulls, int(1.3 * np.sqrt(n)))], 0)
    squared = stdtrit(df, 0.975) ** 2 * variance
    return np.sqrt(squared) / sizes, squared / np.diag(inverse)
