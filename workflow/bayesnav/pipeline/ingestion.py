"""Ingestion, given a kind's own steps."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.ingest.files import distinct_hashes
from bayesnav.ingest.settings import Dataset
from bayesnav.pipeline.job import Job

MakesTrials = Callable[..., pd.DataFrame]


def named_files(job: Job, dataset: Dataset | None) -> dict[str, Path]:
    # Public files are named alike whichever mirror they came from.
    labels = dataset.source.selected if dataset and dataset.source else map(str, job.inputs)
    return dict(zip(job.params.get("labels", labels), job.inputs, strict=True))


def notices(slips: Iterable[str]) -> list[str]:
    """For the record, which the report shows. The terminal gets them now."""
    for slip in (slips := list(slips)):
        logging.warning("%s", slip)
    return slips


def ingest(
    job: Job,
    kind: type[Dataset],
    read: MakesTrials,
    simulate: MakesTrials,
    screen: MakesTrials,
    slips: Callable[..., Iterable[str]],
) -> None:
    name, dataset = job.params["name"], kind(**job.params["settings"])
    hashes = distinct_hashes(files := named_files(job, dataset))
    if dataset.simulate:
        trials = simulate(dataset, generator(job.params["seed"], name))
    else:
        trials = read(files, dataset, name)
    trials = screen(trials, dataset, name)
    found = notices(slips(trials[trials.excluded == ""], dataset, name))
    job.save_record(
        files=hashes, simulated=bool(dataset.simulate) or dataset.simulated, notices=found
    )
    job.write(trials=trials)
