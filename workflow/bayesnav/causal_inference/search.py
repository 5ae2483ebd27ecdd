"""The search for one participant's likeliest parameters."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

from bayesnav.causal_inference.models import CRITERION, MODELS
from bayesnav.causal_inference.observer import PLACE, UNITY, Parameters, Trials
from bayesnav.causal_inference.settings import CausalInference
from bayesnav.core.arrays import Array
from bayesnav.core.likelihood import Fit, best_of, maximise

SURE = 7  # the bound on the log odds of p_common
CRITERION_AT = 10  # in the search's values
# Each assumption that the data may choose, and the places of its parameters.
EXTRAS = {"eccentric_noise": slice(4, 6), "cue_biases": slice(6, 10)}
STEMS = {"eccentric_noise": ("growth_",), "cue_biases": ("bias_", "gain_")}  # of their names
Fits = dict[tuple[str, frozenset[str]], Fit]  # by model and extras


def infers(model: str) -> bool:
    return MODELS[model].p_common is None


def unused_threshold(model: str) -> str:
    """A model decides by one of these two parameters."""
    return "p_common" if MODELS[model].fast == CRITERION else "criterion"


def parameters(values: Array) -> Parameters:
    """The search runs on log odds, logs, and a variance for the motor noise, which may be 0."""
    odds, lapse, motor, mean = values[:4].tolist()
    criterion, prior, sd_b, *sds_a = np.exp(values[CRITERION_AT:]).tolist()
    extras = values[4:CRITERION_AT].tolist()
    return Parameters(
        expit(odds), lapse, np.sqrt(motor), mean, prior, sd_b, sds_a, criterion, *extras
    )


def _search_space(trials: Trials, levels: int, dataset: CausalInference) -> tuple[Array, Array]:
    """A start and bounds, in the data's own scale."""
    placed = trials.tasks == PLACE
    own, _, response = trials.values[placed].T
    size = np.nanstd(np.r_[trials.values[:, :2].ravel(), response])
    middle = float(np.nanmean(trials.values[:, :2]))
    # Responses on a coarse scale carry their rounding as noise, or the density could grow without
    # end.
    steps = np.diff(np.unique(response))
    rounding = steps.min() ** 2 / 12 if len(steps) and len(trials.buttons) == 2 else 0
    errors = pd.Series(np.abs(response - own)).groupby(trials.senses[placed, 0]).median() * 1.5
    sds = errors.reindex(range(levels + 1), fill_value=size / 4).clip(size / 50, size)
    motor = dataset.sd_motor if placed.any() else 0
    ranges: list[Array | tuple[float, ...]] = [
        (0, -SURE, SURE),
        (0.01, 0, 0.5) if dataset.lapse is None else (dataset.lapse,) * 3,
        (sds.min() ** 2 / 4, rounding, size**2 + rounding)
        if motor is None
        else (motor**2 + rounding,) * 3,
        (middle, middle - 5 * size, middle + 5 * size)
        if dataset.mean_prior is None
        else (dataset.mean_prior,) * 3,
        *[(0, 0, 20 / size**2)] * 2,
        *[(0, -2 * size, 2 * size)] * 2,
        (1, 0.2, 3),
        (1, 0.2, 3) if placed.any() else (1, 1, 1),  # choices alone have no scale
        np.log(size * np.array([1, 0.01, 20])),
        np.log(size * np.array([1.5, 0.02, 50])),
        *(np.log([sd, size / 500, size * 20]) for sd in sds),
    ]
    start, *bounds = np.array(ranges).T
    return start, np.array(bounds)


class Search:
    """One participant's fits, each of which is made once."""

    def __init__(
        self, trials: Trials, levels: int, dataset: CausalInference, fits: Fits | None = None
    ) -> None:
        self.start, self._bounds = _search_space(trials, levels, dataset)
        self._remembering, self._has_unity = trials.for_search(), (trials.tasks == UNITY).any()
        self.fits = fits or {}

    def log_densities(self, model: str, values: Array) -> Array:
        return self._remembering(model, parameters(values))

    def bounds(self, model: str, extras: frozenset[str]) -> Array:
        """Equal ones fix what this model does not use."""
        unused = np.full(len(self.start), False)
        for name in EXTRAS.keys() - extras:
            unused[EXTRAS[name]] = True
        by_criterion = MODELS[model].fast == CRITERION
        unused[0] = by_criterion or not (infers(model) or self._has_unity)
        unused[CRITERION_AT] = not by_criterion
        return np.where(unused, self.start, self._bounds)

    def _starts(self, model: str, extras: frozenset[str]) -> list[Array]:
        """What is already fitted, and that with other leanings toward one cause."""
        bases = [self.start, *(fit.values for fit in self.fits.values())]
        if infers(model) and not any(name == model for name, _ in self.fits):
            bases = [
                self.start,
                *(fit.values for (_, own), fit in self.fits.items() if own == extras),
            ]
            place = CRITERION_AT if MODELS[model].fast == CRITERION else 0
            changes = np.outer([-1, 0, 1], np.arange(len(self.start)) == place) * (
                0.7 if place else 2.2
            )
            bases += [
                np.where(np.arange(len(base)) == place, self.start, base) + change
                for base in bases
                for change in changes
            ]
        return list(np.clip(bases, *self.bounds(model, extras)))

    def fit(self, model: str, extras: frozenset[str]) -> Fit:
        """Fusion and segregation are quick, and the better is a start for the others."""
        if (model, extras) in self.fits:
            return self.fits[model, extras]
        nested = [self.fit(name, extras) for name in ("fusion", "segregation") if infers(model)]
        own, bounds = partial(self.log_densities, model), self.bounds(model, extras)
        fit = maximise(own, max(self._starts(model, extras), key=lambda x: own(x).sum()), bounds)
        if nested and fit.log_likelihood < (simple := best_of(nested)).log_likelihood:
            extreme = simple.values.copy()
            extreme[[0, CRITERION_AT]] = np.inf if simple is nested[0] else -np.inf
            fit = best_of([fit, maximise(own, extreme, bounds)])
        unused = (bounds[0] < bounds[1]) & ~fit.scores.any(
            1
        )  # as of a cue that no response draws on
        unused[[0, CRITERION_AT]] = False
        self.fits[model, extras] = fit._replace(parameters=fit.parameters - int(unused.sum()))
        return self.fits[model, extras]
