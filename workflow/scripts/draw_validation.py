"""The error rates of both tests."""

from bayesnav.cue_combination.calibration.figures import validation
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    save_figures(job, [validation(job.read("calibration"))])
