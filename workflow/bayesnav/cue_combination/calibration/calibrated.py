"""A test of r that optimal navigators pass at the stated rate.

A person's signed weight is modelled as

    weight = (1 - r) · optimal weight at (λ + preference) + r/2,

which is Eq. 27 on the scale of weights, with λ = log(σB²/σA²) and a cohort-wide preference for
cue A. Unlike the published fit, it averages over what the trials leave unknown about λ. With
independent cues, the optimal weight is logistic(λ).
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.special import chdtrc, expit, fdtrc, stdtr, stdtrit

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.pooling import Pooled, excess_variance, weighted_mean
from bayesnav.core.statistics import ALPHA, mean_estimate
from bayesnav.cue_combination.calibration.measures import Measures
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT
from bayesnav.cue_combination.models import correlated_weight

FIT_ALPHA, SMALL_R = 0.01, 0.2
NEGLIGIBLE_GAIN = 0.015
SURE = 1  # SDs of χ²: only scatter beyond this is put down to personal preferences
TOLERATED_SCATTER = 1.2  # a ratio of variances; targets at several distances add a little
PULL, NO_PULL, CANNOT_TELL, POOR_FIT = "pull", "little or no pull", "cannot tell", "poor fit"

Z = np.linspace(-4, 4, 17)  # with their masses, these points stand for a normal distribution
MASS = np.exp(-(Z**2) / 2) / np.exp(-(Z**2) / 2).sum()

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
        return verdict_of(self.p_fit, self.p_value, self.r_high)


def verdict_of(p_fit: Numbers, p_value: Array, r_high: Array) -> Array:
    tests = [np.less(p_fit, FIT_ALPHA), p_value < ALPHA, r_high < SMALL_R]
    return np.select(tests, [POOR_FIT, PULL, NO_PULL], CANNOT_TELL)


def expected_weight(log_odds: Pooled, preferences: Array, correlation: float = 0) -> Array:
    """The optimal weight at λ + preference, averaged over a normal λ: preference × participant."""
    mean, variance = (
        log_odds.mean[..., None, :] + preferences[..., None],
        log_odds.variance[..., None, :],
    )
    if not correlation:  # the probit gives the average of a logistic at once
        return expit(mean / np.sqrt(1 + np.pi / 8 * variance))
    points = (correlated_weight(mean + z * np.sqrt(variance), correlation) for z in Z)
    return np.asarray(sum(mass * point for mass, point in zip(MASS, points, strict=True)))


def _optimal_weights(measures: Measures, log_odds: Pooled) -> tuple[Array, Array]:
    """Each person's optimal weight, and its squared slope on λ."""
    below, at, above = np.moveaxis(
        expected_weight(log_odds, np.array([-1, 0, 1]), measures.correlation), -2, 0
    )
    if not measures.correlation:
        return at, (at * (1 - at)) ** 2
    return at, ((above - at) ** 2 + (at - below) ** 2) / 2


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


class Weights:
    """A cohort's weights, and how sure each is. Its properties are the steps of the fit."""

    def __init__(self, measures: Measures) -> None:
        self.measures, self.log_odds = measures, measures.robust_log_odds
        self.y, self.df = measures.weight - 0.5, measures.weight.shape[-1] - 2
        self.optimal, self.steepness = _optimal_weights(measures, self.log_odds)
        # noise = var(measured weight) + (dw/dλ)² · var(λ)
        self.from_odds = self.steepness * self.log_odds.variance
        self.noise = measures.weight_noise + self.from_odds

    def _x(self, personal: Numbers = 0) -> Array:
        log_odds = self.log_odds._replace(variance=self.log_odds.variance + personal)
        return expected_weight(log_odds, NODES, self.measures.correlation) - 0.5

    @cached_property
    def misfit(self) -> Array:
        """χ² = Σ (y − (1 − r)·x)² / noise, at its least."""
        return _Surface(self._x(), self.y, 1 / self.noise).best(-1, 1)

    @cached_property
    def excess(self) -> Array:
        """τ², by which people scatter more than their trials explain."""
        return excess_variance(self.misfit, 1 / self.noise, self.df)

    @cached_property
    def precision(self) -> Array:
        return 1 / (self.noise + self.excess)

    @cached_property
    def personal(self) -> Array:
        """The variance of personal preferences, τ²/(dw/dλ)², if that scatter comes from them."""
        sure = excess_variance(self.misfit - SURE * np.sqrt(2 * self.df), 1 / self.noise, self.df)
        return sure / np.maximum(self.steepness.mean(-1, keepdims=True), 0.01)

    @cached_property
    def surface(self) -> _Surface:
        """χ² with that scatter. It also flattens the mean weight, which is no pull."""
        return _Surface(self._x(self.personal), self.y, self.precision)

    @cached_property
    def line(self) -> tuple[Array, Array]:
        return _line(self.optimal, self.y, self.precision)

    @cached_property
    def exposure(self) -> Array:
        """The share of the noise that comes from λ."""
        return np.mean(self.from_odds / self.noise, -1, keepdims=True)

    def pooling_error(self, r: Array) -> Array:
        """The shrinkage B of λ is itself estimated, and its error scales the slope by
        √(2/(n − 3)) · B/(1 − B). Were r 0 and the slope as flat as it is, B would be larger.
        """
        shrinkage = self.log_odds.shrinkage.mean(-1, keepdims=True)
        return np.sqrt(2 / (self.df - 1)) * (shrinkage / (1 - shrinkage) + self.exposure * r)

    def unit(self, r: Array) -> Array:
        """What one squared standard error adds to χ²: residual χ²/df + information · error²."""
        gain = self.measures.gain
        error = self.pooling_error(r) ** 2 + gain.shared / gain.value.mean(-1, keepdims=True) ** 2
        return self.surface.best(-1, 1) / self.df + self.line[1] * error


def _p_pull(weights: Weights, unit: Array) -> Array:
    """t = ±√((χ² at r = 0 − the least χ²) / unit), one-sided."""
    pulled, pushed, null = (weights.surface.best(*ends) for ends in ((0, 1), (-1, 0), (0, 0)))
    t = np.sign(pushed - pulled) * np.sqrt((null - np.minimum(pulled, pushed)) / unit)
    return stdtr(weights.df, -t)[..., 0]


def _p_fit(weights: Weights, r: Array, unit: Array) -> Array:
    """The least of three, with Bonferroni's correction: weights scatter as their trials predict;
    they follow the curve as well as a free line; and conflict trials look like fusion.
    """
    allowed = 1 + weights.exposure * weights.pooling_error(r)
    p_scatter = chdtrc(weights.df, weights.misfit / allowed)
    p_shape = fdtrc(
        1, weights.df, np.maximum(weights.surface.best(0, 1) - weights.line[0], 0) / unit
    )
    p_fusion = np.minimum(_p_split(weights.measures), _p_bend(weights.measures))
    return np.minimum(3 * np.minimum(np.minimum(p_scatter, p_shape)[..., 0], p_fusion), 1)


def _fit(measures: Measures) -> Calibrated:
    """r and the preference where χ² is least. The intervals hold all within t² · unit of that."""
    weights = Weights(measures)
    surface, profile = weights.surface, weights.surface.profile(0, 1)
    best, r = profile.argmin(-1, keepdims=True), 1 - surface.slope
    best_r = np.take_along_axis(r, best, -1).clip(0, 1)
    unit = weights.unit(best_r)

    contour = profile.min(-1, keepdims=True) + stdtrit(weights.df, 0.975) ** 2 * unit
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
        p_value=_p_pull(weights, unit),
        preference=np.take_along_axis(preference, best, -1)[..., 0],
        preference_low=np.min(preference, -1, where=inside, initial=np.inf),
        preference_high=np.max(preference, -1, where=inside, initial=-np.inf),
        p_fit=_p_fit(weights, best_r, unit),
    )


def calibrated_fit(measures: Measures) -> Calibrated:
    """The trials cannot say whether a shortfall is a share of the way or a constant bias. So a
    finding has to hold on both readings. An interval covers both.
    """
    fit, otherwise = _fit(measures), measures.otherwise
    matters = np.abs(otherwise.gain.value - measures.gain.value).mean(-1) > NEGLIGIBLE_GAIN
    if not matters.any():
        return fit
    other = Calibrated(*np.where(matters, _fit(otherwise), fit))
    return fit._replace(
        r_low=np.minimum(fit.r_low, other.r_low),
        r_high=np.maximum(fit.r_high, other.r_high),
        p_value=np.maximum(fit.p_value, other.p_value),
        preference_low=np.minimum(fit.preference_low, other.preference_low),
        preference_high=np.maximum(fit.preference_high, other.preference_high),
        p_fit=np.maximum(fit.p_fit, other.p_fit),
    )
