"""The page that links every report."""

from bayesnav.pipeline.job import Job
from bayesnav.reports.index import index_page


def main(job: Job) -> None:
    index = job.output("index.html")
    index.write_text(index_page(index.parent, **job.params), encoding="utf-8")
