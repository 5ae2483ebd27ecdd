"""Whole runs on a lab's own small study, as a user makes them."""

import os
import re
import shutil

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import RAW, assert_same_tables, copy_of_code, simulated, snakemake, write_config

from bayesnav.api import analyse

LAB = {
    "kind": "cue_combination",
    "path": "my data/é (1)*.csv",
    "columns": {"participant": "subj"},
    "conflict": {"rotation": -15},
    "title": "<script>alert(1)</script> $(touch ran) {x}",
    "cues": {"cue_a": "$x_$"},
}
LINE = {
    "kind": "cue_combination",
    "simulate": {"participants": 5, "trials": 8},
    "conflict": {"shift": 1},
}
PLAN = {"pilot": "line", "participants": [10, 20], "trials": 10, "conflict": 1, "cohorts": 100}
STUDY_WIDE = {"all", "write_index"}


def write_study(folder, **datasets):
    write_config(folder, datasets={"lab": LAB, "line": LINE} | datasets, plans={"next": PLAN})


def write_data(folder):
    groups = {
        "../up <b>": simulated(1, participants=5, trials=8),
        "=no conflict": simulated(2, participants=3, trials=8).query("condition != 'conflict'"),
        "alone": simulated(3, participants=1, trials=8).query("condition != 'combined'"),
    }
    trials = pd.concat([table[RAW].assign(group=name) for name, table in groups.items()])
    (folder / "my data").mkdir()
    trials.rename(columns={"participant": "subj"}).to_csv(folder / "my data/é (1).csv", index=False)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A finished study, run from a copy of the code that the tests may edit."""
    base = tmp_path_factory.mktemp("a study")
    copy_of_code(base)
    folder = base / "study"
    write_study(folder)
    write_data(folder)
    # None of these may reach a job.
    (folder / "pandas.py").write_text("raise SystemExit('the wrong pandas')")
    (folder / "matplotlibrc").write_text("text.usetex: True\nbackend: QtAgg\nsavefig.dpi: 10")
    (long := base / ("long" * 30)).mkdir()
    assert "Warning" not in run(folder, TMPDIR=str(long))
    return folder


def run(folder, *arguments, **settings):
    code = folder.parent / "code"
    return snakemake(folder, *arguments, root=code, PYTHONPATH=str(code / "workflow"), **settings)


def planned(folder):
    """The rules that a run would execute, and the datasets that it would touch."""
    plan = run(folder, "--dry-run", "--quiet", "host")
    return set(re.findall(r"rule (\w+):", plan)), set(re.findall(r"dataset=(\w+)", plan))


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_promised_tables_have_their_columns(study):
    promised = {
        "cue_weights": "participant sd_cue_a sd_cue_b sd_combined sd_conflict sd_optimal "
        "weight_optimal weight_empirical",
        "calibrated": "r r_low r_high p_value",
        "weighted_loss": "n r bf_standard",
        "variance_models": "p_resampling bf_data_vs_average bf_standard_vs_average",
    }
    for table, columns in promised.items():
        assert (
            pd.read_csv(study / f"results/line/{table}.csv")[["group", *columns.split()]]
            .notna()
            .all(axis=None)
        )


def test_pages_are_self_contained_and_their_links_lead_somewhere(study):
    pages = list((study / "results").rglob("report.html"))
    assert len(pages) == 3  # and none of a paper, which nobody asked for
    for path in [*pages, study / "results/index.html"]:
        html = page(path)
        assert not html.select("script, link, .input_area, .output_stderr")
        assert all(image["src"].startswith("data:") for image in html.select("img"))
        files = (link["href"] for link in html.select("a:not([href^='#'])"))
        assert all((path.parent / file).is_file() for file in files)
        assert not re.search(r"\bnan\b", html.get_text(), re.IGNORECASE)


def test_the_report_says_what_each_group_could_not_support(study):
    text = page(study / "results/lab/report.html").get_text()
    assert "because there are no conflict trials" in text
    assert "because there are fewer than 3 participants" in text


def test_a_plan_takes_its_navigators_from_the_pilot(study):
    text = page(study / "results/next/report.html").get_text()
    assert "Responses are 1-D" in text
    assert "taken from the dataset line" in text


def test_the_library_gives_the_workflows_tables(study):
    assert_same_tables(analyse(**LINE, name="line"), study / "results/line")


def test_users_text_stays_text(study):
    assert page(study / "results/lab/report.html").h1.text == LAB["title"]
    assert not list(study.parent.rglob("ran"))
    assert (study / "results/lab/figures/weights__up_b_.pdf").is_file()
    assert "\n'=no conflict," in (study / "results/lab/cue_weights.csv").read_text()


def test_simulated_participants_are_labelled_and_reproduce_nothing(study):
    assert all(pd.read_csv(path).simulated.all() for path in (study / "results/line").glob("*.csv"))
    assert (
        "Simulated participants"
        in page(study / "results/line/report.html").select_one(".notice").text
    )
    assert "line (simulated)" in page(study / "results/index.html").get_text()
    scorecard = pd.read_csv(study / "results/scorecard.csv").query("basis == 'original data'")
    assert set(scorecard.status) == {"not run"}


def test_snakemakes_own_report_works(study):
    run(study, "--report", "overview.html")
    assert "variability_by_condition" in (study / "overview.html").read_text(encoding="utf-8")


def test_a_change_to_one_dataset_reruns_only_its_jobs_and_the_summaries(study):
    assert planned(study) == (set(), set())
    try:
        write_study(study, line=LINE | {"outlier_fence": 2}, added=LINE)
        rules, datasets = planned(study)
        assert datasets == {"line", "added", "next"}
        assert rules >= STUDY_WIDE
    finally:
        write_study(study)


def test_a_new_title_rewrites_no_table(study):
    try:
        write_study(study, line=LINE | {"title": "New", "unit": "cm", "cues": {"cue_a": "Sun"}})
        assert planned(study)[0] == {"record", "draw", "render"} | STUDY_WIDE
    finally:
        write_study(study)


def test_data_replaced_by_an_older_file_are_noticed(study):
    path = study / "my data/é (1).csv"
    original = path.read_bytes()
    try:
        path.write_bytes(original.replace(b"simulated_01", b"renamed"))
        os.utime(path, (0, 0))
        assert planned(study)[1] == {"lab"}
    finally:
        path.write_bytes(original)


def test_editing_a_model_reruns_what_depends_on_it(study):
    module = study.parent / "code/workflow/bayesnav/cue_combination/published/variability.py"
    original = module.read_bytes()
    try:
        module.write_bytes(original + b"# edited\n")
        rules, _ = planned(study)
        assert {"predict_variability", "average_models", "render"} <= rules
        assert not {"ingest", "fit_single_cues", "fit_weighted_loss"} & rules
    finally:
        module.write_bytes(original)


def test_after_a_failure_old_results_are_redone_or_leave_the_index_with_their_dataset(study):
    folder = shutil.copytree(study, study.parent / "failed")
    write_study(folder, lab=LAB | {"columns": {}})
    run(folder, succeeds=False)
    write_study(folder, lab=LAB | {"outlier_fence": 2})
    assert "ingest" in run(folder, "--dry-run", "results/lab/cue_weights.csv")

    write_config(folder, datasets={"line": LINE})
    run(folder)
    index = (folder / "results/index.html").read_text("utf-8")
    assert "lab/report.html" not in index
    assert "last run failed" not in index
    assert "out of date" in page(folder / "results/lab/report.html").select_one(".notice").text


def test_a_deleted_result_is_made_again(study):
    table = study / "results/line/calibrated.csv"
    aside = table.rename(study / "aside")
    try:
        assert "calibrate" in planned(study)[0]
    finally:
        aside.rename(table)


def test_one_core_and_no_other_dataset_give_the_same_tables(study, tmp_path):
    write_config(tmp_path, datasets={"line": LINE})
    tables = [str(path.relative_to(study)) for path in (study / "results/line").glob("*.csv")]
    snakemake(tmp_path, *tables, cores=1)
    assert all((tmp_path / table).read_bytes() == (study / table).read_bytes() for table in tables)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"colums": {}}, "datasets.lab.colums: unknown key"),
        ({}, "datasets.lab.path: no file matches"),
    ],
)
def test_a_bad_config_stops_the_run_before_any_job(tmp_path, change, message):
    write_study(tmp_path, lab=LAB | change)
    terminal = snakemake(tmp_path, succeeds=False)
    assert message in terminal
    assert not re.search("Traceback|Snakefile|smk", terminal)
    assert not (tmp_path / "results").exists()


def test_bad_data_fails_the_run_in_plain_words_and_spares_the_other_datasets(tmp_path):
    write_study(tmp_path, lab=LAB | {"columns": {}})
    write_data(tmp_path)
    terminal = snakemake(
        tmp_path, "results/lab/trials.csv", "results/next/report.html", succeeds=False
    )
    assert 'lab: my data/é (1).csv has no column "participant"' in "".join(
        terminal.splitlines()[-8:]
    )
    assert "Traceback" not in terminal
    index = page(tmp_path / "results/index.html")
    assert "failed for: lab" in index.get_text()
    assert [link["href"] for link in index.select("main a")] == ["next/report.html"]
    write_study(tmp_path)
    assert "results/lab/report.html" in snakemake(tmp_path, "--dry-run", "--quiet", "host")
