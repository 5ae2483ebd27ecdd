"""The Bayes average of R+ and R-, and its comparisons with the data and the rivals."""

from bayesnav.cue_combination.published.variability import average_models, compare_models
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    averaged = average_models(job.read("predicted_sds"))
    job.write(bayes_average=averaged, variance_models=compare_models(averaged))
