"""The two-stage model's own curves, and our value for each of the thesis's claims."""

from bayesnav.pipeline.job import Job
from bayesnav.reports.folder import Folder
from bayesnav.reports.scorecard import claims_table
from bayesnav.yudice.claims import curves, our_values


def main(job: Job) -> None:
    folders = {folder.name: folder for folder in map(Folder, job.params["originals"])}
    job.write(claims=claims_table(our_values(folders)), **curves())
