"""A test of r that optimal navigators pass at the stated rate.

A person's signed weight is modelled as

    weight = (1 - r) · logistic(λ + preference) + r/2,

which is Eq. 27 on the scale of weights, with λ = log(σB²/σA²) and a cohort-wide preference for
cue A. Unlike the published fit, it averages over what the trials leave unknown about λ.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.special import chdtrc, expit, fdtrc, stdtr, stdtrit

from bayesnav.core.arrays import Array
from bayesnav.core.pooling import Pooled, excess_variance, weighted_mean
from bayesnav.core.statistics import ALPHA, mean_estimate
from bayesnav.cue_combination.calibration.measures import Measures
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT

FIT_ALPHA, SMALL_R = 0.01, 0.2
TOLERATED_SCATTER = 1.2  # a ratio of variances; targets at several distances add a little
PULL, NO_PULL, CANNOT_TELL, POOR_FIT = "pull", "little or no pull", "cannot tell", "poor fit"

# Sums over people are smooth in the preference, so a few nodes give them on a fine grid.
LIMIT = 6  # beyond this preference, nearly everyone follows one cue alone
PREFERENCES, NODES = np.linspace(-LIMIT, LIMIT, 1201), LIMIT * chebpts1(41)
INTERPOLATE = np.linalg.solve(
    chebvander(NODES / LIMIT, 40).T, chebvander(PREFERENCES / LIMIT, 40).T
)


class Calibrated(NamedTuple):
    r: Array
    r_low: Array
    r_high: Array
    p_value: Array  # one-sided, against r = 0
    preference: Array  # for cue A, in log odds; infinite where the data set no limit
    preference_low: Array
    preference_high: Array
    p_fit: Array  # small where the weights are not what any r and preference would give

    @property
    def verdict(self) -> Array:
        tests = [self.p_fit < FIT_ALPHA, self.p_value < ALPHA, self.r_high < SMALL_R]
        return np.select(tests, [POOR_FIT, PULL, NO_PULL], CANNOT_TELL)


def expected_weight(log_odds: Pooled, preferences: Array) -> Array:
    """E[logistic(λ + preference)] for a normal λ, as preference × participant (by the probit)."""
    flattening = np.sqrt(1 + np.pi / 8 * log_odds.variance)[..., None, :]
    return expit((log_odds.mean[..., None, :] + preferences[..., None]) / flattening)


class _Surface:
    """χ² of y = slope · x, with y = weight - ½, x = expected weight - ½ and slope = 1 - r.

    At each preference it is a parabola in the slope, so its minimum and contours are exact.
    """

    def __init__(self, x: Array, y: Array, precision: Array) -> None:
        self.xx = np.einsum("...gi,...i->...g", x * x, precision) @ INTERPOLATE + 1e-9
        self.slope = np.einsum("...gi,...i->...g", x, y * precision) @ INTERPOLATE / self.xx
        self.floor = np.sum(precision * y**2, -1, keepdims=True) - self.xx * self.slope**2

    def profile(self, lowest_r: float, highest_r: float) -> Array:
        """The least χ² at each preference, over this range of r."""
        return (
            self.floor + self.xx * (self.slope.clip(1 - highest_r, 1 - lowest_r) - self.slope) ** 2
        )

    def best(self, lowest_r: float, highest_r: float) -> Array:
        return self.profile(lowest_r, highest_r).min(-1, keepdims=True)


def _line(x: Array, y: Array, precision: Array) -> tuple[Array, Array]:
    """A free straight line's χ², and the information on its slope."""
    dx, dy = x - weighted_mean(x, precision), y - weighted_mean(y, precision)
    xx, xy, yy = (np.sum(precision * p, -1, keepdims=True) for p in (dx * dx, dx * dy, dy * dy))
    return yy - xy**2 / (xx + 1e-12), xx


def _p_split(measures: Measures) -> Array:
    """Fusion scatters no more in conflict than in combined trials. Alternating between the cues
    does, along the conflict, and so does a conflict that went to both sides.
    """
    along = measures.unbiased_log_variance + np.log(np.maximum(measures.along_conflict, 1e-9))
    excess = mean_estimate(along[CONFLICT] - along[COMBINED] - np.log(TOLERATED_SCATTER))
    return stdtr(excess.df, -np.nan_to_num(excess.t))


def _p_bend(measures: Measures) -> Array:
    """Neither fusion nor a pull changes the weight with the size of the conflict."""
    return np.nan_to_num(mean_estimate(np.nan_to_num(measures.bend)).p_value, nan=1)


def calibrated_fit(measures: Measures) -> Calibrated:
    """r and the preference by weighted least squares, with 95% profile intervals."""
    n, log_odds = measures.weight.shape[-1], measures.robust_log_odds
    x, y, df = expected_weight(log_odds, NODES) - 0.5, measures.weight - 0.5, n - 2
    optimal = expected_weight(log_odds, np.zeros(1))[..., 0, :]
    from_odds = (optimal * (1 - optimal)) ** 2 * log_odds.variance
    noise = measures.weight_noise + from_odds

    # People may scatter more than their trials explain. That widens the intervals, and is a misfit.
    misfit = _Surface(x, y, 1 / noise).best(-1, 1)
    precision = 1 / (noise + excess_variance(misfit, 1 / noise, df))
    surface = _Surface(x, y, precision)
    profile = surface.profile(0, 1)
    best, r = profile.argmin(-1, keepdims=True), 1 - surface.slope
    best_r = np.take_along_axis(r, best, -1).clip(0, 1)
    pulled, pushed, null = profile.min(-1, keepdims=True), surface.best(-1, 0), surface.best(0, 0)
    least = np.minimum(pulled, pushed)
    line_misfit, information = _line(optimal, y, precision)
    # The shrinkage of λ is itself estimated, and any error in it scales the slope.
    shrinkage = log_odds.shrinkage.mean(-1, keepdims=True)
    # That error grows with the true shrinkage, which is larger if r = 0 and the slope is flat.
    # Where weights are precise, nothing else would cover the difference.
    exposure = np.mean(from_odds / noise, -1, keepdims=True)
    error = np.sqrt(2 / (n - 3)) * (shrinkage / (1 - shrinkage) + exposure * best_r)
    scale = least / df + information * error**2

    t = np.sign(pushed - pulled) * np.sqrt((null - least) / scale)
    p_scatter = chdtrc(df, misfit / (1 + exposure * error))
    p_shape = fdtrc(1, df, np.maximum(pulled - line_misfit, 0) / scale)

    p_split = np.minimum(_p_split(measures), _p_bend(measures))

    contour = pulled + stdtrit(df, 0.975) ** 2 * scale
    inside = profile <= contour
    reach = np.sqrt(np.maximum(contour - surface.floor, 0) / surface.xx)
    preference = np.where(
        np.abs(PREFERENCES) < LIMIT, PREFERENCES, np.copysign(np.inf, PREFERENCES)
    )
    preference = np.broadcast_to(preference, inside.shape)
    return Calibrated(
        r=best_r[..., 0],
        r_low=np.min(r - reach, -1, where=inside, initial=1).clip(0, 1),
        r_high=np.max(r + reach, -1, where=inside, initial=0).clip(0, 1),
        p_value=stdtr(df, -t)[..., 0],
        preference=np.take_along_axis(preference, best, -1)[..., 0],
        preference_low=np.min(preference, -1, where=inside, initial=np.inf),
        preference_high=np.max(preference, -1, where=inside, initial=-np.inf),
        p_fit=np.minimum(3 * np.minimum(np.minimum(p_scatter, p_shape)[..., 0], p_split), 1),
    )
