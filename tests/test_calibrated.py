"""The calibrated test, judged on simulated cohorts whose truth is known."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from helpers import cue_weights, dataset, published_analysis, simulated
from scipy import optimize

from bayesnav.benchmarks.cue_combination import pandas_loop
from bayesnav.core.arrays import generator
from bayesnav.cue_combination.calibration import calibrated, validation
from bayesnav.cue_combination.calibration.cohorts import Cohort, Tally, calibrated_outcomes
from bayesnav.cue_combination.calibration.conclusions import calibrate, signed_weights
from bayesnav.cue_combination.calibration.design_check import check_design
from bayesnav.cue_combination.calibration.robustness import robustness
from bayesnav.cue_combination.frames import in_target_frame
from bayesnav.cue_combination.published.weighted_loss import fit_r, fit_weighted_loss
from bayesnav.cue_combination.screening import screen
from bayesnav.cue_combination.settings import Conflict
from bayesnav.cue_combination.simulate import simulate_errors
from bayesnav.cue_combination.summaries import find_outliers, summarise

REQUIRED = list(validation.SCENARIOS)[:7]


@pytest.fixture(scope="module")
def rates():
    scenarios = {name: validation.SCENARIOS[name] for name in REQUIRED}
    return validation.validate(0, 1000, scenarios).set_index(["method", "scenario", "trials"])


def test_error_rates_hold_in_every_required_scenario(rates):
    ours = rates.loc["calibrated"]
    assert len(ours) == 14
    assert ours.false_positives.max() <= 0.075
    assert ours[["coverage", "coverage_effect"]].min(axis=None) >= 0.9
    assert ours.bias_effect.abs().max() < 0.05
    assert ours.verdict_poor_fit.max() < 0.03
    assert ours.xs(40, level="trials").power.min() >= 0.85


def test_the_published_test_fails_the_same_check(rates):
    assert rates.loc["published", "Round scatter", 10].false_positives > 0.4


def test_the_fit_is_calibrated_on_navigators_made_outside_our_simulator():
    rng, rejections = np.random.default_rng(0), []
    for _ in range(100):
        sd = np.exp(rng.normal([[-1], [-0.5]], 0.35, (2, 20)))[..., None]
        weight = sd[1] ** 2 / (sd**2).sum(0)
        a, b = rng.standard_t(8, (2, 3, 20, 15)) * sd[:, None]
        responses = [a[0] + 0.3, b[0] - 0.2, weight * a[1] + (1 - weight) * b[1]]
        responses.append(weight * (a[2] + 1) + (1 - weight) * b[2])
        conditions = ["cue_a", "cue_b", "combined", "conflict"]
        index = pd.MultiIndex.from_product(
            [conditions, range(20), range(15)], names=["condition", "participant", "trial"]
        )
        trials = index.to_frame(index=False).assign(
            group="all", pool="all", target=0.0, response=np.ravel(responses)
        )
        rejections.append(calibrate(in_target_frame(trials, Conflict(shift=1))).p_value[0] < 0.05)
    assert np.mean(rejections) <= 0.1


@pytest.mark.parametrize(("r", "preference"), [(0, 0), (0.3, 0.8), (0.6, -0.5)])
def test_r_and_the_preference_are_recovered_apart(r, preference):
    row = calibrate(simulated(participants=150, trials=300, r=r, preference=preference)).iloc[0]
    assert (row.r, row.preference) == (
        pytest.approx(r, abs=0.05),
        pytest.approx(preference, abs=0.15),
    )
    assert row.verdict == ("pull" if r else "little or no pull")


def test_the_surface_agrees_with_a_general_optimiser():
    cohort = next(validation.experiment(40, 0.4).cohorts(1, generator(0))).measures
    y, precision = cohort.weight - 0.5, 1 / cohort.weight_noise

    def x(preferences):
        return calibrated.expected_weight(cohort.log_odds, preferences) - 0.5

    best = optimize.minimize(
        lambda p: np.sum(precision * (y - (1 - p[0]) * x(p[1:])) ** 2), [0.5, 0]
    )
    surface = calibrated._Surface(x(calibrated.NODES), y, precision)
    assert surface.best(0, 1).item() == pytest.approx(best.fun, abs=0.01)


def test_a_conflict_that_went_to_both_sides_gets_no_finding():
    sides = [
        simulated(participants=24, trials=20, r=0.5, conflict={"rotation": a}) for a in (15, -15)
    ]
    mixed = pd.concat([sides[0][::2], sides[1][1::2]], ignore_index=True).drop(
        columns=["conflict_size", "conflict_level"]
    )
    assert calibrate(in_target_frame(mixed, Conflict(rotation=-15))).verdict[0] == "poor fit"


def test_errors_that_depend_on_the_target_are_noticed():
    trials = simulated(conflict={"shift": 1})
    offset = np.resize([-2, 0, 2], len(trials))
    for gain, noticed in {1: False, 0.8: True}.items():
        moved = trials.assign(
            target=trials.target + offset, response=trials.response + gain * offset
        )
        assert (
            calibrate(in_target_frame(moved, Conflict(shift=1))).target_dependence[0] > 0.05
        ) == noticed


def test_a_model_that_does_not_fit_gets_no_finding():
    wrong_sign = in_target_frame(
        simulated(participants=30, trials=40, r=0.4).drop(columns="conflict_size"),
        Conflict(rotation=15),
    )
    quirky = simulated(participants=30, trials=80, preference_spread=2)
    assert [calibrate(trials).verdict[0] for trials in (wrong_sign, quirky)] == ["poor fit"] * 2


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("condition != 'combined'", "no combined trials"),
        ("participant < 'simulated_04'", "fewer than 5"),
    ],
)
def test_a_design_that_cannot_tell_says_why(query, note):
    row = calibrate(simulated().query(query)).iloc[0]
    assert row.verdict == "cannot tell"
    assert note in row.note


def test_a_batch_gives_each_cohort_what_it_would_get_alone():
    experiment, rng = validation.experiment(10, 0.3, pools=2, wild=0.05), generator(0)
    design = experiment.design
    errors = simulate_errors(design, experiment.variances(4, rng), experiment.navigators, rng)

    def analyse(error):
        cohort = Cohort.describe(
            design, summarise(design, error, ~find_outliers(design, error, 3), "n - 1")
        )
        return np.array([*fit_r(cohort.mu, cohort.b), *calibrated.calibrated_fit(cohort.measures)])

    assert pytest.approx(np.array([analyse(error) for error in errors])) == analyse(errors).T


def test_the_published_analysis_agrees_with_a_plain_pandas_loop():
    trials = simulated(participants=8, trials=12, pools=2, wild=0.05)
    fit = published_analysis(cue_weights(trials)).iloc[0]
    assert (fit.r, fit.log_bf_standard) == pytest.approx(pandas_loop(trials))


def test_memory_does_not_grow_with_the_number_of_cohorts():
    def peak(cohorts):
        tally = Tally()
        tracemalloc.start()
        for cohort in validation.experiment(10, 0).cohorts(cohorts, generator(0)):
            tally.add(calibrated_outcomes(cohort, 0))
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert tally.cohorts == cohorts
        return highest

    assert peak(2000) < 1.2 * peak(200) < 100e6


def test_pooled_intervals_cover_each_participants_true_weight():
    covered = []
    for seed in range(30):
        # The simulator draws the SDs first, so the same seed gives them again.
        spread = generator(seed).lognormal(0, 0.35, (2, 20))
        truth = 1 / (1 + (0.4 * spread[0] / (0.6 * spread[1])) ** 2)
        weights = signed_weights(simulated(seed, participants=20, trials=10, bias=0.3))
        covered += list((weights.weight_pooled_low < truth) & (truth < weights.weight_pooled_high))
    assert 0.92 <= np.mean(covered) <= 0.99


def test_each_reanalysis_equals_running_the_analysis_on_those_trials():
    raw = simulated(participants=8, trials=10, wild=0.05)
    table = robustness(screen(raw, dataset()))
    assert len(table) == 1 + 5 + 8
    cases = {
        "participant == 'simulated_03'": (raw.query("participant != 'simulated_03'"), dataset()),
        "outlier_rule == 'keep all'": (raw, dataset(drop_outliers=False)),
        "outlier_rule == '1.5 IQR'": (raw, dataset(outlier_fence=1.5)),
    }
    for query, (trials, settings) in cases.items():
        row = table.query(query).iloc[0]
        assert row.r_published == pytest.approx(
            fit_weighted_loss(cue_weights(trials, settings)).r[0]
        )
        assert row.p_value == pytest.approx(calibrate(screen(trials, settings)).p_value[0])


def test_the_design_check_follows_the_datasets_own_trial_count():
    def check(trials):
        table = screen(simulated(participants=12, trials=trials, pools=2), dataset())
        return check_design(table, fit_weighted_loss(cue_weights(table)), dataset(), 0)[0].iloc[0]

    few, many = check(8), check(100)
    assert few.optimal_r_median > 0.25 > 0.12 > many.optimal_r_median
    assert few.calibrated_power < 0.5 < many.calibrated_power
