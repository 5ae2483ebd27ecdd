"""Read or simulate localisations of one of two cues."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.causal_inference.observer import Parameters, Trials
from bayesnav.causal_inference.settings import MOST_LEVELS, CausalInference, Simulation
from bayesnav.core.errors import InputError
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.slips import misplaced
from bayesnav.ingest.trials import (
    LEFT_OUT,
    exclude_blanks,
    refuse_if_unusable,
    refuse_rows,
    simulated_ids,
    tidy_trials,
)

CUES = ["cue_a", "cue_b"]
BIASED = 0.35  # SDs of the measured disparity
FAR = 5  # ranges of the stimuli: a response beyond this is a code or a slip, not a lapse


def reported_and_other(trials: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The position of the cue that each trial asks for, and that of the other cue."""
    on_a = trials.report == "cue_a"
    return trials.cue_a.where(on_a, trials.cue_b), trials.cue_b.where(on_a, trials.cue_a)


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
        reported_and_other(trials)[0].isna(),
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
    if kept.response.nunique() < 3:
        raise InputError(
            "responses take under three values. They must be positions, not same or different."
        )
    own, _ = reported_and_other(kept)
    if (
        np.ptp(kept.response) <= 360
        and ((kept.response - own).abs() > 320).sum() > 1 + len(kept) / 200
    ):
        raise InputError(
            "some responses are nearly 360 from their cue. Put straight ahead at 0, with formulas "
            f"such as `(response + 180) % 360 - 180` in datasets.{name}.columns."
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


def _offsets(alone: pd.DataFrame) -> Iterator[tuple[float, float, float]]:
    """For each participant, the difference between the cues' constant errors, its variance, and
    the variance of the measured disparity.
    """
    position = alone.cue_a.fillna(alone.cue_b)
    for _, rows in alone.assign(x=position - position.mean()).groupby(["group", "participant"]):
        lines = [
            (line[1], np.var(own.response - np.polyval(line, own.x)), len(own))
            for _, own in rows.groupby("report")
            if len(own) >= 10 and own.x.nunique() > 1
            for line in [np.polyfit(own.x, own.response, 1)]
        ]
        if len(lines) == 2:
            centres, variances, counts = np.transpose(lines)
            yield centres[0] - centres[1], np.sum(variances / counts), variances.sum()


def slips(trials: pd.DataFrame, _: CausalInference, name: str) -> Iterator[str]:
    own, other = reported_and_other(trials)
    yield from misplaced(trials, own, trials.response, name, 4)
    if len(offsets := np.array(list(_offsets(trials[other.isna()])))):
        gaps, noise, variances = offsets.T
        if (excess := np.mean(gaps**2 - 2 * noise)) > BIASED**2 * variances.mean():
            yield (
                f"Alone, the two cues are placed about {np.sqrt(excess + noise.mean()):.2g} apart "
                "when they are at one position. The models have no such bias, so it distorts "
                "p(common). If it is the same for everyone, correct the position in "
                f"datasets.{name}.columns."
            )
    # Capture by the better cue makes one report follow the other cue, but never both.
    nearer_other = ((trials.response - other).abs() < (trials.response - own).abs())[
        (own - other).abs() > 0
    ]
    shares = nearer_other.groupby(trials.report).mean()
    if len(shares) == 2 and shares.mean() > 0.5 + 2 / np.sqrt(len(nearer_other)):
        yield (
            f"Responses follow the cue that was not asked for. Check that datasets.{name}.reports "
            "is not swapped."
        )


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
    design = design[reported_and_other(design)[0].notna()]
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
