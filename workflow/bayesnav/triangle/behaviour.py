"""Errors, slopes and strategy for each participant, and the tests across participants."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from bayesnav.core.anova import ANOVA_COLUMNS, anova
from bayesnav.core.comparisons import (
    Row,
    mean_test,
    table_of_tests,
    welch_test,
    with_holm,
)
from bayesnav.core.errors import InputError
from bayesnav.core.slopes import bias_beyond_gain, slope
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.effects import EFFECTS
from bayesnav.magnitude.sequences import CELL
from bayesnav.triangle.models import MODELS, walk
from bayesnav.triangle.settings import MEASURES, SCORES, STRATEGIES, Triangle

IN_THE_THESIS = ["egocentric", "trigonometric"]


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
        sizes = {
            "distance": (own.response_distance, own.homing_distance),
            "turn": (required + own.direction_error, required),
        }
        slopes = {f"{what}_slope": slope(*pair) for what, pair in sizes.items()}
        slopes |= {f"{what}_beyond_gain": bias_beyond_gain(*pair) for what, pair in sizes.items()}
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


def _by_strategy(rows: pd.DataFrame, column: str) -> tuple[pd.Series, pd.Series]:
    continuous, configural = (rows[column][rows.strategy == name] for name in STRATEGIES)
    return continuous, configural


def _tests(people: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    for condition, rows in people.groupby("condition"):
        for column in ("distance_error", "direction_error"):
            test = f"{condition}: {MEASURES[column]}"
            yield from mean_test("mean error", test, rows[column], id=f"error/{column}/{condition}")
        for what in ("distance", "turn"):
            bias, id = 1 - rows[f"{what}_slope"], f"centralising_bias/{what}/{condition}"
            yield from mean_test(EFFECTS["centralising_bias"], f"{condition}: {what}", bias, id=id)
            bias, id = rows[f"{what}_beyond_gain"], f"bias_beyond_gain/{what}/{condition}"
            yield from mean_test(EFFECTS["bias_beyond_gain"], f"{condition}: {what}", bias, id=id)
        for column in rows.columns.intersection(list(MEASURES)):
            family, id = (
                f"{MEASURES[column]}, continuous − configural",
                f"strategy/{column}/{condition}",
            )
            yield from welch_test(family, condition, *_by_strategy(rows, column), id=id)
    for (condition, source), rows in held_out.groupby(["condition", "trained_on"]):
        case = f"{condition} from {source}"
        for column, score in SCORES.items():
            wide = rows.pivot(index="participant", columns="model", values=column)
            place = f"{column}/{condition}/{source}"
            for first, second in combinations(MODELS, 2):
                yield from mean_test(
                    f"held-out {score}",
                    f"{case}: {MODELS[first].label} − {MODELS[second].label}",
                    wide[first] - wide[second],
                    id=f"held_out/{place}/{first}-{second}",
                )
            for model, own in rows.groupby("model"):
                yield from welch_test(
                    f"{MODELS[model].label} model, continuous − configural",
                    f"{case}: {score}",
                    *_by_strategy(own, column),
                    id=f"strategy/{place}/{model}",
                )


def _mixed(rows: pd.DataFrame, factor: str, column: str, measure: str, id: str) -> Iterator[Row]:
    """Strategy is between participants, so only those who keep one throughout take part."""
    wide = (
        rows[rows.strategy != ""]
        .pivot(index=["participant", "strategy"], columns=factor, values=column)
        .dropna()
    )
    strategy = wide.index.to_frame().strategy
    if min((strategy == name).sum() for name in STRATEGIES) >= MIN_PARTICIPANTS:
        yield from (
            row | {"measure": measure, "id": f"{id}/{row['id']}"}
            for row in anova(wide.to_numpy(), [factor], strategy.to_frame())
        )


def _anovas(people: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    for column in people.columns.intersection(list(MEASURES)):
        yield from _mixed(people, "condition", column, MEASURES[column], column)
    for (condition, source), rows in held_out[held_out.model.isin(IN_THE_THESIS)].groupby(
        ["condition", "trained_on"]
    ):
        for column, score in SCORES.items():
            yield from _mixed(
                rows,
                "model",
                column,
                f"{score}, {condition} from {source}",
                f"{column}/{condition}/{source}",
            )


def group_tests(people: pd.DataFrame, held_out: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The t-tests, and ANOVAs of strategy × condition and strategy × the thesis's two models."""
    held_out = held_out.merge(people[[*CELL, "strategy"]], on=CELL)
    groups = {
        name: (rows, held_out[held_out.group == name]) for name, rows in people.groupby("group")
    }
    anovas = [{"group": name} | row for name, tables in groups.items() for row in _anovas(*tables)]
    tests = table_of_tests({name: _tests(*tables) for name, tables in groups.items()})
    # Whether the strategies differ at all is one question, however many families ask it.
    between = tests[tests.id.astype(str).str.startswith("strategy/")]
    tests["p_holm_strategies"] = with_holm(between).p_holm
    return tests, from_rows(anovas, ANOVA_COLUMNS)


def _overall(people: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    means = people.groupby("participant").mean(numeric_only=True)
    r2 = held_out.groupby(["participant", "model"]).positional_r2.mean().unstack()
    r2 = r2.reindex(columns=IN_THE_THESIS).astype(float)
    measures = {
        "egocentric_advantage": r2.egocentric - r2.trigonometric,
        "direction_error": means.direction_error,
        "distance_error": means.distance_error,
        "turn_bias": 1 - means.turn_slope,
    }
    for id, values in measures.items():
        yield from mean_test("all conditions", id.replace("_", " "), values, id=id)


def overall_tests(people: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    """Over all conditions, with each participant counted once."""
    return table_of_tests(
        {
            group: _overall(rows, held_out[held_out.group == group])
            for group, rows in people.groupby("group")
        }
    )
