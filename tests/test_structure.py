"""The shape that docs/development.md describes."""

import ast
import json
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pandas as pd
import pytest
from helpers import copy_of_code, snakemake, write_config

from bayesnav.api import analyse
from bayesnav.config import load_study
from bayesnav.core.declarations import PACKAGE, Table, kinds, text
from bayesnav.core.tables import checked, read_table, write_table
from bayesnav.pipeline.code import WORKFLOW, imports, module
from bayesnav.pipeline.graph import Graph
from bayesnav.pipeline.job import Job

GRAPH = Graph(load_study([WORKFLOW / "config.yaml"], {"download": False}))


def test_packages_import_in_one_direction():
    def part(path):
        return path.relative_to(PACKAGE).with_suffix("").parts[0]

    graph = {}
    for path in PACKAGE.rglob("*.py"):
        graph.setdefault(part(path), set()).update(set(map(part, imports(path))) - {part(path)})
    TopologicalSorter(graph).prepare()  # raises on a cycle
    assert not graph["core"]
    for path in PACKAGE.glob("*/kind.py"):
        assert not {"pipeline", "papers"} & graph[part(path)]


def test_a_job_knows_every_import_that_pythons_parser_finds():
    for path in (WORKFLOW / "workflow").rglob("*.py"):
        names = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = getattr(node, "module", "")
                names |= {start, *(f"{start}.{own.name}".strip(".") for own in node.names)}
        ours = (module(name) for name in names if name.startswith("bayesnav."))
        assert set(imports(path)) == {own for own in ours if own.is_file()}, path


def test_starting_a_run_imports_no_numpy():
    code = "import sys, bayesnav.pipeline.closing; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_step_has_a_rule_written_out_and_every_script_a_step():
    rules = "".join(path.read_text("utf-8") for path in (WORKFLOW / "workflow/rules").iterdir())
    steps = {task.step.name for task in GRAPH.tasks}
    assert set(re.findall(r"^rule (\w+):", rules, re.MULTILINE)) == steps | {
        "validate",
        "benchmark",
        "papers",
    }
    scripts = {path.stem for path in (WORKFLOW / "workflow/scripts").glob("*.py")}
    assert scripts == {task.script or task.step.name for task in GRAPH.tasks}


def test_only_ingestion_imports_the_readers():
    reading = {
        task.step.name for task in GRAPH.tasks if PACKAGE / "ingest/matlab.py" in task.source_files
    }
    assert reading == {"ingest", "prepare_rooms", "time_tasks"}


def test_no_fitting_step_imports_a_report():
    fitting = [
        task for task in GRAPH.tasks if task.settings and task.step.name not in ("record", "draw")
    ]
    assert not {path for task in fitting for path in task.source_files if "reports" in path.parts}


def test_a_step_gets_only_the_settings_that_it_declares():
    task = next(task for task in GRAPH.tasks if task.step.name == "fit_two_stage")
    settings = Job("fit_two_stage", task.analysis, "", [], [], {"d0": 0.5}).settings
    assert settings.d0 == 0.5
    with pytest.raises(AttributeError, match="title"):
        _ = settings.title
    for kind in kinds().values():
        for step in kind.steps:
            assert set(step.settings) <= set(kind.settings.model_fields) - {"title"}


def test_a_columns_type_is_the_declared_one(tmp_path):
    table = pd.DataFrame({"level": [0.5], "loss": [2], "size": ["007"]})
    declared = Table("t", "", "", {"level": "Level", "loss": "Loss", "size": text("Size")})
    write_table(checked(table, declared), tmp_path / "t.csv")
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv", declared), table)
    with pytest.raises(LookupError, match="does not declare"):
        checked(table.assign(other=1), declared)
    with pytest.raises(TypeError, match=r"t\.level"):
        checked(table.assign(level="high"), declared)


NEW_KIND = {
    "workflow/bayesnav/counting/__init__.py": "",
    "workflow/bayesnav/counting/kind.py": """
from typing import Literal
from bayesnav.core.declarations import Kind, Step, Table
from bayesnav.ingest.declarations import ingestion, trials_table
from bayesnav.ingest.settings import Dataset

class Counting(Dataset):
    LABELS, NUMBERS = ("group", "participant", "condition"), ("response",)
    kind: Literal["counting"]
    factor: float = 1

TRIALS, MEANS = trials_table(Counting, {}), Table("means", "", "participant", {"level": "Mean"})
CALLS = dict(read="parts:read", simulate="parts:read", screen="parts:screen", check="parts:none")
COUNT = Step("count", [TRIALS], [MEANS], ["factor"])
KIND = Kind(
    name="counting",
    settings=Counting,
    draw="bayesnav.counting.parts:none",
    story="bayesnav.counting.story:STORY",
    steps=[ingestion("counting", TRIALS, [], **CALLS), COUNT],
)
""",
    "workflow/bayesnav/counting/parts.py": """
from bayesnav.ingest.trials import tidy_trials
read = lambda raw, dataset, name: tidy_trials(raw, dataset, name, ["response"], {})
screen = lambda trials, *_: trials
none = lambda *_: []
""",
    "workflow/bayesnav/counting/story.py": """
from bayesnav.counting.parts import none
from bayesnav.reports.story import Story
STORY = Story(task=str, headline=str, methods=none, results=none, tables=none, references=none)
""",
    "workflow/scripts/count.py": """
def main(job):
    means = job.read("trials").groupby("participant").response.mean() * job.settings.factor
    job.write(means=means.reset_index(name="level"))
""",
    "workflow/rules/counting.smk": """
rule count:
    input: reads("count")
    output: writes("count")
    log: log_of("count")
    shell: RUN
""",
}


def test_a_new_kind_needs_only_files_of_its_own(tmp_path):
    code = copy_of_code(tmp_path)
    (code / "workflow/bayesnav/counting").mkdir()
    for name, source in NEW_KIND.items():
        (code / name).write_text(source)
    notebook = json.loads((code / "notebooks/withheld.ipynb").read_bytes())
    notebook["cells"][2]["source"] = 'results.table("means", "", "participant level")'
    (code / "notebooks/counting.ipynb").write_text(json.dumps(notebook))

    write_config(tmp_path, datasets={"lab": {"kind": "counting", "path": "a.csv", "factor": 10}})
    (tmp_path / "a.csv").write_text("participant,condition,response\nA,x,1\nA,x,4\n")
    snakemake(tmp_path, root=code, PYTHONPATH=str(code / "workflow"))
    assert ">25<" in (tmp_path / "results/index.html").read_text("utf-8")


def test_the_library_computes_only_what_a_table_needs(monkeypatch):
    monkeypatch.setattr("bayesnav.cue_combination.calibration.conclusions.calibrate", None)
    results = analyse(kind="cue_combination", simulate={"participants": 5})
    assert list(results) == list(kinds()["cue_combination"].tables)
    assert "calibrated" in results
    assert len(results["variance_models"]) == 1
    with pytest.raises(TypeError, match="not callable"):
        results["calibrated"]
