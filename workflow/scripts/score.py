"""Our value beside each published claim."""

from bayesnav.pipeline.job import Job
from bayesnav.reports.scorecard import scorecard


def main(job: Job) -> None:
    job.write(scorecard=scorecard(job.read("claims") if job.inputs else None))
