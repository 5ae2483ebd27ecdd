"""A model is one entry of its kind's MODELS. With only its equation, it is simulated and fitted."""

import subprocess
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

from bayesnav.api import analyse
from bayesnav.causal_inference import models as causal
from bayesnav.causal_inference.fits import fit_models
from bayesnav.causal_inference.observer import Parameters, Trials
from bayesnav.causal_inference.settings import CausalInference
from bayesnav.causal_inference.simulate import simulate_dataset
from bayesnav.core.arrays import generator
from bayesnav.core.errors import InputError
from bayesnav.core.models import written_names
from bayesnav.cue_combination import strategies
from bayesnav.cue_combination.theory.conflicts import fit_strategies
from bayesnav.magnitude import models as magnitude
from bayesnav.magnitude.search import Sequence
from bayesnav.triangle import models as triangle
from bayesnav.triangle.search import Triangles

KINDS = ["magnitude", "triangle", "causal_inference"]
MODULES = [*(f"bayesnav.{kind}.models" for kind in KINDS), "bayesnav.cue_combination.strategies"]


@pytest.mark.parametrize("module", MODULES)
def test_the_names_that_are_read_are_those_that_run(module):
    assert written_names(module) == tuple(import_module(module).MODELS)


def test_settings_check_a_name_without_numpy():
    code = (
        "import sys; from bayesnav.magnitude.settings import Simulation; "
        "print(Simulation(model='no_prior').model, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"no_prior", b"False"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_unknown_model_in_the_settings_is_refused(kind):
    with pytest.raises(InputError, match=r'simulate\.model.* no model "mine"\. The models are'):
        analyse(kind=kind, simulate={"model": "mine"})


def test_an_unknown_strategy_is_an_error():
    navigator = strategies.Navigator("mine", 1, 2, circular=False)
    with pytest.raises(KeyError, match="mine"):
        navigator.mixture([1.0])
    with pytest.raises(KeyError, match="mine"):
        navigator.respond(np.ones(3), generator(0))


def test_a_new_magnitude_model_is_recovered_and_compared(monkeypatch):
    def recency(z, now, last):
        return now * z + (1 - now) * (last * np.roll(z, 2) + (1 - last) * z.mean())

    model = magnitude.Model("recency", recency, gains=2)
    z = magnitude.to_log(generator(0).uniform(1, 10, 60), 0.01)
    response = magnitude.from_log(recency(z, 0.6, 0.3), 0.1, 0.01)
    sequence = Sequence(z, response, np.ones(60, bool), 0.01)
    gains, _, converged = sequence.fit(model)
    assert (*gains, sequence.best_shift(model, gains)) == pytest.approx((0.6, 0.3, 0.1), abs=1e-5)
    assert converged

    monkeypatch.setitem(magnitude.MODELS, "recency", model)
    simulate = {"participants": 6, "model": "recency", "conditions": {"one": {}}}
    results = analyse(kind="magnitude", simulate=simulate)
    assert results["magnitude_held_out"].groupby("model").r2.mean().idxmax() == "recency"
    assert results["magnitude_tests"].set_index("id").t["held_out_r2/one/no_prior-recency"] < 0


def test_a_new_triangle_model_is_recovered(monkeypatch):
    def shrunk(shown, z, gain_distance, gain_turn, d0):
        distance, turn = shown[[triangle.HOMING_DISTANCE, triangle.HOMING_TURN]]
        size = gain_turn * np.abs(turn) + (1 - gain_turn) * 90
        return gain_distance * distance + (1 - gain_distance) * 3, np.sign(turn) * size

    monkeypatch.setitem(triangle.MODELS, "shrunk", triangle.Model("shrunk", shrunk))
    simulate = {"model": "shrunk", "participants": 1, "noise_ratio_turn": 0.5, "ratio_spread": 0}
    results = analyse(kind="triangle", simulate=simulate | {"distance_sd": 0.002, "turn_sd": 0.1})
    fits = results["triangle_fits"].query("condition == 'scalene'").set_index("model")
    assert fits.positional_r2.idxmax() == "shrunk"
    found = fits.loc["shrunk", ["noise_ratio_distance", "noise_ratio_turn", "converged"]]
    assert found.tolist() == pytest.approx([2, 0.5, True], rel=0.05)
    assert "shrunk_x" in results["triangle_end_points"]


@pytest.mark.parametrize("name", ["egocentric", "trigonometric", "five_priors"])
def test_the_general_search_of_triangles_finds_what_the_compiled_one_does(name):
    trials = analyse(kind="triangle", simulate={"participants": 1})["trials"].head(32)
    shown, response = (trials[c].to_numpy().T for c in (triangle.SHOWN, triangle.RESPONSE))
    triangles, model = Triangles.of(shown, response, np.ones(32, bool), 0.01), triangle.MODELS[name]
    assert triangles.fit(model._replace(fast=None)).cost == pytest.approx(triangles.fit(model).cost)


def test_a_new_causal_model_is_recovered(monkeypatch):
    monkeypatch.setitem(causal.MODELS, "timid", causal.Model("Timid", lambda p: [(1, p / 2)]))
    simulate = {"participants": 1, "repeats": 20, "model": "timid", "sd_spread": 0}
    dataset = CausalInference(
        kind="causal_inference", simulate=simulate, models=["averaging", "timid"], sd_motor=1
    )
    fits = fit_models(simulate_dataset(dataset, generator(0)), dataset, generator(1))[0]
    best = fits.loc[fits.log_evidence.idxmax()]
    assert (best.model, best.converged) == ("timid", True)
    assert (best.sd_cue_a, best.sd_cue_b, best.sd_prior) == pytest.approx((2, 8, 15), rel=0.2)
    assert best.p_common_low < 0.5 < best.p_common_high


@pytest.mark.parametrize("name", ["averaging", "matching", "fusion", "segregation"])
def test_the_general_quadrature_gives_the_compiled_ones_distribution(monkeypatch, name):
    monkeypatch.setitem(causal.MODELS, "general", causal.MODELS[name]._replace(fast=None))
    rows = {"report": "cue_b", "level": "1", "cue_a": 8.0, "cue_b": -4.0}
    trials = Trials.of(pd.DataFrame(rows | {"response": np.arange(-40, 40, 0.1)}), ["1"])
    given = Parameters(0.5, 0.0, 1.0, 0.0, 15.0, 6.0, [2.0])
    fast, general = (
        np.exp(trials.log_densities(m, given)).cumsum() / 10 for m in (name, "general")
    )
    assert general == pytest.approx(fast, abs=0.01)


def test_a_new_strategy_is_recovered(monkeypatch):
    def sometimes_fuses(who, sizes):
        shares = np.array([who.share_a, 1 - who.share_a])
        return sizes * [1, who.weight], np.array([who.sd_a, who.sd_fused]), shares

    model = strategies.Model("Sometimes fuses", sometimes_fuses, share=(0, 1))
    monkeypatch.setitem(strategies.MODELS, "sometimes", model)
    rng, sizes = generator(0), np.repeat([5.0, 10, 20], 200)
    both = strategies.Navigator("sometimes", 2, 2, False, share_a=0.3).respond(sizes, rng)
    person = pd.DataFrame(
        {
            "condition": np.repeat(["cue_a", "cue_b", "conflict"], 600),
            "conflict_size": np.r_[np.zeros(1200), sizes],
            "error": np.r_[rng.normal(0, 2, 1200), both],
        }
    )
    best = max(fit_strategies(person, circular=False), key=lambda fit: fit["log_evidence"])
    assert (best["model"], best["converged"]) == ("sometimes", True)
    assert best["share_cue_a"] == pytest.approx(0.3, abs=0.05)
