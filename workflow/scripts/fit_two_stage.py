"""The two-stage model, the effects that it should explain, and the tests of fusion."""

from bayesnav.core.estimates import as_estimates
from bayesnav.magnitude import fusion
from bayesnav.magnitude.effects import group_tests, measure_effects
from bayesnav.magnitude.fits import cross_validate, fit_two_stage
from bayesnav.magnitude.kind import MEASURES
from bayesnav.magnitude.priors import condition_priors, pooled_priors
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    fits, predictions = fit_two_stage(trials, dataset)
    held_out, priors = cross_validate(trials, dataset), condition_priors(trials, dataset)
    effects, ranges = measure_effects(predictions)
    transfers = fusion.transfer(trials, fits, dataset)
    levels = fusion.accuracy_and_precision(predictions)
    job.write(
        magnitude_fits=fits,
        magnitude_predictions=predictions,
        magnitude_held_out=held_out,
        condition_priors=priors,
        pooled_priors=pooled_priors(priors),
        magnitude_effects=effects,
        range_effects=ranges,
        magnitude_tests=group_tests(effects, ranges, held_out),
        estimates=as_estimates(MEASURES, effects, ranges, fits, priors.dropna(axis=1, how="all")),
        magnitude_transfer=transfers,
        stimulus_levels=levels,
        fusion_anovas=fusion.fusion_anovas(levels, dataset.fusion),
        fusion_tests=fusion.fusion_tests(levels, effects, transfers, dataset.fusion),
    )
