"""Give each trial that is read its sequence. Triangles use this too."""

import numpy as np
import pandas as pd

from bayesnav.core.errors import InputError
from bayesnav.ingest.screening import (
    leave_out,
    never_move,
    refuse_if_unusable,
    refuse_rows,
    yes_or_no,
)
from bayesnav.ingest.sheets import label_key
from bayesnav.ingest.slips import without_slips
from bayesnav.magnitude.sequences import CELL
from bayesnav.magnitude.settings import Sequential

MOST_CONDITIONS = 12


def arrange(
    trials: pd.DataFrame,
    dataset: Sequential,
    name: str,
    stimuli: list[str],
    response: pd.Series,
    correct: pd.Series,
) -> pd.DataFrame:
    """Add each trial's `sequence`, and leave out invalid trials, slips and too small cells.

    A trial that is left out still belongs to its sequence, provided that its stimulus is known.
    """
    trials = trials.copy()
    if "valid" in trials:
        invalid = ~yes_or_no(trials, "valid") & (trials.excluded == "")
        trials.loc[invalid, "excluded"] = "marked as not valid"
        del trials["valid"]
    refuse_if_unusable(trials)
    if dataset.specs["trial"] == "row_number":  # rows of instructions or fixation are no trials
        shown = trials[stimuli].notna().all(axis=1) & (trials.condition != "")
        trials["trial"] = (
            shown.groupby([trials.group, trials.participant, trials.file]).cumsum().where(shown)
        )
    _spell_as_configured(trials, dataset, name)

    kept = trials.excluded == ""
    shared = {"shared": True, "separate": False}.get(dataset.sequence)
    if shared is None:
        shared = _interleaved(trials[kept])
    trials["sequence"] = "all conditions" if shared else trials.condition
    place = ["group", "participant", "sequence", "trial"]
    refuse_rows(
        trials,
        trials[kept].duplicated(place).reindex(trials.index, fill_value=False),
        "this trial number is used twice in one sequence. If numbers restart, set "
        f"datasets.{name}.columns.trial to a formula such as 100 * (block - 1) + trial.",
    )
    # An aborted trial is often logged with a stimulus of 0, or under the number of its repeat.
    aborted = ~kept & (trials.duplicated(place, keep=False) | (trials[stimuli] == 0).all(axis=1))
    unplaced = aborted | trials[["trial", *stimuli]].isna().any(axis=1)
    trials.loc[unplaced, "sequence"] = ""

    trials = without_slips(trials, response.abs(), correct.abs())
    kept = trials.excluded == ""
    cell = [trials[key][kept] for key in CELL]
    faults = pd.Series("", trials.index[kept])
    faults[never_move(response[kept], cell, start=0 if np.iscomplexobj(response) else None)] = (
        "no variance in the responses"
    )
    few = response[kept].groupby(cell).transform("size") < dataset.min_trials
    faults[few] = f"fewer than {dataset.min_trials} usable trials"
    trials = leave_out(trials, (faults + " of condition " + cell[-1]).where(faults != ""))
    refuse_if_unusable(trials)
    return trials


def _spell_as_configured(trials: pd.DataFrame, dataset: Sequential, name: str) -> None:
    present = {
        label_key(label): label for label in trials.condition[trials.excluded == ""].unique()
    }
    if len(present) > MOST_CONDITIONS:
        raise InputError(
            f"there are {len(present)} conditions, and the limit is {MOST_CONDITIONS}.\n"
            f"Check datasets.{name}.columns.condition in config.yaml."
        )
    for label, setting in dataset.named_conditions.items():
        if label_key(label) not in present:
            raise InputError(
                f'no trial has the condition "{label}". They have: {", ".join(present.values())}.\n'
                f"Correct datasets.{name}.{setting} in config.yaml."
            )
        trials["condition"] = trials.condition.replace(present[label_key(label)], label)


def _interleaved(trials: pd.DataFrame) -> bool:
    """Whether trial numbers run through all of a person's conditions, which take turns."""
    if trials.duplicated(["group", "participant", "trial"]).mean() > 0.1:  # more than a slip
        return False
    ordered = trials.sort_values(["group", "participant", "trial"])[CELL]
    runs = (ordered != ordered.shift()).any(axis=1).sum()
    return runs > 1.5 * len(ordered.drop_duplicates())
