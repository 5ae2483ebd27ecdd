"""Simulated observers, who follow any of the models."""

from itertools import product

import numpy as np
import pandas as pd

from bayesnav.causal_inference.columns import reported_and_other
from bayesnav.causal_inference.observer import Parameters, Trials
from bayesnav.causal_inference.settings import CUES, SAME, CausalInference, Simulation
from bayesnav.ingest.screening import simulated_ids


def simulate_dataset(dataset: CausalInference, rng: np.random.Generator) -> pd.DataFrame:
    """Every pair of positions with either report, and each cue alone."""
    simulation = dataset.simulate or Simulation()
    places = [*simulation.positions, np.nan]
    levels = [str(n + 1) for n in range(len(simulation.sd_cue_a))]
    design = pd.DataFrame(
        list(product(simulation.reports, levels, places, places)) * simulation.repeats,
        columns=["report", "level", *CUES],
    )
    own, other = reported_and_other(design)
    design = design[own.notna() & (other.notna() | (design.report != SAME))]
    design = design.assign(level=design.level.where(design.cue_a.notna(), ""), response=np.nan)
    trials, tables = Trials.of(design, levels), []
    for participant in simulated_ids(simulation.participants):
        true = Parameters(
            **simulation.model_dump(include=set(Parameters._fields)),
            growth_cue_a=simulation.growth,
            growth_cue_b=simulation.growth,
        )
        a, b = rng.lognormal(0, simulation.sd_spread, 2)
        true = true._replace(sd_cue_a=a * np.array(true.sd_cue_a), sd_cue_b=b * true.sd_cue_b)
        columns = {
            "true_sd_cue_a": true.sd_cue_a[0],
            "true_sd_cue_b": true.sd_cue_b,
            "excluded": "",
        }
        response = trials.simulate(simulation.model, true, rng)
        tables.append(
            design.assign(group="all", participant=participant, response=response, **columns)
        )
    return pd.concat(tables, ignore_index=True)
