"""The Bayes filter. A belief is a table of probabilities: heading × cell."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled, compiled_in_lanes
from bayesnav.core.lanes import exp
from bayesnav.rooms.grid import Grid
from bayesnav.rooms.kernels import kernel
from bayesnav.rooms.vision import Views

# Less belief than e^−(NEGLIGIBLE + PER_PHOTON · photons) becomes none: empty states cost nothing.
# A brighter image can overturn longer odds, so more is kept.
NEGLIGIBLE, PER_PHOTON = 22, 0.05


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
def _weighted_logs(views: Views, counts: Array, spans: list[tuple[int, int]]) -> Array:
    """Σ k·log λ, within each heading's span of cells. Pixels with no photon add nothing.

    Waiting for memory takes most of the time, so eight pixels are read at once.
    """
    result, lit = np.zeros(views.total.shape), np.flatnonzero(counts)
    pixels, k = np.zeros(len(lit) + 7, np.int64), np.zeros(len(lit) + 7, np.float32)
    for i, pixel in enumerate(lit):
        pixels[i], k[i] = pixel, counts[pixel]
    logs, where = views.log_brightness, views.pixels
    for i in range(0, len(lit), 8):
        ka, kb, kc, kd, ke, kf, kg, kh = k[i : i + 8]
        for heading, (start, stop) in enumerate(spans):
            if start == stop:
                continue
            sums = result[heading, start:stop]
            a = logs[where[pixels[i], heading], start:stop]
            b = logs[where[pixels[i + 1], heading], start:stop]
            c = logs[where[pixels[i + 2], heading], start:stop]
            d = logs[where[pixels[i + 3], heading], start:stop]
            e = logs[where[pixels[i + 4], heading], start:stop]
            f = logs[where[pixels[i + 5], heading], start:stop]
            g = logs[where[pixels[i + 6], heading], start:stop]
            h = logs[where[pixels[i + 7], heading], start:stop]
            for n in range(len(sums)):
                first = (ka * a[n] + kb * b[n]) + (kc * c[n] + kd * d[n])
                sums[n] += first + ((ke * e[n] + kf * f[n]) + (kg * g[n] + kh * h[n]))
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
