"""Models of magnitudes and triangles, compared by their likelihoods."""

import numpy as np
import pandas as pd
import pytest
from helpers import needs_shared, shipped
from scipy import stats

from bayesnav.api import analyse
from bayesnav.benchmarks.likelihoods import one_person, plain_fit
from bayesnav.core.arrays import generator
from bayesnav.magnitude import accounts
from bayesnav.magnitude.likelihood import Likelihood
from bayesnav.magnitude.models import two_state
from bayesnav.triangle.accounts import encoding_error, leaky_integrator, vector_addition
from bayesnav.triangle.models import way_home


@pytest.mark.parametrize("seed", range(5))
def test_the_two_state_filter_is_the_posterior_mean_of_a_gaussian_process(seed):
    rng = generator(seed)
    z, (spread, drift) = rng.normal(size=12), rng.uniform(0.1, 0.8, 2)
    v, q, steps = spread / (1 - spread), drift**2 / (1 - drift), np.arange(12)
    of_stimuli = 1e7 + q * np.minimum.outer(steps, steps) + v * np.eye(12)  # from a flat start
    expected = [
        of_stimuli[n - 1, :n] @ np.linalg.solve(of_stimuli[:n, :n] + np.eye(n), z[:n])
        for n in range(1, 13)
    ]
    assert two_state(z, spread, drift) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_is_as_good_as_that_of_a_plain_loop(seed):
    person = one_person(150, seed)
    ours = Likelihood(person, accounts.accounts()["two_state"]).fit().log_likelihood
    assert ours == pytest.approx(plain_fit(person), abs=0.1)  # a lead of 3 counts as strong


def test_the_rivals_without_their_distortions_go_straight_home():
    shown = generator(0).uniform([2, 2, 30, 1, 1], [8, 8, 150, 2, 2], (10, 5)).T.copy()
    home = np.array(way_home(*shown[:3], shown[4]))
    for found in (
        encoding_error(shown, 1, 1, 1),
        vector_addition(shown, 0),
        leaky_integrator(shown, 0),
    ):
        assert np.array(found) == pytest.approx(home, rel=1e-6)


def test_the_leaky_integrator_is_the_limit_of_small_leaky_steps():
    shown, leak, steps, place = np.array([[3.0], [5], [70], [1], [1]]), 0.8, 20_000, 0j
    for length, heading in ((3, -70), (5, 0)):
        for _ in range(steps):
            place += length / steps * (np.exp(1j * np.radians(heading)) - leak / 8 * place)
    distance, turn = leaky_integrator(shown, leak)
    assert [distance[0], turn[0]] == pytest.approx([abs(place), np.angle(-place, True)], rel=1e-3)


@pytest.mark.parametrize("model", ["two_stage", "fixed_prior", "no_prior"])
def test_the_true_model_is_singled_out_despite_wild_responses(model):
    simulate = {"participants": 10, "trials": 200, "model": model, "conditions": {"one": {}}}
    trials = analyse(kind="magnitude", simulate=simulate)["trials"]
    trials = trials[["participant", "condition", "trial", "stimulus", "response"]].copy()
    wild = generator(0).random(len(trials)) < 0.03
    trials.loc[wild, "response"] = generator(1).permutation(trials.response.to_numpy())[wild]
    compared = analyse(trials, kind="magnitude")["model_comparison"]
    assert compared.model[compared.singled_out].tolist() == [model]


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("magnitude", ["stimulus", "response"]),
        ("triangle", ["leg_a", "leg_b", "response_distance"]),
    ],
)
def test_nothing_depends_on_the_unit(kind, sizes):
    trials = analyse(kind=kind, simulate={"participants": 3})["trials"]
    small = trials.assign(**{name: trials[name] / 1000 for name in sizes})
    first, second = (analyse(own, kind=kind, simulated=True) for own in (trials, small))
    gaps = [own["model_comparison"].deficit.to_numpy() for own in (first, second)]
    assert gaps[0] == pytest.approx(gaps[1], abs=0.05)
    if kind == "magnitude":
        for table, column in {"model_parameters": "value", "magnitude_fits": "noise_ratio"}.items():
            values = [own[table][column].to_numpy() for own in (first, second)]
            assert values[0] == pytest.approx(values[1], rel=0.02, abs=1e-3, nan_ok=True)


def test_a_signed_axis_gives_each_conditions_prior_and_its_weight():
    rng, means = generator(0), {"left": -4, "right": 3}
    trials = pd.DataFrame(
        [(person, side, t) for person in range(8) for side in means for t in range(150)],
        columns=["participant", "condition", "trial"],
    )
    prior = trials.condition.map(means)
    trials["stimulus"] = rng.normal(prior, 3)
    trials["response"] = rng.normal(0.7 * trials.stimulus + 0.3 * prior, 0.8)
    results = analyse(trials, kind="magnitude", scale="linear", sequence="separate")
    found = results["condition_priors"]
    truth = found.condition.map(means)
    assert found.prior_weight.mean() == pytest.approx(0.3, abs=0.02)
    assert found.groupby("condition").prior_mean.mean().to_dict() == pytest.approx(means, abs=0.2)
    covered = (found.prior_mean_low < truth) & (truth < found.prior_mean_high)
    assert stats.binomtest(covered.sum(), len(covered), 0.95).pvalue > 0.01
    assert results["model_comparison"].set_index("model").singled_out["fixed_prior"]
    pooled = results["pooled_priors"].set_index("condition")
    assert pooled.prior_mean.to_dict() == pytest.approx(means, abs=0.2)
    assert (pooled.prior_mean_high - pooled.prior_mean_low < 1).all()
    assert "In “left”" in results._repr_html_()
    assert results.figures


@needs_shared
def test_glasauers_people_rank_the_models_as_an_independent_prototype_did():
    compared = shipped("glasauer2021")["model_comparison"].sort_values("deficit", ascending=False)
    assert compared.model.tolist() == ["two_state", "two_stage", "fixed_prior", "no_prior"]
    assert compared.singled_out.tolist() == [True, False, False, False]
    theirs = [0, -19, -52, -124]
    assert ((compared.deficit_low <= theirs) & (theirs <= compared.deficit_high)).all()
