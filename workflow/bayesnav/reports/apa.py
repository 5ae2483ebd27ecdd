"""Tests as the APA reports them."""

import re
from collections.abc import Iterator

import pandas as pd

from bayesnav.reports.wording import fixed, from_log, p_value, with_interval

SYMBOL = re.compile(r"((?<![\w'’])(?:[tFpdgrNnM]|SD)(?=\(\d| [=<>]))")


def runs(text: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, with whether each is a statistical symbol, which is set in italics."""
    return ((piece, place % 2 == 1) for place, piece in enumerate(SYMBOL.split(text)))


def degrees(df: float) -> str:
    return fixed(df, 2 * (df % 1 != 0)).replace(",", "")


def estimate(row: pd.Series, name: str, places: int | None = None) -> str:
    return with_interval(row, name, ", 95% CI [{}, {}]", places)


def t_test(row: pd.Series, effect: str = "d") -> str:
    """With whatever else the row has: a corrected p, an effect size, a Bayes factor."""
    parts = [f"t({degrees(row.df)}) = {fixed(row.t)}", p_value(row.p_value)]
    if row.get("sides") == 1:
        parts[-1] = f"one-sided {parts[-1]}"
    if pd.notna(holm := row.get("p_holm")) and p_value(holm) != p_value(row.p_value):
        parts[-1] += f" (Holm {p_value(holm)})"
    if pd.notna(row.get("effect_size")):
        parts.append(f"{effect} = {fixed(row.effect_size)}")
    if pd.notna(row.get("log_bf")):
        parts.append(f"BF₁₀ = {from_log(row.log_bf)}")
    return ", ".join(parts)


def f_test(row: pd.Series) -> str:
    dfs = (degrees(round(row.epsilon * df, 2)) for df in (row.df_effect, row.df_error))
    text = f"F({', '.join(dfs)}) = {fixed(row.f)}, {p_value(row.p_value)}"
    if pd.notna(row.get("p_holm")):
        text += f" (Holm {p_value(row.p_holm)})"
    return f"{text}, partial η² = {fixed(row.eta_squared).removeprefix('0')}"
