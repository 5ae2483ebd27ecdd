"""Put batches of simulated cohorts through the analyses that real data get, and count outcomes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.fusion import optimal_weight
from bayesnav.core.statistics import ALPHA, DECISIVE, Estimate
from bayesnav.cue_combination.calibration.calibrated import POOR_FIT, PULL, calibrated_fit
from bayesnav.cue_combination.calibration.measures import Measures, measure
from bayesnav.cue_combination.conditions import CUE_A, CUE_B, Divisor
from bayesnav.cue_combination.models import bayes_action, posterior_and_midpoint
from bayesnav.cue_combination.published.weighted_loss import fit_r
from bayesnav.cue_combination.settings import Conflict, Navigators, Simulation
from bayesnav.cue_combination.simulate import draw_variances, planned_trials, simulate_errors
from bayesnav.cue_combination.summaries import (
    Design,
    Summary,
    cue_distances,
    find_outliers,
    summarise,
)

BATCH_TRIALS = 100_000  # fits a processor's cache, and bounds memory at any number of cohorts
GRID_COST = 1_500  # the calibrated fit's arrays for one cohort, in trials


class Cohort(NamedTuple):
    """All that the published and the calibrated test need of each participant."""

    mu: Array
    b: Array
    measures: Measures

    @classmethod
    def describe(cls, design: Design, summary: Summary) -> Self:
        return cls(*published_positions(design, summary), measure(design, summary))

    def of(self, participants: Array | slice) -> Self:
        subset = self.mu[..., participants], self.b[..., participants]
        return type(self)(*subset, self.measures.of(participants))


def published_positions(design: Design, summary: Summary) -> tuple[Array, Array]:
    weight = optimal_weight(summary.variance[..., CUE_A], summary.variance[..., CUE_B])
    mu, b = posterior_and_midpoint(weight, *cue_distances(design, summary))
    return np.asarray(mu), np.asarray(b)


class Experiment(NamedTuple):
    """A design, who takes part, and how their trials are summarised."""

    design: Design
    navigators: Navigators
    variances: Callable[[int, np.random.Generator], tuple[Array, Array]]  # of so many cohorts
    fence: float | None = 3
    divisor: Divisor = "n - pools"

    @classmethod
    def balanced(cls, simulation: Simulation, conflict: Conflict) -> Self:
        return cls.of(planned_trials(simulation, conflict), simulation)

    @classmethod
    def of(cls, trials: pd.DataFrame, simulation: Simulation) -> Self:
        def variances(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
            shape = (2, count, simulation.participants)
            return draw_variances(simulation, rng.standard_normal(shape))

        design = replace(Design.of(trials, simulation.cue_correlation), step=0)
        return cls(design, simulation, variances)

    def summaries(self, cohorts: int, rng: np.random.Generator) -> Iterator[Summary]:
        batch = max(1, BATCH_TRIALS // (len(self.design.pool) + GRID_COST))
        for done in range(0, cohorts, batch):
            variances = self.variances(min(batch, cohorts - done), rng)
            error = simulate_errors(self.design, variances, self.navigators, rng)
            kept = ~find_outliers(self.design, error, self.fence)
            yield summarise(self.design, error, kept, self.divisor)

    def cohorts(self, cohorts: int, rng: np.random.Generator) -> Iterator[Cohort]:
        return (Cohort.describe(self.design, batch) for batch in self.summaries(cohorts, rng))


def published_outcomes(cohort: Cohort, true_r: float) -> dict[str, Array]:
    """The paper gives r no interval, so coverage is that of the usual least-squares one."""
    mu, b, df = cohort.mu, cohort.b, cohort.mu.shape[-1] - 1
    r, log_bf = fit_r(mu, b)
    squares = np.sum(bayes_action(mu, b, r[..., None]) ** 2, -1)
    low, high = Estimate(r, np.sqrt(squares / df / np.sum((mu - b) ** 2, -1)), df).interval
    return {
        "positives": log_bf <= -np.log(DECISIVE),
        "coverage": (low <= true_r) & (true_r <= high),
        "bias": r - true_r,
    }


def calibrated_outcomes(cohort: Cohort, true_r: float) -> dict[str, Array]:
    fit = calibrated_fit(cohort.measures)
    verdict = fit.verdict
    return {
        "positives": fit.p_value < ALPHA,
        "coverage": (fit.r_low <= true_r) & (true_r <= fit.r_high),
        "bias": fit.r - true_r,
        "verdict_pull": verdict == PULL,
        "verdict_poor_fit": verdict == POOR_FIT,
    }


class Tally:
    """Running means of outcomes, so that no cohort has to be kept."""

    def __init__(self) -> None:
        self.cohorts = 0
        self._sums: Counter[str] = Counter()

    def add(self, outcomes: dict[str, Array]) -> None:
        self.cohorts += len(outcomes["positives"])
        self._sums.update({name: values.sum() for name, values in outcomes.items()})

    @property
    def means(self) -> dict[str, float]:
        return {name: total / self.cohorts for name, total in self._sums.items()}
