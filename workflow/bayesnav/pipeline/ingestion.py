"""The start of every kind's ingestion."""

from pathlib import Path

import numpy as np

from bayesnav.core.arrays import generator
from bayesnav.ingest.files import distinct_hashes
from bayesnav.ingest.settings import Dataset
from bayesnav.pipeline.job import Job


def begin(job: Job, dataset: Dataset) -> tuple[str, dict[str, Path], np.random.Generator]:
    """Record a dataset's provenance. Gives its name, its files and its random stream.

    Public files are named alike whichever mirror they came from.
    """
    labels = dataset.source.selected if dataset.source else map(str, job.inputs)
    name, files = job.params["name"], dict(zip(labels, job.inputs, strict=True))
    job.save_record(files=distinct_hashes(files), simulated=bool(dataset.simulate))
    return name, files, generator(job.params["seed"], name)
