"""The headline's answers, and contrasts, on simulated cohorts whose truth is known."""

from bayesnav.cue_combination.answers.validation import validate_answers
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    job.write(answer_rates=validate_answers(job.seed).assign(simulated=True))
