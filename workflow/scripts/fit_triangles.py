"""The three triangle models, each participant's errors and strategy, and the tests across them."""

from bayesnav.core.estimates import as_estimates
from bayesnav.pipeline.job import Job
from bayesnav.triangle.behaviour import describe, group_tests, overall_tests
from bayesnav.triangle.fits import fit_models, predict_held_out
from bayesnav.triangle.kind import MEASURES


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    people = describe(trials, dataset, job.name)
    fits, end_points = fit_models(trials, dataset)
    held_out = predict_held_out(trials, fits, dataset)
    tests, anovas = group_tests(people, held_out)
    job.write(
        triangle_fits=fits,
        triangle_end_points=end_points,
        triangle_held_out=held_out,
        triangle_behaviour=people,
        estimates=as_estimates(MEASURES, people),
        triangle_tests=tests,
        triangle_anovas=anovas,
        triangle_overall=overall_tests(people, held_out),
    )
