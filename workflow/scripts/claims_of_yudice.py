"""The two-stage model's own curves, and our value for each of the thesis's claims."""

from bayesnav.papers.yudice_2022.claims import curves, our_values
from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import trusted
from bayesnav.reports.scorecard import claims_table


def main(job: Job) -> None:
    folders = {folder.name: folder for folder in trusted(job.params["originals"])}
    job.write(claims=claims_table(our_values(folders)), **curves())
