"""The answers from choices, on simulated cohorts whose truth is known."""

from bayesnav.pipeline.job import Job
from bayesnav.psychometric.validation import validate_choices


def main(job: Job) -> None:
    job.write(choice_rates=validate_choices(job.seed).assign(simulated=True))
