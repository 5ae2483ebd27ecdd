"""The tests of r on simulated navigators in this dataset's own design."""

from bayesnav.cue_combination.answers.design_check import check_pooled
from bayesnav.cue_combination.calibration.design_check import check_design
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    summary, cohorts = check_design(trials, job.read("weighted_loss"), dataset, job.seed)
    job.write(
        design_check=summary,
        optimal_cohorts=cohorts.assign(simulated=True),
        pooled_check=check_pooled(trials, job.read("people"), dataset, job.seed),
    )
