import pandas as pd
import pytest
from helpers import simulated
from scipy import stats

from bayesnav.core.errors import InputError
from bayesnav.core.statistics import share_interval
from bayesnav.cue_combination.calibration.validation import validate
from bayesnav.planning.pilots import from_pilot, with_pilot
from bayesnav.planning.power import mark_cheapest, power_table
from bayesnav.planning.settings import Plan


def test_planned_power_is_that_of_simulating_each_design_on_its_own():
    plan = Plan(
        participants={"from": 10, "to": 30, "step": 20},
        trials=10,
        conflict=[0.3, 0.55],
        sd_cue_a=0.4,
        sd_cue_b=0.6,
    )
    table = power_table(plan, 0).set_index(["conflict", "participants"])
    alone = validate(1, 1000, {"ten": {"participants": 10}}).query(
        "method == 'calibrated' and trials == 10"
    )
    assert table.power[0.55, 10] == pytest.approx(alone.power.item(), abs=0.06)
    assert table.power[0.3, 10] < table.power[0.55, 10] < table.power[0.55, 30]
    assert table.false_positives.max() < 0.075
    assert not table.cheapest.any()


def test_the_cheapest_design_must_be_sure_of_its_power_and_prefers_a_small_conflict():
    rows = [(100, 0.5, 0.79), (200, 0.5, 0.9), (200, 0.3, 0.81), (300, 0.1, 0.99)]
    designs = pd.DataFrame(rows, columns=["cost", "conflict", "power_low"]).assign(participants=10)
    assert mark_cheapest(designs, 0.8).cheapest.tolist() == [False, False, True, False]


def test_a_pilot_gives_back_its_population_without_the_trial_noise():
    pilot = simulated(participants=1500, trials=10, sd_spread=0.2, elongation_cue_b=0.7)
    found = from_pilot(pilot, None, "plans.next").settings
    expected = {
        "sd_cue_a": 0.4,
        "sd_cue_b": 0.6,
        "sd_spread": 0.2,
        "elongation_cue_a": 0.5,
        "elongation_cue_b": 0.7,
        "cue_correlation": 0,
        "dimensions": 2,
    }
    assert found == pytest.approx(expected, abs=0.025)


def test_a_small_pilot_promises_less_than_the_same_values_typed():
    pilot = from_pilot(simulated(participants=6, trials=10), None, "")
    pilot = pilot._replace(settings=pilot.settings | {"sd_spread": 0.3})
    plan = with_pilot(
        Plan(participants=60, trials=20, conflict=0.6, pilot="p", cohorts=400), pilot, ""
    )
    assert power_table(plan, 0, pilot).power[0] < power_table(plan, 0).power[0] - 0.05


def test_a_pilot_with_several_groups_needs_a_choice():
    pilot = pd.concat(
        [simulated().assign(group=name) for name in ("old", "young")], ignore_index=True
    )
    with pytest.raises(InputError, match=r"old, young\.\nSet plans\.next\.pilot_group"):
        from_pilot(pilot, None, "plans.next")


def test_share_interval_agrees_with_scipy():
    assert share_interval(0.83, 200) == pytest.approx(
        tuple(stats.binomtest(166, 200).proportion_ci(method="wilson"))
    )


def test_the_power_for_a_difference_is_that_of_a_t_test():
    """Everyone alike has a weight of ½, with a sampling variance of 2 · 0.5/(20 · 1²)."""
    plan = {"participants": 20, "trials": 20, "conflict": 1, "dimensions": 1, "sd_spread": 0}
    plan |= {"sd_cue_a": 1, "sd_cue_b": 1, "question": "difference"}
    for varies, df in {"between": 38, "within": 19}.items():
        difference = {"second": {"weight_offset": 0.15}, "varies": varies}
        row = power_table(Plan(**plan, difference=difference), 0).iloc[0]
        shift = 0.15 / ((0.05 + 0.0545) / 20) ** 0.5
        assert row.power == pytest.approx(stats.nct.sf(stats.t.ppf(0.975, df), df, shift), abs=0.06)
        assert row.false_positives < 0.075


def test_a_gain_needs_no_conflict_and_is_hard_to_show_where_one_cue_is_far_better():
    def planned(sd_cue_b):
        plan = Plan(
            question="combined",
            participants=15,
            trials=15,
            sd_cue_a=1,
            sd_cue_b=sd_cue_b,
            sd_spread=0.2,
        )
        return power_table(plan, 0).iloc[0]

    assert planned(1).power > 0.9 > 0.2 > planned(5).power
    assert planned(1).false_positives < 0.05
    assert planned(1).cost == 15 * (3 * 15 + 40)


def test_a_conflict_too_large_to_count_adds_no_power_to_show_a_gain():
    plan = Plan(
        question="combined",
        participants=15,
        trials=8,
        conflict=[0.3, 5],
        sd_cue_a=0.4,
        sd_cue_b=0.6,
    )
    small, large = power_table(plan, 0).power
    without = power_table(plan.model_copy(update={"conflict": None}), 0).iloc[0]
    assert large == pytest.approx(without.power, abs=0.05)
    assert small > without.power_high


def test_a_plan_for_choices_gains_power_with_trials_and_keeps_its_error_rate():
    given = {"sd_cue_a": 2, "sd_cue_b": 2.5, "participants": 10, "cohorts": 100}
    table = power_table(Plan(choices=True, question="combined", trials=[30, 300], **given), 0)
    assert table.power[0] + 0.3 < table.power[1]
    assert table.false_positives.max() < 0.1
