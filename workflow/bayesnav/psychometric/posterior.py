"""Each curve's posterior, on a grid that closes in on it. A person's curves share one lapse rate.

A grid needs no start and no finite slope, so few trials and perfect separation do it no harm.
"""

from functools import cache
from itertools import pairwise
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
def _log_likelihood(x: Array, count: Array, right: Array, box: Array, tables: Tables) -> Array:
    """PSE × SD × lapse, at the middles of the box's cells, with the prior of the first two."""
    table = tables.log_right
    result, last = np.zeros((SIDE, SIDE, table.shape[1])), len(table) - 1
    for j in range(SIDE):
        rate = STEPS / np.exp(box[1, 0] + (j + 0.5) * (box[1, 1] - box[1, 0]) / SIDE)
        for i in range(SIDE):
            total, pse = result[i, j], box[0, 0] + (i + 0.5) * (box[0, 1] - box[0, 0]) / SIDE
            total += _log_prior(x, count, pse, STEPS / rate, tables.information)
            for level in range(len(x)):
                place = min(max((x[level] - pse) * rate + last / 2, 0), last - 1e-6)
                row, part = int(place), place - int(place)
                k, m = right[level], count[level] - right[level]
                if k:
                    low, high, a, b = table[row], table[row + 1], k * (1 - part), k * part
                    for lapse in range(len(total)):
                        total[lapse] += a * low[lapse] + b * high[lapse]
                if m:
                    low, high = table[last - row], table[last - row - 1]
                    a, b = m * (1 - part), m * part
                    for lapse in range(len(total)):
                        total[lapse] += a * low[lapse] + b * high[lapse]
    return result


@compiled
def _spare_cells(logs: Array, log_prior: Array) -> Array:
    """On each axis, those below and above the posterior that a closer grid can do without."""
    best, top = np.full((2, SIDE), -np.inf), -np.inf
    for i, j in np.ndindex(SIDE, SIDE):
        most = -np.inf
        for lapse in range(len(log_prior)):
            most = max(most, logs[i, j, lapse] + log_prior[lapse])
        best[0, i], best[1, j], top = max(best[0, i], most), max(best[1, j], most), max(top, most)
    spare = np.full((2, 2), float(SIDE))
    for axis, cell in np.ndindex(2, SIDE):
        if best[axis, cell] > top - NEGLIGIBLE:
            spare[axis, 0] = min(spare[axis, 0], max(cell - 1, 0))
            spare[axis, 1] = max(SIDE - 2 - cell, 0)
    return spare


@compiled
def _along_the_axes(logs: Array) -> Array:
    sums, top = np.zeros((2, SIDE, logs.shape[2])), logs.max()
    for i, j in np.ndindex(SIDE, SIDE):
        for lapse in range(logs.shape[2]):
            if logs[i, j, lapse] > top - 30:
                likelihood = np.exp(logs[i, j, lapse] - top)
                sums[0, i, lapse] += likelihood
                sums[1, j, lapse] += likelihood
    return sums


@compiled
def _closed_in(
    x: Array, count: Array, right: Array, box: Array, table: Tables, log_prior: Array
) -> Array:
    """Narrows the box to the posterior. Gives the likelihood along each of its axes, by lapse."""
    for zoom in range(MOST_ZOOMS):
        logs = _log_likelihood(x, count, right, box, table)
        spare = _spare_cells(logs, log_prior)
        most = max(spare[0, 0] + spare[0, 1], spare[1, 0] + spare[1, 1])
        if most < 0.3 * SIDE or zoom == MOST_ZOOMS - 1:
            break
        for axis in range(2):
            step = (box[axis, 1] - box[axis, 0]) / SIDE
            box[axis, 0] += step * spare[axis, 0]
            box[axis, 1] -= step * spare[axis, 1]
    return _along_the_axes(logs)


def _first_boxes(counts: Counts) -> Array:
    """Curve × (PSE, log SD) × (low, high). The PSE is sought up to half the stimuli's range beyond
    them, and the SD from a fifth of their spacing to three times their range.
    """
    x, starts, lasts = counts.stimulus, counts.curves[:-1], counts.curves[1:] - 1
    span, gaps = x[lasts] - x[starts], np.diff(x, append=0)
    gaps[lasts] = np.inf
    spacing = np.maximum(np.minimum.reduceat(gaps, starts), span / 100)
    ends = [[x[starts] - span / 2, x[lasts] + span / 2], np.log([spacing / 5, 3 * span])]
    return np.moveaxis(np.array(ends), -1, 0).copy()


def _summary(edges: Array, mass: Array) -> Array:
    """Of histograms on the last axis, which becomes: mean, variance, 2.5% and 97.5%."""
    mass, widths = mass / mass.sum(-1, keepdims=True), np.diff(edges)
    middles, before = edges[..., :-1] + widths / 2, mass.cumsum(-1) - mass
    mean = np.sum(mass * middles, -1)
    variance = np.sum(mass * (middles - mean[..., None]) ** 2, -1)
    shares = (((q - before) / (mass + 1e-300)).clip(0, 1) for q in (0.025, 0.975))
    limits = (edges[..., 0] + np.sum(widths * share, -1) for share in shares)
    return np.stack([mean, variance, *limits], -1)


def posterior(counts: Counts, lapse: float | None, curve: str) -> Posterior:
    edges = LAPSE_EDGES if lapse is None else np.full(2, float(lapse))
    prior = -np.diff((1 - edges) ** LAPSE_PRIOR) if lapse is None else np.ones(1)
    table, log_prior = _tables(tuple((edges[1:] + edges[:-1]) / 2), curve), np.log(prior)
    boxes = _first_boxes(counts)
    masses, lapses = np.empty((len(boxes), 2, SIDE)), np.empty((len(boxes), len(prior)))

    def closed_in(number: int) -> Array:
        rows = slice(*counts.curves[number : number + 2])
        return _closed_in(*(own[rows] for own in counts[:3]), boxes[number], table, log_prior)

    for first, end in pairwise(counts.people):
        sums = np.array([closed_in(number) for number in range(first, end)])
        evidence = sums[:, 0].sum(1) + 1e-300  # curve × lapse
        log_lapse = log_prior + np.log(evidence).sum(0)
        lapses[first:end] = np.exp(log_lapse - log_lapse.max())
        masses[first:end] = np.sum(sums * (lapses[first] / evidence)[:, None, None], -1)
    sides = np.linspace(boxes[..., 0], boxes[..., 1], SIDE + 1, axis=-1)
    pse, log_sd = _summary(sides, masses).swapaxes(0, 1)
    return Posterior(pse, log_sd, _summary(edges, lapses))
