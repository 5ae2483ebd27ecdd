"""A lab's wait for its report, beside that with version 0.1.0, which is installed apart.

That needs uv, and a clone with its history.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from uuid import uuid4

import yaml

from bayesnav.benchmarks.interfaces import USUAL, Entry, entry_of, run_study
from bayesnav.benchmarks.timing import Row, compare
from bayesnav.pipeline.code import WORKFLOW

RELEASE = "ad6e6c6"
KINDS = ("cue_combination", "causal_inference", "magnitude", "triangle", "pointing")


def _install(folder: Path) -> Path:
    """Gives its Python."""
    for command in (
        ["git", "clone", "--no-checkout", str(WORKFLOW), "."],
        ["git", "checkout", RELEASE],
        ["uv", "sync", "--frozen", "--no-dev", "--python", sys.executable],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / ".venv/bin/python"


def _wait(study: Path, code: Path, python: Path, entry: Entry, afresh: bool) -> None:
    for made in ("results", ".snakemake") if afresh else ():
        shutil.rmtree(study / made, ignore_errors=True)
    study.mkdir(exist_ok=True)
    config = {"datasets": {"timed": entry | {"title": uuid4().hex}}}
    (study / "config.yaml").write_text(yaml.safe_dump(config))
    run_study(study, code / "Snakefile", python=python)


def rows(seed: int) -> Iterator[Row]:
    """The better of two runs, so that compilation does not count."""
    history = ["git", "-C", str(WORKFLOW), "cat-file", "-e", RELEASE]
    if not all(map(shutil.which, ("git", "uv"))) or subprocess.call(
        history, stderr=subprocess.DEVNULL
    ):
        return
    with tempfile.TemporaryDirectory() as name:
        (old := Path(name, "release")).mkdir()
        python = _install(old)
        for kind in KINDS:
            entry, size = entry_of(kind, USUAL[kind] | {"participants": 20}, Path(name), seed + 10)
            ours = partial(_wait, Path(name, "ours"), WORKFLOW, Path(sys.executable), entry)
            theirs = partial(_wait, Path(name, "theirs"), old, python, entry)
            for task, afresh in {"from files to report": True, "a new title": False}.items():
                yield compare(
                    f"{task}, `{kind}`",
                    size,
                    partial(ours, afresh),
                    "version 0.1.0",
                    partial(theirs, afresh),
                    repeats=2,
                )
