"""Record an experiment's settings, and read its track or its design if it has one."""

from bayesnav.pipeline.job import Job
from bayesnav.rooms import track
from bayesnav.rooms.people import trials


def main(job: Job) -> None:
    experiment, name = job.settings, job.name
    path = track.read_track(job.files, experiment, name)
    design = trials.read_design(job.files, experiment, name)
    notices = [
        *track.likely_mistakes(path, experiment, name),
        *trials.likely_mistakes(design, experiment, name),
    ]
    reader = experiment.reader
    job.save_notes(
        notices,
        reader.confirmed if reader else [],
        simulated=bool(reader and reader.simulated),
        has_design=bool(experiment.design),
    )
    job.write(track=path, trials=design)
