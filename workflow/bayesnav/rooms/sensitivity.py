"""Whether each main effect keeps its sign on a finer grid, and with the gain halved or doubled."""

import numpy as np
import pandas as pd

from bayesnav.rooms.experiments import EFFECT_KEYS, run_experiment
from bayesnav.rooms.observer import Path
from bayesnav.rooms.settings import Experiment


def varied(experiment: Experiment) -> dict[str, Experiment]:
    def with_gain(factor: float) -> Experiment:
        body = experiment.observer.model_copy(update={"gain": factor * experiment.observer.gain})
        return experiment.model_copy(update={"observer": body})

    finer = {
        "cell": experiment.cell_size / np.sqrt(2),
        "headings": 2 * experiment.headings,
        "memory_gb": 4 * experiment.memory_gb,
    }
    return {
        "finer grid": experiment.model_copy(update=finer),
        "half gain": with_gain(0.5),
        "double gain": with_gain(2),
    }


def sensitivity(
    experiment: Experiment, usual: pd.DataFrame, seed: int, track: list[Path] | None
) -> pd.DataFrame:
    """A sign survives if the variant's interval lies on the usual one's side of no effect."""
    tables = [usual.assign(variant="as configured")]
    for name, variant in varied(experiment).items():
        tables.append(run_experiment(variant, seed, track).assign(variant=name))
    table = pd.concat(tables, ignore_index=True).query("main")
    first = table.groupby(EFFECT_KEYS).sign.transform("first")
    return table.assign(survives=(table.sign == first) & (first != 0))
