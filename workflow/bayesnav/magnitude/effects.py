"""Regression, sequential and range effects, in the responses and in the model's predictions."""

from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.comparisons import Row, correlation_test, mean_test, table_of_tests
from bayesnav.core.slopes import bias_beyond_gain, slope
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.models import MODELS, of_the_thesis
from bayesnav.magnitude.sequences import CELL

EFFECTS = {
    "centralising_bias": "centralising bias",
    "bias_beyond_gain": "centralising bias beyond gain",
    "sequential_effect": "sequential effect",
}
DISTINCT_RANGES = 0.25  # the SD of conditions' mean stimuli, over the SD within a condition


def measure_effects(predictions: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """By condition: the centralising bias 1 - slope, the same beyond gain unless the axis is
    signed, and the slope on the previous stimulus.
    By participant, where conditions differ in range: the slope on a condition's mean stimulus.

    The last two hold the current stimulus constant, so a curved response passes for neither.
    """
    outcomes = predictions[["response", "predicted"]].to_numpy()
    stimulus = predictions.stimulus.to_numpy()
    is_signed = stimulus.min() < 0
    previous = predictions.previous_stimulus.to_numpy()
    centre = predictions.groupby(CELL).stimulus.transform("mean").to_numpy()

    def pair(name: str, values: Array) -> Row:
        return {name: values[0], f"{name}_predicted": values[1]}

    by_condition = [
        dict(zip(CELL, keys, strict=True))
        | pair("centralising_bias", 1 - slope(outcomes[rows], stimulus[rows]))
        | (
            {}
            if is_signed
            else pair("bias_beyond_gain", bias_beyond_gain(outcomes[rows], stimulus[rows]))
        )
        | pair("sequential_effect", slope(outcomes[rows], previous[rows], stimulus[rows]))
        for keys, rows in predictions.groupby(CELL).indices.items()
    ]
    by_participant = [
        {"group": group, "participant": participant}
        | pair("range_effect", slope(outcomes[rows], centre[rows], stimulus[rows]))
        for (group, participant), rows in predictions.groupby(CELL[:2]).indices.items()
        if centre[rows].std() > DISTINCT_RANGES * (stimulus - centre)[rows].std() > 0
    ]
    return pd.DataFrame(by_condition), from_rows(by_participant, [*CELL[:2], "range_effect"])


def _tests(effects: pd.DataFrame, ranges: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Row]:
    for condition, rows in effects.groupby("condition"):
        for column in rows.columns.intersection(list(EFFECTS)):
            yield from mean_test(
                EFFECTS[column], condition, rows[column], id=f"{column}/{condition}"
            )
        yield from correlation_test(
            "predicted and observed bias",
            condition,
            rows.centralising_bias,
            rows.centralising_bias_predicted,
            id=f"bias_correlation/{condition}",
        )
    yield from mean_test(
        "range effect", "all conditions", ranges.range_effect, id="range_effect/all"
    )
    for condition, rows in held_out.groupby("condition"):
        r2 = rows.pivot(index="participant", columns="model", values="r2")
        for first, second in combinations(of_the_thesis(), 2):
            yield from mean_test(
                "held-out R²",
                f"{condition}: {MODELS[first].label} − {MODELS[second].label}",
                r2[first] - r2[second],
                id=f"held_out_r2/{condition}/{first}-{second}",
            )


def group_tests(
    effects: pd.DataFrame, ranges: pd.DataFrame, held_out: pd.DataFrame
) -> pd.DataFrame:
    return table_of_tests(
        {
            group: _tests(rows, ranges[ranges.group == group], held_out[held_out.group == group])
            for group, rows in effects.groupby("group")
        }
    )
