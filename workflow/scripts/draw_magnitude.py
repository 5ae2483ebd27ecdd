"""A magnitude dataset's figures."""

from functools import partial

from bayesnav.magnitude import figures
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import by_group


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["magnitude_fits"].group, partial(figures.of_group, results))
    save_figures(job, drawn)
