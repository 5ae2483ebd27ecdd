import numpy as np
import pandas as pd
import pytest

from bayesnav.benchmarks.two_stage import plain_triangle_fit, plain_triangles
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.magnitude.models import steady_gain
from bayesnav.papers.yudice_2022.confusion import confusion
from bayesnav.triangle.behaviour import describe
from bayesnav.triangle.fits import fit_models, parameter_columns, predict_held_out, sequences
from bayesnav.triangle.models import MODELS, end_point, homing, walk
from bayesnav.triangle.search import Triangles
from bayesnav.triangle.settings import Triangle
from bayesnav.triangle.simulate import simulate_dataset
from bayesnav.triangle.trials import screen

DATASET = Triangle(kind="triangle", path="unused")
TRUTH = [3, 0.8, -0.1, 0.15, -0.05]


def simulated(seed=0, **simulate):
    dataset = Triangle(kind="triangle", simulate=simulate, train="scalene", d0=0.01)
    return screen(simulate_dataset(dataset, generator(seed)), dataset, "lab"), dataset


def random_triangles(seed=0, most_turn=170, count=40):
    rng = np.random.default_rng(seed)
    return np.array(
        [
            *rng.uniform(1, 5, (2, count)),
            rng.uniform(20, most_turn, count) * rng.choice([-1, 1], count),
        ]
    )


def table(shown, walks):
    columns = dict(zip(["leg_a", "leg_b", "turn"], shown, strict=True))
    responses = {"response_distance": np.abs(walks), "response_turn": np.angle(walks, deg=True)}
    keys = {
        "group": "all",
        "participant": "1",
        "condition": "a",
        "trial": np.arange(len(walks)),
        "excluded": "",
    }
    return screen(pd.DataFrame(keys | columns | responses), DATASET, "lab")


def exact(model, shown):
    return table(shown, np.array(plain_triangles(model, TRUTH, shown.tolist())))


@pytest.mark.parametrize(
    ("triangle", "way_home"),
    [
        ((3, 4, 90), (5, 143.1301)),
        ((3, 4, -90), (5, -143.1301)),
        ((3, 4, 270), (5, -143.1301)),
        ((2, 2, 120), (2, 120)),
        ((3, 4, 0), (7, 180)),
        ((3, 1, 180), (2, 0)),
        ((1, 3, 180), (2, 180)),
        ((2, 2, 180), (0, 0)),
    ],
)
def test_the_way_home_worked_by_hand(triangle, way_home):
    assert np.ravel(homing(*np.array(triangle, float)[:, None], np.ones(1))) == pytest.approx(
        way_home, abs=1e-4
    )


def test_the_way_home_ends_at_the_start():
    shown = random_triangles(most_turn=720, count=500)
    assert np.abs(end_point(*shown, *homing(*shown, np.ones(500)))).max() < 1e-9


@pytest.mark.parametrize("model", ["egocentric", "trigonometric", "five_priors"])
@pytest.mark.parametrize("most_turn", [170, 350])
def test_models_agree_with_a_plain_loop_and_are_recovered_exactly(model, most_turn):
    shown = random_triangles(most_turn=most_turn)
    triangles = Triangles.of(shown, np.ones((2, 40)), np.ones(40, bool), 0.01)
    ours = triangles.predict(
        MODELS[model], np.array([*steady_gain(np.array(TRUTH[:2])), *TRUTH[2:]])
    )
    assert walk(*ours) == pytest.approx(plain_triangles(model, TRUTH, shown.tolist()))
    fit = fit_models(exact(model, shown), DATASET)[0].set_index("model").loc[model]
    found = fit[
        ["noise_ratio_distance", "noise_ratio_turn", "shift_distance", "shift_left", "shift_right"]
    ]
    assert (*found, fit.positional_r2) == pytest.approx((*TRUTH, 1), rel=1e-2)


def test_a_mirror_image_swaps_only_the_two_turn_shifts():
    trials, dataset = simulated(participants=3)
    mirrored = screen(
        trials.assign(turn=-trials.turn, response_turn=-trials.response_turn), dataset, ""
    )
    assert mirrored.direction_error.tolist() == pytest.approx(trials.direction_error.tolist())
    before, after = fit_models(trials, dataset)[0], fit_models(mirrored, dataset)[0]
    assert after.positional_r2.tolist() == pytest.approx(before.positional_r2.tolist())
    assert after.shift_left.tolist() == pytest.approx(before.shift_right.tolist(), abs=1e-3)


def test_a_turn_past_180_degrees_is_the_same_however_it_is_written():
    trials, dataset = simulated(participants=1)
    rewritten = screen(
        trials.assign(response_turn=trials.response_turn - 360 * np.sign(trials.response_turn)),
        dataset,
        "",
    )
    assert rewritten.direction_error.tolist() == pytest.approx(trials.direction_error.tolist())
    scores = [
        fit_models(t, dataset)[0][["positional_r2", "rmse_direction"]].to_numpy()
        for t in (trials, rewritten)
    ]
    assert scores[1] == pytest.approx(scores[0], rel=1e-4)


def test_degenerate_triangles_cost_nothing_but_the_one_that_ends_at_home():
    shown = random_triangles()
    shown[:, [3, 9, 15, 21]] = np.transpose([(2, 2, 180), (3, 4, 0), (3, 1, 180), (3, 0, 90)])
    trials = table(
        shown, walk(*homing(*shown, np.ones(40))) * np.random.default_rng(0).normal(1, 0.01, 40)
    )
    assert trials.index[trials.excluded != ""].tolist() == [3]
    assert fit_models(trials, DATASET)[0].rmse_position.max() < 0.1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (np.abs, "home lies to the right, 100%"),
        (np.negative, "turn the other way"),
        (np.radians, "look like radians"),
    ],
)
def test_responses_in_another_convention_are_refused(change, message):
    trials, dataset = simulated(participants=2, turn_sd=5)
    with pytest.raises(InputError, match=message):
        screen(trials.assign(response_turn=change(trials.response_turn)), dataset, "lab")


def test_a_nearly_straight_path_may_be_undone_to_either_side():
    turns = homing(np.full(2, 3.0), np.full(2, 3.0), np.ones(2), np.array([170.0, -170]))[1]
    assert turns == pytest.approx([179.5, -180.5])


def test_what_the_design_cannot_show_is_flagged():
    legs = np.random.default_rng(0).uniform(10, 80, 40)
    shown = np.array(
        [5 * np.cos(np.radians(legs)), 5 * np.sin(np.radians(legs)), np.full(40, 90.0)]
    )
    fits = fit_models(exact("egocentric", shown), DATASET)[0].set_index("model")
    assert (
        fits.noise_ratio_distance_flag["egocentric"]
        == fits.noise_ratio_turn_flag["trigonometric"]
        == "not identified"
    )
    assert (fits.shift_right_flag == "not identified").all()
    assert fits.shift_right.isna().all()
    assert fits.noise_ratio_turn["egocentric"] == pytest.approx(TRUTH[1], rel=1e-2)


@pytest.mark.parametrize("model", MODELS)
def test_intervals_cover_the_true_ratios(model):
    trials, dataset = simulated(participants=300, model=model)
    trials, fitted = trials.query("condition == 'scalene'"), MODELS[model]
    fits = pd.DataFrame(
        cell.keys | parameter_columns(triangles, fitted, triangles.fit(fitted).values)
        for cell, triangles in sequences(trials, dataset)
    ).merge(trials.drop_duplicates("participant"), on="participant")
    for name in ("noise_ratio_distance", "noise_ratio_turn"):
        assert fits[f"true_{name}"].between(fits[f"{name}_low"], fits[f"{name}_high"]).mean() >= 0.9


def test_no_optimum_is_worse_than_that_of_least_squares():
    for _, triangles in sequences(*simulated(participants=6, turn_sd=45)):
        for model in ("egocentric", "trigonometric", "five_priors"):
            theirs = plain_triangle_fit(model, triangles.shown, triangles.response)
            assert triangles.fit(MODELS[model]).cost <= theirs * (1 + 1e-6)


def test_one_condition_is_cross_validated():
    trials = exact("trigonometric", random_triangles())
    scores = predict_held_out(trials, fit_models(trials, DATASET)[0], DATASET).set_index("model")
    assert set(scores.trained_on) == {"its other trials"}
    assert scores.positional_r2["trigonometric"] == pytest.approx(1, abs=1e-4)
    assert scores.positional_r2["egocentric"] < 0.95


def test_strategy_follows_the_head_and_its_sign_is_not_guessed():
    trials, dataset = simulated(continuous_share=1)
    assert set(describe(trials, dataset, "lab").strategy) == {"continuous"}
    signed = trials.assign(head_deviation=trials.head_deviation * np.sign(trials.turn))
    with pytest.raises(InputError, match=r"datasets\.lab\.head_sign"):
        describe(signed, dataset, "lab")
    told = dataset.model_copy(update={"head_sign": "counter-clockwise"})
    assert set(describe(signed, told, "lab").strategy) == {"continuous"}


def test_the_thesis_designs_most_often_pick_the_generating_model():
    shares = (
        confusion(0, cohorts=3).set_index("chosen").groupby(["design", "generating"]).participants
    )
    assert shares.sum().tolist() == pytest.approx([1] * 9)
    assert all(generating == chosen for (_, generating), chosen in shares.idxmax().items())


@pytest.mark.parametrize("turn_sd", [5, 40])
def test_scatter_in_direction_does_not_bias_the_distance_shift(turn_sd):
    trials, dataset = simulated(participants=100, turn_sd=turn_sd, shift_spread=0)
    fits = fit_models(trials.query("condition == 'scalene'"), dataset)[0]
    fits = fits.query("model == 'egocentric'")
    assert fits.shift_distance.mean() == pytest.approx(0, abs=0.02)  # by end points, −σ²/2
    assert 0.9 <= ((fits.shift_distance_low < 0) & (fits.shift_distance_high > 0)).mean() < 1


@pytest.mark.parametrize("rounded", ["lengths to cm", "angles to degrees"])
def test_one_shape_of_triangle_has_no_turn_slope_and_no_turn_prior(rounded):
    rng = np.random.default_rng(0)
    size, turn = rng.uniform(1, 6, 60), np.full(60, 100.5)
    shown = np.array([size, 1.3 * size, turn])
    if rounded == "lengths to cm":
        shown[:2] = shown[:2].round(2)
    else:
        shown[2] = rng.normal(turn, 0.1).round()
    distance, angle = homing(*shown, np.ones(60))
    trials = table(shown, walk(0.8 * distance, rng.normal(angle, 12)))
    person = describe(trials, DATASET, "lab").iloc[0]
    assert np.isnan(person.turn_slope)
    assert person.distance_slope == pytest.approx(0.8)
    fits = fit_models(trials, DATASET)[0]
    assert set(fits.noise_ratio_turn_flag) == {"not identified"}
    assert (fits.gain_turn == 1).all()


def test_walking_short_is_no_bias_beyond_gain_and_a_walk_in_centimetres_is_left_out():
    distance, turn = homing(*(shown := random_triangles()), np.ones(40))
    walked = 0.8 * distance * np.where(np.arange(40) == 3, 100, 1)
    trials = screen(table(shown, walk(walked, turn)), DATASET, "lab")
    assert np.flatnonzero(trials.excluded != "").tolist() == [3]
    person = describe(trials, DATASET, "lab").iloc[0]
    assert [person.distance_slope, person.distance_beyond_gain] == pytest.approx([0.8, 0], abs=1e-9)
