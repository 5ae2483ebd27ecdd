"""One walk, with the belief that each set of senses gives."""

import numpy as np

from bayesnav.core.arrays import generator
from bayesnav.pipeline.job import Job
from bayesnav.rooms.paths import as_path
from bayesnav.rooms.tour import tour


def main(job: Job) -> None:
    experiment = job.settings
    rng = generator(job.seed, "tour")
    arrays = tour(experiment, as_path(job.read("track")), rng)
    np.savez_compressed(job.output("tour.npz"), **arrays)
