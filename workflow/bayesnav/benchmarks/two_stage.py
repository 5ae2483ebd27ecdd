"""Our fits beside least_squares over a plain loop, as in the thesis. Tests use the loops too."""

import cmath
import math
from collections.abc import Callable, Iterator

import numpy as np
from scipy.optimize import least_squares

from bayesnav.benchmarks.timing import Row, compare
from bayesnav.core.arrays import Array, generator
from bayesnav.magnitude import fits as magnitude_fits
from bayesnav.magnitude import trials as magnitude_trials
from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.settings import Simulation as MagnitudeSimulation
from bayesnav.magnitude.simulate import simulate_dataset as simulate_magnitudes
from bayesnav.triangle import fits as triangle_fits
from bayesnav.triangle import trials as triangle_trials
from bayesnav.triangle.models import MODELS
from bayesnav.triangle.settings import Simulation as TriangleSimulation
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.simulate import simulate_dataset as simulate_triangles

BASELINE = "least_squares over a per-trial loop"
TIMED = ("egocentric", "trigonometric")


def plain_filter(
    stimuli: list[float], ratio: float, shift: float = 0, d0: float = 0.01
) -> list[float]:
    rho, p, x, responses = 1 / max(ratio, 1e-12), 1.0, math.log(1 + stimuli[0] / d0), []
    for stimulus in stimuli:
        z = math.log(1 + stimulus / d0)
        k = p = (p + rho) / (p + rho + 1)
        x += k * (z - x)
        responses.append(d0 * (math.exp((x + k * z) / (1 + k) + shift) - 1))
    return responses


def plain_magnitude_fit(stimuli: Array, responses: Array) -> float:
    """The least sum of squares found."""
    shown = stimuli.tolist()
    bounds = ([0, -np.inf], np.inf)
    return (
        2
        * least_squares(
            lambda p: responses - plain_filter(shown, *p.tolist()), [1, 0], bounds=bounds
        ).cost
    )


def plain_triangles(
    model: str, parameters: list[float], shown: list[list[float]], d0: float = 0.01
) -> list[complex]:
    """Each trial's walk from the last corner."""
    ratio_distance, ratio_turn, far, left, right = parameters

    def signed_filter(turns: list[float]) -> list[float]:
        sizes = plain_filter([abs(turn) for turn in turns], ratio_turn)
        return [math.copysign(size, turn) for size, turn in zip(sizes, turns, strict=True)]

    legs_a, legs_b, turns = shown
    if model != "egocentric":
        legs_a = plain_filter(legs_a, ratio_distance)
        legs_b = plain_filter(legs_b, ratio_distance)
        turns = signed_filter(turns)
    homes = [
        -cmath.rect(a, -math.radians(turn)) - b
        for a, b, turn in zip(legs_a, legs_b, turns, strict=True)
    ]
    distances = [abs(home) for home in homes]
    angles = [math.degrees(cmath.phase(home)) for home in homes]
    if model != "trigonometric":
        distances, angles = plain_filter(distances, ratio_distance), signed_filter(angles)
    walks = []
    for distance, angle in zip(distances, angles, strict=True):
        size = (abs(angle) + d0) * math.exp(left if angle > 0 else right) - d0
        walks.append(
            cmath.rect(
                (distance + d0) * math.exp(far) - d0, math.radians(math.copysign(size, angle))
            )
        )
    return walks


def plain_triangle_fit(model: str, shown: Array, response: Array) -> float:
    """The least sum of squares found."""
    walked, lists = response[0] * np.exp(1j * np.radians(response[1])), shown[:3].tolist()

    def residuals(parameters: Array) -> Array:
        return (walked - plain_triangles(model, parameters.tolist(), lists)).view(float)

    return (
        2
        * least_squares(
            residuals, [1, 1, 0, 0, 0], bounds=([0, 0, -3, -3, -3], [np.inf, np.inf, 3, 3, 3])
        ).cost
    )


def _row(
    task: str, size: str, ours: Callable[[], list[float]], theirs: Callable[[], list[float]]
) -> Row:
    """Also the share of fits whose optimum is worse than the baseline's."""
    found: dict[str, list[float]] = {}
    row = compare(
        task,
        size,
        lambda: found.update(ours=ours()),
        BASELINE,
        lambda: found.update(theirs=theirs()),
        repeats=2,
    )
    return row | {
        "share_worse": np.mean(np.array(found["ours"]) > np.array(found["theirs"]) * (1 + 1e-6))
    }


def _magnitudes(fits: int, trials: int, seed: int) -> Row:
    simulation = MagnitudeSimulation(participants=fits, trials=trials, conditions={"one": {}})
    dataset = Magnitude(kind="magnitude", simulate=simulation, d0=0.01)
    table = magnitude_trials.screen(simulate_magnitudes(dataset, generator(seed)), dataset, "")
    stimuli, responses = (
        table[column].to_numpy().reshape(fits, -1) for column in ("stimulus", "response")
    )
    return _row(
        "fit the two-stage model",
        f"{fits} fits × {trials} trials",
        lambda: [
            s.fit(magnitude_fits.TWO_STAGE).cost
            for _, s in magnitude_fits.sequences(table, dataset)
        ],
        lambda: list(map(plain_magnitude_fit, stimuli, responses, strict=True)),
    )


def _triangles(fits: int, repeats: int, seed: int) -> Row:
    simulation = TriangleSimulation(participants=fits // 2, repeats=repeats)
    dataset = Triangle(kind="triangle", simulate=simulation, d0=0.01)
    table = simulate_triangles(dataset, generator(seed)).query("condition == 'scalene'")
    table = triangle_trials.screen(table, dataset, "")
    cases = [triangles for _, triangles in triangle_fits.sequences(table, dataset)]
    return _row(
        "fit the egocentric and trigonometric models",
        f"{fits} fits × {32 * repeats} trials",
        lambda: [
            t.fit(MODELS[model]).cost
            for _, t in triangle_fits.sequences(table, dataset)
            for model in TIMED
        ],
        lambda: [plain_triangle_fit(model, t.shown, t.response) for t in cases for model in TIMED],
    )


def rows(seed: int) -> Iterator[Row]:
    yield from (
        _magnitudes(fits, trials, seed) for fits, trials in [(1000, 100), (100, 1000), (10, 10_000)]
    )
    yield from (_triangles(fits, repeats, seed) for fits, repeats in [(200, 1), (20, 10)])
