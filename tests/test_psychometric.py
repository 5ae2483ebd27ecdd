"""Psychometric curves against regression, brute force and known parameters."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import expected_table, needs_shared, shipped
from scipy import stats

from bayesnav.api import analyse
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.psychometric.validation import validate_choices

STIMULI = np.linspace(-6, 6, 9)


def choices(seed=0, people=1, repeats=20, pse=0.5, sd=2.0, lapse=0.0):
    stimulus = np.tile(STIMULI, repeats * people)
    p = lapse / 2 + (1 - lapse) * stats.norm.cdf(stimulus, pse, sd)
    who = np.repeat(np.arange(people), len(stimulus) // people)
    right = generator(seed).random(len(p)) < p
    return pd.DataFrame({"participant": who, "stimulus": stimulus, "response": 1 * right})


def fits(trials, **settings):
    return analyse(trials, kind="psychometric", **settings)["psychometric_fits"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("curve", "model", "unit"), [("normal", sm.Probit, 1), ("logistic", sm.Logit, np.pi / 3**0.5)]
)
def test_without_lapses_a_curve_is_a_regression(seed, curve, model, unit):
    trials = choices(seed, pse=seed - 1.5, sd=1.5 + seed)
    theirs = model(trials.response, sm.add_constant(trials.stimulus)).fit(disp=0)
    (intercept, slope), ours = theirs.params, fits(trials, lapse=0, curve=curve).iloc[0]
    expected = [-intercept / slope, unit / slope, theirs.llf]
    assert [ours.pse, ours.sd, ours.log_likelihood] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_the_posterior_is_that_of_a_brute_force_grid(seed):
    trials = choices(seed, lapse=0.06)
    counts = trials.groupby("stimulus").response.agg(["sum", "size"])
    pse, sd, lapse = np.meshgrid(
        np.linspace(-2, 3, 60), np.linspace(0.3, 6, 80), np.linspace(0.002, 0.3, 60), indexing="ij"
    )
    p = lapse / 2 + (1 - lapse) * stats.norm.cdf(STIMULI[:, None, None, None], pse, sd)
    right, size = (counts[name].to_numpy()[:, None, None, None] for name in ("sum", "size"))
    z = ((STIMULI[:, None, None] - pse[..., 0]) / sd[..., 0]).clip(-7, 7)
    slopes = stats.norm.pdf(z) * np.array([1 + 0 * z, z])  # of p, but for a factor
    information = np.einsum(
        "ilab,jlab->abij", slopes, slopes / stats.norm.cdf(z) / stats.norm.sf(z)
    )
    prior = np.linalg.det(information).clip(0)[..., None] ** 0.5 / sd * stats.beta.pdf(lapse, 1, 10)
    weights = stats.binom.pmf(right, size, p).prod(0) * prior
    means = [np.average(own, weights=weights) for own in (pse, np.log(sd), lapse)]
    ours = fits(trials).iloc[0]
    assert [ours.pse, ours.log_sd, ours.lapse] == pytest.approx(means, abs=0.015)


@pytest.mark.parametrize("lapse", [0, 0.08])
def test_known_curves_are_recovered_with_honest_intervals(lapse):
    found = fits(choices(people=150, lapse=lapse))
    for name, truth in {"pse": 0.5, "sd": 2}.items():
        assert found[name].median() == pytest.approx(truth, abs=0.22)
        assert ((found[f"{name}_low"] < truth) & (truth < found[f"{name}_high"])).mean() >= 0.9
    assert (found.p_fit < 0.05).mean() < 0.1


@pytest.mark.parametrize("start", [8, -8])
def test_short_staircases_from_one_side_are_not_pulled_by_the_prior(start):
    rng, stimulus, steps = generator(0), np.full(150, float(start)), []
    for _ in range(40):
        right = rng.random(150) < stats.norm.cdf(stimulus, 0, 2)
        steps.append(pd.DataFrame({"stimulus": stimulus, "response": 1 * right}))
        stimulus = stimulus + 1 - 2 * right
    found = fits(pd.concat(steps).rename_axis("participant"), confirmed="repeats")
    assert found.pse.mean() == pytest.approx(0, abs=0.2)
    assert found.log_sd.mean() == pytest.approx(np.log(2), abs=0.25)


def test_accuracy_in_place_of_a_side_withholds_the_findings():
    accuracy = choices(people=4)
    accuracy.loc[::2, "response"] = 1
    assert analyse(accuracy, kind="psychometric").withheld == ["responses"]


def test_blank_conflicts_beside_zeros_are_left_out_and_a_missing_column_is_refused():
    trials = analyse(kind="psychometric", simulate={"participants": 2})["trials"]
    trials = trials[["participant", "condition", "conflict", "stimulus", "response"]]
    is_blank = (trials.conflict != 0) & (trials.index % 3 == 0)
    read = analyse(trials.assign(conflict=trials.conflict.mask(is_blank)), kind="psychometric")
    assert ((read["trials"].excluded == "no value for conflict") == is_blank).all()
    named = trials.assign(condition=trials.condition.mask(trials.conflict != 0, "conflict"))
    with pytest.raises(InputError, match=r"columns\.conflict"):
        analyse(named.drop(columns="conflict"), kind="psychometric")


def test_counts_and_a_labs_own_codes_give_the_same_curves():
    trials = choices(people=3)
    counts = trials.groupby(["participant", "stimulus"]).response.agg(response="sum", count="size")
    worded = trials.assign(response=trials.response.map({1: "Longer", 0: "shorter"}))
    expected = fits(trials)[["pse", "sd", "sd_high", "lapse"]]
    codes = {"right": "longer", "left": "shorter"}
    assert "540 trials" in analyse(counts.reset_index(), kind="psychometric")._repr_html_()
    for own in (fits(counts.reset_index()), fits(worded, responses=codes)):
        pd.testing.assert_frame_equal(own[expected.columns], expected)


def test_another_unit_and_origin_move_the_curve_with_them():
    usual = fits(trials := choices(lapse=0.04)).iloc[0]
    moved = fits(trials.assign(stimulus=500 + 1000 * trials.stimulus)).iloc[0]
    expected = [500 + 1000 * usual.pse, 1000 * usual.sd, usual.lapse]
    assert [moved.pse, moved.sd, moved.lapse] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("changes", "flag"), [({"sd": 1e-6}, "separat"), ({"sd": 1e6}, "flat")], ids=["step", "flat"]
)
def test_a_curve_that_gives_no_sd_is_named(changes, flag):
    trials = pd.concat([choices(people=4), choices(1, **changes).assign(participant="odd")])
    results = analyse(trials, kind="psychometric")
    odd = results["psychometric_fits"].set_index("participant").loc["odd"]
    assert flag in odd.sd_flag
    assert np.isnan(odd.sd)
    assert flag in results._repr_html_().lower()


def test_a_reversed_code_withholds_the_findings():
    trials = choices(people=4)
    results = analyse(trials.assign(response=1 - trials.response), kind="psychometric")
    assert "looks reversed" in results._repr_html_()
    assert results["psychometric_fits"].sd.isna().all()


def test_a_share_beside_a_count_is_refused():
    shares = (
        choices().groupby(["participant", "stimulus"]).response.agg(response="mean", count="size")
    )
    with pytest.raises(InputError, match="whole number"):
        fits(shares.reset_index())


@pytest.mark.parametrize("staircase", [False, True])
@pytest.mark.parametrize("offset", [0, -0.3])
def test_weights_are_recovered_from_choices(offset, staircase):
    simulate = {"participants": 20, "weight_offset": offset, "staircase": staircase}
    weights = analyse(kind="psychometric", simulate=simulate)["cue_weights"]
    gap = weights.weight_empirical - weights.weight_optimal
    assert gap.mean() == pytest.approx(offset, abs=0.07)


@pytest.mark.parametrize(("alone", "expected"), [(False, "yes"), (True, "no")])
def test_a_gain_from_two_cues_is_found_only_where_there_is_one(alone, expected):
    simulate = {"participants": 30, "trials": 300, "better_cue_alone": alone, "sd_cue_b": 2.2}
    answers = analyse(kind="psychometric", simulate=simulate)["answers"]
    assert answers.set_index("question").answer["combined"] == expected


def test_the_answers_keep_their_error_rates():
    rates = validate_choices(seed=3, cohorts=40)
    assert rates.false_findings.mean() < 0.075
    assert rates.coverage.mean() > 0.9


@needs_shared
def test_the_49_curves_without_lapses_are_the_independent_ones():
    theirs = pd.read_csv(expected_table("drugowitsch2014_probit_fits"))
    ours = shipped("drugowitsch2014", lapse=0)["psychometric_fits"]
    columns = ["trials", "pse", "sd", "log_likelihood"]
    ours, theirs = (own.sort_values("log_likelihood")[columns] for own in (ours, theirs))
    assert len(ours) == 49
    assert ours.to_numpy() == pytest.approx(theirs.to_numpy(), abs=1e-4)


def test_an_sd_with_both_cues_is_not_printed_from_a_flat_curve():
    parts = {
        name: choices(seed, people=6) for seed, name in enumerate(["cue_a", "cue_b", "combined"])
    }
    parts["combined"].loc[parts["combined"].participant == 0, "response"] = np.arange(180) // 9 % 2
    trials = pd.concat(own.assign(condition=name) for name, own in parts.items())
    results = analyse(trials, kind="psychometric")
    assert results["cue_weights"].sd_combined.isna().tolist() == [True] + [False] * 5
    assert "posterior means" in results._repr_html_()


def test_measures_that_could_not_be_compared_are_named_beside_those_that_were():
    steps = choices(1, sd=1e-6).assign(participant="odd", group="a")
    groups = (choices(seed, people=5).assign(group=name) for seed, name in enumerate("ab"))
    trials = pd.concat([*groups, steps])
    text = analyse(trials, kind="psychometric", factors={"group": "between"})._repr_html_()
    assert "No difference between the groups is established, in 1 comparison" in text
    assert "of the fits give no estimate: the SD." in text
