"""Our value beside each published one. Nothing else reads a published.csv."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.declarations import Paper, papers
from bayesnav.core.statistics import Estimate
from bayesnav.core.tables import from_rows
from bayesnav.reports.wording import decimals, fixed, number, percent


class Interval(NamedTuple):
    value: float
    low: float = np.nan
    high: float = np.nan

    @classmethod
    def of(cls, estimate: Estimate) -> Self:
        return cls(*map(float, (estimate.value, *estimate.interval)))


Value = float | Interval
COLUMNS = ["paper", "claim", "published", "ours", "basis", "status", "gap", "why", "evidence"]


def claims_table(ours: Mapping[str, Value]) -> pd.DataFrame:
    """What a paper's rule hands to the scorecard. Keys are those of published.csv."""
    rows = [(key, *(v if isinstance(v, Interval) else Interval(v))) for key, v in ours.items()]
    return pd.DataFrame(rows, columns=["key", *Interval._fields])


def _places(ours: Interval) -> int:
    """Enough to show on which side of 0 each end lies."""
    nearest = min(abs(ours.low), abs(ours.high))
    return min(max(decimals(ours.high - ours.low), decimals(nearest) - 1), 6)


def gap(published: str, ours: Interval) -> str:
    """By how much a claim differs.

    >>> gap("5.47", Interval(5.464)), gap(".0731", Interval(1.406))
    ('0.1% lower', '19 times as large')
    """
    if published in ("> 0", "< 0"):
        return "its interval holds 0" if ours.low <= 0 <= ours.high else "the opposite sign"
    if not float(published) or (times := ours.value / float(published)) <= 0:
        return f"by {number(ours.value - float(published), 2)}"
    if not 0.5 < times < 2:
        return f"{number(max(times, 1 / times), 2)} times as {'large' if times > 1 else 'small'}"
    return f"{percent(abs(times - 1))} {'higher' if times > 1 else 'lower'}"


def judge(published: str, basis: str, ours: Interval | None) -> tuple[str, str]:
    """Our value as text, and its status. To reproduce is to match the printed digits or, for a
    claim of direction, to have an interval with the right sign. Simulations only illustrate.
    """
    if ours is None or np.isnan(ours.value):
        return "", "not run"
    text = f"{ours.value:.4g}"
    if np.isfinite(ours.low):
        text = "{} ({} to {})".format(*(fixed(x, _places(ours)) for x in ours))
    if basis == "simulated":
        return text, "illustrated"
    if published in ("> 0", "< 0"):
        agrees = ours.low > 0 if published == "> 0" else ours.high < 0
    else:
        printed = Decimal(published)
        agrees = round(float(ours.value), -int(printed.as_tuple().exponent)) == float(printed)
    return text, "reproduced" if agrees else "differs"


def judged(paper: Paper, ours: Mapping[str, Value]) -> pd.DataFrame:
    rows = []
    for claim in pd.read_csv(paper.published, dtype=str).itertuples(index=False):
        value = ours.get(claim.key, np.nan)
        value = value if isinstance(value, Interval) else Interval(value)
        text, status = judge(claim.published, claim.basis, value)
        entry = re.split("[./]", claim.key)[0]
        row = {"paper": paper.title, **claim._asdict(), "ours": text, "status": status}
        row["evidence"] = entry if entry in paper.shipped else f"papers/{paper.name}"
        if status == "differs":
            why = (text for start, text in paper.reasons.items() if claim.key.startswith(start))
            row |= {"gap": gap(claim.published, value), "why": next(why, "We do not know why.")}
        rows.append(row)
    return from_rows(rows, COLUMNS)[COLUMNS]


def as_values(claims: pd.DataFrame) -> dict[str, Interval]:
    return {
        key: Interval(*values) for key, *values in claims[["key", *Interval._fields]].to_numpy()
    }


def scorecard(claims: pd.DataFrame | None) -> pd.DataFrame:
    ours = {} if claims is None else as_values(claims)
    return pd.concat([judged(paper, ours) for paper in papers().values()], ignore_index=True)
