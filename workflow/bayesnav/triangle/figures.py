"""The second manuscript's figures, for one group."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd
import seaborn as sns

from bayesnav.core.models import labels
from bayesnav.magnitude.figures import models
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned
from bayesnav.triangle.findings import names
from bayesnav.triangle.models import MODELS
from bayesnav.triangle.settings import MEASURES, SCORES, STRATEGIES

MOST_SHAPES = 40


def responses(trials: pd.DataFrame, unit: str) -> Captioned:
    size = trials.homing_turn.abs()
    trials = trials.assign(
        required_turn=size,
        turned=size + trials.direction_error,
        Side=np.where(trials.homing_turn < 0, "right", "left"),
    )
    conditions = trials.groupby("condition")
    figure, axes = style.panels(2 * len(conditions), 2, style.HALF, 2.4)
    panels = [
        ("homing_distance", "response_distance", f"distance ({unit})"),
        ("required_turn", "turned", "turn (°)"),
    ]
    for row, (condition, rows) in enumerate(conditions):
        for ax, (x, y, name) in zip(axes[2 * row :], panels, strict=False):
            shape = rows[x].round(3)
            if shape.nunique() > MOST_SHAPES:
                shape = pd.qcut(shape, 8, duplicates="drop")
            means = (
                rows.groupby([shape.rename("shape"), "Side"], observed=True)[[x, y]]
                .mean()
                .reset_index()
            )
            sns.scatterplot(
                means,
                x=x,
                y=y,
                hue="Side",
                style="Side",
                hue_order=["left", "right"],
                style_order=["left", "right"],
                legend=ax is axes[1],
                ax=ax,
            )
            ax.update_datalim([(0, 0)])
            ax.autoscale_view()
            charts.identity(ax)
            ax.set(title=style.short(condition), xlabel=f"Required {name}", ylabel=f"Mean {name}")
    return Captioned(
        "responses",
        figure,
        "Mean responses against what each triangle required, over all participants, for homing "
        "turns to each side. The dotted line is perfect. As in the thesis's Fig. 3.1.",
        "trials",
    )


def end_points(points: pd.DataFrame, unit: str) -> Captioned:
    participant = points.participant.iloc[0]
    conditions = points[points.participant == participant].groupby("condition")
    figure, axes = style.panels(len(conditions), 2, style.HALF, 3.3)
    for ax, (condition, rows) in zip(axes, conditions, strict=True):
        shapes = (
            rows[["leg_a", "corner_x", "corner_y"]].round(3).drop_duplicates().head(MOST_SHAPES)
        )
        for leg_a, x, y in shapes.to_numpy():
            ax.plot([0, leg_a, x], [0, 0, y], color=style.GREY, linewidth=0.4, zorder=0)
        for (model, name), marker in zip(labels(MODELS).items(), cycle("os^Dv")):
            ax.plot(
                rows[f"{model}_x"],
                rows[f"{model}_y"],
                marker,
                ms=3,
                mfc="none",
                mew=0.6,
                label=name.capitalize(),
            )
        ax.plot(rows.end_x, rows.end_y, "x", ms=3.5, color=style.INK, label="Observed")
        ax.set(
            title=style.short(condition),
            xlabel=f"Along leg A ({unit})",
            ylabel=f"Left of leg A ({unit})",
        )
        ax.set_aspect("equal", adjustable="datalim")
    figure.legend(
        *axes[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=2 * min(len(axes), 2),
    )
    return Captioned(
        "end_points",
        figure,
        "Outbound paths from (0, 0), and observed and fitted end points, of the first participant "
        f"({participant}). As in the thesis's Figs. 3.2 and 5.1.",
        "triangle_end_points",
    )


def _by_strategy(
    rows: pd.DataFrame, x: str, titles: dict[str, str], name: str, caption: str, table: str
) -> Captioned:
    """A panel for each measure: by strategy where there is one, and otherwise by participant."""
    columns = [column for column in titles if column in rows and rows[column].notna().any()]
    figure, axes = style.panels(len(columns), 2, style.HALF, 2.3)
    classified = rows[rows.strategy != ""]
    for ax, column in zip(axes, columns, strict=True):
        if classified.empty:
            charts.paired(
                ax,
                rows.pivot(index="participant", columns=x, values=column)[rows[x].unique()],
                titles[column],
            )
            continue
        sns.pointplot(
            classified.assign(**{x: classified[x].map(style.short)}),
            x=x,
            y=column,
            hue="strategy",
            hue_order=STRATEGIES,
            markers=["o", "s"],
            dodge=0.2,
            linestyle="",
            errorbar="se",
            legend=ax is axes[0],
            ax=ax,
        )
        ax.set(xlabel="", ylabel=titles[column])
    return Captioned(name, figure, caption, table)


def _with_units(names: dict[str, str], unit: str) -> dict[str, str]:
    units = {"direction": " (°)", "time": "", "r2": ""}
    return {
        key: name[0].upper()
        + name[1:]
        + next((u for part, u in units.items() if part in key), f" ({unit})")
        for key, name in names.items()
    }


def behaviour(people: pd.DataFrame, unit: str) -> Iterator[Captioned]:
    yield _by_strategy(
        people,
        "condition",
        _with_units(MEASURES, unit),
        "errors",
        "The behavioural measures, as means ± 1 standard error. Positive errors are too long a "
        "walk or too large a turn. As in the thesis's Fig. 4.2.",
        "triangle_behaviour",
    )
    if (people.strategy == "").all():
        return
    conditions = people[people.strategy != ""].groupby("condition")
    figure, axes = style.panels(len(conditions), 2, style.HALF, 2.3)
    for ax, (condition, rows) in zip(axes, conditions, strict=True):
        rows = rows.sort_values("head_deviation").assign(place=np.arange(len(rows)) + 1)
        for strategy, marker in zip(STRATEGIES, "os", strict=True):
            own = rows[rows.strategy == strategy]
            ax.errorbar(
                own.place,
                own.head_deviation,
                own.head_deviation_high - own.head_deviation,
                fmt=marker,
                ms=3,
                lw=0.7,
                label=strategy,
            )
        ax.axhline(0, color=style.GREY, linestyle=":", zorder=0)
        ax.set(
            title=style.short(condition),
            xlabel="Participant",
            ylabel="Head toward home (°)",
        )
        charts.name_participants(ax, rows.place, rows.participant)
    axes[0].legend()
    yield Captioned(
        "strategies",
        figure,
        "Each participant's mean head deviation on leg B, with its 95% interval, and the strategy "
        "that it implies. As in the thesis's Fig. 4.1.",
        "triangle_behaviour",
    )


def held_out(scores: pd.DataFrame, people: pd.DataFrame, unit: str) -> Iterator[Captioned]:
    scores = scores.merge(people[["participant", "condition", "strategy"]]).assign(
        model=lambda t: t.model.map(labels(MODELS))
    )
    for condition, rows in scores.groupby("condition"):
        sources = " and ".join(rows.trained_on.unique())
        rows = (
            rows.groupby(["participant", "strategy", "model"], sort=False)[list(SCORES)]
            .mean()
            .reset_index()
        )
        caption = (
            f"Prediction of {condition} from {sources}, as means ± 1 standard error. As in the "
            "thesis's Figs. 5.2 and 6."
        )
        yield _by_strategy(
            rows,
            "model",
            _with_units(SCORES, unit),
            f"held_out_{condition}",
            caption,
            "triangle_held_out",
        )


def of_group(results: Folder, group: str) -> Iterator[Captioned]:
    people = results.of_group("triangle_behaviour", group)
    unit = results.settings["unit"]
    yield responses(results.of_group("trials", group).query("excluded == ''"), unit)
    yield end_points(results.of_group("triangle_end_points", group), unit)
    yield from models(results, group, names())
    yield from behaviour(people, unit)
    yield from held_out(results.of_group("triangle_held_out", group), people, unit)


def draw(results: Folder) -> Iterator[Captioned]:
    yield from style.by_group(results["triangle_fits"].group, partial(of_group, results))
