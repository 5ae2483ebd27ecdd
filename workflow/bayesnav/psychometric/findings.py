"""A dataset's findings in plain sentences."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from bayesnav.comparison.contrasts import MOST_FLAGGED
from bayesnav.core.estimates import EVERY
from bayesnav.core.statistics import ALPHA
from bayesnav.cue_combination.answers.findings import QUESTIONS, pooled_answer
from bayesnav.psychometric.columns import FLAT, PERSON, REVERSED, SEPARATED, has_cues
from bayesnav.psychometric.names import curve_names
from bayesnav.reports import page
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import capital, counted, listed, measured, percent, plain

MOST_NAMED = 6
REMEDY = (
    "If somebody only guessed, or stopped early, analyse the others with "
    "`exclude: [{where: {participant: ID}, reason: WHY}]`."
)
CAUSES = {
    SEPARATED: "the choices never overlap, so the SD has only an upper limit. Use finer stimuli",
    FLAT: "the choices are not shown to follow the stimulus, so the SD has only a lower limit",
    REVERSED: "the curve falls, as if the response code were reversed",
}


def named(results: Folder, table: pd.DataFrame) -> pd.DataFrame:
    cues = results.settings["cues"] if has_cues(results["psychometric_fits"]) else None
    return table.assign(name=curve_names(table, cues))


def means(results: Folder, group: str) -> Iterator[tuple[str, dict[str, pd.Series]]]:
    """For each curve, the mean PSE and SD over people or, for one person, their own."""
    fits, table = (
        results.of_group("psychometric_fits", group),
        results.of_group("descriptives", group),
    )
    for condition, rows in table.groupby("condition", sort=False):
        found = {row.measure: row for _, row in rows.iterrows()}
        if fits.participant.nunique() == 1:
            own = fits[curve_names(fits).replace("", EVERY) == condition].iloc[0]
            ends = ("", "_low", "_high")
            found = {
                name: pd.Series({f"mean{end}": own[name + end] for end in ends}) for name in found
            }
        found["sd"] = found["sd"].copy()
        found["sd"]["mean_low"] = np.maximum(found["sd"].mean_low, 0)
        yield condition, found


def described(found: dict[str, pd.Series], estimate: Callable[[pd.Series, str], str]) -> str:
    if all(pd.isna(row["mean"]) for row in found.values()):
        return "no mean is given, as too many curves are flagged"
    return listed(
        f"the {name.upper()} was {estimate(row, 'mean')}"
        if pd.notna(row["mean"])
        else f"the {name.upper()} is not given, as too many curves are flagged"
        for name, row in found.items()
    )


def _curves(results: Folder, group: str) -> Iterator[str]:
    curves = list(means(results, group))
    for condition, found in curves[:MOST_NAMED]:
        where = "" if condition == EVERY else f"in “{plain(condition)}”, "
        yield f"{where}{described(found, measured)}."
    if len(curves) > MOST_NAMED:
        yield f"the table of means has {len(curves) - MOST_NAMED} more."


def caveats(results: Folder) -> list[str]:
    fits, lines = results["psychometric_fits"], []
    for flag, rows in fits[fits.sd_flag != ""].groupby("sd_flag"):
        ids = rows.participant.unique()
        who = ", ".join(ids[:MOST_NAMED]) + ", …" * (len(ids) > MOST_NAMED)
        lines.append(
            f"{capital(flag)} in {len(rows)} of {counted(len(fits), 'curve')} (participant "
            f"{who}): {CAUSES[flag]}."
        )
    if lines:
        lines[-1] += (
            " A group gets no mean or contrast of a curve that is flagged for over "
            f"{MOST_FLAGGED:.0%} of it."
        )
    if lines and has_cues(fits):
        lines[-1] += (
            " The answers on combination count such curves at their posterior means, as dropping "
            "them would bias the ratios."
        )
    if has_cues(fits):
        had = fits.groupby(PERSON).condition.nunique()
        if lacking := (had < had.max()).sum():
            lines.append(
                f"A condition is missing for {lacking} of {counted(len(had), 'participant')}, "
                "and answers that need it leave them out."
            )
    return lines


def headline(results: Folder) -> Html:
    if has_cues(results["psychometric_fits"]):
        answers, cues = results["answers"], results.settings["cues"]
        noun = "level" if results["people"].group.nunique() == 1 else "group"
        parts = [pooled_answer(answers, q, cues, noun=noun) for q in QUESTIONS if q != "pull"]
    else:
        parts = [
            results.answer(
                f"Where and how steep were the curves ({results.settings['unit']})?", _curves
            )
        ]
    lines = caveats(results)
    if (results["psychometric_fits"].sd_flag != "").any():
        lines.append(REMEDY)
    return page.joined([*parts, *(page.element("p", line, "notice") for line in lines)])


def details(results: Folder) -> Html:
    fits = results["psychometric_fits"]
    lapses = fits.drop_duplicates(PERSON).lapse
    lines = [
        f"{(fits.p_fit < ALPHA).sum()} of {counted(len(fits), 'curve')} miss their trials at p < "
        ".05. "
        "Chance alone would give up to one in twenty.",
        f"The lapse rate was fixed at {percent(lapses.iloc[0])}."
        if results.settings["lapse"] is not None
        else f"The median lapse rate was {percent(lapses.median())}, and the highest "
        f"{percent(lapses.max())}.",
    ]
    return page.bullets(lines)
