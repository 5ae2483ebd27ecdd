"""The figures of McNamara & Chen that span their experiments."""

from collections.abc import Iterator

from bayesnav.cue_combination import figures
from bayesnav.cue_combination.theory import explanation_figures
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder, stacked
from bayesnav.reports.style import Captioned


def draw(job: Job) -> Iterator[Captioned]:
    if len(people := job.read("pooled_weights")):
        yield figures.pooled_weights(people, job.read("pooled_regressions"))
    if originals := [Folder(path) for path in job.params["originals"]]:
        rows = stacked(originals, "variance_models")
        experiment = rows.dataset.str.replace("chen2017_exp", "Exp. ")
        rows["group"] = experiment + ": " + rows.group.str.replace("_", " ")
        yield figures.model_variability(rows, "m", "fig09_variability")
    yield from explanation_figures.explanatory(job.read("curves"))
    yield from explanation_figures.large_conflicts(
        job.read("large_conflicts"), job.read("strategy_confusion")
    )


def main(job: Job) -> None:
    save_figures(job, draw(job))
