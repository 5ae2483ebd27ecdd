"""What reports and manuscripts say of triangle completion."""

from collections.abc import Iterator

from bayesnav.magnitude.story import (
    BEYOND_GAIN,
    REFERENCES,
    compared,
    likelihood_methods,
    reported,
    verdicts,
)
from bayesnav.reports import tables
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.sketches import Series, sketch
from bayesnav.reports.story import Own, Shown, Story
from bayesnav.reports.wording import listed, plain
from bayesnav.triangle import findings
from bayesnav.triangle.fits import OTHER_TRIALS


def task(results: Folder) -> str:
    conditions = [plain(name) for name in results["triangle_behaviour"].condition.unique()]
    return (
        "Participants were led along two legs of a triangle, and then turned and walked back to "
        "where they thought they had started."
    ) + (f" The conditions were {listed(conditions)}." if len(conditions) > 1 else "")


def methods(results: Folder) -> Iterator[str]:
    across = (results["triangle_held_out"].trained_on != OTHER_TRIALS).any()
    yield from likelihood_methods(
        results, findings.names(), "in the turn and the log of the distance"
    )
    yield (
        "As the thesis did, we also fitted the egocentric and trigonometric models of Yudice "
        "(2022), and one with the "
        "priors of both, to each participant's end points by least squares. They were compared by "
        f"positional R² on {'another condition' if across else 'five held-out runs of trials'}."
    )
    if (results["triangle_behaviour"].strategy != "").any():
        yield (
            "A participant counted as a continuous solver if their head reliably deviated toward "
            "home."
        )
    if len(results["triangle_tests"]):
        yield "The centralising bias was 1 less the slope of responses on the correct ones."
        yield BEYOND_GAIN
        yield "Means were tested by t-tests, with Holm's correction within each family."


def results(results: Folder) -> Iterator[str]:
    yield from verdicts(results, findings.names())
    yield from reported(
        results["triangle_tests"], "error|centralising|bias_beyond|held_out/positional"
    )


def main_tables(results: Folder) -> Iterator[Shown]:
    yield compared(results, findings.names())
    yield Shown("triangle_tests", "Tests across participants.", tables.TEST_COLUMNS)
    yield Shown("triangle_anovas", "ANOVAs, with strategy between people.", tables.ANOVA_COLUMNS)


def participant(results: Folder, own: Own) -> Html:
    ends, unit = own("triangle_end_points"), results.settings["unit"]
    series = [
        Series("Observed", ends.end_x, ends.end_y),
        Series("Egocentric model", ends.egocentric_x, ends.egocentric_y),
        Series("Home", [0], [0]),
    ]
    fits = findings.labelled(own("triangle_fits"))
    columns = "condition model positional_r2 noise_ratio_distance noise_ratio_turn"
    plot = sketch(series, f"Along the first leg ({unit})", f"To its left ({unit})", to_scale=True)
    return plot + results.table("triangle_fits", "", columns, fits)


STORY = Story(
    task=task,
    headline=findings.headline,
    methods=methods,
    results=results,
    tables=main_tables,
    references=lambda _: REFERENCES,
    participant=participant,
    legend="Plots show where each walk ended. A dash is a fit at a bound, or left open.",
)
