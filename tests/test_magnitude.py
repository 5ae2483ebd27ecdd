import numpy as np
import pandas as pd
import pytest
from helpers import read_with

from bayesnav.api import analyse
from bayesnav.benchmarks.two_stage import plain_filter, plain_magnitude_fit
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.magnitude import fusion, models
from bayesnav.magnitude.effects import measure_effects
from bayesnav.magnitude.fits import cross_validate, fit_two_stage
from bayesnav.magnitude.settings import Magnitude
from bayesnav.magnitude.simulate import simulate_dataset
from bayesnav.magnitude.trials import read_trials, screen

STIMULI = np.random.default_rng(0).uniform(1, 10, 40)


def simulated(seed=0, simulate=None, **settings):
    dataset = Magnitude(
        kind="magnitude", simulate={"conditions": {"one": {}}} | (simulate or {}), **settings
    )
    return screen(simulate_dataset(dataset, generator(seed)), dataset, "lab"), dataset


def exact(ratio=3, stimuli=STIMULI, **columns):
    """One participant who follows the model without noise."""
    trial, response = np.arange(len(stimuli)) + 1, plain_filter(list(stimuli), ratio, 0.1)
    return pd.DataFrame(
        {
            "participant": 1,
            "condition": "a",
            "trial": trial,
            "stimulus": stimuli,
            "response": response,
        }
        | columns
    )


def fitted(folder, table, **settings):
    table.to_csv(folder / "t.csv", index=False)
    dataset = Magnitude(kind="magnitude", path="t.csv", **{"d0": 0.01} | settings)
    trials = screen(
        read_with(read_trials, {"t.csv": folder / "t.csv"}, dataset, "lab"), dataset, "lab"
    )
    return fit_two_stage(trials, dataset)[0]


@pytest.mark.parametrize("ratio", [0, 0.01, 2, 500, 1e9])
def test_the_model_agrees_with_a_plain_loop(ratio):
    assert models.predict(STIMULI, ratio, -0.2) == pytest.approx(
        plain_filter(list(STIMULI), ratio, -0.2)
    )
    assert models.noise_ratio(models.steady_gain(ratio)) == pytest.approx(ratio)


def test_the_steady_state_weight_is_the_response_to_a_step():
    z = np.append(np.zeros(500), 1)
    assert models.two_stage(z, 0.3)[-1] == pytest.approx(models.measurement_weight(0.3))


@pytest.mark.parametrize("ratio", [0.05, 3, 200])
def test_exact_responses_give_back_their_parameters_in_any_row_order(tmp_path, ratio):
    fit = fitted(tmp_path, exact(ratio).sample(frac=1, random_state=0)).iloc[0]
    assert (fit.noise_ratio, fit["shift"], fit.r2) == pytest.approx((ratio, 0.1, 1), rel=1e-3)


def test_invalid_and_unanswered_trials_update_the_prior_and_add_no_residual(tmp_path):
    table = exact(valid="true")
    table.loc[[0, 7], ["valid", "response"]] = "FALSE", 99
    table.loc[12, "response"] = np.nan
    fit = fitted(tmp_path, table).iloc[0]
    assert (fit.n, fit.gaps, fit.noise_ratio) == (37, 0, pytest.approx(3, rel=1e-3))


def test_an_aborted_trial_logged_as_zero_teaches_the_prior_nothing(tmp_path):
    aborted = pd.DataFrame(
        [
            {
                "participant": 1,
                "condition": "a",
                "trial": 10.5,
                "stimulus": 0,
                "response": 0,
                "valid": 0,
            }
        ]
    )
    fit = fitted(tmp_path, pd.concat([exact(valid=1), aborted])).iloc[0]
    assert fit.noise_ratio == pytest.approx(3, rel=1e-3)


def test_a_flatter_slope_is_no_loss_of_precision():
    stimulus, noise = np.random.default_rng(0).normal([[50], [0]], [[20], [3]], (2, 2000))
    keys = {"group": "all", "participant": "1", "stimulus": stimulus, "predicted": 0.0}
    table = pd.concat(
        [
            pd.DataFrame(keys | {"condition": str(s), "response": s * stimulus + noise})
            for s in (0.6, 1)
        ],
        ignore_index=True,
    )
    assert fusion.accuracy_and_precision(table).sd_error.tolist() == pytest.approx(
        [3] * 2 * fusion.BINS, rel=0.15
    )


def test_a_curved_response_is_no_range_effect():
    table = pd.concat([exact(), exact(stimuli=3 * STIMULI, condition="b")], ignore_index=True)
    table = table.assign(
        group="all", previous_stimulus=np.nan, response=table.stimulus**0.7, predicted=0.0
    )
    assert measure_effects(table)[1].range_effect[0] == pytest.approx(0, abs=1e-3)


def test_the_prior_waits_across_a_gap_which_is_counted(tmp_path):
    fit = fitted(tmp_path, exact(trial=np.r_[1:21, 31:51])).iloc[0]
    assert (fit.gaps, fit.noise_ratio) == (1, pytest.approx(3, rel=1e-3))


def test_interleaved_conditions_share_a_sequence_and_blocked_ones_do_not(tmp_path):
    interleaved = exact(condition=["a", "b"] * 20)
    blocked = pd.concat([exact(), exact(condition="b", trial=np.arange(41, 81))])
    for table in (interleaved, blocked):
        assert fitted(tmp_path, table, confirmed="repeats").noise_ratio.tolist() == pytest.approx(
            [3, 3], rel=1e-3
        )
    assert fitted(tmp_path, interleaved, sequence="separate").r2.max() < 0.99


@pytest.mark.parametrize(
    ("table", "flag"),
    [
        (exact(response=STIMULI**1.2), "at bound"),
        (exact(response=5 - STIMULI / 100), "at bound"),
        (exact(stimuli=np.full(40, 5.0), response=STIMULI), "not identified"),
    ],
)
def test_a_ratio_that_is_no_estimate_is_flagged_and_withheld(tmp_path, table, flag):
    fit = fitted(tmp_path, table).iloc[0]
    assert fit.noise_ratio_flag == flag
    assert np.isnan(fit.noise_ratio)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (exact(trial=np.arange(40) % 20), {}, "line 22: this trial number is used twice"),
        (exact(stimulus=-STIMULI), {}, "line 2: a magnitude cannot be negative"),
        (exact(response=np.r_[-999, STIMULI[1:]]), {}, "line 2: .* like a code for no value"),
        (exact(condition=["a", "b"] * 20, trial=np.r_[2, 2:41]), {}, "line 3: .* used twice"),
        (exact(valid="maybe"), {}, "line 2: `valid` must be"),
        (exact(), {"train": "b"}, r'no trial has the condition "b"\. They have: a'),
        (exact()[:5], {}, "fewer than 10 usable trials"),
    ],
)
def test_bad_trials_name_their_cause(tmp_path, table, settings, message):
    with pytest.raises(InputError, match=message):
        fitted(tmp_path, table, **settings)


def test_noisy_parameters_are_recovered_and_intervals_cover_them():
    trials, dataset = simulated(simulate={"participants": 300, "process_sd": 0.02})
    fits = fit_two_stage(trials, dataset)[0].merge(trials.drop_duplicates("participant"))
    assert np.log(fits.noise_ratio / fits.true_noise_ratio).median() == pytest.approx(0, abs=0.05)
    for name in ("noise_ratio", "shift"):
        assert (
            0.92
            <= fits[f"true_{name}"].between(fits[f"{name}_low"], fits[f"{name}_high"]).mean()
            <= 0.995
        )


def test_no_optimum_is_worse_than_that_of_least_squares():
    trials, dataset = simulated(
        simulate={"participants": 30, "ratio_spread": 3, "trials": 30}, d0=0.01
    )
    fits = fit_two_stage(trials, dataset)[0]
    theirs = [
        plain_magnitude_fit(t.stimulus.to_numpy(), t.response.to_numpy())
        for _, t in trials.groupby("participant")
    ]
    assert (fits.n * fits.rmse**2 <= np.array(theirs) * (1 + 1e-7)).all()


@pytest.mark.parametrize("model", models.of_the_thesis())
def test_held_out_prediction_picks_the_generating_model(model):
    scores = cross_validate(*simulated(simulate={"participants": 40, "model": model}))
    assert scores.groupby("model").r2.mean().idxmax() == model


def test_effects_are_the_coefficients_that_made_the_responses():
    table = pd.concat([exact(), exact(stimuli=STIMULI + 8, condition="b")], ignore_index=True)
    table = table.assign(group="all", previous_stimulus=table.groupby("condition").stimulus.shift())
    centre = table.groupby("condition").stimulus.transform("mean")
    table["response"] = 0.7 * table.stimulus + 0.3 * centre
    table["predicted"] = (table.stimulus + 0.2 * table.previous_stimulus).fillna(0)
    effects, ranges = measure_effects(table)
    assert effects.centralising_bias.tolist() == pytest.approx([0.3, 0.3])
    assert effects.sequential_effect_predicted.tolist() == pytest.approx([0.2, 0.2])
    assert ranges.range_effect.tolist() == pytest.approx([0.3])


@pytest.mark.parametrize(
    ("first", "second", "fused"), [(2, 6, 1.5), (0, 3, 0), (np.inf, 3, 3), (np.inf, np.inf, np.inf)]
)
def test_the_integrated_ratio_is_equation_1_even_at_the_bounds(first, second, fused):
    gain = fusion.integrated_gain(models.steady_gain(first), models.steady_gain(second))
    assert models.noise_ratio(gain) == pytest.approx(fused)


@pytest.mark.parametrize(("uses", "best"), [(None, "integrated likelihood"), ("v", "v")])
def test_transfer_finds_whether_the_senses_were_fused(uses, best):
    simulate = {"conditions": {name: {} for name in "vwb"}, "bimodal_uses": uses, "trials": 300}
    trials, dataset = simulated(simulate=simulate, fusion={"unimodal": ["v", "w"], "bimodal": "b"})
    transfers = fusion.transfer(trials, fit_two_stage(trials, dataset)[0], dataset)
    assert transfers.groupby("trained_on").r2.mean().idxmax() == best


def effects_of(stimulus, response, condition="a"):
    table = pd.DataFrame({"stimulus": stimulus, "response": response, "condition": condition})
    previous = table.stimulus.shift()
    keys = {"group": "all", "participant": "1", "predicted": 0.0}
    return measure_effects(table.assign(previous_stimulus=previous, **keys))


def orders(count=600):
    rng, levels = np.random.default_rng(0), np.geomspace(0.5, 20, 9)
    blocked = 3 * rng.permutation(np.arange(count // 20) % 3).repeat(20) + rng.integers(
        3, size=count
    )
    walked = np.abs((np.cumsum(rng.choice([-1, 1], count)) + 8) % 16 - 8)
    drifting = np.abs((np.cumsum(rng.normal(0, 0.3, count)) + 3) % 6 - 3)
    return [levels[blocked], levels[walked], np.exp(drifting), rng.lognormal(1, 1, count)]


@pytest.mark.parametrize("stimulus", orders(), ids=["blocks", "steps", "drift", "random"])
@pytest.mark.parametrize("memory", [0, 0.15])
def test_the_sequential_effect_is_the_memory_and_not_the_curve(stimulus, memory):
    response = 3 * stimulus**0.5 + memory * np.roll(stimulus, 1)
    assert effects_of(stimulus, response)[0].sequential_effect[0] == pytest.approx(memory, abs=1e-3)


def test_with_few_levels_a_range_effect_needs_one_that_conditions_share():
    condition = np.repeat(["low", "high"], 30)
    apart, sharing = (np.r_[[1, 2] * 15, high * 15] for high in ([4, 8], [2, 8]))
    assert np.isnan(effects_of(apart, apart**0.5, condition)[1].range_effect[0])
    response = sharing**0.5 + 0.2 * np.repeat([1.5, 5], 30)
    assert effects_of(sharing, response, condition)[1].range_effect[0] == pytest.approx(0.2)


def test_a_stimulus_that_varies_only_by_rounding_gives_no_slope_and_no_ratio(tmp_path):
    rng = np.random.default_rng(0)
    stimulus, response = rng.choice([1.99, 2, 2.01], 40), rng.normal(2, 0.3, 40)
    effects = effects_of(stimulus, response)[0]
    assert effects[["centralising_bias", "sequential_effect"]].isna().all(axis=None)
    fit = fitted(tmp_path, exact(stimuli=stimulus, response=response)).iloc[0]
    assert (fit.noise_ratio_flag, fit.gain) == ("not identified", 1)


def cohort(gain=1, weight=0, lapses=0):
    rng, stimulus = generator(0), np.tile([2.0, 4, 6, 8, 10], 12 * 10)
    rng.shuffle(stimulus.reshape(10, -1).T)
    response = gain * (stimulus + weight * (6 - stimulus)) * rng.lognormal(0, 0.1, 600)
    response = np.where(rng.random(600) < lapses, rng.uniform(1, 12, 600), response)
    keys = {"participant": np.arange(600) // 60, "condition": "a", "trial": np.arange(600) % 60}
    return pd.DataFrame(keys | {"stimulus": stimulus, "response": response})


@pytest.mark.parametrize(
    ("truth", "verdict"),
    [
        ({"gain": 0.8}, "That is not shown: their overall undershoot"),
        ({"gain": 0.8, "weight": 0.25}, "Yes."),
        ({"gain": 1.4, "weight": 0.25}, "Cannot tell: their overall overshoot"),
        ({"lapses": 0.08}, "Cannot tell: slopes are under 1"),
    ],
)
def test_a_lean_to_the_middle_is_told_from_a_gain_and_from_lapses(truth, verdict):
    results = analyse(cohort(**truth), kind="magnitude")
    assert f"range?</b> {verdict}" in results._repr_html_()
    beyond = results["magnitude_effects"].bias_beyond_gain.mean()
    assert beyond == pytest.approx(truth.get("weight", truth.get("lapses", 0)), abs=0.03)


def test_a_misplaced_decimal_point_and_a_block_in_centimetres_are_left_out_and_named(caplog):
    trials = cohort(weight=0.25, lapses=0.05)
    trials.loc[7, ["stimulus", "response"]] = 8, 76.0
    trials.loc[100:119, "response"] *= 100
    excluded = analyse(trials, kind="magnitude")["trials"].query("excluded != ''")
    assert excluded.index.tolist() == [7, *range(100, 120)]
    assert "line 9" in caplog.text
