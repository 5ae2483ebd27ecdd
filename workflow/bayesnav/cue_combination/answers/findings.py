"""The answers in plain words."""

from collections.abc import Iterator, Mapping

import pandas as pd

from bayesnav.core.estimates import EVERY
from bayesnav.core.statistics import ALPHA
from bayesnav.cue_combination.answers.questions import NO, NOT_EVERYWHERE, YES
from bayesnav.cue_combination.calibration.calibrated import CANNOT_TELL
from bayesnav.reports import page
from bayesnav.reports.differences import level
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.wording import (
    capital,
    group_name,
    interval,
    number,
    p_value,
    with_names,
)

QUESTIONS = {
    "combined": "Did they combine the cues?",
    "optimal_precision": "Was their precision optimal?",
    "optimal_weight": "Were their weights optimal?",
    "pull": "Were they pulled toward the midpoint between the cues?",
}
Rows = Mapping[str, pd.Series]  # of one group, by question
Cues = Mapping[str, str]


def _combined(rows: Rows, cues: Cues) -> str:
    row = rows["combined"]
    text = (
        f"With both cues, the scatter (SD) of responses was {interval(row, 'estimate')} times that "
        "with each person's better cue alone."
    )
    return text + (f" That rules out a gain of {row.margin:.0%}." if row.answer == NO else "")


def _optimal_precision(rows: Rows, cues: Cues) -> str:
    row = rows["optimal_precision"]
    text = f"The SD was {interval(row, 'estimate')} times the least that the two cues allow."
    if row.answer == YES:
        text += (
            f" That is within {row.margin:.0%} (equivalence test, {p_value(row.p_equivalence)})."
        )
    elif row.answer == NO and row.estimate < 1:
        text += " Less than that suggests that trials with one cue were harder in another way."
    elif row.answer == NO:
        text += " Noise that all conditions share, as from drift, would raise that too."
    elif row.answer == CANNOT_TELL and row.p_equivalence < ALPHA:
        text += " The better cue alone might have come as near."
    elif row.answer == CANNOT_TELL:
        text += f" That is too unsure to show that it is within {row.margin:.0%}."
    return text


def _optimal_weight(rows: Rows, cues: Cues) -> str:
    row = rows["optimal_weight"]
    text = (
        f"On a scale from 0 (ignored) to 1 (followed fully), the weight on {cues['cue_a']} "
        f"differed from the optimal weight by {interval(row, 'estimate')}."
    )
    if row.answer == YES:
        text += f" That is within ±{row.margin:g} (equivalence test, {p_value(row.p_equivalence)})."
    elif row.answer == NO:
        text = f"{cues['cue_a']} got too {'much' if row.estimate > 0 else 'little'} weight. {text}"
    if "optimal_weight_direction" in rows:
        text += (
            " In direction alone it differed by "
            f"{interval(rows['optimal_weight_direction'], 'estimate')}."
        )
    return text


def _pull(rows: Rows, cues: Cues) -> str:
    row = rows["pull"]
    return (
        "The pull, r, is the share of the way from the optimal response to that midpoint. It was "
        f"{interval(row, 'estimate')}, one-sided {p_value(row.p_value)}."
    )


WORDS = dict(zip(QUESTIONS, (_combined, _optimal_precision, _optimal_weight, _pull), strict=True))


def answer(answers: pd.DataFrame, group: str, question: str, cues: Cues) -> tuple[str, str]:
    """The verdict, and its grounds."""
    rows = {row.question: row for _, row in answers[answers.group == group].iterrows()}
    verdict = f"{capital(rows[question].answer)}."
    if not (note := rows[question].note):
        return verdict, WORDS[question](rows, cues)
    text = f"{capital(with_names(note, cues))}."
    if question == "optimal_weight" and not rows["used_cue_a"].note:
        text += (
            f" The weight on {cues['cue_a']} itself, from 0 (ignored) to 1 (followed fully), was "
            f"{interval(rows['used_cue_a'], 'estimate')}."
        )
    return verdict, text


def _by_group(answers: pd.DataFrame, question: str, noun: str) -> str:
    """The groups' answers, which come before the pooled one, unless all agree with it."""
    *own, pooled = answers[answers.question == question].itertuples()
    if all(row.answer == pooled.answer for row in own):
        return ""
    named = {
        verdict: [f"“{group_name(row.group)}”" for row in own if row.answer == verdict]
        for verdict in (YES, NO, CANNOT_TELL)
    }
    parts = (
        f"{verdict} for {', '.join(names) if len(names) < 4 else f'{len(names)} {noun}s'}"
        for verdict, names in named.items()
        if names
    )
    return f" Each {noun} alone: {'; '.join(parts)}."


def pooled_answer(
    answers: pd.DataFrame, question: str, cues: Cues, more: str = "", noun: str = "group"
) -> Html:
    verdict, text = answer(answers, answers.group.iloc[-1], question, cues)
    if verdict == f"{capital(NOT_EVERYWHERE)}.":
        text = f"On average over them: {text[0].lower()}{text[1:]}"
    text = " ".join(filter(None, [text, more])) + _by_group(answers, question, noun)
    return page.answer(QUESTIONS[question], verdict, text)


def band(results: Folder, row: pd.Series) -> str:
    is_angle = "target_x" in results["trials"] or results.settings["circular"]
    unit = "°" if is_angle else results.settings["unit"]
    sizes = " to ".join(dict.fromkeys(f"{size:g}" for size in (row.size_from, row.size_to)))
    return sizes + (unit if unit == "°" else f" {unit}")


def by_size(results: Folder) -> Iterator[str]:
    for group, rows in results["weight_by_size"].groupby("group"):
        first, last = (rows.iloc[end] for end in (0, -1))
        yield (
            f"{'The' if group == EVERY else f'In “{group_name(group)}” the'} weight was "
            f"{interval(first, 'weight_signed')} at conflicts of {band(results, first)}, and "
            f"{interval(last, 'weight_signed')} at {band(results, last)}."
        )


def of_weights(results: Folder) -> Iterator[str]:
    """Whether weights followed a change of reliability, and where the two weights disagree."""
    tested = results["contrasts"].dropna(subset="p_value")
    for _, rows in tested.groupby(["factor", "first", "second"], sort=False):
        row = {own.measure: own for _, own in rows.iterrows()}
        if not {"weight_optimal", "weight_signed", "weight_excess"} <= row.keys():
            continue
        optimal, signed, excess = (row[f"weight_{m}"] for m in ("optimal", "signed", "excess"))
        pair = f"From “{level(signed, 'second')}” to “{level(signed, 'first')}”"
        if optimal.p_value < ALPHA:
            outcome = "is not shown to differ from"
            if excess.p_value < ALPHA:
                outcome = (
                    "exceeds" if excess.difference * optimal.difference > 0 else "falls short of"
                )
            yield (
                f"{pair}, the cues' reliability moved the optimal weight by "
                f"{interval(optimal, 'difference')}. The signed weight moved by "
                f"{interval(signed, 'difference')}, which {outcome} what it should: allowing for "
                f"noise in the optimal weights, the gap is {interval(excess, 'difference')}."
            )
        published = row.get("weight_empirical", signed)
        if published.p_value < ALPHA and (
            signed.p_value >= ALPHA or published.difference * signed.difference < 0
        ):
            same_way = published.difference * signed.difference > 0
            yield (
                f"{pair}, the published, unsigned weight changes by "
                f"{number(published.difference, 2)} ({p_value(published.p_value)}), and the signed "
                f"weight by {number(signed.difference, 2)} ({p_value(signed.p_value)})."
                f"{'' if same_way else ' They disagree.'} Report the signed one: scatter and bias "
                "draw the unsigned one toward ½, so it can change when only they do."
            )
