"""The calibrated test of r, how robust it is, and whether two cues were more precise than one."""

from bayesnav.cue_combination.calibration.combination import compare_variability
from bayesnav.cue_combination.calibration.conclusions import calibrate, signed_weights
from bayesnav.cue_combination.calibration.robustness import robustness
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials = job.read("trials")
    by_group, by_participant = compare_variability(trials)
    job.write(
        calibrated=calibrate(trials),
        signed_weights=signed_weights(trials),
        robustness=robustness(trials, job.record["settings"]["variance_divisor"]),
        combination=by_group,
        combination_by_participant=by_participant,
    )
