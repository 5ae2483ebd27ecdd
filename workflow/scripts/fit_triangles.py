"""The three triangle models in sample, and on trials that they were not fitted to."""

from bayesnav.pipeline.job import Job
from bayesnav.triangle.fits import fit_models, predict_held_out


def main(job: Job) -> None:
    trials, dataset = job.read("trials"), job.settings
    fits, end_points = fit_models(trials, dataset)
    job.write(
        triangle_fits=fits,
        triangle_end_points=end_points,
        triangle_held_out=predict_held_out(trials, fits, dataset),
    )
