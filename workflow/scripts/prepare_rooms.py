"""Record an experiment's settings, and read its track if it has one."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms.track import likely_mistakes, read_track


def main(job: Job) -> None:
    experiment = job.settings
    track = read_track(job.files, experiment, job.name)
    confirmed = experiment.track.confirmed if experiment.track else []
    job.save_notes(likely_mistakes(track, experiment, job.name), confirmed)
    job.write(track=track)
