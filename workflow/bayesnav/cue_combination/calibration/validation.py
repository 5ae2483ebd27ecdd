"""False positives, coverage, bias and power of both tests, on cohorts whose r is known."""

from collections.abc import Mapping
from itertools import chain, product
from typing import Any

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.comparisons import Row
from bayesnav.core.parallel import side_by_side
from bayesnav.cue_combination.calibration.cohorts import (
    Experiment,
    Tally,
    calibrated_outcomes,
    published_outcomes,
)
from bayesnav.cue_combination.settings import EFFECT_OF_INTEREST, Simulation
from bayesnav.cue_combination.simulate import conflict_of_size, planned_trials

COHORTS, TRIALS, CONFLICT_SIZE = 2000, (10, 40), 0.55
MOST_FALSE_POSITIVES, LEAST_COVERAGE = 0.075, 0.9

# Changes to 30 people with SDs of .4 and .6. The calibrated test must meet the limits in all.
SCENARIOS: dict[str, dict[str, Any]] = {
    "Round scatter": {},
    "Elongated scatter": {"elongation_cue_b": 2 / 3},
    "Biases by condition": {"bias": 0.3},
    "Preference for cue A": {"preference": 0.7},
    "Preference for cue B": {"preference": -0.7},
    "3% wild responses": {"wild": 0.03},
    "3% stop near the start": {"wild": 0.03, "wild_sd": 0.1, "wild_offset": -2.15},
    "All flaws at once": {"elongation_cue_b": 2 / 3, "bias": 0.3, "preference": 0.7, "wild": 0.03},
    "Bias in conflict trials alone": {"conflict_bias": 0.1},
    "18 people, two pools": {"participants": 18, "pools": 2},
    "6 people": {"participants": 6},
    "200 people, 3% wild": {"participants": 200, "wild": 0.03},
    "1-D responses": {"planar": False},
    "Large conflict": {"size": 2},
    "Large conflict, 1-D": {"size": 2, "planar": False, "sd_spread": 0.25},
    "Everyone alike": {"sd_spread": 0},
    "Personal preferences": {"preference_spread": 1.0},
    "Gross errors, two pools": {"wild": 0.03, "wild_sd": 20, "pools": 2},
    "Huge conflict, 1-D, 60 people": {
        "size": 4,
        "planar": False,
        "sd_spread": 0.25,
        "participants": 60,
    },
    "Walk 90% of the way": {"walked": 0.9},
    "Walk 70%, each their own": {"walked": 0.7, "walked_spread": 0.15},
    "Walk 115% of the way": {"walked": 1.15},
    "Walk 85%, 1-D": {"walked": 0.85, "planar": False},
    "Directions compressed by 20%": {"compression": 0.2, "target_range": 60},
    "Compressed by 20%, 1-D": {"compression": 0.2, "target_range": 2, "planar": False},
    "Correlated cues, ρ = .5": {"cue_correlation": 0.5},
    "Correlated cues, ρ = −.5": {"cue_correlation": -0.5},
}
METHODS = {"published": published_outcomes, "calibrated": calibrated_outcomes}


def experiment(
    trials: int,
    r: float,
    planar: bool = True,
    size: float = CONFLICT_SIZE,
    uneven: bool = False,
    **changes: Any,
) -> Experiment:
    """If `uneven`, each person did from half to all of each condition's trials."""
    simulation = Simulation.model_validate({"participants": 30, "trials": trials, "r": r} | changes)
    planned = planned_trials(simulation, conflict_of_size(size, simulation.distance, planar))
    cells = planned.groupby(["participant", "condition"])
    done = 1 - uneven * (cells.ngroup() * 0.618 % 1) / 2
    return Experiment.of(planned[cells.cumcount() < done * trials], simulation)


def validate(
    seed: int, cohorts: int = COHORTS, scenarios: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """A row for each scenario, number of trials and method. Coverage and bias are given at r = 0
    and, with the suffix `_effect`, at the r for which power is given.
    """
    scenarios = scenarios or SCENARIOS

    def rates(case: tuple[str, int]) -> list[Row]:
        (name, trials), rows = case, []
        tallies = {key: Tally() for key in product(METHODS, (0, EFFECT_OF_INTEREST))}
        for r in (0, EFFECT_OF_INTEREST):
            rng = generator(seed, name, str(trials), str(r))
            for cohort in experiment(trials, r, **scenarios[name]).cohorts(cohorts, rng):
                for method, outcomes in METHODS.items():
                    tallies[method, r].add(outcomes(cohort, r))
        for method in METHODS:
            null, effect = tallies[method, 0].means, tallies[method, EFFECT_OF_INTEREST].means
            # The limits hold for every scenario.
            row: Row = {"scenario": name, "promised": True, "trials": trials, "method": method}
            row |= {"cohorts": cohorts, "false_positives": null.pop("positives")}
            at_effect = {f"{key}_effect": effect[key] for key in ("coverage", "bias")}
            rows.append(row | {"power": effect["positives"]} | null | at_effect)
        return rows

    table = pd.DataFrame(chain(*side_by_side(rates, product(scenarios, TRIALS), "scenarios")))
    covers = table[["coverage", "coverage_effect"]].min(axis=1) >= LEAST_COVERAGE
    return table.assign(within_limits=covers & (table.false_positives <= MOST_FALSE_POSITIVES))
