"""Record an experiment's settings, and read its track if it has one."""

from bayesnav.core.receipts import digest
from bayesnav.pipeline.ingestion import named_files, shown
from bayesnav.pipeline.job import Job
from bayesnav.rooms.settings import Experiment
from bayesnav.rooms.track import likely_mistakes, read_track


def main(job: Job) -> None:
    name, experiment = job.params["name"], Experiment(**job.params["settings"])
    track = read_track(files := named_files(job, experiment.track), experiment, name)
    found = [n.text for n in shown(likely_mistakes(track, experiment, name), experiment.track)]
    job.save_record(
        files={name: digest(path) for name, path in files.items()}, simulated=False, notices=found
    )
    job.write(track=track)
