"""Both tests on simulated navigators in this dataset's own design."""

from bayesnav.cue_combination.calibration.design_check import check_design
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    dataset = job.settings
    summary, cohorts = check_design(
        job.read("trials"), job.read("weighted_loss"), dataset, job.seed
    )
    job.write(design_check=summary, optimal_cohorts=cohorts.assign(simulated=True))
