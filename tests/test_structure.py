"""The shape that docs/development.md describes."""

import re
from graphlib import TopologicalSorter

import pytest

from bayesnav.api import analyse
from bayesnav.config import KINDS
from bayesnav.pipeline.code import PACKAGE, WORKFLOW
from bayesnav.pipeline.papers import PAPERS
from bayesnav.pipeline.steps import STEPS, tables_of


def imports(path):
    return set(re.findall(r"from bayesnav\.(\w+)", path.read_text("utf-8")))


def test_packages_import_in_one_direction():
    graph = {}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).with_suffix("").parts[0]
        graph.setdefault(part, set()).update(imports(path) - {part})
    TopologicalSorter(graph).prepare()  # raises on a cycle
    assert not graph["core"]
    assert not any("pipeline" in graph[kind] for kind in [*STEPS, "rooms", "planning"])


@pytest.mark.parametrize("kind", KINDS.split(", "))
def test_every_kind_has_the_same_parts(kind):
    modules = {path.stem for path in (PACKAGE / kind).glob("*.py")}
    assert modules >= {
        "settings",
        "trials",
        "mistakes",
        "simulate",
        "models",
        "figures",
        "findings",
    }
    made = ["trials"]
    for step in STEPS[kind]:
        assert set(step.reads) <= set(made)
        made += step.writes
    assert len(made) == len(set(made))


def test_every_script_belongs_to_a_rule():
    rules = "".join(path.read_text("utf-8") for path in (WORKFLOW / "workflow/rules").iterdir())
    used = {"draw_rooms", "draw_plan", *re.findall(r'code\("(\w+)"', rules)}
    used -= {"validation"}  # a notebook
    for kind, steps in STEPS.items():
        used |= {f"ingest_{kind}", f"draw_{kind}", *(step.script for step in steps)}
    for key, paper in PAPERS.items():
        used |= {f"draw_{key}", *(step.script for step in paper.steps)}
    assert {path.stem for path in (WORKFLOW / "workflow/scripts").glob("*.py")} == used


def test_the_library_computes_only_what_a_table_needs(monkeypatch):
    monkeypatch.setattr("bayesnav.cue_combination.calibration.conclusions.calibrate", None)
    results = analyse(kind="cue_combination", simulate={"participants": 5})
    assert list(results) == ["trials", *tables_of(STEPS["cue_combination"])]
    assert "calibrated" in results
    assert len(results["variance_models"]) == 1
    with pytest.raises(TypeError, match="not callable"):
        results["calibrated"]
