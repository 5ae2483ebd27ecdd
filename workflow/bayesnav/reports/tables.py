"""Result tables as a report shows them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bayesnav.core.declarations import Table
from bayesnav.core.shared_tables import MODEL_COMPARISON
from bayesnav.reports.page import Html, element, folded, joined
from bayesnav.reports.wording import from_log, number

TEST_COLUMNS = "group family test n estimate estimate_low estimate_high t sides p_value p_holm"
ANOVA_COLUMNS = "group measure effect n f df_effect df_error epsilon p_value"
COMPARISON_COLUMNS = "group model best_for frequency p_commonest deficit deficit_low deficit_high"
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
    return table(shown, caption, Table("", "", "", MODEL_COMPARISON).headings(COMPARISON_COLUMNS))
