"""Mistakes in a file or its description that would be fitted as readily as right data."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.notices import Notice
from bayesnav.ingest.screening import listed

FEWEST = 8  # trials of a participant
ON_A_LINE: dict[str, Callable[[Array], Array]] = {
    "": np.positive,
    "have the opposite sign": np.negative,
}
IN_A_PLANE: dict[str, Callable[[Array], Array]] = ON_A_LINE | {
    "have x and y swapped": lambda z: 1j * z.conj(),
    "have x and y swapped and reversed": lambda z: -1j * z.conj(),
    "have x reversed": lambda z: -z.conj(),
    "have y reversed": np.conj,
    "are turned a quarter to the left": lambda z: -1j * z,
    "are turned a quarter to the right": lambda z: 1j * z,
}


def _mismatch(targets: Array, responses: Array, tolerance: float) -> str:
    """A change of unit or axes that halves the errors, and brings responses near the targets."""
    size, extent = np.median(np.abs(targets)), np.median(np.abs(responses))
    if len(targets) < FEWEST or not size * extent > 0:
        return ""
    scale = 1 if 1 / tolerance < extent / size < tolerance else extent / size
    changes = IN_A_PLANE if np.iscomplexobj(targets) else ON_A_LINE
    errors = {
        words: np.median(np.abs(undo(responses) / scale - targets))
        for words, undo in changes.items()
    }
    best = min(errors, key=lambda words: errors[words] / (2 if words == "" else 1))
    if errors[best] >= min(np.median(np.abs(responses - targets)), size) / 2:
        return ""
    units = f"are on a much {'larger' if scale > 1 else 'smaller'} scale, as in another unit"
    return " and ".join(filter(None, [units if scale != 1 else "", best]))


def misplaced(
    trials: pd.DataFrame, targets: Array, responses: Array, name: str, tolerance: float = 2.5
) -> Iterator[Notice]:
    """Each participant is checked alone, as one file may differ from the rest."""
    found: dict[str, list[str]] = {}
    targets, responses = np.asarray(targets), np.asarray(responses)
    people = trials.groupby("participant", sort=False).indices
    for participant, rows in people.items():
        if words := _mismatch(targets[rows], responses[rows], tolerance):
            found.setdefault(words, []).append(str(participant))
    for words, who in found.items():
        whose = (
            "every participant" if len(who) == len(people) else f"participant(s) {listed(who, 8)}"
        )
        yield Notice(
            f"Beside the targets, the responses of {whose} {words}. Check datasets.{name}.columns.",
            "units_and_axes",
        )
