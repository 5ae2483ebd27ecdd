import tracemalloc

import numpy as np
import pandas as pd
import pytest
from helpers import read_with
from scipy import stats

from bayesnav import api
from bayesnav.benchmarks.pointing import CAUSES, SHIFTS, simulated_hits, simulated_surface
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.core.tables import write_table
from bayesnav.papers.tassinari_2006.claims import our_values
from bayesnav.pointing import aiming, efficiency, findings, models, noise
from bayesnav.pointing.models import Pointer
from bayesnav.pointing.observers import observer_table
from bayesnav.pointing.settings import DOT_COUNTS, Pointing, Task
from bayesnav.pointing.simulate import simulate_dataset
from bayesnav.pointing.summary import mean_shifts
from bayesnav.pointing.trials import read_trials, screen
from bayesnav.reports.folder import Folder

TASK, COUNTS = Pointing(kind="pointing", path="unused"), np.array(DOT_COUNTS)
OTHER_TASK = Task(prior_sd=5, dot_sd=1.5, target_radius=2)


def simulated(seed=0, **settings):
    return simulate_dataset(Pointing(kind="pointing", simulate=settings), generator(seed))


def analyse(trials):
    trials = screen(trials, TASK, "lab")
    controls = noise.control_noise(trials)
    aim = aiming.aim_table(trials, controls, TASK)
    curves = noise.aim_noise(noise.deviations(trials, aim, TASK))
    return aim, controls, curves, *efficiency.explain_hits(aim, controls, curves, TASK)


def test_the_ridge_has_the_independent_values():
    ideal = observer_table(TASK, DOT_COUNTS).query("observer == 'ideal'").round(4)
    assert ideal["shift"].tolist() == [0.3333, 0.5, 0.6667, 0.8, 0.8889]
    assert ideal.hit_probability.tolist() == [0.2716, 0.3446, 0.4694, 0.6522, 0.8506]
    assert models.expected_earnings(TASK, hits=0.5, timeouts=0.1) == pytest.approx(-0.25)


@pytest.mark.parametrize(("task", "n_dots"), [(TASK, 2), (TASK, 32), (OTHER_TASK, 3)])
def test_the_surface_agrees_with_throwing_dots(task, n_dots):
    thrown = simulated_surface(task, n_dots, 100_000, generator(0))
    assert models.hit_probability(task, SHIFTS, n_dots) == pytest.approx(thrown, abs=0.006)


@pytest.mark.parametrize("task", [TASK, OTHER_TASK])
@pytest.mark.parametrize("seed", range(4))
def test_quadrature_agrees_with_simulation_and_with_the_closed_form(task, seed):
    rng = generator(seed)
    pointer, n_dots = (
        Pointer(rng.uniform(0.3, 1.1), *rng.uniform(0, 0.6, 4)),
        int(rng.integers(1, 60)),
    )
    thrown = simulated_hits(task, pointer, n_dots, 400_000, rng)
    assert models.predicted_hits(task, pointer, n_dots) == pytest.approx(thrown, abs=0.003)
    exact = models.hit_probability(task, pointer.shift, n_dots, *pointer[1:3])
    assert models.predicted_hits(task, Pointer(*pointer[:3]), n_dots) == pytest.approx(
        exact, abs=1e-5
    )


def test_the_breakdown_agrees_with_simulation():
    def thrown(**fields):
        return simulated_hits(TASK, Pointer(**{"shift": 0.8} | fields), 16, 1_000_000, generator(0))

    ideal, actual = thrown(), thrown(shift=0.6, aim_slope=0.15, centroid_sd=0.5, motor_sd=0.3)
    _, added, removed = efficiency.breakdown(TASK, 16, CAUSES)
    assert added[1] == pytest.approx((ideal - thrown(aim_slope=0.15)) / (ideal - actual), abs=0.01)
    without_shift = thrown(aim_slope=0.15, centroid_sd=0.5, motor_sd=0.3)
    assert removed[0] == pytest.approx((without_shift - actual) / (ideal - actual), abs=0.01)


def test_the_observer_who_estimates_the_spread_has_the_independent_ranges():
    rows = observer_table(TASK, DOT_COUNTS).query("observer == 'estimates_spread'")
    first, *others = rows["shift"] - 2 * rows.shift_sd
    assert round(first, 2) == -0.01  # given to two decimals
    assert others == pytest.approx([0.258, 0.513, 0.721, 0.854], abs=0.003)
    assert (rows["shift"] + 2 * rows.shift_sd).tolist() == pytest.approx(
        [0.936, 0.820, 0.840, 0.884, 0.925], abs=0.003
    )


def test_shifts_and_all_three_noises_are_recovered():
    shifts = [0.2, 0.45, 0.5, 0.9, 1.0]
    trials = simulated(
        participants=1,
        trials=1500,
        control_trials=9000,
        shifts=shifts,
        motor_sd=0.4,
        centroid_sd=0.6,
        aim_noise=0.2,
    )
    aim, controls, curves, hits, _ = analyse(trials)
    assert aim.slope.tolist() == pytest.approx(shifts, abs=0.012)
    # Aim noise multiplies centroid noise, which skews shifts and puts their median up to 2% low.
    assert aim.shift_observed.tolist() == pytest.approx(shifts, rel=0.04)
    assert controls.sd_motor.tolist() == pytest.approx([0.4] * 5, rel=0.03)
    assert controls.sd_centroid.tolist() == pytest.approx([0.6] * 5, rel=0.03)
    assert curves.aim_slope[0] == pytest.approx(0.2, rel=0.05)
    assert hits.predicted.tolist() == pytest.approx(hits.hit_rate.tolist(), abs=0.02)


def test_ideal_observers_are_rejected_no_more_than_chance_allows():
    trials = simulated(
        participants=100, motor_sd=0, centroid_sd=0, aim_noise=0.01, control_trials=0
    )
    aim = analyse(trials)[0]
    assert aim.efficiency.mean() == pytest.approx(1, abs=0.015)
    assert (aim.p_value < 0.05).mean() < 0.07
    assert aim.shift_ideal.between(aim.shift_observed_low, aim.shift_observed_high).mean() > 0.93
    fits = aiming.compare_observers(aim, observer_table(TASK, DOT_COUNTS), TASK).set_index(
        "observer"
    )
    assert (fits.p_value["ideal"] < 0.05).mean() < 0.11
    assert (aiming.learning(screen(trials, TASK, ""), TASK)[1].p_trend < 0.05).mean() < 0.11


def test_sub_ideal_observers_are_recognised():
    observers = observer_table(TASK, DOT_COUNTS)
    narrow = models.ideal_shift(Task(prior_sd=1.4), COUNTS).tolist()
    fits = aiming.compare_observers(analyse(simulated(shifts=narrow))[0], observers, TASK)
    assert fits.prior_sd.dropna().tolist() == pytest.approx([1.4] * 3, abs=0.06)
    curves = analyse(
        simulated(
            participants=1,
            trials=1000,
            estimates_spread=True,
            aim_noise=0,
            centroid_sd=0,
            motor_sd=0.02,
        )
    )[2]
    expected = observers.query("observer == 'estimates_spread'").shift_sd
    assert curves.shift_sd.tolist() == pytest.approx(expected.tolist(), rel=0.1)


def test_the_classical_tests_agree_with_scipy():
    x, y = np.random.default_rng(0).normal(0, [[1], [1.4]], (2, 41))
    assert noise.levene(x, y) == pytest.approx(stats.levene(x, y, center="mean").pvalue)
    assert aiming.median_interval(x)[1:] == tuple(stats.quantile_test(x).confidence_interval())
    trials = screen(simulated(participants=1, n_dots=[8]), TASK, "")
    by_block = [hits for _, hits in aiming.reaches(trials, TASK).groupby("block").hit]
    assert aiming.learning(trials, TASK)[1].p_blocks[0] == pytest.approx(
        stats.f_oneway(*by_block).pvalue
    )


def test_an_untidy_file_gets_its_stated_treatments(tmp_path):
    table = simulated(participants=1, timeouts=0, centroid_sd=0).drop(columns=["excluded", "block"])
    table["timeout"] = ""
    table.loc[0, ["timeout", "response_x", "response_y"]] = "TRUE", np.nan, np.nan
    table.loc[5, ["centroid_x", "centroid_y"]] = 0
    table.loc[table.task == "motor", "response_x"] += np.resize([-1, 1], 150)
    table.to_csv(tmp_path / "t.csv", index=False)
    aim, controls, _, hits, shares = analyse(
        read_with(read_trials, {"t.csv": tmp_path / "t.csv"}, TASK, "lab")
    )
    two = aim.iloc[0]
    assert (two.n, two.timeouts, two.at_centre) == (179, 1, 1)
    assert two.earnings == pytest.approx(two.hit_rate * 179 * 5 - 25)
    assert controls.floored.all()
    assert (controls.sd_centroid == 0).all()
    assert (controls.p_isotropy_motor < 0.001).all()
    assert all(table.notna().all(axis=None) for table in (aim, hits, shares))


def test_without_control_tasks_hits_are_still_predicted():
    aim, _, _, hits, shares = analyse(simulated(participants=1, trials=1000, control_trials=0))
    assert aim.shift_ideal_with_noise.isna().all()
    assert set(shares.cause) == {"shift", "aim", "sensorimotor"}
    assert hits.predicted.tolist() == pytest.approx(hits.hit_rate.tolist(), abs=0.025)


def test_positions_in_another_unit_are_refused():
    trials = simulated()
    positions = trials.filter(regex="_[xy]$")
    with pytest.raises(InputError, match=r"prior_sd of (19|20)\.\d, not 2"):
        screen(trials.assign(**positions * 10), TASK, "lab")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"response_y": lambda t: -t.response_y}, "flipped or swapped"),
        ({"response_x": lambda t: t.response_x.mask(t.index == 3, -999)}, "off any screen"),
        ({"target_x": lambda t: t.target_x + 20}, r"centre on \((19|20)"),
        (
            {
                "group": lambda t: t.participant,
                "target_y": lambda t: t.target_y + 9 * (t.participant == "simulated_01"),
            },
            "of group simulated_01",
        ),
    ],
)
def test_likely_slips_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        screen(simulated(timeouts=0).assign(**change), TASK, "lab")


def test_another_unit_needs_its_own_target_radius():
    with pytest.raises(ValueError, match="give this in mm"):
        Pointing(kind="pointing", path="x", unit="mm", prior_sd=20, dot_sd=40)


def test_wild_reaches_are_misses_and_leave_the_noises_alone():
    trials = simulated(participants=1, timeouts=0)
    slips = trials.assign(response_x=trials.response_x + 25 * (trials.index % 97 == 0))
    (clean, controls, curves, *_), (aim, noisy, wild_curves, *_) = analyse(trials), analyse(slips)
    assert (clean.wild.sum(), aim.wild.sum(), aim.n.sum()) == (0, 10, 900)
    assert noisy.sd_centroid.tolist() == pytest.approx(controls.sd_centroid.tolist(), abs=0.02)
    assert wild_curves.aim_slope[0] == pytest.approx(curves.aim_slope[0], abs=0.01)


def test_a_constant_bias_is_recovered():
    trials = screen(simulated(participants=1).eval("response_x = response_x + 0.5"), TASK, "")
    aim = aiming.aim_table(trials, noise.control_noise(trials), TASK)
    bias = noise.constant_bias(noise.deviations(trials, aim, TASK)).iloc[0]
    assert (bias.bias_x, bias.bias_y) == pytest.approx((0.5, 0), abs=0.07)


def test_learning_is_not_tested_where_each_block_has_its_own_dot_count():
    trials = screen(simulated(participants=1), TASK, "")
    assert aiming.learning(trials.assign(block=trials.n_dots), TASK)[1].empty


@pytest.mark.parametrize(("trials", "control_trials"), [(2, 20), (30, 20)])
def test_the_true_observer_is_seldom_rejected_with_few_trials(trials, control_trials):
    shifts = models.ideal_shift(TASK, COUNTS, 1).tolist()
    design = {"trials": trials, "control_trials": control_trials}
    aim = analyse(simulated(participants=100, shifts=shifts, centroid_sd=1, **design))[0]
    fits = aiming.compare_observers(aim, observer_table(TASK, DOT_COUNTS), TASK)
    assert (fits.query("observer == 'ideal_with_noise'").p_value < 0.05).mean() < 0.1


def test_the_blocks_anova_is_that_of_a_regression_with_dummies():
    trials = screen(simulated(participants=1).sample(frac=0.6, random_state=0), TASK, "")
    main = aiming.reaches(trials, TASK)

    def unexplained(*factors):
        design = np.hstack([pd.get_dummies(main[factor], dtype=float) for factor in factors])
        return np.sum((main.hit - design @ np.linalg.lstsq(design, main.hit * 1.0)[0]) ** 2)

    full = unexplained("n_dots", "block")
    f = (unexplained("n_dots") - full) / 5 / (full / (len(main) - 10))
    assert aiming.learning(trials, TASK)[1].f[0] == pytest.approx(f)


def test_memory_follows_the_trials_and_not_the_blocks():
    trials = screen(simulated(participants=1, blocks=1000, trials=2), TASK, "")
    tracemalloc.start()
    aiming.learning(trials, TASK)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * len(trials)  # a dummy for each block takes 8,000 bytes a trial


def test_centroids_on_one_circle_give_no_intercept_and_no_curve_of_aim_noise():
    trials = screen(simulated(participants=1), TASK, "")
    on_circle = 3 * np.exp(1j * np.arctan2(trials.centroid_y, trials.centroid_x).to_numpy())
    scatter = np.random.default_rng(0).normal(0, 0.4, (2, len(trials)))
    for axis, position, error in zip("xy", (on_circle.real, on_circle.imag), scatter, strict=True):
        trials[f"centroid_{axis}"] = position.round(2)
        trials[f"response_{axis}"] = 0.6 * position + error
    aim = aiming.aim_table(trials, noise.control_noise(trials), TASK)
    curves = noise.aim_noise(noise.deviations(trials, aim, TASK))
    assert aim.slope.tolist() == pytest.approx([0.6] * 5, abs=0.03)
    assert aim.reindex(columns=["intercept"]).intercept.isna().all()
    assert curves.aim_slope.isna().all()
    assert set(curves.aim_slope_flag) == {"not identified"}


def test_a_floor_of_aim_noise_at_its_bound_is_flagged_and_still_predicts_hits():
    _, _, curves, hits, _ = analyse(simulated(participants=6))  # whose true floor is 0
    assert (curves.aim_floor_flag == "at bound").any()
    assert (curves.aim_floor.isna() == (curves.aim_floor_flag == "at bound")).all()
    assert hits.predicted.count() == 30


def test_the_report_and_the_scorecard_count_the_same_inefficient_cases(tmp_path):
    results = api.analyse(kind="pointing", simulate={"shifts": [0.45, 0.55, 0.65, 0.75, 0.8]})
    for name, table in results.items():
        write_table(table, tmp_path / f"{name}.csv")
    (tmp_path / "notes.json").write_text('{"kind": "pointing"}')
    p, folder = np.sort(results["aim"].p_value), Folder(tmp_path)
    rejected = np.cumprod(p < 0.05 / np.arange(15, 0, -1)).sum()  # Holm's steps
    assert rejected < np.sum(p < 0.05)
    assert our_values([folder])["pointing/inefficient_cases"] == rejected
    assert f"in {rejected} of 15 cases" in next(findings._efficiency(folder, "all"))


def test_a_groups_small_shortfall_in_shift_is_found_and_none_is_made_up():
    def gap(share):
        shifts = (share * models.ideal_shift(TASK, COUNTS, 0.5)).tolist()
        trials = screen(simulated(participants=16, trials=3, shifts=shifts), TASK, "lab")
        aim = aiming.aim_table(trials, noise.control_noise(trials), TASK)
        return {row["id"]: row for row in mean_shifts(aim)}["shift_less/ideal_with_noise/all"]

    ideal, short = gap(1), gap(0.9)
    assert ideal["estimate_low"] < 0 < ideal["estimate_high"]
    truth = -0.1 * models.ideal_shift(TASK, COUNTS, 0.5).mean()
    assert short["estimate_low"] < truth < short["estimate_high"] < 0


def test_one_shift_for_every_dot_count_is_not_taken_for_ideal():
    simulate = {"participants": 8, "trials": 5, "n_dots": [2, 8, 32], "shifts": [0.62] * 3}
    assert (
        "No, they aimed too near the dots with some"
        in api.analyse(kind="pointing", simulate=simulate)._repr_html_()
    )
