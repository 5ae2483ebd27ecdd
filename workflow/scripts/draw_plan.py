"""A plan's power curves."""

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.planning.figures import power_curves


def main(job: Job) -> None:
    curves = power_curves(job.read("power"), job.record["settings"]["power"])
    save_figures(job, [curves])
