"""Run a notebook with the rule's parameters, and save it as a page, with an entry's manuscript."""

from pkgutil import resolve_name

from bayesnav.pipeline.code import notebook
from bayesnav.pipeline.job import WITHHELD, Job
from bayesnav.pipeline.notebook import render
from bayesnav.reports.folder import Folder
from bayesnav.reports.manuscript import Manuscript


def main(job: Job) -> None:
    name = WITHHELD if job.notes.get(WITHHELD) else resolve_name(job.analysis).name
    home = "../" * job.folder.count("/") + "index.html"
    parameters = job.params | {"folder": job.folder}
    html, headline = render(notebook(name), parameters, job.output("report.ipynb"), home)
    job.output("report.html").write_text(html, encoding="utf-8")
    job.output("headline.html").write_text(headline, encoding="utf-8")
    if "story" in job.calls:
        manuscript = Manuscript.of(Folder(job.folder), job.function("story"))
        manuscript.save_for_word(job.output("manuscript.docx"))
        manuscript.save_for_latex(job.output("manuscript.tex"), job.output("references.bib"))
