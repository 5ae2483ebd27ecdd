"""The calibrated test on a real dataset: its verdict, and each participant's signed weight."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Numbers, ratio
from bayesnav.core.fusion import optimal_weight
from bayesnav.core.pooling import pool
from bayesnav.core.statistics import Estimate, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.calibrated import (
    CANNOT_TELL,
    calibrated_fit,
    expected_weight,
)
from bayesnav.cue_combination.calibration.cohorts import Cohort
from bayesnav.cue_combination.calibration.gain import is_measured
from bayesnav.cue_combination.calibration.measures import MIN_COHORT, Measures
from bayesnav.cue_combination.conditions import COMBINED, CONFLICT, CUE_A, CUE_B, Divisor
from bayesnav.cue_combination.models import bayes_action
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.summaries import (
    ROUNDING,
    Design,
    Summary,
    analysed_groups,
    positions,
    summarise,
)


class Assumptions(NamedTuple):
    divisor: Divisor = "n - pools"
    correlation: float = 0  # between the two cues' errors
    circular: bool = False

    @classmethod
    def of(cls, dataset: CueCombination) -> Self:
        return cls(dataset.variance_divisor, dataset.cue_correlation or 0, bool(dataset.circular))


USUAL = Assumptions()
ABSENT = (
    "trials with cue A alone",
    "trials with cue B alone",
    "combined trials",
    "conflict trials",
)
TOO_FEW = f"there are fewer than {MIN_COHORT} participants"


class Group(NamedTuple):
    name: str
    trials: pd.DataFrame
    design: Design
    summary: Summary
    cohort: Cohort

    @property
    def participants(self) -> np.ndarray:
        return self.trials.participant.unique()

    def lacking(self, *conditions: int) -> str:
        absent = [condition for condition in conditions if not self.design.has(condition)]
        return f"there are no {ABSENT[absent[0]]}" if absent else ""

    @property
    def why_not_calibrated(self) -> str:
        few = len(self.participants) < MIN_COHORT
        return self.lacking(CONFLICT, COMBINED, CUE_A, CUE_B) or (TOO_FEW if few else "")


def groups_of(trials: pd.DataFrame, assumed: Assumptions = USUAL) -> Iterator[Group]:
    for name, rows in analysed_groups(trials):
        design = Design.of(rows, assumed.correlation, assumed.circular)
        kept = (rows.excluded == "").to_numpy()
        summary = summarise(design, positions(rows, "error"), kept, assumed.divisor)
        yield Group(name, rows, design, summary, Cohort.describe(design, summary))


def target_dependence(group: Group) -> float:
    """The share of the variance within pools that the target's position explains, at least.

    The published analysis takes that bias for noise. This is the lower end of a 95% interval.
    """
    trials = group.trials[group.trials.excluded == ""]
    design = Design.of(trials)
    target = trials.get("target", trials.get("target_x", 0) + 1j * trials.get("target_y", 0))
    error, target = (
        x - design.pools.to_trials(design.pools.mean(x))
        for x in (positions(trials, "error"), target.to_numpy())
    )
    spread = design.cells.sum(np.abs(target) ** 2)
    explained = ratio(
        np.abs(design.cells.sum(error * target.conj())) ** 2,
        spread * design.cells.sum(np.abs(error) ** 2),
    )
    shares = (explained - ratio(1, group.cohort.measures.freedom.T))[
        spread > ROUNDING * spread.max() + 1e-20
    ]
    return max(float(mean_estimate(shares).interval[0]), 0) if len(shares) >= MIN_COHORT else 0.0


def _mean_weight(measures: Measures, less: Numbers = 0) -> Estimate:
    """An error in the cohort's gain moves every weight alike, so their scatter does not show it."""
    mean, gain = mean_estimate(measures.weight - less), measures.gain
    shared = measures.weight.mean() ** 2 * gain.shared.item() / gain.value.mean() ** 2
    return mean._replace(se=np.sqrt(mean.se**2 + shared))


def _gain_columns(measures: Measures) -> dict[str, Numbers]:
    """The gain, and which of its parts the design could show."""
    gain, (slopes, noise) = measures.gain, measures.compression
    estimate = Estimate(np.asarray(gain.value.mean()), np.sqrt(gain.shared.item()), len(slopes) - 1)
    shares = [
        part[0].mean() for part in (measures.walked, measures.walked_otherwise) if is_measured(part)
    ]
    return estimate.columns("gain") | {
        "share_walked": shares[0] if shares else np.nan,
        "weight_signed_otherwise": measures.otherwise.weight.mean(),
        "compression": -np.average(slopes, weights=1 / noise)
        if is_measured(measures.compression)
        else np.nan,
    }


def calibrate(trials: pd.DataFrame, assumed: Assumptions = USUAL) -> pd.DataFrame:
    """A row for every group. Where the design cannot support the test, `note` says why."""
    rows = []
    for group in groups_of(trials, assumed):
        row = {"group": group.name, "n": len(group.participants), "verdict": CANNOT_TELL}
        row["target_dependence"] = target_dependence(group)
        measures = group.cohort.measures
        if group.design.has(CONFLICT) and len(group.participants) >= MIN_COHORT:
            row |= _mean_weight(measures).columns("weight_signed") | _gain_columns(measures)
        if not group.why_not_calibrated:
            fit = calibrated_fit(measures)
            optimal = expected_weight(measures.robust_log_odds, np.zeros(1), measures.correlation)[
                0
            ]
            row |= {name: float(value) for name, value in fit._asdict().items()}
            row |= _mean_weight(measures, optimal).columns("weight_excess")
            row |= {"weight_optimal_pooled": optimal.mean(), "verdict": str(fit.verdict)}
            row["weight_optimal"] = np.mean(optimal_weight(*group.summary.variance.T[:2]))
        rows.append(row | {"note": group.why_not_calibrated})
    return from_rows(rows, ["group", "n", "r", "r_low", "r_high", "p_value", "verdict"])


def signed_weights(trials: pd.DataFrame, assumed: Assumptions = USUAL) -> pd.DataFrame:
    """Each participant's weight on cue A: as measured, partially pooled, and as fitted."""
    rows = []
    for group in groups_of(trials, assumed):
        if not group.design.has(CONFLICT):
            continue
        measures, n = group.cohort.measures, len(group.participants)
        columns: dict[str, object] = {
            "group": group.name,
            "participant": group.participants,
            "weight_signed": measures.weight,
            "weight_signed_se": np.sqrt(measures.weight_noise),
            "gain": measures.gain.value,
        }
        if n >= MIN_COHORT:
            pooled = pool(measures.weight, measures.weight_noise)
            low, high = Estimate(pooled.mean, np.sqrt(pooled.full_variance), n - 1).interval
            columns |= {"weight_pooled": pooled.mean, "weight_pooled_low": low}
            columns |= {"weight_pooled_high": high}
        if not group.why_not_calibrated:
            fit = calibrated_fit(measures)
            optimal, preferred = expected_weight(
                measures.robust_log_odds, np.array([0, fit.preference]), measures.correlation
            )
            columns["weight_optimal_pooled"] = optimal
            columns["weight_fitted"] = bayes_action(preferred, 0.5, fit.r)
        rows += pd.DataFrame(columns).to_dict("records")
    return from_rows(rows, ["group", "participant", "weight_signed", "weight_fitted"])
