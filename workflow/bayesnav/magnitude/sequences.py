"""Trials in the order in which a prior saw them. Triangles use this too."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.magnitude.likelihood import Axis, Person

FOLDS = 5
CELL = ["group", "participant", "condition"]


class Cell(NamedTuple):
    """One participant's condition: the rows of its sequence in order, and which of them count."""

    keys: dict[str, str]
    rows: Array
    use: Array


def cells(trials: pd.DataFrame) -> Iterator[Cell]:
    """Rows are positions in `trials`."""
    order, condition = trials.trial.to_numpy(), trials.condition.to_numpy()
    kept = (trials.excluded == "").to_numpy()
    # Hashing every row's labels would take longer than the fits, so only each run's first is.
    labels = trials[["group", "participant", "sequence"]]
    texts = [np.asarray(own.array) for _, own in labels.items()]
    starts = np.flatnonzero(
        np.r_[True, np.any([own[1:] != own[:-1] for own in texts], 0)][: len(trials)]
    )
    ends = np.r_[starts[1:], len(trials)]
    sequences = labels.iloc[starts].groupby([*labels], sort=False).indices
    for (group, participant, _), runs in sorted(sequences.items(), key=lambda item: item[1][0]):
        rows = np.concatenate([*map(np.arange, starts[runs], ends[runs], strict=True)])
        rows = rows[np.argsort(order[rows], kind="stable")]
        for name in sorted(set(condition[rows[kept[rows]]])):
            keys = {"group": group, "participant": participant, "condition": name}
            yield Cell(keys, rows, kept[rows] & (condition[rows] == name))


def people_of(
    trials: pd.DataFrame,
    sequence: Callable[[Array], Any],
    responses: Array,
    axes: Sequence[Axis],
    is_one_observer: bool,
) -> dict[tuple[str, str], Person]:
    """`sequence` gives what a model takes, from rows. A trial counts if it has `responses`."""
    known, found = np.isfinite(responses).all(0), dict[tuple[str, str], list[Cell]]()
    for cell in cells(trials):
        if (use := cell.use & known[cell.rows]).sum() > 1:
            found.setdefault((cell.keys["group"], cell.keys["participant"]), []).append(
                cell._replace(use=use)
            )
    return {
        who: Person(
            [cell.keys["condition"] for cell in own],
            [(sequence(cell.rows), cell.use) for cell in own],
            responses[:, np.concatenate([cell.rows[cell.use] for cell in own])].copy(),
            axes,
            is_one_observer,
        )
        for who, own in found.items()
    }


def folds(use: Array) -> Iterator[Array]:
    """Masks of the trials to hold out: runs of neighbours, whose noise is alike."""
    for run in np.array_split(np.flatnonzero(use), FOLDS):
        held = np.zeros(len(use), bool)
        held[run] = True
        yield held


def r_squared(observed: Array, predicted: Array) -> float:
    """For complex positions this is the thesis's positional R²."""
    spread = np.sum(np.abs(observed - observed.mean()) ** 2)
    return 1 - np.sum(np.abs(observed - predicted) ** 2) / spread if spread else np.nan
