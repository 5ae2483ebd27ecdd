"""Result tables as a report shows them."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.reports.page import Html, rendered
from bayesnav.reports.wording import decimals, fixed, from_log, plain, probability

TEST_COLUMNS = "group family test n estimate estimate_low estimate_high t df sides p_value p_holm"
ANOVA_COLUMNS = "group measure effect n f df_effect df_error epsilon p_value"
COMPARISON_COLUMNS = "group model best_for frequency p_commonest deficit deficit_low deficit_high"
P_VALUES = r"p_(value|holm|fit|robust|equivalence|trend|blocks|isotropy|commonest|resampling)\w*"
USUAL = {"group": "all", "condition": "all", "sides": 2}  # such a column says nothing
YES_OR_NO = {True: "yes", False: "no"}
AS_TYPED = ("participant", "participants")
FOLD_ABOVE, CUT_ABOVE = 14, 1000  # rows of a table


def _as_text(rows: pd.DataFrame, name: str) -> list[str]:
    """A column's numbers share their decimals, unless its rows are of different measures."""
    values = rows[name].tolist()
    if f"log_{name}" in rows:
        return list(map(from_log, rows[f"log_{name}"]))
    if rows[name].dtype.kind not in "iuf":
        words = (
            YES_OR_NO[x] if isinstance(x, bool) else "" if pd.isna(x) else str(x) for x in values
        )
        return list(words if name in AS_TYPED else map(plain, words))
    if re.fullmatch(P_VALUES, name):
        return list(map(probability, values))
    stem = re.sub("_(low|high)$", "", name)
    sizes = np.abs(
        [rows[c].to_numpy(float) for c in (stem, f"{stem}_low", f"{stem}_high") if c in rows]
    )
    sizes = np.where(np.isfinite(sizes), sizes, 0).max(0)
    if not (sizes % 1).any():
        return [fixed(value, 0) for value in values]
    if name in ("t", "f", "effect_size") or not (sizes > 1e-12).any():
        return list(map(fixed, values))
    if "measure" not in rows:
        sizes = np.full(len(sizes), np.median(sizes[sizes > 1e-12]))
    sizes = np.where(sizes > 1e-12, sizes, 1)
    return [
        fixed(x, decimals(size / 10 if size >= 1 else size))
        for x, size in zip(values, sizes, strict=True)
    ]


def formatted(rows: pd.DataFrame, headings: Mapping[str, str]) -> pd.DataFrame:
    """As text, under their headings: the columns that hold anything."""
    rows = rows.head(CUT_ABOVE).infer_objects()
    shown = [c for c in headings if c in rows and (rows[c].notna() & (rows[c] != "")).any()]
    shown = [c for c in shown if c not in USUAL or (rows[c] != USUAL[c]).any()]
    text = pd.DataFrame({name: _as_text(rows, name) for name in shown})
    return text.set_axis([headings[name] for name in shown], axis=1)


def table(
    rows: pd.DataFrame, caption: str, headings: Mapping[str, str], fold: bool = True, file: str = ""
) -> Html:
    """One with a caption gets a number. `file` holds it whole."""
    if rows.empty:
        return Html()
    text = formatted(rows, headings)
    return rendered(
        "table",
        caption=caption,
        file=file,
        headings=text.columns,
        rows=text.to_numpy().tolist(),
        total=len(rows),
        folded=fold and len(rows) > FOLD_ABOVE,
    )


def with_model_names(rows: pd.DataFrame, names: Mapping[Any, str]) -> pd.DataFrame:
    """Models across participants. A count is a fraction only where models tie."""
    counts = rows.get("best_for", pd.Series()).map(lambda count: f"{round(count, 2):g}")
    return rows.assign(model=rows.model.map(names), best_for=counts)
