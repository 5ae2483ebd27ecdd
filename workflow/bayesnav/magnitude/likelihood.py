"""The likelihood that all models of magnitudes and of triangles share.

On a scale where noise is constant, such as the log of a size, a response is what the model intends,
plus its condition's shift and Gaussian noise. A share of responses is wild, and falls anywhere.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.bounds import estimate_columns, flag_of
from bayesnav.core.comparisons import Row
from bayesnav.core.compiled import compiled
from bayesnav.core.likelihood import Fit, intervals, maximise

MOST_WILD = 0.2
OWN_NOISE = 30  # trials in every condition. With fewer, the conditions share their SDs


class Account(NamedTuple):
    """A model, as the likelihood sees it."""

    intend: Callable[..., Array]  # axis × trial, from a sequence and its own parameters
    ranges: Sequence[tuple[float, float]]
    named: Callable[..., Mapping[str, Numbers]] | None = None
    special_cases: Sequence[str] = ()


class Axis(NamedTuple):
    name: str
    period: float = 0  # of an angle


class Person(NamedTuple):
    """The responses that count, with the conditions end to end."""

    conditions: list[str]
    sequences: list[tuple[Any, Array]]  # each condition's, and which of its trials count
    responses: Array  # axis × trial
    axes: Sequence[Axis]
    is_one_observer: bool


@compiled
def _log_densities(
    responses: Array,
    intended: Array,
    values: Array,
    condition: Array,
    places: Array,
    periods: Array,
    anywhere: float,
) -> Array:
    """`places` are those of the shifts and of the log SDs among the values: axis × condition."""
    wild, shift_at, sd_at = values[-1], places[0], places[1]
    precisions = np.empty(sd_at.shape)
    heights = np.full(sd_at.shape[1], (1 - wild) / np.sqrt(2 * np.pi) ** len(periods))
    for axis, own in np.ndindex(sd_at.shape):
        precisions[axis, own] = np.exp(-values[sd_at[axis, own]])
        heights[own] *= precisions[axis, own]
    result = np.empty(len(condition))
    for t, own in enumerate(condition):
        squares = 0.0
        for axis, period in enumerate(periods):
            error = responses[axis, t] - intended[axis, t] - values[shift_at[axis, own]]
            error -= period * np.round(error / period) if period else 0
            squares += (error * precisions[axis, own]) ** 2
        result[t] = np.log(heights[own] * np.exp(-squares / 2) + wild * anywhere)
    return result


class Likelihood:
    """The search's values are the model's own, then the shifts, the log SDs and the wild share."""

    def __init__(self, person: Person, account: Account) -> None:
        self.person, self.account = person, account
        sizes = [use.sum() for _, use in person.sequences]
        self.condition, axes = np.repeat(np.arange(len(sizes)), sizes), len(person.axes)
        self.periods = np.array([axis.period for axis in person.axes], float)
        self.spans = np.where(self.periods, self.periods, np.ptp(person.responses, axis=1) + 1e-12)
        self.anywhere = 1 / self.spans.prod()  # the density of a wild response

        def places(start: int, rows: int, columns: int) -> Array:
            """Among the values, for each row and condition."""
            own = start + np.arange(rows * columns).reshape(rows, columns)
            return np.broadcast_to(own, (rows, len(sizes))).copy()

        observers = 1 if person.is_one_observer else len(sizes)
        self.own = places(0, len(account.ranges), observers)
        self.shifts = places(len(account.ranges) * observers, axes, len(sizes))
        self.sds = places(self.shifts.max() + 1, axes, len(sizes) if min(sizes) >= OWN_NOISE else 1)
        self._given = self.condition, np.array([self.shifts, self.sds]), self.periods, self.anywhere
        self._intended = lru_cache(64)(self._intended_anew)

    def _of_condition(self, condition: int, own: Sequence[float]) -> Array:
        sequence, use = self.person.sequences[condition]
        return self.account.intend(sequence, *own).compress(use, 1)

    def _intended_anew(self, values: tuple[float, ...]) -> Array:
        each = enumerate(np.array(values)[self.own].T.tolist())
        return np.concatenate([self._of_condition(*own) for own in each], 1)

    def intended(self, values: Array) -> Array:
        return self._intended(tuple(values[: self.shifts[0, 0]].tolist()))

    def log_densities(self, values: Array) -> Array:
        return _log_densities(self.person.responses, self.intended(values), values, *self._given)

    def _search_space(self) -> tuple[Array, Array]:
        """It starts from the best of a grid of the model's own parameters, by absolute errors."""
        start, low, high = np.zeros((3, self.sds.max() + 2))
        start[-1], low[-1], high[-1] = 0.02, 1e-4, MOST_WILD
        steps = (7, 7, 5, 3)[min(len(self.account.ranges), 3)]
        middles = (np.arange(steps) + 0.5) / steps
        grid = list(product(*(a + (b - a) * middles for a, b in self.account.ranges)))
        found = []
        for condition in range(len(self.person.conditions)):
            intended = np.array([self._of_condition(condition, own) for own in grid])
            errors = self.person.responses[:, self.condition == condition] - intended
            periods = self.periods[:, None]
            errors -= periods * np.round(errors / np.where(periods, periods, np.inf))
            shift = np.median(errors, -1)
            sd = 1.25 * np.abs(errors - shift[..., None]).mean(-1) + self.spans / 1e3
            found.append((shift, sd, np.log(sd).sum(1) * errors.shape[-1]))
        for condition, (shift, sd, cost) in enumerate(found):
            best = np.argmin(sum(own[2] for own in found) if self.person.is_one_observer else cost)
            own, shifts, sds = (
                places[:, condition] for places in (self.own, self.shifts, self.sds)
            )
            start[own], (low[own], high[own]) = (
                grid[best],
                np.reshape(self.account.ranges, (-1, 2)).T,
            )
            start[shifts], low[shifts], high[shifts] = shift[best] + np.outer(
                [0, -1, 1], self.spans
            )
            start[sds], low[sds], high[sds] = np.log([sd[best], self.spans / 1e3, 2 * self.spans])
        return start, np.array([low, high])

    def fit(self) -> Fit:
        start, self.bounds = self._search_space()
        return maximise(self.log_densities, start, self.bounds)

    def simulated(self, values: Array, rng: np.random.Generator) -> Person:
        real = self.person.responses
        mean = self.intended(values) + values[self.shifts][:, self.condition]
        responses = rng.normal(mean, np.exp(values[self.sds])[:, self.condition])
        anywhere = real.min(1)[:, None] + self.spans[:, None] * rng.random(real.shape)
        return self.person._replace(
            responses=np.where(rng.random(real.shape[1]) < values[-1], anywhere, responses)
        )

    def parameters(self, fit: Fit) -> Iterator[Row]:
        """A row for each, with its interval. `condition` is "" for one that all of them share."""
        every = np.array(
            [fit.values, *intervals(self.log_densities, fit, self.bounds), *self.bounds]
        )
        found: dict[tuple[str, str], Array] = {("", "wild"): every[:, -1]}
        for number, name in enumerate(self.person.conditions):
            own = every[:, self.own[:, number]].T
            named = (
                self.account.named(*own)
                if self.account.named
                else {f"parameter_{n + 1}": x for n, x in enumerate(own)}
            )
            where = "" if self.person.is_one_observer else name
            found |= {(where, key): np.asarray(values) for key, values in named.items()}
            for axis, shift, sd in zip(self.person.axes, self.shifts, self.sds, strict=True):
                found[name, f"shift{axis.name}"] = every[:, shift[number]]
                found[name if np.ptp(sd) else "", f"sd{axis.name}"] = np.exp(every[:, sd[number]])
        for (condition, parameter), (value, *ends) in found.items():
            flag = flag_of(value, ends[:2], ends[2:])
            yield {"condition": condition, "parameter": parameter} | estimate_columns(
                "value", value, ends[:2], flag
            )
