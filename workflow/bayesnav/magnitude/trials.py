"""Read reproductions of a magnitude, and put them in order."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from bayesnav.ingest.cells import Cells
from bayesnav.ingest.trials import refuse_rows, tidy_trials
from bayesnav.magnitude.sequences import arrange
from bayesnav.magnitude.settings import Magnitude


def read_trials(files: Mapping[str, Path], dataset: Magnitude, name: str) -> pd.DataFrame:
    trials = tidy_trials(
        Cells(files, dataset), dataset, name, dataset.NUMBERS, {"condition": dataset.conditions}
    )
    negative = trials.stimulus < 0
    refuse_rows(
        trials,
        negative,
        "a magnitude cannot be negative. For signed turns, set "
        f"datasets.{name}.columns to {{stimulus: abs(COLUMN), response: abs(COLUMN)}}.",
    )
    refuse_rows(
        trials,
        trials.response < -trials.stimulus.median() / 2,
        "this response is far below 0. If it is a code for no response, empty the cell or "
        "`exclude` it.",
    )
    return trials.assign(stimulus=trials.stimulus.mask(negative))


def screen(trials: pd.DataFrame, dataset: Magnitude, name: str) -> pd.DataFrame:
    return arrange(trials, dataset, name, ["stimulus"], "response")
