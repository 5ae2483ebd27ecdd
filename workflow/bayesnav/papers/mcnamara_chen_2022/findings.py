"""The paper across datasets, in a sentence."""

from bayesnav.cue_combination.answers.findings import QUESTIONS, pooled_answer
from bayesnav.reports import page
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.page import Html
from bayesnav.reports.wording import counted, percent


def across_datasets(paper: Folder, folders: list[Folder]) -> Html:
    if (answers := paper["pooled_answers"]).empty:
        return page.element("p", "This run has none of Chen et al.'s data to answer the paper.")
    names = {name: f"Exp. {name.removeprefix('chen2017_exp')}" for name in answers.group[:-1]}
    experiments = [results for results in folders if results.name in names]
    answers = answers.assign(group=answers.group.map(names))
    rates = stacked(experiments, "design_check").published_false_positives
    cues = experiments[0].settings["cues"]
    return page.joined(
        [
            page.element(
                "p",
                f"From the {answers.n.iloc[-1]:g} people of "
                f"{counted(len(experiments), 'experiment')} by Chen et al. (2017), each counted "
                f"once. The paper's own test finds a pull in {percent(rates.min())} to "
                f"{percent(rates.max())} of simulated cohorts that have none.",
            ),
            *(pooled_answer(answers, question, cues, noun="experiment") for question in QUESTIONS),
        ]
    )
