"""The paper's comparisons across Chen et al.'s six groups, and our value for each of its claims."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from bayesnav.core.statistics import DECISIVE, Estimate, bayes_factor_columns, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.published.variability import RIVALS, evidence
from bayesnav.cue_combination.published.weighted_loss import weight_lines
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.scorecard import Interval, Value

EXPERIMENTS = 3


def pooled_tables(originals: list[Folder]) -> dict[str, pd.DataFrame]:
    """Fig. 5's points and lines, and the models over all rows. Empty unless all data are there."""
    people, lines, comparisons = [], [], []
    if len(originals) == EXPERIMENTS:
        columns = ["weight_optimal", "weight_empirical"]
        means = (
            stacked(originals, "cue_weights").groupby(["dataset", "participant"])[columns].mean()
        )
        people = means.reset_index().to_dict("records")
        lines = list(weight_lines(means, "empirical"))
        sds = stacked(originals, "bayes_average")
        group_means = sds.groupby(["dataset", "group"]).mean(numeric_only=True)
        for model in ("average", *RIVALS):
            log_bf = evidence(sds, model) - evidence(sds, "average")
            r_squared = group_means.sd_observed.corr(group_means[f"sd_{model}"]) ** 2
            comparisons.append(
                {"model": model, "n": len(sds), "r_squared": r_squared}
                | bayes_factor_columns("bf_vs_average", log_bf)
                | mean_estimate(_by_person(sds, sds[f"sd_{model}"] - sds.sd_observed)).columns(
                    "excess"
                )
            )
    return {
        "pooled_variability": stacked(originals, "variance_models")
        if originals
        else from_rows([], ["dataset", "group"]),
        "pooled_weights": from_rows(people, ["dataset", "participant"]),
        "pooled_regressions": from_rows(lines, ["weight", "method", "n"]),
        "pooled_models": from_rows(comparisons, ["model", "n"]),
    }


def _by_person(rows: pd.DataFrame, values: pd.Series) -> pd.Series:
    """Each person is in two groups, and an interval must count them once."""
    return values.groupby([rows.dataset, rows.participant]).mean()


def our_values(originals: list[Folder], pooled: Mapping[str, pd.DataFrame]) -> dict[str, Value]:
    """Keyed as in published.csv. A claim of direction gets an estimate with its interval."""
    ours: dict[str, Value] = {}
    for folder in originals:
        for table in ("weighted_loss", "variance_models"):
            for group, row in folder[table].set_index("group").iterrows():
                ours |= {f"{folder.name}.{group}.{column}": value for column, value in row.items()}
    if pooled["pooled_models"].empty:
        return ours
    for table, key in {"pooled_regressions": "method", "pooled_models": "model"}.items():
        for label, row in pooled[table].set_index(key).select_dtypes("number").iterrows():
            ours |= {f"{label}.{column}": value for column, value in row.items()}

    line = pooled["pooled_regressions"].set_index("method").loc["ordinary"]
    constant = pooled["pooled_models"].set_index("model").loc["constant_mean"]
    fits = stacked(originals, "weighted_loss")
    models = stacked(originals, "variance_models")
    lines = stacked(originals, "regressions").query(
        "weight == 'corrected' and method == 'ordinary'"
    )
    diagonal = "intercept_low < 0 < intercept_high and slope_low < 1 < slope_high"
    bracketed = models.sd_observed.between(
        models.sd_resampling, models.sd_no_resampling + models.sd_observed_se
    )
    return ours | {
        "intercept": Interval(line.intercept, line.intercept_low, line.intercept_high),
        "slope_minus_1": Interval(line.slope - 1, line.slope_low - 1, line.slope_high - 1),
        "constant_mean_excess": Interval(
            constant.excess, constant.excess_low, constant.excess_high
        ),
        "noise_aware_trend": Interval.of(_noise_aware_trend(originals)),
        "groups_favouring_loss": (fits.bf_standard <= 1 / DECISIVE).sum(),
        "groups_undecided_on_c2": fits.bf_common_vs_r.between(1 / DECISIVE, DECISIVE).sum(),
        "groups_on_diagonal": len(lines.query(diagonal)),
        "groups_bracketed": bracketed.sum(),
        "groups_matching_average": (models.bf_data_vs_average >= DECISIVE).sum(),
        "groups_favouring_average": (models.bf_standard_vs_average <= 1 / DECISIVE).sum(),
    }


def _noise_aware_trend(originals: list[Folder]) -> Estimate:
    """Within each group, the slope of footnote 8's r on the log of the cues' summed variance."""
    people = stacked(originals, "cue_weights").merge(
        stacked(originals, "bayes_average"), on=["dataset", "group", "participant"]
    )
    slopes = [
        np.polyfit(np.log(rows.sd_cue_a**2 + rows.sd_cue_b**2), rows.r_noise_aware, 1)[0]
        for _, rows in people.groupby(["dataset", "group"])
    ]
    return mean_estimate(slopes)
