"""The paper's Figs. 1, 5, 6, 7, 9, 10 and 11, and its account of large conflicts."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from bayesnav.core.models import labels
from bayesnav.cue_combination.answers.figures import answers_figure
from bayesnav.cue_combination.figures import model_variability, weights_panel
from bayesnav.cue_combination.settings import CueNames, Margins
from bayesnav.cue_combination.strategies import MODELS
from bayesnav.cue_combination.theory.figures import by_conflict
from bayesnav.papers.mcnamara_chen_2022.explanations import zhao_warren
from bayesnav.papers.mcnamara_chen_2022.findings import with_titles
from bayesnav.reports import charts, style
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned

CAPTIONS = {
    1: (
        "the standard model. Two cues together are more reliable than either, and lie nearer the "
        "better one."
    ),
    6: "two poor cues (left) and two good ones (right) have the same optimal weights.",
    7: (
        "a loss weight halfway between the cues draws the response from the posterior toward "
        "itself."
    ),
    10: (
        "a prior on each range of distances gives regression and range effects (left), as each "
        "posterior lies between its likelihood and the prior (right). This is the model alone, "
        "without Petzschner & Glasauer's data."
    ),
    11: (
        "a prior on the favoured cue, as reliable as the ignored one, gives fusion's variability "
        "about that cue's mean."
    ),
}


def explanatory(curves: pd.DataFrame) -> Iterator[Captioned]:
    for number, caption in CAPTIONS.items():
        panels = curves[curves.panel.str.rstrip("ab") == str(number)].groupby("panel")
        figure, axes = style.panels(
            len(panels), 2, style.HALF if len(panels) > 1 else 5, 2.5, share=number == 6
        )
        for ax, (panel, rows) in zip(axes, panels, strict=True):
            for name, curve in rows.groupby("curve", sort=False):
                predicted = str(name).startswith(("Predicted", "Posterior,", "Vision and"))
                ax.plot(curve.x, curve.y, "--" if predicted else "-", label=name)
            ax.set(xlabel="Distance (m)" if number == 10 else "Location", ylabel="Density")
            if panel == "10a":
                ax.set(ylabel="Estimate (m)")
                charts.identity(ax)
            ax.legend(fontsize=6)
        yield Captioned(
            f"fig{number:02}",
            figure,
            f"The paper's Fig. {number}: {caption} The parameters are ours.",
            "curves",
        )


def large_conflicts(responses: pd.DataFrame, confusion: pd.DataFrame) -> Iterator[Captioned]:
    if responses.empty:
        return
    dataset = zhao_warren([]).model_copy(
        update={"cues": CueNames(cue_a="Landmarks", cue_b="Self-motion")}
    )
    lessons = {
        "prior": (
            "A prior on the landmarks gives their mean, with the variability of fusion at no "
            "conflict."
        ),
        "causal_inference": (
            "Causal inference fuses small conflicts, and then switches to the body."
        ),
    }
    drawn = [
        replace(
            item,
            name=f"zhao_warren_{name}",
            caption=f"{lesson} {item.caption}",
            table="large_conflicts",
        )
        for name, lesson in lessons.items()
        for item in [by_conflict(responses[responses.group == name], dataset, "°")]
    ]
    figure, (ax,) = style.panels(1, 1, 4.6, 3.4)
    charts.confusion(
        ax, confusion.replace(labels(MODELS)), "participants", list(labels(MODELS).values())
    )
    drawn.append(
        Captioned(
            "strategy_confusion",
            figure,
            "How often one participant's strategy is recognised, among 18 a row with ten trials "
            "a conflict.",
            "strategy_confusion",
        )
    )
    for item in drawn:
        caption = f"{item.caption} The conflicts are Zhao & Warren's."
        yield replace(item, caption=caption, simulated=True)


def pooled_weights(people: pd.DataFrame, lines: pd.DataFrame) -> Captioned:
    figure, (ax,) = style.panels(1, 1, style.COLUMN, 3.9)
    weights_panel(ax, people, "empirical", lines, "landmarks")
    return Captioned(
        "fig05_weights",
        figure,
        f"The paper's Fig. 5: empirical against optimal weight, for {len(people)} participants, "
        "each averaged over their two groups. The dotted line is the standard model.",
        "pooled_weights",
    )


def draw(results: Folder, originals: list[Folder]) -> Iterator[Captioned]:
    if len(answers := results["pooled_answers"]):
        yield from answers_figure(with_titles(answers), "Landmarks", Margins(), "pooled_answers")
    if len(people := results["pooled_weights"]):
        yield pooled_weights(people, results["pooled_regressions"])
    if len(rows := results["pooled_variability"]):
        experiment = rows.dataset.str.replace("chen2017_exp", "Exp. ")
        rows["group"] = experiment + ": " + rows.group.str.replace("_", " ")
        yield replace(
            model_variability(rows, "m"), name="fig09_variability", table="pooled_variability"
        )
    yield from explanatory(results["curves"])
    yield from large_conflicts(results["large_conflicts"], results["strategy_confusion"])
