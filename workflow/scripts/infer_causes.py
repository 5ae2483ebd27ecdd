"""Fit each model to each participant, compare them, and check their predictions."""

from bayesnav.causal_inference.checks import (
    eccentricity,
    misfits,
    participant_checks,
    predictive_checks,
    same_anovas,
)
from bayesnav.causal_inference.fits import fit_models
from bayesnav.causal_inference.summaries import (
    beside_published,
    estimates,
    model_comparison,
    parameter_medians,
)
from bayesnav.core.arrays import generator
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    dataset = job.settings
    rng = generator(job.seed, "checks")
    fits, predictions, assumptions = fit_models(job.read("trials"), dataset, rng)
    job.write(causal_inference=fits, model_comparison=model_comparison(fits))
    job.write(parameter_medians=parameter_medians(fits), estimates=estimates(fits))
    job.write(beside_published=beside_published(fits, dataset.published))
    people = participant_checks(predictions)
    job.write(participant_checks=people, predictive_checks=predictive_checks(people))
    job.write(eccentricity=eccentricity(predictions), assumptions=assumptions)
    job.write(misfits=misfits(people), same_anovas=same_anovas(predictions))
