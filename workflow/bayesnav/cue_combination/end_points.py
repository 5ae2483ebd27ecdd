"""Each participant's responses about the target, a sheet of small panels at a time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from bayesnav.cue_combination.figures import COLOURS
from bayesnav.cue_combination.screening import analysed_groups
from bayesnav.cue_combination.settings import CONDITIONS, CueCombination
from bayesnav.reports import style
from bayesnav.reports.style import Captioned

COLUMNS, PER_SHEET, MOST_SHEETS = 6, 30, 10
MARKERS = dict(zip(CONDITIONS, "os^D", strict=True))
COVERAGE = 0.68


def ellipse(points: np.ndarray) -> np.ndarray:
    """The outline that holds COVERAGE of a Gaussian fitted to `points` (2 × n)."""
    variances, axes = np.linalg.eigh(np.cov(points))
    radii = np.sqrt(-2 * np.log(1 - COVERAGE) * variances.clip(min=0))
    angle = np.linspace(0, 2 * np.pi, 60)
    return points.mean(1, keepdims=True) + (axes * radii) @ [np.cos(angle), np.sin(angle)]


def _participant(ax: Axes, trials: pd.DataFrame, planar: bool, reach: float) -> None:
    for condition, rows in trials.groupby("condition"):
        colour, kept = COLOURS[condition], (rows.excluded == "").to_numpy()
        row = np.full(len(rows), -CONDITIONS.index(condition))
        # Seen from the start: ahead is up, and the left of the homing line is on the left.
        points = np.array(
            [-rows.error_across, rows.error_along] if planar else [rows.error_along, row]
        )
        look = {"color": colour, "linestyle": "", "rasterized": len(rows) > 500}
        ax.plot(*points[:, kept], marker=MARKERS[condition], ms=2, mew=0, alpha=0.75, **look)
        ax.plot(
            *points[:, ~kept].clip(-reach if planar else -max(reach, 3), reach),
            marker="x",
            ms=3,
            clip_on=False,
            **look,
        )
        if planar:
            ax.plot(*ellipse(points[:, kept]), color=colour, linewidth=0.8)
        else:
            x = points[0, kept]
            ax.errorbar(
                x.mean(), row[0] - 0.3, xerr=x.std(ddof=1), color=colour, marker="|", lw=0.8
            )
    if planar:
        ax.plot(0, 0, "+", color=style.INK, markersize=5)
    else:
        ax.axvline(0, color=style.INK, linewidth=0.5)


def end_points(trials: pd.DataFrame, dataset: CueCombination) -> Iterator[Captioned]:
    planar = "target_x" in trials
    for group, rows in analysed_groups(trials):
        people = list(rows.groupby("participant", sort=False))
        kept = rows[rows.excluded == ""]
        reach = 1.05 * kept[["error_along", "error_across"]].abs().max(axis=None)
        for start in range(0, min(len(people), PER_SHEET * MOST_SHEETS), PER_SHEET):
            sheet = people[start : start + PER_SHEET]
            figure, axes = style.panels(len(sheet), COLUMNS, style.PAGE / COLUMNS, 1.2, share=True)
            figure.set_figheight(figure.get_figheight() + 0.8)
            for ax, (participant, own) in zip(axes, sheet, strict=True):
                _participant(ax, own, planar, reach)
                ax.set_title(style.short(participant, 14), pad=2, y=1, fontsize="small")
                ax.set_box_aspect(1)
            axes[0].set(xlim=(-reach, reach), ylim=(-reach, reach) if planar else (-3.8, 0.5))
            axes[0].xaxis.set_major_locator(MaxNLocator(3, symmetric=True))
            if planar:
                axes[0].yaxis.set_major_locator(MaxNLocator(3, symmetric=True))
                figure.supylabel(f"Beyond the target ({dataset.unit})", fontsize="medium")
            else:
                axes[0].set_yticks([])
            xlabel = "Right of the target" if planar else "Response minus target"
            figure.supxlabel(f"{xlabel} ({dataset.unit})", fontsize="medium")
            keys = [
                Line2D([], [], color=COLOURS[key], marker=MARKERS[key], label=style.short(name, 20))
                for key, name in dataset.condition_names.items()
                if (rows.condition == key).any()
            ]
            figure.legend(
                handles=keys, loc="outside upper center", ncols=4 if len(sheet) > 3 else 2
            )
            spread = (
                f"Ellipses hold {COVERAGE:.0%} of a fitted Gaussian"
                if planar
                else "Bars are mean ± SD"
            )
            yield Captioned(
                f"end_points_{group}_{start // PER_SHEET + 1}",
                figure,
                f"Responses of participants {start + 1} to {start + len(sheet)} of {len(people)} in "
                f"group {group}, relative to the target. {spread}, all pools together. "
                "Crosses are outliers, drawn at the edge if they lie beyond it.",
                in_report=start == 0,
            )
