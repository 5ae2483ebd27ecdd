"""Read or simulate localisations of one of two cues."""

import logging
import re
from collections.abc import Mapping
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.causal_inference.observer import Parameters, Trials
from bayesnav.causal_inference.settings import MOST_LEVELS, CausalInference, Simulation
from bayesnav.core.errors import InputError
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.trials import (
    LEFT_OUT,
    exclude_blanks,
    refuse_if_unusable,
    refuse_rows,
    simulated_ids,
    tidy_trials,
)

CUES = ["cue_a", "cue_b"]
FAR = 5  # ranges of the stimuli: a response beyond this is a code or a slip, not a lapse


def read_trials(files: Mapping[str, Path], dataset: CausalInference, name: str) -> pd.DataFrame:
    codes = {"report": dataset.reports.model_dump()}
    trials = tidy_trials(
        Cells(files, dataset), dataset, name, ["response"], codes, [*CUES, "level"]
    )
    trials["level"] = trials.level.where(trials.cue_a.notna(), "")
    trials["excluded"] = exclude_blanks(
        trials.excluded, trials.cue_a.notna() & (trials.level == ""), "level"
    )
    refuse_rows(
        trials,
        trials.cue_a.where(trials.report == "cue_a", trials.cue_b).isna(),
        f"the cue that is reported has no position. Check datasets.{name}.reports and columns.",
    )
    return trials


def levels_of(trials: pd.DataFrame) -> list[str]:
    """Cue A's levels, in the order of their numbers and then of the alphabet."""

    def order(level: str) -> tuple[float, str]:
        return (float(level) if re.fullmatch(r"-?\d+(\.\d+)?", level) else np.inf), level

    return sorted(set(trials.level[trials.excluded == ""]) - {""}, key=order)


def _refuse_slips(trials: pd.DataFrame, name: str) -> None:
    kept = trials[trials.excluded == ""]
    if len(levels := levels_of(trials)) > MOST_LEVELS:
        raise InputError(
            f"cue A has {len(levels)} levels, and the limit is {MOST_LEVELS}. Check "
            f"datasets.{name}.columns.level."
        )
    usual = kept[CUES].stack().dropna().drop_duplicates().quantile([0.25, 0.75])
    for column in (*CUES, "response"):
        refuse_rows(
            trials,
            (trials[column] - usual.mean()).abs() > 2 * FAR * (np.ptp(usual) or np.inf),
            f"{column} is far outside the usual positions. If it is a code for none, empty the "
            "cell. If the units differ, convert them with a formula under `columns`.",
        )


def screen(trials: pd.DataFrame, dataset: CausalInference, name: str) -> pd.DataFrame:
    refuse_if_unusable(trials)
    _refuse_slips(trials, name)
    reasons = trials.excluded.copy()
    for (group, participant), rows in trials[reasons == ""].groupby(["group", "participant"]):
        gaps = (rows.cue_a - rows.cue_b).dropna()
        faults = {
            f"{len(gaps)} trials with both cues, fewer than {dataset.min_trials}": len(gaps)
            < dataset.min_trials,
            "the cues' disparity never varies": gaps.nunique() < 2,
            "the responses never vary": rows.response.nunique() < 2,
        }
        if fault := next(filter(faults.get, faults), ""):
            reasons[rows.index] = LEFT_OUT + fault
            logging.warning("Left out participant %s (group %s): %s.", participant, group, fault)
    refuse_if_unusable(trials := trials.assign(excluded=reasons))
    return trials


def simulate_trials(simulation: Simulation, rng: np.random.Generator) -> pd.DataFrame:
    """Every pair of positions with either report, and each cue alone."""
    places, levels = (
        [*simulation.positions, np.nan],
        [str(n + 1) for n in range(len(simulation.sd_cue_a))],
    )
    design = pd.DataFrame(
        list(product(CUES, levels, places, places)) * simulation.repeats,
        columns=["report", "level", *CUES],
    )
    design = design[design.cue_a.where(design.report == "cue_a", design.cue_b).notna()]
    design = design.assign(level=design.level.where(design.cue_a.notna(), ""), response=np.nan)
    trials, tables = Trials.of(design, levels), []
    for participant in simulated_ids(simulation.participants):
        true = Parameters(*(getattr(simulation, name) for name in Parameters._fields))
        a, b = rng.lognormal(0, simulation.sd_spread, 2)
        true = true._replace(sd_cue_a=a * np.array(true.sd_cue_a), sd_cue_b=b * true.sd_cue_b)
        columns = {
            "true_sd_cue_a": true.sd_cue_a[0],
            "true_sd_cue_b": true.sd_cue_b,
            "excluded": "",
        }
        response = trials.simulate(simulation.model, true, rng)
        tables.append(
            design.assign(group="all", participant=participant, response=response, **columns)
        )
    return pd.concat(tables, ignore_index=True)
