"""Trials that stand twice: in one file, across files, or under another id.

Coarse responses repeat by chance, so a repeat counts only when chance cannot explain it.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice

FEWEST = 4  # trials in a copy
UNLIKELY = 1e-5  # the chance of a false alarm that a dataset is allowed


def _numbered(table: pd.DataFrame) -> Array:
    """The same number for rows that are alike."""
    return pd.factorize(pd.util.hash_pandas_object(table, index=False))[0]


def _count(*keys: Array) -> Array:
    """For each row, how many share its keys."""
    alike = _numbered(pd.DataFrame(dict(enumerate(keys))))
    return np.bincount(alike)[alike]


def _chance(trial: Array, stimulus: Array, response: Array, person: Array) -> Array:
    """A generous guess at the chance that another trial with this stimulus has this response."""
    anywhere = 10 * _count(response) / len(trial)
    # One repeat is left out of the count, as it may be the copy.
    for_stimulus = 2 * (_count(trial) - 2) / _count(stimulus)
    for_person = 2 * (_count(trial, person) - 2) / _count(stimulus, person)
    return np.max([anywhere, for_stimulus, for_person], 0).clip(max=1)


def _repeated_run(trial: Array, chance: Array) -> tuple[int, int] | None:
    """The starts of two runs of the same trials, each run twice as long as the last."""
    surprise = np.r_[0, np.cumsum(-np.log(chance))]
    windows, length = trial, 1
    while len(windows) > length and (again := pd.Series(windows).duplicated().to_numpy()).any():
        evidence = (surprise[length:] - surprise[:-length]) * again
        if length >= FEWEST and (sure := evidence > np.log(len(trial) ** 2 / UNLIKELY)).any():
            return (windows == windows[sure.argmax()]).argmax(), sure.argmax()
        pairs = windows[:-length] * len(trial) + windows[length:]
        windows, length = pd.factorize(pairs)[0], 2 * length
    return None


def _repeated_set(trial: Array, response: Array, place: Array) -> tuple[int, int] | None:
    """Two rows of a file or person that is mostly a copy, in any order, of another or of itself."""
    first = np.unique(trial, return_index=True)[1][trial]
    rows = np.flatnonzero((first != np.arange(len(trial))) & (_count(response) == _count(trial)))
    rows = rows[_count(trial)[rows] <= 4]
    pairs = pd.DataFrame({"first": place[first[rows]], "second": place[rows], "row": rows})
    sizes = np.bincount(place)
    for (a, b), own in pairs[_count(pairs["first"], pairs.second) >= 2 * FEWEST].groupby(
        ["first", "second"]
    ):
        if len(own) >= 0.8 * min(sizes[a], sizes[b]) / (2 if a == b else 1):
            return first[own.row.iloc[0]], own.row.iloc[0]
    return None


def _without_shared_conditions(trials: pd.DataFrame, values: list[str]) -> pd.DataFrame:
    """A person's trials of a condition may serve several groups, unless all of them do."""
    first_group = trials.groupby(_numbered(trials[["participant", *values]])).group.transform(
        "first"
    )
    shared = trials.group != first_group
    return trials[~shared | shared.groupby([trials.group, trials.participant]).transform("all")]


def find_copies(
    trials: pd.DataFrame, stimuli: list[str], responses: list[str], place: str
) -> Iterator[Notice]:
    """Stops at a copy. A single row that stands twice may be chance, and gets a notice."""
    trials = trials.dropna(subset=responses)
    trials = _without_shared_conditions(
        trials.drop_duplicates(["file", "line"]), stimuli + responses
    )
    if trials.empty:
        return
    trial, stimulus, response, person, source = (
        _numbered(trials[columns])
        for columns in (
            stimuli + responses,
            stimuli,
            responses,
            ["group", "participant"],
            ["group", "participant", "file"],
        )
    )
    if found := (
        _repeated_run(trial, _chance(trial, stimulus, response, person))
        or _repeated_set(trial, response, source)
    ):
        first, second = (
            "{file}, line {line} (participant {participant})".format_map(trials.iloc[row])
            for row in found
        )
        raise InputError(
            f"{second} starts a copy of the trials from {first}. They would count twice.\nLeave "
            f"one copy out of `path`, or list it under {place}.exclude. If both were really "
            "measured, add `confirmed: [repeats]`."
        )
    doubled = np.flatnonzero((np.diff(trial) == 0) & (np.diff(person) == 0)) + 1
    if len(doubled) and response.max() + 1 + len(doubled) > 0.99 * len(trial) > 2 * len(doubled):
        yield Notice(
            f"{len(doubled)} trial(s) repeat the row above them exactly, though responses hardly "
            "ever repeat otherwise. They may have been logged twice.",
            "repeats",
            "first in {file}, line {line}".format_map(trials.iloc[doubled[0]]),
        )
