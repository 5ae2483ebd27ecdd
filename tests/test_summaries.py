import numpy as np
import pandas as pd
import pytest
from helpers import RAW, cue_weights, dataset, ingest, published_analysis, simulated

from bayesnav.api import analyse
from bayesnav.cue_combination.frames import in_target_frame
from bayesnav.cue_combination.published import standard_model, weighted_loss
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import Conflict


def one_person(**responses):
    rows = [(condition, value) for condition, values in responses.items() for value in values]
    trials = pd.DataFrame(rows, columns=["condition", "response"])
    trials = trials.assign(group="all", participant="1", pool="all", target=0.0)
    return in_target_frame(trials, Conflict(shift=4))


def test_a_case_worked_by_hand():
    row = cue_weights(one_person(cue_a=[-1, 0, 1], cue_b=[-2, 0, 2], conflict=[2, 3, 4])).iloc[0]
    assert (row.sd_cue_a, row.sd_cue_b, row.sd_conflict) == (1, 2, 1)
    assert (row.weight_optimal, row.weight_empirical) == (0.8, 0.75)
    assert row.sd_optimal == pytest.approx(0.8**0.5)


@pytest.mark.parametrize(("divisor", "variance"), [("n - pools", 4 / 2), ("n - 1", 4 / 3)])
def test_each_pool_has_its_own_centroid(divisor, variance):
    trials = one_person(cue_a=[0, 2, 10, 12], cue_b=[0, 2, 10, 12]).assign(pool=list("LLRR" * 2))
    assert cue_weights(trials, dataset(variance_divisor=divisor)).sd_cue_a[0] ** 2 == pytest.approx(
        variance
    )


def test_outliers_are_marked_and_zero_spread_drops_nothing():
    trials = one_person(cue_a=[*np.linspace(-1, 1, 11), 4], cue_b=[-0.1, 0.1] * 5)
    assert list(screen(trials, dataset()).query("excluded == 'outlier'").response) == [4]
    assert (screen(trials, dataset(drop_outliers=False)).excluded == "").all()


@pytest.mark.parametrize("seed", range(3))
def test_results_ignore_the_frame_the_units_and_the_row_order(tmp_path, seed):
    rng = np.random.default_rng(seed)
    trials = simulated(seed, participants=6, trials=8, r=0.3)[RAW]
    # Every trial gets a start and a heading of its own, and metres become centimetres.
    start = rng.normal(size=len(trials)) + 1j * rng.normal(size=len(trials))
    turn = 100 * np.exp(2j * np.pi * rng.random(len(trials)))
    moved = trials.assign(start_x=start.real, start_y=start.imag)
    for name in ("target", "response"):
        point = start + turn * (trials[f"{name}_x"] + 1j * trials[f"{name}_y"]).to_numpy()
        moved[f"{name}_x"], moved[f"{name}_y"] = point.real, point.imag
    before, after = (
        published_analysis(cue_weights(ingest(tmp_path, table))).iloc[0]
        for table in (trials, moved.sample(frac=1, random_state=seed))
    )
    assert after.sd_observed == pytest.approx(100 * before.sd_observed)
    for column in ("r", "bf_standard", "p_resampling", "bf_data_vs_average"):
        assert after[column] == pytest.approx(before[column])


def test_rounded_responses_keep_their_variance():
    trials = one_person(cue_a=[0] * 31 + [1] * 5 + [-1] * 4, cue_b=[0] * 9 + [1, 7])
    assert list(screen(trials, dataset()).query("excluded != ''").response) == [7]


def test_a_positive_rotation_moves_cue_a_counter_clockwise(tmp_path):
    text = f"{','.join(RAW)}\n1,conflict,0,2,-2,0\n"
    trial = ingest(tmp_path, text, conflict={"rotation": 90}).iloc[0]
    assert (trial.error_along, trial.error_across) == pytest.approx((-2, 2))
    assert (trial.conflict_along, trial.conflict_across) == pytest.approx((-2, 2))


def test_unusable_participants_are_named_and_left_out(caplog):
    trials = simulated(participants=6, trials=6)
    constant = (trials.participant == "simulated_02") & (trials.condition == "cue_b")
    trials.loc[constant, ["error_along", "error_across"]] = 0.1
    trials = trials.drop(
        trials.query("participant == 'simulated_04' and condition == 'conflict'").index[2:]
    )
    weights = cue_weights(trials)
    assert len(weights) == 4
    assert weights.notna().all(axis=None)
    assert "simulated_02 (group all): no variance in the cue_b" in caplog.text
    assert "simulated_04 (group all): 2 usable conflict trials" in caplog.text


@pytest.mark.parametrize(
    ("absent", "present", "fits"), [("conflict", "combined", 0), ("combined", "conflict", 1)]
)
def test_a_smaller_design_gets_what_it_can_support(absent, present, fits):
    weights = cue_weights(simulated(participants=6).query("condition != @absent"))
    assert len(weights) == 6
    assert list(standard_model.compare_with_optimal(weights).condition) == [present]
    assert len(weighted_loss.fit_weighted_loss(weights)) == fits


def test_one_pilot_with_an_extra_condition_costs_nobody_their_place():
    trials = simulated(participants=5).query(
        "condition != 'combined' or participant == 'simulated_01'"
    )
    assert len(cue_weights(trials)) == 5


def test_a_dataset_without_one_of_the_single_cues_has_no_optimal_weight():
    weights = cue_weights(simulated().query("condition != 'cue_b'"))
    assert weights.weight_optimal.isna().all()


def test_a_response_in_centimetres_cannot_hide_in_a_small_pool():
    trials = simulated(participants=3, trials=8)[RAW].assign(pool=lambda own: own.index % 4)
    slipped = trials.copy()
    slipped.loc[5, ["response_x", "response_y"]] *= 100
    settings = {"kind": "cue_combination", "conflict": {"rotation": -15}}
    ours, clean = (analyse(own, **settings)["single_cues"] for own in (slipped, trials.drop(5)))
    pd.testing.assert_frame_equal(ours, clean)
