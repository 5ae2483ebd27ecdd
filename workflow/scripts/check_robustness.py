"""Both tests under other outlier rules, and without each participant."""

from bayesnav.cue_combination.calibration.robustness import robustness
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    job.write(robustness=robustness(job.read("trials"), job.record["settings"]["variance_divisor"]))
