"""The calibrated test of r, how robust it is, and whether two cues were more precise than one."""

from bayesnav.cue_combination.calibration.combination import compare_variability
from bayesnav.cue_combination.calibration.conclusions import Assumptions, calibrate, signed_weights
from bayesnav.cue_combination.calibration.robustness import robustness
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, assumed = job.read("trials"), Assumptions.of(job.settings)
    by_group, by_participant = compare_variability(trials, assumed)
    job.write(
        calibrated=calibrate(trials, assumed),
        signed_weights=signed_weights(trials, assumed),
        robustness=robustness(trials, assumed),
        combination=by_group,
        combination_by_participant=by_participant,
    )
