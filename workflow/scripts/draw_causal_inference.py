"""A causal-inference dataset's figures."""

from functools import partial

from bayesnav.causal_inference.figures import of_group
from bayesnav.pipeline.job import Job, run
from bayesnav.reports.folder import Folder
from bayesnav.reports.style import by_group, save_figures


def main(job: Job) -> None:
    results = Folder(job.output("figures").parent)
    drawn = by_group(results["causal_inference"].group, partial(of_group, results))
    save_figures(drawn, job.output("figures"), results.simulated)


if __name__ == "__main__":
    run(main)
