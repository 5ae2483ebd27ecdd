"""One participant's trials, and the parameters that give them a likelihood."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bayesnav.causal_inference.densities import chance_of_same, densities
from bayesnav.causal_inference.models import CRITERION, MODELS, estimates
from bayesnav.causal_inference.settings import SAME, SIDES
from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled

FLOOR = 1e-12  # of the uniform density: without lapses, one wild response must not be impossible
MOST_BUTTONS = 40  # distinct responses. Any more count as a continuous scale
PLACE, SIDE, UNITY = range(3)  # what a trial asks for
PILED_UP = 5  # responses at the very end of a scale show that it stops there


def buttons_of(responses: pd.Series) -> Array:
    """The responses that a dataset allows, or the ends of its scale."""
    if responses.empty:
        return np.array([-np.inf, np.inf])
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
    criterion: float = 1
    # A cue at s is measured at gain·s + bias, with the variance sd²·(1 + growth·s²). Here s counts
    # from the middle of the positions, and the observer knows of the variance alone.
    growth_cue_a: float = 0
    growth_cue_b: float = 0
    bias_cue_a: float = 0
    bias_cue_b: float = 0
    gain_cue_a: float = 1
    gain_cue_b: float = 1


@compiled
def _as_sensed(
    positions: Array,
    senses: Array,
    edges: Array,
    middle: float,
    sds: Array,
    of_cues: Array,
    origin: float,
) -> tuple[Array, Array]:
    """Each trial's mean measurements and response limits, from `origin`; and the two variances."""
    trials, variances = np.empty((len(senses), 4)), np.empty((len(senses), 2))
    for t in range(len(senses)):
        for place in range(2):
            sense, s = senses[t, place], positions[t, place] - middle
            cue = min(sense, 1)
            growth, gain, bias = of_cues[cue, 0], of_cues[cue, 1], of_cues[cue, 2]
            trials[t, place] = middle + gain * s + bias - origin
            trials[t, 2 + place] = edges[t, place] - origin
            variances[t, place] = sds[sense] ** 2 * (1 if np.isnan(s) else 1 + growth * s**2)
    return trials, variances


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
    tasks: Array
    middle: float  # of the positions

    @classmethod
    def of(
        cls, rows: pd.DataFrame, levels: list[str], buttons: ArrayLike = (-np.inf, np.inf)
    ) -> Self:
        on_b = rows.report.str.endswith("_b").to_numpy(bool)[:, None]
        tasks = np.select([rows.report.isin(SIDES), rows.report == SAME], [SIDE, UNITY], PLACE)
        level = pd.Index(levels).get_indexer(rows.level).clip(min=0) + 1
        positions = rows[["cue_a", "cue_b"]].to_numpy()
        senses = np.column_stack([level, 0 * level])
        positions, senses = (np.where(on_b, pair[:, ::-1], pair) for pair in (positions, senses))
        values = np.column_stack([positions, rows.response])
        places = np.r_[positions.ravel(), values[tasks == PLACE, 2]]
        limits = (np.nanmin(places), np.nanmax(places))
        buttons = np.asarray(buttons, float)
        response, guessing = values[:, 2], np.full(len(values), 1 / np.ptp(limits))
        if len(buttons) > 2:
            between = np.r_[-np.inf, (buttons[1:] + buttons[:-1]) / 2, np.inf]
            pressed = buttons.searchsorted(response).clip(max=len(buttons) - 1)
            edges, guessing[:] = between[pressed[:, None] + [0, 1]], 1 / len(buttons)
        else:
            at_end = response[:, None] == buttons
            edges = np.where(at_end, [-np.inf, np.inf], response[:, None])
            guessing[at_end.any(1)] = 1 / MOST_BUTTONS
        edges[tasks != PLACE], guessing[tasks != PLACE] = (0, np.inf), 0.5
        middle = (np.nanmin(positions) + np.nanmax(positions)) / 2
        return cls(values, senses, limits, edges, guessing, buttons, tasks, middle)

    def taken(self, rows: Array) -> Self:
        fields = ("values", "senses", "edges", "guessing", "tasks")
        return self._replace(**{name: getattr(self, name)[rows] for name in fields})

    def _observer(self, model: str, given: Parameters) -> tuple[Array, Array, float, float]:
        of_cues = np.array(
            [
                [given.growth_cue_b, given.gain_cue_b, given.bias_cue_b],
                [given.growth_cue_a, given.gain_cue_a, given.bias_cue_a],
            ],
            float,
        )
        sds = np.array([given.sd_cue_b, *given.sd_cue_a], float)
        trials = self.values, self.senses, self.edges, float(self.middle)
        sensed, variances = _as_sensed(*trials, sds, of_cues, float(given.mean_prior))
        return (
            sensed,
            variances,
            float(given.sd_prior**2),
            float(given.criterion if MODELS[model].fast == CRITERION else given.p_common),
        )

    def _attentive(self, model: str, given: Parameters) -> Array:
        """For trials of one task: the response's density, or the chance of "right" or "same"."""
        observer = MODELS[model], *self._observer(model, given)
        if self.tasks[0] == UNITY:
            return chance_of_same(*observer)
        return densities(*observer, float(given.sd_motor**2) * (self.tasks[0] == PLACE))

    def log_densities(self, model: str, given: Parameters) -> Array:
        return self.for_search()(model, given)

    def _parts(self) -> Iterator[tuple[int, Array, Self, Array]]:
        """For each level and task: its rows, the distinct trials among them, and each row's."""
        levels = self.senses.max(1) - 1
        for level, task in np.unique(np.c_[levels, self.tasks], axis=0):
            rows = np.flatnonzero((levels == level) & (self.tasks == task))
            keys = np.c_[self.values[:, :2], self.edges, self.senses][rows]
            _, first, each = np.unique(np.nan_to_num(keys, nan=1e300), True, True, axis=0)
            yield level, rows, self.taken(rows[first]), each

    def for_search(self) -> Callable[[str, Parameters], Array]:
        """`log_densities` with a memory. A search changes one or two parameters at a time, and
        neither the lapse rate nor another level's SD changes a level's attentive responses.
        """
        parts = list(self._parts())
        is_other = (self.tasks != PLACE) & (self.values[:, 2] == 0)

        @lru_cache(48 * len(parts))
        def of_part(model: str, part: int, given: Parameters) -> Array:
            return parts[part][2]._attentive(model, given)

        def log_densities(model: str, given: Parameters) -> Array:
            attentive = np.empty(len(self.tasks))
            for part, (level, rows, own, each) in enumerate(parts):
                # As a key, its SDs must be a tuple.
                sds = (given.sd_cue_a[level],) * len(given.sd_cue_a)
                motor = given.sd_motor if own.tasks[0] == PLACE else 0
                key = given._replace(lapse=0, sd_motor=motor, sd_cue_a=sds)
                attentive[rows] = of_part(model, part, key)[each]  # type: ignore[arg-type]
            attentive = np.where(is_other, np.abs(1 - attentive), attentive)
            return np.log((1 - given.lapse) * attentive + (given.lapse + FLOOR) * self.guessing)

        return log_densities

    def simulate(self, model: str, given: Parameters, rng: np.random.Generator) -> Array:
        believed, weight = estimates(MODELS[model], *self._observer(model, given), rng)
        believed += given.mean_prior
        responses = rng.normal(believed, given.sd_motor)
        low = min(self.limits[0], responses.min())
        high = max(self.limits[1], responses.max())
        lapses = rng.random(len(responses)) < given.lapse
        responses = np.where(lapses, rng.uniform(low, high, len(responses)), responses)
        if len(self.buttons) > 2:
            responses = self.buttons[np.abs(responses[:, None] - self.buttons).argmin(1)]
        else:
            responses = responses.clip(*self.buttons)
        if (self.tasks == PLACE).all():
            return responses
        luck = rng.random(len(responses))
        same = weight > 0.5 if MODELS[model].p_common is None else luck < given.p_common
        chosen = np.where(lapses, luck < 0.5, np.where(self.tasks == SIDE, believed > 0, same))
        return np.where(self.tasks == PLACE, responses, chosen)
