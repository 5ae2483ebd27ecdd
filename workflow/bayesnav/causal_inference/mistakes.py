"""Likely mistakes in localisations: units, a biased cue, and swapped reports."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.causal_inference.columns import reported_and_other
from bayesnav.causal_inference.settings import SAME, SIDES, CausalInference
from bayesnav.core.notices import Notice
from bayesnav.core.slopes import varies
from bayesnav.ingest.mistakes import misplaced

BIASED = 0.35  # SDs of the measured disparity


def _offsets(alone: pd.DataFrame) -> Iterator[tuple[float, float, float]]:
    """For each participant, the difference between the cues' constant errors, its variance, and
    the variance of the measured disparity.
    """
    position = alone.cue_a.fillna(alone.cue_b)
    for _, rows in alone.assign(x=position - position.mean()).groupby(["group", "participant"]):
        lines = [
            (line[1], np.var(own.response - np.polyval(line, own.x)), len(own))
            for _, own in rows.groupby("report")
            if len(own) >= 10 and varies(own.x, own.response)
            for line in [np.polyfit(own.x, own.response, 1)]
        ]
        if len(lines) == 2:
            centres, variances, counts = np.transpose(lines)
            yield centres[0] - centres[1], np.sum(variances / counts), variances.sum()


def _reversed(trials: pd.DataFrame, name: str) -> Iterator[Notice]:
    own, other = reported_and_other(trials)
    cases = {
        "“Right” grows rarer toward the right": (own[trials.report.isin(SIDES)]),
        "“Same” grows commoner as the cues part": -(own - other).abs()[trials.report == SAME],
    }
    for text, rising in cases.items():
        chosen = trials.response[rising.index]
        if min(rising.nunique(), chosen.nunique()) > 1 and rising.corr(chosen) < -3 / np.sqrt(
            len(rising)
        ):
            yield Notice(
                f"{text}, so its code looks reversed. Check datasets.{name}.choices.", "reports"
            )


def likely_mistakes(trials: pd.DataFrame, dataset: CausalInference, name: str) -> Iterator[Notice]:
    yield from _reversed(trials, name)
    has_one_cue = trials[["cue_a", "cue_b"]].isna().any(axis=None)
    if (trials := dataset.on_a_scale(trials)).empty:
        if not has_one_cue:
            yield Notice(
                "Choices with both cues hardly tell one cue's noise from the other's, so do not "
                "report the two SDs apart. That needs trials with each cue alone."
            )
        return
    own, other = reported_and_other(trials)
    yield from misplaced(trials, own, trials.response, name, 4)
    if dataset.cue_biases is False and len(
        offsets := np.array(list(_offsets(trials[other.isna()])))
    ):
        gaps, noise, variances = offsets.T
        if (excess := np.mean(gaps**2 - 2 * noise)) > BIASED**2 * variances.mean():
            yield Notice(
                f"Alone, the two cues are placed about {np.sqrt(excess + noise.mean()):.2g} apart "
                "when they are at one position. That distorts p(common), unless the models may "
                "have "
                f"such a bias. Remove datasets.{name}.cue_biases."
            )
    # Capture by the better cue makes one report follow the other cue, but never both.
    nearer_other = ((trials.response - other).abs() < (trials.response - own).abs())[
        (own - other).abs() > 0
    ]
    shares = nearer_other.groupby(trials.report).mean()
    if len(shares) == 2 and shares.mean() > 0.5 + 2 / np.sqrt(len(nearer_other)):
        yield Notice(
            f"Responses follow the cue that was not asked for. Check that datasets.{name}.reports "
            "is not swapped.",
            "reports",
        )
