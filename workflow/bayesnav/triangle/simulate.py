"""Simulated navigators on the thesis's scalene and right triangles."""

from itertools import product

import numpy as np
import pandas as pd

from bayesnav.ingest.screening import simulated_ids
from bayesnav.magnitude.models import steady_gain
from bayesnav.triangle.models import MODELS, SHOWN
from bayesnav.triangle.search import Triangles
from bayesnav.triangle.settings import Simulation, Triangle

RIGHT_LEGS = np.array([0.7, 1.4, 2.1, 2.8, 3.5])
DESIGNS = {
    "scalene": 2
    * [(a, 1.2, side * turn) for a, turn, side in product((1.6, 3.2), (36, 72, 108, 144), (1, -1))],
    # The thesis does not give its five pairings of legs. These let each leg take every length.
    "right": 3
    * [
        (a, b, side * 90)
        for a, b in zip(RIGHT_LEGS, RIGHT_LEGS[::-1], strict=True)
        for side in (1, -1)
    ],
}


def simulate_dataset(dataset: Triangle, rng: np.random.Generator) -> pd.DataFrame:
    """One order for all. Head direction is independent of the model, so strategies are alike."""
    simulation = dataset.simulate or Simulation()
    medians = np.array([simulation.noise_ratio_distance, simulation.noise_ratio_turn])
    ratios = medians * rng.lognormal(0, simulation.ratio_spread, (simulation.participants, 2))
    continuous = rng.random(simulation.participants) < simulation.continuous_share
    tables = []
    for condition, design in DESIGNS.items():
        shown = rng.permutation(np.array(design * simulation.repeats)).T
        count = shown.shape[1]
        triangles = Triangles.of(
            shown, np.ones((2, count)), np.ones(count, bool), dataset.d0 or dataset.D0
        )
        parameters = np.hstack(
            [steady_gain(ratios), rng.normal(0, simulation.shift_spread, (len(ratios), 3))]
        )
        distance, turn = np.hstack(
            [triangles.predict(MODELS[simulation.model], p) for p in parameters]
        )
        sd, size = simulation.distance_sd, len(distance)
        columns = {
            "group": "all",
            "participant": np.repeat(simulated_ids(len(ratios)), count),
            "condition": condition,
            "trial": np.tile(np.arange(count) + 1, len(ratios)),
            **dict(zip(SHOWN, np.tile(shown, len(ratios)), strict=True)),
            "response_distance": distance * rng.lognormal(-(sd**2) / 2, sd, size),
            "response_turn": rng.normal(turn, simulation.turn_sd),
            "response_time": rng.lognormal(np.log(5), 0.3, size),
            "head_deviation": rng.normal(8 * np.repeat(continuous, count), 8),
            "true_noise_ratio_distance": np.repeat(ratios[:, 0], count),
            "true_noise_ratio_turn": np.repeat(ratios[:, 1], count),
            "excluded": "",
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)
