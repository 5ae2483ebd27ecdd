"""Likely mistakes in triangles: units, and turns written from 0° to 360°."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.notices import Notice
from bayesnav.ingest.mistakes import misplaced
from bayesnav.magnitude.mistakes import unsuited_d0
from bayesnav.triangle.settings import Triangle


def likely_mistakes(trials: pd.DataFrame, dataset: Triangle, name: str) -> Iterator[Notice]:
    yield from unsuited_d0(trials.leg_a, dataset.d0)
    yield from misplaced(trials, trials.homing_distance, trials.response_distance, name)
    if trials.turn.min() >= 0 and trials.turn.max() > 180:
        yield Notice(
            "No turn is negative, and some exceed 180°. They are taken as long turns to the "
            "left. If they are right turns written from 0° to 360°, set columns.turn to (turn + "
            "180) % 360 - 180.",
            "turns",
        )
