"""The paper's data figures, drawn from result tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from bayesnav.cue_combination.conditions import CONDITIONS
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.reports import style
from bayesnav.reports.style import Captioned

COLOURS = dict(zip(CONDITIONS, (style.BLUE, style.ORANGE, style.GREEN, style.PURPLE), strict=True))
MODELS = {
    "resampling": "R+",
    "observed": "Observed",
    "average": "Bayes\naverage",
    "no_resampling": "R−",
}


def _diagonal(ax: Axes, top: float) -> None:
    ax.axline((0, 0), slope=1, color=style.GREY, linestyle=":", zorder=0)
    ax.set(xlim=(-0.03 * top, 1.03 * top), ylim=(-0.03 * top, 1.03 * top), aspect="equal")


def weights_panel(
    ax: Axes, people: pd.DataFrame, weight: str, lines: pd.DataFrame, cue: str
) -> None:
    sns.scatterplot(people, x="weight_optimal", y=f"weight_{weight}", color=style.BLUE, ax=ax)
    span = people.weight_optimal.agg(["min", "max"])
    for line in lines[lines.weight == weight].itertuples():
        formula = (
            f"{line.slope:.2f}x {'+' if line.intercept >= 0 else '−'} {abs(line.intercept):.2f}"
        )
        dashes = "-" if line.method == "ordinary" else "--"
        label = f"{line.method.capitalize()}: {formula}"
        ax.plot(span, line.intercept + line.slope * span, dashes, color=style.INK, label=label)
    if ax.lines:
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2)
    _diagonal(ax, 1)
    cue = style.short(cue, 20)
    ax.set(xlabel=f"Optimal weight ({cue})", ylabel=f"{weight.capitalize()} weight ({cue})")


def group_weights(corrected: pd.DataFrame, lines: pd.DataFrame, cue: str) -> Iterator[Captioned]:
    for group, people in corrected.groupby("group", sort=False):
        figure, axes = style.panels(2, 2, style.HALF, 4.0)
        for ax, weight in zip(axes, ("empirical", "corrected"), strict=True):
            weights_panel(ax, people, weight, lines[lines.group == group], cue)
        yield Captioned(
            f"weights_{group}",
            figure,
            f"Cue weights in group {group}, one point a participant. Left: as observed. Right: "
            "with the fitted pull toward the midpoint removed, which brings the slope near 1 by "
            "construction. The dotted line is the standard model. As in the paper's Fig. 8.",
            "corrected_weights",
        )


def model_variability(comparisons: pd.DataFrame, unit: str) -> Captioned:
    figure, axes = style.panels(len(comparisons), 2, style.HALF, 2.2, share=True)
    colours = [style.SKY, style.GREY, style.GREEN, style.ORANGE]
    for ax, (_, row) in zip(axes, comparisons.iterrows(), strict=True):
        labels = list(MODELS.values())
        means, errors = ([row[f"sd_{model}{end}"] for model in MODELS] for end in ("", "_se"))
        sns.barplot(x=labels, y=means, hue=labels, palette=colours, saturation=1, width=0.7, ax=ax)
        ax.errorbar(range(len(MODELS)), means, errors, fmt="none", color=style.INK, capsize=3)
        ax.set(title=style.group_title(row.group), xlabel="", ylabel=f"SD ({unit})")
    return Captioned(
        "variability_models",
        figure,
        "Mean SD in conflict trials, ± 1 standard error, beside the weighted-loss model's "
        "predictions with resampling (R+), without it (R−), and averaged. "
        "As in the paper's Fig. 9.",
        "variance_models",
    )


def observed_against_predicted(
    weights: pd.DataFrame, averaged: pd.DataFrame, unit: str
) -> Iterator[Captioned]:
    everyone = weights.merge(averaged[["group", "participant", "sd_average"]], how="left")
    pairs = [
        ("sd_optimal", "combined", "Optimal"),
        ("sd_optimal", "conflict", "Optimal"),
        ("sd_average", "conflict", "Bayes-average"),
    ]
    for group, people in everyone.groupby("group", sort=False):
        shown = [
            pair for pair in pairs if people[[pair[0], f"sd_{pair[1]}"]].notna().all(axis=None)
        ]
        if not shown:
            continue
        figure, axes = style.panels(len(shown), 3, style.THIRD, 2.5)
        top = people[["sd_optimal", "sd_average", "sd_combined", "sd_conflict"]].max(axis=None)
        for ax, (predicted, condition, model) in zip(axes, shown, strict=True):
            sns.scatterplot(
                people, x=predicted, y=f"sd_{condition}", color=COLOURS[condition], ax=ax
            )
            _diagonal(ax, top)
            ax.set(xlabel=f"{model} SD ({unit})", ylabel=f"{condition.capitalize()} SD ({unit})")
        yield Captioned(
            f"predicted_sd_{group}",
            figure,
            f"Observed against predicted SD in group {group}, one point a participant. "
            "Points on the dotted line match the prediction.",
            "bayes_average",
        )


def condition_variability(weights: pd.DataFrame, dataset: CueCombination) -> Captioned:
    names = dataset.condition_names | {"optimal": "Optimal"}
    sds = weights.melt(["group", "participant"], [f"sd_{key}" for key in names], "key", "sd")
    sds = sds.assign(key=sds.key.str.removeprefix("sd_")).dropna()
    order = list(sds.key.unique())
    groups = sds.groupby("group", sort=False)
    figure, axes = style.panels(len(groups), 2, style.HALF, 2.6, share=True)
    for ax, (group, rows) in zip(axes, groups, strict=True):
        wide = rows.pivot(index="key", columns="participant", values="sd").reindex(order)
        ax.plot(wide.to_numpy(), color=style.GREY, linewidth=0.5, alpha=0.4)
        sns.pointplot(
            rows, x="key", y="sd", hue="key", order=order, errorbar="se", legend=False, ax=ax,
            palette=COLOURS | {"optimal": style.INK},
        )  # fmt: skip
        ax.set_xticks(np.arange(len(order)), [style.short(names[key], 12) for key in order], size=7)
        ax.set(title=style.group_title(group), xlabel="", ylabel=f"SD ({dataset.unit})")
    axes[0].set_ylim(bottom=0)
    return Captioned(
        "variability_by_condition",
        figure,
        "Response SD in each condition, and the optimal SD predicted from the single cues. "
        "Grey lines are participants; dots are means ± 1 standard error.",
        "cue_weights",
    )


def weight_by_size(weights: pd.DataFrame, cue: str, unit: str) -> Captioned:
    figure, (ax,) = style.panels(1, 1, 1.3 * style.COLUMN, 2.6)
    groups = weights.groupby("group")
    for place, (group, rows) in enumerate(groups):
        x = (rows.size_from + rows.size_to) / 2 + 0.01 * place * weights.size_to.max()
        reach = rows.weight_signed_high - rows.weight_signed
        ax.errorbar(
            x, rows.weight_signed, reach, fmt="o-", ms=4, lw=1, label=style.group_title(group)
        )
    for weight in (0, 1):
        ax.axhline(weight, color=style.GREY, linestyle=":", zorder=0)
    ax.set(xlabel=f"Size of the conflict ({unit})", ylabel=f"Weight on {style.short(cue, 20)}")
    ax.set_xlim(left=0)
    if len(groups) > 1:
        figure.legend(loc="outside right center")
    return Captioned(
        "weight_by_size",
        figure,
        "The mean signed weight at each size of conflict, with 95% intervals. It stays level if "
        "the cues are always fused, and falls if a cue that lies far off is ignored.",
        "weight_by_size",
    )
