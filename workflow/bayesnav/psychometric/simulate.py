"""Simulated people who choose: a dataset of them, and batches of cohorts."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bayesnav.core.arrays import Array, Numbers
from bayesnav.cue_combination.settings import Navigators
from bayesnav.cue_combination.simulate import draw_variances, weight_of
from bayesnav.ingest.screening import simulated_ids
from bayesnav.psychometric.curves import chance_of_right
from bayesnav.psychometric.settings import Psychometric, Simulation

STIMULI = np.linspace(-2.25, 2.25, 10)  # in typical SDs of the worse cue


class Truth(NamedTuple):
    """Each is curve × people: cue A, cue B, and both at each conflict."""

    pse: Array
    sd: Array


def true_curves(navigators: Navigators, normals: Array, conflicts: Array) -> Truth:
    var_a, var_b = draw_variances(navigators, normals)
    weight = weight_of(navigators, var_a, var_b, navigators.preference)
    both = (weight**2 * var_a + (1 - weight) ** 2 * var_b) * navigators.sd_factor**2
    shifts = [0 * weight, 0 * weight, *((0.5 - weight) * size for size in conflicts)]
    return Truth(np.array(shifts), np.sqrt([var_a, var_b, *[both] * len(conflicts)]))


def stimuli_for(navigators: Navigators) -> Array:
    return STIMULI * max(navigators.sd_cue_a, navigators.sd_cue_b)


def _staircases(
    truth: Truth, lapse: Numbers, step: float, trials: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """One heads for 25% and one for 75%, by unequal steps up and down (Kaernbach, 1991)."""
    level, aims = np.array([-6.0, 6])[:, None, None] * step + 0 * truth.pse, (0.25, 0.75)
    stimuli, responses = [], []
    for trial in range(trials):
        stimuli.append(level[trial % 2].round(9))
        responses.append(rng.random(truth.pse.shape) < chance_of_right(stimuli[-1], *truth, lapse))
        level[trial % 2] += 2 * step * (aims[trial % 2] - responses[-1])
    return np.array(stimuli), np.array(responses)


def simulate_dataset(dataset: Psychometric, rng: np.random.Generator) -> pd.DataFrame:
    given, tables = dataset.simulate or Simulation(), []
    shared = given.model_dump(
        include={"sd_cue_b", "sd_spread", "weight_offset", "better_cue_alone"}
    )
    normals, lapse = (
        rng.standard_normal((2, given.participants)),
        rng.uniform(0, 2 * given.lapse, given.participants),
    )
    for level, sd in enumerate(given.sd_cue_a, 1):
        navigators = Navigators(sd_cue_a=sd, **shared)
        truth, fixed = (
            true_curves(navigators, normals, np.array(given.conflicts)),
            stimuli_for(navigators),
        )
        if given.staircase:
            stimulus, right = _staircases(truth, lapse, np.ptp(fixed) / 18, given.trials, rng)
        else:
            order = np.resize(fixed, given.trials)[:, None, None] + 0 * truth.pse
            stimulus = rng.permuted(order, axis=0)
            right = rng.random(order.shape) < chance_of_right(stimulus, *truth, lapse)
        columns: dict[str, ArrayLike] = {
            "participant": simulated_ids(given.participants),
            "condition": np.array(["cue_a", "cue_b", *["combined"] * len(given.conflicts)])[
                :, None
            ],
            "conflict": np.array([0.0, 0, *given.conflicts])[:, None],
            "stimulus": stimulus,
            "response": 1.0 * right,
            "true_pse": truth.pse,
            "true_sd": truth.sd,
        }
        table = pd.DataFrame(
            {name: np.broadcast_to(own, right.shape).T.ravel() for name, own in columns.items()}
        )
        is_b = table.condition == "cue_b"
        tables.append(table.assign(level=np.where(is_b, "", str(level)))[~is_b | (level == 1)])
    return pd.concat(tables, ignore_index=True).assign(group="all", count=1.0, excluded="")
