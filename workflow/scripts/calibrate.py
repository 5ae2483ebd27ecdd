"""The calibrated test of r, and each participant's signed weight."""

from bayesnav.cue_combination.calibration.conclusions import calibrate, signed_weights
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials = job.read("trials")
    job.write(calibrated=calibrate(trials), signed_weights=signed_weights(trials))
