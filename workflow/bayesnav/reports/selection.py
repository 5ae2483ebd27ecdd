"""A comparison of models across participants, in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.selection import SURE


def leader(comparison: pd.DataFrame) -> pd.Series:
    """The model that is clearly the commonest, or else the one that fits most people best."""
    ranked = comparison.assign(is_clear=comparison.p_commonest >= SURE)
    return ranked.sort_values(["is_clear", "best_for", "frequency"]).iloc[-1]


def fits_best(comparison: pd.DataFrame, names: Mapping[Any, str]) -> str:
    best = leader(comparison)
    level = np.isclose(comparison.best_for, best.best_for).sum() - 1
    tie = f", as {'does another' if level == 1 else f'do {level} others'}" if level else ""
    return f"{names[best.model]} fits {best.best_for:.3g} of {best.n} participants best{tie}"


def commonest(comparison: pd.DataFrame, names: Mapping[Any, str]) -> str:
    """The outcome of a group's comparison of models."""
    p = comparison.p_commonest.max()
    chance = "over 0.99" if p > 0.99 else f"{p:.2f}"
    lead = (
        "It is the commonest of these models (protected"
        if p >= SURE
        else "No model is clearly the commonest (highest protected"
    )
    return f"{fits_best(comparison, names)}. {lead} exceedance probability {chance})."
