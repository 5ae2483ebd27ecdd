"""Workbooks and MATLAB files give what the clean text file gives, for every kind."""

import tracemalloc

import matio
import numpy as np
import pandas as pd
import pytest
import xlwt
import yaml
from scipy import sparse
from scipy.io import savemat

from bayesnav.api import analyse
from bayesnav.core.errors import InputError
from bayesnav.ingest import sheets
from bayesnav.ingest.inspection import inspect

KINDS = {
    "cue_combination": {"participants": 2, "trials": 4},
    "causal_inference": {"participants": 2, "repeats": 1},
    "magnitude": {"participants": 2, "trials": 12},
    "triangle": {"participants": 2},
    "pointing": {
        "participants": 2,
        "blocks": 1,
        "trials": 12,
        "control_trials": 8,
        "n_dots": [2, 8],
    },
}


def raw(kind):
    table = analyse(kind=kind, simulate=KINDS[kind])["trials"].round(4)
    table["participant"] = table.participant.map({"simulated_01": "007", "simulated_02": "NA"})
    derived = "true_|error_|conflict_|homing_|excluded|simulated|sequence|wild|group|pool"
    return table.loc[:, ~table.columns.str.match(derived)]


def read(kind, path, **settings):
    settings |= {"conflict": {"rotation": -15}} if kind == "cue_combination" else {}
    return analyse(kind=kind, path=str(path), **settings)["trials"].drop(columns=["file", "line"])


def as_xlsx(table, path):
    with pd.ExcelWriter(path := path.with_suffix(".xlsx")) as book:
        pd.DataFrame({"Notes": ["about this study"]}).to_excel(book, sheet_name="Read me")
        table.to_excel(book, sheet_name="Trials", index=False, startrow=2, startcol=1)
        book.sheets["Trials"]["B1"] = "Spring term"
    return path


def as_xls(table, path):
    sheet = (book := xlwt.Workbook()).add_sheet("Trials")
    for (row, column), value in np.ndenumerate(np.vstack([table.columns, table.astype(object)])):
        sheet.write(row, column, None if pd.isna(value) else value)
    book.save(path := path.with_suffix(".xls"))
    return path


def columns_of(table):
    return {name: column.to_numpy() for name, column in table.items()}


def as_mat(arrange):
    def save(table, path):
        savemat(path := path.with_suffix(".mat"), arrange(table))
        return path

    return save


def as_matlab_table(table, path):
    matio.save_to_mat(str(path := path.with_suffix(".mat")), {"T": table.reset_index(drop=True)})
    return path


def as_european(table, path):
    table.rename(columns=str.upper).to_csv(
        path, index=False, sep=";", decimal=",", na_rep="N/A", encoding="utf-16"
    )
    return path


FORMS = {
    "xlsx": as_xlsx,
    "xls": as_xls,
    "european": as_european,
    "variables": as_mat(columns_of),
    "struct": as_mat(lambda table: {"data": columns_of(table), "fs": 60}),
    "struct a trial": as_mat(lambda table: {"trials": table.to_records(index=False)}),
    "struct a participant": as_mat(
        lambda table: {
            "people": np.array(
                [
                    columns_of(own) | {"participant": who}
                    for who, own in table.groupby("participant")
                ]
            )
        }
    ),
    "table": as_matlab_table,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_form_reads_like_the_clean_file(tmp_path, kind, form):
    table = raw(kind).sort_values("participant", kind="stable")
    table.to_csv(tmp_path / "clean.csv", index=False)
    saved = read(kind, FORMS[form](table, tmp_path / "saved.csv"))
    pd.testing.assert_frame_equal(saved, read(kind, tmp_path / "clean.csv"))
    assert set(saved.participant) == {"007", "NA"}


def test_plain_matrices_take_a_header_and_their_id_from_the_files_name(tmp_path):
    table, header = (
        raw("magnitude").query("condition == 'visual'"),
        ["trial", "stimulus", "response"],
    )
    for who, own in table.groupby("participant"):
        savemat(tmp_path / f"{who}.mat", {"m": own[header].to_numpy(), "screen": np.eye(2)})
    settings = {"columns": {"participant": "file_name", "condition": 1}, "header": header}
    trials = read("magnitude", tmp_path / "*.mat", **settings)
    assert (
        trials[["participant", *header]].to_numpy().tolist()
        == table[["participant", *header]].to_numpy().tolist()
    )
    savemat(tmp_path / "short.mat", {"m": np.ones((9, 2))})
    with pytest.raises(InputError, match=r"short\.mat: m has 2 columns, but `header` names 3"):
        read("magnitude", tmp_path / "*.mat", **settings)


def test_two_sheets_of_trials_are_never_chosen_between_in_silence(tmp_path):
    table, path = raw("magnitude"), tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        for who, own in table.groupby("participant"):
            own.drop(columns="participant").to_excel(book, sheet_name=who, index=False)
    by_sheet = {"columns": {"participant": "sheet_name"}}
    with pytest.raises(InputError, match="may have trials in: 007, NA"):
        read("magnitude", path, **by_sheet)
    with pytest.raises(InputError, match=r'has no "008"\. It has: 007, NA'):
        read("magnitude", path, sheet="008", **by_sheet)
    assert set(read("magnitude", path, sheet="na", **by_sheet).participant) == {"NA"}
    assert len(read("magnitude", path, sheet="*", **by_sheet)) == len(table)


def test_a_fault_in_a_workbook_names_its_sheet_and_row(tmp_path):
    table = raw("magnitude").astype({"response": object})
    table.loc[3, "response"] = "too late"
    with pytest.raises(InputError, match='sheet Trials, line 7: "too late" in column "response"'):
        read("magnitude", as_xlsx(table, tmp_path / "a"))


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".mat", ".npz"])
def test_a_damaged_file_is_named(tmp_path, suffix):
    (path := tmp_path / f"a{suffix}").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="cannot be read as"):
        read("magnitude", path)


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    table = raw("magnitude")
    monkeypatch.setattr(sheets, "MOST_ROWS", 50)
    with pytest.raises(InputError, match="limit of 50 rows"):
        analyse(table, kind="magnitude")


@pytest.mark.parametrize("form", ["xlsx", "european", "struct"])
@pytest.mark.parametrize("kind", KINDS)
def test_inspect_drafts_an_entry_that_reads_the_file(tmp_path, kind, form):
    path = FORMS[form](
        raw(kind).rename(columns={"participant": "Subj"}), tmp_path / "my lab [1].csv"
    )
    shown = inspect(path)
    (entry,) = yaml.safe_load(shown[shown.index("# For config") :])["datasets"].values()
    assert entry.pop("kind") == kind
    assert f"{len(raw(kind))} rows" in shown
    assert set(read(kind, **entry).participant) == {"007", "NA"}


def test_inspect_names_the_columns_of_a_file_without_a_header(tmp_path):
    (path := tmp_path / "s01.dat").write_text("1\t2,5\t1\n2\t4,5\t6\n")
    shown = inspect(path, "magnitude")
    assert "2 rows" in shown
    assert "header: [column_1, column_2, column_3]" in shown
    assert "column_2: numbers: 2,5, 4,5" in shown


def as_json(table, path, **options):
    table.to_json(path := path.with_suffix(".json"), orient="records", **options)
    return path


def as_r_table(table, path):
    table.replace("", None).set_axis(range(1, len(table) + 1)).to_csv(
        path, sep=" ", index_label=False, na_rep="NA"
    )
    return path


def with_sparse_variable(table, path):
    return as_mat(lambda table: columns_of(table) | {"links": sparse.eye_array(4).tocsc()})(
        table, path
    )


def with_mouse_track(table, path):
    table.assign(track=['[{"x":1,"y":2},' * 20_000] + ["[]"] * (len(table) - 1)).to_csv(
        path, index=False
    )
    return path


ORDINARY = {
    "json": as_json,
    "json lines": lambda table, path: as_json(table, path, lines=True),
    "R": as_r_table,
    "sparse": with_sparse_variable,
    "big cell": with_mouse_track,
}


@pytest.mark.parametrize("form", ORDINARY)
@pytest.mark.parametrize("kind", KINDS)
def test_what_other_programs_write_reads_like_the_clean_file(tmp_path, kind, form):
    (table := raw(kind)).to_csv(tmp_path / "clean.csv", index=False)
    saved = read(kind, ORDINARY[form](table, tmp_path / "saved.csv"))
    pd.testing.assert_frame_equal(saved, read(kind, tmp_path / "clean.csv"))


def test_the_lock_file_of_an_open_workbook_is_ignored(tmp_path):
    path = as_xlsx(raw("magnitude"), tmp_path / "a")
    (tmp_path / "~$a.xlsx").write_bytes(b"\5Anna ")
    pd.testing.assert_frame_equal(read("magnitude", tmp_path / "*.xlsx"), read("magnitude", path))


@pytest.mark.parametrize("left", ["", "participant,instr.started\n", "participant,rt\nP9,1.2\n"])
def test_an_aborted_session_is_named_on_the_terminal_alone(tmp_path, caplog, left):
    (table := raw("magnitude")).to_csv(tmp_path / "whole.csv", index=False)
    (tmp_path / "Anna.csv").write_text(left)
    results = analyse(kind="magnitude", path=str(tmp_path / "*.csv"))
    assert len(results["trials"]) == len(table)
    assert results.notices == ["Skipped 1 file(s) with no trials, as an aborted session leaves."]
    assert "Anna.csv" in caplog.text


def test_a_far_cell_costs_no_memory(tmp_path, monkeypatch):
    table = raw("magnitude")
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        table.to_excel(book, index=False)
        book.sheets["Sheet1"]["ZZ50000"] = "a note"
    monkeypatch.setattr("bayesnav.ingest.workbooks.CalamineWorkbook", None)  # holds every blank
    tracemalloc.start()
    trials = read("magnitude", path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    assert trials.response.dropna().tolist() == table.response.tolist()
