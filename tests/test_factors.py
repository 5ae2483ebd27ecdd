"""Factors, covariates and who is who, from files as labs keep them."""

import numpy as np
import pandas as pd
import pytest
from helpers import RAW, simulated
from scipy import stats

from bayesnav.api import analyse
from bayesnav.core.errors import InputError

HOMING = {"kind": "cue_combination", "conflict": {"rotation": -15}}


def cohort(seed, participants=6, **levels):
    trials = simulated(seed, participants=participants, trials=6)[RAW]
    return trials.assign(participant=trials.participant.str[-2:], **levels)


def two_groups(column="group"):
    return pd.concat([cohort(1, **{column: "old"}), cohort(2, **{column: "young"})])


@pytest.mark.parametrize(
    ("varies", "people", "test"), [("between", 12, "Welch"), ("within", 6, "paired")]
)
def test_the_declaration_says_whether_one_id_is_one_person(varies, people, test):
    results = analyse(two_groups("age"), **HOMING, factors={"age": varies})
    assert results["people"].person.nunique() == people
    assert results["contrasts"].test.str.startswith(test).all()
    assert set(results["answers"].query("group == 'all'").n) == {people}


def test_an_undeclared_group_is_compared_only_if_no_id_recurs():
    trials = two_groups()
    unsure = analyse(trials, **HOMING)
    assert unsure["contrasts"].empty
    assert set(unsure["groups"].varies) == {"unknown"}
    apart = analyse(trials.assign(participant=trials.group + trials.participant), **HOMING)
    assert set(apart["contrasts"].test) == {"Welch's t"}


def test_a_wrong_declaration_is_refused():
    trials = two_groups()
    with pytest.raises(InputError, match="no id has two of its levels"):
        analyse(
            trials.assign(participant=trials.group + trials.participant),
            **HOMING,
            factors={"group": "within"},
        )
    shared = trials.assign(group=trials.group.mask(trials.condition == "cue_a", "both"))
    groups = {"a": ["old", "both"], "b": ["young", "both"]}
    with pytest.raises(InputError, match="hold the same people"):
        analyse(shared, **HOMING, groups=groups, factors={"group": "between"})
    results = analyse(shared, **HOMING, groups=groups, factors={"group": "within"})
    row = results["contrasts"].set_index("measure").loc["sd_cue_a"]
    assert (row.note, np.isnan(row.p_value)) == ("both rest on the same trials", True)


def test_factors_come_from_paths_formulas_and_a_bids_table(tmp_path):
    rng = np.random.default_rng(0)
    for day in (1, 2):
        for id, own in cohort(day, 12).groupby("participant"):
            own = own.assign(rt=rng.uniform(1, 3, len(own)).round(2), Block="a")
            own.drop(columns="participant").to_csv(
                tmp_path / f"sub-{id}_day-{day}.tsv", sep="\t", index=False
            )
    ages = [*range(20, 26), *range(70, 76)]
    heights = ["n/a", *(f"1,{60 + n}" for n in range(11))]
    table = {
        "participant_id": [f"sub-{n:02}" for n in range(1, 13)],
        "age": ages,
        "height": heights,
    }
    pd.DataFrame(table).to_csv(tmp_path / "participants.tsv", sep="\t", index=False)
    entry = HOMING | {
        "path": f"{tmp_path}/sub-{{participant}}_day-{{day}}.tsv",
        "participants": f"{tmp_path}/participants.tsv",
        "columns": {"old": "age > 50"},
        "factors": {"old": "between", "day": "within"},
        "covariates": ["age", "height"],
        "keep": ["rt", "block"],
    }
    results = analyse(**entry)
    trials = results["trials"]
    assert set(trials.group) == {f"old {old}, day {day}" for old in "01" for day in "12"}
    assert trials.rt.between(1, 3).all()
    assert set(trials.block) == {"a"}
    assert trials.groupby("participant").age.first().tolist() == ages
    assert trials.height.max() == 1.7
    assert set(results["anovas"].effect) == {"old", "day", "old × day"}
    assert results["covariate_slopes"].groupby("covariate").n.max().tolist() == [12, 11]

    pd.DataFrame(table)[1:].to_csv(tmp_path / "participants.tsv", sep="\t", index=False)
    with pytest.raises(InputError, match='participant "01" is not in'):
        analyse(**entry)


def test_a_code_in_a_covariate_is_caught_and_an_old_person_is_not():
    trials = cohort(1, 24)
    trials["age"] = trials.participant.astype(int).replace(1, 60) + 18
    assert analyse(trials, **HOMING, covariates="age")["covariates"].value.max() == 78
    trials["age"] = trials.age.replace(78, -999)
    with pytest.raises(InputError, match="like a code"):
        analyse(trials, **HOMING, covariates="age")
    declared = analyse(trials, **HOMING, covariates="age", missing=-999)
    assert set(declared["covariate_slopes"].n) == {23}


def test_a_kept_column_cannot_pass_for_one_of_ours():
    with pytest.raises(InputError, match="my_target"):
        analyse(cohort(1, target=3), **HOMING, keep="target")


def test_wide_files_give_what_long_ones_do():
    long = cohort(1).assign(row=lambda t: t.groupby(["participant", "condition"]).cumcount())
    wide = long.pivot(index=["participant", "row", "target_x", "target_y"], columns="condition")
    wide.columns = [f"{condition} {axis[-1]}".title() for axis, condition in wide.columns]
    columns = {"response_x": "x", "response_y": "y"}
    found = analyse(wide, **HOMING, wide=list(long.condition.unique()), columns=columns)
    pd.testing.assert_frame_equal(found["cue_weights"], analyse(long, **HOMING)["cue_weights"])


@pytest.mark.parametrize(
    ("kind", "size"),
    [
        ("magnitude", {"trials": 40}),
        ("triangle", {"repeats": 1}),
        ("pointing", {"trials": 10}),
        ("causal_inference", {"repeats": 1}),
    ],
)
def test_every_kind_compares_its_groups(kind, size):
    trials = analyse(kind=kind, simulate={"participants": 6} | size)["trials"]
    trials["site"] = np.where(trials.participant < "simulated_04", "north", "south")
    more = {"models": ["averaging"]} if kind == "causal_inference" else {}
    results = analyse(trials, kind=kind, factors={"site": "between"}, **more)
    row = results["contrasts"].dropna(subset="p_value").iloc[0]
    own = results["estimates"].query("measure == @row.measure and condition == @row.condition")
    sides = (own.value[own.group == site] for site in ("north", "south"))
    assert row.p_value == pytest.approx(stats.ttest_ind(*sides, equal_var=False).pvalue)


def test_conditions_are_compared_without_being_refitted_apart():
    entry = {"kind": "magnitude", "simulate": {"participants": 5, "trials": 40}}
    plain, compared = analyse(**entry), analyse(**entry, factors={"condition": "within"})
    pd.testing.assert_frame_equal(plain["magnitude_fits"], compared["magnitude_fits"])
    means = plain["magnitude_effects"].groupby("condition").centralising_bias.mean()
    row = compared["contrasts"].query("measure == 'centralising_bias'").iloc[0]
    assert row.difference == pytest.approx(means[row["first"]] - means[row.second])


def test_a_condition_may_be_called_all():
    trials = analyse(kind="magnitude", simulate={"participants": 4, "trials": 30})["trials"]
    trials = trials[["participant", "condition", "trial", "stimulus", "response"]]
    named = trials.replace({"condition": {trials.condition.iloc[0]: "all"}})
    one, other = (
        analyse(own, kind="magnitude", factors={"condition": "within"})["contrasts"]
        for own in (trials, named)
    )
    assert len(one) == len(other) > 0


def test_one_id_for_two_people_needs_two_rows_of_participants(tmp_path):
    people = two_groups("age")[["participant", "age"]].drop_duplicates().assign(person=range(12))
    entry = HOMING | {"factors": {"age": "between"}, "covariates": ["person"]}
    entry["participants"] = str(path := tmp_path / "people.csv")
    people.to_csv(path, index=False)
    assert analyse(two_groups("age"), **entry)["covariates"].value.tolist() == [*range(12)]
    for table, cause in ((people[:6], "is not in"), (people[:6].drop(columns="age"), "two people")):
        table.to_csv(path, index=False)
        with pytest.raises(InputError, match=cause):
            analyse(two_groups("age"), **entry)


def test_a_bayes_factor_is_no_surer_than_welchs_test():
    """No prior can beat the ratio of the best t density to the null's."""
    trials = pd.concat([cohort(1, 30, group="many"), cohort(2, 3, group="few")])
    rows = analyse(trials, **HOMING, factors={"group": "between"})["contrasts"]
    assert (rows.bf <= stats.t.pdf(0, rows.df) / stats.t.pdf(rows.t, rows.df)).all()


def test_a_stray_full_stop_makes_no_new_level():
    trials = two_groups("age").reset_index(drop=True)
    trials.loc[5, "age"] = "Old."
    assert set(analyse(trials, **HOMING, factors={"age": "between"})["groups"].level) == {
        "old",
        "young",
    }


def test_a_number_in_round_brackets_may_be_negative_and_is_refused():
    trials = cohort(1).astype({"response_x": str})
    trials.loc[3, "response_x"] = "(0.26)"
    with pytest.raises(InputError, match="could be negative"):
        analyse(trials, **HOMING)["trials"]
