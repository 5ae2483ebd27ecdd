"""The curves, and each person against the optimum."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import seaborn as sns

from bayesnav.cue_combination.answers.figures import answers_figure
from bayesnav.cue_combination.settings import Margins
from bayesnav.psychometric.columns import has_cues
from bayesnav.psychometric.curves import chance_of_right
from bayesnav.psychometric.findings import named
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned

MOST_PANELS, MOST_PEOPLE = 12, 60


def curves(results: Folder, group: str) -> Iterator[Captioned]:
    fits, points = (
        named(results, results.of_group(t, group)) for t in ("psychometric_fits", "proportions")
    )
    names = fits.name.unique()[:MOST_PANELS]
    figure, axes = style.panels(
        len(names), 4, style.PAGE / 4 if len(names) > 2 else style.THIRD, 1.7, share=True
    )
    x = np.linspace(points.stimulus.min(), points.stimulus.max(), 101)[:, None]
    for ax, name in zip(axes, names, strict=True):
        own, seen = (
            fits[fits.name == name][:MOST_PEOPLE].dropna(subset=["pse", "sd"]),
            points[points.name == name],
        )
        pse, sd, lapse = (own[column].to_numpy() for column in ("pse", "sd", "lapse"))
        ax.plot(
            x,
            chance_of_right(x, pse, sd, lapse, results.settings["curve"]),
            color=style.BLUE,
            lw=0.7,
            alpha=0.7,
        )
        seen = seen[seen.participant.isin(fits.participant.unique()[:MOST_PEOPLE])]
        ax.plot(seen.stimulus, seen.observed, ".", ms=2, color=style.INK, alpha=0.5)
        ax.set_title(style.wrapped(name, 22), size=7)
    figure.supxlabel(f"Stimulus ({results.settings['unit']})", size=8)
    figure.supylabel("Share of “right”", size=8)
    more = (
        f" The first {MOST_PANELS} conditions are drawn."
        if fits.name.nunique() > MOST_PANELS
        else ""
    )
    yield Captioned(
        "curves",
        figure,
        f"Each line is one person's curve, for up to {MOST_PEOPLE} people. Dots are their "
        f"choices.{more}",
        "proportions",
    )


def against_the_optimum(results: Folder) -> Iterator[Captioned]:
    table, unit = results["cue_weights"], results.settings["unit"]
    pairs = {
        ("sd_optimal", "sd_combined"): (f"Optimal SD ({unit})", f"SD with both cues ({unit})"),
        ("weight_optimal", "weight_empirical"): ("Optimal weight", "Empirical weight"),
    }
    if not (
        pairs := {key: own for key, own in pairs.items() if table[[*key]].notna().all(axis=1).any()}
    ):
        return
    figure, axes = style.panels(len(pairs), 2, style.HALF, 2.6)
    colours = sns.color_palette("colorblind", table.level.nunique())
    for ax, ((x, y), (xlabel, ylabel)) in zip(axes, pairs.items(), strict=True):
        for colour, (level, own) in zip(colours, table.groupby("level"), strict=True):
            ax.plot(
                own[x], own[y], "o", ms=3, color=colour, label=f"Level {style.short(level, 12)}"
            )
        ax.set(xlabel=xlabel, ylabel=ylabel)
        charts.identity(ax)
    if len(colours) > 1:
        axes[0].legend()
    yield Captioned(
        "optimum",
        figure,
        "Each dot is one person at one level. The dotted line is the optimum.",
        "cue_weights",
    )


def draw(results: Folder) -> Iterator[Captioned]:
    if has_cues(fits := results["psychometric_fits"]):
        margins = Margins(**results.settings["margins"])
        yield from answers_figure(
            results["answers"], results.settings["cues"]["cue_a"], margins, "answers"
        )
        yield from against_the_optimum(results)
    yield from style.by_group(fits.group, partial(curves, results))
