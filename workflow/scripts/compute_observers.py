"""The ideal and sub-ideal observers, in this dataset's design."""

from bayesnav.pipeline.job import Job
from bayesnav.pointing.columns import usable
from bayesnav.pointing.observers import hit_surface, observer_table
from bayesnav.pointing.settings import Task


def main(job: Job) -> None:
    task = Task.of(job.values)
    n_dots = sorted(set(usable(job.read("trials"), "main").n_dots.astype(int)))
    job.write(hit_surface=hit_surface(task, n_dots), observers=observer_table(task, n_dots))
