"""A test's power over a grid of designs, and the cheapest that is enough."""

from collections.abc import Callable
from functools import partial
from itertools import product
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.comparison.contrasts import paired, welch
from bayesnav.core.arrays import Array, generator
from bayesnav.core.parallel import side_by_side
from bayesnav.core.statistics import ALPHA, mean_estimate, share_interval
from bayesnav.cue_combination.answers import cohorts as continuous
from bayesnav.cue_combination.answers.questions import YES, combined
from bayesnav.cue_combination.calibration.calibrated import PULL, calibrated_fit
from bayesnav.cue_combination.calibration.cohorts import Experiment
from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.settings import Margins, Navigators, Simulation
from bayesnav.cue_combination.simulate import conflict_of_size, draw_variances, planned_trials
from bayesnav.planning.pilots import Pilot
from bayesnav.planning.settings import Plan
from bayesnav.psychometric import cohorts as choices
from bayesnav.psychometric.cohorts import Choices

CONFLICTS_TO_TARGET = 4  # any distance would do: only the conflict's size affects power
AT_ONCE = 5000  # simulated people


def _that_counts(plan: Plan, conflict: float) -> float:
    """As in the analysis, a conflict beyond the cues' own noise does not count toward precision."""
    measure = plan.difference.measure if plan.difference else plan.question
    is_large = conflict > np.hypot(plan.sd_cue_a, plan.sd_cue_b)
    return 0 if is_large and measure.startswith(("combined", "log_sd")) else conflict


def _experiment(
    plan: Plan, trials: int, conflict: float, pilot: Pilot | None, **changes: Any
) -> Experiment:
    conflict = _that_counts(plan, conflict)
    size = conflict or plan.sd_cue_a
    simulation = Simulation(
        **plan.model_dump(include=set(Navigators.model_fields)) | changes,
        participants=max(plan.participants),
        trials=trials,
        distance=CONFLICTS_TO_TARGET * size,
    )
    planned = planned_trials(
        simulation, conflict_of_size(size, simulation.distance, plan.dimensions == 2)
    )
    experiment = Experiment.of(
        planned if conflict else planned[planned.condition != "conflict"], simulation
    )

    def variances(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
        spreads = pilot.draw_spreads(count, rng) if pilot else None
        return draw_variances(
            simulation, rng.standard_normal((2, count, simulation.participants)), spreads
        )

    return experiment._replace(variances=variances)


def _choices(plan: Plan, trials: int, conflict: float, **changes: Any) -> Choices:
    navigators = Navigators(**plan.model_dump(include=set(Navigators.model_fields)) | changes)
    return Choices(
        navigators, max(plan.participants), trials, _that_counts(plan, conflict), plan.lapse
    )


def _finds(plan: Plan, first: Any, second: Any) -> Array:
    """Whether each cohort's own analysis would report the effect."""
    if plan.question == "pull":
        return calibrated_fit(first).verdict == PULL
    scores = choices.scores if plan.choices else continuous.scores
    if not (plan.difference and second):
        ratios = itemgetter("log_sd_over_better", "log_sd_over_optimum")(scores(first))
        better, optimum = map(mean_estimate, ratios)
        return combined(better, optimum, Margins()) == YES
    test = paired if plan.difference.varies == "within" else welch
    return test(*(scores(own)[plan.difference.measure] for own in (first, second))).p_value < ALPHA


def _shares(
    plan: Plan, design: Callable[..., Any], is_there: bool, rng: np.random.Generator
) -> Array:
    """Of the cohorts of each size that report the effect. A smaller one is the largest's start."""
    absent = {"pull": {"r": 0}, "combined": {"better_cue_alone": True, "r": 0}, "difference": {}}
    first = design(**{} if is_there else absent[plan.question])
    second = plan.difference and design(**plan.difference.second if is_there else {})
    within, sizes = (
        plan.difference and plan.difference.varies == "within",
        sorted({*plan.participants}),
    )
    found = np.zeros(len(sizes))
    simulate: Callable[..., Any] = Choices.simulate if plan.choices else continuous.simulate
    for count in np.diff([*range(0, plan.cohorts, 1 + AT_ONCE // sizes[-1]), plan.cohorts]):
        people = int(rng.integers(2**32)) if within else None
        a = simulate(first, count, rng, people)
        b = simulate(second, count, rng, people) if second else None
        found += [_finds(plan, a.of(slice(n)), b and b.of(slice(n))).sum() for n in sizes]
    return found / plan.cohorts


def _cost(plan: Plan, trials: int, conflict: float) -> float:
    """For each participant, or for each pair of them from two groups."""
    session = (len(CONDITIONS) - (not conflict)) * trials
    if not plan.difference:
        return session + plan.participant_cost
    return 2 * session + plan.participant_cost * (1 + (plan.difference.varies == "between"))


def power_table(plan: Plan, seed: int, pilot: Pilot | None = None) -> pd.DataFrame:
    """With a `pilot`, power is averaged over the doubt about how much people differ."""
    sizes = np.unique(plan.participants)

    def of_design(cell: tuple[float, int]) -> pd.DataFrame:
        conflict, trials = cell
        design = (
            partial(_choices, plan, trials, conflict)
            if plan.choices
            else partial(_experiment, plan, trials, conflict, pilot)
        )
        rng = generator(seed, f"{conflict} {trials}")
        power, false = (_shares(plan, design, is_there, rng) for is_there in (True, False))
        low, high = share_interval(power, plan.cohorts)
        columns = {"participants": sizes, "trials": trials, "conflict": conflict}
        columns |= {"cost": sizes * _cost(plan, trials, conflict), "power": power}
        columns |= {"power_low": low, "power_high": high, "false_positives": false}
        return pd.DataFrame(columns)

    grid = product(sorted(set(plan.conflict or [0])), sorted(set(plan.trials)))
    tables = side_by_side(of_design, grid, "designs")
    return mark_cheapest(pd.concat(tables, ignore_index=True), plan.power)


def mark_cheapest(designs: pd.DataFrame, wanted: float) -> pd.DataFrame:
    """Judged by the interval's lower end, or the choice would go to a lucky simulation. At equal
    cost the smaller conflict wins, as it is less likely to be noticed.
    """
    enough = designs[designs.power_low >= wanted].sort_values(["cost", "conflict", "participants"])
    return designs.assign(cheapest=designs.index.isin(enough.index[:1]))
