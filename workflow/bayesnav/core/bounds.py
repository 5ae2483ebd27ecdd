"""A fit that ends at a bound, or that the trials leave open, is an interval and no estimate."""

from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Numbers

AT_BOUND, NOT_IDENTIFIED = "at bound", "not identified"


def flag_of(value: float, limits: Any, bounds: Any) -> str:
    """Why a value with these 95% limits, found within these bounds, is no estimate. Or "".

    >>> flag_of(0, limits=(0, 0.3), bounds=(0, 1)), flag_of(0.4, limits=(0, 1), bounds=(0, 1))
    ('at bound', 'not identified')
    """
    lowest, highest = bounds
    if lowest == highest:  # given, and not fitted
        return ""
    if limits[0] <= lowest and limits[1] >= highest:
        return NOT_IDENTIFIED
    return "" if lowest < value < highest else AT_BOUND


def estimate_columns(name: str, value: Numbers, limits: Any, flag: str) -> dict[str, Any]:
    """A flagged parameter keeps its interval, and has no value."""
    low, high = limits
    return {
        name: np.nan if flag else value,
        f"{name}_low": low,
        f"{name}_high": high,
        f"{name}_flag": flag,
    }


def censored_median(fits: pd.DataFrame, name: str) -> dict[str, float]:
    """The median over everyone. A flagged value may lie anywhere in its interval, which gives the
    least and the most that the median can be. It has a value only if those agree.
    """
    least, most = (fits[name].fillna(fits[f"{name}_{end}"]).median() for end in ("low", "high"))
    return {
        "n": len(fits),
        "flagged": fits[name].isna().sum(),
        "median": least if least == most else np.nan,
        "median_least": least,
        "median_most": most,
    }
