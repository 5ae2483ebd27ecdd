"""A magnitude dataset's findings in plain sentences, and those that triangles share."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from bayesnav.core.caveats import flagged, unconverged
from bayesnav.core.comparisons import rows_under
from bayesnav.core.models import labels
from bayesnav.core.statistics import ALPHA, MIN_PARTICIPANTS
from bayesnav.magnitude.effects import EFFECTS
from bayesnav.magnitude.models import MODELS, of_the_thesis
from bayesnav.magnitude.settings import INTEGRATED
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.selection import commonest, fits_best, leader
from bayesnav.reports.wording import counted, fixed, interval, listed, measured, p_value

NOT_SHOWN = "That is not shown."
UNVARYING = {
    "centralising_bias": "their stimuli vary only by rounding",
    "bias_beyond_gain": "their stimuli vary only by rounding",
    "sequential_effect": "the previous stimulus is unknown, or hardly varies given the current one",
}


class Verdict(NamedTuple):
    sentence: str
    scores: str


def best_model(
    scores: pd.Series, n: int, tests: pd.DataFrame, names: Mapping[str, str], what: str
) -> Verdict:
    """`scores` are means by model, and `tests` are indexed by first-second. A winner must beat each
    rival after Holm's correction.
    """
    best = scores.idxmax()
    each = ", ".join(f"{name} {fixed(scores[model])}" for model, name in names.items())
    numbers = f"Mean {what}: {each}."
    if n < MIN_PARTICIPANTS:
        return Verdict("there are too few participants to test which model is best.", numbers)

    def is_tied(rival: str) -> bool:
        p = tests.p_holm[tests.index.isin([f"{best}-{rival}", f"{rival}-{best}"])]
        return rival != best and not (p < ALPHA).any()

    if ties := " or the ".join(name for model, name in names.items() if is_tied(model)):
        text = f"these data do not separate the {names[best]} model from the {ties} one."
        return Verdict(text, numbers)
    return Verdict(f"the {names[best]} model predicts best.", numbers)


def verdict(results: Folder, group: str, names: Mapping[str, str]) -> Iterator[str]:
    """By the likelihoods, which all conclusions rest on."""
    table = results.of_group("model_comparison", group)
    best, titles = leader(table), {model: f"The {name} model" for model, name in names.items()}
    like = listed(names[model] for model in best.imitators.split())
    if like and not best.singled_out:
        yield (
            f"This design cannot tell. {fits_best(table, titles)}, but it also wins for simulated "
            f"people who follow another ({like})."
        )
    else:
        yield commonest(table, titles)
    if best.singled_out and best.n >= MIN_PARTICIPANTS and best.deficit == 0:
        second = table.loc[table.deficit.drop(best.name).idxmax()]
        yield (
            f"Next is the {names[second.model]} one, whose log evidence a participant differs by "
            f"{measured(second, 'deficit')}."
        )
    if like and best.singled_out:
        yield (
            "It wins by being simpler: these trials do not need what a more general model "
            f"({like}) adds, but cannot rule out a little of it."
        )
    yield from unconverged(results.of_group(f"{results.kind}_models", group))


def _priors(results: Folder, group: str) -> Iterator[str]:
    table = results.of_group("pooled_priors", group)
    if table.empty and results.settings["scale"] == "linear":
        yield f"A mean needs {MIN_PARTICIPANTS} participants. Each one's are in their own section."
    for _, row in table.iterrows():
        weight = measured(row, "prior_weight")
        mean = measured(row, "prior_mean") if pd.notna(row.prior_mean) else "left open"
        yield f"In “{row.condition}”, the prior's weight was {weight}, and its mean was {mean}."


def sequence_methods(results: Folder) -> Html:
    shared = (results["trials"].sequence == "all conditions").any()
    order = (
        "Conditions share one sequence: a condition's fit lets the prior see every trial, and "
        "counts only its own."
        if shared
        else "Each condition is a sequence of its own, and starts with a fresh prior."
    )
    return page.element(
        "p",
        f"{order} A trial that is invalid, excluded or unanswered still updates the prior, unless "
        "it was aborted: it has no stimulus, or shares its number with its repeat. Across a gap "
        "the prior stays as it was.",
    )


def _held_out(results: Folder, group: str) -> Iterator[Verdict]:
    tests = results.of_group("magnitude_tests", group)
    for condition, rows in results.of_group("magnitude_held_out", group).groupby("condition"):
        scores, own = rows.groupby("model").r2.mean(), rows_under(tests, f"held_out_r2/{condition}")
        found = best_model(
            scores, rows.participant.nunique(), own, labels(of_the_thesis()), "held-out R²"
        )
        yield found._replace(sentence=f"In “{condition}”, {found.sentence}")


def _rivals(results: Folder, group: str) -> list[str]:
    return [
        *(f"{own.sentence} {own.scores}" for own in _held_out(results, group)),
        *unconverged(results.of_group("magnitude_held_out", group), "held-out fits"),
    ]


def by_condition(
    tests: pd.DataFrame, name: str, word: Callable[[Any, str], str] = interval
) -> Iterator[str]:
    """One sentence for an effect's rows, which are indexed by their conditions."""
    if len(tests):
        values = (
            f"{word(row, 'estimate')} in “{condition}”" for condition, row in tests.iterrows()
        )
        yield f"The {name} was {listed(values)}."


def _is_shown(tests: pd.DataFrame) -> pd.Series:
    return (tests.estimate > 0) & (tests.p_holm < ALPHA)


def _yes(shown: pd.Series, otherwise: str = NOT_SHOWN) -> Iterator[str]:
    if len(shown):
        yield "Yes." if shown.all() else "In some conditions." if shown.any() else otherwise


def _lean(results: Folder, group: str) -> Iterator[str]:
    """Both biases must show it. A gain under 1 raises the first, and a constant overshoot the
    second, with no lean at all.
    """
    tests = results.of_group("magnitude_tests", group)
    plain, beyond = (rows_under(tests, id) for id in ("centralising_bias", "bias_beyond_gain"))
    second = beyond.reindex(plain.index) if len(beyond) else plain
    shown, otherwise = _is_shown(plain) & _is_shown(second), NOT_SHOWN
    if (_is_shown(plain) & (second.estimate < plain.estimate)).any():
        otherwise = "That is not shown: their overall undershoot could flatten the slope as much."
    elif (_is_shown(second) & (second.estimate > plain.estimate_high)).any():
        otherwise = "Cannot tell: their overall overshoot could hide a lean, or pass for one."
    models = results.of_group("model_comparison", group)
    if shown.any() and list(models.model[models.singled_out]) == ["no_prior"]:
        yield "Cannot tell: slopes are under 1, yet the model without a prior fits best."
    else:
        yield from _yes(shown, otherwise)
    yield from by_condition(plain, EFFECTS["centralising_bias"])
    yield from by_condition(beyond, "bias beyond gain")


def _sequential(results: Folder, group: str) -> Iterator[str]:
    tests = rows_under(results.of_group("magnitude_tests", group), "sequential_effect")
    yield from _yes(_is_shown(tests))
    yield from by_condition(tests, EFFECTS["sequential_effect"])


def _fusion_verdict(results: Folder, group: str) -> Iterator[str]:
    if not results.settings["fusion"]:
        return
    tests = rows_under(results.of_group("fusion_tests", group), "advantage")
    wins = _is_shown(tests).sum()
    outcome = ["neither unimodal model", "one of the two unimodal models", "both unimodal models"][
        wins
    ]
    yield (
        f"In the bimodal condition, the integrated likelihood model is shown to beat {outcome}."
        if len(tests)
        else "Too few participants did all three conditions to test for fusion."
    )


def _effects(results: Folder, group: str) -> Iterator[str]:
    tests = results.of_group("magnitude_tests", group)
    for condition, rows in results.of_group("magnitude_effects", group).groupby("condition"):
        for column in rows.columns.intersection(list(EFFECTS)):
            name, model = EFFECTS[column], rows[f"{column}_predicted"].mean()
            tested = tests[tests.id == f"{column}/{condition}"]
            if rows[column].notna().any():
                value = (
                    interval(tested.iloc[0], "estimate")
                    if len(tested)
                    else f"{rows[column].mean():z.2f}"
                )
                yield f"{condition}: the {name} is {value}, and the model's is {model:z.2f}."
            if absent := rows[column].isna().sum():
                yield (
                    f"{condition}: there is no {name} for {absent} of {len(rows)} participants, "
                    f"as {UNVARYING[column]}."
                )
    for _, test in rows_under(tests, "range_effect").iterrows():
        yield (
            "The range effect, the slope on a condition's mean stimulus, is "
            f"{interval(test, 'estimate')}."
        )
    ranges = results.of_group("range_effects", group).range_effect
    if ranges.empty:
        yield "No range effect can be measured, as no conditions differ enough in their stimuli."
    elif absent := ranges.isna().sum():
        yield (
            f"There is no range effect for {absent} of {len(ranges)} participants, as their "
            "conditions share no stimulus, and a curved response would look the same."
        )


def _fits(results: Folder, group: str) -> Iterator[str]:
    fits = results.of_group("magnitude_fits", group)
    for condition, rows in fits.groupby("condition"):
        yield (
            f"{condition}: the two-stage model explains {rows.r2.mean():z.0%} of the variance in "
            "sample, on average."
        )
    yield from flagged(fits, "noise_ratio", "the noise ratio")
    yield from unconverged(fits)
    if gaps := fits.gaps.sum():
        yield f"The fitted sequences have {counted(gaps, 'gap')} in their trial numbers."
    for (condition, source), rows in results.of_group("magnitude_transfer", group).groupby(
        ["condition", "trained_on"]
    ):
        if source not in (condition, INTEGRATED) and rows.centralising_bias.notna().any():
            yield (
                f"With the ratios of {source}, the model predicts a mean slope of "
                f"{1 - rows.centralising_bias_predicted.mean():.3f} in {condition}, against "
                f"{1 - rows.centralising_bias.mean():.3f} observed."
            )


def _fusion(results: Folder, group: str) -> Iterator[str]:
    yield from _fusion_verdict(results, group)
    if results.settings["fusion"] and results.of_group("fusion_anovas", group).empty:
        yield (
            "There is no ANOVA, as too few participants have every stimulus in all three "
            "conditions."
        )
    for _, test in rows_under(results.of_group("fusion_tests", group), "benefit").iterrows():
        yield (
            f"{test.test[0].upper()}{test.test[1:]} is {measured(test, 'estimate')}; "
            f"one-sided and corrected, {p_value(test.p_holm)}."
        )


def headline(results: Folder) -> Html:
    return page.joined(
        [
            results.answer("Did responses lean to the middle of the range?", _lean),
            results.answer("Did they follow the previous trial?", _sequential),
            results.answer("Toward what prior?", _priors),
            results.answer(
                "Which model explains them best?", partial(verdict, names=labels(MODELS))
            ),
            results.answer("Were the senses fused?", _fusion_verdict),
        ]
    )


def findings(results: Folder) -> Html:
    topics = {
        "What does the thesis's least-squares comparison say?": _rivals,
        "What biases are there?": _effects,
        "How well does the two-stage model fit?": _fits,
        "Are the senses fused?": _fusion,
    }
    return results.findings_by_group(topics)
