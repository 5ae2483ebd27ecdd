"""What the analyses read from the table of trials."""

import re

import numpy as np
import pandas as pd


def reported_and_other(trials: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The position of the cue that each trial asks for, and that of the other cue.

    For same or different, cue A comes first.
    """
    on_a = ~trials.report.str.endswith("_b")
    return trials.cue_a.where(on_a, trials.cue_b), trials.cue_b.where(on_a, trials.cue_a)


def levels_of(trials: pd.DataFrame) -> list[str]:
    """Cue A's levels, in the order of their numbers and then of the alphabet."""

    def order(level: str) -> tuple[float, str]:
        return (float(level) if re.fullmatch(r"-?\d+(\.\d+)?", level) else np.inf), level

    return sorted(set(trials.level[trials.excluded == ""]) - {""}, key=order)
