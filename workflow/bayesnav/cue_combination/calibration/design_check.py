"""What both tests would say of simulated navigators in a dataset's own design."""

from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, generator
from bayesnav.core.pooling import pool
from bayesnav.core.progress import progress
from bayesnav.core.statistics import DECISIVE
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.cohorts import Experiment, Tally, calibrated_outcomes
from bayesnav.cue_combination.calibration.conclusions import Assumptions, Group, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import CUE_A, CUE_B
from bayesnav.cue_combination.published.weighted_loss import fit_r
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, CueCombination, Navigators

MOST_COHORTS, FEWEST_COHORTS, TRIAL_BUDGET = 1000, 200, 5_000_000
CASES: dict[str, dict[str, Any]] = {
    "optimal": {},
    "pulled": {"r": EFFECT_OF_INTEREST},
    "short": {"walked": 0.85, "walked_spread": 0.05},
    "compressed": {"compression": 0.15},
}


def lookalikes(group: Group, dataset: CueCombination, **changes: Any) -> Experiment:
    """The group's trials, pools, conflicts and settings, with navigators of like precision."""
    measures = group.cohort.measures
    logs, noise = measures.unbiased_log_variance, measures.own_noise
    level, log_odds = (logs[CUE_A] + logs[CUE_B]) / 2, logs[CUE_B] - logs[CUE_A]
    means, sds = np.array([level, log_odds]), np.zeros((2, len(level)))
    if len(level) >= MIN_COHORT:  # measured SDs differ more between people than true ones do
        pooled = pool(level, (noise[CUE_A] + noise[CUE_B]) / 4), measures.log_odds
        means = np.array([p.mean for p in pooled])
        sds = np.sqrt([p.variance for p in pooled])

    def variances(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        level, log_odds = rng.normal(means, sds, (count, *means.shape)).swapaxes(0, 1)
        return np.exp(level - log_odds / 2), np.exp(level + log_odds / 2)

    along = measures.along_conflict.mean(-1).clip(0, 1)
    navigators = Navigators(
        **{"elongation_cue_a": along[CUE_A], "elongation_cue_b": along[CUE_B]} | changes,
        cue_correlation=measures.correlation,
    )
    return Experiment(group.design, navigators, variances, dataset.fence, dataset.variance_divisor)


def check_design(
    trials: pd.DataFrame, fits: pd.DataFrame, dataset: CueCombination, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A summary for each fitted group, and the published statistics of each optimal cohort."""
    summaries, draws = [], []
    observed = dict(zip(fits.group, fits.r, strict=True))
    for group in groups_of(trials, Assumptions.of(dataset)):
        if group.name not in observed:
            continue
        count = int(np.clip(TRIAL_BUDGET // len(group.trials), FEWEST_COHORTS, MOST_COHORTS))
        rng = generator(seed, "design check", group.name)
        cases = {"optimal": {}} if group.why_not_calibrated else CASES
        tallies, published = {case: Tally() for case in CASES}, []
        with progress(count * len(cases), "cohorts") as bar:
            for case, changes in cases.items():
                for cohort in lookalikes(group, dataset, **changes).cohorts(count, rng):
                    if case == "optimal":
                        published.append(fit_r(cohort.mu, cohort.b))
                    if not group.why_not_calibrated:
                        tallies[case].add(calibrated_outcomes(cohort, changes.get("r", 0)))
                    bar.update(len(cohort.mu))
        r, log_bf = np.concatenate(published, -1)
        draws += pd.DataFrame({"group": group.name, "r": r, "log_bf_standard": log_bf}).to_dict(
            "records"
        )
        summaries.append(
            {
                "group": group.name,
                "cohorts": count,
                "optimal_r_median": np.median(r),
                "optimal_r_low": np.quantile(r, 0.025),
                "optimal_r_high": np.quantile(r, 0.975),
                "share_at_least_observed": np.mean(r >= observed[group.name]),
                "published_false_positives": np.mean(log_bf <= -np.log(DECISIVE)),
                "calibrated_false_positives": tallies["optimal"].means.get("positives", np.nan),
                "calibrated_power": tallies["pulled"].means.get("verdict_pull", np.nan),
                "false_positives_short": tallies["short"].means.get("positives", np.nan),
                "false_positives_compressed": tallies["compressed"].means.get("positives", np.nan),
            }
        )
    return from_rows(
        summaries, ["group", "cohorts", "published_false_positives", "calibrated_power"]
    ), from_rows(draws, ["group", "r", "log_bf_standard"])
