"""The calibrated test's power over a grid of designs, and the cheapest that is enough."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, generator
from bayesnav.core.errors import InputError
from bayesnav.core.pooling import weighted_mean
from bayesnav.core.progress import progress
from bayesnav.core.statistics import share_interval
from bayesnav.cue_combination.calibration.cohorts import Experiment, Tally, calibrated_outcomes
from bayesnav.cue_combination.calibration.conclusions import USUAL, Assumptions, groups_of
from bayesnav.cue_combination.calibration.measures import MIN_COHORT
from bayesnav.cue_combination.conditions import CONDITIONS, CUE_A, CUE_B
from bayesnav.cue_combination.settings import Conflict, Navigators, Simulation
from bayesnav.cue_combination.simulate import conflict_of_size, draw_variances
from bayesnav.planning.settings import NOT_DEGREES, Plan

CONFLICTS_TO_TARGET = 4  # any distance would do: only the conflict's size affects power


class Pilot(NamedTuple):
    settings: dict[str, Any]  # for the plan
    participants: int
    noise: float  # the sampling variance of one person's λ

    def draw_spreads(self, cohorts: int, rng: np.random.Generator) -> Array:
        """Values of `sd_spread` that the pilot leaves plausible, one for each cohort."""
        df, measured = self.participants - 1, 8 * self.settings["sd_spread"] ** 2 + self.noise
        true = measured * df / rng.chisquare(df, (cohorts, 1)) - self.noise
        return np.sqrt(true.clip(0, 32) / 8)


def from_pilot(
    trials: pd.DataFrame, group_name: str | None, place: str, assumed: Assumptions = USUAL
) -> Pilot:
    """A pilot's typical SDs, and how much people truly differ without trial noise."""
    groups = {group.name: group for group in groups_of(trials, assumed)}
    if group_name not in groups and (group_name or len(groups) > 1):
        raise InputError(
            f"the pilot has the groups: {', '.join(groups)}.\nSet {place}.pilot_group to one of "
            "them."
        )
    group = groups[group_name or next(iter(groups))]
    if len(group.participants) < MIN_COHORT:
        raise InputError(
            f"a pilot needs {MIN_COHORT} participants to show how people differ.\n"
            f"Type sd_cue_a and sd_cue_b under {place} instead."
        )
    measures = group.cohort.measures
    sds = np.exp(
        weighted_mean(measures.unbiased_log_variance[:2], 1 / measures.own_noise[:2])[:, 0] / 2
    )
    # Without conflict trials there is no axis along which scatter could be elongated.
    along = (
        measures.along_conflict.mean(-1).clip(0, 1) if group.design.conflict.any() else (0.5, 0.5)
    )
    settings = {
        "sd_cue_a": float(sds[CUE_A]),
        "sd_cue_b": float(sds[CUE_B]),
        # λ is twice the difference of two log SDs, so its variance is 8 times theirs.
        "sd_spread": float(np.sqrt(measures.log_odds.spread[0] / 8).clip(max=2)),
        "elongation_cue_a": float(along[CUE_A]),
        "elongation_cue_b": float(along[CUE_B]),
        "cue_correlation": assumed.correlation,
        "dimensions": 2 if "target_x" in trials else 1,
    }
    return Pilot(settings, len(group.participants), np.median(measures.own_noise[:2].sum(0)))


def with_pilot(plan: Plan, pilot: Pilot, place: str) -> Plan:
    typed = plan.model_dump(include={"sd_spread", "cue_correlation"}, exclude_unset=True)
    plan = plan.model_copy(update=pilot.settings | typed)
    if plan.conflict_is_absurd:
        raise InputError(f"config.yaml, {place}.conflict: {NOT_DEGREES}")
    return plan


def _experiment(simulation: Simulation, conflict: Conflict, pilot: Pilot | None) -> Experiment:
    def variances(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        spreads = pilot.draw_spreads(count, rng) if pilot else None
        return draw_variances(
            simulation, rng.standard_normal((2, count, simulation.participants)), spreads
        )

    return Experiment.balanced(simulation, conflict)._replace(variances=variances)


def power_table(plan: Plan, seed: int, pilot: Pilot | None = None) -> pd.DataFrame:
    """Power is the share of cohorts that get the verdict "pull".

    With a `pilot`, it is averaged over the doubt about how much people differ.
    """
    sizes = sorted(set(plan.participants))
    grid = list(product(sorted(set(plan.conflict)), sorted(set(plan.trials))))
    navigators = plan.model_dump(include=set(Navigators.model_fields))
    rows = []
    with progress(2 * len(grid) * plan.cohorts, "cohorts") as bar:
        for conflict, trials in grid:
            tallies = {key: Tally() for key in product(sizes, (0, plan.r))}
            distance = CONFLICTS_TO_TARGET * conflict
            for r in (0, plan.r):
                simulation = Simulation(
                    **navigators | {"r": r},
                    participants=sizes[-1],
                    trials=trials,
                    distance=distance,
                )
                experiment = _experiment(
                    simulation, conflict_of_size(conflict, distance, plan.dimensions == 2), pilot
                )
                for cohort in experiment.cohorts(
                    plan.cohorts, generator(seed, f"{conflict} {trials} {r}")
                ):
                    for size in sizes:  # a smaller cohort is the start of the largest
                        tallies[size, r].add(calibrated_outcomes(cohort.of(slice(size)), r))
                    bar.update(len(cohort.mu))
            for size in sizes:
                power = tallies[size, plan.r].means["verdict_pull"]
                low, high = share_interval(power, plan.cohorts)
                rows.append(
                    {"participants": size, "trials": trials, "conflict": conflict}
                    | {"cost": size * (len(CONDITIONS) * trials + plan.participant_cost)}
                    | {"power": power, "power_low": low, "power_high": high}
                    | {"false_positives": tallies[size, 0].means["verdict_pull"]}
                )
    return mark_cheapest(pd.DataFrame(rows), plan.power)


def mark_cheapest(designs: pd.DataFrame, wanted: float) -> pd.DataFrame:
    """Judged by the interval's lower end, or the choice would go to a lucky simulation. At equal
    cost the smaller conflict wins, as it is less likely to be noticed.
    """
    enough = designs[designs.power_low >= wanted].sort_values(["cost", "conflict", "participants"])
    return designs.assign(cheapest=designs.index.isin(enough.index[:1]))
