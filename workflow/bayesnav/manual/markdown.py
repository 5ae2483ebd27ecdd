"""Tables and numbers for the manual."""

from collections.abc import Iterable

import pandas as pd

from bayesnav.reports.wording import with_interval


def table(rows: Iterable[dict[str, object]]) -> str:
    """Each row has its cells by heading."""
    cells = pd.DataFrame(rows).fillna("")
    lines = [cells.columns, ["---"] * cells.shape[1], *cells.values]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def ranged(row: pd.Series, name: str, places: int = 2) -> str:
    return with_interval(row, name, " ({} to {})", places)
