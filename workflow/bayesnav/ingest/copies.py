"""Trials that stand twice: in one file, across files, or under another id.

Coarse responses repeat by chance. So each trial gets a surprise, which is minus the log of the
chance that it would recur, and repeats are a copy only when their surprises add up to too much.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.errors import InputError
from bayesnav.core.notices import Notice

FEWEST = 4  # trials in a copy
UNLIKELY = 1e-5  # the chance of a false alarm that a dataset is allowed
PERSON = ["group", "participant"]
Pair = tuple[int, int]  # a row, and its copy


def _numbered(table: pd.DataFrame) -> Array:
    """The same number for rows that are alike."""
    return pd.factorize(pd.util.hash_pandas_object(table, index=False))[0]


def _count(*keys: Array) -> Array:
    """For each row, how many share its keys."""
    alike = _numbered(pd.DataFrame(dict(enumerate(keys))))
    return np.bincount(alike)[alike]


def _too_surprising(candidates: int) -> float:
    """Any candidate may match any other, and one of so many pairs may be unlucky."""
    return np.log(candidates**2 / UNLIKELY)


def _coarseness(stimuli: pd.DataFrame, response: pd.Series, person: Array) -> Array:
    """Each person's step between responses, over their scatter about a line through the stimuli."""
    design = stimuli.fillna(0).assign(intercept=1).to_numpy(float)
    errors = (response - design @ np.linalg.lstsq(design, response)[0]).groupby(person)
    scatter = (errors.quantile(0.75) - errors.quantile(0.25)).to_numpy()[person]
    given = pd.DataFrame({"person": person, "value": response}).drop_duplicates()
    given = given.sort_values("value")
    gaps = given.groupby("person").value.diff()
    step = gaps.groupby(given.person).min().fillna(np.inf).to_numpy()[person]
    return 1 / (scatter / step).clip(min=1)


def _surprise(keys: pd.DataFrame, stimuli: pd.DataFrame, responses: pd.DataFrame) -> Array:
    """From the most generous of several guesses at the chance of each trial's response."""
    trial, stimulus, person = keys.trial, keys.stimulus, keys.person.to_numpy()
    guesses = [
        # The trial and one repeat are not counted, as that may be the copy.
        10 * (_count(keys.response) - 2) / len(keys),
        2 * (_count(trial) - 2) / _count(stimulus),
        2 * (_count(trial, person) - 2) / _count(stimulus, person),
        np.prod([_coarseness(stimuli, responses[c], person) for c in responses], 0),
        # Whoever is exactly right agrees with everybody else who is.
        np.all([stimuli.eq(responses[c], axis=0).any(axis=1) for c in responses], 0),
    ]
    return -np.log(np.max(guesses, 0).clip(max=1))


def _repeated_run(trial: Array, surprise: Array) -> Pair | None:
    """The same trials in the same order. Looks at runs of 1, 2, 4, … trials."""
    total = np.r_[0, np.cumsum(surprise)]
    runs, length = trial, 1  # a number for the run that starts at each row
    while len(runs) > length and (again := pd.Series(runs).duplicated().to_numpy()).any():
        copied = again & (total[length:] - total[:-length] > _too_surprising(len(trial)))
        if length >= FEWEST and copied.any():
            return (runs == runs[copied.argmax()]).argmax(), copied.argmax()
        runs = pd.factorize(runs[:-length] * len(trial) + runs[length:])[0]
        length *= 2
    return None


def _repeated_whole(keys: pd.DataFrame, surprise: Array) -> Pair | None:
    """A sitting with just the trials of another, in any order, or with each of its own twice."""
    # Without the order, a distinct trial tells no more than a coin: its count agrees, or not.
    evidence = np.minimum(surprise, np.log(2)) * ~keys.duplicated(["sitting", "trial"])
    rows = keys.assign(
        evidence=evidence,
        content=pd.util.hash_array(keys.trial.to_numpy() + 1),  # whose sum ignores the order
        even=_count(keys.sitting, keys.trial) % 2 == 0,
    )
    sittings = rows.groupby("sitting").agg({"evidence": "sum", "content": "sum", "even": "all"})
    sittings = sittings[sittings.evidence > _too_surprising(len(sittings))]
    for sitting in sittings.index[sittings.even | sittings.content.duplicated()]:
        alike = sittings.index[sittings.content == sittings.content[sitting]]
        trial = keys.trial[keys.sitting == sitting].iloc[0]
        places = keys[keys.sitting.isin(alike) & (keys.trial == trial)]
        return places.index[0], places.index[-1]
    return None


def _repeated_mostly(keys: pd.DataFrame, surprise: Array) -> Pair | None:
    """A sitting whose trials nearly all stand earlier, in any order, in one other or in itself."""
    sitting, trial = keys.sitting.to_numpy(), keys.trial.to_numpy()
    first = np.unique(trial, return_index=True)[1][trial]
    # Without the order, any trial with the same stimulus could be the match.
    evidence = (surprise - np.log(_count(keys.stimulus, sitting))).clip(min=0)
    repeats = pd.DataFrame({"earlier": sitting[first], "later": sitting, "evidence": evidence})
    repeats = repeats[first != keys.index].reset_index(names="row")
    pairs = repeats.groupby(["earlier", "later"], as_index=False).agg(
        row=("row", "first"), repeats=("row", "size"), evidence=("evidence", "sum")
    )
    sizes = np.bincount(sitting)
    most = np.minimum(sizes[pairs.earlier], sizes[pairs.later]) / (
        1 + (pairs.earlier == pairs.later)
    )
    rows = pairs.row[
        (pairs.repeats >= 0.8 * most.clip(lower=FEWEST))
        & (pairs.evidence > _too_surprising(len(keys)))
    ]
    return (first[rows.min()], rows.min()) if len(rows) else None


def _without_shared_conditions(trials: pd.DataFrame, values: list[str]) -> pd.DataFrame:
    """A person's trials of a condition may serve several groups, unless all of them do."""
    alike = _numbered(trials[["participant", *values]])
    shared = trials.group != trials.group.groupby(alike).transform("first")
    return trials[~shared | shared.groupby([trials.group, trials.participant]).transform("all")]


def find_copies(
    trials: pd.DataFrame, stimuli: list[str], responses: list[str], place: str
) -> Iterator[Notice]:
    """Stops at a copy. A single row that stands twice may be chance, and gets a notice."""
    trials = trials.dropna(subset=responses).drop_duplicates(["file", "line"])
    trials = _without_shared_conditions(trials, stimuli + responses)
    if trials.empty:
        return
    columns = {"trial": stimuli + responses, "stimulus": stimuli, "response": responses}
    columns |= {"person": PERSON, "sitting": [*PERSON, "file"]}
    keys = pd.DataFrame({key: _numbered(trials[names]) for key, names in columns.items()})
    surprise = _surprise(keys, trials[stimuli], trials[responses])
    if found := (
        _repeated_run(keys.trial.to_numpy(), surprise)
        or _repeated_whole(keys, surprise)
        or _repeated_mostly(keys, surprise)
    ):
        first, second = (
            "{file}, line {line} (participant {participant})".format_map(trials.iloc[row])
            for row in found
        )
        raise InputError(
            f"{second} starts a copy of the trials from {first}. They would count twice.\nDelete "
            f"one copy, leave its file out of `path`, or list its id under {place}.exclude. If "
            "both were really measured, add `confirmed: [repeats]`."
        )
    neighbours = (keys.trial.diff() == 0) & (keys.person.diff() == 0)
    doubled = np.flatnonzero(neighbours & (surprise > np.log(100)))
    # Were chance behind them, it would have repeated many more rows that are not neighbours.
    elsewhere = keys.response.duplicated().sum() - len(doubled)
    if len(doubled) and elsewhere < min(0.01 * len(keys), 5 * len(doubled)):
        yield Notice(
            f"{len(doubled)} trial(s) repeat the row above them exactly, though responses hardly "
            "ever repeat otherwise. They may have been logged twice.",
            "repeats",
            "first in {file}, line {line}".format_map(trials.iloc[doubled[0]]),
        )
