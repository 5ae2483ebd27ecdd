"""A dataset's figures."""

from collections.abc import Iterator
from functools import partial

from bayesnav.cue_combination import figures
from bayesnav.cue_combination.answers.figures import answers_figure
from bayesnav.cue_combination.calibration import figures as calibration
from bayesnav.cue_combination.end_points import end_points
from bayesnav.cue_combination.settings import CueCombination
from bayesnav.cue_combination.theory import figures as theory
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import Captioned, by_group


def draw(results: Folder) -> Iterator[Captioned]:
    dataset, weights = CueCombination(**results.settings), results["cue_weights"]
    cue, unit = dataset.cues.cue_a, dataset.unit
    yield from answers_figure(results["answers"], cue, dataset.margins, "answers")
    yield from by_group(weights.group, partial(theory.of_group, results))
    if len(sizes := results["weight_by_size"]):
        planar = "target_x" in results["trials"]
        yield figures.weight_by_size(sizes, cue, "°" if planar else unit)
    if len(signed := results["signed_weights"].dropna(subset="weight_fitted")):
        yield calibration.signed_weights(signed, cue)
    if len(fits := results["weighted_loss"]):
        yield calibration.published_against_optimal(fits, results["optimal_cohorts"])
    if len(variants := results["robustness"]):
        yield calibration.robustness(variants)
    if len(ratios := results["combination"]):
        yield calibration.combination(ratios, results["combination_by_participant"])
    yield figures.condition_variability(weights, dataset)
    yield from figures.group_weights(results["corrected_weights"], results["regressions"], cue)
    if len(comparisons := results["variance_models"]):
        yield figures.model_variability(comparisons, unit)
    yield from figures.observed_against_predicted(weights, results["bayes_average"], unit)
    yield from end_points(results["trials"], dataset)
