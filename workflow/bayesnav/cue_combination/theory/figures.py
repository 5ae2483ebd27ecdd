"""Responses by conflict, the use of a prior, and covariance models."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.core.models import labels
from bayesnav.cue_combination.figures import COLOURS
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.strategies import MODELS
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned


def by_conflict(rows: pd.DataFrame, dataset: CueCombination, unit: str) -> Captioned:
    figure, axes = style.panels(2, 2, style.HALF, 2.9)
    both = rows.dropna(subset="sd_fused")
    for ax, column, label in zip(axes, ("mean", "sd"), ("Mean response", "SD"), strict=True):
        wide = both.pivot(index="conflict", columns="participant", values=column)
        ax.plot(wide, color=style.GREY, linewidth=0.4, alpha=0.5)
        ax.errorbar(
            wide.index,
            wide.mean(axis=1),
            wide.sem(axis=1),
            fmt="o-",
            ms=3,
            color=style.INK,
            label="Observed",
        )
        ax.plot(
            both.groupby("conflict")[f"{column}_fused"].mean(),
            "--",
            color=style.GREEN,
            label="Fusion",
        )
        for cue, name in dataset.cues:
            alone = (
                wide.index * (cue == "cue_a")
                if column == "mean"
                else 0 * wide.index + rows.sd[rows.condition == cue].mean()
            )
            ax.plot(
                wide.index,
                alone,
                ":",
                color=COLOURS[cue],
                linewidth=1.5,
                label=style.short(name, 20),
            )
        ax.set(xlabel=f"Conflict ({unit})", ylabel=f"{label} ({unit})")
    axes[1].set_ylim(bottom=0)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return Captioned(
        "by_conflict",
        figure,
        "Responses at each conflict: participants (grey) and their mean ± 1 standard error, beside "
        "fusion and each cue alone. For directions, statistics are circular and fusion is von "
        "Mises.",
        "by_conflict",
    )


def prior_weights(people: pd.DataFrame) -> Captioned:
    figure, (ax,) = style.panels(1, 1, style.COLUMN, 3)
    ax.plot(people.weight_prior_optimal, people.weight_prior, "o", ms=4)
    ax.axhline(0, color=style.GREY, linestyle="--", zorder=0)
    charts.identity(ax)
    ax.set(xlabel="Optimal weight of the prior", ylabel="Observed weight of the prior")
    return Captioned(
        "prior",
        figure,
        "Each participant's weight on the prior, against using it (dotted) and ignoring it "
        "(dashed).",
        "stated",
    )


def of_group(results: Folder, group: str) -> Iterator[Captioned]:
    dataset = CueCombination(**results.settings)
    if (rows := results.of_group("by_conflict", group)).sd_fused.notna().any():
        unit = dataset.unit if "target" in results["trials"] and not dataset.circular else "°"
        yield by_conflict(rows, dataset, unit)
    if len(fits := results.of_group("strategies", group)):
        yield charts.model_comparison(
            fits,
            results.of_group("strategy_comparison", group),
            labels(MODELS),
            "strategy_comparison",
        )
    if (
        "weight_prior" in (people := results.of_group("stated", group))
        and people.weight_prior.notna().any()
    ):
        yield prior_weights(people)
