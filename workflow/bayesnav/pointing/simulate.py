"""Simulated participants in the main task and both control tasks."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.fusion import optimal_weight
from bayesnav.ingest.screening import simulated_ids
from bayesnav.pointing.models import centroid_variance, ideal_shift
from bayesnav.pointing.settings import Pointing, Simulation


def simulate_dataset(task: Pointing, rng: np.random.Generator) -> pd.DataFrame:
    """Everyone has the same shifts and noise. The table is the one that a real file becomes."""
    simulation = task.simulate or Simulation()
    counts, controls = np.array(simulation.n_dots), simulation.control_trials
    main = np.tile(counts, simulation.blocks * simulation.trials)
    design = pd.concat(
        [
            pd.DataFrame(
                {
                    "task": "main",
                    "n_dots": main,
                    "block": np.arange(len(main)) * simulation.blocks // len(main) + 1,
                }
            ),
            pd.DataFrame({"task": ["motor"] * controls}),
            pd.DataFrame({"task": "centroid", "n_dots": np.tile(counts, controls)}),
        ]
    )
    people = pd.DataFrame({"group": "all", "participant": simulated_ids(simulation.participants)})
    trials = people.merge(design, how="cross")
    size, n_dots, is_main = len(trials), trials.n_dots.to_numpy(float), trials.task == "main"

    def noise(sd: Numbers) -> Array:
        return sd * rng.standard_normal((size, 2)).view(complex)[:, 0]

    anywhere = task.prior_sd * (rng.uniform(-4, 4, size) + 1j * rng.uniform(-2.5, 2.5, size))
    target = np.where(is_main, noise(task.prior_sd), anywhere)
    centroid = target + noise(np.sqrt(centroid_variance(task, n_dots)))
    seen = centroid + noise(simulation.centroid_sd)

    shift = ideal_shift(task, n_dots)
    if simulation.shifts:
        shift = trials.n_dots.map(dict(zip(counts, simulation.shifts, strict=True))).to_numpy()
    if simulation.estimates_spread:
        df = 2 * (np.nan_to_num(n_dots, nan=2) - 1)
        shift = optimal_weight(
            centroid_variance(task, n_dots) * rng.chisquare(df) / df, task.prior_sd**2
        )
    aim = rng.normal(np.nan_to_num(shift), simulation.aim_noise) * seen
    response = np.select([is_main, trials.task == "motor"], [aim, target], seen) + noise(
        simulation.motor_sd
    )
    for name, position in {"target": target, "centroid": centroid, "response": response}.items():
        trials[f"{name}_x"], trials[f"{name}_y"] = position.real, position.imag
    return trials.assign(timeout=rng.random(size) < simulation.timeouts, excluded="")
