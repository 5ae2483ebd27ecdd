"""Independent runs of an experiment, and its effects with their intervals over those runs."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.comparisons import Row
from bayesnav.core.parallel import side_by_side
from bayesnav.core.statistics import mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.rooms.conditions import (
    MEASURE_COLUMNS,
    Condition,
    conditions_of,
    observer_of,
    refuse_a_coarse_grid,
)
from bayesnav.rooms.foraging import run_foraging, sessions, usual_information
from bayesnav.rooms.homing import run_blind_return, run_homing
from bayesnav.rooms.measures import MEASURES
from bayesnav.rooms.observer import Path
from bayesnav.rooms.settings import Experiment

EFFECT_KEYS = ["measure", "case", "code"]
EFFECT_COLUMNS = [
    *EFFECT_KEYS,
    "runs",
    "estimate",
    "estimate_low",
    "estimate_high",
    "contrast",
    "main",
]
FEWEST_RUNS = 3
HALVES = "left − right"


def run_task(
    experiment: Experiment, task: str, seed: int, track: list[Path] | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each run's measures; and every response, or for foraging the first run's maps."""
    constant = usual_information(experiment, generator(seed, "code")) if task == "foraging" else 0

    def runs_in(conditions: list[Condition]) -> list[tuple[list[Row], pd.DataFrame]]:
        observer = observer_of(experiment, conditions[0].room)
        refuse_a_coarse_grid(experiment, observer)

        def one(run: int) -> tuple[list[Row], pd.DataFrame]:
            rng = generator(seed, task, conditions[0].familiar, str(run))
            if task == "foraging":
                every = sessions(experiment, observer, conditions, track, constant, rng)
                rows, detail = run_foraging(experiment, every)
            else:
                homing = run_homing if task == "homing" else run_blind_return
                rows, detail = homing(experiment, observer, conditions, rng)
            kept = detail if task != "foraging" or run == 1 else detail[:0]
            return [{"run": run} | row for row in rows], kept.assign(run=run)

        return side_by_side(one, range(1, experiment.runs + 1), "runs")

    rows, details = zip(*chain(*map(runs_in, conditions_of(experiment))), strict=True)
    return from_rows(chain(*rows), MEASURE_COLUMNS), pd.concat(details)


class Case(NamedTuple):
    name: str
    values: pd.Series  # one a run
    contrast: bool = False
    main: bool = False


def _by_run(rows: pd.DataFrame) -> pd.Series:
    return rows.groupby("run").value.mean()


def _suffix(part: str) -> str:
    return "" if part == "whole" else f", {part}"


def _in_familiar_rooms(rows: pd.DataFrame) -> Iterator[Case]:
    """Each room and its halves, and their contrasts with the first room."""
    first: dict[str, tuple[str, pd.Series]] = {}
    for room, own in rows.groupby("actual", sort=False):
        parts = {part: _by_run(chosen) for part, chosen in own.groupby("part", sort=False)}
        if "left" in parts:
            parts[HALVES] = parts["left"] - parts["right"]
        for part, values in parts.items():
            suffix = _suffix(part)
            yield Case(room + suffix, values, part == HALVES, part == HALVES)
            other, reference = first.setdefault(part, (room, values))
            if other != room and part in ("whole", HALVES):
                yield Case(f"{room} − {other}{suffix}", values - reference, True, part == "whole")


def _in_deformed_rooms(rows: pd.DataFrame, measure: str) -> Iterator[Case]:
    """Each deformation, and axes pooled by what happened to them."""
    for (familiar, actual, part), own in rows.groupby(["familiar", "actual", "part"], sort=False):
        yield Case(f"{familiar} → {actual}{_suffix(part)}", _by_run(own))
    axes, opposed = rows[rows.role != ""], measure.endswith(("_scale", "overshoot"))
    for role, own in axes.groupby("role"):
        yield Case(f"axis {role}", _by_run(own), main=opposed)
    if not opposed:  # or stretching and compression would cancel
        for beside, own in axes.groupby(axes.role.str.startswith("beside")):
            yield Case("axis unchanged" if beside else "axis changed", _by_run(own), main=True)


def effects(measures: pd.DataFrame) -> pd.DataFrame:
    """Means over runs with Student's intervals. The code `difference` is warped − unwarped.

    `sign` says on which side of no effect the interval lies. Where rooms are deformed, the `main`
    effects are those of the deformation. `note` says why runs gave no value. If most gave none,
    the others passed by chance, and there is no estimate.
    """
    if measures.empty:  # a design alone
        return from_rows([], EFFECT_COLUMNS)
    keys = [column for column in MEASURE_COLUMNS if column not in ("code", "value")]
    warped, plain = (measures[measures.code == code] for code in ("warped", "unwarped"))
    differences = warped.set_index(keys).value - plain.set_index(keys).value
    measures = pd.concat([measures, differences.reset_index().assign(code="difference")])
    rows, none_deformed = [], (measures.familiar == measures.actual).all()
    for (measure, code), own in measures.groupby(["measure", "code"], sort=False):
        deformed = own.familiar != own.actual
        for case in chain(
            _in_familiar_rooms(own[~deformed]), _in_deformed_rooms(own[deformed], measure)
        ):
            known = case.values[np.isfinite(case.values)]
            main = case.main and MEASURES[measure].main and (none_deformed or not case.contrast)
            row = {"measure": measure, "case": case.name, "code": code, "runs": len(known)}
            row |= {"contrast": case.contrast, "main": bool(main), "sign": 0, "note": ""}
            if lacking := len(case.values) - len(known):
                why = MEASURES[measure].lacking
                row["note"] = f"No value in {lacking} of {len(case.values)} runs: {why}."
            if len(known) >= max(FEWEST_RUNS, lacking):
                row |= mean_estimate(known).columns("estimate")
                null = MEASURES[measure].null * (code != "difference")
                row["sign"] = int(row["estimate_low"] > null) - int(row["estimate_high"] < null)
            rows.append(row)
    return from_rows(rows, EFFECT_COLUMNS)


def run_experiment(experiment: Experiment, seed: int, track: list[Path] | None) -> pd.DataFrame:
    """The effects of all its tasks."""
    runs = [run_task(experiment, task, seed, track)[0] for task in experiment.tasks]
    return effects(pd.concat(runs) if runs else pd.DataFrame())
