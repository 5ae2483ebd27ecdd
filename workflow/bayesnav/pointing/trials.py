"""Read pointing trials, and mark those that cannot be used."""

import logging
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.errors import InputError
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.trials import (
    LEFT_OUT,
    exclude_blanks,
    refuse_if_unusable,
    refuse_rows,
    tidy_trials,
    yes_or_no,
)
from bayesnav.pointing.settings import Pointing, Task

TIMEOUT = "time-out"
MIN_TRIALS = 6  # the fewest that give a median a 95% interval
MOST_DOT_COUNTS = 20
NEEDS = {
    "main": ["n_dots", "target_x", "target_y", "centroid_x", "centroid_y"],
    "motor": ["target_x", "target_y"],
    "centroid": ["n_dots", "centroid_x", "centroid_y"],
}


def point(trials: pd.DataFrame, name: str) -> Array:
    return trials[f"{name}_x"].to_numpy() + 1j * trials[f"{name}_y"].to_numpy()


def read_trials(files: Mapping[str, Path], dataset: Pointing, name: str) -> pd.DataFrame:
    cells = Cells(files, dataset)
    columns = [c for c in dataset.NUMBERS if c != "block" or c in dataset.columns or cells.has(c)]
    trials = tidy_trials(cells, dataset, name, [], {"task": dataset.tasks.model_dump()}, columns)
    return trials.assign(timeout=yes_or_no(trials, "timeout"))


def screen(trials: pd.DataFrame, dataset: Pointing, name: str) -> pd.DataFrame:
    """Time-outs are left out, as in the paper. Each task needs only its own columns."""
    trials = trials.assign(
        excluded=trials.excluded.mask(trials.timeout & (trials.excluded == ""), TIMEOUT)
    )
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
    few = main.groupby(["group", "participant", "n_dots"]).task.transform("size") < MIN_TRIALS
    for (participant, count), rows in main[few].groupby(["participant", "n_dots"]):
        trials.loc[rows.index, "excluded"] = (
            f"{LEFT_OUT}fewer than {MIN_TRIALS} main trials with {count:g} dots"
        )
        logging.warning(
            "Left out participant %s with %g dots: only %d trials.", participant, count, len(rows)
        )
    analysed = (
        ((trials.task == "main") & (trials.excluded == ""))
        .groupby([trials.group, trials.participant])
        .transform("any")
    )
    trials.loc[~analysed & (trials.excluded == ""), "excluded"] = f"{LEFT_OUT}no usable main trials"
    refuse_if_unusable(trials)
    _check_design(main[~few], dataset, name)
    return trials.drop(columns="timeout")


def measured_design(main: pd.DataFrame) -> dict[str, float]:
    """σp about (0, 0), and σd, as the stimuli show them. Medians ignore a few odd trials."""
    target, centroid = point(main, "target"), point(main, "centroid")
    lengths = {
        "prior_sd": np.abs(target),
        "dot_sd": np.abs(centroid - target) * np.sqrt(main.n_dots.to_numpy()),
    }
    return {key: np.median(length) / np.sqrt(2 * np.log(2)) for key, length in lengths.items()}


def design_mismatches(main: pd.DataFrame, task: Task, factor: float = 1.1) -> dict[str, float]:
    """The measured SDs that differ from the configured ones by `factor`, and beyond chance."""
    allowed = np.log(factor) + 3 / np.sqrt(len(main))  # four standard errors of a median's log
    return {
        key: sd
        for key, sd in measured_design(main).items()
        if not np.exp(-allowed) < sd / getattr(task, key) < np.exp(allowed)
    }


def _check_design(main: pd.DataFrame, dataset: Pointing, name: str) -> None:
    if main.n_dots.nunique() > MOST_DOT_COUNTS:
        raise InputError(
            f"there are {main.n_dots.nunique()} dot counts, and the limit is {MOST_DOT_COUNTS}.\n"
            f"Check datasets.{name}.columns.n_dots in config.yaml."
        )
    if "prior_sd" in (gross := design_mismatches(main, dataset, factor=2)):
        raise InputError(
            f"targets scatter about (0, 0) with an SD of {gross['prior_sd']:.3g}, but prior_sd is "
            f"{dataset.prior_sd:g} {dataset.unit}.\nUnder datasets.{name}, set prior_sd, dot_sd "
            "and "
            "target_radius in the data's unit, or convert and centre the positions in `columns`."
        )
    for key, sd in design_mismatches(main, dataset).items():
        logging.warning(
            "The stimuli have a %s of %.3g, not %g. Check datasets.%s.%s.",
            key,
            sd,
            getattr(dataset, key),
            name,
            key,
        )


def usable(trials: pd.DataFrame, task: str) -> pd.DataFrame:
    return trials[(trials.task == task) & (trials.excluded == "")]
