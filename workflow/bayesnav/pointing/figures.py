"""The paper's figures. Those with a panel for each participant show the first twelve."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bayesnav.pointing.settings import CAUSES, OBSERVERS
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned
from bayesnav.reports.wording import plain

MOST_PANELS = 12
MARKERS = "os^Dv"


def _by_dots(ax: Axes, rows: pd.DataFrame, ylabel: str) -> None:
    ax.set_xscale("log", base=2)
    charts.logarithmic(ax.xaxis)
    counts = sorted(rows.n_dots.unique())
    ax.set(xticks=counts[:: -(-len(counts) // 7)], xlabel="Number of dots", ylabel=ylabel)


def _people(
    rows: pd.DataFrame, height: float = 2.5
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    people = list(rows.groupby("participant"))[:MOST_PANELS]
    figure, axes = style.panels(len(people), 3, style.THIRD, height, share=True)
    for ax, (participant, _) in zip(axes, people, strict=True):
        ax.set_title(style.short(participant, 22))
    return figure, [(ax, own) for ax, (_, own) in zip(axes, people, strict=True)]


def _some_of(rows: pd.DataFrame) -> str:
    count = rows.participant.nunique()
    return (
        f" Only the first {MOST_PANELS} of {count} participants are drawn."
        if count > MOST_PANELS
        else ""
    )


def _legend(figure: Figure, columns: int = 3) -> None:
    keys = {
        label: handle
        for ax in figure.axes
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        keys.values(),
        keys,
        loc="outside lower center",
        ncols=columns if figure.get_figwidth() > 6 else 1,
    )


def _with_interval(
    ax: Axes, x: pd.Series, rows: pd.DataFrame, column: str, label: str = ""
) -> None:
    ax.vlines(x, rows[f"{column}_low"], rows[f"{column}_high"], color=style.BLUE, linewidth=0.8)
    ax.plot(x, rows[column], "o", ms=3.5, color=style.BLUE, label=label)


def surface(hits: pd.DataFrame, observers: pd.DataFrame) -> Captioned:
    figure, (ax,) = style.panels(1, 1, 4.6, 3)
    for index, (n_dots, rows) in enumerate(hits.groupby("n_dots")):
        ax.plot(rows["shift"], rows.hit_probability, color=f"C{index}", label=f"{n_dots:g}")
    ridge = observers[observers.observer == "ideal"]
    ax.plot(ridge["shift"], ridge.hit_probability, "o-", ms=4, color=style.INK)
    ax.set(xlabel="Aim shift", ylabel="Probability of a hit", xlim=(0, 1), ylim=(0, 1.02))
    figure.legend(title="Dots", loc="outside right center")
    return Captioned(
        "hit_surface",
        figure,
        "The ideal observer's hit probability over aim shift and dot count. The black ridge is the "
        "best shift. As in the paper's Fig. 2.",
        "hit_surface",
    )


def observer_shifts(observers: pd.DataFrame, people: pd.DataFrame | None = None) -> Captioned:
    figure, axes = style.panels(2, 2, style.HALF, 3)
    for ax, (column, own_column, label) in zip(
        axes,
        [
            ("shift", "slope", "Mean shift"),
            ("shift_sd", "shift_sd", "SD of the shift between trials"),
        ],
        strict=True,
    ):
        for (observer, rows), marker in zip(
            observers.groupby("observer", sort=False), MARKERS, strict=False
        ):
            ax.plot(
                rows.n_dots,
                rows[column],
                marker=marker,
                ms=3,
                label=OBSERVERS[observer].capitalize(),
            )
        if people is not None:
            ax.plot(
                people.n_dots, people[own_column], "x", ms=4, color=style.INK, label="Participants"
            )
        _by_dots(ax, observers, label)
    _legend(figure)
    return Captioned(
        "observers",
        figure,
        "The ideal observer beside sub-ideal ones. One who estimates the dots' spread on each "
        "trial varies most with few dots.",
        "observers",
    )


def shifts(aim: pd.DataFrame) -> Captioned:
    figure, panels = _people(aim, 2.8)
    for ax, own in panels:
        _with_interval(ax, own.n_dots, own, "shift_observed", "Median shift")
        ax.plot(own.n_dots, own.shift_ideal, "--", color=style.INK, label="Ideal")
        if own.shift_ideal_with_noise.notna().any():
            ax.plot(
                own.n_dots,
                own.shift_ideal_with_noise,
                ":",
                color=style.RED,
                label="Ideal, given centroid noise",
            )
        _by_dots(ax, aim, "Aim shift")
    _legend(figure)
    return Captioned(
        "shifts",
        figure,
        "Median aim shift with its 95% interval: 0 is the prior's centre, and 1 the centroid. As "
        f"in the paper's Fig. 3.{_some_of(aim)}",
        "aim",
    )


def aim_distance(bins: pd.DataFrame, aim: pd.DataFrame, unit: str) -> Captioned:
    figure, (ax,) = style.panels(1, 1, 4.6, 3)
    slopes = aim.groupby("n_dots").slope.mean()
    for index, (n_dots, rows) in enumerate(bins.groupby("n_dots")):
        means, colour = rows.groupby("bin")[["distance", "aim_distance"]].mean(), f"C{index}"
        ax.plot(
            means.distance,
            means.aim_distance,
            MARKERS[index % 5],
            ms=3,
            color=colour,
            label=f"{n_dots:g}",
        )
        ax.plot(
            [0, means.distance.max()],
            [0, slopes[n_dots] * means.distance.max()],
            color=colour,
            linewidth=0.8,
        )
    ax.set(xlabel=f"Centroid distance ({unit})", ylabel=f"Aim distance ({unit})")
    figure.legend(title="Dots", loc="outside right center")
    return Captioned(
        "aim_distance",
        figure,
        "Aim distance against centroid distance, averaged over participants, with lines through "
        "the origin. Sparse bins are not drawn. As in the paper's Fig. 4.",
        "aim_by_distance",
    )


def control_noise(noise: pd.DataFrame, unit: str) -> Captioned:
    figure, panels = _people(noise, 2.8)
    lines = {
        "sd_sensorimotor": ("o-", "Centroid task"),
        "sd_centroid": ("s:", "Centroid noise"),
        "sd_motor": ("--", "Motor noise"),
    }
    for ax, own in panels:
        for column, (look, label) in lines.items():
            ax.plot(own.n_dots, own[column], look, ms=3, label=label)
        _by_dots(ax, noise, f"SD ({unit})")
    panels[0][0].set_ylim(bottom=0)
    _legend(figure)
    return Captioned(
        "control_noise",
        figure,
        f"Noise in the control tasks, on one axis. As in the paper's Fig. 5.{_some_of(noise)}",
        "noise",
    )


def aim_noise(bins: pd.DataFrame, unit: str) -> Captioned:
    figure, (ax,) = style.panels(1, 1, style.COLUMN, 2.7)
    for column, look in {"radial": "o-", "circumferential": "s--", "aim": "^:"}.items():
        ax.plot(bins.distance, bins[f"sd_{column}"], look, ms=3, label=column.capitalize())
    ax.set(xlabel=f"Centroid distance ({unit})", ylabel=f"SD ({unit})", ylim=(0, None))
    ax.legend()
    return Captioned(
        "aim_noise",
        figure,
        "Scatter about the aim point, over all participants. Aim noise is the radial part that the "
        "circumferential does not explain. As in the paper's Fig. 6.",
        "pooled_noise_by_distance",
    )


def hits(predictions: pd.DataFrame, aim: pd.DataFrame) -> Captioned:
    figure, (left, right) = style.panels(2, 2, style.HALF, 2.9)
    left.hlines(
        predictions.hit_rate,
        predictions.predicted_low,
        predictions.predicted_high,
        color=style.GREY,
        linewidth=0.6,
    )
    _with_interval(left, predictions.predicted, predictions, "hit_rate")
    charts.identity(left)
    left.set(xlabel="Predicted hit rate", ylabel="Observed hit rate")
    place = aim.participant.rank(method="dense") / (aim.participant.nunique() + 1) - 0.5
    _with_interval(right, aim.n_dots * 2 ** (0.6 * place), aim, "efficiency")
    right.axhline(1, color=style.GREY, linestyle=":", zorder=0)
    _by_dots(right, aim, "Efficiency")
    return Captioned(
        "hits",
        figure,
        "Left: observed hits against those predicted from each participant's shifts and noise, "
        "as in the paper's Fig. 7. Right: hits over the ideal observer's, as in the paper's Table "
        "1. Lines are 95% intervals.",
        "hit_predictions",
    )


def inefficiency(shares: pd.DataFrame) -> Captioned:
    causes = shares.groupby("cause", sort=False)
    figure, axes = style.panels(len(causes), 5, style.PAGE / len(causes), 2.5, share=True)
    for ax, (cause, rows) in zip(axes, causes, strict=True):
        for column, colour, marks in (
            ("added_alone", style.BLUE, "o-"),
            ("removed_alone", style.ORANGE, "s--"),
        ):
            wide = rows.pivot(index="n_dots", columns="participant", values=column)
            ax.plot(wide, color=colour, linewidth=0.4, alpha=0.3)
            ax.plot(
                wide.median(axis=1), marks, ms=3, color=colour, label=plain(column).capitalize()
            )
        ax.set_title(CAUSES[cause].capitalize())
        _by_dots(ax, shares, "Share of inefficiency" if ax is axes[0] else "")
    _legend(figure)
    caption = (
        "The causes of inefficiency: a thin line for each participant, and their median. These are "
        "point estimates, and need not sum to 1. As in the paper's Fig. 8."
    )
    return Captioned("inefficiency", figure, caption, "inefficiency")


def learning(blocks: pd.DataFrame) -> Captioned:
    figure, panels = _people(blocks, 2.2)
    for ax, own in panels:
        _with_interval(ax, own.block, own, "hit_rate")
        ax.set(xlabel="Block", ylabel="Hit rate")
        ax.locator_params("x", integer=True)
    return Captioned(
        "learning",
        figure,
        f"Hits in each block, with 95% intervals. As in the paper's Fig. 9.{_some_of(blocks)}",
        "hits_by_block",
    )


def of_group(results: Folder, group: str) -> Iterator[Captioned]:
    aim, unit = results.of_group("aim", group), results.settings["unit"]
    yield shifts(aim)
    if len(bins := results.of_group("aim_by_distance", group).query("sparse == False")):
        yield aim_distance(bins, aim, unit)
    noise = results.of_group("noise", group)
    if noise[["sd_motor", "sd_sensorimotor"]].notna().any(axis=None):
        yield control_noise(noise, unit)
    if len(bins := results.of_group("pooled_noise_by_distance", group).dropna()):
        yield aim_noise(bins, unit)
    if len(predictions := results.of_group("hit_predictions", group)):
        yield hits(predictions, aim)
        yield inefficiency(results.of_group("inefficiency", group))
        yield observer_shifts(results["observers"], aim.merge(results["aim_noise"]))
    if len(blocks := results.of_group("hits_by_block", group)):
        yield learning(blocks)


def draw(results: Folder) -> Iterator[Captioned]:
    yield surface(results["hit_surface"], results["observers"])
    yield from style.by_group(results["aim"].group, partial(of_group, results))
