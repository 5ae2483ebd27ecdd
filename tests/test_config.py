import pytest
import yaml
from helpers import ROOT

from bayesnav.config import load_study
from bayesnav.core.errors import InputError
from bayesnav.reference import reference, results

LAB = "datasets:\n  lab:\n    kind: cue_combination\n    path: a.csv\n"
PLAN = "plans:\n  next:\n    participants: [10, 20]\n    trials: 10\n    conflict: 0.5\n"


def load(folder, text, **overrides):
    (folder / "config.yaml").write_text(text)
    return load_study([folder / "config.yaml"], overrides)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", 'config.yaml, sead: unknown key. Did you mean "seed"'),
        ("seed: -1", "seed: got '-1'.* greater than or equal to 0"),
        ("seed: 1\nseed: 2", 'line 2: "seed" appears twice'),
        ("datasets:\n\tlab: 1", "line 2: .*not tabs"),
        ("- 1", "must hold keys"),
        (LAB + "    colums: {}", 'datasets.lab.colums: unknown key. Did you mean "columns"'),
        (
            LAB + "    columns: {subject: s}",
            "datasets.lab.columns.subject: unknown key.*participant",
        ),
        (LAB + "    conflict: {rotation: .nan}", "datasets.lab.conflict: .* is no number"),
        (LAB + "    conflict: {rotation: 0}", "datasets.lab.conflict: a conflict of 0"),
        (LAB + "    conflict: {rotation: 1, shift: 1}", "either `rotation`"),
        (LAB + "    conflict: 15", "datasets.lab.conflict: .* takes `key: value` pairs"),
        (LAB + "    conditions: {cue_a: x, cue_b: X}", 'cue_b: "X" also stands for cue_a'),
        (LAB + "    simulate: true", "exactly one of"),
        (LAB + "    exclude: [{where: {participant: 1}}]", r"exclude\[0\].reason: .* required"),
        (LAB + "    exclude: [{when: time, reason: r}]", "is not a test"),
        (LAB.replace("path: a.csv", "source: chen"), "no public source .* chen2017"),
        (LAB.replace("path: a.csv", "source: chen2017/exp9/*"), "matches no file"),
        (LAB.replace("path: a.csv", "simulate: {trials: 9999999}"), "the limit is"),
        (
            LAB.replace("cue_combination", "homing"),
            "datasets.lab.kind: give one of: .*cue_combination",
        ),
        (LAB.replace("lab", "../up"), "a name becomes a folder"),
        (LAB.replace("lab", "Papers"), "is taken"),
        (LAB + "    conflict: {rotation: [15, -15]}", "which trial had which size"),
        (PLAN.replace("0.5", "15") + "    sd_cue_a: 1\n    sd_cue_b: 1", "not as the angle"),
        (PLAN, "plans.next: give `sd_cue_a` and `sd_cue_b`"),
        (PLAN + "    pilot: lab", 'plans.next.pilot: "lab" is no cue-combination dataset'),
        (LAB + PLAN + "    pilot: lab\n    sd_cue_a: 1", "sd_cue_a: the pilot gives this"),
        (PLAN.replace("[10, 20]", "{from: 10, to: 5}"), "participants: write a range as"),
        (LAB + PLAN.replace("next", "LAB") + "    pilot: lab", "is taken"),
    ],
)
def test_a_mistake_names_its_place_and_cure(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


@pytest.mark.parametrize("text", ["", "datasets:\nrooms: {}\nplans:\n"])
def test_everything_has_a_default(tmp_path, text):
    study = load(tmp_path, text)
    assert (study.datasets, study.data_mirrors, study.download) == ({}, ["../shared/data"], True)


def test_yaml_does_not_reinterpret_labels(tmp_path):
    conditions = (
        load(tmp_path, LAB + "    conditions: {cue_a: off, cue_b: 010}").datasets["lab"].conditions
    )
    assert (conditions.cue_a, conditions.cue_b) == (["off"], ["010"])


def test_the_command_line_overrides_the_file(tmp_path):
    study = load(tmp_path, LAB, download=False, datasets={"lab": {"unit": "cm"}})
    assert (study.download, study.datasets["lab"].unit, study.datasets["lab"].path) == (
        False,
        "cm",
        ["a.csv"],
    )


def test_the_example_in_the_readme_is_a_valid_config(tmp_path):
    example = (ROOT / "README.md").read_text(encoding="utf-8").split("```yaml\n")[1].split("```")[0]
    assert load(tmp_path, example).datasets["my_lab"].conflict.rotation == -15


def test_the_reference_is_the_one_that_the_schema_gives():
    assert (ROOT / "docs/reference.md").read_text("utf-8") == reference()


def test_the_shipped_config_of_format_version_1_loads_whole():
    old = ROOT / "tests/version_1/config.yaml"
    study, typed = load_study([old]), yaml.safe_load(old.read_bytes())
    assert list(study.entries) == [
        name for section in ("datasets", "rooms", "plans") for name in typed[section]
    ]
    assert all(
        study.entries[name].model_fields_set == set(entry)
        for name, entry in typed["datasets"].items()
    )


def test_the_page_of_results_is_the_one_that_the_declarations_give():
    page = (ROOT / "docs/results.md").read_text("utf-8")
    assert page == results(page)
