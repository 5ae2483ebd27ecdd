"""The workflow's analyses on a DataFrame, for use in a notebook.

>>> results = analyse(kind="cue_combination", simulate={"participants": 6})
>>> results["cue_weights"].participant.nunique()
6
"""

import json
import runpy
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from bayesnav.config import load_study
from bayesnav.core.errors import InputError
from bayesnav.ingest.files import PublicData, match_files
from bayesnav.pipeline.code import WORKFLOW
from bayesnav.pipeline.job import Job
from bayesnav.pipeline.steps import STEPS, Step, tables_of


@dataclass
class _InMemory(Job):
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    def save_record(self, **entries: Any) -> None:
        self.record = self.params | self.record | entries

    def read(self, table: str) -> pd.DataFrame:
        return self.tables[table].copy()

    def write(self, **tables: pd.DataFrame) -> None:
        self.tables |= tables

    def run(self, script: str) -> None:
        runpy.run_path(str(WORKFLOW / "workflow/scripts" / f"{script}.py"))["main"](self)


class Results(Mapping[str, pd.DataFrame]):
    """The tables of docs/results.md by name. Each is computed when it is first asked for."""

    def __init__(self, job: _InMemory, steps: list[Step]) -> None:
        self._job, self._names = job, ["trials", *tables_of(steps)]
        self._makers = {table: step for step in steps for table in step.writes}
        self.notices: list[str] = job.record["notices"]

    def _compute(self, name: str) -> pd.DataFrame:
        if name not in self._job.tables:
            step = self._makers[name]
            for table in step.reads:
                self._compute(table)
            self._job.run(step.script)
        return self._job.tables[name]

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self._job.labelled(self._compute(name).copy())

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def analyse(
    trials: pd.DataFrame | None = None, *, seed: int = 1, name: str = "data", **settings: Any
) -> Results:
    """`settings` are those of an entry under `datasets`, with `trials` in place of its `path`."""
    with tempfile.TemporaryDirectory() as folder:
        if trials is not None:  # so that a DataFrame gets every check that a file does
            if settings.keys() & {"path", "source", "simulate", "header"}:
                raise InputError("with a DataFrame, give no path, source, simulate or header.")
            settings["path"] = f"{folder}/DataFrame"
            trials.to_csv(settings["path"], index=any(trials.index.names))
        study = load_study([], {"seed": seed, "datasets": {name: settings}})
        dataset, public = study.datasets[name], PublicData(study.data_mirrors, study.download)
        files = match_files(f"datasets.{name}", dataset.path or [])
        if dataset.source and not (files := public.files(dataset.source) or []):
            raise InputError(f"{dataset.source.name}: {public.cause(dataset.source)}.")
        params = {
            "name": name,
            "kind": dataset.kind,
            "seed": seed,
            "settings": json.loads(dataset.model_dump_json(serialize_as_any=True)),
        }
        job = _InMemory(files, [], params | ({} if trials is None else {"labels": ["DataFrame"]}))
        job.run(f"ingest_{dataset.kind}")
    return Results(job, STEPS[dataset.kind])


def predict_rooms(*, seed: int = 1, **settings: Any) -> pd.DataFrame:
    """effects.csv, for the settings of an entry under `rooms`."""
    from bayesnav.rooms.experiments import run_experiment  # numba is slow to import
    from bayesnav.rooms.track import as_path, read_track

    experiment = load_study([], {"seed": seed, "rooms": {"data": settings}}).rooms["data"]
    if experiment.track and not experiment.track.path:
        raise InputError("here a track needs a `path`.")
    files = match_files("track", experiment.track.path or []) if experiment.track else []
    track = as_path(read_track({str(path): path for path in files}, experiment, "data"))
    return run_experiment(experiment, seed, track)
