"""Did they combine, was it optimal, and is there a pull, by the calibrated test of r?"""

from bayesnav.cue_combination.answers.estimates import estimates
from bayesnav.cue_combination.answers.pooled import pool_groups
from bayesnav.cue_combination.answers.questions import answers
from bayesnav.cue_combination.answers.sizes import weight_by_size
from bayesnav.cue_combination.calibration.combination import compare_variability
from bayesnav.cue_combination.calibration.conclusions import Assumptions, calibrate, signed_weights
from bayesnav.cue_combination.calibration.robustness import robustness
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, people, assumed = job.read("trials"), job.read("people"), Assumptions.of(job.settings)
    calibrated, measures = calibrate(trials, assumed), estimates(trials, assumed)
    by_group, by_participant = compare_variability(trials, assumed)
    pulls, evidence = pool_groups(trials, people, calibrated, assumed)
    job.write(
        calibrated=calibrated,
        signed_weights=signed_weights(trials, assumed),
        robustness=robustness(trials, assumed),
        combination=by_group,
        combination_by_participant=by_participant,
        estimates=measures,
        answers=answers(measures.merge(people), pulls, job.settings.margins),
        pull_evidence=evidence,
        weight_by_size=weight_by_size(trials, assumed),
    )
