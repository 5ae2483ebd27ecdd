"""A new user's path: install a wheel, make a study, follow the tutorial, and lose power."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from helpers import ROOT

from bayesnav.cli import main

TARGET = "results/example/calibrated.csv"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The built wheel in a folder with an awkward name, ahead of the checkout on the path."""
    base = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", base]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = base / "Zoë's packages"
    subprocess.run([sys.executable, "-m", "zipfile", "-e", *base.glob("*.whl"), site], check=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PYTHONPATH": str(site), "PATH": path}


def shell(command, folder, environment):
    return subprocess.run(
        ["bash", "-ec", command],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def test_the_tutorial_runs_as_written(tmp_path, environment):
    script = []
    for language, block in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL
    ):
        starts = {"yaml": "cat > config.yaml", "python": "python"}
        script += (
            [block]
            if language == "sh"
            else [f"{starts[language]} <<'END'\n{block}END"]
            if language in starts
            else []
        )
    (folder := tmp_path / "études de l'an").mkdir()
    done = shell("\n".join(script), folder, environment)
    assert done.returncode == 0, done.stdout
    assert "Zoë's packages" in done.stdout
    assert "sign is probably wrong" in done.stdout
    results = folder / "my_study/results"
    assert "probably wrong" not in (results / "homing/report.html").read_text("utf-8")
    assert "homing/report.html" in (results / "index.html").read_text("utf-8")
    assert pd.read_csv(results / "homing/calibrated.csv").simulated.all()


def test_init_never_overwrites(tmp_path):
    (tmp_path / "config.yaml").write_text("mine")
    with pytest.raises(SystemExit, match=r"config\.yaml exists already"):
        main(["init", str(tmp_path)])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("config.yaml", "mine")
    ]


def test_after_being_killed_the_next_run_finishes_or_names_the_command(tmp_path, environment):
    for name in ("calm", "killed"):
        main(["init", str(tmp_path / name)])
    folder, command = tmp_path / "killed", f"snakemake {TARGET} --cores 2"
    inputs = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for started in ("ingest.log", "calibrate.log"):
        run = subprocess.Popen(
            command.split(),
            cwd=folder,
            env=environment,
            start_new_session=True,
            stderr=subprocess.DEVNULL,
        )
        while not (folder / "results/logs/example" / started).exists():
            assert run.poll() is None
            time.sleep(0.005)
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
        assert "--unlock" in shell(command, folder, environment).stdout
        assert shell("snakemake --unlock", folder, environment).returncode == 0
    for study in (folder, tmp_path / "calm"):
        assert shell(command, study, environment).returncode == 0
    assert (folder / TARGET).read_bytes() == (tmp_path / "calm" / TARGET).read_bytes()
    assert all(path.read_bytes() == content for path, content in inputs.items())


def test_the_examples_of_the_python_page_run():
    names = {}
    for block in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL
    ):
        exec(block, names)
    assert len(names["results"]["magnitude_fits"]) == 9
    assert names["weights"].sum() == pytest.approx(1)
