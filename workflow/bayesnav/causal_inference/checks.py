"""Observed responses beside each fitted model's, in bins."""

import numpy as np
import pandas as pd

from bayesnav.causal_inference.columns import reported_and_other
from bayesnav.causal_inference.settings import CUES, SAME
from bayesnav.core.anova import anova
from bayesnav.core.comparisons import holm
from bayesnav.core.slopes import varies
from bayesnav.core.statistics import ALPHA, MIN_PARTICIPANTS, Estimate, mean_estimate
from bayesnav.core.tables import from_rows

BINS, FEWEST, MIN_COHORT = 9, 3, 5
KEYS = ["group", "view", "report", "level", "x"]


def _binned(values: pd.Series) -> pd.Series:
    if values.round(9).nunique() <= BINS + 2:
        return values.round(9)
    return values.groupby(pd.cut(values, BINS), observed=True).transform("mean")


def participant_checks(predictions: pd.DataFrame) -> pd.DataFrame:
    """The mean and SD of errors, by disparity (other − reported) or, for one cue, by position.

    For a choice, the mean is the share of "right" or of "same".
    """
    own, other = reported_and_other(predictions)
    disparity, placed = other - own, predictions.report.isin(CUES)
    trials = predictions.assign(
        view=np.where(disparity.isna(), "one cue", "both cues"),
        x=pd.concat([_binned(own[disparity.isna()]), _binned(disparity.dropna())]),
    )
    cells, tables = [trials[key] for key in [*KEYS, "participant"]], []
    sources = {"observed": (trials.response, 0 * own)} | {
        column.removeprefix("mean_"): (trials[column], trials[column.replace("mean", "sd", 1)])
        for column in trials.filter(regex="^mean_")
    }
    for source, (mean, sd) in sources.items():
        errors = (mean - own * placed).groupby(cells)
        people = pd.DataFrame(
            {"bias": errors.mean(), "sd": np.sqrt(errors.var() + (sd**2).groupby(cells).mean())}
        )
        tables.append(people[errors.size() >= FEWEST].reset_index().assign(source=source))
    return pd.concat(tables, ignore_index=True)


def predictive_checks(people: pd.DataFrame) -> pd.DataFrame:
    """The same, over participants."""
    source = pd.Categorical(people.source, people.source.unique())
    cells = people.assign(source=source).groupby(["source", *KEYS], observed=True)
    summary = cells[["bias", "sd"]].agg(["mean", "sem"])
    summary = summary.set_axis(["bias", "bias_se", "sd", "sd_se"], axis=1).reset_index()
    return summary.assign(source=summary.pop("source").astype(str))


def misfits(people: pd.DataFrame) -> pd.DataFrame:
    """The bins in which each model's mean misses people's, by t-tests with Holm's correction."""
    wide, rows = people.pivot(index=[*KEYS, "participant"], columns="source", values="bias"), []
    for model in people.source.unique()[1:]:
        gaps = (wide.observed - wide[model]).groupby(KEYS).agg(["mean", "sem", "count"])
        gaps = gaps[gaps["count"] >= MIN_COHORT]
        gaps["p"] = Estimate(gaps["mean"], gaps["sem"], gaps["count"] - 1).p_value
        for _, own in gaps.reset_index().groupby("group"):
            p_holm, worst = holm(own.p.to_numpy()), own.loc[own.p.fillna(1).idxmin()]
            row = {
                "model": model,
                "bins": len(own),
                "missed": np.sum(p_holm < ALPHA),
                "gap": worst["mean"],
            }
            rows.append(row | worst[KEYS].to_dict() | {"p_holm": np.fmin.reduce(p_holm)})
    return from_rows(rows, ["group", "model", "bins", "missed"])


def same_anovas(trials: pd.DataFrame) -> pd.DataFrame:
    """Of the share of "same", by conflict and level, for those who had every cell."""
    asked, rows = trials[trials.report == SAME], []
    asked = asked.assign(conflict=(asked.cue_a - asked.cue_b).round(9))
    for group, own in asked.groupby("group"):
        factors = [name for name in ("conflict", "level") if own[name].nunique() > 1]
        if factors and own.conflict.nunique() <= 2 * BINS:
            shares = own.pivot_table("response", "participant", factors).dropna()
            shape = (len(shares), *(own[name].nunique() for name in factors))
            if len(shares) >= MIN_PARTICIPANTS and shares.size == np.prod(shape):
                rows += [
                    {"group": group} | row
                    for row in anova(shares.to_numpy().reshape(shape), factors)
                ]
    return from_rows(rows, ["group", "effect", "f", "p_value"])


def eccentricity(predictions: pd.DataFrame) -> pd.DataFrame:
    """The SD of single-cue responses in the outer
    half of the positions over that in the inner half, about a line through each.
    """
    placed = predictions[predictions.report.isin(CUES)]
    rows, alone = [], placed[placed.cue_a.isna() | placed.cue_b.isna()]

    def log_ratio(own: pd.DataFrame) -> float:
        x = own.cue_a.fillna(own.cue_b)
        from_centre = (x - x.mean()).abs()
        outer = from_centre > from_centre.median()
        if min(outer.sum(), (~outer).sum()) < 10 or not varies(from_centre, own.response):
            return np.nan
        residuals = own.response - np.polyval(np.polyfit(x, own.response, 1), x)
        sds = residuals[outer].std(), residuals[~outer].std()
        return np.log(sds[0] / sds[1]) if min(sds) > 0 else np.nan

    for (group, report), own in alone.groupby(["group", "report"]):
        logs = (
            own.groupby(["participant", "level"])
            .apply(log_ratio)
            .groupby("participant")
            .mean()
            .dropna()
        )
        if len(logs) >= MIN_PARTICIPANTS:
            low, high = np.exp(mean_estimate(logs).interval)
            rows.append(
                {
                    "group": group,
                    "report": report,
                    "ratio": np.exp(logs.mean()),
                    "ratio_low": low,
                    "ratio_high": high,
                }
            )
    return from_rows(rows, ["group", "report", "ratio", "ratio_low", "ratio_high"])
