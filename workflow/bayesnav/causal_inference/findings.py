"""A dataset's findings in plain sentences."""

from collections.abc import Iterator

import pandas as pd

from bayesnav.causal_inference.columns import levels_of
from bayesnav.causal_inference.fits import level_columns
from bayesnav.causal_inference.models import MODELS
from bayesnav.causal_inference.settings import CUES, SAME, SIDES
from bayesnav.core.caveats import flagged, unconverged
from bayesnav.core.models import labels
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.selection import commonest
from bayesnav.reports.wording import interval, listed, measured, number

ASSUMED = {
    "eccentric_noise": "noise that grows away from the middle",
    "cue_biases": "a bias and a gain for each cue",
}
UNEVEN = 1.1  # a ratio of SDs


def _best(results: Folder, group: str) -> str:
    return results.of_group("model_comparison", group).set_index("model").deficit.idxmax()


def _has_misses(results: Folder, group: str) -> bool:
    table = results.of_group("misfits", group)
    return bool(table.missed[table.model == _best(results, group)].any())


def warnings(results: Folder, group: str) -> Iterator[str]:
    """What a manuscript must not leave out."""
    yield from _unconverged(results, group)
    if _has_misses(results, group):
        yield next(_missed(results, group))


def _inferred(results: Folder, group: str) -> Iterator[str]:
    comparison = results.of_group("model_comparison", group)
    if comparison.gain.notna().any():
        best = comparison.loc[comparison.gain.idxmax()]
        habit = "fusing them" if best.rival == "fusion" else "keeping them apart"
        no = f"No, always {habit} fits better"
        yes = "Yes, among these models" if _has_misses(results, group) else "Yes"
        verdict = yes if best.gain_low > 0 else no if best.gain_high < 0 else "Cannot tell"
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


def asked(results: Folder, report: str) -> str:
    if report == SAME:
        return "Same or different"
    return results.settings["cues"][f"cue_{report[-1]}"] + ", left or right" * (report in SIDES)


def used(results: Folder) -> list[str]:
    table = results["assumptions"]
    return table.assumption[table.used.astype(bool)].tolist()


def assumptions(results: Folder) -> Iterator[str]:
    for _, row in results["assumptions"].iterrows():
        text = f"The models {'have' if row.used else 'do without'} {ASSUMED[row.assumption]}"
        if pd.isna(row.gain):
            yield f"{text}, as the config says."
        else:
            yield f"{text}. It changes a person's log evidence by {measured(row, 'gain')}."


def _missed(results: Folder, group: str) -> Iterator[str]:
    if (table := results.of_group("misfits", group).set_index("model")).empty:
        yield "That is not tested, as it needs five participants."
        return
    best = _best(results, group)
    row, missing = table.loc[best], table.index[table.missed > 0]
    if not row.missed:
        yield f"{MODELS[best].label}, the best, misses none of {row.bins:g} mean responses."
    else:
        place = f"{'position' if row['view'] == 'one cue' else 'disparity'} {number(row.x)}"
        yield (
            f"Even {MODELS[best].label.lower()}, which has the most evidence, misses "
            f"{row.missed:g} of "
            f"{row.bins:g} mean responses, most surely for “{asked(results, row.report)}” at "
            f"{place}. So take its parameters as approximate."
        )
    if others := [MODELS[name].label.lower() for name in missing if name != best]:
        yield f"Of the other models, these miss some: {listed(others)}."


def _misfit(results: Folder, group: str) -> Iterator[str]:
    for _, row in results.of_group("eccentricity", group).iterrows():
        if "eccentric_noise" not in used(results) and (
            row.ratio_low > UNEVEN or row.ratio_high < 1 / UNEVEN
        ):
            yield (
                f"Alone, {results.settings['cues'][row.report]} is {interval(row, 'ratio')} "
                "times as variable at outer positions "
                "as at inner ones. All the models take its noise to be constant, so their "
                "parameters and ranking are approximate."
            )


def _parameters(results: Folder, group: str) -> Iterator[str]:
    best = _best(results, group)
    fits = results.of_group("causal_inference", group).query("model == @best")
    medians = results.of_group("parameter_medians", group).query("model == @best")
    medians = medians.set_index("parameter")
    headings = {
        name: label for name, label in headings_of(results).items() if name in medians.index
    }

    def worded(row: pd.Series) -> str:
        least, most = number(row.median_least), number(row.median_most)
        return f"= {least}" if least == most else f"between {least} and {most}"

    each = "; ".join(f"{label} {worded(medians.loc[name])}" for name, label in headings.items())
    yield (
        f"Medians under {MODELS[best].label.lower()}, with SDs in {results.settings['unit']}: "
        f"{each}."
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
        "criterion": "criterion",
        **({"sd_motor": "motor SD"} if results["trials"].report.isin(CUES).any() else {}),
        "lapse": "lapse rate",
    }


def _beside_published(results: Folder) -> Html:
    if (table := results["beside_published"]).empty:
        return Html()
    names, far = headings_of(results), table[table.errors.abs() > 2]
    each = (
        f"the {names.get(row.parameter, row.parameter)} is {number(row.ours)} under "
        f"{MODELS[row.model].label.lower()}, against {number(row.published)}"
        for row in far.itertuples()
    )
    text = f"{len(table) - len(far)} of {len(table)} means lie within two of its standard errors."
    verdict = "No." if len(far) == len(table) else "In part." if len(far) else "Yes."
    return page.answer(
        "Does the fit agree with the published one?",
        verdict,
        text + f" But {'; '.join(each)}." * bool(len(far)),
    )


def headline(results: Folder) -> Html:
    return page.joined(
        [
            results.answer("Did they weigh up whether the cues had one source or two?", _inferred),
            results.answer("Which model fits best?", _models),
            results.answer("Where do the models miss?", _missed),
            _beside_published(results),
        ]
    )


def findings(results: Folder) -> Html:
    topics = {
        "With what parameters?": _parameters,
        "Is the noise as the models have it?": _misfit,
    }
    return page.topics(
        {"On what assumptions?": [*assumptions(results)]}
    ) + results.findings_by_group(topics)
