"""A plan's power curves."""

import pandas as pd
import seaborn as sns
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bayesnav.reports import style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned


def power_curves(designs: pd.DataFrame, wanted: float, unit: str) -> Captioned:
    by_conflict = designs.groupby("conflict")
    figure, axes = style.panels(len(by_conflict), 2, style.HALF, 2.8, share=True)
    trials = sorted(designs.trials.unique())
    colours = dict(zip(trials, sns.color_palette("viridis", len(trials)), strict=True))
    for ax, (conflict, rows) in zip(axes, by_conflict, strict=True):
        for count, curve in rows.groupby("trials"):
            ax.plot(curve.participants, curve.power, "o-", ms=3, color=colours[count], label=count)
            ax.fill_between(
                curve.participants,
                curve.power_low,
                curve.power_high,
                color=colours[count],
                alpha=0.2,
                lw=0,
            )
        best = rows[rows.cheapest]
        ax.plot(best.participants, best.power, "o", ms=10, mfc="none", color=style.RED)
        ax.axhline(wanted, color=style.GREY, linestyle=":", zorder=0)
        ax.set(
            title=f"Conflict of {conflict:g} {unit}" if conflict else "",
            xlabel="Participants",
            ylabel="Power",
            ylim=(0, 1.04),
        )
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(
        *axes[0].get_legend_handles_labels(),
        title="Trials a\ncondition",
        loc="outside right center",
    )
    return Captioned(
        "power",
        figure,
        "Power, with 95% bands for the simulation's own error. The dotted "
        "line is the wanted power, and a ring marks the cheapest design that reaches it.",
        "power",
    )


def draw(results: Folder) -> list[Captioned]:
    return [power_curves(results["power"], results.settings["power"], results.settings["unit"])]
