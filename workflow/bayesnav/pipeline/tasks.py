"""One job of a study, and whether its results follow from today's data, settings and code.

Its key is a hash of all three, with the keys of the jobs before it. Dates play no part.
"""

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from bayesnav.core.declarations import Step, file_name
from bayesnav.core.receipts import Receipt, digest, sha256, write_whole
from bayesnav.core.settings import Settings
from bayesnav.pipeline import code

RESULTS = Path("results")
SCRATCH = Path(".snakemake/bayesnav")
LIBRARIES = ("numpy", "scipy", "pandas", "numba", "matplotlib", "seaborn")

STARTED = time.time_ns()

_digest = cache(digest)


@cache
def _libraries() -> list[str]:
    return list(map(version, LIBRARIES))


class Needs(NamedTuple):
    inputs: Sequence[Path] = ()
    params: Mapping[str, Any] = {}
    code: Sequence[Path] = ()  # beyond the script and what it imports


@dataclass(eq=False)
class Task:
    step: Step
    analysis: str  # where the step is declared
    folder: Path
    makers: Mapping[Path, Task]  # of every file of the study
    find_needs: Callable[[], Needs]  # called late, as it may download
    settings: Settings | None = None
    script: str = ""  # by default, the step's
    variant: str = ""  # one of the values of the step's `each`

    @property
    def name(self) -> str:
        return ".".join(filter(None, [self.step.name, self.variant]))

    @cached_property
    def outputs(self) -> list[Path]:
        within = self.folder / self.step.each / self.variant
        return [within / file_name(item) for item in self.step.writes]

    @property
    def log(self) -> Path:
        within = self.folder.relative_to(RESULTS) if RESULTS in self.folder.parents else "study"
        return RESULTS / "logs" / within / f"{self.name}.log"

    @cached_property
    def needs(self) -> Needs:
        return self.find_needs()

    @cached_property
    def description(self) -> dict[str, Any]:
        """The arguments of its `Job`."""
        own, entry = set(self.step.settings), self.settings
        return {
            "step": self.step.name,
            "analysis": self.analysis,
            "folder": self.folder.as_posix(),
            "inputs": [path.as_posix() for path in self.needs.inputs],
            "outputs": [path.relative_to(self.folder).as_posix() for path in self.outputs],
            "values": entry.model_dump(mode="json", include=own) if entry else {},
            "given": sorted(entry.model_fields_set & own) if entry else [],
            "calls": dict(self.step.calls),
            "params": dict(self.needs.params),
        }

    @property
    def source_files(self) -> list[Path]:
        modules = map(code.module, [self.analysis, *self.step.calls.values()])
        return code.with_imports(
            code.script(self.script or self.step.name), *modules, *self.needs.code
        )

    @cached_property
    def key(self) -> str:
        inputs = [
            self.makers[path].key if path in self.makers else _digest(path)
            for path in self.needs.inputs
        ]
        sources = list(map(_digest, self.source_files))
        return sha256(json.dumps([self.description, inputs, sources, _libraries()]).encode())

    @property
    def receipt(self) -> Receipt:
        return Receipt.read(self.folder, self.name)

    @property
    def is_current(self) -> bool:
        receipt = self.receipt
        if receipt.key != self.key or receipt.error:
            return False
        return all((self.folder / name).exists() for name in receipt.files)

    @property
    def error(self) -> str:
        receipt = self.receipt
        return receipt.error if receipt.key == self.key else ""

    def job_file(self) -> Path:
        """The file that describes the job. Unless the results are current it is newer than they
        are, which makes Snakemake run the job even if it has lost its own records.
        """
        # In a folder of its own, as Snakemake lists a folder only once.
        path = SCRATCH / f"{self.step.name}-{self.key[:24]}" / "job.json"
        order: dict[str, Any] = {
            "key": self.key,
            "script": str(code.script(self.script or self.step.name)),
            "receipt": self.name,
            "log": self.log.as_posix(),
            "job": self.description,
        }
        if not self.is_current:
            order["due"] = STARTED  # Snakemake ignores a newer file whose content it has seen
            for output in filter(Path.exists, self.outputs):
                _not_from_the_future(output)
        content = json.dumps(order, indent=1).encode()
        if not (self.is_current and path.is_file() and path.read_bytes() == content):
            write_whole(path, content)
        return path


def _not_from_the_future(output: Path) -> None:
    """As after a copy from a machine whose clock is ahead. A folder is dated by a file in it."""
    earlier = time.time() - 2
    for path in filter(Path.exists, [output, output / ".snakemake_timestamp"]):
        if path.stat().st_mtime > earlier:
            os.utime(path, (earlier, earlier))
