"""Every run of one task of an experiment."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms.experiments import run_task
from bayesnav.rooms.paths import as_path


def main(job: Job) -> None:
    experiment = job.settings
    task = job.output("runs.csv").parent.name
    runs, details = run_task(experiment, task, job.seed, as_path(job.read("track")))
    job.write(runs=runs, details=details.assign(task=task))
