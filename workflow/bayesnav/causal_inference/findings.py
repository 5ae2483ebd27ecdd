"""A dataset's findings in plain sentences."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd

from bayesnav.causal_inference.fits import FIXED_P_COMMON, level_columns
from bayesnav.causal_inference.settings import MODEL_NAMES
from bayesnav.causal_inference.trials import levels_of
from bayesnav.core.caveats import flagged
from bayesnav.core.statistics import MIN_PARTICIPANTS, mean_estimate
from bayesnav.reports import tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import commonest, interval, measured, number

CITATIONS = [
    "Körding, K. P., Beierholm, U., Ma, W. J., Quartz, S., Tenenbaum, J. B., & Shams, L. (2007). "
    "Causal inference in multisensory perception."
]
UNEVEN = 1.1  # a ratio of SDs


def _models(results: Folder, group: str) -> Iterator[str]:
    yield commonest(results.of_group("model_comparison", group), MODEL_NAMES)
    wide = results.of_group("causal_inference", group).pivot(
        index="participant", columns="model", values="log_evidence"
    )
    fixed = wide.columns.isin(list(FIXED_P_COMMON))
    if len(wide) >= MIN_PARTICIPANTS and 0 < fixed.sum() < len(fixed):
        inferring, not_inferring = (wide.loc[:, which].mean().idxmax() for which in (~fixed, fixed))
        gain = mean_estimate(wide[inferring] - wide[not_inferring]).columns("gain")
        yield (
            f"{MODEL_NAMES[inferring]} differs from {MODEL_NAMES[not_inferring].lower()}, the "
            f"better model without causal inference, by {measured(gain, 'gain')} in log evidence "
            "a participant."
        )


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
    medians, headings = medians.set_index("parameter"), _headings(results)

    def worded(row: pd.Series) -> str:
        least, most = number(row.median_least), number(row.median_most)
        return f"= {least}" if least == most else f"between {least} and {most}"

    listed = "; ".join(f"{label} {worded(medians.loc[name])}" for name, label in headings.items())
    yield (
        f"Medians under {MODEL_NAMES[best].lower()}, with SDs in {results.settings['unit']}: "
        f"{listed}."
    )
    for name, label in (headings | {"mean_prior": "prior mean"}).items():
        yield from flagged(fits, name, f"the {label}")
    if medians.flagged.any():
        yield (
            "A fit with no estimate still counts toward the median, anywhere in its interval. "
            "Where that leaves the median open, its range is given, which is no 95% interval."
        )


def _headings(results: Folder) -> dict[str, str]:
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
    def in_brief(results: Folder, group: str) -> list[str]:
        return [next(_models(results, group)), *islice(_misfit(results, group), 1)]

    return results.headline("causal_inference", in_brief)


def findings(results: Folder) -> Html:
    topics = {
        "Which model fits best?": _models,
        "With what parameters?": _parameters,
        "Where do the models miss?": _misfit,
        "What is not tested?": _untested,
    }
    return results.findings_by_group("causal_inference", topics)


def fit_table(results: Folder) -> Html:
    fits: pd.DataFrame = results["causal_inference"].replace({"model": MODEL_NAMES})
    headings = {
        "group": "Group",
        "participant": "Participant",
        "model": "Model",
        "log_likelihood": "Log likelihood",
    }
    fits["log_likelihood"] = fits.log_likelihood.map("{:,.1f}".format).str.replace("-", "−")
    return tables.table(
        fits,
        "Each fit (causal_inference.csv, which also has the intervals).",
        headings | _headings(results),
    )
