"""The two-state model's fit beside scipy's minimize over a plain loop. Tests use the loop too."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize

from bayesnav.benchmarks.timing import Row, compare
from bayesnav.core.arrays import Array, generator
from bayesnav.magnitude import accounts
from bayesnav.magnitude.likelihood import MOST_WILD, Likelihood, Person
from bayesnav.magnitude.settings import Magnitude, Simulation
from bayesnav.magnitude.simulate import simulate_dataset
from bayesnav.magnitude.trials import screen

PEOPLE = 5


def one_person(trials: int, seed: int) -> Person:
    simulation = Simulation(
        participants=1, trials=trials, model="two_state", conditions={"one": {}}
    )
    dataset = Magnitude(kind="magnitude", simulate=simulation)
    table = screen(simulate_dataset(dataset, generator(seed)), dataset, "")
    return next(iter(accounts.people(table, dataset).values()))


def plain_fit(person: Person) -> float:
    """The greatest log likelihood found."""
    stimuli, responses = person.sequences[0][0].tolist(), person.responses[0].tolist()
    anywhere = 1 / (max(responses) - min(responses))

    def cost(values: Array) -> float:
        v, q, shift, sd, wild = values.tolist()
        mean, p, total = stimuli[0], math.inf, 0.0
        for z, response in zip(stimuli, responses, strict=True):
            trust, surprise = 1 / (p + v + 1), z - mean
            error = (response - (z - surprise * trust) - shift) / sd
            attentive = math.exp(-(error**2) / 2) / (sd * math.sqrt(2 * math.pi))
            total -= math.log((1 - wild) * attentive + wild * anywhere)
            gain = 1 - (v + 1) * trust
            mean, p = mean + gain * surprise, gain * (v + 1) + q
        return total

    bounds = [(0, None), (0, None), (None, None), (1e-3, None), (1e-4, MOST_WILD)]
    return -minimize(cost, [1, 1, 0, 0.2, 0.02], bounds=bounds).fun


def _row(trials: int, seed: int) -> Row:
    people = [one_person(trials, seed + number) for number in range(PEOPLE)]
    account = accounts.accounts()["two_state"]

    def ours() -> Array:
        return np.array([Likelihood(own, account).fit().log_likelihood for own in people])

    task = "fit the two-state model by its likelihood", f"{PEOPLE} fits × {trials} trials"
    row = compare(*task, ours, "minimize over a per-trial loop", lambda: [*map(plain_fit, people)])
    return row | {"share_worse": np.mean(ours() < np.array([*map(plain_fit, people)]) - 0.01)}


def rows(seed: int) -> Iterator[Row]:
    return (_row(trials, seed) for trials in (100, 800, 10_000))
