"""Did they combine at all? Double-cue variability against three benchmarks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from bayesnav.core.arrays import Array
from bayesnav.core.fusion import fuse_pair
from bayesnav.core.pooling import pool
from bayesnav.core.statistics import Estimate, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.calibrated import MASS, Z
from bayesnav.cue_combination.calibration.conclusions import USUAL, Assumptions, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT, Measures
from bayesnav.cue_combination.conditions import COMBINED, CONDITIONS, CONFLICT, CUE_A, CUE_B
from bayesnav.cue_combination.models import alternation_variance
from bayesnav.cue_combination.summaries import with_both_cues

BENCHMARKS = {"better_cue": "better cue", "optimal": "optimum", "alternation": "alternation"}


def log_benchmarks(
    level: Array, log_odds: Array, share_a: Array, gap: Array, correlation: float
) -> dict[str, Array]:
    var_a, var_b = np.exp(level - log_odds / 2), np.exp(level + log_odds / 2)
    return {
        "better_cue": np.log(np.minimum(var_a, var_b)),
        "optimal": np.log(fuse_pair(var_a, var_b, correlation)[1]),
        "alternation": np.log(alternation_variance(var_a, var_b, share_a.clip(0, 1), gap)),
    }


def log_sd_ratios(
    measures: Measures, condition: int, gap: Array
) -> Iterator[tuple[str, Estimate, Estimate]]:
    """For each benchmark, the log of observed over benchmark SD: each person's, and the group's.

    The smaller of two noisy variances is too small, so a benchmark is averaged over what the
    trials leave unknown about λ, and about the share of trials on which cue A would be followed.
    """
    logs, noise, log_odds = measures.unbiased_log_variance, measures.own_noise, measures.log_odds
    level, n = (logs[CUE_A] + logs[CUE_B]) / 2, logs.shape[-1]
    gap = gap * measures.gain.value
    possible = log_odds.mean + Z[:, None, None] * np.sqrt(log_odds.variance)
    mass = np.outer(MASS, MASS)[..., None]
    shares, measured_share = expit(possible), expit(logs[CUE_B] - logs[CUE_A])
    if CONFLICT in measures.double:
        # Pooled about the optimal weight: about a constant, people would seem to follow their
        # worse cue more often than they do, and the benchmark would be too easy to beat.
        excess = pool(measures.weight - np.sum(mass * shares, (0, 1)), measures.weight_noise)
        shares = shares + excess.mean + Z[:, None] * np.sqrt(excess.variance)
        measured_share = measures.weight
    as_measured = log_benchmarks(
        level, logs[CUE_B] - logs[CUE_A], measured_share, gap, measures.correlation
    )
    for name, values in log_benchmarks(level, possible, shares, gap, measures.correlation).items():
        expected = np.sum(mass * values, (0, 1))
        variance = (
            np.sum(mass * (values - expected) ** 2, (0, 1)) + (noise[CUE_A] + noise[CUE_B]) / 4
        )
        people = Estimate(
            (logs[condition] - expected) / 2, np.sqrt(noise[condition] + variance) / 2, n - 1
        )
        # Pooling hides noise that still moves the group's mean, so its error comes from raw values.
        raw = mean_estimate((logs[condition] - as_measured[name]) / 2)
        group = mean_estimate(people.value)
        yield name, people, group._replace(se=max(raw.se, group.se))


def _ratio_columns(log_ratio: Estimate) -> dict[str, Array]:
    low, high = np.exp(log_ratio.interval)
    return {"sd_ratio": np.exp(log_ratio.value), "sd_ratio_low": low, "sd_ratio_high": high}


def compare_variability(
    trials: pd.DataFrame, assumed: Assumptions = USUAL
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Observed SD over each benchmark's, with 95% intervals: by group, and by participant."""
    by_group, by_participant = [], []
    for group in groups_of(with_both_cues(trials), assumed):
        design, n = group.design, len(group.participants)
        gaps = np.sqrt(design.cells.mean(np.abs(design.conflict) ** 2))
        for condition in (COMBINED, CONFLICT):
            if n < MIN_COHORT or condition not in design.condition:
                continue
            for name, people, whole in log_sd_ratios(
                group.cohort.measures, condition, gaps[:, condition]
            ):
                keys = {"group": group.name, "condition": CONDITIONS[condition], "benchmark": name}
                by_group.append(
                    keys | {"n": n} | _ratio_columns(whole) | {"p_value": whole.p_value}
                )
                columns = keys | {"participant": group.participants} | _ratio_columns(people)
                by_participant += pd.DataFrame(columns).to_dict("records")
    first = ["group", "condition", "benchmark"]
    return from_rows(by_group, first), from_rows(by_participant, [*first, "participant"])
