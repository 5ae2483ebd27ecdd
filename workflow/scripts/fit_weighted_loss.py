"""r and its Bayes factor, and the weights before and after correcting for it."""

from bayesnav.cue_combination.published.weighted_loss import (
    correct_weights,
    fit_weighted_loss,
    regress_weights,
)
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    weights = job.read("cue_weights")
    fits = fit_weighted_loss(weights)
    corrected = correct_weights(weights, fits)
    job.write(
        weighted_loss=fits, corrected_weights=corrected, regressions=regress_weights(corrected)
    )
