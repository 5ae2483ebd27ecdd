"""Read or simulate a dataset's trials, screen them, and look for likely mistakes."""

from bayesnav.core.arrays import generator
from bayesnav.ingest.factors import design_tables
from bayesnav.ingest.readers import read_files
from bayesnav.ingest.trials import with_own_columns
from bayesnav.pipeline.job import Job


def main(job: Job) -> None:
    name, dataset = job.name, job.settings
    if raw := None if dataset.simulate else read_files(job.files, dataset):
        trials = job.function("read")(raw, dataset, name)
    else:
        trials = job.function("simulate")(dataset, generator(job.seed, name))
    trials = job.function("screen")(trials, dataset, name)
    notices = list(job.function("check")(trials[trials.excluded == ""], dataset, name))
    if raw:
        notices = raw.notices + notices
        trials = with_own_columns(trials, raw, name, job.declared("trials"))
    job.save_notes(notices, dataset.confirmed, simulated=not raw or dataset.simulated)
    job.write(trials=trials, **design_tables(trials, raw.levels if raw else None, dataset))
