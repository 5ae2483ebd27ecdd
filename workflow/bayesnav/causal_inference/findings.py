"""A dataset's findings in plain sentences."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd

from bayesnav.causal_inference.columns import levels_of
from bayesnav.causal_inference.fits import level_columns
from bayesnav.causal_inference.models import MODELS
from bayesnav.core.caveats import flagged, unconverged
from bayesnav.core.models import labels
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import commonest, interval, measured, number

UNEVEN = 1.1  # a ratio of SDs


def _inferred(results: Folder, group: str) -> Iterator[str]:
    comparison = results.of_group("model_comparison", group)
    if comparison.gain.notna().any():
        best = comparison.loc[comparison.gain.idxmax()]
        verdict = "Yes" if best.gain_low > 0 else "No" if best.gain_high < 0 else "Cannot tell"
        yield (
            f"{verdict}. The best model of causal inference leads "
            f"{MODELS[best.rival].label.lower()}, the better one without it, by "
            f"{measured(best, 'gain')} in log evidence a participant."
        )


def _models(results: Folder, group: str) -> Iterator[str]:
    yield commonest(results.of_group("model_comparison", group), labels(MODELS))
    yield from _unconverged(results, group)


def _unconverged(results: Folder, group: str) -> Iterator[str]:
    yield from unconverged(results.of_group("causal_inference", group))
    yield from unconverged(results.of_group("model_comparison", group), "shares of the models")


def _misfit(results: Folder, group: str) -> Iterator[str]:
    for _, row in results.of_group("eccentricity", group).iterrows():
        if row.ratio_low > UNEVEN or row.ratio_high < 1 / UNEVEN:
            yield (
                f"Alone, {results.settings['cues'][row.report]} is {interval(row, 'ratio')} "
                "times as variable at outer positions "
                "as at inner ones. All the models take its noise to be constant, so their "
                "parameters and ranking are approximate."
            )


def _untested(results: Folder, group: str) -> Iterator[str]:
    tested = set(results.of_group("eccentricity", group).report)
    if untested := [name for cue, name in results.settings["cues"].items() if cue not in tested]:
        yield (
            f"Whether noise depends on position is not tested for {' or '.join(untested)}. That "
            "needs three participants, each with ten single-cue trials at inner positions and ten "
            "at outer ones."
        )


def _parameters(results: Folder, group: str) -> Iterator[str]:
    best = results.of_group("model_comparison", group).set_index("model").deficit.idxmax()
    fits = results.of_group("causal_inference", group).query("model == @best")
    medians = results.of_group("parameter_medians", group).query("model == @best")
    medians, headings = medians.set_index("parameter"), headings_of(results)

    def worded(row: pd.Series) -> str:
        least, most = number(row.median_least), number(row.median_most)
        return f"= {least}" if least == most else f"between {least} and {most}"

    listed = "; ".join(f"{label} {worded(medians.loc[name])}" for name, label in headings.items())
    yield (
        f"Medians under {MODELS[best].label.lower()}, with SDs in {results.settings['unit']}: "
        f"{listed}."
    )
    for name, label in (headings | {"mean_prior": "prior mean"}).items():
        yield from flagged(fits, name, f"the {label}")
    if medians.flagged.any():
        yield (
            "A fit with no estimate still counts toward the median, anywhere in its interval. "
            "Where that leaves the median open, its range is given, which is no 95% interval."
        )


def headings_of(results: Folder) -> dict[str, str]:
    cue_a, cue_b = results.settings["cues"].values()
    levels = levels_of(results["trials"])
    sds = {
        column: f"SD of {cue_a}" + (f" at level {level}" if len(levels) > 1 else "")
        for column, level in zip(level_columns(len(levels)), levels, strict=False)
    }
    return {
        "p_common": "p(common)",
        **sds,
        "sd_cue_b": f"SD of {cue_b}",
        "sd_prior": "prior SD",
        "sd_motor": "motor SD",
        "lapse": "lapse rate",
    }


def headline(results: Folder) -> Html:
    return page.joined(
        [
            results.answer("Did they allow for the cues having two sources?", _inferred),
            results.answer("Which model fits best?", _models),
            results.answer("Where do the models miss?", lambda *own: islice(_misfit(*own), 1)),
        ]
    )


def findings(results: Folder) -> Html:
    topics = {
        "With what parameters?": _parameters,
        "Where do the models miss?": _misfit,
        "What is not tested?": _untested,
    }
    return results.findings_by_group(topics)
