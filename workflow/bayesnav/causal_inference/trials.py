"""Read localisations of one of two cues, and mark those that cannot be used."""

import numpy as np
import pandas as pd

from bayesnav.causal_inference.columns import levels_of, reported_and_other
from bayesnav.causal_inference.settings import CUES, MOST_LEVELS, SAME, SIDES, CausalInference
from bayesnav.core.errors import InputError
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import (
    exclude_blanks,
    leave_out,
    refuse_if_unusable,
    refuse_rows,
)
from bayesnav.ingest.trials import tidy_trials

FAR = 5  # ranges of the stimuli: a response beyond this is a code or a typo, not a lapse


def read_trials(raw: RawTable, dataset: CausalInference, name: str) -> pd.DataFrame:
    codes = {"report": dataset.reports.model_dump()}
    apart = raw.offers("response_same")
    responses = ["response", *["response_same"] * apart]
    trials = tidy_trials(
        raw, dataset, name, [*responses], codes, [*CUES, "level", *responses * apart]
    )
    if apart:
        trials["response"] = trials.pop("response_same").where(
            trials.report == SAME, trials.response
        )
        trials["excluded"] = exclude_blanks(trials.excluded, trials.response.isna(), "response")
    for reports, (no, yes) in {
        (*SIDES,): ("left", "right"),
        (SAME,): ("different", "same"),
    }.items():
        chosen, pair = (
            trials.report.isin(reports),
            [getattr(dataset.choices, key) for key in (no, yes)],
        )
        refuse_rows(
            trials,
            chosen & ~trials.response.isin(pair),
            f"the response is neither {no} ({pair[0]:g}) nor {yes} ({pair[1]:g}). Set "
            f"datasets.{name}.choices, or list it under `missing`.",
        )
        trials["response"] = trials.response.mask(
            chosen & trials.response.notna(), 1.0 * (trials.response == pair[1])
        )
    trials["level"] = trials.level.where(trials.cue_a.notna(), "")
    trials["excluded"] = exclude_blanks(
        trials.excluded, trials.cue_a.notna() & (trials.level == ""), "level"
    )
    refuse_rows(
        trials,
        reported_and_other(trials)[0].isna() | ((trials.report == SAME) & trials.cue_b.isna()),
        f"the cue that is reported has no position. Check datasets.{name}.reports and columns.",
    )
    return trials


def _refuse_implausible(trials: pd.DataFrame, name: str) -> None:
    kept = trials[trials.excluded == ""]
    if len(levels := levels_of(trials)) > MOST_LEVELS:
        raise InputError(
            f"cue A has {len(levels)} levels, and the limit is {MOST_LEVELS}. Check "
            f"datasets.{name}.columns.level."
        )
    placed = kept[kept.report.isin(CUES)]
    errors = (placed.response - reported_and_other(placed)[0]).abs()
    if (errors > 320).sum() > 1 + len(placed) / 200 and np.ptp(placed.response) <= 360:
        raise InputError(
            "some responses are nearly 360 from their cue. Put straight ahead at 0, with formulas "
            f"such as `(response + 180) % 360 - 180` in datasets.{name}.columns."
        )
    usual = kept[CUES].stack().dropna().drop_duplicates().quantile([0.25, 0.75])
    for column in (*CUES, "response"):
        refuse_rows(
            trials,
            ((trials[column] - usual.mean()).abs() > 2 * FAR * (np.ptp(usual) or np.inf))
            & (trials.report.isin(CUES) | (column != "response")),
            f"{column} is far outside the usual positions. If it is a code for none, list it "
            "under `missing`. If the units differ, convert them with a formula under `columns`.",
        )


def _fault(person: pd.DataFrame, min_trials: int) -> str:
    gaps = (person.cue_a - person.cue_b).dropna()
    if len(gaps) < min_trials:
        return f"{len(gaps)} trials with both cues, fewer than {min_trials}"
    if gaps.nunique() < 2:
        return "the cues' disparity never varies"
    return "the responses never vary" if person.response.nunique() < 2 else ""


def screen(trials: pd.DataFrame, dataset: CausalInference, name: str) -> pd.DataFrame:
    refuse_if_unusable(trials)
    _refuse_implausible(trials, name)
    people = trials[trials.excluded == ""].groupby(["group", "participant"])
    faults = [pd.Series(_fault(rows, dataset.min_trials), rows.index) for _, rows in people]
    refuse_if_unusable(trials := leave_out(trials, pd.concat(faults)))
    return trials
