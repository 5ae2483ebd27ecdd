import pandas as pd
import pytest
from helpers import RAW, dataset, ingest, read_with, simulated

from bayesnav.core.errors import InputError
from bayesnav.core.tables import read_table, write_table
from bayesnav.cue_combination.trials import read_trials
from bayesnav.ingest import files

CLEAN = """participant,condition,target,response
007,cue_a,1.5,2.25
Zoë,cue_b,1.5,-0.75
NA,combined,3,4
"""
VALUES = ["participant", "condition", "target", "response", "excluded"]
AS_SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "title and empty rows": "Homing, spring term\nparticipant,all\n\n"
    + CLEAN.replace("\n", "\n,,,\n"),
    "case and spaces": CLEAN.replace("condition", " Condition ").replace("cue_a", "CUE_A "),
    "separator after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, form):
    assert ingest(tmp_path, AS_SAVED[form])[VALUES].to_numpy().tolist() == [
        ["007", "cue_a", 1.5, 2.25, ""],
        ["Zoë", "cue_b", 1.5, -0.75, ""],
        ["NA", "combined", 3, 4, ""],
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2.25", "2,25", "trials.csv, line 2: ragged row: 5 fields, not 4.*ragged_rows"),
        (",-0.75", "", "line 3: ragged row: 3 fields"),
        ("2.25", "far", 'line 2: "far" in column "response" is not a finite number'),
        ("2.25", "inf", 'line 2: "inf" .* is not a finite number'),
        ("2.25", '"2,250"', "line 2: .* could be a decimal or thousands"),
        ("1.5,2.25", '1.500,"2,25"', 'line 2: "1.500" .* could be a decimal or thousands'),
        ("cue_b", "practice", 'line 3: "practice" is not in datasets.lab.conditions'),
        ("cue_b", '"cue_b', "line 3: .* Check its quotes"),
        (
            "participant",
            "subj",
            r"It has: subj, condition, .*\nSet datasets.lab.columns.participant",
        ),
        ("NA,", CLEAN.split()[0] + "\nNA,", "line 4: .* repeats the header"),
        ("participant,", "", "rows have 4 fields, but 3 columns are named"),
        ("target", "Response", "two columns named"),
        ("NA", "zoë", 'line 4: participant "zoë" may or may not be "Zoë"'),
        ("combined", "conflict", "no shift says how cue A moved"),
        (CLEAN, "", "is empty"),
        (CLEAN, CLEAN.split()[0], "no trials"),
        (CLEAN, "PK\3\4\0\0", "not plain text"),
    ],
)
def test_bad_input_names_its_place_and_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        ingest(tmp_path, CLEAN.replace(old, new))


def test_every_row_read_shows_with_its_reason(tmp_path):
    text = (
        "participant,condition,target,response,Reaction time\n1,cue_a,0,1,5\n1,cue_a,0,n/a,5\n"
        "1,practice,0,oops,5\n1,cue_a,0\n\n1,cue_b,0,1,99\n2,cue_b,0,1,99\n"
    )
    exclude = [
        {"where": {"condition": "Practice"}, "reason": "warm-up"},
        {
            "where": {"participant": 1},
            "when": "`reaction time` > 60 and response > 0",
            "reason": "slow",
        },
    ]
    trials = ingest(tmp_path, text, ragged_rows="skip", exclude=exclude)
    assert dict(zip(trials.line, trials.excluded, strict=True)) == {
        2: "",
        3: "no value for response",
        4: "warm-up",
        5: "ragged row: 3 fields, not 5",
        7: "slow",
        8: "",
    }


def test_an_exclusion_with_a_typo_is_refused(tmp_path):
    with pytest.raises(InputError, match=r'no trial has participant "7"\. The values are: 007'):
        ingest(tmp_path, CLEAN, exclude=[{"where": {"participant": 7}, "reason": "ill"}])


def test_codes_formulas_and_a_shared_condition_in_a_headerless_file(tmp_path):
    trials = ingest(
        tmp_path,
        "1\t-2\t0.5\t1\n21.0\t2\t0.25\t1\n22\t2\t0\t1\n",
        header=["code", "post", "jitter", "x-pos"],
        columns={
            "participant": "file_name",
            "condition": "code",
            "group": "code",
            "target": "post + jitter",
            "response": "x-pos",
            "pool": "sign(post)",
        },
        conditions={"cue_a": 1, "cue_b": [21, 22]},
        groups={"still": [1, 21], "spun": [1, 22]},
    )
    assert trials[
        ["line", "participant", "group", "condition", "pool", "target"]
    ].to_numpy().tolist() == [
        [1, "trials", "still", "cue_a", "-1", -1.5],
        [1, "trials", "spun", "cue_a", "-1", -1.5],
        [2, "trials", "still", "cue_b", "1", 2.25],
        [3, "trials", "spun", "cue_b", "1", 2],
    ]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("__import__('os').getpid()", "has no column"),
        ("1 / (target - 3)", "line 4: .* no finite value"),
    ],
)
def test_formulas_are_arithmetic_only(tmp_path, formula, message):
    with pytest.raises(InputError, match=message):
        ingest(tmp_path, CLEAN, columns={"target": formula})


def test_files_may_order_their_columns_differently(tmp_path):
    (tmp_path / "a").write_text("participant,condition,target,response\n1,cue_a,1,2\n")
    (tmp_path / "b").write_text("response;target;condition;participant\n4,5;3;cue_a;2\n")
    trials = read_with(read_trials, {name: tmp_path / name for name in "ab"}, dataset(), "lab")
    assert trials.response.tolist() == [2, 4.5]


def test_a_combined_file_beside_its_parts_is_refused(tmp_path):
    trials = simulated(participants=2)[RAW]
    trials.to_csv(tmp_path / "all")
    trials[trials.participant == "simulated_02"].to_csv(tmp_path / "part")
    with pytest.raises(InputError, match=r"part, line 2 .* copy of the trials from all, line 82"):
        read_with(
            read_trials, {name: tmp_path / name for name in ("all", "part")}, dataset(), "lab"
        )


def test_a_formula_can_match_text_and_names_match_without_spaces(tmp_path):
    text = CLEAN.replace("target", "Target Size")
    columns = {"target": 'target_size * (1 - 2 * (condition == "Cue_B"))'}
    assert ingest(tmp_path, text, columns=columns).target.tolist() == [1.5, -1.5, 3]


def test_no_file_counts_twice_and_huge_ones_are_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a [1].csv", "copy.csv"):
        (tmp_path / name).write_text(CLEAN)
    with pytest.raises(InputError, match="matched twice"):
        files.match_files("lab", ["*.csv", "a [1].csv"])
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(files.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        files.match_files("lab", ["huge"])


def test_labels_survive_a_result_table_and_are_no_formulas_in_it(tmp_path):
    labels = ["007", "NA", "", "=1+1", "@x", "-1", "-a", "'quoted", "a,b"]
    write_table(pd.DataFrame({"participant": labels, "sd": 0.1}), tmp_path / "t.csv")
    assert read_table(tmp_path / "t.csv").participant.tolist() == labels
    assert "\n'=1+1,0.1\n'@x,0.1\n-1,0.1\n'-a," in (tmp_path / "t.csv").read_text()
