"""Record an experiment's settings, and read its track if it has one."""

from bayesnav.ingest.files import distinct_hashes
from bayesnav.pipeline.ingestion import named_files, notices
from bayesnav.pipeline.job import Job
from bayesnav.rooms.settings import Experiment
from bayesnav.rooms.track import read_track, slips


def main(job: Job) -> None:
    name, experiment = job.params["name"], Experiment(**job.params["settings"])
    track = read_track(files := named_files(job, experiment.track), experiment, name)
    found = notices(slips(track, experiment, name))
    job.save_record(files=distinct_hashes(files), simulated=False, notices=found)
    job.write(track=track)
