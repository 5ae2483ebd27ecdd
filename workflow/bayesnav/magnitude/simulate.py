"""Simulated observers, who follow the two-stage model or a rival."""

import numpy as np
import pandas as pd

from bayesnav.core.fusion import fused_variance
from bayesnav.ingest.screening import simulated_ids
from bayesnav.magnitude.models import MODELS, from_log, steady_gain, to_log
from bayesnav.magnitude.settings import Magnitude, Simulation


def simulate_dataset(dataset: Magnitude, rng: np.random.Generator) -> pd.DataFrame:
    """One order for all participants. Each trial carries its participant's true parameters."""
    simulation = dataset.simulate or Simulation()
    n, count = simulation.participants, simulation.trials
    ratios = {
        name: condition.noise_ratio * rng.lognormal(0, simulation.ratio_spread, n)
        for name, condition in simulation.conditions.items()
    }
    if dataset.fusion and {*dataset.fusion.unimodal, dataset.fusion.bimodal} <= set(ratios):
        first, second = (ratios[name] + 1e-300 for name in dataset.fusion.unimodal)
        alone = simulation.bimodal_uses
        both = ratios[alone] if alone else fused_variance(first, second)
        ratios[dataset.fusion.bimodal] = np.asarray(both)
    model, tables = MODELS[simulation.model], []
    for name, condition in simulation.conditions.items():
        stimulus = rng.permutation(np.resize(condition.stimuli, count))
        d0 = dataset.d0_beside(pd.Series(stimulus))
        ratio, shift = ratios[name][:, None], rng.normal(0, simulation.shift_spread, (n, 1))
        if dataset.shift is not None:
            shift[:] = dataset.shift
        seen = to_log(stimulus, d0) + rng.normal(
            0, simulation.process_sd * np.sqrt(ratio), (n, count)
        )
        gains = (
            np.broadcast_to(model.simulated(gain), model.gains)
            for gain in steady_gain(ratios[name])
        )
        estimate = np.array([model.equation(z, *own) for z, own in zip(seen, gains, strict=True)])
        sd = simulation.response_sd
        response = from_log(estimate + rng.normal(-(sd**2) / 2, sd, estimate.shape), shift, d0)
        columns = {
            "group": "all",
            "participant": np.repeat(simulated_ids(n), count),
            "condition": name,
            "trial": np.tile(np.arange(count) + 1, n),
            "stimulus": np.tile(stimulus, n),
            "response": response.ravel(),
            "true_noise_ratio": np.repeat(ratio, count),
            "true_shift": np.repeat(shift, count),
            "excluded": "",
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)
