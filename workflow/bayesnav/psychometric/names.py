"""What tables, figures and reports call a curve."""

from collections.abc import Mapping

import pandas as pd


def curve_names(table: pd.DataFrame, cues: Mapping[str, str] | None = None) -> pd.Series:
    """From whatever tells the curves apart."""
    names = {**cues, "combined": "Both"} if cues else {}
    is_by_conflict = table.conflict.any() and table.condition.nunique() == 1
    parts = [
        table.condition.replace(names) if table.condition.nunique() > 1 else "",
        ("level " + table.level).where(
            (table.level != "") & (table.level[table.level != ""].nunique() > 1), ""
        ),
        table.conflict.map("conflict {:g}".format)
        .str.replace("-", "−")
        .where((table.conflict != 0) | is_by_conflict, ""),
    ]
    columns = pd.DataFrame(dict(enumerate(parts)), table.index)
    return pd.Series([", ".join(filter(None, row)) for row in columns.to_numpy()], table.index, str)
