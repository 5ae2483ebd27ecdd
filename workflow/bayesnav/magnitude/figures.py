"""The first manuscript's figures, for one group."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from bayesnav.core.models import labels
from bayesnav.magnitude.models import MODELS, of_the_thesis
from bayesnav.magnitude.settings import INTEGRATED, Fusion
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned


def _wide(rows: pd.DataFrame, by: str, value: str) -> pd.DataFrame:
    return rows.groupby(["participant", by], sort=False)[value].mean().unstack()


def _as_spaced(ax: Axes, levels: pd.Series, axes: str) -> None:
    """Log axes, if the stimuli are spaced more evenly on them."""
    values = np.unique(levels)
    if len(values) > 2 and values[0] > 0:
        steps = np.diff([values, np.log(values)])
        linear, log = steps.std(1) / steps.mean(1)
        for name in axes if log < linear / 2 else "":
            ax.set(**{f"{name}scale": "log"})
            charts.logarithmic(axis := getattr(ax, f"{name}axis"))
            axis.set_ticks([float(f"{value:.2g}") for value in values[:: -(-len(values) // 6)]])


def responses(levels: pd.DataFrame, unit: str) -> Captioned:
    conditions = levels.groupby("condition")
    figure, axes = style.panels(len(conditions), 3, style.THIRD, 2.5, share=True)
    for ax, (condition, rows) in zip(axes, conditions, strict=True):
        wide = rows.pivot(index="stimulus_level", columns="participant", values="response")
        ax.plot(wide, color=style.GREY, linewidth=0.4, alpha=0.4)
        ax.errorbar(wide.index, wide.mean(axis=1), wide.sem(axis=1), fmt="o", ms=4, zorder=3)
        ax.plot(rows.groupby("stimulus_level").predicted.mean(), color=style.INK)
        ax.plot(wide.index, wide.index, color=style.GREY, linestyle=":", zorder=0)
        _as_spaced(ax, levels.stimulus_level, "xy")
        ax.set(
            title=style.short(condition), xlabel=f"Stimulus ({unit})", ylabel=f"Response ({unit})"
        )
    return Captioned(
        "responses",
        figure,
        "Responses against stimuli: participants (grey), their mean ± 1 standard error (blue) and "
        "the two-stage model (black). The dotted line is perfect reproduction. As in the thesis's "
        "Fig. 5.",
        "stimulus_levels",
    )


def effects(table: pd.DataFrame) -> Captioned:
    figure, axes = style.panels(4, 2, style.HALF, 2.5)
    for (left, right), column in zip(
        (axes[:2], axes[2:]), ("centralising_bias", "sequential_effect"), strict=True
    ):
        name = column.replace("_", " ")
        charts.paired(left, _wide(table, "condition", column), name.capitalize())
        rows = table.assign(Condition=table.condition.map(style.short))
        sns.scatterplot(
            rows,
            x=column,
            y=f"{column}_predicted",
            hue="Condition",
            style="Condition",
            legend=right is axes[1],
            ax=right,
        )
        charts.identity(right)
        right.set(xlabel=f"Observed {name}", ylabel="Predicted")
    return Captioned(
        "effects",
        figure,
        "The centralising bias (1 − slope) and the sequential effect (the slope on the previous "
        "stimulus): by condition, and against the fitted model's. As in the thesis's Figs. 5B and "
        "6A.",
        "magnitude_effects",
    )


def noise_ratios(fits: pd.DataFrame) -> Captioned:
    figure, (ax,) = style.panels(1, 1, style.PAGE, 2.6)
    people = pd.Index(fits.participant.unique())
    conditions = fits.groupby("condition")
    for index, (condition, rows) in enumerate(conditions):
        x = people.get_indexer(rows.participant) + 0.7 * ((index + 0.5) / len(conditions) - 0.5)
        (dots,) = ax.plot(
            x, rows.noise_ratio, "osD^v<>"[index % 7], ms=3, label=style.short(condition)
        )
        ends = (rows[f"noise_ratio_{end}"].clip(1e-9, 1e9) for end in ("low", "high"))
        ax.vlines(x, *ends, color=dots.get_color(), linewidth=0.6)
    values = np.append(fits.noise_ratio.dropna(), 1)
    ax.set(
        yscale="log",
        ylim=(values.min() / 10, values.max() * 10),
        xlabel="Participant",
        ylabel="Noise ratio r/q",
    )
    charts.logarithmic(ax.yaxis)
    charts.name_participants(ax, np.arange(len(people)), people)
    figure.legend(loc="outside lower center", ncols=4)
    return Captioned(
        "noise_ratios",
        figure,
        "Fitted noise ratios with 95% intervals. A line without a dot is a fit at its bound, or "
        "one that the trials do not identify. As in the thesis's Fig. 7.",
        "magnitude_fits",
    )


def held_out(scores: pd.DataFrame) -> Captioned:
    conditions = scores.groupby("condition")
    figure, axes = style.panels(len(conditions), 3, style.THIRD, 2.4, share=True)
    for ax, (condition, rows) in zip(axes, conditions, strict=True):
        wide = _wide(rows, "model", "r2")[list(of_the_thesis())].rename(columns=labels(MODELS))
        charts.paired(ax, wide, "Held-out R²", condition)
    return Captioned(
        "held_out",
        figure,
        "Each model's prediction of held-out trials. Lines are participants; dots are means ± 1 "
        "standard error.",
        "magnitude_held_out",
    )


def fusion(
    levels: pd.DataFrame, transfers: pd.DataFrame, names: Fusion, unit: str
) -> Iterator[Captioned]:
    conditions = [*names.unimodal, names.bimodal]
    levels = levels[levels.condition.isin(conditions)]
    figure, axes = style.panels(3, 3, style.THIRD, 2.6)
    for ax, (column, label) in zip(
        axes, {"absolute_error": "Absolute error", "sd_error": "SD of errors"}.items(), strict=False
    ):
        charts.means_by(ax, levels, "stimulus_level", column, "condition", legend=ax is axes[0])
        ax.set(xlabel=f"Stimulus ({unit})", ylabel=f"{label} ({unit})")
    errors = _wide(levels, "condition", "absolute_error").reindex(columns=conditions)
    charts.paired(axes[2], errors, f"Absolute error ({unit})")
    yield Captioned(
        "accuracy",
        figure,
        "Accuracy and precision at each stimulus (means ± 1 standard error), and each "
        "participant's accuracy. As in the thesis's Fig. 4.",
        "stimulus_levels",
    )

    transfers = transfers[transfers.condition == names.bimodal]
    if not (transfers.trained_on == INTEGRATED).any():
        return
    figure, (bars, gains, biases) = style.panels(3, 3, style.THIRD, 2.6)
    r2 = _wide(transfers, "trained_on", "r2")[[*names.unimodal, INTEGRATED]]
    charts.paired(bars, r2, "R² in the bimodal condition")
    gain = _wide(transfers, "trained_on", "gain")
    for name, marker in zip(names.unimodal, "os", strict=True):
        gains.plot(
            gain[INTEGRATED] - gain[name],
            r2[INTEGRATED] - r2[name],
            marker,
            ms=3,
            label=style.short(name),
        )
    gains.legend()
    gains.set(xlabel="Rise in the filter's gain", ylabel="Rise in R² from fusion")
    fused = transfers[transfers.trained_on == INTEGRATED]
    biases.plot(fused.centralising_bias, fused.centralising_bias_predicted, "o", ms=3)
    charts.identity(biases)
    biases.set(xlabel="Observed centralising bias", ylabel="Predicted by fusion")
    yield Captioned(
        "fusion",
        figure,
        "The bimodal condition, predicted from the unimodal noise ratios with only the shift "
        "refitted. A higher gain is a lower noise ratio. As in the thesis's Figs. 8 and 6B.",
        "magnitude_transfer",
    )


def variation(levels: pd.DataFrame, unit: str) -> Iterator[Captioned]:
    if (rows := levels.dropna(subset="cv")).empty:
        return
    figure, (ax,) = style.panels(1, 1, style.HALF + 0.5, 2.5)
    charts.means_by(ax, rows, "stimulus_level", "cv", "condition")
    ax.set(xlabel=f"Stimulus ({unit})", ylabel="Coefficient of variation", ylim=(0, None))
    _as_spaced(ax, levels.stimulus_level, "x")
    caption = "The SD of responses over their mean, ± 1 standard error. By Weber's law it is flat."
    yield Captioned("variation", figure, caption, "stimulus_levels")


def models(results: Folder, group: str, names: Mapping[str, str]) -> Iterator[Captioned]:
    fits, compared = (
        results.of_group(t, group) for t in (f"{results.kind}_models", "model_comparison")
    )
    yield charts.model_comparison(fits, compared, names, "model_comparison")
    figure, (ax,) = style.panels(1, 1, 1.4 + 0.5 * len(names), 1.1 + 0.36 * len(names))
    rows = results.of_group("model_confusion", group).replace(
        {"generating": names, "chosen": names}
    )
    charts.confusion(ax, rows, "participants", [*names.values()])
    caption = "What this design can tell apart: who wins for people who follow each fitted model."
    yield Captioned("confusion", figure, caption, "model_confusion", simulated=True)


def of_group(results: Folder, group: str) -> Iterator[Captioned]:
    levels = results.of_group("stimulus_levels", group)
    unit = results.settings["unit"]
    yield responses(levels, unit)
    yield from models(results, group, labels(MODELS))
    if results.settings["scale"] == "log":
        yield from variation(levels, unit)
    yield held_out(results.of_group("magnitude_held_out", group))
    yield effects(results.of_group("magnitude_effects", group))
    yield noise_ratios(results.of_group("magnitude_fits", group))
    if names := results.settings["fusion"]:
        yield from fusion(
            levels, results.of_group("magnitude_transfer", group), Fusion(**names), unit
        )


def draw(results: Folder) -> Iterator[Captioned]:
    yield from style.by_group(results["magnitude_fits"].group, partial(of_group, results))
