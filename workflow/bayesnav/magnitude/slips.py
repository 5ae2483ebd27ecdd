"""Likely mistakes in reproductions: units, and a d0 that does not suit them."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.ingest.slips import misplaced
from bayesnav.magnitude.settings import Magnitude


def scale_slips(stimuli: pd.Series, d0: float) -> Iterator[str]:
    if d0 > (typical := stimuli.median()) / 4:
        yield (
            f"d0 = {d0:g} is not small beside the typical stimulus of {typical:.3g}, so the scale "
            "is hardly logarithmic, and noise ratios depend on the unit. Lower d0, or change the "
            "unit."
        )


def slips(trials: pd.DataFrame, dataset: Magnitude, name: str) -> Iterator[str]:
    yield from scale_slips(trials.stimulus, dataset.d0)
    yield from misplaced(trials, trials.stimulus, trials.response, name)
