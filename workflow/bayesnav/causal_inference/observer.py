"""One participant's trials, and the parameters that give them a likelihood."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bayesnav.causal_inference.densities import densities
from bayesnav.causal_inference.models import MODELS, estimates
from bayesnav.core.arrays import Array

FLOOR = 1e-12  # of the uniform density: without lapses, one wild response must not be impossible
MOST_BUTTONS = 40  # distinct responses. Any more count as a continuous scale
PILED_UP = 5  # responses at the very end of a scale show that it stops there


def buttons_of(responses: pd.Series) -> Array:
    """The responses that a dataset allows, or the ends of its scale."""
    values, counts = np.unique(responses, return_counts=True)
    if 2 < len(values) <= MOST_BUTTONS and len(responses) > 2 * len(values):
        return values
    return np.where(counts[[0, -1]] >= PILED_UP, values[[0, -1]], [-np.inf, np.inf])


class Parameters(NamedTuple):
    p_common: float
    lapse: float
    sd_motor: float
    mean_prior: float
    sd_prior: float
    sd_cue_b: float
    sd_cue_a: Array | Sequence[float]  # one for each level


class Trials(NamedTuple):
    """Trials that can be scored and simulated under any model, by its name.

    >>> rows = {"cue_a": [5.0], "cue_b": -5.0, "report": "cue_a", "level": "1", "response": 0.0}
    >>> trials = Trials.of(pd.DataFrame(rows), levels=["1"])
    >>> given = Parameters(0.5, 0, 0, mean_prior=0, sd_prior=1e6, sd_cue_b=2, sd_cue_a=[2])
    >>> np.exp(trials.log_densities("fusion", given)).round(4).tolist()  # 1/√(2π · 2)
    [0.2821]
    >>> trials.simulate("averaging", given, np.random.default_rng(0)).shape
    (1,)
    """

    values: Array  # trial × (the reported cue's position, the other's, the response)
    senses: Array  # trial × (reported, other): 0 for cue B, and from 1 cue A's levels
    limits: tuple[float, float]  # of a lapse's response
    edges: Array  # trial × 2: the responses that count as this one. A point, unless it is a button
    guessing: Array  # the likelihood of each response in a lapse
    buttons: Array  # or the two ends of a continuous scale, which are infinite if it has none

    @classmethod
    def of(
        cls, rows: pd.DataFrame, levels: list[str], buttons: ArrayLike = (-np.inf, np.inf)
    ) -> Self:
        on_b = (rows.report == "cue_b").to_numpy()[:, None]
        level = pd.Index(levels).get_indexer(rows.level).clip(min=0) + 1
        positions = rows[["cue_a", "cue_b"]].to_numpy()
        senses = np.column_stack([level, 0 * level])
        positions, senses = (np.where(on_b, pair[:, ::-1], pair) for pair in (positions, senses))
        values = np.column_stack([positions, rows.response])
        limits = (np.nanmin(values), np.nanmax(values))
        buttons = np.asarray(buttons, float)
        response, guessing = values[:, 2], np.full(len(values), 1 / np.ptp(limits))
        if len(buttons) > 2:
            between = np.r_[-np.inf, (buttons[1:] + buttons[:-1]) / 2, np.inf]
            pressed = buttons.searchsorted(response)
            edges, guessing[:] = between[pressed[:, None] + [0, 1]], 1 / len(buttons)
        else:
            at_end = response[:, None] == buttons
            edges = np.where(at_end, [-np.inf, np.inf], response[:, None])
            guessing[at_end.any(1)] = 1 / MOST_BUTTONS
        return cls(values, senses, limits, edges, guessing, buttons)

    def _observer(self, given: Parameters) -> tuple[Array, Array, float, float]:
        variances = np.array([given.sd_cue_b, *given.sd_cue_a], float)[self.senses] ** 2
        return (
            np.column_stack([self.values[:, :2], self.edges]) - given.mean_prior,
            variances,
            float(given.sd_prior**2),
            float(given.p_common),
        )

    def _attentive(self, model: str, given: Parameters) -> Array:
        return densities(MODELS[model], *self._observer(given), float(given.sd_motor**2))

    def _with_lapses(self, attentive: Array, lapse: float) -> Array:
        return np.log((1 - lapse) * attentive + (lapse + FLOOR) * self.guessing)

    def log_densities(self, model: str, given: Parameters) -> Array:
        return self._with_lapses(self._attentive(model, given), given.lapse)

    def for_search(self) -> Callable[[str, Parameters], Array]:
        """`log_densities` with a memory. A search changes one or two parameters at a time, and
        neither the lapse rate nor another level's SD changes a level's attentive responses.
        """
        levels = self.senses.max(1) - 1
        rows = {level: np.flatnonzero(levels == level) for level in np.unique(levels)}

        @lru_cache(32 * len(rows))
        def of_level(model: str, level: int, given: Parameters) -> Array:
            own = {name: getattr(self, name)[rows[level]] for name in ("values", "senses", "edges")}
            return self._replace(**own)._attentive(model, given)

        def log_densities(model: str, given: Parameters) -> Array:
            attentive = np.empty(len(levels))
            for level in rows:
                sds = (given.sd_cue_a[level],) * len(given.sd_cue_a)
                key = given._replace(lapse=0, sd_cue_a=sds)  # hashable, as its SDs are a tuple
                attentive[rows[level]] = of_level(model, level, key)  # type: ignore[arg-type]
            return self._with_lapses(attentive, given.lapse)

        return log_densities

    def simulate(self, model: str, given: Parameters, rng: np.random.Generator) -> Array:
        believed = given.mean_prior + estimates(MODELS[model], *self._observer(given), rng)
        responses = rng.normal(believed, given.sd_motor)
        low = min(self.limits[0], responses.min())
        high = max(self.limits[1], responses.max())
        lapses = rng.random(len(responses)) < given.lapse
        responses = np.where(lapses, rng.uniform(low, high, len(responses)), responses)
        if len(self.buttons) > 2:
            return self.buttons[np.abs(responses[:, None] - self.buttons).argmin(1)]
        return responses.clip(*self.buttons)
