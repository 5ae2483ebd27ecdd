"""The model's own curves, and the confusion matrices."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned


def model_curves(weights: pd.DataFrame, benefit: pd.DataFrame) -> Captioned:
    figure, (left, right) = style.panels(2, 2, style.HALF, 2.7)
    for (column, label), dashes in zip(
        {
            "in_update": "In the update",
            "in_posterior": "Updated prior, in the posterior",
            "overall": "Old prior, overall",
        }.items(),
        ("-", "--", ":"),
        strict=True,
    ):
        left.plot(weights.q_over_r, weights[column], dashes, label=label)
    left.set(
        xscale="log", xlabel="q/r", ylabel="Weight of the prior", ylim=(0, 1.35), yticks=[0, 0.5, 1]
    )
    charts.logarithmic(left.xaxis)
    left.legend(loc="upper right")
    right.plot(
        benefit.noise_first, benefit[["noise_first", "noise_second"]], color=style.GREY, lw=0.7
    )
    right.plot(benefit.noise_first, benefit.noise_fused, label="Fused noise")
    right.plot(benefit.noise_first, benefit.benefit, "--", label="Benefit over the better sense")
    right.set(xlabel="One sense's share of the summed noise", ylabel="Measurement noise r")
    right.set(ylim=(0, 1.35), yticks=[0, 0.5, 1])
    right.legend(loc="upper center")
    return Captioned(
        "model_curves",
        figure,
        "Left: the prior's steady-state weights, as in chapter 1's Fig. 2. Right: fusion helps "
        "most when the senses (grey) are equally noisy, as in the first manuscript's Fig. 3.",
        "prior_weights",
    )


def confusion_matrices(shares: pd.DataFrame) -> Captioned:
    designs = shares.groupby("design", sort=False)
    figure, axes = style.panels(2 * len(designs), len(designs), style.PAGE / len(designs), 2.5)
    for column, (design, rows) in enumerate(designs):
        for ax, unit in zip(axes[column :: len(designs)], ("participants", "cohorts"), strict=True):
            charts.confusion(ax, rows, unit, list(rows.generating.unique()))
            ax.set(title=f"{design}\nShare of {unit}", ylabel="" if column else "Generating")
    return Captioned(
        "confusion",
        figure,
        "How often each of the thesis's designs picks each model: for one "
        "participant (top), and by a cohort's mean (bottom). The rates hold for the simulators' "
        "default noise.",
        "confusion",
        simulated=True,
    )


def draw(results: Folder, originals: list[Folder]) -> Iterator[Captioned]:
    yield model_curves(results["prior_weights"], results["fusion_benefit"])
    if len(shares := results["confusion"]):
        yield confusion_matrices(shares)
