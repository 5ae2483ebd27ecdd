"""Each person's distance from the optimum, such that a plain t-test across people is valid.

The optimum comes from noisy SDs: the smaller of two is too small, and a noisy weight is too near
one half. Partial pooling mends that bias, but hides noise that still moves a group's mean. So a
score is the raw value, plus the correction that pooling gives for the cohort as a whole.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.fusion import fuse_pair
from bayesnav.core.pooling import Pooled
from bayesnav.cue_combination.calibration.calibrated import MASS, Z, expected_weight
from bayesnav.cue_combination.calibration.measures import MIN_COHORT, Measures
from bayesnav.cue_combination.conditions import CUE_A, CUE_B
from bayesnav.cue_combination.models import correlated_weight


class Score(NamedTuple):
    value: Array
    se: Array


def _corrected(raw: Array, pooled: Array) -> Array:
    return raw + np.mean(pooled - raw, -1, keepdims=True) * (raw.shape[-1] >= MIN_COHORT)


def sds(variances: Array, measures: Measures, counts_differ: bool) -> Array:
    """The SD of few trials is too small. That cancels between groups with like counts."""
    return np.sqrt(variances) * np.exp(counts_differ * measures.typical_noise / 8)


def have_unequal_counts(groups: Iterable[Measures]) -> bool:
    freedom = pd.DataFrame([own.freedom.reshape(len(own.freedom), -1).mean(1) for own in groups])
    return (freedom.max() > 1.25 * freedom.where(freedom > 0).min()).any()


def _log_benchmarks(log_odds: Array, correlation: float) -> Array:
    """Of the better cue's variance and of the optimum, where the two cues' logs average 0."""
    var_a, var_b = np.exp(-log_odds / 2), np.exp(log_odds / 2)
    return np.log([np.minimum(var_a, var_b), fuse_pair(var_a, var_b, correlation)[1]])


def log_benchmarks(raw_odds: Array, odds: Pooled, correlation: float = 0) -> Array:
    """The same for noisy variances: `raw_odds` is log(σB²/σA²) as measured, and `odds` pooled."""
    possible = odds.mean[..., None] + Z * np.sqrt(odds.variance)[..., None]
    raw, pooled = (_log_benchmarks(own, correlation) for own in (raw_odds, possible))
    return _corrected(raw, pooled @ MASS)


def optimal_weights(raw_odds: Array, odds: Pooled, correlation: float = 0) -> Array:
    pooled = expected_weight(odds, np.zeros(1), correlation)[..., 0, :]
    return _corrected(correlated_weight(raw_odds, correlation), pooled)


def log_sd_ratios(measures: Measures) -> tuple[Score, Score]:
    """log(SD with both cues / SD of the better cue), and log(SD with both / the optimal SD)."""
    logs, noise, odds = measures.unbiased_log_variance, measures.own_noise, measures.log_odds
    share = measures.freedom[measures.double] / measures.freedom[measures.double].sum(0)
    both = np.sum(share * logs[measures.double], 0) - (logs[CUE_A] + logs[CUE_B]) / 2

    raw_odds, rho = logs[CUE_B] - logs[CUE_A], measures.correlation
    benchmarks = log_benchmarks(raw_odds, odds, rho)

    shares_a = np.array([raw_odds > 0, correlated_weight(raw_odds, rho)])
    # The logs were corrected by the cohort's typical noise, to which each person added their own.
    own = np.where(measures.dominated, 0, ratio(measures.scatter, measures.freedom) - noise) / 2
    hidden = np.sum(share * own[measures.double], 0)
    hidden = hidden - shares_a * own[CUE_A] - (1 - shares_a) * own[CUE_B]
    both = both + hidden - hidden.mean(-1, keepdims=True)

    variance = shares_a**2 * noise[CUE_A] + (1 - shares_a) ** 2 * noise[CUE_B]
    variance += np.sum(share**2 * noise[measures.double], 0)
    better, optimum = map(Score, (both - benchmarks) / 2, np.sqrt(variance) / 2, strict=True)
    return better, optimum


def weight_excess(measures: Measures) -> Score:
    """The signed weight on cue A, less the optimal one."""
    odds, rho = measures.robust_log_odds, measures.correlation
    raw_odds = np.diff(measures.robust_log_variance, axis=0)[0]
    raw, optimal = correlated_weight(raw_odds, rho), optimal_weights(raw_odds, odds, rho)
    # Likewise the noise that pooling hides in the gain: weight = shift / gain.
    gain, weight = measures.gain.value, measures.weight
    hidden = (measures.walked[0] + measures.compression[0] - gain) / gain
    hidden = weight.mean(-1, keepdims=True) * (hidden - hidden.mean(-1, keepdims=True))
    variance = measures.weight_noise + (raw * (1 - raw)) ** 2 * measures.own_noise[:2].sum(0)
    return Score(weight - hidden - optimal, np.sqrt(variance))
