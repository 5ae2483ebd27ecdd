"""A causal-inference dataset's figures."""

from functools import partial

from bayesnav.causal_inference.figures import of_group
from bayesnav.pipeline.drawing import save_figures
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import by_group


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["causal_inference"].group, partial(of_group, results))
    save_figures(job, drawn)
