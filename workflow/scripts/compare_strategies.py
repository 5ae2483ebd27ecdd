"""Each participant's errors and strategy, and the tests across participants."""

from bayesnav.core.estimates import as_estimates
from bayesnav.pipeline.job import Job
from bayesnav.triangle.behaviour import describe, group_tests, overall_tests
from bayesnav.triangle.kind import MEASURES


def main(job: Job) -> None:
    people = describe(job.read("trials"), job.settings, job.name)
    held_out = job.read("triangle_held_out")
    tests, anovas = group_tests(people, held_out)
    job.write(
        triangle_behaviour=people,
        estimates=as_estimates(MEASURES, people),
        triangle_tests=tests,
        triangle_anovas=anovas,
        triangle_overall=overall_tests(people, held_out),
    )
