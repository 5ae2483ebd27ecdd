"""Likely mistakes in triangles: units, and turns written from 0° to 360°."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.ingest.slips import misplaced
from bayesnav.magnitude.slips import scale_slips
from bayesnav.triangle.settings import Triangle


def slips(trials: pd.DataFrame, dataset: Triangle, name: str) -> Iterator[str]:
    yield from scale_slips(trials.leg_a, dataset.d0)
    yield from misplaced(trials, trials.homing_distance, trials.response_distance, name)
    if trials.turn.min() >= 0 and trials.turn.max() > 180:
        yield (
            "No turn is negative, and some exceed 180°. They are taken as long turns to the "
            "left. If they are right turns written from 0° to 360°, set columns.turn to (turn + "
            "180) % 360 - 180."
        )
