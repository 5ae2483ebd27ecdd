"""Run a tiny experiment, so that the real ones find the observer's loops compiled."""

from typing import get_args

from bayesnav.pipeline.job import Job
from bayesnav.rooms.experiments import run_task
from bayesnav.rooms.settings import Experiment, Task


def main(job: Job) -> None:
    tiny = {"observer": {"species": "rats", "pixels": 4}, "shapes": {"box": {"size": [0.4, 0.4]}}}
    experiment = Experiment.model_validate(tiny | {"minutes": 1, "trials": 20, "cell": 0.08})
    for task in get_args(Task):
        run_task(experiment.model_copy(update={"runs": 1}), task, seed=0)
    job.output("compiled").touch()
