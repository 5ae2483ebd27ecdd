"""Our value beside each published one. Nothing else in the workflow reads published.csv."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

import pandas as pd

from bayesnav.core.statistics import Estimate

PUBLISHED = Path(__file__).with_name("published.csv")


def judge(published: str, ours: float | Estimate | None) -> tuple[str, str]:
    """Our value as text, and its status. To reproduce is to match the printed digits or, for a
    claim of direction, to have an interval with the right sign.
    """
    if ours is None:
        return "", "not run"
    if isinstance(ours, Estimate):
        low, high = ours.interval
        text = f"{ours.value:.3g} ({low:.3g} to {high:.3g})"
        agrees = {"> 0": low > 0, "< 0": high < 0}[published]
    else:
        printed = Decimal(published)
        text = f"{ours:.4g}"
        agrees = round(float(ours), -int(printed.as_tuple().exponent)) == float(printed)
    return text, "reproduced" if agrees else "differs"


def scorecard(ours: Mapping[str, float | Estimate]) -> pd.DataFrame:
    claims = pd.read_csv(PUBLISHED, dtype=str)
    claims[["ours", "status"]] = [
        judge(row.published, ours.get(row.key)) for row in claims.itertuples()
    ]
    return claims[["paper", "claim", "published", "ours", "basis", "status"]]
