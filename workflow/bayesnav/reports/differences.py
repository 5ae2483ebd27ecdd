"""What differed between groups, in sentences and tables."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

import pandas as pd

from bayesnav.core.estimates import EVERY
from bayesnav.core.shared_tables import UNKNOWN
from bayesnav.core.statistics import ALPHA, SAME_TRIALS
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import capital, counted, listed, measured, p_value, plain

MOST_NAMED = 3
WHICH = (
    "The groups are not compared, because some ids stand in several of them. Are those the same "
    "people? If so, add `factors: {group: within}` to this entry in config.yaml. If they are "
    "different people, add `factors: {group: between}`."
)


def named(results: Folder, row: Any) -> str:
    """A row's measure, with its condition if it has one."""
    name = results.analysis.measures[row.measure].format(**results.settings.get("cues", {}))
    return name if row.condition == EVERY else f"{name} ({plain(row.condition)})"


def heading(results: Folder, row: Any) -> str:
    return capital(named(results, row).removeprefix("the "))


def level(row: pd.Series, side: str) -> str:
    """A bare number needs its factor."""
    name = row[side]
    return plain(name if name[:1].isalpha() else f"{row.factor} {name}")


def difference(results: Folder, row: pd.Series) -> str:
    return (
        f"{capital(named(results, row))} was {'higher' if row.difference > 0 else 'lower'} in "
        f"“{level(row, 'first')}” than in “{level(row, 'second')}”: the difference is "
        f"{measured(row, 'difference')}, Holm {p_value(row.p_holm)}."
    )


def established(rows: pd.DataFrame) -> list[pd.Series]:
    return [row for _, row in rows[rows.p_holm < ALPHA].sort_values("p_value").iterrows()]


def not_compared(results: Folder, factor: str, rows: pd.DataFrame) -> Iterator[str]:
    """Beside those that were, or their silence would pass for no difference."""
    if rows.p_value.count():
        for note, own in rows[rows.p_value.isna() & (rows.note != SAME_TRIALS)].groupby("note"):
            names = [*dict.fromkeys(named(results, row) for row in own.itertuples())]
            if (more := len(names) - MOST_NAMED) > 0:
                names[MOST_NAMED:] = [f"{more} more"]
            yield f"Not compared by {plain(factor)}, as {note}: {listed(names)}."


def _of_factor(
    results: Folder, factor: str, rows: pd.DataFrame, skipped: Container[str]
) -> Iterator[str]:
    found = [row for row in established(rows) if row.measure not in skipped]
    tests, by = (
        rows.p_value.count(),
        "between the groups" if factor == "group" else f"by {plain(factor)}",
    )
    yield from (difference(results, row) for row in found[:MOST_NAMED])
    if len(found) > MOST_NAMED:
        yield f"The table of contrasts has {len(found) - MOST_NAMED} more {by}."
    if not tests:
        yield f"The levels of {plain(factor)} could not be compared: {rows.note.mode()[0]}."
    elif not established(rows):
        yield (
            f"No difference {by} is established, in {counted(tests, 'comparison')} "
            "with Holm's correction. That does not show that there is none."
        )
    yield from not_compared(results, factor, rows)


def disagreements(results: Folder) -> Iterator[str]:
    """Where the ANOVA shows a main effect that none of its contrasts does."""
    contrasts, keys = results["contrasts"], ["factor", "condition", "measure"]
    if not (effects := established(results["anovas"])):
        return
    least = contrasts.groupby(keys).p_value.min()
    for row in effects:
        if least.get((row.effect, row.condition, row.measure), 0) >= ALPHA:
            yield (
                f"For {named(results, row)}, the ANOVA shows an effect of {plain(row.effect)} and "
                "the contrasts do not. It counts each group equally and allows for interactions, "
                "while they count each person equally. Read the simple contrasts."
            )


def sentences(results: Folder, skipped: Container[str] = ()) -> Iterator[str]:
    if (results["groups"].varies == UNKNOWN).any():
        yield WHICH
    for factor, rows in results["contrasts"].groupby("factor", sort=False):
        yield from _of_factor(results, factor, rows, skipped)
    anovas = results["anovas"]
    for effect, rows in anovas[anovas.effect.str.contains(" × ")].groupby("effect", sort=False):
        for row in (found := established(rows))[:MOST_NAMED]:
            yield (
                f"{capital(named(results, row))} shows an interaction, {plain(effect)}: "
                f"Holm {p_value(row.p_holm)}. Read its simple contrasts."
            )
        if not found:
            yield f"No interaction {plain(effect)} is established."
    if anovas.empty and results["contrasts"].factor.nunique() > 1:
        whole = (results["people"].individuals > 1).any()
        why = "each group is fitted as one" if whole else "too few people have every cell"
        yield f"Interactions are not tested, as {why}."
    yield from disagreements(results)
    for covariate, rows in results["covariate_slopes"].groupby("covariate", sort=False):
        for row in (found := established(rows))[:MOST_NAMED]:
            yield (
                f"{capital(named(results, row))} changes by {measured(row, 'slope')} for each unit "
                f"of {plain(covariate)}, Holm {p_value(row.p_holm)}."
            )
        if not rows.p_value.count():
            yield f"No slope on {plain(covariate)} could be fitted: {rows.note.mode()[0]}."
        elif not found:
            yield f"No measure is shown to change with {plain(covariate)}."


def headline(results: Folder, more: Iterable[str] = (), skipped: Container[str] = ()) -> Html:
    lines = [*sentences(results, skipped), *more]
    return page.answer("What differed?", "", "") + page.bullets(lines) if lines else Html()
