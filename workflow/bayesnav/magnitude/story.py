"""What reports and manuscripts say of reproduced magnitudes."""

from collections.abc import Iterator, Mapping

import pandas as pd

from bayesnav.core.models import labels
from bayesnav.magnitude import findings
from bayesnav.magnitude.models import MODELS
from bayesnav.reports import apa, tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import capital, group_name, listed, number, plain

REFERENCES = ["yudice2022", "petzschner2011"]
BEYOND_GAIN = (
    "For the bias beyond gain, the slope was first divided by the mean response over the mean "
    "correct one."
)
FITS = "condition noise_ratio noise_ratio_low noise_ratio_high noise_ratio_flag r2"


def task(results: Folder) -> str:
    kept = results["trials"].query("excluded == ''")
    conditions = [plain(name) for name in kept.condition.unique()]
    return (
        f"On each trial, participants reproduced a value of {number(kept.stimulus.min(), 2)} "
        f"to {number(kept.stimulus.max())} {results.settings['unit']}."
    ) + (f" The conditions were {listed(conditions)}." if len(conditions) > 1 else "")


def likelihood_methods(results: Folder, names: Mapping[str, str], scale: str) -> Iterator[str]:
    yield (
        f"We fitted the {listed(names.values())} models to each participant by maximum likelihood, "
        f"with Gaussian noise {scale}, a shift for each condition, and a share of wild responses. "
        "Log evidence was −BIC/2, and the model was a random effect across participants. To see "
        "what the design could tell apart, we refitted all models to simulations of each."
    )


def verdicts(results: Folder, names: Mapping[str, str]) -> Iterator[str]:
    for group in results["model_comparison"].group.unique():
        where = f"{capital(group_name(group))}: " * (group != "all")
        yield where + " ".join(findings.verdict(results, group, names))


def compared(results: Folder, names: Mapping[str, str]) -> Shown:
    rows = tables.with_model_names(results["model_comparison"], names)
    return Shown(
        "model_comparison", "The models across participants.", tables.COMPARISON_COLUMNS, rows
    )


def methods(results: Folder) -> Iterator[str]:
    scale = "on the log scale" if results.settings["scale"] == "log" else "of a constant size"
    yield from likelihood_methods(results, labels(MODELS), scale)
    yield (
        "The centralising bias was 1 less the slope of responses on stimuli, and the sequential "
        "effect their slope on the previous stimulus."
    )
    if "bias_beyond_gain" in results["magnitude_effects"]:
        yield BEYOND_GAIN
    yield (
        "As the thesis did, we also fitted the two-stage model (Petzschner & Glasauer, 2011; "
        "Yudice, 2022) to each participant and condition by least squares. It was compared with a "
        "fixed prior and with none, by R² on five held-out runs of trials."
    )
    if len(results["fusion_tests"]):
        yield (
            "The bimodal condition was predicted from the two unimodal fits, and from their fusion."
        )
    if len(results["magnitude_tests"]):
        yield "Means were tested by t-tests, with Holm's correction within each family."


def reported(tests: pd.DataFrame, ids: str) -> Iterator[str]:
    """A paragraph for each family of the tests whose ids start with this pattern."""
    chosen = tests[tests.id.astype(str).str.match(ids)]
    for (group, family), rows in chosen.groupby(["group", "family"], sort=False):
        each = (
            f"{plain(row.test)}, M = {apa.estimate(row, 'estimate')}, {apa.t_test(row)}"
            for _, row in rows.iterrows()
        )
        where = f"in {group_name(group)}, " if group != "all" else ""
        yield capital(f"{where}the {family} was: {'; '.join(each)}.")


def results(results: Folder) -> Iterator[str]:
    yield from verdicts(results, labels(MODELS))
    yield from reported(
        results["magnitude_tests"], "centralising|bias_beyond|sequential|range|held_out"
    )
    yield from reported(results["fusion_tests"], "benefit|advantage")


def main_tables(results: Folder) -> Iterator[Shown]:
    yield compared(results, labels(MODELS))
    yield Shown("magnitude_tests", "Tests across participants.", tables.TEST_COLUMNS)
    yield Shown("fusion_tests", "Tests of fusion.", tables.TEST_COLUMNS)
    yield Shown("fusion_anovas", "ANOVAs of the senses.", tables.ANOVA_COLUMNS)


def participant(results: Folder, own: Own) -> Html:
    levels, unit = own("stimulus_levels"), results.settings["unit"]
    series = [Series("", levels.stimulus.sort_values(), levels.stimulus.sort_values(), "guide")]
    for condition, rows in levels.groupby("condition"):
        series.append(Series(plain(condition), rows.stimulus, rows.response))
        series.append(Series(plain(condition), rows.stimulus, rows.predicted, "line"))
    fits = results.table("magnitude_fits", "", FITS, own("magnitude_fits"))
    return sketch(series, f"Stimulus ({unit})", f"Response ({unit})") + fits


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=main_tables,
    references=lambda _: REFERENCES,
    participant=participant,
    legend="Dots are mean responses, lines are the two-stage model, and perfect is dotted.",
)
