"""Each rule's patterns and resources, from the step of its name."""

from collections.abc import Callable, Mapping
from typing import Any

from bayesnav.core.declarations import Step, file_name, kinds, papers
from bayesnav.core.errors import InputError
from bayesnav.cue_combination.calibration.analysis import ANALYSIS as VALIDATION
from bayesnav.pipeline.graph import Graph
from bayesnav.pipeline.study import (
    DRAW,
    DRAW_PAPER,
    RECORD,
    RENDER,
    RENDER_PAPER,
    RENDER_VALIDATION,
    STUDY,
)
from bayesnav.pipeline.tasks import Task


class Rules:
    def __init__(self, graph: Graph) -> None:
        # Each rule's step, and the wildcard for its folder. A rule stands even if it has no job.
        self.steps: dict[str, tuple[Step, str]] = {
            DRAW_PAPER.name: (DRAW_PAPER, "paper"),
            RENDER_PAPER.name: (RENDER_PAPER, "paper"),
            RENDER_VALIDATION.name: (RENDER_VALIDATION, ""),
        }
        of_entries = [step for kind in kinds().values() for step in kind.steps]
        self.steps |= {step.name: (step, "dataset") for step in (*of_entries, RECORD, DRAW, RENDER)}
        for analysis in (*papers().values(), VALIDATION, STUDY):
            self.steps |= {step.name: (step, "") for step in analysis.steps}
        self.tasks: dict[str, list[Task]] = {rule: [] for rule in self.steps}
        for task in graph.tasks:
            self.tasks[task.step.name].append(task)

    def outputs(self, rule: str) -> list[str]:
        (step, wildcard), tasks = self.steps[rule], self.tasks[rule]
        if not wildcard:
            return [path.as_posix() for path in tasks[0].outputs]
        names = "|".join(dict.fromkeys(task.folder.name for task in tasks)) or "(?!)"
        folder = f"results/{'papers/' * (wildcard == 'paper')}{{{wildcard},{names}}}"
        folder += f"/{step.each}/{{task}}" if step.each else ""
        return [f"{folder}/{file_name(item)}" for item in step.writes]

    def log(self, rule: str) -> str:
        step, wildcard = self.steps[rule]
        if not wildcard:
            return self.tasks[rule][0].log.as_posix()
        folder = f"results/logs/{'papers/' * (wildcard == 'paper')}{{{wildcard}}}"
        return f"{folder}/{rule}{'.{task}' * bool(step.each)}.log"

    def task(self, rule: str, wildcards: Mapping[str, str]) -> Task:
        name, variant = wildcards.get(self.steps[rule][1]), wildcards.get("task", "")
        for task in self.tasks[rule]:
            if name in (None, task.folder.name) and task.variant == variant:
                return task
        raise InputError(f'{name} has no task "{variant}". Add it in config.yaml.')

    def resources(self, rule: str, more_mb: Callable[[Any], float] = lambda _: 0) -> dict[str, Any]:
        """On a cluster. They grow with the input, and double on each new attempt."""
        step = self.steps[rule][0]

        def memory(wildcards: Any, input: Any, attempt: int) -> int:
            return int(step.memory_mb + more_mb(wildcards) + 40 * input.size_mb) * 2 ** (
                attempt - 1
            )

        def minutes(wildcards: Any, input: Any, attempt: int) -> int:
            return int(step.minutes * (1 + input.size_mb / 10)) * 2 ** (attempt - 1)

        return {"mem_mb": memory, "runtime": minutes}
