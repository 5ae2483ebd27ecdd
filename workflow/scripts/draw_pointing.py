"""A pointing dataset's figures."""

from functools import partial
from itertools import chain

from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.pointing import figures
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import by_group


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    surface = figures.surface(results["hit_surface"], results["observers"])
    drawn = chain([surface], by_group(results["aim"].group, partial(figures.of_group, results)))
    save_figures(job, drawn)
