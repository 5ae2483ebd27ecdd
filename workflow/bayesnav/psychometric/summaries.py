"""From the curves to each person's measures, and to the answers."""

from collections.abc import Hashable

import pandas as pd

from bayesnav.core.estimates import EVERY, as_estimates
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination.answers.questions import (
    ABSENT,
    COLUMNS,
    of_group,
    pooled_name,
    qualified,
)
from bayesnav.cue_combination.calibration.calibrated import CANNOT_TELL
from bayesnav.cue_combination.conditions import CONFLICT
from bayesnav.cue_combination.settings import Margins
from bayesnav.psychometric.columns import has_cues
from bayesnav.psychometric.cues import by_person
from bayesnav.psychometric.kind import MEASURES, WEIGHTS
from bayesnav.psychometric.names import curve_names

MOST_FLAGGED = 0.25  # of the curves: with more, the prior would speak and not the trials
NO_CONFLICT = f"there are no {ABSENT[CONFLICT]}"
ONE_CONFLICT = "a weight needs two sizes of conflict, one of which may be 0"
TOO_MANY_FLAGGED = "too many curves are flat or perfectly separated"


def _answers(rows: pd.DataFrame, people: pd.DataFrame, margins: Margins) -> pd.DataFrame:
    """For each group and each level, if there are several, and for all."""
    parts: dict[Hashable, pd.DataFrame] = {}
    for column, prefix in {"group": "", "condition": "level "}.items():
        if rows[column].nunique() > 1:
            parts |= {prefix + name: own for name, own in rows.groupby(column, sort=False)}
    parts[pooled_name(rows.group)] = rows
    table = []
    for name, own in parts.items():
        is_weak = (
            own[["group", "participant", "condition"]]
            .drop_duplicates()
            .merge(people)
            .flagged.mean()
            > MOST_FLAGGED
        )
        for row in of_group(own, margins):
            blank = {"question": row["question"], "answer": CANNOT_TELL, "note": TOO_MANY_FLAGGED}
            table.append({"group": name} | (blank if is_weak and not row.get("note") else row))
    return qualified(from_rows(table, [*COLUMNS, "p_value"]))


def summaries(
    fits: pd.DataFrame, people: pd.DataFrame, margins: Margins
) -> dict[str, pd.DataFrame]:
    weights = ["group", "participant", *WEIGHTS.columns]
    if not has_cues(fits):
        named = fits.assign(
            condition=curve_names(fits).replace("", EVERY), sd_se=fits.sd * fits.log_sd_se
        )
        empty = {"cue_weights": from_rows([], weights), "answers": from_rows([], COLUMNS)}
        return empty | {"estimates": as_estimates(["pse", "sd"], named)}
    table = by_person(fits)
    table["condition"] = table.level if table.level.nunique() > 1 else EVERY
    for name in ("sd_cue_a", "sd_cue_b", "sd_combined"):
        table[name] = table[name].where(table[f"{name}_flag"] == "")
    estimates = as_estimates(MEASURES, table)
    rows = estimates.dropna(subset="value").assign(otherwise=estimates.value).merge(people)
    table["weight_empirical"], table["weight_empirical_se"] = (
        table.weight_signed,
        table.weight_signed_se,
    )
    answers = _answers(rows, table[["group", "participant", "condition", "flagged"]], margins)
    if fits.conflict.any():
        answers["note"] = answers.note.replace(NO_CONFLICT, ONE_CONFLICT)
    return {
        "estimates": estimates,
        "cue_weights": table.reindex(columns=[*weights, "weight_empirical_se"]),
        "answers": answers,
    }
