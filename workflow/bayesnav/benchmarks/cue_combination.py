"""Batches of cohorts beside the published analysis as labs write it: a loop over participants."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.benchmarks.timing import Row, compare
from bayesnav.core.arrays import generator
from bayesnav.cue_combination.calibration.cohorts import (
    Experiment,
    calibrated_outcomes,
    published_outcomes,
    published_positions,
)
from bayesnav.cue_combination.published.weighted_loss import fit_r
from bayesnav.cue_combination.settings import Conflict, Simulation
from bayesnav.cue_combination.simulate import simulate_trials

CONFLICT = Conflict(rotation=-15)


def pandas_loop(trials: pd.DataFrame) -> tuple[float, float]:
    """r and the log Bayes factor, sharing no code with the library. The tests compare the two."""
    rows = []
    trials = trials.assign(
        error=trials.error_along + 1j * trials.error_across,
        move=trials.conflict_along + 1j * trials.conflict_across,
    )[["participant", "condition", "pool", "error", "move"]]
    for _, person in trials.groupby("participant"):
        variance, centroid, move = {}, {}, 0
        for condition, cell in person.groupby("condition"):
            distance = (cell.error - cell.error.groupby(cell.pool).transform("mean")).abs()
            q1, q3 = np.percentile(distance, [25, 75], method="hazen")
            kept = cell[distance < q3 + 3 * (q3 - q1)]
            pools = kept.error.groupby(kept.pool)
            squares = ((kept.error - pools.transform("mean")).abs() ** 2).sum()
            variance[condition] = squares / (len(kept) - pools.ngroups)
            centroid[condition] = pools.mean()
            if condition == "conflict":
                move = cell.move.groupby(cell.pool).mean()
        to_a = (centroid["conflict"] - centroid["cue_a"] - move).abs().mean()
        to_b = (centroid["conflict"] - centroid["cue_b"]).abs().mean()
        weight = variance["cue_b"] / (variance["cue_a"] + variance["cue_b"])
        rows.append((-weight * to_a + (1 - weight) * to_b, (to_b - to_a) / 2))
    mu, b = np.transpose(rows)
    r = min(max((mu * (mu - b)).sum() / ((mu - b) ** 2).sum(), 0), 1)
    squares_ratio = (mu**2).sum() / ((mu - r * (mu - b)) ** 2).sum()
    return r, -len(mu) / 2 * np.log(squares_ratio) + np.log(len(mu)) / 2


def _tasks(participants: int, trials: int, cohorts: int, seed: int) -> Iterator[Row]:
    simulation = Simulation(participants=participants, trials=trials, pools=2)
    experiment, rng = Experiment.balanced(simulation, CONFLICT), generator(seed)
    table = simulate_trials(simulation, CONFLICT, rng)

    def published() -> None:
        for summary in experiment.summaries(cohorts, rng):
            fit_r(*published_positions(experiment.design, summary))

    def both() -> None:
        for cohort in experiment.cohorts(cohorts, rng):
            published_outcomes(cohort, 0), calibrated_outcomes(cohort, 0)

    size = f"{participants} participants × {trials} trials"
    for task, ours in {"the published test": published, "both tests": both}.items():
        yield compare(
            f"simulate one cohort and run {task}", size, ours, "pandas loop, published test only",
            lambda: pandas_loop(table), ours_does=cohorts, repeats=1 if participants > 100 else 3,
        )  # fmt: skip


def rows(seed: int) -> Iterator[Row]:
    for participants, trials, cohorts in [
        (18, 10, 1000),
        (30, 40, 500),
        (300, 40, 50),
        (30, 400, 50),
    ]:
        yield from _tasks(participants, trials, cohorts, seed)
