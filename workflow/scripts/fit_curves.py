"""Each person's psychometric functions, and what they say of combining cues."""

from bayesnav.core.arrays import generator
from bayesnav.pipeline.job import Job
from bayesnav.psychometric.fits import fit_curves
from bayesnav.psychometric.summaries import summaries


def main(job: Job) -> None:
    dataset, rng = job.settings, generator(job.seed, "fit")
    fits, points = fit_curves(job.read("trials"), dataset.lapse, dataset.curve, rng)
    job.write(psychometric_fits=fits, proportions=points)
    job.write(**summaries(fits, job.read("people"), dataset.margins))
