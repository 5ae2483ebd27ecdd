"""Our value beside each published claim."""

from bayesnav.core.tables import read_table
from bayesnav.pipeline.job import Job
from bayesnav.reports.scorecard import scorecard


def main(job: Job) -> None:
    job.write(scorecard=scorecard([read_table(path) for path in job.inputs]))
