"""A drafted entry, with its CHOOSEs filled in, reads the right people and values."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from test_formats import KINDS, raw
from test_people import study, write  # noqa: F401
from test_psychometric import choices
from test_values import reproductions

from bayesnav.api import analyse
from bayesnav.ingest.inspection import inspect


def draft(file=None, choice="-15"):
    shown = inspect(Path(file or min(Path().rglob("*.*"))))
    config = yaml.safe_load(shown[shown.index("# For config") :].replace("CHOOSE", choice))
    return next(iter(config["datasets"].values()))


def sessions():
    """Six people with two runs each, in two groups whose numbers overlap."""
    table = reproductions([5, 10, 15], decimals=3, people=6, trials=24)
    who, run = table.pop("participant"), 1 + table.trial // 12
    return table.assign(
        who=who,
        code="P0" + who.astype(str),
        number=1 + who % 3,
        age=(who // 3).map({0: "old", 1: "young"}),
        n=run,
        day=10 + 2 * who + run,
        trial=table.trial % 12,
    )


@pytest.mark.parametrize(
    ("name", "id_column", "path"),
    [
        ("d/sub-{code}_task-a_run-{n}_beh.tsv", "", "d/sub-{participant}_task-a_run-*_beh.tsv"),
        (
            "d/sub-{code}/ses-{n}/beh/sub-{code}_ses-{n}.tsv",
            "",
            "d/sub-{participant}/ses-*/beh/sub-{participant}_ses-*.tsv",
        ),
        ("d/{code}/S00{n}/trial_results.csv", "ppid", "d/{participant}/S*/trial_results.csv"),
        ("d/{code}/S00{n}/trial_results.csv", "", "d/{participant}/S*/trial_results.csv"),
        (
            "d/{code}_task_2026-01-{day}_10h00.12.345.csv",
            "participant",
            "d/{participant}_task_*.csv",
        ),
        ("d/{age}/{number}_day{n}.csv", "", "d/{group}/{participant}_day*.csv"),
        ("{age}_{number}_Name{code}_run{n}.csv", "VPCode", "{group}_{participant}_*_run*.csv"),
        ("d/{code}_{age}_run{n}.csv", "", "d/{participant}_{group}_run*.csv"),
        ("d/{code}_{n}.csv", "", "d/{participant}_{session}.csv"),
    ],
)
def test_a_drafted_path_neither_merges_nor_splits_people(name, id_column, path):
    table = sessions()
    own = {id_column: table.number if "{number}" in name else table.code} if id_column else {}
    write(table.assign(**own), name, drop=["who", "code", "number", "age", "n", "day"])
    entry = draft(choice="session")
    assert (entry["kind"], entry["path"]) == ("magnitude", path)
    trials = analyse(**entry)["trials"].sort_values(["group", "participant", "trial"])
    found = {tuple(own) for _, own in trials.groupby(["group", "participant"]).response}
    assert found == {tuple(own) for _, own in table.groupby("who").response}


def test_an_id_that_nobody_changed_gives_way_to_the_path():
    table = reproductions([5, 10, 15], decimals=3)
    write(table.assign(code=table.participant, participant=1), "S{code}.csv", drop=["code"])
    assert analyse(**draft())["trials"].participant.nunique() == 4


def test_files_that_may_not_be_people_are_left_to_the_user():
    table = reproductions([5, 10, 15], people=2).rename(columns={"participant": "Kürzel"})
    write(table, "all.csv")
    assert draft(choice="Kürzel")["columns"]["participant"] == "Kürzel"


def test_a_file_of_many_people_is_not_pooled_with_another_experiment():
    write(reproductions([5, 10, 15]).assign(n=lambda t: t.participant // 2), "exp{n}.csv", ["n"])
    assert draft()["path"] == "exp0.csv"


@pytest.mark.parametrize("heights", [False, True])
def test_z_is_the_floors_second_axis(heights):
    table = raw("cue_combination").assign(start_x=0.25, start_y=0.5)
    names = {name: name.replace("response", "resp").replace("_y", "z") for name in table}
    theirs = table.rename(columns=names | {"participant": "VPCode"})
    theirs = theirs.assign(respy=1.7 + table.response_x / 100, targety=0) if heights else theirs
    theirs.to_csv("t.csv", index=False)
    columns = ["participant", "start_y", "target_y", "response_x", "response_y"]
    assert analyse(**draft())["trials"][columns].to_dict() == table[columns].to_dict()


def test_lists_codes_and_json_are_drafted():
    table = raw("cue_combination")
    table.loc[3, "response_x"] = -999
    points = [
        [x, 0, y] for x, y in zip(table.pop("response_x"), table.pop("response_y"), strict=True)
    ]
    table.assign(position=points).to_json("t.json", orient="records")
    trials = analyse(**draft())["trials"]
    assert trials.excluded[3] == "no value for response_x"
    assert trials.response_y.tolist() == [point[2] for point in points]


def test_the_last_click_is_drafted_from_psychopys_lists():
    table = raw("cue_combination")
    clicks = {f"mouse.{a}": "[0.5, " + table[f"response_{a}"].astype(str) + "]" for a in "xy"}
    table.drop(columns=["response_x", "response_y"]).assign(**clicks).to_csv("t.csv", index=False)
    assert analyse(**draft())["trials"].response_y.equals(table.response_y)


@pytest.mark.parametrize(("row_names", "trial"), [(True, "row_name"), (False, "row_number")])
def test_without_trials_or_conditions_the_rows_give_the_order(row_names, trial):
    table = reproductions([5, 10, 15])
    table[["participant", "stimulus", "response"]].to_csv("t.csv", index=row_names)
    entry = draft()
    assert entry["columns"] == {"condition": 1, "trial": trial}
    trials = analyse(**entry)["trials"].sort_values(["participant", "trial"])
    assert trials.response.tolist() == table.response.tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_guessed_from_a_file_for_each_person(kind):
    table = raw(kind).replace({"participant": {"007": "s1", "NA": "s2"}})
    write(table, "data/{participant}.csv", drop=["participant"])
    entry = draft()
    assert entry["kind"] == kind
    counts = analyse(**entry)["trials"].participant.value_counts()
    assert counts.to_dict() == table.participant.value_counts().to_dict()


@pytest.mark.parametrize(
    ("codes", "keys"), [(["left", "Right"], []), (["z", "m"], ["right", "left"])]
)
def test_choices_are_drafted_under_the_keys_that_the_config_takes(codes, keys):
    table = choices(people=3)
    table.assign(response=np.take(codes, table.response)).to_csv("t.csv", index=False)
    entry = draft()
    assert list(entry.get("responses", {})) == keys
    entry["responses"] = dict(zip(keys, codes[::-1], strict=False))
    assert analyse(**entry)["trials"].response.sum() == table.response.sum()
