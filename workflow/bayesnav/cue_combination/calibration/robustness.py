"""How r and the verdict move with the outlier rule, and with each participant left out."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd

from bayesnav.core.statistics import MIN_PARTICIPANTS
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.calibration.calibrated import calibrated_fit
from bayesnav.cue_combination.calibration.cohorts import Cohort
from bayesnav.cue_combination.calibration.conclusions import USUAL, Assumptions, Group, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import Divisor
from bayesnav.cue_combination.published.weighted_loss import fit_r
from bayesnav.cue_combination.summaries import ROUNDING, find_outliers, positions, summarise

RULES: dict[str, tuple[float | None, Literal["hazen", "linear"]]] = {
    "keep all": (None, "hazen"),
    "5 IQR": (5, "hazen"),
    "3 IQR": (3, "hazen"),
    "3 IQR, linear quartiles": (3, "linear"),
    "1.5 IQR": (1.5, "hazen"),
}
MOST_LEFT_OUT = 200  # keeps the work linear in a large cohort


def _variants(group: Group, divisor: Divisor) -> Iterator[tuple[dict[str, str], Cohort]]:
    yield {"change": "none"}, group.cohort
    design, error = group.design, positions(group.trials, "error")
    for rule, (fence, quartiles) in RULES.items():
        summary = summarise(design, error, ~find_outliers(design, error, fence, quartiles), divisor)
        cohort = Cohort.describe(design, summary)
        # Another rule can leave somebody without variance. `n` then shows it.
        varies = ~(summary.variance <= (ROUNDING * np.median(np.abs(error))) ** 2).any(-1)
        yield (
            {"change": "outlier rule", "outlier_rule": rule},
            cohort.of(varies & np.isfinite(cohort.mu)),
        )

    mu, b = group.cohort.mu, group.cohort.b
    logs = group.cohort.measures.log_variance
    weight = np.nan_to_num(group.cohort.measures.shift)
    log_odds = logs[1] - logs[0]
    influence = np.abs((log_odds - log_odds.mean()) * (weight - weight.mean())) + ROUNDING * np.abs(
        mu - b
    )
    for index in np.sort(np.argsort(-influence)[:MOST_LEFT_OUT]):
        keys = {"change": "participant left out", "participant": group.participants[index]}
        yield keys, group.cohort.of(np.arange(len(mu)) != index)


def robustness(trials: pd.DataFrame, assumed: Assumptions = USUAL) -> pd.DataFrame:
    rows = []
    for group in groups_of(trials, assumed):
        if not np.isfinite(group.cohort.mu).all():
            continue
        for keys, cohort in _variants(group, assumed.divisor):
            if len(cohort.mu) < MIN_PARTICIPANTS or np.allclose(cohort.mu, cohort.b, ROUNDING, 0):
                continue
            r, log_bf = fit_r(cohort.mu, cohort.b)
            row: dict[str, Any] = {"group": group.name, **keys, "n": len(cohort.mu)}
            row |= {"r_published": r, "log_bf_standard": log_bf}
            if not group.why_not_calibrated and len(cohort.mu) >= MIN_COHORT - 1:
                fit = calibrated_fit(cohort.measures)
                row |= {
                    name: float(getattr(fit, name)) for name in ("r", "r_low", "r_high", "p_value")
                }
                row["verdict"] = str(fit.verdict)
            rows.append(row)
    columns = "group change outlier_rule participant n r_published r r_low r_high p_value verdict"
    return from_rows(rows, columns.split())
