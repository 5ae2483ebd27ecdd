"""Run a notebook with the rule's parameters, and save it as a page."""

import os

from bayesnav.pipeline.job import Job
from bayesnav.pipeline.notebook import render


def main(job: Job) -> None:
    report = job.output("report.html")
    home = os.path.relpath("results/index.html", report.parent)
    notebook = next(path for path in job.inputs if path.suffix == ".ipynb")
    parameters = job.params | {"folder": str(report.parent)}
    html, headline = render(notebook, parameters, job.output("report.ipynb"), home)
    report.write_text(html, encoding="utf-8")
    job.output("headline.html").write_text(headline, encoding="utf-8")
