"""The two-stage model in sample, and against its rivals on held-out trials."""

from bayesnav.magnitude.fits import cross_validate, fit_two_stage
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    fits, predictions = fit_two_stage(trials, dataset)
    job.write(
        magnitude_fits=fits,
        magnitude_predictions=predictions,
        magnitude_held_out=cross_validate(trials, dataset),
    )
