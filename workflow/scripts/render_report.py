"""Run a notebook with the rule's parameters, and save it as a page."""

from pkgutil import resolve_name

from bayesnav.pipeline.code import notebook
from bayesnav.pipeline.job import WITHHELD, Job
from bayesnav.pipeline.notebook import render


def main(job: Job) -> None:
    name = WITHHELD if job.notes.get(WITHHELD) else resolve_name(job.analysis).name
    home = "../" * job.folder.count("/") + "index.html"
    parameters = job.params | {"folder": job.folder}
    html, headline = render(notebook(name), parameters, job.output("report.ipynb"), home)
    job.output("report.html").write_text(html, encoding="utf-8")
    job.output("headline.html").write_text(headline, encoding="utf-8")
