"""Predictive checks and parameters."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import seaborn as sns

from bayesnav.causal_inference.columns import levels_of
from bayesnav.causal_inference.findings import asked
from bayesnav.causal_inference.fits import level_columns
from bayesnav.causal_inference.models import MODELS
from bayesnav.causal_inference.settings import CUES, SAME, SIDES
from bayesnav.core.bounds import NOT_IDENTIFIED
from bayesnav.core.models import labels
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned

VIEWS = {
    "both cues": ("Other cue − reported cue", "With both cues, by their disparity"),
    "one cue": ("Position", "With one cue, by its position"),
}


def predictive(checks: pd.DataFrame, view: str, column: str, results: Folder) -> Captioned:
    unit = results.settings["unit"]
    xlabel, words = VIEWS[view]
    colours = dict(zip(MODELS, sns.color_palette("colorblind", len(MODELS)), strict=True))
    cases = checks.groupby(["report", "level"])
    what, name = ("Mean error" if column == "bias" else "SD of errors"), f"{column}_{view}"
    ylabel = f"{what} ({unit})"
    if (first := checks.report.iloc[0]) not in CUES:
        what = ylabel = f"Share of “{'same' if first == SAME else 'right'}”"
        name = f"{name}_{first.partition('_')[0]}"
    columns = max(checks.level.nunique(), 2)
    figure, axes = style.panels(len(cases), min(columns, 4), style.PAGE / min(columns, 4), 2.3)
    for ax, ((report, level), rows) in zip(axes, cases, strict=True):
        for source, own in rows.groupby("source", sort=False):
            if source == "observed":
                ax.errorbar(
                    own.x,
                    own[column],
                    own[f"{column}_se"],
                    fmt="o",
                    ms=3,
                    color=style.INK,
                    label="Observed",
                    zorder=3,
                )
            else:
                ax.plot(
                    own.x,
                    own[column],
                    color=colours[source],
                    linewidth=1,
                    label=MODELS[source].label,
                )
        title = style.wrapped(asked(results, report), 26)
        if level and len(set(checks.level) - {""}) > 1:
            title += f"\nLevel {style.short(level, 10)}"
        ax.set(
            title=title,
            xlabel=f"{xlabel} ({unit})".replace(" − ", " −\n"),
            ylabel=ylabel,
        )
    figure.legend(
        *axes[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=min(1 + len(cases), 4),
    )
    return Captioned(
        name,
        figure,
        f"{words}: the {what[0].lower() + what[1:] if column == 'bias' else what} (mean ± 1 "
        "standard "
        "error over participants), beside what each fitted model predicts for the same trials"
        f"{', lapses aside' * (column == 'sd')}.",
        "predictive_checks",
    )


def parameters(fits: pd.DataFrame, results: Folder) -> Captioned:
    cue_a, cue_b = results.settings["cues"].values()
    levels = levels_of(results["trials"])
    titles = {
        **(
            {"p_common": "Prior of a common cause"}
            if fits.p_common_low.notna().any()
            else {"criterion": "Criterion"}
        ),
        "sd_prior": "SD of the prior",
        "sd_cue_b": f"SD, {style.short(cue_b, 16)}",
    }
    for column, level in zip(level_columns(len(levels)), levels, strict=False):
        suffix = f" {style.short(level, 8)}" if len(levels) > 1 else ""
        titles[column] = f"SD, {style.short(cue_a, 14)}{suffix}"
    figure, axes = style.panels(len(titles), 3, style.THIRD, 2)
    places = np.arange(len(fits)) + 1
    for ax, (column, title) in zip(axes, titles.items(), strict=True):
        known = fits[f"{column}_flag"] != NOT_IDENTIFIED
        ax.vlines(
            places[known],
            fits[f"{column}_low"][known],
            fits[f"{column}_high"][known],
            linewidth=0.7,
        )
        ax.plot(places, fits[column], "o", ms=3)
        ax.set(title=title, xlabel="Participant", xlim=(0, len(fits) + 1))
        charts.name_participants(ax, places, fits.participant)
        top = min(ax.get_ylim()[1], np.nan_to_num(2 * fits[column].max(), nan=1))
        ax.set_ylim(0, 1.02 if column == "p_common" else top)
    return Captioned(
        "parameters",
        figure,
        "Parameters with 95% intervals, under the model with the most evidence "
        f"({MODELS[fits.model.iloc[0]].label.lower()}). "
        f"SDs are in {results.settings['unit']}. A line without a dot is a fit at its bound, and "
        "a gap is a parameter that the trials do not identify.",
        "causal_inference",
    )


def of_group(results: Folder, group: str) -> Iterator[Captioned]:
    fits, comparison, checks = (
        results.of_group(t, group)
        for t in ("causal_inference", "model_comparison", "predictive_checks")
    )
    yield charts.model_comparison(fits, comparison, labels(MODELS), "model_comparison")
    for view, column in (("both cues", "bias"), ("both cues", "sd"), ("one cue", "sd")):
        for reports in (CUES, [SAME], SIDES) if column == "bias" else [CUES]:
            if len(rows := checks[(checks.view == view) & checks.report.isin(reports)]):
                yield predictive(rows, view, column, results)
    yield parameters(fits[fits.model == comparison.set_index("model").deficit.idxmax()], results)


def draw(results: Folder) -> Iterator[Captioned]:
    yield from style.by_group(results["causal_inference"].group, partial(of_group, results))
