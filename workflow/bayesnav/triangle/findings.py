"""A triangle dataset's findings in plain sentences."""

from collections.abc import Iterator

from bayesnav.core.caveats import flagged
from bayesnav.core.comparisons import holm
from bayesnav.core.statistics import ALPHA
from bayesnav.magnitude.findings import Verdict, best_model
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import interval, measured
from bayesnav.triangle.settings import MODEL_NAMES


def verdicts(results: Folder, group: str) -> Iterator[Verdict]:
    tests = results.of_group("triangle_tests", group).query("family == 'held-out positional R²'")
    scores = results.of_group("triangle_held_out", group)
    for (condition, source), rows in scores.groupby(["condition", "trained_on"]):
        means = rows.groupby("model").positional_r2.mean()[list(MODEL_NAMES)].rename(MODEL_NAMES)
        case = f"{condition} from {source}"
        verdict = best_model(means, rows.participant.nunique(), tests, case, "positional R²")
        weak = " None does better than the mean end point." if means.max() <= 0 else ""
        yield verdict._replace(sentence=f"Predicting {case}: {verdict.sentence}{weak}")


def _rivals(results: Folder, group: str) -> list[str]:
    return [verdict.sentence for verdict in verdicts(results, group)]


def _errors(results: Folder, group: str) -> Iterator[str]:
    tests = results.of_group("triangle_tests", group)
    unit = results.settings["unit"]
    if not (tests.family == "mean error").any():
        yield "There are too few participants for intervals. Each one's errors are in the tables."
    for _, test in tests[tests.family == "mean error"].iterrows():
        yield (
            f"{test.test} is {measured(test, 'estimate')}, in "
            f"{unit if test.test.endswith('distance error') else 'degrees'}."
        )
    for _, test in tests[tests.family == "centralising bias"].iterrows():
        yield f"{test.test}s have a centralising bias of {interval(test, 'estimate')}."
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
        name = MODEL_NAMES[model]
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
    tests = results.of_group("triangle_tests", group)
    if len(tests := tests[tests.family.astype(str).str.endswith("configural")]):
        differ = (holm(tests.p_value) < ALPHA).sum()
        yield f"The strategies differ in {differ} of {len(tests)} comparisons, corrected for all."


def headline(results: Folder) -> Html:
    return results.headline("triangle_fits", _rivals)


def findings(results: Folder) -> Html:
    topics = {
        "Which model predicts best?": _rivals,
        "What errors are there?": _errors,
        "How well do the models fit?": _fits,
        "Do strategies differ?": _strategies,
    }
    return results.findings_by_group("triangle_fits", topics)
