"""Carry noise ratios from one condition to another, and test for fusion in the bimodal one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.anova import ANOVA_COLUMNS, anova
from bayesnav.core.comparisons import (
    Row,
    correlation_test,
    mean_test,
    table_of_tests,
)
from bayesnav.core.slopes import slope, within
from bayesnav.core.statistics import MIN_PARTICIPANTS
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.effects import EFFECTS
from bayesnav.magnitude.fits import TWO_STAGE, sequences
from bayesnav.magnitude.models import noise_ratio, steady_gain
from bayesnav.magnitude.sequences import CELL, r_squared
from bayesnav.magnitude.settings import INTEGRATED, Fusion, Magnitude

MOST_LEVELS, BINS = 40, 8


def integrated_gain(first: float, second: float) -> float:
    """Eq. 1, r = r₁r₂/(r₁ + r₂). Adding precisions keeps it right for a ratio of 0 or infinity."""
    with np.errstate(divide="ignore"):
        return float(steady_gain(1 / (1 / noise_ratio(first) + 1 / noise_ratio(second))))


def transfer(trials: pd.DataFrame, fits: pd.DataFrame, dataset: Magnitude) -> pd.DataFrame:
    """Predictions with another condition's ratio, and only the shift fitted anew."""
    gains = fits.set_index(CELL).gain.to_dict()
    stimulus = trials.stimulus.to_numpy()
    fusion, rows = dataset.fusion, []
    for cell, sequence in sequences(trials, dataset):
        group, participant, condition = cell.keys.values()
        names = [
            dataset.train,
            *(fusion.unimodal if fusion and condition == fusion.bimodal else []),
        ]
        sources = {
            n: gains[group, participant, n] for n in names if (group, participant, n) in gains
        }
        if fusion and condition == fusion.bimodal and set(fusion.unimodal) <= set(sources):
            sources[INTEGRATED] = integrated_gain(*(sources[name] for name in fusion.unimodal))
        response = sequence.response[cell.use]
        shown = stimulus[cell.rows][cell.use]
        for source, gain in sources.items():
            predicted = sequence.predict(TWO_STAGE, [gain])[cell.use]
            observed_bias, bias = 1 - slope(np.column_stack([response, predicted]), shown)
            rows.append(
                cell.keys
                | {"trained_on": source, "gain": gain, "r2": r_squared(response, predicted)}
                | {"centralising_bias": observed_bias, "centralising_bias_predicted": bias}
            )
    return from_rows(
        rows,
        [*CELL, "trained_on", "gain", "r2", "centralising_bias", "centralising_bias_predicted"],
    )


def accuracy_and_precision(predictions: pd.DataFrame) -> pd.DataFrame:
    """Errors and mean responses at each stimulus level. Levels that hardly recur are binned."""
    level = predictions.stimulus
    if (
        level.nunique() > MOST_LEVELS
        or level.groupby([level, *(predictions[key] for key in CELL)]).size().mean() < 3
    ):
        level = level.groupby(pd.qcut(level, BINS, duplicates="drop"), observed=True).transform(
            "mean"
        )
    error = predictions.response - predictions.stimulus
    table = predictions.assign(stimulus_level=level, error=error, size=error.abs())
    # Within a bin, the error's trend with the stimulus is bias, and must not count as scatter.
    errors, stimulus, levels = (
        error.to_numpy(copy=True),
        table.stimulus.to_numpy(),
        level.to_numpy(),
    )
    for rows in table.groupby(CELL).indices.values():
        offsets = within(levels[rows], stimulus[rows, None])[:, 0]
        trend = slope(within(levels[rows], errors[rows, None]), offsets, size=stimulus[rows].mean())
        errors[rows] -= np.nan_to_num(trend) * offsets
    table["error"] = errors
    cells = table.groupby([*CELL, "stimulus_level"])
    means = cells.agg(
        stimulus=("stimulus", "mean"),
        response=("response", "mean"),
        predicted=("predicted", "mean"),
        absolute_error=("size", "mean"),
        sd_error=("error", "std"),
    ).reset_index()
    return means.assign(
        cv=means.sd_error
        / means.response.where((predictions.stimulus >= 0).all() & (means.response > 0))
    )


MEASURES = {"absolute_error": "absolute error", "sd_error": "SD of errors"}


def _at_common_levels(errors: pd.DataFrame, fusion: Fusion) -> pd.DataFrame:
    """Errors grow with the stimulus, so only levels that all three conditions have count."""
    rows = errors[errors.condition.isin([*fusion.unimodal, fusion.bimodal])]
    return rows[rows.groupby("stimulus_level").condition.transform("nunique") == 3]


def _complete(errors: pd.DataFrame, measure: str, fusion: Fusion) -> pd.DataFrame:
    """Participant × (condition, level), for those who have every cell."""
    rows = _at_common_levels(errors, fusion)
    return (
        rows.pivot(index="participant", columns=["condition", "stimulus_level"], values=measure)
        .sort_index(axis=1)
        .dropna()
    )


def fusion_anovas(errors: pd.DataFrame, fusion: Fusion | None) -> pd.DataFrame:
    rows = []
    for group, own in errors.groupby("group"):
        for measure, name in MEASURES.items():
            if fusion and len(wide := _complete(own, measure, fusion)) >= MIN_PARTICIPANTS:
                effects = anova(
                    wide.to_numpy().reshape(len(wide), 3, -1), ["condition", "stimulus"]
                )
                rows += [
                    effect | {"group": group, "measure": name, "id": f"{measure}/{effect['id']}"}
                    for effect in effects
                ]
    return from_rows(rows, ANOVA_COLUMNS)


def _tests(
    errors: pd.DataFrame, effects: pd.DataFrame, transfers: pd.DataFrame, fusion: Fusion
) -> Iterator[Row]:
    def wide(table: pd.DataFrame, by: str, value: str, columns: list[str]) -> pd.DataFrame:
        return table.groupby(["participant", by])[value].mean().unstack().reindex(columns=columns)

    bimodal, conditions = fusion.bimodal, [*fusion.unimodal, fusion.bimodal]
    errors = _at_common_levels(errors, fusion)
    measures = {column: wide(errors, "condition", column, conditions) for column in MEASURES}
    measures["centralising_bias"] = wide(effects, "condition", "centralising_bias", conditions)
    for column, values in measures.items():
        for unimodal in fusion.unimodal:
            yield from mean_test(
                "bimodal benefit",
                f"{(MEASURES | EFFECTS)[column]}: {unimodal} − {bimodal}",
                values[unimodal] - values[bimodal],
                one_sided=True,
                id=f"benefit/{column}/{unimodal}",
            )

    transfers = transfers[transfers.condition == bimodal]
    r2, gain = (
        wide(transfers, "trained_on", v, [*fusion.unimodal, INTEGRATED]) for v in ("r2", "gain")
    )
    for unimodal in fusion.unimodal:
        advantage = r2[INTEGRATED] - r2[unimodal]
        yield from mean_test(
            "R² in the bimodal condition",
            f"integrated − {unimodal}",
            advantage,
            id=f"advantage/{unimodal}",
        )
        reduction = noise_ratio(gain[unimodal]) - noise_ratio(gain[INTEGRATED])
        yield from correlation_test(
            "noise reduction and gain in R²",
            unimodal,
            reduction,
            advantage,
            id=f"reduction_correlation/{unimodal}",
        )
    fused = transfers[transfers.trained_on == INTEGRATED]
    yield from correlation_test(
        "predicted and observed bias",
        INTEGRATED,
        fused.centralising_bias,
        fused.centralising_bias_predicted,
        id="bias_correlation/integrated",
    )


def fusion_tests(
    errors: pd.DataFrame, effects: pd.DataFrame, transfers: pd.DataFrame, fusion: Fusion | None
) -> pd.DataFrame:
    return table_of_tests(
        {
            group: _tests(
                rows, effects[effects.group == group], transfers[transfers.group == group], fusion
            )
            for group, rows in errors.groupby("group")
            if fusion
        }
    )
