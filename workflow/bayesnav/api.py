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

# Each kind's scripts after ingestion, in an order that the rules allow, with the slowest last.
STEPS = {
    "cue_combination": (
        "fit_single_cues predict_double_cue calibrate fit_weighted_loss predict_variability "
        "average_models compare_variability extend_fusion check_robustness compare_conflicts "
        "check_design"
    ),
    "causal_inference": "infer_causes",
    "magnitude": "fit_two_stage measure_effects compare_senses",
    "triangle": "fit_triangles compare_strategies",
    "pointing": "compute_observers measure_aim explain_hits",
}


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

    def __init__(self, job: _InMemory, steps: list[str]) -> None:
        self._job, self._steps = job, steps
        self.notices: list[str] = job.record["notices"]

    def _advance(self, until: str = "") -> dict[str, pd.DataFrame]:
        while self._steps and until not in self._job.tables:
            self._job.run(self._steps[0])
            del self._steps[0]
        return self._job.tables

    def __getitem__(self, name: str) -> pd.DataFrame:
        table = self._advance(name)[name].copy()
        return table.assign(simulated=True) if self._job.record["simulated"] else table

    def __iter__(self) -> Iterator[str]:
        return iter(self._advance())

    def __len__(self) -> int:
        return len(self._advance())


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
    return Results(job, STEPS[dataset.kind].split())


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
