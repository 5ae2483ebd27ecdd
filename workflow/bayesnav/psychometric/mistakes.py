"""Likely mistakes in choices: a reversed code, accuracy in place of a side, and copies."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.notices import Notice
from bayesnav.ingest.screening import listed
from bayesnav.psychometric.columns import CURVE, FLAT, PERSON, REVERSED, by_stimulus, flags
from bayesnav.psychometric.settings import Psychometric

HIGHEST_START = 0.4  # a share of "right". Accuracy with two options starts at 0.5
FEWEST_IN_A_COPY = 20  # trials that go against the curve's side, on each of which two people agree


def _copies(trials: pd.DataFrame) -> list[str]:
    """People whose stimuli and choices are another's, in the same order."""
    rows = trials.groupby(PERSON, sort=False)
    content = pd.util.hash_pandas_object(
        trials[["stimulus", "count", "response"]].assign(n=rows.cumcount()), index=False
    )
    people = [trials[name] for name in PERSON]
    against = (trials.stimulus > rows.stimulus.transform("median")) != (
        trials.response > trials["count"] / 2
    )
    whole = content.groupby(people).sum()[against.groupby(people).sum() >= FEWEST_IN_A_COPY]
    return list(whole.index[whole.duplicated(keep=False)].get_level_values("participant"))


def _share_at_the_low_end(trials: pd.DataFrame) -> float:
    low = trials[trials.stimulus <= trials.groupby(CURVE).stimulus.transform("quantile", 0.1)]
    return low.response.sum() / low["count"].sum()


def likely_mistakes(trials: pd.DataFrame, dataset: Psychometric, name: str) -> Iterator[Notice]:
    flag, place = flags(by_stimulus(trials)), dataset.PLACE.format(name)
    if (flag == REVERSED).mean() > 0.5:
        yield Notice(
            "The curves fall, so the response code looks reversed. Under "
            f"{place}.responses, `right` is the choice that grows likelier with the stimulus.",
            "responses",
        )
    elif len(ids := flag[flag == REVERSED].index.unique("participant")):
        yield Notice(
            "Some curves fall, as if the response code were reversed, for participant "
            f"{listed(ids, 8)}. "
            f"Correct it with a formula in {place}.columns.response, or exclude those trials.",
            "responses",
        )
    elif (flag == FLAT).mean() > 0.5:
        yield Notice(
            "Most curves are flat. The response has to be the side that was chosen, and not "
            f"whether it was correct. Check {place}.columns.",
            "responses",
        )
    elif _share_at_the_low_end(trials) > HIGHEST_START:
        yield Notice(
            "Even at the lowest stimuli, about half of the responses or more are “right”. If they "
            "mark correct answers, a curve from 0 to 1 is wrong for them. Give the side that was "
            f"chosen, and a stimulus with a sign, in {place}.columns.",
            "responses",
        )
    if alike := _copies(trials):
        yield Notice(
            f"Participants {listed(alike, 8)} have the very same trials, as a copy would.",
            "repeats",
        )
