"""Did they combine, was it optimal, and is there a pull? For each group, and for all."""

from bayesnav.cue_combination.answers.estimates import estimates
from bayesnav.cue_combination.answers.pooled import pool_groups
from bayesnav.cue_combination.answers.questions import answers
from bayesnav.cue_combination.answers.sizes import weight_by_size
from bayesnav.cue_combination.calibration.conclusions import Assumptions
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, people, assumed = job.read("trials"), job.read("people"), Assumptions.of(job.settings)
    measures = estimates(trials, assumed)
    pulls, evidence = pool_groups(trials, people, job.read("calibrated"), assumed)
    job.write(
        estimates=measures,
        answers=answers(measures.merge(people), pulls, job.settings.margins),
        pull_evidence=evidence,
        weight_by_size=weight_by_size(trials, assumed),
    )
