"""An experiment again, on a finer grid and with other settings."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms.paths import as_path
from bayesnav.rooms.sensitivity import sensitivity, sweep


def main(job: Job) -> None:
    experiment = job.settings
    track = as_path(job.read("track"))
    job.write(
        sensitivity=sensitivity(experiment, job.read("effects"), job.seed, track),
        sweep=sweep(experiment, job.seed, track),
    )
