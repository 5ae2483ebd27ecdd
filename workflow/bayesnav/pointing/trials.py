"""Read pointing trials, and mark those that cannot be used."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import ratio
from bayesnav.core.errors import InputError
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import (
    LEFT_OUT,
    exclude_blanks,
    leave_out,
    never_move,
    refuse_if_unusable,
    refuse_rows,
    yes_or_no,
)
from bayesnav.ingest.trials import tidy_trials
from bayesnav.pointing.columns import CELL, MIN_TRIALS, PERSON, TIMEOUT, point, usable
from bayesnav.pointing.settings import Pointing, Task

MOST_DOT_COUNTS = 20
WILD = 6  # median errors, which is 7 SDs
OFF_ANY_SCREEN = 40  # prior SDs
NEEDS = {
    "main": ["n_dots", "target_x", "target_y", "centroid_x", "centroid_y"],
    "motor": ["target_x", "target_y"],
    "centroid": ["n_dots", "centroid_x", "centroid_y"],
}


def read_trials(raw: RawTable, dataset: Pointing, name: str) -> pd.DataFrame:
    columns = [c for c in dataset.NUMBERS if c != "block" or raw.offers(c)]
    trials = tidy_trials(raw, dataset, name, [], {"task": dataset.tasks.model_dump()}, columns)
    return trials.assign(timeout=yes_or_no(trials, "timeout"))


def screen(trials: pd.DataFrame, dataset: Pointing, name: str) -> pd.DataFrame:
    """Time-outs are left out, as in the paper. Each task needs only its own columns."""
    trials = trials.assign(
        excluded=trials.excluded.mask(trials.timeout & (trials.excluded == ""), TIMEOUT)
    )
    if (trials.response_x.isna() & (trials.task == "main") & (trials.excluded == "")).any():
        logging.warning("Blank responses cost no earnings. Mark time-outs in a `timeout` column.")
    for column in dataset.NUMBERS[:-1]:
        tasks = [
            task
            for task, needs in NEEDS.items()
            if column in needs or column.startswith("response")
        ]
        trials["excluded"] = exclude_blanks(
            trials.excluded, trials.task.isin(tasks) & trials[column].isna(), column
        )
    refuse_rows(
        trials,
        (trials.task != "motor") & ((trials.n_dots < 1) | (trials.n_dots % 1 != 0)),
        "n_dots must be a whole number, from 1.",
    )

    main = trials[(trials.task == "main") & (trials.excluded == "")]
    few = main.groupby(CELL).task.transform("size") < MIN_TRIALS
    still = never_move(pd.Series(point(main, "response"), main.index), [main[k] for k in PERSON])
    reasons = f"fewer than {MIN_TRIALS} main trials with " + main.n_dots.map(
        "{:g} dots".format
    ).astype(object)
    trials = leave_out(
        trials, reasons.where(few).mask(still & ~few, "no variance in the responses")
    )
    main = usable(trials, "main")
    analysed = (
        ((trials.task == "main") & (trials.excluded == ""))
        .groupby([trials.group, trials.participant])
        .transform("any")
    )
    trials.loc[~analysed & (trials.excluded == ""), "excluded"] = f"{LEFT_OUT}no usable main trials"
    refuse_if_unusable(trials)
    _check_design(main, dataset, name)
    for column in dataset.NUMBERS[1:-1]:
        refuse_rows(
            trials,
            trials[column].abs() > OFF_ANY_SCREEN * np.hypot(dataset.prior_sd, dataset.dot_sd),
            f"{column} is far off any screen. If it is a code for a missing value, list it "
            "under `missing`.",
        )
    _check_axes(main, name)
    return _mark_wild_reaches(trials.drop(columns="timeout"), dataset)


def _mark_wild_reaches(trials: pd.DataFrame, task: Task) -> pd.DataFrame:
    """One slip of the hand would swamp a variance. In the main task it still counts as a miss.

    There the error is the distance from the line between centre and centroid, so no shift is wild.
    """
    response, centroid = point(trials, "response"), point(trials, "centroid")
    shift = ratio((response * centroid.conj()).real, np.abs(centroid) ** 2)
    is_main, used = trials.task == "main", trials.excluded == ""
    aim = np.select(
        [is_main, trials.task == "motor"],
        [np.nan_to_num(shift).clip(0, 1) * centroid, point(trials, "target")],
        centroid,
    )
    error = pd.Series(np.abs(response - aim), trials.index).where(used)
    usual = error.groupby([trials.group, trials.participant, trials.task]).transform("median")
    wild = error > np.maximum(WILD * usual, np.where(is_main, 2, 0.5) * task.prior_sd)
    return trials.assign(wild=wild, excluded=trials.excluded.mask(wild & ~is_main, "wild reach"))


def _check_axes(main: pd.DataFrame, name: str) -> None:
    """Someone who ignores the dots gives no correlation. A flipped axis gives a negative one."""
    columns = ["response_x", "response_y", "centroid_x", "centroid_y"]
    for group, own in main.groupby("group"):
        (xx, xy), (yx, yy) = own[columns].corr("spearman").to_numpy()[:2, 2:]
        chance = 0.2 + 4 / np.sqrt(len(own))
        if min(xx, yy) < -chance or min(abs(xy), abs(yx)) > chance + max(xx, yy):
            raise InputError(
                f"in group {group}, responses look flipped or swapped against the centroids.\n"
                f"Correct datasets.{name}.columns, as in `response_y: -y`."
            )


def measured_design(main: pd.DataFrame) -> dict[str, float]:
    """σp about (0, 0), and σd, as the stimuli show them. Medians ignore a few odd trials."""
    target, centroid = point(main, "target"), point(main, "centroid")
    lengths = {
        "prior_sd": np.abs(target),
        "dot_sd": np.abs(centroid - target) * np.sqrt(main.n_dots.to_numpy()),
    }
    return {key: np.median(length) / np.sqrt(2 * np.log(2)) for key, length in lengths.items()}


def design_mismatches(main: pd.DataFrame, task: Task, factor: float = 1.1) -> Iterator[str]:
    """How each group's stimuli differ from the configured ones by `factor`, and beyond chance."""
    for group, own in main.groupby("group"):
        place = "" if group == "all" else f" of group {group}"
        chance = 3 / np.sqrt(len(own))  # four standard errors of a median's log
        x, y = own.target_x.median(), own.target_y.median()
        if np.hypot(x, y) > (np.log(factor) + 2 * chance) * own.target_x.std():
            yield f"targets{place} centre on ({x:.3g}, {y:.3g}), not on (0, 0)"
            continue
        allowed = factor * np.exp(chance)
        for key, sd in measured_design(own).items():
            if not 1 / allowed < sd / getattr(task, key) < allowed:
                yield f"stimuli{place} have a {key} of {sd:.3g}, not {getattr(task, key):g}"


def _check_design(main: pd.DataFrame, dataset: Pointing, name: str) -> None:
    if main.n_dots.nunique() > MOST_DOT_COUNTS:
        raise InputError(
            f"there are {main.n_dots.nunique()} dot counts, and the limit is {MOST_DOT_COUNTS}.\n"
            f"Check datasets.{name}.columns.n_dots in config.yaml."
        )
    for gross in design_mismatches(main, dataset, factor=2):
        raise InputError(
            f"the {gross}.\nUnder datasets.{name}, set prior_sd, dot_sd and target_radius in the "
            "data's unit, or convert and centre the positions in `columns`."
        )
