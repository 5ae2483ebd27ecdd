"""Control noise, aim shifts, efficiency and learning."""

from bayesnav.core.estimates import as_estimates
from bayesnav.pipeline.job import Job
from bayesnav.pointing import aiming
from bayesnav.pointing.kind import MEASURES
from bayesnav.pointing.noise import control_noise
from bayesnav.pointing.settings import Task


def main(job: Job) -> None:
    trials, task = job.read("trials"), Task.of(job.values)
    noise = control_noise(trials)
    aim = aiming.aim_table(trials, noise, task)
    blocks, learning = aiming.learning(trials, task)
    job.write(
        noise=noise,
        aim=aim,
        estimates=as_estimates(MEASURES, aim.assign(condition=aim.n_dots.map("{:g} dots".format))),
        aim_by_distance=aiming.aim_by_distance(aiming.reaches(trials, task), task),
        observer_fits=aiming.compare_observers(aim, job.read("observers"), task),
        hits_by_block=blocks,
        learning=learning,
    )
