"""Users' files are never harmed, and exit 0 means that what was asked for is current."""

import json
import os
import shutil

import pandas as pd
import pytest
from helpers import RAW, copy_of_code, simulated, snakemake, write_config

from bayesnav.api import analyse

LAB = {"kind": "cue_combination", "path": "**/*.csv", "conflict": {"rotation": -15}}
TABLE = "results/lab/single_cues.csv"


def write_lab(folder, **changes):
    write_config(folder, datasets={"lab": LAB | changes})
    if not (file := folder / "PRIVATE name.csv").exists():
        simulated(participants=5, trials=8)[RAW].to_csv(file, index=False)


def snapshot(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and ".snakemake" not in p.parts)
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def sds(folder):
    return pd.read_csv(folder / TABLE).sd_cue_a


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    write_lab(folder := tmp_path_factory.mktemp("finished"))
    snakemake(folder, TABLE)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "study")


@pytest.mark.parametrize(
    "name", ["lab/trials.csv", "lab/figures/thesis.svg", "index.html", "logs/lab/ingest.log"]
)
def test_a_file_that_we_did_not_write_stops_the_run_and_stays(tmp_path, name):
    write_lab(tmp_path, path="*.csv")
    (mine := tmp_path / "results" / name).parent.mkdir(parents=True)
    mine.write_text("mine")
    before = snapshot(tmp_path)
    terminal = snakemake(tmp_path, "--forceall", succeeds=False)
    assert mine.name in terminal
    assert ".smk" not in terminal
    assert snapshot(tmp_path) == before


def test_an_input_among_its_own_outputs_stops_the_run(study):
    write_lab(study, path="results/lab/trials.csv")
    before = snapshot(study)
    assert "is an input of lab" in snakemake(study, succeeds=False)
    assert snapshot(study) == before


def test_a_result_that_was_edited_is_neither_used_nor_replaced(study):
    (study / "results/lab/trials.csv").write_text("my notes")
    write_lab(study, path="*.csv")
    assert "changed since" in snakemake(study, TABLE, succeeds=False)
    assert (study / "results/lab/trials.csv").read_text() == "my notes"


def test_a_glob_skips_our_results_and_nothing_reruns_without_snakemakes_records(study):
    shutil.rmtree(study / ".snakemake")
    before = snapshot(study)
    assert "Nothing to be done" in snakemake(study, TABLE)
    assert snapshot(study) == before


def test_new_settings_are_seen_without_snakemakes_records_and_whatever_the_dates(study):
    old = sds(study)
    shutil.rmtree(study / ".snakemake")
    for path in (study / "results").rglob("*"):
        os.utime(path, (2**31 - 1, 2**31 - 1))
    write_lab(study, variance_divisor="n - 1", columns={"pool": "row_number % 2"})
    snakemake(study, TABLE)
    assert (sds(study) != old).all()


def test_one_table_after_a_failed_job_is_made_anew(study):
    (mine := study / "results/lab/notes to self.txt").write_text("mine")
    old, dated = sds(study), mine.stat().st_mtime_ns
    write_lab(study, columns={"response_x": "absent"})
    for quiet in ([], ["--quiet", "all"]):
        assert 'no column "absent"' in snakemake(study, TABLE, *quiet, succeeds=False)
        assert "failed for: lab" in (study / "results/index.html").read_text("utf-8")
    write_lab(study, columns={"response_x": "2 * response_x - target_x"})
    snakemake(study, TABLE)
    assert (sds(study) != old).all()
    assert mine.stat().st_mtime_ns == dated


def test_code_that_changes_to_an_older_date_is_seen(study, tmp_path):
    code = copy_of_code(tmp_path)
    settings = {"root": code, "PYTHONPATH": str(code / "workflow")}
    assert "Nothing to be done" in snakemake(study, TABLE, **settings)
    script = code / "workflow/scripts/fit_single_cues.py"
    script.write_text(script.read_text().replace('job.read("trials")', 'job.read("trials")[32:]'))
    os.utime(script, (1, 1))
    snakemake(study, TABLE, **settings)
    assert len(sds(study)) == 4


def test_a_renamed_datasets_folder_is_marked_until_it_comes_back(study):
    write_config(study, datasets={"new": LAB})
    snakemake(study, "results/new/trials.csv")
    assert "out of date" in (study / "results/lab/OUTDATED.txt").read_text()
    assert "out of date" in snakemake(study, TABLE, succeeds=False)
    write_lab(study)
    snakemake(study, "results/lab/cue_weights.csv")
    assert not (study / "results/lab/OUTDATED.txt").exists()


def test_a_cluster_job_gets_the_settings_that_the_run_began_with(tmp_path):
    """It is started as Snakemake starts one, without --replace-workflow-config."""
    write_lab(tmp_path, outlier_fence=0.1)
    write_config(tmp_path / "other", datasets={"lab": LAB})
    other = ["--configfile", "other/config.yaml"]
    snakemake(tmp_path, "results/lab/trials.csv", "--dry-run", "--replace-workflow-config", *other)
    (settled,) = tmp_path.glob(".snakemake/bayesnav/study-*.json")
    snakemake(tmp_path, "results/lab/trials.csv", *other, BAYESNAV_STUDY=str(settled))
    assert pd.read_csv(tmp_path / "results/lab/trials.csv").excluded.count() < 5


def test_a_likely_mistake_withholds_the_verdict_until_it_is_confirmed(tmp_path):
    write_lab(tmp_path, conflict={"rotation": 15})
    assert "withheld" in snakemake(tmp_path, "all", "papers")
    for page in ("index.html", "lab/report.html", "papers/mcnamara_chen_2022/report.html"):
        text = (tmp_path / "results" / page).read_text("utf-8")
        assert "confirmed: [conflict]" in text
        assert "95% interval 0" not in text
    saved = pd.read_csv(tmp_path / "results/lab/calibrated.csv").iloc[0]
    assert (saved.verdict, saved.withheld, pd.isna(saved.p_value)) == ("withheld", "conflict", True)

    entry = LAB | {"path": str(tmp_path / "*.csv"), "conflict": {"rotation": 15}}
    assert analyse(**entry)["calibrated"].verdict[0] == "withheld"
    assert analyse(**entry, confirmed="conflict")["calibrated"].verdict[0] != "withheld"


def test_no_page_shows_a_files_name(tmp_path):
    exclude = [
        {"where": {"file_name": "PRIVATE name", "participant": "simulated_01"}, "reason": "ill"},
        {"where": {"who": "PRIVATE", "participant": "simulated_01"}, "reason": "ill"},
    ]
    write_lab(tmp_path, path="{who} *.csv", exclude=exclude)
    (tmp_path / "PRIVATE aborted.csv").write_text(",".join(RAW))
    assert "PRIVATE aborted" in snakemake(tmp_path)
    shown = [
        p for p in (tmp_path / "results").rglob("*") if p.suffix in (".html", ".ipynb", ".pdf")
    ]
    assert len(shown) > 10
    for path in shown:
        assert b"PRIVATE" not in path.read_bytes()
        assert tmp_path.name.encode() not in path.read_bytes()
    record = json.loads((tmp_path / "results/lab/provenance.json").read_bytes())
    assert "PRIVATE name.csv" in record["files"]


def test_results_that_come_back_from_a_backup_are_made_anew(study, tmp_path):
    shutil.copytree(study / "results", tmp_path / "backup")
    write_lab(study, columns={"response_x": "2 * response_x - target_x"})
    snakemake(study, TABLE)
    new = sds(study)
    shutil.rmtree(study / "results")
    shutil.copytree(tmp_path / "backup", study / "results", copy_function=shutil.copy)
    snakemake(study, TABLE)
    assert (sds(study) == new).all()


def test_a_users_file_dated_1970_is_still_theirs(tmp_path):
    write_lab(tmp_path, path="*.csv")
    (mine := tmp_path / "results/lab/trials.csv").parent.mkdir(parents=True)
    mine.write_text("mine")
    os.utime(mine, (1, 1))
    snakemake(tmp_path, TABLE, succeeds=False)
    assert mine.read_text() == "mine"
