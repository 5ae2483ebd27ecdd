"""The page that links every report."""

from pathlib import Path

from bayesnav.pipeline.job import Job
from bayesnav.reports.index import index_page


def main(job: Job) -> None:
    page = index_page(Path(job.folder), **job.params)
    job.output("index.html").write_text(page, encoding="utf-8")
