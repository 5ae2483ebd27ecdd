"""Effects with their intervals, over all tasks of an experiment."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms.experiments import effects


def main(job: Job) -> None:
    runs, details = job.read("runs"), job.read("details")
    foraging = details.task == "foraging"
    maps, responses = (
        rows.dropna(axis=1, how="all") if len(rows) else rows[["task"]]
        for rows in (details[foraging], details[~foraging])
    )
    job.write(effects=effects(runs), maps=maps, responses=responses)
