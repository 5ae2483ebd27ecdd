"""A new user's path: install a wheel, make a study, follow the tutorial, and lose power."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import RAW, ROOT, simulated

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
    jobs = folder.glob("my_study/.snakemake/bayesnav/*/job.json")
    assert {"Zoë's packages" in json.loads(job.read_bytes())["script"] for job in jobs} == {True}
    assert "sign is probably wrong" in done.stdout
    results = folder / "my_study/results"
    assert "probably wrong" not in (results / "homing/report.html").read_text("utf-8")
    quoted = re.findall(r"^> (.*)", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.MULTILINE)
    report = BeautifulSoup((results / "homing/report.html").read_text("utf-8"), "html.parser")
    assert " ".join(quoted) in " ".join(report.get_text().split())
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


@pytest.mark.parametrize("page", ["docs/python.md", "tests/version_1/python.md"])
def test_the_examples_of_the_python_page_run(page):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(block, names)
    assert len(names["results"]["magnitude_fits"]) == 9
    assert names["weights"].sum() == pytest.approx(1)


def test_the_small_study_says_little_and_ends_with_its_finding(tmp_path, environment):
    main(["init", str(tmp_path)])
    terminal = shell("snakemake --cores 2", tmp_path, environment).stdout
    assert len(terminal.replace(str(tmp_path), "")) < 5000
    assert re.search(
        r"example, in .*\n  Did they combine.*(\n  .*)+\n+Open .*index.html\n$", terminal
    )


def test_a_study_of_format_version_1_runs_and_its_results_are_replaced(tmp_path, environment):
    """It has the files of `bayesnav init` at ad6e6c6, and a sample of their results."""
    shutil.copytree(ROOT / "tests/version_1/study", tmp_path, dirs_exist_ok=True)
    (tmp_path / "data").mkdir()
    for participant, trials in simulated(participants=5, trials=8).groupby("participant"):
        trials[RAW[1:]].to_csv(tmp_path / f"data/{participant}.csv", index=False)
    (mine := tmp_path / "results/example/my table.csv").write_text("mine")
    done = shell("snakemake --cores 2", tmp_path, environment)
    assert done.returncode == 0, done.stdout
    assert mine.read_text() == "mine"
    assert pd.read_csv(tmp_path / TARGET).n[0] == 5
