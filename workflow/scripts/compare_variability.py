"""Whether two cues made people more precise than one."""

from bayesnav.cue_combination.calibration.combination import compare_variability
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    by_group, by_participant = compare_variability(job.read("trials"))
    job.write(combination=by_group, combination_by_participant=by_participant)
