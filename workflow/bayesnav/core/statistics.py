"""Intervals, regressions and Bayes factors. Participants are on the last axis."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax, stdtr, stdtrit  # far lighter than scipy.stats

from bayesnav.core.arrays import Array, Numbers, ratio

ALPHA = 0.05
MIN_PARTICIPANTS = 3
FEWEST_IN_A_CONDITION = 10  # of a group that is fitted as one: with fewer, its fit is biased
SAME_TRIALS = "both rest on the same trials"
TOO_FEW_INDIVIDUALS = f"a condition has fewer than {FEWEST_IN_A_CONDITION} individuals"
DECISIVE = 3  # a Bayes factor beyond this, or its inverse, counts as favouring a model


class Estimate(NamedTuple):
    """A value whose error, divided by `se`, follows Student's t."""

    value: Array
    se: Array
    df: Numbers

    @classmethod
    def from_interval(cls, value: Array, width: Array, df: Numbers) -> Estimate:
        return cls(value, width / (2 * stdtrit(df, 0.975)), df)

    def less(self, other: Estimate) -> Estimate:
        """The difference from an independent estimate, with Welch's degrees of freedom."""
        variance = self.se**2 + other.se**2
        df = ratio(variance**2, self.se**4 / self.df + other.se**4 / other.df)
        return Estimate(self.value - other.value, np.sqrt(variance), df)

    @property
    def t(self) -> Array:
        return ratio(self.value, self.se)

    @property
    def p_value(self) -> Array:
        """Two-sided, against zero."""
        return 2 * stdtr(self.df, -np.abs(self.t))

    @property
    def interval(self) -> tuple[Array, Array]:
        """The 95% confidence interval."""
        margin = stdtrit(self.df, 0.975) * self.se
        return self.value - margin, self.value + margin

    @property
    def test(self) -> dict[str, float]:
        """Against zero. The effect size is Cohen's d, if the value is the mean of one sample."""
        found = {
            "t": self.t,
            "df": self.df,
            "p_value": self.p_value,
            "effect_size": self.t / np.sqrt(self.df + 1),
        }
        return {name: float(value) for name, value in found.items()}

    def columns(self, name: str) -> dict[str, Array]:
        low, high = self.interval
        return {name: self.value, f"{name}_se": self.se, f"{name}_low": low, f"{name}_high": high}


def mean_estimate(values: ArrayLike) -> Estimate:
    values = np.asarray(values)
    n = values.shape[-1]
    return Estimate(values.mean(-1), values.std(-1, ddof=1) / np.sqrt(n), n - 1)


def mean_columns(values: ArrayLike, name: str) -> dict[str, Array]:
    """With an interval, if there are enough people."""
    if np.size(values) < MIN_PARTICIPANTS:
        return {name: np.asarray(values).mean()}
    return mean_estimate(values).columns(name)


def of_whole_groups(values: ArrayLike, errors: ArrayLike, sizes: ArrayLike) -> Estimate:
    """The mean of groups that were each fitted as one. It is no surer than one of them, as they
    may share individuals, and the bias of a small group does not average out.
    """
    values, errors, sizes = map(np.asarray, (values, errors, sizes))
    return Estimate(values.mean(), errors.mean(), sizes.min() - 1)


def share_interval(share: Numbers, n: int) -> tuple[Array, Array]:
    """Wilson's 95% interval for a share of n."""
    z2 = 1.959964**2 / n
    margin = np.sqrt(z2 * share * (1 - share) + z2**2 / 4)
    return (share + z2 / 2 - margin) / (1 + z2), (share + z2 / 2 + margin) / (1 + z2)


def ordinary_slope(sxx: Array, sxy: Array, syy: Array) -> Array:
    """Least squares with error in y alone, from centred sums of squares and products."""
    return ratio(sxy, sxx)


def orthogonal_slope(sxx: Array, sxy: Array, syy: Array) -> Array:
    """Least squares with equal error in x and y: the direction of the first principal axis."""
    return np.tan(np.arctan2(2 * sxy, sxx - syy) / 2)


def jackknife_line(
    x: Array, y: Array, slope_from: Callable[[Array, Array, Array], Array]
) -> tuple[Estimate, Estimate]:
    """A line's intercept and slope, with leave-one-out standard errors."""
    x, y = np.asarray(x), np.asarray(y)
    n, dx, dy = len(x), x - x.mean(), y - y.mean()
    products = np.array([dx * dx, dx * dy, dy * dy])
    slope = slope_from(*products.sum(-1))
    # Taking one point out of the sums keeps the jackknife linear in n.
    slopes = slope_from(*(products.sum(-1, keepdims=True) - products * n / (n - 1)))
    intercepts = y.mean() - dy / (n - 1) - slopes * (x.mean() - dx / (n - 1))
    return (
        Estimate(y.mean() - slope * x.mean(), np.sqrt((n - 1) * intercepts.var()), n - 2),
        Estimate(slope, np.sqrt((n - 1) * slopes.var()), n - 2),
    )


def log_evidence(residuals: ArrayLike, parameters: int = 0) -> Array:
    """The BIC approximation to a model's log marginal likelihood.

    McNamara & Chen (2022), Eq. B1. The difference of two is the log of Eq. B3's Bayes factor.
    """
    residuals = np.asarray(residuals)
    n = residuals.shape[-1]
    mean_square = np.maximum(np.mean(residuals**2, axis=-1), np.finfo(float).tiny)
    return -n / 2 * (np.log(2 * np.pi * mean_square) + 1) - parameters / 2 * np.log(n)


def model_probabilities(*log_evidences: Numbers) -> Array:
    """Posterior probabilities of models that were equally likely beforehand (Eq. D10)."""
    return softmax(np.array(log_evidences), axis=0)


def log_jzs_bayes_factor(t: Numbers, n: float, scale: float = 1.0, df: float = 0) -> float:
    """Log evidence for no effect in a t-test, against a Cauchy prior on the effect size. For two
    samples, n is n₁n₂/(n₁ + n₂), and `df` is given.

    Rouder et al. (2009), Eq. 1. The integrand is smooth and vanishes at both ends of log g, where
    an evenly spaced sum converges quickly.

    >>> round(float(np.exp(log_jzs_bayes_factor(t=2.0, n=20))), 3)
    1.017
    """
    log_g, step = np.linspace(-10, 90, 5001, retstep=True)
    g, df = np.exp(log_g), df or n - 1

    def log_likelihood(inflation: Numbers) -> Array:
        return -np.log(inflation) / 2 - (df + 1) / 2 * np.log1p(t**2 / (inflation * df))

    log_prior = -(np.log(2 * np.pi) + log_g + 1 / g) / 2
    log_effect = logsumexp(log_likelihood(1 + n * scale**2 * g) + log_prior) + np.log(step)
    return float(log_likelihood(1.0) - log_effect)


def bayes_factor_columns(name: str, log_bayes_factor: Numbers) -> dict[str, Numbers]:
    """A Bayes factor beside its natural log, which stays exact where the factor overflows."""
    with np.errstate(over="ignore"):
        return {name: np.exp(log_bayes_factor), f"log_{name}": log_bayes_factor}
