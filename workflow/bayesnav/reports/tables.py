"""Result tables as a report shows them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bayesnav.reports.page import Html, element, folded, joined
from bayesnav.reports.wording import from_log, number

TEST_HEADINGS = {
    "group": "Group",
    "family": "Family",
    "test": "Test",
    "n": "n",
    "estimate": "Estimate",
    "estimate_low": "95% from",
    "estimate_high": "to",
    "t": "t",
    "sides": "Sides",
    "p_value": "p",
    "p_holm": "p, Holm",
}
ANOVA_HEADINGS = {
    "group": "Group",
    "measure": "Measure",
    "effect": "Effect",
    "n": "n",
    "f": "F",
    "df_effect": "df",
    "df_error": "Error df",
    "epsilon": "ε",
    "p_value": "p",
}
COMPARISON_HEADINGS = {
    "group": "Group",
    "model": "Model",
    "best_for": "Best for",
    "frequency": "Expected share",
    "p_commonest": "P(commonest)",
    "deficit": "Log evidence, less the best's",
    "deficit_low": "95% from",
    "deficit_high": "to",
}
FOLD_ABOVE, CUT_ABOVE = 14, 1000  # rows of a table


def table(rows: pd.DataFrame, caption: str, headings: Mapping[str, str], fold: bool = True) -> Html:
    """The columns in `headings` that hold anything. A Bayes factor is shown from its log."""
    if rows.empty:
        return Html()
    shown = [
        column
        for column in headings
        if column in rows and (rows[column].notna() & (rows[column] != "")).any()
    ]
    if "group" in shown and (rows.group == "all").all():
        shown.remove("group")

    def cell(row: dict[str, Any], column: str) -> Html:
        value = row[column]
        if f"log_{column}" in row:
            value = from_log(row[f"log_{column}"])
        text = number(value) if isinstance(value, float) else str(value)
        return element("td", text, "short" if len(text) < 20 else "")

    head = element("tr", joined(element("th", headings[column]) for column in shown))
    records = rows.head(CUT_ABOVE).to_dict("records")
    body = (element("tr", joined(cell(row, column) for column in shown)) for row in records)
    grid = element("div", element("table", head + joined(body)), "scroll")
    if fold and len(rows) > FOLD_ABOVE:
        cut = f"the first {CUT_ABOVE:,} of " if len(rows) > CUT_ABOVE else ""
        grid = folded(f"Show {cut}{len(rows):,} rows", grid)
    return element("p", caption, "caption") + grid


def comparison_table(rows: pd.DataFrame, caption: str, names: Mapping[Any, str]) -> Html:
    """Models across participants. A count is a fraction only where models tie."""
    counts = rows.get("best_for", pd.Series()).map(lambda count: f"{round(count, 2):g}")
    shown = rows.assign(model=rows.model.map(names), best_for=counts)
    return table(shown, caption, COMPARISON_HEADINGS)
