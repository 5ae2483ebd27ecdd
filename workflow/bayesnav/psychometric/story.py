"""What reports and manuscripts say of choices."""

from collections.abc import Iterator

import numpy as np

from bayesnav.cue_combination.story import answers_shown, pooled, tested
from bayesnav.psychometric import findings
from bayesnav.psychometric.columns import has_cues
from bayesnav.psychometric.curves import chance_of_right
from bayesnav.reports import apa, page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Story
from bayesnav.reports.wording import group_name, listed, percent, plain


def _has_cues(results: Folder) -> bool:
    return has_cues(results["psychometric_fits"])


def task(results: Folder) -> str:
    text = "Participants chose between two responses as a stimulus varied"
    cue_a, cue_b = results.settings["cues"].values()
    ways = {"cue_a": f"{cue_a} alone", "cue_b": f"{cue_b} alone", "combined": "both cues"}
    had = [way for name, way in ways.items() if name in set(results["psychometric_fits"].condition)]
    return f"{text}, with {listed(had)}." if len(had) > 1 else f"{text}."


def methods(results: Folder) -> Iterator[str]:
    lapse, margins = results.settings["lapse"], results.settings["margins"]
    yield (
        f"We fitted a cumulative {results.settings['curve']} distribution to each participant "
        "and condition, "
        + (
            "with one lapse rate a participant."
            if lapse is None
            else f"with a lapse rate of {percent(lapse)}."
        )
    )
    yield (
        "Estimates were of maximum likelihood, and intervals were credible ones."
        if lapse == 0
        else "Estimates were posterior means, of the log for the SD."
    )
    yield (
        "The prior was Jeffreys' for the PSE and the log SD, times the SD"
        + ", and Beta(1, 10) for the lapse rate" * (lapse is None)
        + "."
    )
    if _has_cues(results) and len(asked := pooled(results).index):
        if "used_cue_a" in asked:
            yield "The weight was one half, less the slope of the PSE on the conflict."
        yield (
            "Benchmarks were corrected for the noise in the single-cue SDs. Optimality was tested "
            "by two one-sided tests (Schuirmann, 1987), with margins of "
            f"{margins['precision']:.0%} "
            "for the "
            f"SD{f' and ±{margins["weight"]:g} for the weight' * ('optimal_weight' in asked)}."
        )


def results(results: Folder) -> Iterator[str]:
    if _has_cues(results):
        yield " ".join(tested(results))
    for group in [] if _has_cues(results) else results["people"].group.unique():
        for condition, found in findings.means(results, group):
            where = " in ".join(filter("all".__ne__, [group_name(group), plain(condition)]))
            parts = findings.described(found, apa.estimate)
            yield f"For {where}, {parts}." if where else f"Over all trials, {parts}."
    yield " ".join(findings.caveats(results))


def participant(results: Folder, own: Own) -> Html:
    fits, points = (findings.named(results, own(t)) for t in ("psychometric_fits", "proportions"))
    x, plots = np.linspace(points.stimulus.min(), points.stimulus.max(), 41), []
    for level in sorted(set(fits.level) - {""}) or [""]:
        series = []
        for row in fits[fits.level.isin([level, ""])].itertuples():
            seen = points[points.name == row.name]
            fitted = chance_of_right(x, row.pse, row.sd, row.lapse, results.settings["curve"])
            series += [
                Series(row.name, seen.stimulus, seen.observed),
                Series(row.name, x, fitted, "line"),
            ]
        plots.append(sketch(series, f"Stimulus ({results.settings['unit']})", "Share of “right”"))
    columns = "condition pse pse_low pse_high sd sd_low sd_high threshold lapse p_fit sd_flag"
    return page.joined(
        [*plots, results.table("psychometric_fits", "", columns, fits.assign(condition=fits.name))]
    )


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=lambda results: [answers_shown(results)] if _has_cues(results) else [],
    references=lambda results: ["schuirmann1987"] * _has_cues(results),
    participant=participant,
    legend="Dots are the share of “right” at each stimulus, and lines are the fitted curves.",
)
