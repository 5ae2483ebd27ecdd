"""Codes, thousands, lists and choices give the right number or a refusal, in every kind."""

import re
import time

import numpy as np
import pandas as pd
import pytest
import yaml
from test_formats import KINDS, raw, read

from bayesnav.api import analyse
from bayesnav.config import load_study
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError

RESPONSE = {
    "cue_combination": "response_x",
    "causal_inference": "response",
    "magnitude": "response",
    "triangle": "response_distance",
    "pointing": "response_y",
}


def saved(table, folder, **options):
    table.to_csv(path := folder / "trials.csv", index=False, **options)
    return path


def advice(kind, path, key, **settings):
    """The first setting of this name that the refusal offers."""
    with pytest.raises(InputError) as refusal:
        read(kind, path, **settings)
    return yaml.safe_load(re.search(rf"`({key}: .*?)`", str(refusal.value))[1])


@pytest.mark.parametrize("code", [-999, 9999, -99])
@pytest.mark.parametrize("where", ["once", "a whole participant", "most of the column"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_code_stops_and_once_declared_equals_an_empty_cell(tmp_path, kind, where, code):
    table, column = raw(kind), RESPONSE[kind]
    third = table[table.participant == "007"].assign(participant="third")
    table = pd.concat([third.assign(**{column: third[column] * 1.01}), table], ignore_index=True)
    if kind == "magnitude":  # or -99 would lie within the responses' own spread
        table[["stimulus", "response"]] /= 10
    rows = {
        "once": table.index == 1,
        "a whole participant": table.participant == "007",
        "most of the column": table.participant != "NA",
    }[where]
    empty = read(kind, saved(table.assign(**{column: table[column].mask(rows)}), tmp_path))
    path = saved(table.assign(**{column: table[column].mask(rows, code)}), tmp_path)
    cure = advice(kind, path, "missing")
    assert cure == {"missing": {column: [code]}}
    pd.testing.assert_frame_equal(read(kind, path, **cure), empty)
    pd.testing.assert_frame_equal(read(kind, path, missing=[code]), empty)


def reproductions(stimuli, sd=0.1, decimals=0, people=4, trials=60):
    rng = generator(0)
    stimulus = rng.choice(stimuli, people * trials)
    response = (stimulus * rng.lognormal(0, sd, len(stimulus))).round(decimals)
    table = pd.DataFrame({"stimulus": stimulus, "response": response, "condition": "only"})
    return table.assign(participant=table.index // trials, trial=table.index % trials)


@pytest.mark.parametrize(
    ("stimuli", "decimals", "code"),
    [
        ([600, 900, 1200], 0, 999),  # amid the responses, but far commoner than any
        ([5, 10, 25], 0, 99),
        ([5, 10, 15], 2, -1),
        ([5, 10, 15], 2, 5000),  # a lab's own
    ],
)
def test_less_obvious_codes_are_found(tmp_path, stimuli, decimals, code):
    table = reproductions(stimuli, decimals=decimals)
    table.loc[::9, "response"] = code
    assert advice("magnitude", saved(table, tmp_path), "missing")["missing"] == {"response": [code]}


def test_every_suspect_is_named_before_any_can_be_confirmed(tmp_path):
    table = reproductions([5, 10, 15], decimals=2)
    table.loc[3, "response"], table.loc[70, "stimulus"] = 99, 999
    path = saved(table, tmp_path)
    assert advice("magnitude", path, "missing")["missing"] == {"stimulus": [999], "response": [99]}
    trials = read("magnitude", path, missing={"stimulus": [999]}, confirmed=["codes"])
    assert trials.response[3] == 99
    assert trials.excluded[70] == "no value for stimulus"


def test_a_code_is_found_inside_a_formula_and_is_no_trial_number(tmp_path):
    table = reproductions([500, 1000], people=1, trials=1200).rename(columns={"response": "ms"})
    table.loc[3, "ms"] = -999
    path, columns = saved(table, tmp_path), {"response": "ms / 1000", "stimulus": "stimulus / 1000"}
    assert advice("magnitude", path, "missing", columns=columns) == {"missing": {"ms": [-999]}}
    trials = read("magnitude", path, columns=columns, missing=[-999, 999])
    assert trials.trial[999] == 999
    assert trials.response.isna().tolist() == table.ms.isin([-999, 999]).tolist()


def grouped(table, mark):
    numbers = table[["stimulus", "response"]].map(lambda x: f"{x:,.0f}".replace(",", mark))
    return table.assign(**numbers)


@pytest.mark.parametrize("mark", ".,")
def test_the_advice_on_thousands_gives_the_numbers_that_were_meant(tmp_path, mark):
    table = reproductions([400, 900, 2150])
    path = saved(grouped(table, mark), tmp_path, sep=";")
    trials = read("magnitude", path, **advice("magnitude", path, "thousands"))
    assert trials.response.tolist() == table.response.tolist()
    assert set(trials.stimulus) == {400, 900, 2150}


@pytest.mark.parametrize("form", ["1,406.5", "1.406,5", "1 406,5", "1'406.5", "[1406.5]"])
def test_a_number_that_can_mean_only_one_thing_needs_no_setting(tmp_path, form):
    table = reproductions([400, 900, 1400]).astype({"response": int}).astype({"response": object})
    table.loc[0, "response"] = form
    assert read("magnitude", saved(table, tmp_path)).response[0] == 1406.5


def test_one_files_thousands_cast_doubt_on_anothers_decimals(tmp_path):
    table = grouped(reproductions([2000, 3000, 4000]), ".")
    table.loc[0, "response"] = "2.150,5"
    for who, rows in table.groupby("participant"):
        rows.to_csv(tmp_path / f"{who}.csv", index=False)
    cure = advice("magnitude", tmp_path / "*.csv", "thousands")
    assert read("magnitude", tmp_path / "*.csv", **cure).response.min() > 1000


@pytest.mark.parametrize("form", ["({x}, 1.7, {y})", "[{x} 1.7 {y}]", "({x}; 1.7; {y})", "german"])
def test_a_point_in_one_cell_is_read_by_its_elements(tmp_path, form):
    table = raw("cue_combination")
    cell = "({x}, 1.7, {y})" if form == "german" else form
    points = pd.Series(
        [cell.format(x=f"{r.response_x:.4f}", y=f"{r.response_y:.4f}") for r in table.itertuples()]
    )
    path = saved(
        table.assign(pos=points.str.replace(".", ",") if form == "german" else points), tmp_path
    )
    with pytest.raises(InputError, match=r"is a list\. Pick an element"):
        read("cue_combination", path, columns={"response_x": "pos"})
    trials = read(
        "cue_combination", path, columns={"response_x": "pos_1", "response_y": "pos_last"}
    )
    assert trials.response_x.tolist() == table.response_x.tolist()
    assert trials.response_y.tolist() == table.response_y.tolist()


@pytest.mark.parametrize("time_outs", [0, 10])
@pytest.mark.parametrize("kind", ["cue_combination", "causal_inference", "magnitude"])
def test_choices_are_not_taken_for_positions(kind, time_outs):
    table = reproductions([1, 2, 3, 4]).assign(condition="cue_a", report="cue_a")
    table = table.assign(target=table.stimulus, cue_a=table.stimulus, cue_b=2)
    table["response"] = np.where(generator(1).normal(table.stimulus) > 2.5, 2, 1)
    table.loc[table.sample(time_outs, random_state=0).index, "response"] = 0
    with pytest.raises(InputError, match=r"(?s)are choices.*psychometric"):
        analyse(table, kind=kind)


def test_signed_positions_get_no_advice_to_fold_them():
    table = reproductions([-10, 3, 10], decimals=2)
    table["response"] += generator(1).normal(0, 3, len(table))
    with pytest.raises(InputError, match="scale: linear") as refusal:
        analyse(table, kind="magnitude")
    assert "abs(" not in str(refusal.value)
    folded = {"stimulus": "abs(stimulus)", "response": "abs(response)"}
    assert "folds them back" in analyse(table, kind="magnitude", columns=folded).notices[0]


@pytest.mark.parametrize("kind", KINDS)
def test_somebody_who_never_moves_is_left_out(kind):
    table = raw(kind)
    table.loc[table.participant == "007", table.columns.str.match("response(?!_time)")] = 7.5
    settings = {"conflict": {"rotation": -15}} if kind == "cue_combination" else {}
    trials = analyse(table, kind=kind, **settings)["trials"]
    assert set(trials.participant[trials.excluded == ""]) == {"NA"}


NESTED = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
LONG = f"datasets: {{d: {{kind: magnitude, path: a, columns: {{response: x * {'9' * 400}}}}}}}"


@pytest.mark.parametrize(("text", "words"), [(NESTED, "anchors"), (LONG, "too long")], ids="ab")
def test_a_config_that_explodes_gets_a_quick_short_refusal(tmp_path, text, words):
    (path := tmp_path / "config.yaml").write_text(text)
    start = time.process_time()
    with pytest.raises(InputError, match=words) as refusal:
        load_study([path])
    assert time.process_time() - start < 2
    assert len(str(refusal.value)) < 300
