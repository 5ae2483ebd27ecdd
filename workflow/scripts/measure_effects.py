"""Regression, sequential and range effects, and the tests across participants."""

from bayesnav.core.estimates import as_estimates
from bayesnav.magnitude.effects import group_tests, measure_effects
from bayesnav.magnitude.kind import MEASURES
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    effects, ranges = measure_effects(job.read("magnitude_predictions"))
    tests = group_tests(effects, ranges, job.read("magnitude_held_out"))
    job.write(magnitude_effects=effects, range_effects=ranges, magnitude_tests=tests)
    job.write(
        estimates=as_estimates(
            MEASURES,
            effects,
            ranges,
            job.read("magnitude_fits"),
            job.read("condition_priors").dropna(axis=1, how="all"),
        )
    )
