"""A triangle dataset's figures."""

from functools import partial

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import by_group
from bayesnav.triangle import figures


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["triangle_fits"].group, partial(figures.of_group, results))
    save_figures(job, drawn)
