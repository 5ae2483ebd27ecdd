"""The headline's answers, on navigators whose truth is known, and in incomplete designs."""

import numpy as np
import pandas as pd
import pytest
from helpers import RAW, simulated
from statsmodels.stats.weightstats import DescrStatsW

from bayesnav.api import analyse
from bayesnav.core.statistics import mean_estimate
from bayesnav.cue_combination.answers.questions import p_equivalence
from bayesnav.cue_combination.answers.validation import SCENARIOS, validate_answers

HOMING = {"kind": "cue_combination", "conflict": {"rotation": -15}}
QUESTIONS = ["combined", "optimal_precision", "optimal_weight", "pull"]


def answers(results):
    return results["answers"].query("group == 'all'").set_index("question")


@pytest.mark.parametrize(
    ("navigators", "expected"),
    [
        ({}, ["yes", "yes", "yes", "no"]),
        ({"walked": 0.8}, ["yes", "yes", "yes", "no"]),
        ({"better_cue_alone": True}, ["no", "no", "no", "cannot tell"]),
        ({"weight_offset": 0.2}, ["yes", None, "no", None]),
        ({"r": 0.6, "sd_cue_a": 0.5, "sd_cue_b": 0.5}, [None, "no", "yes", "yes"]),
        ({"participants": 5, "trials": 5}, [None, "cannot tell", "cannot tell", "cannot tell"]),
    ],
)
def test_known_navigators_get_their_answers(navigators, expected):
    simulate = {"participants": 200, "trials": 40} | navigators
    found = answers(analyse(**HOMING, simulate=simulate)).answer[QUESTIONS]
    assert [a if e else None for a, e in zip(found, expected, strict=True)] == expected


def test_the_equivalence_test_is_statsmodels():
    values = np.random.default_rng(0).normal(0.03, 0.1, 15)
    expected = DescrStatsW(values).ttost_mean(-0.1, 0.1)[0]
    assert p_equivalence(mean_estimate(values), 0.1) == pytest.approx(expected)


def test_a_narrower_margin_is_harder_to_meet():
    entry = HOMING | {"simulate": {"participants": 60, "trials": 40}}
    assert answers(analyse(**entry)).answer["optimal_weight"] == "yes"
    assert answers(analyse(**entry, margins={"weight": 0.005})).answer["optimal_weight"] != "yes"


def test_error_rates_hold_with_wild_responses_and_unequal_groups():
    name = "Wild, with unequal groups and counts"
    rates = validate_answers(3, 250, {name: SCENARIOS[name]})
    by_question = rates.groupby("question")[["false_findings", "coverage"]].mean()
    assert (by_question.false_findings < 0.075).all()
    assert (by_question.coverage > 0.9).all()
    assert rates.power.min() > 0.5


def test_a_person_in_two_groups_counts_once():
    once = simulated(participants=12, trials=10)[RAW]
    entry = HOMING | {"groups": {"a": "x", "b": "x"}, "factors": {"group": "within"}}
    twice = answers(analyse(once.assign(group="x"), **entry))
    columns = ["n", "estimate", "estimate_low", "estimate_high"]
    alone = answers(analyse(once, **HOMING))
    pd.testing.assert_frame_equal(twice[columns][:-1], alone[columns][:-1])
    assert twice.estimate_high["pull"] == pytest.approx(alone.estimate_high["pull"], abs=0.2)


@pytest.mark.parametrize(
    "absent",
    [
        ["cue_a"],
        ["cue_a", "cue_b"],
        ["combined"],
        ["combined", "cue_a"],
        ["cue_a", "cue_b", "combined"],
    ],
)
@pytest.mark.parametrize("conflict", [{"rotation": -15}, {"shift": 0.6}])
def test_a_weight_needs_only_conflict_trials(absent, conflict):
    trials = simulated(conflict=conflict, participants=40, trials=30, preference=0.8)
    results = analyse(
        trials[~trials.condition.isin(absent)], kind="cue_combination", conflict=conflict
    )
    rows = answers(results)
    assert rows.estimate["used_cue_a"] == pytest.approx(trials.true_weight.mean(), abs=0.06)
    assert (rows.note["combined"] == "there are no trials with cue A alone") == ("cue_a" in absent)
    assert len(results["signed_weights"]) == 40
    assert all(isinstance(table, pd.DataFrame) for table in results.values())


def any_conflict(weight_at, seed=0, people=12, trials=200):
    rng = np.random.default_rng(seed)
    shape = (people, 3, trials)
    gap = rng.uniform(-80, 80, shape) * np.array([0, 0, 1])[:, None]
    noise = rng.normal(0, np.array([10, 10, 10 / 2**0.5])[:, None], shape)
    cells = pd.MultiIndex.from_product(
        [range(people), ["cue_a", "cue_b", "conflict"], range(trials)],
        names=["participant", "condition", "trial"],
    )
    target = rng.uniform(0, 360, shape)
    response = (
        target + weight_at(abs(gap)) * gap + noise + 8 * np.sin(np.radians(2 * target))
    ) % 360
    table = pd.DataFrame(
        {"target": target.ravel(), "response": response.ravel(), "gap": gap.ravel()}, cells
    )
    return analyse(table, kind="cue_combination", conflict={"shift": "gap"}, circular=True)


def test_conflicts_of_any_size_give_the_weight_at_each_and_precision_from_the_small_ones():
    results = any_conflict(lambda size: np.where(size < 40, 0.5, 0.1))
    bands = results["weight_by_size"]
    assert bands.size_to.tolist() == [20, 40, 60, 80]
    assert bands.weight_signed.tolist() == pytest.approx([0.5, 0.5, 0.1, 0.1], abs=0.07)
    assert answers(results).estimate["optimal_precision"] == pytest.approx(1, abs=0.08)


def animals(seed, weight, count=80, **more):
    rng = np.random.default_rng(seed)
    sds = {"odour": 20, "sky": 20, "both": 20 / 2**0.5, "turned": 20 / 2**0.5}
    table = pd.DataFrame({name: rng.normal(0, sd, count) for name, sd in sds.items()})
    return table.assign(turned=table.turned + 25 * weight, ant=range(count), **more)


def test_one_trial_an_animal_is_fitted_as_a_group():
    results = analyse(
        pd.concat([animals(1, 0.5, nest="near"), animals(2, 0.9, nest="far")]),
        kind="cue_combination",
        wide=["odour", "sky", "both", "turned"],
        columns={"participant": "ant", "target": "0"},
        conditions={"cue_a": "odour", "cue_b": "sky", "combined": "both", "conflict": "turned"},
        conflict={"shift": 25},
        factors={"nest": "between"},
    )
    assert "fitted as one" in results.notices[0]
    assert answers(results).n["combined"] == 160
    assert answers(results).answer["optimal_weight"] == "not in every group"
    row = results["contrasts"].set_index("measure").loc["weight_signed"]
    assert row.difference_low < 0.4 < row.difference_high
    assert row.difference_se == pytest.approx(np.sqrt(4 * 200 / 80) / 25, rel=0.15)
    assert all(isinstance(table, pd.DataFrame) for table in results.values())


def test_the_weight_in_direction_ignores_how_far_people_walk():
    simulate = {"participants": 60, "trials": 40, "walked": 0.6, "sd_cue_a": 0.2, "sd_cue_b": 0.3}
    results = analyse(**HOMING, simulate=simulate)
    found = results["estimates"].query("measure == 'weight_direction'").value.mean()
    assert found == pytest.approx(results["trials"].true_weight.mean(), abs=0.02)


def one_trial_each(n, groups):
    """Optimal animals, with the conditions that each group lists."""
    rng, sds = np.random.default_rng(0), {"cue_a": 2, "cue_b": 2}
    trials = pd.concat(
        pd.DataFrame({"response": rng.normal(0, sds.get(name, 2**0.5), n)}).assign(
            group=group, condition=name, target=0
        )
        for group, conditions in groups.items()
        for name in conditions
    ).reset_index(drop=True)
    trials["response"] += 0.5 * (trials.condition == "conflict")
    return trials.rename_axis("participant").reset_index()


def test_animals_that_serve_several_groups_make_the_pooled_answer_no_surer():
    groups = {"control": ["cue_a", "cue_b", "combined"], "a": ["conflict"], "b": ["conflict"]}
    results = analyse(
        one_trial_each(20, groups),
        kind="cue_combination",
        conflict={"shift": 9},
        groups={name.upper(): [name, "control"] for name in "ab"},
    )
    rows = results["answers"].query("question == 'combined'")
    assert len(rows) == 3
    assert np.ptp(rows[["estimate_low", "estimate_high", "df"]].to_numpy(), axis=0).max() < 1e-9
    assert rows.df.max() <= 19
    assert results["descriptives"].n.between(17, 20).all()


def test_a_handful_of_animals_gives_no_answer():
    trials = one_trial_each(6, {"all": ["cue_a", "cue_b", "combined", "conflict"]})
    rows = answers(analyse(trials, kind="cue_combination", conflict={"shift": 1}))
    assert set(rows.answer) == {"cannot tell"}
    assert "fewer than 10 individuals" in rows.note["combined"]


def test_groups_that_miss_the_optimum_both_ways_are_not_optimal_together():
    trials = pd.concat(
        simulated(1, participants=20, trials=30, sd_cue_b=0.4, weight_offset=offset)[RAW].assign(
            light=name
        )
        for name, offset in {"day": 0.25, "night": -0.25}.items()
    )
    results = analyse(
        trials, kind="cue_combination", conflict={"rotation": -15}, factors={"light": "within"}
    )
    rows = results["answers"].query("question == 'optimal_weight'")
    assert rows.answer.tolist() == ["no", "no", "not in every group"]
    assert rows.p_equivalence.iloc[-1] < 0.05
    assert "Not in every group" in results._repr_html_()
