"""The workflow's analyses on a DataFrame, for use in a notebook.

>>> results = analyse(kind="cue_combination", simulate={"participants": 6})
>>> results["cue_weights"].participant.nunique()
6
"""

import logging
import runpy
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import pandas as pd

from bayesnav.config import load_study
from bayesnav.core.declarations import Table
from bayesnav.core.errors import InputError
from bayesnav.core.tables import checked
from bayesnav.ingest.files import match_files
from bayesnav.pipeline.code import script
from bayesnav.pipeline.graph import Graph
from bayesnav.pipeline.job import WITHHELD, Job
from bayesnav.pipeline.tasks import Task
from bayesnav.rooms.settings import Experiment

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from bayesnav.reports.folder import Folder
    from bayesnav.rooms.observer import Path as Bout
    from bayesnav.rooms.recordings import Recording


@dataclass
class _InMemory(Job):
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)

    def _save(self, notes: str) -> None:
        pass

    def read(self, name: str) -> pd.DataFrame:
        table, declared = self.tables[name], self.declared(name)
        return table[list(filter(declared.find, table))].copy()

    def write(self, **tables: pd.DataFrame) -> None:
        self.tables |= {name: checked(table, self.declared(name)) for name, table in tables.items()}


class Results(Mapping[str, pd.DataFrame]):
    """The tables of docs/results.md by name. Each is computed when it is first asked for."""

    def __init__(self, tasks: list[Task], labels: list[str] | None = None) -> None:
        self._settings = tasks[0].settings
        self._makers = {
            t.name: task for task in tasks for t in task.step.writes if isinstance(t, Table)
        }
        self._names, self._tables = list(self._makers), dict[str, pd.DataFrame]()
        labels = [*labels, *tasks[0].needs.params["labels"][1:]] if labels else None
        self._job = self._run(tasks[0], {}, {"labels": labels} if labels else {})
        self.notices: list[str] = self._job.notes["notices"]
        self.withheld: list[str] = self._job.notes[
            WITHHELD
        ]  # the checks behind those that stop a verdict

    def _run(self, task: Task, notes: dict[str, Any], params: dict[str, Any]) -> Job:
        job = _InMemory(**task.description, tables=self._tables)
        job.notes, job.params = notes, job.params | params
        runpy.run_path(str(script(task.step.name)))["main"](job)
        return job

    def _compute(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            task = self._makers[name]
            for table in task.step.reads:
                if isinstance(table, Table):
                    self._compute(table.name)
            self._run(task, self._job.notes, {})
        return self._tables[name]

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self._job.labelled(self._compute(name).copy(), self._makers[name].step.tables[name])

    @cached_property
    def _folder(self) -> Folder:
        from bayesnav.reports.folder import Folder

        assert self._settings
        return Folder.in_memory(self, self._job.notes, self._settings.model_dump(mode="json"))

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """Matplotlib's, by the names that the workflow saves them under."""
        from bayesnav.pipeline.drawing import for_a_notebook  # seaborn is slow to import

        return for_a_notebook(self._folder)

    def _repr_html_(self) -> str:
        from bayesnav.reports.report import Report

        return Report(self._folder, resolve_name(self._folder.analysis.story)).in_brief()

    def __repr__(self) -> str:
        return f"<Results with the tables: {', '.join(self)}>"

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
        if isinstance(people := settings.get("participants"), pd.DataFrame):
            settings["participants"] = f"{folder}/participants"
            people.to_csv(settings["participants"], index=any(people.index.names))
        graph = Graph(load_study([], {"seed": seed, "datasets": {name: settings}}))
        steps = graph.kinds[name].steps
        tasks = [task for task in graph.tasks if task.step in steps]
        return Results(tasks, None if trials is None else ["DataFrame"])


def _room_and_track(seed: int, settings: dict[str, Any]) -> tuple[Experiment, list[Bout] | None]:
    from bayesnav.rooms.paths import as_path  # slow to import
    from bayesnav.rooms.track import likely_mistakes, read_track

    experiment = load_study([], {"seed": seed, "rooms": {"data": settings}}).rooms["data"]
    if experiment.track and not experiment.track.path:
        raise InputError("here a track needs a `path`.")
    files = match_files("track", experiment.track.path or []) if experiment.track else []
    track = read_track({str(path): path for path in files}, experiment, "data")
    for notice in likely_mistakes(track, experiment, "data"):
        if experiment.track and notice.check not in ("", *experiment.track.confirmed):
            raise InputError(f"{notice} If it is right, add `confirmed: [{notice.check}]`.")
        logging.warning("%s", notice)
    return experiment, as_path(track)


def predict_rooms(*, seed: int = 1, **settings: Any) -> pd.DataFrame:
    """effects.csv, for the settings of an entry under `rooms`."""
    from bayesnav.rooms.experiments import run_experiment

    experiment, track = _room_and_track(seed, settings)
    return run_experiment(experiment, seed, track)


def compare_in_rooms(*, seed: int = 1, **settings: Any) -> Results:
    """The tables of an entry under `rooms` that has a `design`."""
    graph = Graph(load_study([], {"seed": seed, "rooms": {"data": settings}}))
    if not settings.get("design"):
        raise InputError("give a `design`.")
    return Results(
        [task for task in graph.tasks if task.step.name in ("prepare_rooms", "run_design")]
    )


def forage_in_rooms(*, seed: int = 1, **settings: Any) -> dict[tuple[str, str], Recording]:
    """The first run of foraging, with every cell and belief, by familiar and actual room."""
    from bayesnav.rooms.recordings import recordings

    experiment, track = _room_and_track(seed, settings)
    return {(own.familiar, own.actual): own for own in recordings(experiment, seed, track)}
