"""A triangle dataset's findings in plain sentences."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from bayesnav.core.caveats import flagged, unconverged
from bayesnav.core.comparisons import rows_under
from bayesnav.core.models import labels
from bayesnav.core.statistics import ALPHA
from bayesnav.magnitude.findings import Verdict, best_model, by_condition, verdict
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import interval, measured
from bayesnav.triangle.accounts import RIVALS
from bayesnav.triangle.models import MODELS


def names() -> dict[str, str]:
    return labels(MODELS) | labels(RIVALS)


def _held_out(results: Folder, group: str) -> Iterator[Verdict]:
    tests = results.of_group("triangle_tests", group)
    scores = results.of_group("triangle_held_out", group)
    for (condition, source), rows in scores.groupby(["condition", "trained_on"]):
        means = rows.groupby("model").positional_r2.mean()
        case = f"“{condition}” from “{source}”"
        own = rows_under(tests, f"held_out/positional_r2/{condition}/{source}")
        found = best_model(means, rows.participant.nunique(), own, labels(MODELS), "positional R²")
        weak = " None does better than the mean end point." if means.max() <= 0 else ""
        yield found._replace(sentence=f"In predicting {case}, {found.sentence}{weak}")


def _rivals(results: Folder, group: str) -> list[str]:
    return [
        *(f"{own.sentence} {own.scores}" for own in _held_out(results, group)),
        *unconverged(results.of_group("triangle_held_out", group), "held-out fits"),
    ]


def _errors(results: Folder, group: str) -> Iterator[str]:
    tests = results.of_group("triangle_tests", group)
    unit = results.settings["unit"]
    if rows_under(tests, "error").empty:
        yield "There are too few participants for intervals. Each one's errors are in the tables."
    for id, test in rows_under(tests, "error").iterrows():
        yield (
            f"{test.test} is {measured(test, 'estimate')}, in "
            f"{unit if id.startswith('distance_error/') else 'degrees'}."
        )
    beyond = rows_under(tests, "bias_beyond_gain")
    for id, test in rows_under(tests, "centralising_bias").iterrows():
        text = f"{test.test}s have a centralising bias of {interval(test, 'estimate')}"
        if id in beyond.index:
            text += f", and beyond gain one of {interval(beyond.loc[id], 'estimate')}"
        yield f"{text}."
    for condition, rows in results.of_group("triangle_behaviour", group).groupby("condition"):
        for what in ("distance", "turn"):
            if absent := rows[f"{what}_slope"].isna().sum():
                yield (
                    f"{condition}: {what}s have no slope, and so no centralising bias, for "
                    f"{absent} of {len(rows)} participants, as the required {what} varies only by "
                    "rounding."
                )


def _fits(results: Folder, group: str) -> Iterator[str]:
    for model, fits in results.of_group("triangle_fits", group).groupby("model", sort=False):
        name = MODELS[model].label
        notes = [
            text
            for what in ("distance", "turn")
            for text in flagged(fits, f"noise_ratio_{what}", f"its {what} ratio")
        ]
        yield " ".join(
            [
                f"The {name} model has a mean positional R² of {fits.positional_r2.mean():z.2f} in "
                "sample.",
                *notes,
                *flagged(fits, "shift_distance", "its distance shift"),
                *flagged(fits, "shift_left", "its shift of left turns"),
                *flagged(fits, "shift_right", "its shift of right turns"),
                *unconverged(fits),
            ]
        )


def _strategies(results: Folder, group: str) -> Iterator[str]:
    people = results.of_group("triangle_behaviour", group).query("strategy != ''")
    if people.empty:
        yield "There are no head directions, so strategies cannot be told apart."
    for condition, rows in people.groupby("condition"):
        yield (
            f"{condition}: {(rows.strategy == 'continuous').sum()} of {len(rows)} participants are "
            "continuous solvers."
        )
    if len(tests := rows_under(results.of_group("triangle_tests", group), "strategy")):
        differ = (tests.p_holm_strategies < ALPHA).sum()
        yield f"The strategies differ in {differ} of {len(tests)} comparisons, corrected for all."


def headline(results: Folder) -> Html:
    def errors(results: Folder, group: str) -> Iterator[str]:
        tests, unit = results.of_group("triangle_tests", group), results.settings["unit"]
        kinds = {
            "distance": f"error in distance ({unit}; above 0 is too far)",
            "direction": "error in direction (°; above 0 is too large a turn)",
        }
        for what, name in kinds.items():
            yield from by_condition(rows_under(tests, f"error/{what}_error"), name, measured)

    return results.answer("How did they miss home?", errors) + results.answer(
        "Which model explains that best?", partial(verdict, names=names())
    )


def findings(results: Folder) -> Html:
    topics = {
        "What does the thesis's least-squares comparison say?": _rivals,
        "What errors are there?": _errors,
        "How well do the models fit?": _fits,
        "Do strategies differ?": _strategies,
    }
    return results.findings_by_group(topics)


def labelled(table: pd.DataFrame) -> pd.DataFrame:
    return table.replace({"model": labels(MODELS)})
