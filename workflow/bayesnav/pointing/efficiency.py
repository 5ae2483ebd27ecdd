"""Hits predicted from a participant's shifts and noise, and what each cause costs (Figs. 7, 8)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import bdtrik

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.tables import from_rows
from bayesnav.pointing.columns import CELL
from bayesnav.pointing.models import Pointer, ideal_shift, predicted_hits
from bayesnav.pointing.noise import aim_curves
from bayesnav.pointing.settings import Task

NEGLIGIBLE = 0.005  # a share of less inefficiency than this means nothing

Causes = Mapping[str, dict[str, float]]  # the fields of a Pointer that each cause sets


def causes_of(row: Mapping[str, float]) -> Causes:
    """Without both control tasks, the scatter across the aiming line stands for both noises."""
    causes = {
        "shift": {"shift": row["shift_observed"]},
        "aim": {key: row[key] for key in ("aim_floor", "aim_slope")},
    }
    if np.isnan(row["sd_centroid"]):
        return causes | {"sensorimotor": {"motor_sd": row["sd_circumferential"]}}
    return causes | {
        "centroid": {"centroid_sd": row["sd_centroid"]},
        "motor": {"motor_sd": row["sd_motor"]},
    }


def observers_to_compare(task: Task, n_dots: int, causes: Causes) -> list[Pointer]:
    """The ideal observer and the participant; then each cause added alone; then each removed."""
    subsets = [
        [],
        list(causes),
        *([name] for name in causes),
        *([c for c in causes if c != name] for name in causes),
    ]
    ideal = Pointer(ideal_shift(task, n_dots))
    return [
        ideal._replace(**{key: value for name in subset for key, value in causes[name].items()})
        for subset in subsets
    ]


def breakdown(task: Task, n_dots: int, causes: Causes) -> tuple[float, Array, Array]:
    """The predicted hit rate, and each cause's share of the shortfall: added alone, and removed."""
    pointers = Pointer(*np.array(observers_to_compare(task, n_dots, causes)).T)
    ideal, actual, *others = predicted_hits(task, pointers, n_dots)
    alone, without = np.reshape(others, (2, -1))
    shortfall = (ideal - actual) * (ideal - actual > NEGLIGIBLE * ideal)
    return actual, ratio(ideal - alone, shortfall), ratio(without - actual, shortfall)


def explain_hits(
    aim: pd.DataFrame, noise: pd.DataFrame, aim_noise: pd.DataFrame, task: Task
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The predicted hit rates, with the range that 95% of repeats would fall in; and the causes."""
    hits, shares = [], []
    for row in aim.merge(noise, on=CELL).merge(aim_curves(aim_noise), on=CELL).to_dict("records"):
        keys, causes = {key: row[key] for key in CELL}, causes_of(row)
        predicted, added, removed = breakdown(task, row["n_dots"], causes)
        low, high = np.ceil(bdtrik([0.025, 0.975], row["n"], min(predicted, 1 - 1e-12))) / row["n"]
        observed = {key: row[key] for key in ("n", "hit_rate", "hit_rate_low", "hit_rate_high")}
        hits.append(
            keys | observed | {"predicted": predicted, "predicted_low": low, "predicted_high": high}
        )
        shares += [
            keys | {"cause": name, "added_alone": a, "removed_alone": r}
            for name, a, r in zip(causes, added, removed, strict=True)
        ]
    columns = [*CELL, "hit_rate", "predicted", "predicted_low", "predicted_high"]
    return from_rows(hits, columns), from_rows(
        shares, [*CELL, "cause", "added_alone", "removed_alone"]
    )
