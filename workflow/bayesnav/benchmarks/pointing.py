"""Closed forms beside the paper's simulations in vectorised NumPy. Tests use those too."""

from collections.abc import Iterator

import numpy as np

from bayesnav.benchmarks.timing import Row, compare
from bayesnav.core.arrays import Array, generator
from bayesnav.pointing.efficiency import breakdown, observers_to_compare
from bayesnav.pointing.models import Pointer, hit_probability
from bayesnav.pointing.settings import DOT_COUNTS, Task

SHIFTS = np.linspace(0, 1, 100)
TRIALS_FOR_TWO_IN_A_THOUSAND = 62_500  # a standard error of at most 0.002
CAUSES = {
    "shift": {"shift": 0.6},
    "aim": {"aim_slope": 0.15},
    "centroid": {"centroid_sd": 0.5},
    "motor": {"motor_sd": 0.3},
}


def _normal(rng: np.random.Generator, *shape: int) -> Array:
    return rng.standard_normal((*shape, 2)).view(complex)[..., 0]


def simulated_surface(task: Task, n_dots: int, trials: int, rng: np.random.Generator) -> Array:
    """Draw targets and dots, and try every shift on every trial."""
    target = task.prior_sd * _normal(rng, trials)
    centroid = target + task.dot_sd * _normal(rng, trials, n_dots).mean(1)
    return np.array(
        [np.mean(np.abs(shift * centroid - target) <= task.target_radius) for shift in SHIFTS]
    )


def simulated_hits(
    task: Task, pointer: Pointer, n_dots: int, trials: int, rng: np.random.Generator
) -> float:
    target = task.prior_sd * _normal(rng, trials)
    seen = target + np.hypot(task.dot_sd / np.sqrt(n_dots), pointer.centroid_sd) * _normal(
        rng, trials
    )
    distance = np.abs(seen)
    slip = rng.normal(0, np.hypot(pointer.aim_floor, pointer.aim_slope * distance))
    response = seen * (pointer.shift + slip / distance) + pointer.motor_sd * _normal(rng, trials)
    return np.mean(np.abs(response - target) <= task.target_radius)


def rows(seed: int) -> Iterator[Row]:
    task, rng, counts = Task(), generator(seed), np.array(DOT_COUNTS)[:, None]
    yield compare(
        "hit probability over shift and dot count",
        "100 shifts × 5 dot counts",
        lambda: hit_probability(task, SHIFTS, counts),
        "NumPy simulation, 100,000 trials a dot count",
        lambda: [simulated_surface(task, n, 100_000, rng) for n in DOT_COUNTS],
    )
    yield compare(
        "inefficiency by cause",
        "10 observers × 5 dot counts",
        lambda: [breakdown(task, n, CAUSES) for n in DOT_COUNTS],
        "NumPy simulation to ±0.002",
        lambda: [
            simulated_hits(task, p, n, TRIALS_FOR_TWO_IN_A_THOUSAND, rng)
            for n in DOT_COUNTS
            for p in observers_to_compare(task, n, CAUSES)
        ],
    )
