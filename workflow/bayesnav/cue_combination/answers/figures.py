"""The answers in one figure."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.cue_combination.settings import Margins
from bayesnav.reports import style
from bayesnav.reports.style import Captioned
from bayesnav.reports.wording import group_name

MOST_GROUPS = 8


def answers_figure(
    answers: pd.DataFrame, cue: str, margins: Margins, table: str
) -> Iterator[Captioned]:
    panels = {
        "combined": ("SD over the better cue's", 1, None),
        "optimal_precision": (
            "SD over the optimum",
            1,
            (1 + margins.precision) ** np.array([-1.0, 1]),
        ),
        "optimal_weight": (
            f"Weight on {style.short(cue, 14)},\nless the optimal one",
            0,
            margins.weight * np.array([-1, 1]),
        ),
    }
    groups = answers.group.unique().tolist()
    groups = groups if len(groups) <= MOST_GROUPS + 1 else groups[-1:]
    known = answers[answers.group.isin(groups)].dropna(subset="estimate")
    if not (panels := {name: own for name, own in panels.items() if name in set(known.question)}):
        return
    figure, axes = style.panels(len(panels), 3, style.THIRD, 0.75 + 0.2 * len(groups))
    names = ["Everyone" if name == "all" else style.short(group_name(name), 20) for name in groups]
    for ax, (question, (label, null, margin)) in zip(axes, panels.items(), strict=True):
        for row in known[known.question == question].itertuples():
            y, is_last = groups.index(row.group), row.group == groups[-1]
            colour = style.BLUE if is_last else style.GREY
            ax.plot([row.estimate_low, row.estimate_high], [y, y], color=colour, lw=1 + is_last)
            ax.plot(row.estimate, y, "o", ms=4 + is_last, color=colour)
        ax.axvline(null, color=style.INK, linestyle=":", zorder=0)
        if margin is not None:
            ax.axvspan(*margin, color=style.GREEN, alpha=0.15, lw=0, zorder=-1)
        ax.set_yticks(range(len(groups)), names if ax is axes[0] else [""] * len(names))
        ax.set(xlabel=label, ylim=(len(groups) - 0.5, -0.5))
    yield Captioned(
        "answers",
        figure,
        "Means with 95% intervals. A gain from two cues lies left of the first dotted line. The "
        "green bands are what counts as optimal.",
        table,
    )
