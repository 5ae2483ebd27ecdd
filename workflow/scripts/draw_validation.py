"""The error rates of both tests."""

from bayesnav.cue_combination.calibrated_figures import validation
from bayesnav.pipeline.job import Job, run
from bayesnav.reports.style import save_figures


def main(job: Job) -> None:
    save_figures([validation(job.read("calibration"))], job.output("figures"), simulated=True)


if __name__ == "__main__":
    run(main)
