"""A kind's measures in the one shape in which groups are compared."""

from collections.abc import Iterable

import pandas as pd

EVERY = "all"  # the condition of a measure that belongs to none, and the pooled group
COLUMNS = ["group", "participant", "condition", "measure", "value", "se"]


def as_estimates(measures: Iterable[str], *tables: pd.DataFrame) -> pd.DataFrame:
    """Each measure from the first of these tables that has it. A flagged fit keeps its row, and
    a parameter that was fixed has none.
    """
    parts = []
    for measure in measures:
        for table in [table for table in tables if measure in table][:1]:
            part = table[["group", "participant"]].assign(
                condition=table.get("condition", EVERY),
                measure=measure,
                value=table[measure].astype(float),
                se=table.get(f"{measure}_se", float("nan")),
                value_flag=table.get(f"{measure}_flag", ""),
                otherwise=table.get(f"{measure}_otherwise", float("nan")),
            )
            is_fixed = part.participant.nunique() > 1 and (part.value == part.value.iloc[0]).all()
            parts += [] if is_fixed else [part[part.value.notna() | (part.value_flag != "")]]
    return pd.concat(parts or [pd.DataFrame(columns=[*COLUMNS, "value_flag"])], ignore_index=True)
