"""Small studies for the tests to run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

from bayesnav.api import Results
from bayesnav.config import load_study
from bayesnav.core.arrays import generator
from bayesnav.cue_combination.published import standard_model, variability, weighted_loss
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import Conflict, CueCombination, Simulation
from bayesnav.cue_combination.simulate import simulate_trials
from bayesnav.cue_combination.trials import read_trials
from bayesnav.ingest.readers import read_files
from bayesnav.pipeline.graph import Graph
from bayesnav.reports.folder import Folder

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "data").is_dir(), reason="needs the public data in ../shared/data"
)
RAW = ["participant", "condition", "target_x", "target_y", "response_x", "response_y"]


def expected_table(name):
    """Values from an independent implementation, which a machine with the data may still lack."""
    if not (path := SHARED / "expected" / f"{name}.csv").is_file():
        pytest.skip(f"needs {path.name} in ../shared/expected")
    return path


def dataset(**settings):
    defaults = {"kind": "cue_combination", "path": "unused", "conflict": {"rotation": -15}}
    return CueCombination(**defaults | settings)


def simulated(seed=0, conflict=None, **settings):
    conflict = Conflict(**conflict or {"rotation": -15})
    return simulate_trials(Simulation(**settings), conflict, generator(seed))


def read_with(read, files, settings, name):
    return read(read_files(files, settings), settings, name)


def ingest(folder, content, **settings):
    """The unscreened trials of one file."""
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    path = folder / "trials.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_with(read_trials, {"trials.csv": path}, dataset(**settings), "lab")


def cue_weights(trials, settings=None):
    settings = settings or dataset()
    trials = screen(trials, settings)
    single = standard_model.fit_single_cues(trials, settings.variance_divisor)
    return standard_model.predict_double_cue(single, trials, settings.variance_divisor)


def published_analysis(weights):
    fits = weighted_loss.fit_weighted_loss(weights)
    averaged = variability.average_models(variability.predict_variability(weights, fits))
    return fits.merge(variability.compare_models(averaged), on=["group", "n"]).set_index("group")


def write_config(folder, **config):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(
        yaml.safe_dump({"download": False} | config, sort_keys=False)
    )


def copy_of_code(folder):
    """For a test to edit. Run it with `root` and with its `workflow` as the PYTHONPATH."""
    for part in ("workflow", "notebooks", "profiles"):
        shutil.copytree(ROOT / part, folder / "code" / part)
    shutil.copy(ROOT / "Snakefile", folder / "code")
    return folder / "code"


def snakemake(folder, *arguments, cores=2, root=ROOT, succeeds=True, **environment):
    """Run a study as a user would, and return what the terminal shows."""
    command = [sys.executable, "-m", "snakemake", *arguments]
    command += ["-s", root / "Snakefile", "-d", folder, "--cores", str(cores)]
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | environment,
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


def assert_same_tables(tables, folder):
    assert set(tables) == {path.stem for path in folder.glob("*.csv")}
    for name, table in tables.items():
        numbers = table.infer_objects().select_dtypes("number")
        saved = Folder(folder)[name][numbers.columns]
        pd.testing.assert_frame_equal(
            numbers.reset_index(drop=True),
            saved,
            check_dtype=False,
            check_index_type=False,
            rtol=1e-3,
            atol=1e-4,
            obj=name,
        )


def shipped(name, **changes):
    """A dataset of the default study, with its public data from ../shared."""
    entry = yaml.safe_load((ROOT / "config.yaml").read_bytes())["datasets"][name] | changes
    config = {"datasets": {name: entry}, "download": False, "data_mirrors": [str(SHARED / "data")]}
    graph = Graph(load_study([], config))
    return Results([task for task in graph.tasks if task.step in graph.kinds[name].steps])
