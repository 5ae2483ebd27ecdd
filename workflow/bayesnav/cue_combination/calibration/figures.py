"""Figures of the calibrated analysis, its checks and its validation."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from bayesnav.core.statistics import DECISIVE
from bayesnav.cue_combination.calibration.calibrated import CANNOT_TELL, NO_PULL, POOR_FIT, PULL
from bayesnav.cue_combination.calibration.combination import BENCHMARKS
from bayesnav.cue_combination.calibration.validation import LEAST_COVERAGE, MOST_FALSE_POSITIVES
from bayesnav.cue_combination.figures import COLOURS
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned

VERDICTS = {
    PULL: (style.GREEN, "o"),
    NO_PULL: (style.ORANGE, "s"),
    CANNOT_TELL: (style.BLUE, "o"),
    POOR_FIT: (style.RED, "D"),
}


def _rows_of_two(groups: int, height: float) -> tuple[Figure, list[tuple[Axes, Axes]]]:
    figure, axes = style.panels(2 * groups, 2, style.HALF, height)
    return figure, list(zip(axes[::2], axes[1::2], strict=True))


def signed_weights(weights: pd.DataFrame, cue: str) -> Captioned:
    groups = weights.groupby("group")
    figure, rows = _rows_of_two(len(groups), 2.5)
    for (left, right), (group, people) in zip(rows, groups, strict=True):
        people = people.sort_values("weight_optimal_pooled")
        x = people.weight_optimal_pooled
        left.errorbar(x, people.weight_signed, people.weight_signed_se, fmt="o", ms=3, lw=0.5)
        left.plot(x, people.weight_fitted, color=style.INK, zorder=3)
        left.axline((0, 0), slope=1, color=style.GREY, linestyle=":", zorder=0)
        left.set(
            xlim=(0, 1), xlabel="Optimal weight, partially pooled", title=style.group_title(group)
        )
        left.set_ylabel(f"Signed weight ({style.short(cue, 16)})")
        place = np.arange(len(people)) + 1
        right.vlines(place, people.weight_pooled_low, people.weight_pooled_high, lw=0.8)
        right.plot(place, people.weight_pooled, "o", ms=3)
        right.plot(place, x, "_", color=style.INK)
        right.set(
            xlabel="Participant, in order of optimal weight", ylabel="Weight, partially pooled"
        )
        right.update_datalim([(1, 0), (1, 1)])
        charts.name_participants(right, place, people.participant)
    return Captioned(
        "signed_weights",
        figure,
        "The calibrated analysis. Left: each participant's signed weight ± 1 standard error, the "
        "fitted model (solid) and optimal weighting (dotted). Right: partially pooled weights with "
        "95% intervals, beside the optimal ones (dashes).",
        "signed_weights",
    )


def published_against_optimal(fits: pd.DataFrame, cohorts: pd.DataFrame) -> Captioned:
    figure, rows = _rows_of_two(len(fits), 1.9)
    for (left, right), fit in zip(rows, fits.itertuples(), strict=True):
        optimal = cohorts[cohorts.group == fit.group]
        look = {"color": style.GREY, "stat": "percent", "element": "step", "linewidth": 0}
        sns.histplot(x=optimal.r, bins=25, binrange=(0, 1), ax=left, **look)
        sns.histplot(x=optimal.log_bf_standard / np.log(10), bins=25, ax=right, **look)
        left.axvline(fit.r, color=style.BLUE)
        right.axvline(fit.log_bf_standard / np.log(10), color=style.BLUE)
        right.axvline(-np.log10(DECISIVE), color=style.INK, linestyle=":")
        left.set(
            title=style.group_title(fit.group),
            xlabel="r, by the paper's method",
            ylabel="Simulated cohorts (%)",
        )
        right.set(xlabel="log₁₀ Bayes factor for the standard model", ylabel="")
    return Captioned(
        "published_against_optimal",
        figure,
        "The paper's statistics for this dataset (blue), against those of simulated navigators "
        "who are exactly optimal, in the same design (grey). Left of the dotted line, the "
        "published test favours weighted loss.",
        "optimal_cohorts",
    )


def combination(by_group: pd.DataFrame, by_participant: pd.DataFrame) -> Captioned:
    groups = by_group.groupby("group")
    ratios = by_participant.groupby(["group", "condition", "benchmark"]).sd_ratio
    figure, axes = style.panels(len(groups), 2, style.HALF, 2.6, share=True)
    for ax, (group, rows) in zip(axes, groups, strict=True):
        for row in rows.itertuples():
            x = list(BENCHMARKS).index(row.benchmark) + (
                0.2 if row.condition == "conflict" else -0.2
            )
            people = ratios.get_group((group, row.condition, row.benchmark))
            spread = np.linspace(-0.1, 0.1, len(people))
            ax.plot(x + spread, people, ".", ms=3, alpha=0.6, color=COLOURS[row.condition])
            ax.plot([x, x], [row.sd_ratio_low, row.sd_ratio_high], color=style.INK)
            ax.plot(x, row.sd_ratio, "o", ms=3.5, color=style.INK)
        ax.axhline(1, color=style.GREY, linestyle=":", zorder=0)
        ax.set_yscale("log", base=2)
        charts.logarithmic(ax.yaxis)
        ax.set_xticks(
            range(len(BENCHMARKS)), [name.capitalize() for name in BENCHMARKS.values()], size=7
        )
        ax.set(title=style.group_title(group), ylabel="Observed SD / benchmark SD")
    axes[0].update_datalim([(0, 0.5), (0, 2)])
    keys = [
        Line2D([], [], marker="o", ls="", color=COLOURS[c], label=c.capitalize())
        for c in by_group.condition.unique()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return Captioned(
        "combination",
        figure,
        "Double-cue variability against three benchmarks. Small dots are participants; black marks "
        "are group means with 95% intervals. Below 1 is more precise than the benchmark.",
        "combination",
    )


def robustness(variants: pd.DataFrame) -> Captioned:
    groups = variants.groupby("group")
    figure, rows = _rows_of_two(len(groups), 2.7)
    for (left, right), (group, own) in zip(rows, groups, strict=True):
        without = own.change == "participant left out"
        for ax, shown in ((left, own[~without]), (right, own[without].sort_values("r_published"))):
            shown = shown.assign(place=np.arange(len(shown)))
            ax.plot(shown.r_published, shown.place, "x", ms=3.5, color=style.INK, zorder=3)
            for verdict, alike in shown.dropna(subset="r").groupby("verdict"):
                colour, marker = VERDICTS[verdict]
                ax.hlines(alike.place, alike.r_low, alike.r_high, color=colour, lw=0.7)
                ax.plot(alike.r, alike.place, marker, ms=3, color=colour)
            ax.set(xlim=(-0.03, 1.03), xlabel="r", yticks=[])
            ax.invert_yaxis()
        left.set_yticks(
            range((~without).sum()), own[~without].outlier_rule.replace("", "as configured")
        )
        left.set_title(style.group_title(group))
        labels = (
            own[without].sort_values("r_published").participant.map(lambda p: style.short(p, 12))
        )
        if len(labels) <= 30:
            right.set_yticks(range(len(labels)), labels, size=5)
        right.set(ylabel="Without participant", visible=len(labels) > 0)
    keys = [Line2D([], [], marker="x", ls="", color=style.INK, label="The paper's method")] + [
        Line2D([], [], color=colour, marker=marker, ms=3, lw=0.7, label=f"Calibrated: {verdict}")
        for verdict, (colour, marker) in VERDICTS.items()
        if (variants.verdict == verdict).any()
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=3)
    return Captioned(
        "robustness",
        figure,
        "How r and the verdict move with the outlier rule (left), and with each participant left "
        "out (right). Lines are the calibrated 95% intervals.",
        "robustness",
    )


def validation(rates: pd.DataFrame) -> Captioned:
    figure, axes = style.panels(3, 3, style.THIRD, 5.6, share=True)
    rates = rates.assign(Method=rates.method.str.capitalize(), Trials=rates.trials.astype(str))
    limits = {"false_positives": MOST_FALSE_POSITIVES, "coverage": LEAST_COVERAGE, "power": None}
    for ax, (rate, limit) in zip(axes, limits.items(), strict=True):
        sns.scatterplot(
            rates, x=rate, y="scenario", hue="Method", style="Trials", ax=ax,
            palette=[style.ORANGE, style.BLUE], legend=rate == "power",
        )  # fmt: skip
        if limit:
            ax.axvline(limit, color=style.GREY, linestyle=":", zorder=0)
        ax.set(xlim=(-0.03, 1.03), xlabel=rate.replace("_", " ").capitalize(), ylabel="")
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*axes[-1].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    axes[-1].legend_ = None
    return Captioned(
        "validation",
        figure,
        "Both tests in each scenario. Dotted lines are the limits that the calibrated test is held "
        "to. A test's power means nothing where its false positives are high.",
        "calibration",
    )


def draw_validation(results: Folder) -> list[Captioned]:
    return [validation(results["calibration"])]
