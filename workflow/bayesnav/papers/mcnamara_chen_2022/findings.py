"""The paper's verdict, from all of Chen et al.'s people."""

import pandas as pd

from bayesnav.cue_combination.answers.findings import QUESTIONS, answer, pooled_answer
from bayesnav.cue_combination.answers.questions import NO, YES
from bayesnav.papers.mcnamara_chen_2022.pooled import OF_THE_PAPER
from bayesnav.reports import page
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.page import Html
from bayesnav.reports.wording import counted, interval, percent

QUESTION = "Do navigators hedge toward the midpoint between two cues?"
VERDICTS = {YES: "Supported.", NO: "Not supported."}
CUES = {"cue_a": "Landmarks", "cue_b": "Self-motion"}
THREE = "Exp. 1a, 1b and 4"


def with_titles(answers: pd.DataFrame) -> pd.DataFrame:
    return answers.assign(
        group=answers.group.str.replace("chen2017_exp", "Exp. ").replace(OF_THE_PAPER, THREE)
    )


def verdict(paper: Folder, folders: list[Folder]) -> Html:
    if (answers := paper["pooled_answers"]).empty:
        return page.answer(QUESTION, "Not tested.", "This run has none of Chen et al.'s data.")
    experiments = [results for results in folders if results.name in set(answers.group)]
    rates, pull = stacked(experiments, "design_check").published_false_positives, answers.iloc[-1]
    theirs = ""
    if OF_THE_PAPER in set(answers.group):
        own = answers[answers.group == OF_THE_PAPER].iloc[-1]
        theirs = f" The three that the paper used give {interval(own, 'estimate')}."
    return page.answer(
        QUESTION,
        VERDICTS.get(pull.answer, "Left open."),
        f"{answer(answers, pull.group, 'pull', CUES)[1]} That is from the {pull.n:g} people of "
        f"{counted(len(experiments), 'experiment')}, each counted once.{theirs} The paper's own "
        f"test finds a pull in {percent(rates.min())} to {percent(rates.max())} of simulated "
        "cohorts that have none.",
    )


def other_answers(paper: Folder) -> Html:
    every, parts = with_titles(paper["pooled_answers"]), []
    for question in list(QUESTIONS)[: -1 if len(every) else 0]:
        more = ""
        if THREE in set(every.group):
            verdict, grounds = answer(every, THREE, question, CUES)
            if verdict != answer(every, "all", question, CUES)[0]:
                more = f"In the three experiments that the paper used: {verdict} {grounds}"
        parts.append(pooled_answer(every[every.group != THREE], question, CUES, more, "experiment"))
    return page.joined(parts)
