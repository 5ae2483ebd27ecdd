"""Nobody is merged, split or counted twice in silence, and clean data raise no alarm."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import SHARED, needs_shared
from test_formats import KINDS, raw, read
from test_values import reproductions

from bayesnav.api import analyse
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(table, name, drop=()):
    """A file for each value of the columns that `name` has in braces."""
    for path, rows in table.groupby(table.apply(lambda row: name.format(**row), axis=1)):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        separator = "\t" if path.endswith(".tsv") else ","
        rows.drop(columns=list(drop)).to_csv(path, index=False, sep=separator)


def people(kind):
    table = raw(kind)
    table["participant"] = table.participant.map({"007": "P01", "NA": "P02"})
    return table.assign(run=1 + table.groupby("participant").cumcount() % 2)


def results(kind, path, **settings):
    settings |= {"conflict": {"rotation": -15}} if kind == "cue_combination" else {}
    return analyse(kind=kind, path=path, **settings)


BY_NAME = {"participant": "file_name"}


@pytest.mark.parametrize("kind", KINDS)
def test_an_id_in_a_folder_is_not_merged_by_the_files_name(kind):
    write(people(kind).rename(columns={"participant": "ppid"}), "data/{ppid}/S001/trials.csv")
    with pytest.raises(InputError, match=r"2 ids in the column \"ppid\". Set .* to ppid"):
        read(kind, "data/**/*.csv", columns=BY_NAME)
    by_column = read(kind, "data/**/*.csv", columns={"participant": "ppid"})
    pd.testing.assert_frame_equal(read(kind, "./data/{participant}/*/trials.csv"), by_column)
    assert set(by_column.participant) == {"P01", "P02"}


@pytest.mark.parametrize("kind", KINDS)
def test_runs_are_one_persons_with_a_path_field(kind):
    write(people(kind), "sub-{participant}_run-{run}.tsv", drop=["participant"])
    found = results(kind, "sub-{participant}_run-*.tsv")
    assert (
        found["trials"].participant.value_counts().to_dict()
        == people(kind).participant.value_counts().to_dict()
    )
    assert not found.notices


def test_runs_that_would_count_as_people_are_named_without_their_files():
    table = reproductions([5, 10, 15], decimals=2).assign(run=lambda t: t.trial // 30)
    write(table, "Anna{participant}_run-{run}.csv", drop=["participant"])
    (notice,) = results("magnitude", "*.csv", columns=BY_NAME).notices
    assert "8 participants differ only in a session" in notice
    assert "Anna" not in notice
    assert not results("magnitude", "*.csv", columns=BY_NAME, confirmed="separate_people").notices


@pytest.mark.parametrize("kind", KINDS)
def test_one_id_in_two_groups_stops_until_the_path_names_the_group(kind):
    table = people(kind)
    table = table.assign(age=table.participant.map({"P01": "old", "P02": "young"}), participant=1)
    write(table, "{age}_1.csv", drop=["age"])
    with pytest.raises(InputError, match=r"old_1\.csv and young_1\.csv both hold participant"):
        read(kind, "*.csv")
    sizes = read(kind, "{group}_*.csv").group.value_counts()
    assert sizes.to_dict() == table.age.value_counts().to_dict()


def test_numbered_files_with_one_id_are_doubted_until_they_are_called_sessions():
    write(
        reproductions([5, 10], decimals=2).assign(n=lambda t: t.trial // 30),
        "P{participant}_{n}.csv",
    )
    assert "count as one person's sessions" in results("magnitude", "*.csv").notices[0]
    assert not results("magnitude", "*_{session}.csv").notices
    assert not results("magnitude", "*.csv", confirmed=["same_people"]).notices


def test_a_constant_id_does_not_merge_the_people_of_a_file():
    table = people("cue_combination").rename(columns={"participant": "VPCode"})
    write(table, "all.csv")
    with pytest.raises(InputError, match='2 ids in the column "VPCode"'):
        read("cue_combination", "all.csv", columns={"participant": 1})


def test_a_source_takes_path_fields_too(tmp_path):
    table = reproductions([5, 10], decimals=2).assign(age=lambda t: t.participant % 2)
    write(table, "resources/lab/age{age}/s{participant}.csv", drop=["participant", "age"])
    root = Path("resources/lab")
    files = {
        path.relative_to(root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in root.rglob("*.csv")
    }
    select = "age{group}/s{participant}.csv"
    source = {"name": "lab", "url": "http://unused.invalid", "files": files, "select": select}
    trials = analyse(kind="magnitude", source=source)["trials"]
    assert dict(zip(trials.participant, trials.group, strict=True)) == dict(
        zip("0123", "0101", strict=True)
    )


def shuffled(table):
    return table.sample(frac=1, random_state=0)


COPIES = {
    "every row twice": lambda t, own: pd.concat([t, t]),
    "every row twice, sorted": lambda t, own: pd.concat([t, t]).sort_index(),
    "a part": lambda t, own: pd.concat([t, own[:10]]),
    "another id": lambda t, own: pd.concat([t, own.assign(participant="new")]),
    "another order": lambda t, own: pd.concat([t, shuffled(own).assign(participant="new")]),
    "another order, less two": lambda t, own: pd.concat(
        [t, shuffled(own)[2:].assign(participant="new")]
    ),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_stops_and_names_both_places(kind, copy):
    table = raw(kind)
    COPIES[copy](table, table[table.participant == "007"]).to_csv("t.csv", index=False)
    with pytest.raises(InputError, match=r"t\.csv, line \d+ .* copy .* from t\.csv, line \d+"):
        read(kind, "t.csv")


@pytest.mark.parametrize("order", [pd.DataFrame.copy, shuffled])
def test_a_copy_of_rounded_responses_is_found_and_the_advice_removes_it(order):
    table = reproductions([20, 30, 40, 50], people=20, trials=120)
    pd.concat([table, order(table[:120]).assign(participant=20)]).to_csv("t.csv", index=False)
    with pytest.raises(InputError, match=r"participant 20\) starts a copy .*participant 0\)"):
        read("magnitude", "t.csv")
    trials = read("magnitude", "t.csv", exclude=[{"where": {"participant": 20}, "reason": "copy"}])
    assert trials.response[trials.excluded == ""].tolist() == table.response.tolist()
    assert (read("magnitude", "t.csv", confirmed=["repeats"]).excluded == "").all()


def test_one_row_logged_twice_gets_a_notice():
    table = people("cue_combination")
    pd.concat([table, table[5:6]]).sort_index().to_csv("t.csv", index=False)
    assert "1 trial(s) repeat the row above" in results("cue_combination", "t.csv").notices[0]


STIMULI = [
    [5, 10, 15, 20],
    [33, 66, 99],
    [10, 20, 99],
    [333, 666, 999],
    [777, 888, 999],
    np.arange(100, 1100),
    np.arange(4, 12),
    np.linspace(1, 3, 997),
]


def clean(seed):
    """A design, a precision and a rounding at random. Some people may be exactly right."""
    rng = generator(seed, "clean")
    count, trials = rng.choice([2, 3, 10, 150], p=[0.3, 0.3, 0.3, 0.1]), rng.choice([24, 96])
    stimuli = np.array(STIMULI[seed % len(STIMULI)])
    shown = rng.choice(stimuli, (rng.choice([1, count]), trials)) * np.ones((count, 1))
    shown = np.sort(shown) if rng.random() < 0.3 else shown
    step = 10 ** np.floor(np.log10(np.ptp(stimuli) / rng.choice([5, 50, 5000])))
    noise = rng.choice([0.003, 0.03, 0.15]) * rng.lognormal(0, 0.5, (count, 1))
    given = (np.round(shown * rng.lognormal(0, noise, shown.shape) / step) * step).round(6)
    given = np.where(rng.random((count, 1)) < rng.choice([0, 0.5]), shown, given)
    table = pd.DataFrame({"stimulus": shown.ravel(), "response": given.ravel()})
    return table.assign(participant=table.index // trials, trial=table.index % trials, condition=1)


@pytest.mark.parametrize("seed", range(64))
def test_clean_reproductions_raise_no_alarm(seed):
    assert not analyse(clean(seed), kind="magnitude", d0=0.01).notices


@pytest.mark.parametrize("seed", range(24))
def test_clean_rounded_positions_about_minus_1_or_99_raise_no_alarm(seed):
    rng = generator(seed, "positions")
    targets = [[-1], [-1, 0, 1], [-99, 0, 99], [99], [-9, 9], [-1, 5, 10]][seed % 6]
    table = pd.DataFrame({"target": np.tile(rng.choice(targets, 60), 8)})
    table["response"] = rng.normal(table.target, rng.choice([1.5, 5])).round(rng.integers(3))
    table["condition"] = np.resize(["cue_a", "cue_b", "combined"], len(table))
    assert not analyse(table.assign(participant=table.index // 60), kind="cue_combination").notices


@pytest.mark.parametrize(
    "name", ["P{participant}_day{n}.csv", "P{participant}/S00{n}/trial_results.csv"]
)
def test_several_sessions_a_person_raise_no_alarm(name):
    write(reproductions([5, 10, 15]).assign(n=lambda t: 1 + t.trial // 20), name)
    found = results("magnitude", "**/*.csv", d0=0.1)
    assert not found.notices
    assert found["trials"].participant.nunique() == 4


@needs_shared
def test_the_two_groups_of_a_public_experiment_share_numbers():
    header = "id gender trial elapsed condition moved p1 p2 p3 x z dx dz x0 z0 stop_x stop_z rt"
    found = results(
        "cue_combination",
        str(SHARED / "data/chen2017/exp2/{group}_s{participant}.dat"),
        header=header.split(),
        columns={
            "target_x": "x + dx",
            "target_y": "z + dz",
            "response_x": "stop_x",
            "response_y": "stop_z",
        },
        conditions={"cue_a": 1, "cue_b": 2, "combined": 3, "conflict": 4},
    )
    assert found["trials"].groupby("group").participant.nunique().tolist() == [20, 20]
    assert not found.notices


@needs_shared
def test_two_public_experiments_in_one_file_are_not_merged_in_silence():
    settings = {
        "kind": "cue_combination",
        "path": str(SHARED / "data/dewinkel2017/deWinkel2017data.mat"),
        "sheet": "Mat",
        "header": ["order", "condition", "profile", "visual", "inertial", "heading", "flag"],
        "conditions": {"cue_a": 1, "cue_b": 2, "combined": 3},
        "circular": True,
    }
    columns = {
        "participant": "Subject",
        "target": "57.29578 * (visual * (condition == 1) + inertial * (condition > 1))",
        "response": "57.29578 * heading",
    }
    assert "one person's sessions" in analyse(columns=columns, **settings).notices[0]
    assert not analyse(columns=columns | {"group": "Experiment"}, **settings).notices
