"""Fit each model to all people, and score it on people whom it has not seen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from bayesnav.core.arrays import Array
from bayesnav.core.bounds import estimate_columns, flag_of
from bayesnav.core.comparisons import Row, holm
from bayesnav.core.likelihood import Fit, best_of, intervals, maximise
from bayesnav.core.statistics import Estimate, mean_estimate
from bayesnav.rooms.conditions import condition_by_room
from bayesnav.rooms.people.models import (
    HABIT_RANGES,
    MODELS,
    USUAL_HABITS,
    Block,
    Habits,
    log_densities,
    with_habits,
)
from bayesnav.rooms.people.names import OBSERVER
from bayesnav.rooms.people.surface import Runs, Surface, settings_at
from bayesnav.rooms.settings import Experiment

MOST_FOLDS = 8
HABITS = len(Habits._fields)


class Model(NamedTuple):
    """Its values are the habits, and then its own."""

    predict: Callable[[Block, Array], tuple[Array, Array]]  # a mean, and each axis's variance
    ranges: Array  # low and high × own parameter

    @property
    def bounds(self) -> Array:
        return np.hstack([HABIT_RANGES, self.ranges])

    def log_densities(self, blocks: list[Block], values: Array) -> Array:
        habits, own = Habits(*values[:HABITS]), values[HABITS:]
        return np.concatenate([log_densities(b, *self.predict(b, own), habits) for b in blocks])

    def fitted(self, blocks: list[Block], start: Array | None = None) -> Fit:
        low, high = self.ranges
        starts = [np.r_[USUAL_HABITS, low + share * (high - low)] for share in (0.25, 0.75)]
        return best_of(
            maximise(lambda values: self.log_densities(blocks, values), own, self.bounds)
            for own in (starts[: 1 + len(low)] if start is None else [start])
        )


def _rival(name: str) -> Model:
    _, mean, ranges = MODELS[name]
    return Model(lambda block, own: (mean(block, *own), np.zeros(2)), np.reshape(ranges, (-1, 2)).T)


def _observer(runs: Runs, kept: Array | slice = slice(None)) -> Model:
    rooms = runs.trials[kept].groupby("room")
    surfaces = {name: Surface.of(own, runs.places) for name, own in rooms}
    return Model(
        lambda block, own: surfaces[block.condition.actual].at(own, block.targets, block.start),
        np.outer([-1, 1], np.ones(runs.places.shape[1])),
    )


def blocks_of(experiment: Experiment, trials: pd.DataFrame) -> list[Block]:
    conditions = condition_by_room(experiment)
    return [Block.of(own, conditions[name]) for name, own in trials.groupby("room")]


class Validated(NamedTuple):
    fit: Fit  # to everybody
    limits: Array  # 95%, by a jackknife over the folds, or the likelihood's if those are wider
    bounds: Array
    held_out: pd.Series  # each person's log likelihood
    # What a finite simulation takes from their mean. More people do not shrink it.
    handicap: Estimate


def validated(name: str, blocks: list[Block], runs: Runs) -> Validated:
    """A fold leaves out some people and some of the observer's runs, so that the margins hold
    the noise of both.
    """
    model = _observer(runs) if name == OBSERVER else _rival(name)
    fit, values, scores, means = model.fitted(blocks), [], [], []
    count = len(np.unique(np.concatenate([block.person for block in blocks])))
    folds = min(count, MOST_FOLDS)
    for fold in range(folds):
        seen, unseen = (
            [block.only((block.person % folds == fold) == out) for block in blocks]
            for out in (False, True)
        )
        own = (
            _observer(runs, np.arange(len(runs.trials)) % folds != fold)
            if name == OBSERVER
            else model
        )
        values.append(own.fitted(seen, fit.values).values)
        means.append(own.log_densities(blocks, fit.values).sum() / count)
        people = np.concatenate([block.person for block in unseen])
        scores.append(pd.Series(own.log_densities(unseen, values[-1])).groupby(people).sum())
    margins = stdtrit(folds - 1, 0.975) * np.sqrt((folds - 1) * np.var(values, 0))
    low, high = intervals(lambda values: model.log_densities(blocks, values), fit, model.bounds)
    limits = np.minimum(low, fit.values - margins), np.maximum(high, fit.values + margins)
    # The jackknife's bias, for a fold's share of the runs, and its standard error.
    lost = folds * (fit.log_likelihood / count - np.mean(means))
    handicap = Estimate(lost, np.sqrt((folds - 1) * np.var(means)), folds - 1)
    held_out = pd.concat(scores).sort_index()
    return Validated(fit, np.clip(limits, *model.bounds), model.bounds, held_out, handicap)


def parameters(experiment: Experiment, found: Validated, column: str) -> pd.DataFrame:
    """The observer's settings and the habits, each in its own unit."""

    def natural(values: Array) -> dict[str, float]:
        habits = Habits(*values[:HABITS])._asdict()
        habits["sd"] = np.exp(habits.pop("log_sd"))
        return settings_at(experiment, values[HABITS:]) | habits

    value, low, high, least, most = map(natural, (found.fit.values, *found.limits, *found.bounds))
    return pd.DataFrame(
        {"parameter": name}
        | estimate_columns(
            column,
            value[name],
            (low[name], high[name]),
            flag_of(value[name], (low[name], high[name]), (least[name], most[name])),
        )
        for name in value
    )


def rivals(found: dict[str, Validated]) -> pd.DataFrame:
    """Each model's held-out log likelihood a person, less the observer's."""

    def rows() -> Iterator[Row]:
        for name, own in found.items():
            row = {"model": name, "n": len(own.held_out), "converged": own.fit.converged}
            row["held_out"] = own.held_out.mean() + own.handicap.value
            if name != OBSERVER:
                leads = own.held_out - found[OBSERVER].held_out
                lead = mean_estimate(leads).less(found[OBSERVER].handicap)
                row |= lead.columns("lead") | lead.test | {"effect_size": lead.value / leads.std()}
            yield row

    table = pd.DataFrame(rows())
    return table.assign(p_holm=holm(table.p_value.to_numpy()))


def as_people_would(
    experiment: Experiment, predicted: pd.DataFrame, habits: Habits, rng: np.random.Generator
) -> list[Block]:
    """The observer's own responses, with swaps, lapses and the other habits added."""
    blocks = []
    for block in blocks_of(experiment, predicted):
        aimed, n = block.response, len(block.person)
        weights, mean, variance = with_habits(block, aimed, np.zeros(2), habits)
        # A swap is a trial whose label names another target than the one that was sought.
        named = np.array([rng.choice(len(own), p=own) for own in weights])
        targets = block.targets.copy()
        targets[np.arange(n), named], targets[:, 0] = (
            block.targets[:, 0],
            block.targets[np.arange(n), named],
        )
        response = rng.normal(mean, np.sqrt(variance))
        lapsed = rng.random(n) < habits.lapses
        response[lapsed] = block.condition.room.extent * rng.uniform(
            -0.5, 0.5, (lapsed.sum(), 1, 2)
        )
        blocks.append(block._replace(targets=targets, response=response))
    return blocks
