"""Ingestion, given a kind's own steps."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from bayesnav.core.arrays import generator
from bayesnav.core.notices import Notice
from bayesnav.core.receipts import digest
from bayesnav.ingest.readers import read_files
from bayesnav.ingest.settings import Dataset
from bayesnav.pipeline.job import Job

MakesTrials = Callable[..., pd.DataFrame]


def named_files(job: Job, dataset: Dataset | None) -> dict[str, Path]:
    # Public files are named alike whichever mirror they came from.
    labels = dataset.source.selected if dataset and dataset.source else map(str, job.inputs)
    return dict(zip(job.params.get("labels", labels), job.inputs, strict=True))


def shown(notices: Iterable[Notice], dataset: Dataset | None) -> list[Notice]:
    """Those that the config does not confirm. The terminal gets them now."""
    kept = [notice for notice in notices if not dataset or notice.check not in dataset.confirmed]
    for notice in kept:
        logging.warning("%s", notice)
    return kept


def ingest(
    job: Job,
    kind: type[Dataset],
    read: MakesTrials,
    simulate: MakesTrials,
    screen: MakesTrials,
    likely_mistakes: Callable[..., Iterable[Notice]],
) -> None:
    name, dataset = job.params["name"], kind(**job.params["settings"])
    files, notices = named_files(job, dataset), []
    if dataset.simulate:
        trials = simulate(dataset, generator(job.params["seed"], name))
    else:
        trials = read(raw := read_files(files, dataset), dataset, name)
        notices = raw.notices
    trials = screen(trials, dataset, name)
    notices += likely_mistakes(trials[trials.excluded == ""], dataset, name)
    job.save_record(
        files={name: digest(path) for name, path in files.items()},
        simulated=bool(dataset.simulate) or dataset.simulated,
        notices=[notice.text for notice in shown(notices, dataset)],
    )
    job.write(trials=trials)
