"""Every job of a study, from its config and from what the kinds and papers declare."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from bayesnav.config import Study
from bayesnav.core.declarations import (
    NOTES,
    PACKAGE,
    WORDS,
    Analysis,
    Kind,
    Paper,
    Step,
    file_name,
    kinds,
    papers,
    places,
)
from bayesnav.core.receipts import written_in
from bayesnav.core.settings import Settings
from bayesnav.cue_combination.calibration.analysis import ANALYSIS as VALIDATION
from bayesnav.pipeline import code
from bayesnav.pipeline.origins import Origins
from bayesnav.pipeline.study import (
    COMPILE,
    DRAW,
    DRAW_PAPER,
    FIGURES,
    HEADLINE,
    INDEX,
    PROVENANCE,
    RECORD,
    RENDER,
    RENDER_PAPER,
    RENDER_VALIDATION,
    SCORE,
    TIME,
)
from bayesnav.pipeline.tasks import RESULTS, SCRATCH, Needs, Task

OF_THE_STUDY = "bayesnav.pipeline.study:STUDY"
PAGE_PARTS = sorted(
    path
    for pattern in ("reports/templates/*", "*/terms.yaml", "*/references.yaml", "papers/*/*.csv")
    for path in PACKAGE.glob(pattern)
)


class Graph:
    def __init__(self, study: Study, may_download: Callable[[], bool] = lambda: True) -> None:
        self.study, self.origins = study, Origins(study, may_download)
        self.kinds = {name: kinds()[kind] for name, kind in study.kinds.items()}
        self.makers: dict[Path, Task] = {}
        self.tasks: list[Task] = []
        # A lab's own study gets a paper's report only by asking for `papers`.
        self.reproduced = [own for own in papers().values() if self.kinds.keys() & own.shipped]
        for name, kind in self.kinds.items():
            self._add_entry(name, kind)
        for paper in papers().values():
            self._add_paper(paper)
        self._add_validation()
        self._add(SCORE, OF_THE_STUDY, RESULTS, self._score)
        self._add(INDEX, OF_THE_STUDY, RESULTS, self._index)
        self._add(TIME, OF_THE_STUDY, RESULTS, self._seeded)
        self._add(COMPILE, OF_THE_STUDY, SCRATCH, Needs)

    def _add(
        self, step: Step, analysis: str, folder: Path, needs: Callable[[], Needs], **more: Any
    ) -> None:
        self.tasks.append(task := Task(step, analysis, folder, self.makers, needs, **more))
        self.makers |= dict.fromkeys(task.outputs, task)

    def _seeded(self, inputs: Sequence[Path] = (), **params: Any) -> Needs:
        return Needs(inputs, {"seed": self.study.seed} | params)

    def results(self, folder: Path, steps: Iterable[Step]) -> list[Path]:
        """What those of these steps write that run unasked."""
        names = {step.name for step in steps if not step.on_request}
        own = (task for task in self._by_folder[folder] if task.step.name in names)
        return [path for task in own for path in task.outputs]

    @cached_property
    def _by_folder(self) -> dict[Path, list[Task]]:
        found: dict[Path, list[Task]] = {}
        for task in self.tasks:
            found.setdefault(task.folder, []).append(task)
        return found

    def _results_of(self, names: Iterable[str], *more: Step) -> list[Path]:
        return [p for n in names for p in self.results(RESULTS / n, [*self.kinds[n].steps, *more])]

    def _add_pages(
        self,
        analysis: Analysis,
        place: str,
        folder: Path,
        drawn_from: Callable[[], Needs],
        told_from: Callable[[], Needs],
        steps: tuple[Step, Step],
        entry: Settings | None = None,
    ) -> None:
        """A folder's figures and its report, from its own results and whatever else they need."""

        def needs(more: Needs, *inputs: Path) -> Needs:
            own = self.results(folder, analysis.steps)
            return more._replace(inputs=[*own, *inputs, *more.inputs])

        def report() -> Needs:
            notebooks = code.notebook(analysis.name), code.notebook("withheld")
            found = needs(told_from(), *self.results(folder, [RECORD]), folder / FIGURES)
            return found._replace(code=[*notebooks, *PAGE_PARTS])

        def figures() -> Needs:
            found = needs(drawn_from())
            return found._replace(
                params={**found.params, "figures": self.study.figures.model_dump()}
            )

        drawn = [key for key in (type(entry).model_fields if entry else ()) if key not in WORDS]
        draw = replace(steps[0], settings=drawn, calls={"draw": analysis.draw})
        self._add(draw, place, folder, figures, script="draw", settings=entry)
        self._add(steps[1], place, folder, report, script="render_report")

    def _add_entry(self, name: str, kind: Kind) -> None:
        entry, place, folder = self.study.entries[name], places()[kind.name], RESULTS / name
        for step in kind.steps:
            if step.only_with and not getattr(entry, step.only_with):
                continue
            for variant in getattr(entry, step.each) if step.each else [""]:
                needs = partial(self._of_entry, name, step)
                self._add(step, place, folder, needs, settings=entry, variant=variant)
        record = replace(RECORD, settings=list(kind.settings.model_fields))
        beside = {"papers": [own.name for own in self.reproduced if kind.name in own.kinds]}
        self._add(record, place, folder, lambda: Needs([folder / NOTES], beside), settings=entry)
        render = replace(RENDER, calls={"story": kind.story})
        self._add_pages(kind, place, folder, Needs, Needs, (DRAW, render), entry)

    def _of_entry(self, name: str, step: Step) -> Needs:
        if pilot := self.study.pilots.get(name):
            assumed = self.study.datasets[pilot].model_dump(include={"cue_correlation", "circular"})
            return self._seeded(
                [RESULTS / pilot / NOTES, RESULTS / pilot / "trials.csv"], pilot=assumed
            )
        if NOTES in step.writes:
            files = self.origins.required(name)
            return self._seeded(list(files.values()), labels=list(files))
        wanted = {NOTES, *map(file_name, step.reads)}
        made = (path for task in self._by_folder[RESULTS / name] for path in task.outputs)
        return self._seeded([path for path in made if path.name in wanted])

    def available(self, kind_names: Iterable[str]) -> list[str]:
        own = (name for name, kind in self.kinds.items() if kind.name in kind_names)
        return [name for name in own if self.origins.files(name) is not None]

    def _originals(self, paper: Paper, *more: Step) -> Needs:
        """The shipped entries that a paper's claims draw on, but no namesake with other trials."""
        shipped = [name for name in self.available(paper.kinds) if name in paper.shipped]
        names = [name for name in shipped if self.origins.source(name) == paper.shipped[name]]
        folders = [(RESULTS / name).as_posix() for name in names]
        return Needs(self._results_of(names, *more), {"originals": folders})

    def _add_paper(self, paper: Paper) -> None:
        place, folder = places()[paper.name], RESULTS / "papers" / paper.name
        *simulations, claims = paper.steps
        # A paper's model recovery takes half a minute, and a lab's own study has no use for it.
        wanted = paper in self.reproduced
        for step in simulations:
            self._add(step, place, folder, partial(self._seeded, wanted=wanted))

        def claimed() -> Needs:
            found = self._originals(paper)
            return found._replace(
                inputs=[*found.inputs, *(folder / file_name(t) for t in claims.reads)]
            )

        def told() -> Needs:
            names = self.available(paper.kinds)
            inputs = self._results_of(names, RECORD)
            return Needs(inputs, {"datasets": [(RESULTS / name).as_posix() for name in names]})

        self._add(claims, place, folder, claimed)
        drawn = partial(self._originals, paper, RECORD)
        self._add_pages(paper, place, folder, drawn, told, (DRAW_PAPER, RENDER_PAPER))

    def _add_validation(self) -> None:
        place, folder = places()[VALIDATION.name], RESULTS / VALIDATION.name

        def told() -> Needs:
            rooms = [RESULTS / name for name in self.available(["rooms"])]
            inputs = [
                room / file
                for room in rooms
                for file in ("sensitivity.csv", "sweep.csv", PROVENANCE)
            ]
            return Needs(inputs, {"rooms": [room.as_posix() for room in rooms]})

        for step in VALIDATION.steps:
            self._add(step, place, folder, self._seeded)
        self._add(RECORD, place, folder, lambda: Needs([folder / NOTES]))
        self._add_pages(VALIDATION, place, folder, Needs, told, (DRAW, RENDER_VALIDATION))

    @property
    def papers_with_data(self) -> list[Paper]:
        return [paper for paper in self.reproduced if self.available(paper.kinds)]

    def paper_reports(self) -> list[Path]:
        own = (name for name, paper in papers().items() if self.available(paper.kinds))
        return [RESULTS / "papers" / name / HEADLINE for name in own]

    def _score(self) -> Needs:
        inputs = [RESULTS / "papers" / paper.name / "claims.csv" for paper in self.papers_with_data]
        declared = [
            (paper.published, code.module(places()[name])) for name, paper in papers().items()
        ]
        return Needs(inputs, code=[path for paths in declared for path in paths])

    @property
    def report_folders(self) -> list[Path]:
        entries = [RESULTS / name for name in self.available(kinds())]
        return entries + [RESULTS / "papers" / paper.name for paper in self.papers_with_data]

    @property
    def outdated(self) -> list[Path]:
        """Folders with a report of ours that no entry of the config stands behind."""
        present = {kind.name for kind in self.kinds.values()}
        current = {RESULTS / name for name in (*self.kinds, VALIDATION.name)} | {
            RESULTS / "papers" / name
            for name, paper in papers().items()
            if present & {*paper.kinds}
        }
        folders = [*RESULTS.glob("*/"), *RESULTS.glob("papers/*/")]
        others = (folder for folder in sorted(folders) if folder not in current)
        return [
            folder for folder in others if not _is_among(folder, current) and written_in(folder)
        ]

    def index_contents(self, names: Iterable[str], papers: Iterable[Paper]) -> dict[str, Any]:
        sections: dict[str, list[str]] = {"datasets": [], "rooms": [], "plans": []}
        for name in names:
            sections[self.kinds[name].section].append(name)
        return {
            "sections": sections,
            "papers": {paper.name: paper.title for paper in papers},
            "left_out": self.origins.cures,
            "own": self.origins.own,
            "outdated": [folder.relative_to(RESULTS).as_posix() for folder in self.outdated],
        }

    def _index(self) -> Needs:
        pages = [folder / HEADLINE for folder in self.report_folders]
        contents = self.index_contents(self.available(kinds()), self.papers_with_data)
        return Needs(pages, contents, PAGE_PARTS)

    def everything(self) -> list[Path]:
        """Snakemake remakes a missing file only if it is asked for by name."""
        folders = {RESULTS, *self.report_folders}
        tasks = (task for task in self.tasks if task.folder in folders and not task.step.on_request)
        return [path for task in tasks for path in task.outputs]


def _is_among(folder: Path, others: Iterable[Path]) -> bool:
    """Where file names ignore case, a dataset that changed only its case keeps its folder."""
    return any(other.exists() and folder.samefile(other) for other in others)
