"""Table 1 for each participant: single-cue fits, and what they predict for two cues."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.fusion import fused_variance, optimal_weight
from bayesnav.core.statistics import (
    MIN_PARTICIPANTS,
    bayes_factor_columns,
    log_jzs_bayes_factor,
    mean_estimate,
)
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.conditions import (
    COMBINED,
    CONDITIONS,
    CONFLICT,
    CUE_A,
    CUE_B,
    Divisor,
)
from bayesnav.cue_combination.models import empirical_weight
from bayesnav.cue_combination.summaries import (
    Design,
    Summary,
    analysed_groups,
    cue_distances,
    positions,
    summarise,
)


def _summaries(
    trials: pd.DataFrame, divisor: Divisor, conditions: tuple[int, int]
) -> Iterator[tuple[pd.DataFrame, Design, Summary]]:
    """For each group, a table of the conditions' trial counts and SDs, and what it came from."""
    for group, rows in analysed_groups(trials):
        design = Design.of(rows)
        summary = summarise(
            design, positions(rows, "error"), (rows.excluded == "").to_numpy(), divisor
        )
        table = pd.DataFrame({"group": group, "participant": rows.participant.unique()})
        for index in conditions:
            table[f"n_{CONDITIONS[index]}"] = summary.count[:, index].sum(-1).astype(int)
            table[f"sd_{CONDITIONS[index]}"] = np.sqrt(summary.variance[:, index])
        yield table, design, summary


def fit_single_cues(trials: pd.DataFrame, divisor: Divisor = "n - pools") -> pd.DataFrame:
    """Each cue's SD, and its bias: the centroid's distance from the target, averaged over pools."""
    tables = []
    for table, _, summary in _summaries(trials, divisor, (CUE_A, CUE_B)):
        for cue in (CUE_A, CUE_B):
            table[f"bias_{CONDITIONS[cue]}"] = pd.DataFrame(np.abs(summary.centroid[:, cue])).mean(
                axis=1
            )
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def predict_double_cue(
    single_cues: pd.DataFrame, trials: pd.DataFrame, divisor: Divisor = "n - pools"
) -> pd.DataFrame:
    """The optimal SD and weight beside the observed ones. Weights are cue A's."""
    tables = []
    for table, design, summary in _summaries(trials, divisor, (COMBINED, CONFLICT)):
        table["distance_cue_a"], table["distance_cue_b"] = cue_distances(design, summary)
        tables.append(table)
    weights = single_cues.merge(pd.concat(tables), on=["group", "participant"])
    var_a, var_b = weights.sd_cue_a**2, weights.sd_cue_b**2
    return weights.assign(
        sd_optimal=np.sqrt(fused_variance(var_a, var_b)),
        weight_optimal=optimal_weight(var_a, var_b),
        weight_empirical=empirical_weight(weights.distance_cue_a, weights.distance_cue_b),
    )


def compare_with_optimal(weights: pd.DataFrame) -> pd.DataFrame:
    """Paired tests of each double-cue condition's SD against the optimal SD."""
    rows = []
    for group, people in weights.groupby("group", sort=False):
        for condition in ("combined", "conflict"):
            observed, n = people[f"sd_{condition}"], len(people)
            if n >= MIN_PARTICIPANTS and (observed - people.sd_optimal).notna().all():
                excess = mean_estimate(observed - people.sd_optimal)
                rows.append(
                    {"group": group, "condition": condition, "n": n}
                    | {"sd_observed": observed.mean(), "sd_optimal": people.sd_optimal.mean()}
                    | excess.columns("excess")
                    | {"t": excess.t, "p_value": excess.p_value}
                    | bayes_factor_columns("bf_no_difference", log_jzs_bayes_factor(excess.t, n))
                )
    return from_rows(rows, ["group", "condition", "n", "sd_observed", "sd_optimal"])
