"""Read homing trials, and express each response relative to its target."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.cue_combination.settings import Conflict, CueCombination
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.trials import tidy_trials

LINE = ("target", "response")
PLANE = ("target_x", "target_y", "response_x", "response_y")
START = ("start_x", "start_y")


def read_trials(files: Mapping[str, Path], dataset: CueCombination, name: str) -> pd.DataFrame:
    cells = Cells(files, dataset)

    def evidence(columns: tuple[str, ...]) -> tuple[bool, bool]:
        """What the config names counts for more than what the files happen to hold."""
        return any(c in dataset.columns for c in columns), any(map(cells.has, columns))

    numbers: tuple[str, ...] = LINE
    if evidence(PLANE) >= evidence(LINE):
        numbers = PLANE + START if any(evidence(START)) else PLANE
    trials = tidy_trials(
        cells, dataset, name, numbers, {"condition": dataset.conditions.model_dump()}
    )

    key = "shift" if numbers == LINE else "rotation"
    in_conflict = (trials.condition == "conflict") & (trials.excluded == "")
    if in_conflict.any() and not getattr(dataset.conflict, key, None):
        raise InputError(
            f"there are conflict trials with {'1-D' if numbers == LINE else '2-D'} responses, but "
            f"no {key} says how cue A moved.\nSet datasets.{name}.conflict to {{{key}: SIZE}} in "
            "config.yaml."
        )
    return in_target_frame(trials, dataset.conflict)


def in_target_frame(trials: pd.DataFrame, conflict: Conflict | None) -> pd.DataFrame:
    """Add each response's error, and cue A's move, along and across the line to the target."""

    def point(name: str) -> np.ndarray:
        return np.asarray(trials.get(f"{name}_x", 0) + 1j * trials.get(f"{name}_y", 0))

    excluded = trials.get("excluded", pd.Series("", trials.index))
    if "target" in trials:
        error = (trials.response - trials.target).to_numpy(complex)
        move = np.full(len(trials), (conflict and conflict.shift) or 0j)
    else:
        path = point("target") - point("start")
        error = (point("response") - point("target")) * np.exp(-1j * np.angle(path))
        angle = np.radians((conflict and conflict.rotation) or 0)
        move = np.abs(path) * (np.exp(1j * angle) - 1)
        excluded = excluded.mask(
            (path == 0) & (excluded == ""),
            "the target is at the start, so there is no homing direction (set start_x and start_y)",
        )
    move = np.where(trials.condition == "conflict", move, 0j)
    return trials.assign(
        error_along=error.real,
        error_across=error.imag,
        conflict_along=move.real,
        conflict_across=move.imag,
        excluded=excluded,
    )
