"""Read homing trials, and sort them by their conflicts."""

import numpy as np
import pandas as pd

from bayesnav.core.circular import wrap
from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice
from bayesnav.core.shared_tables import WHOLE_GROUP
from bayesnav.cue_combination.frames import in_target_frame
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import refuse_rows
from bayesnav.ingest.sheets import label_key
from bayesnav.ingest.trials import tidy_trials

LINE = ("target", "response")
PLANE = ("target_x", "target_y", "response_x", "response_y")
START = ("start_x", "start_y")
MOST_LEVELS, FEWEST_INDIVIDUALS = 40, 5


def read_trials(raw: RawTable, dataset: CueCombination, name: str) -> pd.DataFrame:

    def evidence(columns: tuple[str, ...]) -> tuple[bool, bool]:
        """What the config names counts for more than what the files happen to hold."""
        return any(c in dataset.columns for c in columns), any(map(raw.has, columns))

    numbers: tuple[str, ...] = LINE
    if evidence(PLANE) >= evidence(LINE):
        numbers = PLANE + START if any(evidence(START)) else PLANE
    move, place = dataset.conflict and dataset.conflict.move, f"datasets.{name}"
    codes = dataset.conditions.model_dump()
    sizes = move if isinstance(move, dict) else {}
    by_size = {f"conflict {index}": size for index, size in enumerate(sizes.values())}
    if sizes:  # such a value is a conflict trial, whether or not `conditions` lists it
        listed = {label_key(value) for value in sizes}
        codes = {
            key: [v for v in values if label_key(v) not in listed] for key, values in codes.items()
        }
        codes |= {key: [value] for key, value in zip(by_size, sizes, strict=True)}
    per_trial = ["conflict_size"] if isinstance(move, str) else []
    trials = tidy_trials(raw, dataset, name, numbers, {"condition": codes}, per_trial)

    trials = _as_whole_groups(trials, raw)
    key = "shift" if numbers == LINE else "rotation"
    in_conflict = trials.condition.isin(["conflict", *by_size]) & (trials.excluded == "")
    if (in_conflict.any() or per_trial) and not getattr(dataset.conflict, key, None):
        raise InputError(
            f"there are conflict trials with {'1-D' if numbers == LINE else '2-D'} responses, but "
            f"no {key} says how cue A moved.\nSet {place}.conflict to {{{key}: SIZE}} in "
            "config.yaml."
        )
    if sizes:
        trials["conflict_size"] = trials.condition.map(by_size).astype(float)
        trials["condition"] = trials.condition.replace(dict.fromkeys(by_size, "conflict"))
    if sizes or per_trial:
        trials = _sorted_by_size(trials, numbers != LINE or bool(dataset.circular), place)
    _check_geometry(trials, dataset, place)
    return in_target_frame(trials, dataset.conflict, bool(dataset.circular))


def _sorted_by_size(trials: pd.DataFrame, angular: bool, place: str) -> pd.DataFrame:
    """A trial with both cues is a conflict trial if its size is not 0."""
    size, combined, conflict = (
        trials.conflict_size.round(9),
        *(trials.condition == c for c in ("combined", "conflict")),
    )
    size = size.mask(angular & (size.abs() > 180), wrap(size))
    refuse_rows(
        trials, conflict & size.isna(), f"this conflict trial has no size. Check {place}.conflict."
    )
    size = size.where(combined | conflict, 0).fillna(0)
    if conflict.any():
        refuse_rows(
            trials,
            combined & (size != 0),
            f"this combined trial has a conflict. Check {place}.conflict.",
        )
    trials = trials.assign(conflict_size=size)
    double = combined | conflict
    level = _levels(size, trials[double & (trials.excluded == "")])
    both = np.where(level == 0, "combined", "conflict")
    return trials.assign(
        conflict_level=level.where(double, 0), condition=trials.condition.mask(double, both)
    )


def _levels(size: pd.Series, used: pd.DataFrame) -> pd.Series:
    """Sizes that are too many to recur are put in bins, with about eight trials or more in each."""
    moved = used[used.conflict_size != 0]
    trials = moved.groupby(["group", "participant"]).size().median()
    sizes = moved.groupby(["group", "participant"]).conflict_size.nunique().median()
    if moved.empty or (moved.conflict_size.nunique() <= MOST_LEVELS and trials >= 1.5 * sizes):
        return size
    least = moved.conflict_size.abs().max() / np.clip(trials // 16, 1, 12)
    widths = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10]) * 10 ** np.floor(np.log10(least))
    width = widths[widths >= least * (1 - 1e-9)][0]
    level = (np.ceil(size.abs() / width).clip(lower=1) - 0.5) * width * np.where(size < 0, -1, 1)
    # Where sizes are drawn at random, a stray 0 makes no combined condition.
    return level.round(9).mask((size == 0) & (len(moved) < 0.97 * len(used)), 0)


def _as_whole_groups(trials: pd.DataFrame, raw: RawTable) -> pd.DataFrame:
    """With one trial in each condition, nobody has an SD of their own."""
    kept = trials[trials.excluded == ""]
    calm = kept[~kept.condition.astype(str).str.startswith("conflict")]
    counts = (calm if len(calm) else kept).groupby(["group", "participant", "condition"]).size()
    if kept.participant.nunique() < FEWEST_INDIVIDUALS or (counts == 1).mean() < 0.9:
        return trials
    raw.notices.append(
        Notice(
            "Each individual has one trial a condition, so each group is fitted as one. Its SDs "
            "include the differences between individuals, and its trials count as independent."
        )
    )
    return trials.assign(individual=trials.participant, participant=WHOLE_GROUP)


def _check_geometry(trials: pd.DataFrame, dataset: CueCombination, place: str) -> None:
    planar, kept = "target" not in trials, trials[trials.excluded == ""]
    if planar and dataset.circular:
        raise InputError(
            f"{place}.circular is for the columns `target` and `response`, not for end points."
        )
    if planar or kept.empty:
        return
    if (
        dataset.circular
        and kept.response.abs().max() < 6.3
        and kept.target.abs().max() > 0
        and np.ptp(kept.response) > 1
        and kept.target.abs().max() < 6.3
    ):
        raise InputError(
            f"the directions look like radians. Multiply them by 57.29578 in {place}.columns."
        )
    errors = (kept.response - kept.target).abs()
    if dataset.circular is None and np.ptp(kept.response) <= 360 and (errors > 300).sum() > 1:
        raise InputError(
            "some responses are nearly 360 from their target. If they are directions, set "
            f"{place}.circular to true, and otherwise to false."
        )
