"""The deterministic likelihood against the simulated observer, and recovery of known parameters."""

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, SHARED, needs_shared, read_with, shipped
from scipy import stats

from bayesnav.api import analyse
from bayesnav.causal_inference import models
from bayesnav.causal_inference.checks import eccentricity
from bayesnav.causal_inference.fits import fit_models, parameters
from bayesnav.causal_inference.observer import Parameters, Trials
from bayesnav.causal_inference.settings import CausalInference
from bayesnav.causal_inference.simulate import simulate_dataset
from bayesnav.causal_inference.trials import read_trials, screen
from bayesnav.config import load_study
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError


def study(simulate, **settings):
    dataset = CausalInference(kind="causal_inference", simulate=simulate, **settings)
    return simulate_dataset(dataset, generator(0)), dataset


def test_the_odds_of_a_common_cause_are_a_ratio_of_bivariate_normals():
    var, x = models.Variances(4.0, 30.0, 100.0), (3.0, -8.0)
    common = stats.multivariate_normal([0, 0], np.diag(var[:2]) + var.prior).logpdf(x)
    separate = stats.multivariate_normal([0, 0], np.add(var[:2], var.prior)).logpdf(x)
    odds = models.log_odds_at_origin(0.3, var) + models.evidence(*x, var)
    assert float(odds) == pytest.approx(common - separate + np.log(0.3 / 0.7))


@pytest.mark.parametrize("model", models.MODELS)
@pytest.mark.parametrize("seed", range(6))
def test_the_density_is_that_of_the_simulated_observer(model, seed):
    rng, count = generator(seed), 100_000
    p, a, b, prior = rng.uniform([0.1, 1, 3, 8], [0.9, 6, 10, 30])
    given = Parameters(p, 0.0, seed % 3 / 2, 2.0, prior, b, [a])
    (a, b), x = rng.uniform(-15, 15, 2), np.linspace(-60, 60, 6001)

    def trials(responses, *buttons):
        columns = {"report": ["cue_b", "cue_a"][seed % 2], "level": "1", "cue_a": a, "cue_b": b}
        return Trials.of(pd.DataFrame(columns | {"response": responses}), ["1"], *buttons)

    draws = trials(np.zeros(count)).simulate(model, given, rng)
    cdf = np.exp(trials(x).log_densities(model, given)).cumsum() * 0.02
    buttons = np.array([-12.0, -6, 0, 3, 12])
    pressed = trials(np.zeros(count), buttons).simulate(model, given, rng)
    chances = np.exp(trials(buttons, buttons).log_densities(model, given))
    assert chances == pytest.approx((pressed[:, None] == buttons).mean(0), abs=0.012)
    assert cdf[-1] == pytest.approx(1, abs=0.003)
    assert stats.kstest(draws, lambda r: np.interp(r, x + 0.01, cdf)).statistic < 0.012


def test_known_parameters_are_recovered_with_honest_intervals():
    truth = {"p_common": 0.6, "sd_cue_b": 7, "sd_prior": 20, "sd_motor": 1.5, "lapse": 0.02}
    trials, dataset = study(
        {"participants": 8, "repeats": 12, "sd_cue_a": [2, 5], "sd_spread": 0} | truth,
        models="averaging",
    )
    fits, covered = fit_models(trials, dataset, generator(1))[0], []
    for name, value in (truth | {"sd_cue_a": 2, "sd_cue_a_2": 5}).items():
        covered += [*(fits[f"{name}_low"] <= value) & (value <= fits[f"{name}_high"])]
        assert fits[name].median() == pytest.approx(
            value, rel=0.3 if name in ("lapse", "sd_motor") else 0.12
        )
    assert np.mean(covered) >= 0.88


@pytest.mark.parametrize("model", models.MODELS)
def test_the_generating_model_has_the_most_evidence(model):
    trials, dataset = study({"participants": 1, "repeats": 20, "model": model, "sd_spread": 0})
    fits = fit_models(trials, dataset, generator(1))[0].set_index("model")
    assert fits.log_evidence.idxmax() == model


@pytest.mark.parametrize(
    "scale", [lambda r: (r / 10).round().clip(-2, 2) * 10, lambda r: r.clip(-15, 15)]
)
def test_buttons_or_a_scale_with_ends_change_neither_the_model_nor_the_prior(scale):
    trials, dataset = study(
        {"participants": 4, "sd_cue_a": 4}, models=["averaging", "selection"], sd_motor=1
    )
    fits = fit_models(trials.assign(response=scale(trials.response)), dataset, generator(1))[0]
    assert fits.groupby("model").log_evidence.sum().idxmax() == "averaging"
    assert fits.query("model == 'averaging'").sd_prior.median() == pytest.approx(15, rel=0.2)


def test_azimuths_from_0_to_360_are_refused_and_a_biased_cue_is_named():
    trials = study({"participants": 3})[0]
    with pytest.raises(InputError, match="Put straight ahead at 0"):
        analyse(
            trials,
            kind="causal_inference",
            columns={c: f"{c} % 360" for c in ("cue_a", "cue_b", "response")},
        )
    biased = {"columns": {"cue_b": "cue_b + 6"}, "cue_biases": False}
    (notice,) = analyse(trials, kind="causal_inference", **biased).notices
    assert "such a bias" in notice


def test_an_sd_that_the_trials_say_nothing_about_is_not_reported():
    trials, dataset = study({"participants": 1}, models="segregation")
    fit = fit_models(trials[trials.report == "cue_b"], dataset, generator(1))[0].iloc[0]
    assert np.isnan(fit.sd_cue_a)
    assert "sd_cue_a" in fit.not_identified


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("cue_b", -999, "like a code"),
        ("cue_b", -765, "far outside"),
        ("response", 7654, "far outside"),
        ("cue_a", np.nan, "reported has no position"),
    ],
)
def test_a_code_or_a_missing_position_is_named(tmp_path, column, value, message):
    trials = study({"participants": 1})[0].drop(columns="level")
    trials.loc[0, column] = value
    trials.to_csv(tmp_path / "a.csv", index=False)
    dataset = CausalInference(kind="causal_inference", path="a.csv")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        screen(
            read_with(read_trials, {"a.csv": tmp_path / "a.csv"}, dataset, "lab"), dataset, "lab"
        )


@needs_shared
def test_the_real_trials_have_the_sds_measured_independently():
    dataset = load_study([ROOT / "config.yaml"]).datasets["liu2026"]
    trials = read_with(
        read_trials, {"all.mat": SHARED / "data/liu2026/alldata.mat"}, dataset, "liu"
    )
    trials = screen(trials, dataset, "liu")
    assert (trials.participant.nunique(), (trials.excluded != "").sum()) == (15, 0)

    def residual_sd(rows):
        x = rows.cue_a.fillna(rows.cue_b)
        return np.std(rows.response - np.polyval(np.polyfit(x, rows.response, 1), x))

    alone = trials[pd.isna(trials.cue_a - trials.cue_b)]
    sds = alone.groupby(["level", "participant"]).apply(residual_sd).groupby("level").mean()
    assert sds.tolist() == pytest.approx([4.49, 1.73, 2.69, 3.81], abs=0.04)
    assert (eccentricity(trials).ratio_low > 1).all()


def test_the_searchs_memory_changes_no_likelihood():
    dataset = CausalInference(
        kind="causal_inference", simulate={"participants": 1, "repeats": 1, "sd_cue_a": [2, 5, 9]}
    )
    rng = generator(0)
    design = Trials.of(simulate_dataset(dataset, rng), ["1", "2", "3"])
    remembering, values = (
        design.for_search(),
        np.array([0, 0.1, 1, 0, 0, 0, 0, 0, 1, 1, 2, 2.5, 2, 1, 1.5, 2]),
    )
    for index in rng.integers(len(values), size=60):
        values[index] += rng.uniform(0, 0.02)
        for model in ("averaging", "fusion"):
            given = parameters(values)
            assert (remembering(model, given) == design.log_densities(model, given)).all()


def test_a_parameter_at_its_bound_has_an_interval_and_still_counts_toward_the_median():
    results = analyse(
        kind="causal_inference",
        simulate={"participants": 7, "repeats": 4, "lapse": 0},
        models="averaging",
        sd_motor=1,
    )
    fits, medians = results["causal_inference"], results["parameter_medians"].set_index("parameter")
    at_bound = fits[fits.lapse_flag == "at bound"]
    assert len(at_bound) >= 4
    assert at_bound.lapse.isna().all()
    assert ((at_bound.lapse_low == 0) & (at_bound.lapse_high > 0)).all()
    assert np.isnan(medians["median"]["lapse"])
    assert (medians.median_least["lapse"], medians.flagged["lapse"]) == (0, len(at_bound))
    assert set(fits.sd_motor_flag) == {""}  # a given value is no bound


def test_positions_that_are_all_as_eccentric_give_no_ratio():
    rng = np.random.default_rng(0)
    x = np.resize([-10, 10], 240) + rng.choice([-0.01, 0, 0.01], 240)
    columns = {"group": "all", "participant": np.repeat([*"abcd"], 60), "level": "1"}
    columns |= {"report": "cue_a", "cue_a": x, "cue_b": np.nan, "response": rng.normal(x, 2)}
    assert eccentricity(pd.DataFrame(columns)).empty


@pytest.mark.parametrize("model", models.MODELS)
@pytest.mark.parametrize("report", ["same", "side_a", "side_b"])
def test_the_chance_of_a_choice_is_that_of_the_simulated_observer(model, report):
    rng = generator(0, model, report)
    extras = {"criterion": 7, "growth_cue_a": 0.01, "bias_cue_b": 1.5, "gain_cue_a": 0.8}
    given = Parameters(0.6, 0.04, 0, 1.0, 12, 6, [3], **extras)
    pairs = pd.DataFrame(rng.uniform(-12, 12, (5, 2)), columns=["cue_a", "cue_b"])
    pairs = pairs.assign(report=report, level="1", response=1.0)
    many = Trials.of(pairs.loc[pairs.index.repeat(40_000)], ["1"])
    shares = many.simulate(model, given, rng).reshape(5, -1).mean(1)
    chances = np.exp(Trials.of(pairs, ["1"]).log_densities(model, given))
    assert chances == pytest.approx(shares, abs=0.012)


@pytest.mark.parametrize(
    ("truth", "expected"),
    [({}, [False, False]), ({"growth": 0.01}, [True, False]), ({"bias_cue_a": 3}, [False, True])],
)
def test_the_data_choose_eccentric_noise_and_biases_only_where_they_are(truth, expected):
    simulate = {"participants": 3, "repeats": 6, "reports": ["cue_a", "cue_b", "same"]} | truth
    results = analyse(kind="causal_inference", simulate=simulate, models="averaging")
    assert results["assumptions"].used.tolist() == expected


@needs_shared
def test_acerbis_three_f_values_come_out():
    plain = {"models": "fusion", "published": {}, "eccentric_noise": False, "cue_biases": False}
    found = shipped("acerbi2018", **plain)["same_anovas"].set_index("effect").f
    assert found.to_dict() == pytest.approx(
        {"conflict": 76.02, "level": 1.843, "conflict × level": 7.376}, rel=1e-3
    )


@pytest.mark.parametrize(("model", "habit"), [("fusion", "fusing"), ("segregation", "keeping")])
def test_a_no_says_what_people_did_instead(model, habit):
    simulate = {"participants": 6, "repeats": 3, "model": model}
    settings = {"models": ["averaging", "fusion", "segregation"], "simulate": simulate}
    assert f"No, always {habit} them" in analyse(kind="causal_inference", **settings)._repr_html_()
