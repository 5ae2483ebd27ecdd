"""The fits across a group's participants."""

from collections.abc import Mapping

import pandas as pd

from bayesnav.causal_inference.kind import MEASURES
from bayesnav.causal_inference.search import infers, unused_threshold
from bayesnav.core.bounds import censored_median
from bayesnav.core.errors import InputError
from bayesnav.core.estimates import as_estimates
from bayesnav.core.selection import compare_by_group
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.core.tables import from_rows


def model_comparison(fits: pd.DataFrame) -> pd.DataFrame:
    """`gain` is a model's mean log evidence, less that of the best model that infers no cause."""
    gains = []
    for group, rows in fits.groupby("group"):
        wide = rows.pivot(index="participant", columns="model", values="log_evidence")
        inferring = list(filter(infers, wide))
        if len(wide) >= MIN_PARTICIPANTS and len(inferring) < wide.shape[1]:
            rival = wide.drop(columns=inferring).mean().idxmax()
            gains += [
                {"group": group, "model": model, "rival": rival}
                | (gain := mean_estimate(wide[model] - wide[rival])).columns("gain")
                | gain.test
                for model in inferring
            ]
    columns = ["group", "model", "rival", "gain", "gain_se", "gain_low", "gain_high"]
    table = from_rows(gains, columns).astype(dict.fromkeys(columns[:3], str))
    return compare_by_group(fits).merge(table, how="left").fillna({"rival": ""})


def parameter_medians(fits: pd.DataFrame) -> pd.DataFrame:
    """Each parameter's median over all of a group's participants, the flagged ones included."""
    names = [column.removesuffix("_flag") for column in fits if column.endswith("_flag")]
    return pd.DataFrame(
        {"group": group, "model": model, "parameter": name} | censored_median(own, name)
        for (group, model), own in fits.groupby(["group", "model"], sort=False)
        for name in names
        if own[f"{name}_low"].notna().any()
    )


def estimates(fits: pd.DataFrame) -> pd.DataFrame:
    """Parameters can be compared only within a model, so these are of the best one overall."""
    best = fits.groupby("model").log_evidence.sum().idxmax()
    measures = [name for name in MEASURES if name != unused_threshold(best)]
    return as_estimates(measures, fits[fits.model == best].assign(condition=best))


def beside_published(
    fits: pd.DataFrame, published: Mapping[str, tuple[float, float]]
) -> pd.DataFrame:
    """Our mean is over the people whose fit gives an estimate."""
    rows, ranked = [], fits.groupby("model").log_evidence.sum().sort_values(ascending=False).index
    for name, (mean, se) in published.items():
        if f"{name}_flag" not in fits:
            raise InputError(f'`published` names "{name}", which no fit has. Correct it.')
        for model in [own for own in ranked if fits[name][fits.model == own].nunique() > 1][:1]:
            values = fits[name][fits.model == model].dropna()
            row = {"parameter": name, "model": model, "n": len(values), "ours": values.mean()}
            rows.append(
                row | {"published": mean, "published_se": se, "errors": (values.mean() - mean) / se}
            )
    return from_rows(rows, ["parameter", "model", "errors"])
