"""Ingestion, given a kind's own three steps."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.ingest.files import distinct_hashes
from bayesnav.ingest.settings import Dataset
from bayesnav.pipeline.job import Job

Step = Callable[..., pd.DataFrame]


def recorded_files(job: Job, dataset: Dataset | None) -> dict[str, Path]:
    """The input files by name, once their hashes are in the record."""
    # Public files are named alike whichever mirror they came from.
    labels = dataset.source.selected if dataset and dataset.source else map(str, job.inputs)
    files = dict(zip(labels, job.inputs, strict=True))
    job.save_record(files=distinct_hashes(files), simulated=bool(dataset and dataset.simulate))
    return files


def ingest(job: Job, kind: type[Dataset], read: Step, simulate: Step, screen: Step) -> None:
    name, dataset = job.params["name"], kind(**job.params["settings"])
    files = recorded_files(job, dataset)
    if dataset.simulate:
        trials = simulate(dataset.simulate, dataset, generator(job.params["seed"], name))
    else:
        trials = read(files, dataset, name)
    job.write(trials=screen(trials, dataset, name))
