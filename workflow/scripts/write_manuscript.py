"""An entry's methods, results, main tables and references, for Word and for LaTeX."""

from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.manuscript import Manuscript


def main(job: Job) -> None:
    manuscript = Manuscript.of(Folder(job.folder), job.function("story"))
    manuscript.save_for_word(job.output("manuscript.docx"))
    manuscript.save_for_latex(job.output("manuscript.tex"), job.output("references.bib"))
