"""Every kind through the workflow and through the library, from files, at three sizes."""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import yaml

from bayesnav.api import analyse, predict_rooms
from bayesnav.benchmarks.timing import Row
from bayesnav.pipeline.code import WORKFLOW

Entry = dict[str, Any]
# Each kind's usual size: its participants, then the setting that gives its trials.
USUAL: dict[str, Entry] = {
    "cue_combination": {"participants": 20, "trials": 10},
    "causal_inference": {"participants": 2, "repeats": 5},
    "psychometric": {"participants": 10, "trials": 100},
    "magnitude": {"participants": 6, "trials": 100},
    "triangle": {"participants": 6, "repeats": 1},
    "pointing": {"participants": 3, "trials": 10},
    "rooms": {"runs": 3, "minutes": 5},
}
MB = 2**20 if sys.platform == "darwin" else 2**10  # of ru_maxrss


def _peak_mb(of_children: bool) -> float:
    import resource  # Windows lacks it, and there the tests still import this file

    who = resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF
    return resource.getrusage(who).ru_maxrss / MB


def entry_of(kind: str, size: Entry, folder: Path, seed: int) -> tuple[Entry, str]:
    if kind == "rooms":
        entry = {"observer": "rats", "shapes": {"box": {"size": [1, 1]}}} | size
        return entry, "{runs} runs × {minutes} minutes".format(**size)
    trials = analyse(kind=kind, simulate=size, seed=seed)["trials"]
    trials.to_csv(folder / "trials.csv", index=False)
    entry = {"kind": kind, "path": str(folder / "trials.csv"), "simulated": True}
    entry |= {"conflict": {"rotation": -15}} if kind == "cue_combination" else {}
    return (
        entry,
        f"{size['participants']} participants × {len(trials) // size['participants']:,} trials",
    )


def run_study(
    folder: Path, snakefile: Path, *targets: str, python: Path = Path(sys.executable)
) -> float:
    command = [str(python), "-m", "snakemake", *targets, "--cores", "2", "-s", str(snakefile)]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def _workflow(kind: str, entry: Entry, folder: Path) -> Row:
    config = {"rooms" if kind == "rooms" else "datasets": {"timed": entry}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    seconds = run_study(folder, WORKFLOW / "Snakefile", "results/timed/report.html")
    return {"seconds": seconds, "peak_mb": _peak_mb(of_children=True)}


def _library(kind: str, entry: Entry, _: Path) -> Row:
    start = time.perf_counter()
    dict(predict_rooms(**entry) if kind == "rooms" else analyse(**entry))
    return {"seconds": time.perf_counter() - start, "peak_mb": _peak_mb(of_children=False)}


def _nothing_to_do(folder: Path) -> Row:
    empty = folder / "empty" / "Snakefile"
    empty.parent.mkdir()
    empty.write_text("rule all:\n    input: workflow.snakefile\n")
    runs = (folder, WORKFLOW / "Snakefile", "results/timed/report.html"), (empty.parent, empty)
    ours, theirs = map(
        min, zip(*([run_study(*run) for run in runs] for _ in range(3)), strict=True)
    )
    row: Row = {"task": "a run with nothing to do", "size": "one dataset", "seconds": ours}
    return row | {
        "baseline": "an empty Snakefile",
        "baseline_seconds": theirs,
        "ratio": theirs / ours,
    }


def rows(seed: int) -> Iterator[Row]:
    """Each timing has a process of its own, so that its peak memory is its own too."""
    fresh = multiprocessing.get_context("forkserver")
    fresh.set_forkserver_preload([__name__, "numba", "scipy.optimize"])
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        for kind, usual in USUAL.items():
            for index, larger in enumerate([None, *(key for key in usual if key != "runs")]):
                size = {key: count * (10 if key == larger else 1) for key, count in usual.items()}
                with tempfile.TemporaryDirectory() as name:
                    entry, words = entry_of(kind, size, Path(name), 3 * seed + index + 1)
                    if not larger:  # so that no timing includes compilation
                        pool.submit(_library, kind, entry, Path(name)).result()
                    for interface, timed in (("library", _library), ("workflow", _workflow)):
                        row = pool.submit(timed, kind, entry, Path(name)).result()
                        yield {"task": f"{kind}, {interface}", "size": words} | row
                    if kind == "cue_combination" and not larger:
                        yield _nothing_to_do(Path(name))
