"""Record an experiment's settings, and read its track if it has one."""

from bayesnav.pipeline.ingestion import recorded_files
from bayesnav.pipeline.job import Job, run
from bayesnav.rooms.settings import Experiment
from bayesnav.rooms.track import read_track


def main(job: Job) -> None:
    experiment = Experiment(**job.params["settings"])
    files = recorded_files(job, experiment.track)
    job.write(track=read_track(files, experiment, job.params["name"]))


if __name__ == "__main__":
    run(main)
