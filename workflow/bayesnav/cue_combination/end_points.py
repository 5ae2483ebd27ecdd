"""Each participant's responses about the target, a sheet of small panels at a time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.figures import COLOURS
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.summaries import analysed_groups
from bayesnav.reports import style
from bayesnav.reports.style import Captioned

COLUMNS, PER_SHEET, MOST_SHEETS = 6, 30, 4
MARKERS = dict(zip(CONDITIONS, "os^D", strict=True))
COVERAGE = 0.68


def ellipse(points: np.ndarray) -> np.ndarray:
    """The outline that holds COVERAGE of a Gaussian fitted to `points` (2 × n)."""
    variances, axes = np.linalg.eigh(np.cov(points))
    radii = np.sqrt(-2 * np.log(1 - COVERAGE) * variances.clip(min=0))
    angle = np.linspace(0, 2 * np.pi, 60)
    return points.mean(1, keepdims=True) + (axes * radii) @ [np.cos(angle), np.sin(angle)]


def _participant(ax: Axes, trials: pd.DataFrame, planar: bool, reach: float) -> None:
    """Seen from the start: ahead is up. In 1-D, each condition has a row instead."""
    for condition, rows in trials.groupby("condition"):
        colour, kept = COLOURS[condition], (rows.excluded == "").to_numpy()
        level = reach * (0.8 - 0.48 * CONDITIONS.index(condition))
        x = -rows.error_across if planar else rows.error_along
        points = np.array([x, rows.error_along if planar else np.full(len(rows), level)])
        drawn = points.clip(-reach, reach)
        look = {"color": colour, "ls": "", "clip_on": False, "rasterized": len(rows) > 500}
        ax.plot(*drawn[:, kept], marker=MARKERS[condition], ms=2, mew=0, alpha=0.7, **look)
        ax.plot(*drawn[:, ~kept], marker="x", ms=3, **look)
        for size in rows.conflict_level.unique():  # each has a centre of its own
            if (own := kept & (rows.conflict_level == size).to_numpy()).sum() < 3:
                continue
            if planar:
                ax.plot(*ellipse(points[:, own]), color=colour, linewidth=0.8, zorder=3)
            else:
                bar = x[own].mean() + np.array([-1, 0, 1]) * x[own].std()
                ax.plot(bar, [level - 0.15 * reach] * 3, "|-", markevery=[1], color=colour, lw=0.8)
    ax.axvline(0, color=style.GREY, linewidth=0.3, zorder=0)
    if planar:
        ax.axhline(0, color=style.GREY, linewidth=0.3, zorder=0)


def _sheet(people: list[tuple[str, pd.DataFrame]], dataset: CueCombination, reach: float) -> Figure:
    """Laid out in inches, as a layout engine is slow on this many panels."""
    planar = "target_x" in people[0][1]
    rows = -(-len(people) // COLUMNS)
    left, bottom, top, side, step_x, step_y = 0.65, 0.5, 0.55, 0.95, 1.06, 1.17
    width, height = style.PAGE, bottom + rows * step_y + top
    figure = Figure(figsize=(width, height))
    ticks = [t for t in MaxNLocator(4).tick_values(-reach, reach) if abs(t) < 0.95 * reach]
    for place, (participant, trials) in enumerate(people):
        row, column = divmod(place, COLUMNS)
        x, y = left + column * step_x, bottom + (rows - 1 - row) * step_y
        ax = figure.add_axes((x / width, y / height, side / width, side / height))
        _participant(ax, trials, planar, reach)
        ax.set_title(style.short(participant, 14), pad=2, y=1, fontsize="small")
        ax.set_xticks(ticks if place + COLUMNS >= len(people) else [])
        ax.set_yticks(ticks if planar and column == 0 else [])
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    if planar:
        figure.supylabel(f"Beyond the target ({dataset.unit})", x=0.01, fontsize="medium")
    xlabel = "Right of the target" if planar else "Response minus target"
    figure.supxlabel(f"{xlabel} ({dataset.unit})", fontsize="medium")
    keys = [
        Line2D([], [], color=COLOURS[key], marker=MARKERS[key], label=style.short(name, 20))
        for key, name in dataset.condition_names.items()
        if (people[0][1].condition == key).any()
    ]
    figure.legend(handles=keys, loc="lower center", bbox_to_anchor=(0.5, 1 - top / height), ncols=4)
    return figure


def end_points(trials: pd.DataFrame, dataset: CueCombination) -> Iterator[Captioned]:
    spread = f"Ellipses hold {COVERAGE:.0%} of a fitted Gaussian"
    if "target_x" not in trials:
        spread = "Bars are mean ± SD"
    for group, rows in analysed_groups(trials):
        people = list(rows.groupby("participant", sort=False))
        reach = 1.1 * rows[["error_along", "error_across"]].abs().max(axis=1).quantile(0.96)
        for start in range(0, min(len(people), PER_SHEET * MOST_SHEETS), PER_SHEET):
            sheet = people[start : start + PER_SHEET]
            yield Captioned(
                f"end_points_{group}_{start // PER_SHEET + 1}",
                _sheet(sheet, dataset, reach),
                f"Responses about the target in group {group}, for participants {start + 1} to "
                f"{start + len(sheet)} of {len(people)}. {spread}, for each size of conflict and "
                "all pools together. Crosses are outliers. A response beyond a panel is drawn at "
                "its edge.",
                "trials",
                in_report=False,  # each participant has a plot of their own there
            )
