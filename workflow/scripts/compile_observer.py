"""Run a tiny experiment, so that the real ones find the observer's loops compiled."""

from typing import get_args

from bayesnav.pipeline.job import Job
from bayesnav.rooms.experiments import run_task
from bayesnav.rooms.geometry import Room
from bayesnav.rooms.grid import turning_points, ways_to
from bayesnav.rooms.settings import Experiment, Task
from bayesnav.rooms.shapes import Shape


def main(job: Job) -> None:
    tiny = {"observer": {"species": "rats", "pixels": 4}, "shapes": {"box": {"size": [0.4, 0.4]}}}
    experiment = Experiment.model_validate(tiny | {"minutes": 1, "trials": 20, "cell": 0.08})
    for task in get_args(Task):
        run_task(experiment.model_copy(update={"runs": 1}), task, seed=0)
    barrier = {"size": [0.4, 0.4], "obstacles": [{"corners": [[0.2, 0], [0.2, 0.2]]}]}
    room = Room.of(Shape.model_validate(barrier), 1)
    ways_to(0.1j, room, room.starts, turning_points(room))
    job.output("compiled").touch()
