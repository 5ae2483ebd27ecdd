"""Each participant's SD and bias with one cue."""

from bayesnav.cue_combination.published.standard_model import fit_single_cues
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    divisor = job.settings.variance_divisor
    job.write(single_cues=fit_single_cues(job.read("trials"), divisor))
