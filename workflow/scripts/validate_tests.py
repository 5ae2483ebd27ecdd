"""Both tests on simulated cohorts whose r is known."""

from bayesnav.cue_combination.calibration.validation import validate
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    job.save_notes(settings={"title": "Validation"}, simulated=True)
    job.write(calibration=validate(job.seed))
