"""A dataset's figures."""

from collections.abc import Iterator
from functools import partial

from bayesnav.cue_combination import calibrated_figures, figures, theory_figures
from bayesnav.cue_combination.end_points import end_points
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group


def draw(job: Job, dataset: CueCombination) -> Iterator[Captioned]:
    weights, comparisons = job.read("cue_weights"), job.read("variance_models")
    results = Folder(job.output("figures").parent)
    yield from by_group(weights.group, partial(theory_figures.of_group, results))
    if len(signed := job.read("signed_weights")):
        yield calibrated_figures.signed_weights(signed, dataset.cues.cue_a)
    if len(fits := job.read("weighted_loss")):
        yield calibrated_figures.published_against_optimal(fits, job.read("optimal_cohorts"))
    if len(variants := job.read("robustness")):
        yield calibrated_figures.robustness(variants)
    if len(ratios := job.read("combination")):
        yield calibrated_figures.combination(ratios, job.read("combination_by_participant"))
    yield figures.condition_variability(weights, dataset)
    yield from figures.group_weights(
        job.read("corrected_weights"), job.read("regressions"), dataset.cues.cue_a
    )
    if len(comparisons):
        yield figures.model_variability(comparisons, dataset.unit)
    yield from figures.observed_against_predicted(weights, job.read("bayes_average"), dataset.unit)
    yield from end_points(job.read("trials"), dataset)


def main(job: Job) -> None:
    dataset = CueCombination(**job.record["settings"])
    save_figures(job, draw(job, dataset))
