"""Errors, slopes and strategy for each participant, and the tests across participants."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from bayesnav.core.comparisons import (
    ANOVA_COLUMNS,
    Row,
    anova,
    mean_test,
    table_of_tests,
    welch_test,
)
from bayesnav.core.errors import InputError
from bayesnav.core.slopes import slope
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.sequences import CELL
from bayesnav.triangle.models import MODELS, walk
from bayesnav.triangle.settings import MEASURES, MODEL_NAMES, SCORES, STRATEGIES, Triangle


def _strategy(deviations: pd.Series) -> Row:
    if len(deviations := deviations.dropna()) < MIN_PARTICIPANTS:
        return {"strategy": ""}
    toward_home = mean_estimate(deviations)
    return toward_home.columns("head_deviation") | {
        "strategy": STRATEGIES[int(not toward_home.interval[0] > 0)]
    }


def describe(trials: pd.DataFrame, dataset: Triangle, name: str) -> pd.DataFrame:
    """The four measures (direction by its circular mean), the slopes of response on what was
    required, and the strategy: continuous where the head turns toward home, by a 95% interval.
    """
    trials = trials[trials.excluded == ""]
    head = trials.get("head_deviation", pd.Series(np.nan, trials.index))
    flipped = head * np.sign(trials.homing_turn)
    if dataset.head_sign == "counter-clockwise":
        head, flipped = flipped, head
    rows, if_flipped = [], 0
    for keys, own in trials.groupby(CELL):
        required = own.homing_turn.abs()
        means = {column: own[column].mean() for column in MEASURES if column in own}
        means["direction_error"] = np.angle(walk(1, own.direction_error.to_numpy()).sum(), deg=True)
        slopes = {
            "distance_slope": slope(own.response_distance, own.homing_distance),
            "turn_slope": slope(required + own.direction_error, required),
        }
        rows.append(
            dict(zip(CELL, keys, strict=True)) | means | slopes | _strategy(head[own.index])
        )
        if_flipped += _strategy(flipped[own.index])["strategy"] == STRATEGIES[0]
    table = pd.DataFrame(rows)
    if not dataset.head_sign and if_flipped > 2 * (table.strategy == STRATEGIES[0]).sum() + max(
        2, len(table) / 10
    ):
        raise InputError(
            "head_deviation looks positive counter-clockwise, and not positive toward home.\n"
            f"Set datasets.{name}.head_sign to `counter-clockwise` or `toward home` in config.yaml."
        )
    return table


def _by_strategy(rows: pd.DataFrame, column: str) -> list[pd.Series]:
    return [rows[column][rows.strategy == strategy] for strategy in STRATEGIES]


def _tests(people: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    for condition, rows in people.groupby("condition"):
        for column in ("distance_error", "direction_error"):
            yield from mean_test("mean error", f"{condition}: {MEASURES[column]}", rows[column])
        for what in ("distance", "turn"):
            yield from mean_test(
                "centralising bias", f"{condition}: {what}", 1 - rows[f"{what}_slope"]
            )
        for column in rows.columns.intersection(list(MEASURES)):
            family = f"{MEASURES[column]}, continuous − configural"
            yield from welch_test(family, condition, *_by_strategy(rows, column))
    for (condition, source), rows in held_out.groupby(["condition", "trained_on"]):
        case = f"{condition} from {source}"
        for column, score in SCORES.items():
            wide = rows.pivot(index="participant", columns="model", values=column)
            for first, second in combinations(MODELS, 2):
                test = f"{case}: {MODEL_NAMES[first]} − {MODEL_NAMES[second]}"
                yield from mean_test(f"held-out {score}", test, wide[first] - wide[second])
            for model, own in rows.groupby("model"):
                family = f"{MODEL_NAMES[model]} model, continuous − configural"
                yield from welch_test(family, f"{case}: {score}", *_by_strategy(own, column))


def _mixed(rows: pd.DataFrame, factor: str, column: str, measure: str) -> Iterator[Row]:
    """Strategy is between participants, so only those who keep one throughout take part."""
    wide = (
        rows[rows.strategy != ""]
        .pivot(index=["participant", "strategy"], columns=factor, values=column)
        .dropna()
    )
    strategy = wide.index.to_frame().strategy
    if min((strategy == name).sum() for name in STRATEGIES) >= MIN_PARTICIPANTS:
        yield from (
            {"measure": measure} | row for row in anova(wide.to_numpy(), [factor], strategy)
        )


def _anovas(people: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    for column in people.columns.intersection(list(MEASURES)):
        yield from _mixed(people, "condition", column, MEASURES[column])
    for (condition, source), rows in held_out[held_out.model.isin(MODELS[:2])].groupby(
        ["condition", "trained_on"]
    ):
        for column, score in SCORES.items():
            yield from _mixed(rows, "model", column, f"{score}, {condition} from {source}")


def group_tests(people: pd.DataFrame, held_out: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The t-tests, and ANOVAs of strategy × condition and strategy × the thesis's two models."""
    held_out = held_out.merge(people[[*CELL, "strategy"]], on=CELL)
    groups = {
        name: (rows, held_out[held_out.group == name]) for name, rows in people.groupby("group")
    }
    anovas = [{"group": name} | row for name, tables in groups.items() for row in _anovas(*tables)]
    return table_of_tests({name: _tests(*tables) for name, tables in groups.items()}), from_rows(
        anovas, ANOVA_COLUMNS
    )
