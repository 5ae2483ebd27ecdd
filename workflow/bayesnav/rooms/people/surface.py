"""The mean and variance of the observer's response, as smooth functions of trial and settings.

The observer has no likelihood in closed form. So it is run once, over settings that are spread
across their ranges, and its responses are regressed on them (a response surface).
"""

from itertools import combinations_with_replacement, product
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.stats import qmc

from bayesnav.core.arrays import Array
from bayesnav.core.parallel import side_by_side
from bayesnav.rooms.geometry import as_pairs
from bayesnav.rooms.observer import NOISE
from bayesnav.rooms.people.predictions import observers_of, points, responses
from bayesnav.rooms.settings import Experiment

BATCHES = 64  # of trials, each at its own settings


def settings_at(experiment: Experiment, place: Array) -> dict[str, float]:
    """From −1 to 1 spans each range of `fit`, on a log scale."""
    return {
        name: float(low * (high / low) ** ((share + 1) / 2))
        for (name, (low, high)), share in zip(experiment.fit.items(), place, strict=True)
    }


def at_once(experiment: Experiment) -> int:
    """How many batches' own images fit in `memory_gb`, at the settings that need most."""
    corners = product((-1, 1), repeat=len(experiment.fit))
    tried = (experiment.with_observer(**settings_at(experiment, np.array(c))) for c in corners)
    each = max(own.gigabytes for own in tried) * len(experiment.conditions)
    return max(int(experiment.memory_gb / each), 1)


class Runs(NamedTuple):
    trials: pd.DataFrame  # with the observer's responses, and the number of each one's `batch`
    places: Array  # batch × setting

    @classmethod
    def of(cls, experiment: Experiment, trials: pd.DataFrame, rng: np.random.Generator) -> Self:
        places = 2 * qmc.Sobol(max(len(experiment.fit), 1), rng=rng).random(BATCHES) - 1
        places, generators = places[:, : len(experiment.fit)], rng.spawn(BATCHES)
        size = 15 + 5 * len(experiment.fit)  # each setting adds to what there is to learn
        each = -(-size // trials.room.nunique())
        # Forks share one set of images if they can. Otherwise each renders its own.
        shared = observers_of(experiment) if experiment.fit.keys() <= NOISE else {}

        def run(number: int) -> pd.DataFrame:
            own = generators[number]
            batch = trials.groupby("room").sample(each, replace=True, random_state=own)
            batch = batch.assign(person=range(len(batch)), batch=number)
            tried = experiment.with_observer(**settings_at(experiment, places[number]))
            observers = {
                name: usual.with_noise_of(tried.observer) for name, usual in shared.items()
            }
            ends = responses(tried, observers or observers_of(tried), batch, own)
            return batch.assign(response_x=ends.real, response_y=ends.imag)

        batches = side_by_side(
            run, range(BATCHES), "settings", BATCHES if shared else at_once(experiment)
        )
        return cls(pd.concat(batches, ignore_index=True), places)


def _quadratic(places: Array) -> Array:
    terms = np.concatenate([np.ones((*places.shape[:-1], 1)), places], -1)
    pairs = combinations_with_replacement(range(terms.shape[-1]), 2)
    return np.stack([terms[..., i] * terms[..., j] for i, j in pairs], -1)


def _terms(target: Array, start: Array, axis: int) -> tuple[Array, Array]:
    """Those whose slopes change with the settings, and those whose slopes do not."""
    (t, s), other = (target[..., axis], start[..., axis]), 1 - axis
    steady = [np.ones_like(t), t * np.abs(t), target[..., other], start[..., other]]
    return np.stack([t, s], -1), np.stack(steady, -1)


def _log_linear(terms: Array, squares: Array) -> Array:
    """A gamma regression, which needs no weights on a log scale."""
    solver = np.linalg.pinv(terms)
    slopes = solver @ np.full(len(terms), np.log(squares.mean()))
    for _ in range(30):
        slopes += solver @ (squares / np.exp(terms @ slopes) - 1).clip(max=20) / 2
    return slopes


class Surface(NamedTuple):
    """For one room. Each field has a row for each axis."""

    changing: Array  # axis × term × term of the settings
    steady: Array
    log_variance: Array

    @classmethod
    def of(cls, trials: pd.DataFrame, places: Array) -> Self:
        settings = _quadratic(places[trials.batch])
        target, start, ends = (as_pairs(points(trials, n)) for n in ("target", "start", "response"))
        parts = []
        for axis in (0, 1):
            changing, steady = _terms(target, start, axis)
            products = (changing[..., None] * settings[:, None]).reshape(len(trials), -1)
            design = np.hstack([products, steady])
            slopes = np.linalg.lstsq(design, ends[:, axis])[0]
            spread = _log_linear(settings, (ends[:, axis] - design @ slopes) ** 2 + 1e-12)
            first, second = np.split(slopes, [products.shape[1]])
            parts.append((first.reshape(2, -1), second, spread))
        return cls(*map(np.array, zip(*parts, strict=True)))

    def at(self, place: Array, target: Array, start: Array) -> tuple[Array, Array]:
        """The mean, shaped like `target`, and each axis's variance."""
        settings, means = _quadratic(place), []
        target, start = np.broadcast_arrays(target, start)
        for axis in (0, 1):
            changing, steady = _terms(target, start, axis)
            means.append(changing @ (self.changing[axis] @ settings) + steady @ self.steady[axis])
        return np.stack(means, -1), np.exp(self.log_variance @ settings)
