"""The conflict SDs that R+, R- and their rivals predict."""

from bayesnav.cue_combination.published.variability import predict_variability
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    job.write(predicted_sds=predict_variability(job.read("cue_weights"), job.read("weighted_loss")))
