"""Whether each main effect keeps its sign on a finer grid, and with other settings."""

from itertools import product

import numpy as np
import pandas as pd

from bayesnav.core.tables import from_rows
from bayesnav.rooms.conditions import CoarseGridError
from bayesnav.rooms.experiments import EFFECT_COLUMNS, EFFECT_KEYS, FEWEST_RUNS, run_experiment
from bayesnav.rooms.observer import Path
from bayesnav.rooms.settings import Experiment


def varied(experiment: Experiment) -> dict[str, Experiment]:
    finer = {
        "cell": experiment.cell_size / np.sqrt(2),
        "headings": 2 * experiment.headings,
        "memory_gb": 4 * experiment.memory_gb,
    }
    return {
        "finer grid": experiment.model_copy(update=finer),
        "half gain": experiment.with_observer(gain=experiment.observer.gain / 2),
        "double gain": experiment.with_observer(gain=experiment.observer.gain * 2),
    }


def sensitivity(
    experiment: Experiment, usual: pd.DataFrame, seed: int, track: list[Path] | None
) -> pd.DataFrame:
    """A sign survives if the variant's interval lies on the usual one's side of no effect."""
    tables = [usual.assign(variant="as configured")]
    for name, variant in varied(experiment).items():
        tables.append(run_experiment(variant, seed, track).assign(variant=name))
    table = pd.concat(tables, ignore_index=True).query("main == True")
    first = table.groupby(EFFECT_KEYS).sign.transform("first")
    return table.assign(survives=(table.sign == first) & (first != 0))


def sweep(experiment: Experiment, seed: int, track: list[Path] | None) -> pd.DataFrame:
    """The main effects at each pair of values. A pair for which the grid is too coarse has none.

    To save time, each has half the runs.
    """
    experiment = experiment.model_copy(update={"runs": max(experiment.runs // 2, FEWEST_RUNS)})
    tables = [from_rows([], [*EFFECT_COLUMNS, "first", "second"])]
    for first, second in product(*experiment.sweep.values()) if experiment.sweep else []:
        own = experiment.with_observer(**dict(zip(experiment.sweep, (first, second), strict=True)))
        try:
            effects = run_experiment(own, seed, track)
        except CoarseGridError:
            continue
        tables.append(effects[effects.main].assign(first=first, second=second))
    return pd.concat(tables[1:] or tables)
