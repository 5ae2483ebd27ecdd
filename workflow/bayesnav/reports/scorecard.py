"""Our value beside each published one. Nothing else in the workflow reads a published.csv."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.declarations import papers
from bayesnav.core.statistics import Estimate


class Interval(NamedTuple):
    value: float
    low: float = np.nan
    high: float = np.nan

    @classmethod
    def of(cls, estimate: Estimate) -> Self:
        return cls(*map(float, (estimate.value, *estimate.interval)))


Value = float | Interval


def claims_table(ours: Mapping[str, Value]) -> pd.DataFrame:
    """What a paper's rule hands to the scorecard. Keys are those of published.csv."""
    rows = [(key, *(v if isinstance(v, Interval) else Interval(v))) for key, v in ours.items()]
    return pd.DataFrame(rows, columns=["key", *Interval._fields])


def judge(published: str, basis: str, ours: Interval | None) -> tuple[str, str]:
    """Our value as text, and its status. To reproduce is to match the printed digits or, for a
    claim of direction, to have an interval with the right sign. Simulations only illustrate.
    """
    if ours is None or np.isnan(ours.value):
        return "", "not run"
    text = f"{ours.value:.4g}"
    if np.isfinite(ours.low):
        text = f"{ours.value:.3g} ({ours.low:.3g} to {ours.high:.3g})"
    if basis == "simulated":
        return text, "illustrated"
    if published in ("> 0", "< 0"):
        agrees = ours.low > 0 if published == "> 0" else ours.high < 0
    else:
        printed = Decimal(published)
        agrees = round(float(ours.value), -int(printed.as_tuple().exponent)) == float(printed)
    return text, "reproduced" if agrees else "differs"


def scorecard(claims: pd.DataFrame | None) -> pd.DataFrame:
    ours = {
        key: Interval(*values) for key, *values in ([] if claims is None else claims.to_numpy())
    }
    published = (
        pd.read_csv(p.published, dtype=str).assign(paper=p.title) for p in papers().values()
    )
    rows = pd.concat(published, ignore_index=True)
    rows[["ours", "status"]] = [
        judge(r.published, r.basis, ours.get(r.key)) for r in rows.itertuples()
    ]
    return rows[["paper", "claim", "published", "ours", "basis", "status"]]
