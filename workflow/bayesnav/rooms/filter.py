"""The Bayes filter. A belief is a table of probabilities: heading × cell."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled, compiled_in_lanes
from bayesnav.core.lanes import exp
from bayesnav.rooms.grid import Grid
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.vision import LOG_STEP, Views

# Less belief than e^−(NEGLIGIBLE + PER_PHOTON · photons) becomes none: empty states cost nothing.
# A brighter image can overturn longer odds, so more is kept.
NEGLIGIBLE, PER_PHOTON = 22, 0.05
MOST_HELD = 50_000  # photons, whose sum of 16-bit steps fits in 32 bits with room to spare


@compiled
def occupied(row: Array) -> tuple[int, int]:
    start, stop = 0, len(row)
    while start < stop and row[start] == 0:
        start += 1
    while start < stop and row[stop - 1] == 0:
        stop -= 1
    return start, stop


@compiled_in_lanes
def _sum(row: Array) -> float:
    total = 0.0
    for cell in range(len(row)):
        total += row[cell]
    return total


@compiled
def _turned(belief: Array, turn: float, sd: float) -> Array:
    headings, result = len(belief), np.zeros_like(belief)
    first, weights = kernel(turn * headings / (2 * np.pi), sd * headings / (2 * np.pi))
    for heading in range(headings):
        start, stop = occupied(belief[heading])
        source = belief[heading, start:stop]
        for tap in range(len(weights)):
            target, weight = result[(heading + first + tap) % headings, start:stop], weights[tap]
            for cell in range(len(source)):
                target[cell] += weight * source[cell]
    return result


@compiled
def _shift(row: Array, after: Array, grid: Grid, axis: int, move: float, sd: float) -> None:
    """Along one axis, in place. What would pass a wall ends in the last place of `after`."""
    first, weights = kernel(move / grid.spacing[axis], sd / grid.spacing[axis])
    start, stop = occupied(row)
    before, farthest = row[start:stop], grid.moved.shape[1] // 2
    after[:] = 0
    for tap in range(len(weights)):
        ends = grid.moved[axis, farthest + min(max(first + tap, -farthest), farthest), start:stop]
        weight = weights[tap]
        for cell in range(len(before)):
            after[ends[cell]] += weight * before[cell]
    for cell in range(len(row)):
        row[cell] = after[cell]


@compiled
def predict(
    belief: Array, grid: Grid, turn: float, step: complex, turn_sd: float, step_sd: float
) -> Array:
    """Turn, then step (ahead + i · to the left), each with Gaussian noise.

    A step that was taken passed through no wall, so states from which it would have are ruled
    out. If that is all of them, the step is doubted instead.
    """
    result, after = _turned(belief, turn, turn_sd), np.empty(belief.shape[1] + 1)
    if step == 0:
        return result
    total = 0.0
    for heading in range(len(result)):
        start, stop = occupied(result[heading])
        if start < stop:
            move = step * np.exp(2j * np.pi * heading / len(result))
            _shift(result[heading], after, grid, 0, move.real, step_sd * abs(step))
            _shift(result[heading], after, grid, 1, move.imag, step_sd * abs(step))
            total += _sum(result[heading])
    if total < 1e-6:
        return _turned(belief, turn, turn_sd)
    result *= 1 / total
    return result


@compiled
def _add_eight(
    sums: Array, views: Views, pixels: Array, k: Array, spans: list[tuple[int, int]]
) -> None:
    """Waiting for memory takes most of the time, so eight pixels are read at once."""
    logs, where = views.log_steps, views.pixels
    ka, kb, kc, kd, ke, kf, kg, kh = k
    for heading, (start, stop) in enumerate(spans):
        if start == stop:
            continue
        row = sums[heading, start:stop]
        a = logs[where[pixels[0], heading], start:stop]
        b = logs[where[pixels[1], heading], start:stop]
        c = logs[where[pixels[2], heading], start:stop]
        d = logs[where[pixels[3], heading], start:stop]
        e = logs[where[pixels[4], heading], start:stop]
        f = logs[where[pixels[5], heading], start:stop]
        g = logs[where[pixels[6], heading], start:stop]
        h = logs[where[pixels[7], heading], start:stop]
        for n in range(len(row)):
            first = ka * a[n] + kb * b[n] + kc * c[n] + kd * d[n]
            row[n] += first + ke * e[n] + kf * f[n] + kg * g[n] + kh * h[n]


@compiled
def _weighted_logs(views: Views, counts: Array, spans: list[tuple[int, int]]) -> Array:
    """Σ k·log λ, within each heading's span of cells. Pixels with no photon add nothing."""
    result, sums = np.zeros(views.total.shape), np.zeros(views.total.shape, np.int32)
    lit, held = np.flatnonzero(counts), 0
    pixels, k = np.zeros(len(lit) + 7, np.int64), np.zeros(len(lit) + 7, np.int16)
    for i, pixel in enumerate(lit):
        pixels[i], k[i] = pixel, counts[pixel]
    for i in range(0, len(lit), 8):
        _add_eight(sums, views, pixels[i : i + 8], k[i : i + 8], spans)
        held += int(k[i : i + 8].sum())
        if held > MOST_HELD or i + 8 >= len(lit):
            for heading, (start, stop) in enumerate(spans):
                logs, row = result[heading, start:stop], sums[heading, start:stop]
                for cell in range(len(row)):
                    logs[cell] += LOG_STEP * row[cell]
                    row[cell] = 0
            held = 0
    return result


@compiled_in_lanes
def _times_prior(logs: Array, prior: Array, best: float) -> float:
    """Turns log likelihoods into the posterior, in place, and gives its sum."""
    total = 0.0
    for cell in range(len(logs)):
        logs[cell] = prior[cell] * exp(logs[cell] - best, 650.0)
        total += logs[cell]
    return total


@compiled
def update(belief: Array, views: Views, counts: Array) -> Array:
    """Bayes' rule with log L = Σ k·log λ − Σ λ.

    The likelihood is scaled by its largest value where there is belief, so no image underflows.
    """
    spans = [occupied(row) for row in belief]
    result, total = _weighted_logs(views, counts, spans), 0.0
    best = np.full(belief.shape[1], -np.inf)  # of each cell, so that no turn waits for another
    for heading, (start, stop) in enumerate(spans):
        logs, expected = result[heading, start:stop], views.total[heading, start:stop]
        prior, highest = belief[heading, start:stop], best[start:stop]
        for cell in range(len(logs)):
            logs[cell] -= expected[cell]
            highest[cell] = max(highest[cell], logs[cell] if prior[cell] else -np.inf)
    top = best.max()
    for heading, (start, stop) in enumerate(spans):
        total += _times_prior(result[heading, start:stop], belief[heading, start:stop], top)
    least = total * np.exp(-min(NEGLIGIBLE + PER_PHOTON * counts.sum(), 600))
    for heading, (start, stop) in enumerate(spans):
        posterior = result[heading, start:stop]
        for cell in range(len(posterior)):
            posterior[cell] *= 1 / total if posterior[cell] > least else 0.0
    return result


@compiled
def over_cells(belief: Array) -> Array:
    result = np.zeros(belief.shape[1])
    for row in belief:
        for cell in range(len(row)):
            result[cell] += row[cell]
    return result


@compiled
def summary(belief: Array, grid: Grid, position: complex) -> Array:
    """The mean (x, y), the covariance (xx, yy, xy), and whether the 90% region holds `position`.

    The region takes the likeliest cells, and of the last only the share that makes 90%.
    """
    mass = over_cells(belief)
    mean, held, likelier = np.sum(mass * grid.points), 0.0, 0.0
    xx, yy, xy = grid.spacing[0] ** 2 / 12, grid.spacing[1] ** 2 / 12, 0.0  # within a cell
    nearest = np.inf
    for cell in range(len(mass)):
        off, gap = grid.points[cell] - mean, grid.points[cell] - position
        xx += mass[cell] * off.real**2
        yy += mass[cell] * off.imag**2
        xy += mass[cell] * off.real * off.imag
        if gap.real**2 + gap.imag**2 < nearest:
            nearest, held = gap.real**2 + gap.imag**2, mass[cell]
    for cell in range(len(mass)):
        likelier += mass[cell] * (mass[cell] > held)
    covered = min(max((0.9 - likelier) / (held + 1e-300), 0.0), 1.0)
    return np.array([mean.real, mean.imag, xx, yy, xy, covered])
