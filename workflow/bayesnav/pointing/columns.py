"""What the analyses read from the table of trials."""

import pandas as pd

from bayesnav.core.arrays import Array

TIMEOUT = "time-out"
MIN_TRIALS = 6  # the fewest that give a median a 95% interval
PERSON = ["group", "participant"]
CELL = [*PERSON, "n_dots"]


def point(trials: pd.DataFrame, name: str) -> Array:
    return trials[f"{name}_x"].to_numpy() + 1j * trials[f"{name}_y"].to_numpy()


def usable(trials: pd.DataFrame, task: str) -> pd.DataFrame:
    return trials[(trials.task == task) & (trials.excluded == "")]
