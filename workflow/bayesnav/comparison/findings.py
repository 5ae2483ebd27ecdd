"""What differed between groups, in sentences and tables."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from bayesnav.core.estimates import EVERY
from bayesnav.core.shared_tables import UNKNOWN
from bayesnav.core.statistics import ALPHA
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import capital, counted, measured, number, p_value, plain

MOST_NAMED = 4
WHICH = (
    "The groups are not compared, because some ids stand in several of them. Are those the same "
    "people? If so, add `factors: {group: within}` to this entry in config.yaml. If they are "
    "different people, add `factors: {group: between}`."
)
METHODS = (
    "The person is the unit. Levels of a factor within people are compared by paired t-tests, on "
    "everybody who has both, with d_z as the effect size. Levels between people are compared by "
    "Welch's test on each person's mean, with Hedges' g; beside another such factor, by a "
    "regression with HC3 errors. Bayes factors (BF₁₀) have a Cauchy prior of scale 0.707. Holm's "
    "correction runs over all of a factor's comparisons, and intervals are not corrected. ANOVAs "
    "have type III sums of squares and the Greenhouse-Geisser correction, and leave out anybody "
    "who missed a cell. A covariate's slope is fitted within the groups, with HC3 errors."
)


def named(results: Folder, row: Any) -> str:
    """A row's measure, with its condition if it has one."""
    name = results.analysis.measures[row.measure].format(**results.settings.get("cues", {}))
    return name if row.condition == EVERY else f"{name} ({plain(row.condition)})"


def level(row: Any, side: str) -> str:
    """A bare number needs its factor."""
    name = getattr(row, side)
    return plain(name if name[:1].isalpha() else f"{row.factor} {name}")


def difference(results: Folder, row: pd.Series) -> str:
    return (
        f"{capital(named(results, row))} was {'higher' if row.difference > 0 else 'lower'} in "
        f"“{level(row, 'first')}” than in “{level(row, 'second')}”: the difference is "
        f"{measured(row, 'difference')}, Holm {p_value(row.p_holm)}."
    )


def _established(rows: pd.DataFrame) -> list[pd.Series]:
    return [row for _, row in rows[rows.p_holm < ALPHA].sort_values("p_value").iterrows()]


def _of_factor(results: Folder, factor: str, rows: pd.DataFrame) -> Iterator[str]:
    found, tests = _established(rows), rows.p_value.count()
    yield from (difference(results, row) for row in found[:MOST_NAMED])
    if len(found) > MOST_NAMED:
        yield f"The table of contrasts has {len(found) - MOST_NAMED} more for {plain(factor)}."
    if not tests:
        yield f"The levels of {plain(factor)} could not be compared: {rows.note.mode()[0]}."
    elif not found:
        yield (
            f"No difference by {plain(factor)} is established, in {counted(tests, 'comparison')} "
            "with Holm's correction. That does not show that there is none."
        )


def sentences(results: Folder) -> Iterator[str]:
    if (results["groups"].varies == UNKNOWN).any():
        yield WHICH
    for factor, rows in results["contrasts"].groupby("factor", sort=False):
        yield from _of_factor(results, factor, rows)
    anovas = results["anovas"]
    for effect, rows in anovas[anovas.effect.str.contains(" × ")].groupby("effect", sort=False):
        for row in (found := _established(rows))[:MOST_NAMED]:
            yield (
                f"{capital(named(results, row))} shows an interaction, {plain(effect)}: "
                f"F({row.df_effect:g}, {row.df_error:g}) = {number(row.f)}, Holm "
                f"{p_value(row.p_holm)}. Read its simple contrasts."
            )
        if not found:
            yield f"No interaction {plain(effect)} is established."
    if anovas.empty and results["contrasts"].factor.nunique() > 1:
        yield "Interactions are not tested, as too few people have every cell."
    for covariate, rows in results["covariate_slopes"].groupby("covariate", sort=False):
        for row in (found := _established(rows))[:MOST_NAMED]:
            yield (
                f"{capital(named(results, row))} changes by {measured(row, 'slope')} for each unit "
                f"of {plain(covariate)}, Holm {p_value(row.p_holm)}."
            )
        if not rows.p_value.count():
            yield f"No slope on {plain(covariate)} could be fitted: {rows.note.mode()[0]}."
        elif not found:
            yield f"No measure is shown to change with {plain(covariate)}."


def headline(results: Folder, *more: str) -> Html:
    lines = [*sentences(results), *more]
    question = page.element("b", "What differed?")
    return page.element("p", question) + page.bullets(lines) if lines else Html()


def tables(results: Folder) -> Html:
    def table(name: str, caption: str, columns: str) -> Html:
        rows = results[name]
        labels = [capital(named(results, row).removeprefix("the ")) for row in rows.itertuples()]
        return results.table(name, caption, columns, rows.assign(measure=labels))

    tests = "difference difference_low difference_high t df p_value p_holm effect_size bf note"
    parts = [
        table("contrasts", "Contrasts: first less second.", f"factor first second measure {tests}"),
        table(
            "anovas",
            "ANOVAs. Holm's correction is of the larger p, over an effect's measures.",
            "measure effect n incomplete f df_effect df_error epsilon eta_squared p_value "
            "p_robust p_holm",
        ),
        table(
            "simple_contrasts",
            "Simple contrasts, at each level of the other factors.",
            f"factor first second at measure {tests}",
        ),
        table(
            "covariate_slopes",
            "Slopes on covariates.",
            "covariate measure n slope slope_low slope_high t df p_value p_holm note",
        ),
    ]
    return page.joined([*parts, page.element("p", METHODS, "soft")] if any(parts) else [])
