"""A dataset's findings and methods in plain sentences, worded from its result tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.statistics import MIN_PARTICIPANTS
from bayesnav.cue_combination.weighted_loss import why_no_fit
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html, from_log, interval, number

CITATIONS = [
    "McNamara, T. P., & Chen, X. (2022). Bayesian decision theory and navigation. "
    "Psychonomic Bulletin & Review. doi:10.3758/s13423-021-01988-9",
]
CAUTION = (
    "The published test is not calibrated: with few trials it favours weighted loss even for "
    "navigators who are exactly optimal. Its r and Bayes factor are no evidence for that model."
)


def _rows(results: Folder, table: str, group: str) -> list[pd.Series]:
    return [row for _, row in results[table].iterrows() if row.group == group]


def _favours(log_bf: float, first: str, second: str) -> str:
    side = "neither" if abs(log_bf) < np.log(3) else first if log_bf > 0 else second
    return f"Bayes factor {from_log(log_bf)}, favouring {side}"


def _published(results: Folder, group: str, people: pd.DataFrame) -> str:
    for fit in _rows(results, "weighted_loss", group):
        verdict = _favours(fit.log_bf_standard, "the standard model", "weighted loss")
        return f"The published analysis gives r = {fit.r:.3f} ({verdict})."
    return f"The weighted-loss model was not fitted, because {why_no_fit(people)}."


def _sentences(results: Folder, group: str, people: pd.DataFrame) -> Iterator[str]:
    unit, cues = results.settings["unit"], results.settings["cues"]
    yield (
        f"Alone, {cues['cue_a']} gave a mean SD of {number(people.sd_cue_a.mean(), 2)} {unit} and "
        f"{cues['cue_b']} {number(people.sd_cue_b.mean(), 2)} {unit}. Optimal fusion would give "
        f"{number(people.sd_optimal.mean(), 2)} {unit}, with a mean weight of "
        f"{people.weight_optimal.mean():.2f} on {cues['cue_a']}."
    )
    if people.sd_combined.isna().all():
        yield "There is no combined condition."
    if len(people) < MIN_PARTICIPANTS:
        yield f"With fewer than {MIN_PARTICIPANTS} participants, no group test was run."
    for test in _rows(results, "standard_model", group):
        side = (
            "above"
            if test.excess_low > 0
            else "below"
            if test.excess_high < 0
            else "not clearly different from"
        )
        yield (
            f"In {test.condition} trials the SD was {number(test.sd_observed, 2)} {unit}, "
            f"{side} the optimum. The difference is {interval(test, 'excess')}."
        )
    yield _published(results, group, people)
    for models in _rows(results, "variance_models", group):
        verdict = _favours(models.log_bf_standard_vs_average, "the standard model", "weighted loss")
        yield (
            f"With that r, weighted loss predicts a conflict SD of {number(models.sd_average, 2)} "
            f"{unit}, against {number(models.sd_observed, 2)} {unit} observed ({verdict})."
        )


def _label(group: str, people: pd.DataFrame) -> str:
    count = f"{len(people)} participant{'s' * (len(people) != 1)}"
    return count if group == "all" else f"{group}, {count}"


def headline(results: Folder) -> Html:
    groups = results["cue_weights"].groupby("group", sort=False)
    lines = (
        f"{_label(group, people)}. {_published(results, group, people)}" for group, people in groups
    )
    return page.bullets(lines) + page.element("p", CAUTION, "soft")


def findings(results: Folder) -> Html:
    parts = []
    trials = results["trials"]
    dropped = trials[trials.excluded.str.startswith("participant left out")]
    for row in dropped.drop_duplicates(["group", "participant"]).itertuples():
        reason = row.excluded.partition(": ")[2]
        text = f"Participant {row.participant} (group {row.group}) is left out: {reason}."
        parts.append(page.element("p", text, "notice"))
    for group, people in results["cue_weights"].groupby("group", sort=False):
        parts += [
            page.element("h3", _label(group, people)),
            page.bullets(_sentences(results, group, people)),
        ]
    return page.joined(parts)


def methods(results: Folder) -> Html:
    """The choices that this dataset's settings make. The notebook has those common to all."""
    settings, conflict = results.settings, results.settings["conflict"] or {}
    planar = "target_x" in results["trials"]
    sentences = [
        "Each response is taken relative to its target"
        + (", in a frame whose first axis runs from the start to the target." if planar else "."),
        "Within each participant and condition, responses whose distance from their pool's "
        f"centroid reaches Q3 + {settings['outlier_fence']:g} IQR (Hazen quartiles) are dropped, "
        "once."
        if settings["drop_outliers"]
        else "No outliers are dropped.",
        "A variance is the sum of squared distances from the pools' centroids, divided by "
        f"{settings['variance_divisor'].replace('-', '−')}.",
    ]
    if planar:
        sentences.append("SDs are therefore radial.")
    if conflict.get("rotation"):
        sentences.append(
            f"In conflict trials cue A was turned {conflict['rotation']:g}° about the start."
        )
    if conflict.get("shift"):
        sentences.append(
            f"In conflict trials cue A was shifted by {conflict['shift']:g} {settings['unit']}."
        )
    return page.element("p", " ".join(sentences))
