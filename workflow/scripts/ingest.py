"""Read or simulate a dataset's trials, screen them, and look for likely mistakes."""

from bayesnav.core.arrays import generator
from bayesnav.ingest.readers import read_files
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    name, dataset, notices = job.name, job.settings, []
    if dataset.simulate:
        trials = job.function("simulate")(dataset, generator(job.seed, name))
    else:
        trials = job.function("read")(raw := read_files(job.files, dataset), dataset, name)
        notices = raw.notices
    trials = job.function("screen")(trials, dataset, name)
    notices += job.function("check")(trials[trials.excluded == ""], dataset, name)
    simulated = bool(dataset.simulate) or dataset.simulated
    job.save_notes(notices, dataset.confirmed, simulated=simulated)
    job.write(trials=trials)
