"""The observer in a lab's own trials, beside its people and beside simpler models."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms.people.results import run_design


def main(job: Job) -> None:
    job.write(**run_design(job.settings, job.read("trials"), job.seed))
