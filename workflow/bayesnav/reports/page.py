"""Pieces of HTML. All text is escaped, unless it is `Markup` already."""

import base64
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

STYLESHEET = Path(__file__).with_name("page.css")
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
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
SIMULATED = "Simulated participants. These results show the method, and say nothing about people."


class Html(Markup):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "Html"


def joined(parts: Iterable[str]) -> Html:
    return Html("\n").join(parts)


def element(name: str, content: str, style: str = "") -> Html:
    opening = Html('<{} class="{}">').format(name, style) if style else Html("<{}>").format(name)
    return opening + content + Html("</{}>").format(name)


def link(text: str, target: str) -> Html:
    return Html('<a href="{}">{}</a>').format(target, text)


def bullets(items: Iterable[str]) -> Html:
    return element("ul", joined(element("li", item) for item in items))


def folded(summary: str, content: str) -> Html:
    return element("details", element("summary", summary) + content)


def number(value: float, digits: int = 3) -> str:
    """A few significant digits, with powers of ten only for the very large and very small."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value and not 1e-3 <= abs(value) < 10**digits - 0.5:
        return from_log(math.log(abs(value)), digits, "−" if value < 0 else "")
    return f"{value:#.{digits}g}".rstrip(".").replace("-", "−") if value else "0"


def from_log(log: float, digits: int = 3, sign: str = "") -> str:
    """A number given by its natural log, which may be beyond a float's range."""
    power = math.floor(log / math.log(10) + 1e-12)
    mantissa = round(10 ** (log / math.log(10) - power), digits - 1)
    if mantissa >= 10:
        mantissa, power = 1.0, power + 1
    if -3 <= power < 5:
        return f"{sign}{mantissa * 10.0**power:,.{max(digits - 1 - power, 0)}f}"
    return f"{sign}{mantissa:.{digits - 1}f} × 10{str(power).translate(SUPERSCRIPT)}"


def interval(row: Any, name: str) -> str:
    """The unitless estimate `name` of a table's row, with its interval."""
    value, low, high = (
        f"{row[name + end]:z.2f}".replace("-", "−") for end in ("", "_low", "_high")
    )
    return f"{value} (95% interval {low} to {high})"


def measured(row: Any, name: str) -> str:
    """The same for an estimate in the data's units, whose size is anybody's guess."""
    value, low, high = (number(row[name + end]) for end in ("", "_low", "_high"))
    return f"{value} (95% interval {low} to {high})"


def group_label(group: str, participants: int) -> str:
    count = f"{participants} participant{'s' * (participants != 1)}"
    return count if group == "all" else f"{group}, {count}"


def topics(heading: str, sentences: Mapping[str, list[str]]) -> Html:
    """A group's findings, under each question that has any."""
    answers = (element("h4", topic) + bullets(lines) for topic, lines in sentences.items() if lines)
    return element("h3", heading) + joined(answers)


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {number(p, 2)}"


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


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
        text = text.removesuffix(".00") if column == "best_for" else text
        return element("td", text, "short" if len(text) < 20 else "")

    head = element("tr", joined(element("th", headings[column]) for column in shown))
    records = rows.head(CUT_ABOVE).to_dict("records")
    body = (element("tr", joined(cell(row, column) for column in shown)) for row in records)
    grid = element("div", element("table", head + joined(body)), "scroll")
    if fold and len(rows) > FOLD_ABOVE:
        cut = f"the first {CUT_ABOVE:,} of " if len(rows) > CUT_ABOVE else ""
        grid = folded(f"Show {cut}{len(rows):,} rows", grid)
    return element("p", caption, "caption") + grid


def figure(path: Path, caption: str, width: int) -> Html:
    image = base64.b64encode(path.read_bytes()).decode()
    file = path.with_suffix(".pdf") if path.suffix == ".png" else path
    return Html(
        '<figure><img src="data:image/{};base64,{}" alt="{}" width="{}">'
        "<figcaption>{} (figures/{})</figcaption></figure>"
    ).format(path.suffix[1:], image, caption.partition(". ")[0], width, caption, file.name)


def page(body: str, home: str = "") -> str:
    """A whole page around `body`, which is HTML. Its first heading is the title."""
    title = re.search("<h1.*?>(.*?)</h1>", body, re.DOTALL)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title[1] if title else 'bayesnav'}</title>"
        f"<style>{STYLESHEET.read_text(encoding='utf-8')}</style></head><body>"
        f"{element('nav', link('All results', home)) if home else ''}{body}</body></html>\n"
    )


def commonest(comparison: pd.DataFrame, names: Mapping[Any, str]) -> str:
    """The outcome of a group's comparison of models."""
    best = comparison.loc[comparison.frequency.idxmax()]
    chance = "over 0.99" if best.p_commonest > 0.99 else f"{best.p_commonest:.2f}"
    lead = (
        "It is the commonest of these models"
        if best.p_commonest >= 0.95
        else "No model is clearly the commonest"
    )
    return (
        f"{names[best.model]} fits {best.best_for:.3g} of {best.n} participants best. {lead} "
        f"(protected exceedance probability {chance})."
    )
