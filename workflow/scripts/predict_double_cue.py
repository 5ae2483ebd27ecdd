"""The standard model's predictions for two cues, beside what was observed."""

from bayesnav.cue_combination.published.standard_model import (
    compare_with_optimal,
    predict_double_cue,
)
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    divisor = job.settings.variance_divisor
    weights = predict_double_cue(job.read("single_cues"), job.read("trials"), divisor)
    job.write(cue_weights=weights, standard_model=compare_with_optimal(weights))
