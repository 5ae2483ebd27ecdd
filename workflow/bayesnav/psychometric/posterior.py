"""Each curve's posterior, on a grid that closes in on it. A person's curves share one lapse rate.

A grid needs no start and no finite slope, so few trials and perfect separation do it no harm.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.psychometric.curves import CURVES, chance_of_right
from bayesnav.psychometric.settings import MOST_LAPSES

SIDE, MOST_ZOOMS, NEGLIGIBLE = 21, 12, 9.0  # the last in log posterior
REACH, STEPS = 12, 200  # of the table of log probabilities: in SDs, and its rows in each
LAPSE_EDGES = MOST_LAPSES * np.linspace(0, 1, 17) ** 2
LAPSE_PRIOR = 10  # Beta(1, 10)


class Counts(NamedTuple):
    """Curves end to end, each in the order of its stimuli, and each person's curves together."""

    stimulus: Array
    count: Array  # type: ignore[assignment]
    right: Array
    curves: Array  # where each starts, and then the end
    people: Array  # the same, among the curves


class Posterior(NamedTuple):
    """Each is curve × (mean, variance, 2.5%, 97.5%)."""

    pse: Array
    log_sd: Array
    lapse: Array


class Tables(NamedTuple):
    """Over z, the stimulus in SDs from the PSE."""

    log_right: Array  # z × lapse. That of "left" is the same at −z
    information: Array  # of one trial, without lapses


@cache
def _tables(lapses: tuple[float, ...], curve: str) -> Tables:
    z, (rise, density, _) = np.linspace(-REACH, REACH, 2 * REACH * STEPS + 1), CURVES[curve]
    log_right = np.log(chance_of_right(z[:, None], 0, 1, np.array(lapses), curve))
    return Tables(log_right, density(z) ** 2 / (rise(z) * rise(-z)))


@compiled
def _log_prior(x: Array, count: Array, pse: float, sd: float, information: Array) -> float:
    """Jeffreys' prior for the PSE and the log SD, times the SD.

    It falls away where the stimuli could not tell curves apart. Under a flat prior such curves pull
    the estimates, and a staircase of 40 trials gives twice the true SD.
    """
    a = b = c = 0.0
    for level in range(len(x)):
        z = min(max((x[level] - pse) / sd, -REACH), REACH)
        weight = count[level] * information[int((z + REACH) * STEPS + 0.5)]
        a, b, c = a + weight, b + weight * z, c + weight * z**2
    return np.log(max(a * c - b**2, 1e-300)) / 2


@compiled
def _log_likelihood(
    x: Array, count: Array, right: Array, pses: Array, log_sds: Array, tables: Tables
) -> Array:
    """PSE × SD × lapse, with the prior of the first two."""
    table = tables.log_right
    result, last = np.zeros((SIDE, SIDE, table.shape[1])), len(table) - 1
    for j in range(SIDE):
        rate = STEPS / np.exp(log_sds[j])
        for i in range(SIDE):
            total = result[i, j]
            total += _log_prior(x, count, pses[i], STEPS / rate, tables.information)
            for level in range(len(x)):
                place = min(max((x[level] - pses[i]) * rate + last / 2, 0), last - 1e-6)
                row, part = int(place), place - int(place)
                k, m = right[level], count[level] - right[level]
                if k:
                    low, high, a, b = table[row], table[row + 1], k * (1 - part), k * part
                    for lapse in range(len(total)):
                        total[lapse] += a * low[lapse] + b * high[lapse]
                if m:
                    low, high, a, b = (
                        table[last - row],
                        table[last - row - 1],
                        m * (1 - part),
                        m * part,
                    )
                    for lapse in range(len(total)):
                        total[lapse] += a * low[lapse] + b * high[lapse]
    return result


@compiled
def _middles(low: float, high: float) -> Array:
    return low + (np.arange(SIDE) + 0.5) * (high - low) / SIDE


@compiled
def _closed_in(
    x: Array, count: Array, right: Array, table: Tables, log_prior: Array
) -> tuple[Array, Array]:
    """The box that holds the posterior, and the likelihood along each of its axes, by lapse.

    The PSE is sought up to half the stimuli's range beyond them, and the SD
    from a fifth of their spacing to three times their range.
    """
    span = x[-1] - x[0]
    spacing = max(np.diff(x).min(), span / 100)
    box = np.array([[x[0] - span / 2, x[-1] + span / 2], [np.log(spacing / 5), np.log(3 * span)]])
    for zoom in range(MOST_ZOOMS):
        logs = _log_likelihood(
            x, count, right, _middles(box[0, 0], box[0, 1]), _middles(box[1, 0], box[1, 1]), table
        )
        best = np.full((2, SIDE), -np.inf)
        for i in range(SIDE):
            for j in range(SIDE):
                most = -np.inf
                for lapse in range(len(log_prior)):
                    most = max(most, logs[i, j, lapse] + log_prior[lapse])
                best[0, i], best[1, j] = max(best[0, i], most), max(best[1, j], most)
        inner = box.copy()
        for axis in range(2):
            held = np.flatnonzero(best[axis] > best[axis].max() - NEGLIGIBLE)
            step = (box[axis, 1] - box[axis, 0]) / SIDE
            inner[axis, 0] += step * max(held[0] - 1, 0)
            inner[axis, 1] -= step * max(SIDE - 2 - held[-1], 0)
        if (
            (inner[:, 1] - inner[:, 0]) > 0.7 * (box[:, 1] - box[:, 0])
        ).all() or zoom == MOST_ZOOMS - 1:
            break
        box = inner
    sums, top = np.zeros((2, SIDE, len(log_prior))), logs.max()
    for i in range(SIDE):
        for j in range(SIDE):
            for lapse in range(len(log_prior)):
                if logs[i, j, lapse] > top - 30:
                    likelihood = np.exp(logs[i, j, lapse] - top)
                    sums[0, i, lapse] += likelihood
                    sums[1, j, lapse] += likelihood
    return box, sums


@compiled
def _summary(edges: Array, mass: Array) -> Array:
    mass, middles = mass / mass.sum(), (edges[1:] + edges[:-1]) / 2
    mean = np.sum(mass * middles)
    below = np.concatenate((np.zeros(1), np.cumsum(mass)))
    low, high = np.interp(np.array([0.025, 0.975]), below, edges)
    return np.array([mean, np.sum(mass * (middles - mean) ** 2), low, high])


@compiled
def _summaries(counts: Counts, table: Tables, prior: Array, lapse_edges: Array) -> Array:
    result = np.empty((3, len(counts.curves) - 1, 4))
    for person in range(len(counts.people) - 1):
        curves, grids = range(counts.people[person], counts.people[person + 1]), []
        log_lapse = np.log(prior)
        for curve in curves:
            a, b = counts.curves[curve], counts.curves[curve + 1]
            grids.append(
                _closed_in(
                    counts.stimulus[a:b], counts.count[a:b], counts.right[a:b], table, np.log(prior)
                )
            )
            log_lapse += np.log(grids[-1][1][0].sum(0) + 1e-300)
        lapse = np.exp(log_lapse - log_lapse.max())
        for curve in curves:
            box, sums = grids[curve - counts.people[person]]
            weights = lapse / (sums[0].sum(0) + 1e-300)
            for axis in range(2):
                edges = np.linspace(box[axis, 0], box[axis, 1], SIDE + 1)
                result[axis, curve] = _summary(edges, (sums[axis] * weights).sum(1))
            result[2, curve] = _summary(lapse_edges, lapse)
    return result


def posterior(counts: Counts, lapse: float | None, curve: str) -> Posterior:
    edges = LAPSE_EDGES if lapse is None else np.full(2, float(lapse))
    prior = -np.diff((1 - edges) ** LAPSE_PRIOR) if lapse is None else np.ones(1)
    table = _tables(tuple((edges[1:] + edges[:-1]) / 2), curve)
    return Posterior(*_summaries(counts, table, prior, edges))
