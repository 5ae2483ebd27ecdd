"""Likely mistakes in reproductions: units, and a d0 that does not suit them."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.notices import Notice
from bayesnav.ingest.mistakes import misplaced
from bayesnav.magnitude.settings import Magnitude


def unsuited_d0(stimuli: pd.Series, d0: float | None) -> Iterator[Notice]:
    if d0 and d0 > (typical := stimuli.median()) / 4:
        yield Notice(
            f"d0 = {d0:g} is not small beside the typical stimulus of {typical:.3g}, so the scale "
            "is hardly logarithmic, and noise ratios depend on the unit. Lower d0, or change the "
            "unit."
        )


def likely_mistakes(trials: pd.DataFrame, dataset: Magnitude, name: str) -> Iterator[Notice]:
    yield from unsuited_d0(trials.stimulus, dataset.d0)
    yield from misplaced(trials, trials.stimulus, trials.response, name)
