"""The abstract's claims, as effects of the shipped experiments."""

import pandas as pd

from bayesnav.reports.folder import Folder
from bayesnav.reports.scorecard import Interval, Value
from bayesnav.rooms.measures import MEASURES
from bayesnav.rooms.people.findings import overall


def our_values(experiments: list[Folder]) -> dict[str, Value]:
    """Each effect less its null and, for claims that it is only partial, less 1."""
    ours: dict[str, Value] = {}
    for results in experiments:
        for row in results["effects"].itertuples():
            key = "/".join(filter(None, [results.name, row.measure, row.case, row.code]))
            values = pd.Series([row.estimate, row.estimate_low, row.estimate_high])
            ours[key] = Interval(*values - MEASURES[row.measure].null * (row.code != "difference"))
            ours[f"{key}/less 1"] = Interval(*values - 1)
        if results.notes.get("has_design"):
            for (measure, source), row in overall(results).iterrows():
                ours[f"{results.name}/{measure}/{source}"] = Interval(
                    row.estimate, row.estimate_low, row.estimate_high
                )
            if len(rivals := results["rivals"][1:]):
                best = rivals.loc[rivals.lead.idxmax()]
                ours[f"{results.name}/lead"] = Interval(-best.lead, -best.lead_high, -best.lead_low)
    return ours
