"""Simulated navigators, who follow the process of Appendix D trial by trial."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.fusion import fused_mean, fused_variance, optimal_weight
from bayesnav.cue_combination.models import bayes_action
from bayesnav.cue_combination.settings import (
    CONDITIONS,
    CUE_A,
    CUE_B,
    Conflict,
    Navigators,
    Simulation,
)
from bayesnav.cue_combination.summaries import Design
from bayesnav.cue_combination.trials import in_target_frame


def draw_variances(
    navigators: Navigators, shape: tuple[int, ...], rng: np.random.Generator
) -> tuple[Array, Array]:
    """Each person's true single-cue variances. SDs are log-normal about the population's."""
    spread = rng.lognormal(0, navigators.sd_spread, (2, *shape))
    return (navigators.sd_cue_a * spread[0]) ** 2, (navigators.sd_cue_b * spread[1]) ** 2


def simulate_errors(
    design: Design,
    variances: tuple[Array, Array],
    navigators: Navigators,
    planar: bool,
    rng: np.random.Generator,
) -> Array:
    """Each trial's error. Axes before the variances' last are a batch of cohorts."""
    var_a, var_b = (variance[..., design.participant] for variance in variances)

    def noise(variance: Array) -> Array:
        if not planar:
            return np.sqrt(variance) * rng.standard_normal(variance.shape) + 0j
        along, across = rng.standard_normal((2, *variance.shape))
        return np.sqrt(variance / 2) * (along + 1j * across)

    def look() -> tuple[Array, Array]:
        return design.conflict + noise(var_a), noise(var_b)

    cue_a, cue_b = look()
    posterior = fused_mean(cue_a, cue_b, optimal_weight(var_a, var_b))
    midpoint = sum(look() if navigators.resampling else (cue_a, cue_b)) / 2
    r = navigators.r
    # The loss weight's own noise enters as r²c², which Eq. D6 makes r(1 - r)σP².
    both = bayes_action(posterior, midpoint, r) + noise(r * (1 - r) * fused_variance(var_a, var_b))
    return np.select([design.condition == CUE_A, design.condition == CUE_B], [cue_a, cue_b], both)


def planned_trials(simulation: Simulation, conflict: Conflict) -> pd.DataFrame:
    """A balanced design whose responses are all on target: 1-D for a shift, otherwise 2-D."""
    people = [f"simulated_{number + 1:02}" for number in range(simulation.participants)]
    trials = pd.MultiIndex.from_product(
        [["all"], people, np.repeat(CONDITIONS, simulation.trials), ["all"]],
        names=["group", "participant", "condition", "pool"],
    ).to_frame(index=False)
    distance = simulation.distance
    if conflict.shift:
        return in_target_frame(trials.assign(target=distance, response=distance), conflict)
    trials = trials.assign(target_x=distance, target_y=0.0, response_x=distance, response_y=0.0)
    return in_target_frame(trials, conflict)


def simulate_trials(
    simulation: Simulation, conflict: Conflict | None, rng: np.random.Generator
) -> pd.DataFrame:
    """The same table that a real file becomes."""
    conflict = conflict or Conflict(rotation=-15)
    trials = planned_trials(simulation, conflict)
    variances = draw_variances(simulation, (simulation.participants,), rng)
    error = simulate_errors(Design.of(trials), variances, simulation, not conflict.shift, rng)
    if conflict.shift:
        trials["response"] += error.real
    else:
        trials[["response_x", "response_y"]] += np.column_stack([error.real, error.imag])
    return in_target_frame(trials, conflict)
