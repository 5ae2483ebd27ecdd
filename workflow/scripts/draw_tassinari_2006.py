"""The paper's figures that need no dataset."""

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.pointing.figures import observer_shifts, surface


def main(job: Job) -> None:
    observers = job.read("observers")
    save_figures(job, [surface(job.read("hit_surface"), observers), observer_shifts(observers)])
