"""Likely slips are named, and clean data are left in peace."""

import numpy as np
import pytest
from helpers import RAW, simulated
from test_formats import KINDS, raw

from bayesnav.api import analyse
from bayesnav.core.arrays import generator


def homing(seed=0, **settings):
    """Targets lie ahead and to the right, so that no two changes of axes are alike."""
    trials = simulated(seed, **{"participants": 6} | settings)[RAW]
    for point in ("target", "response"):
        turned = (trials[f"{point}_x"] + 1j * trials[f"{point}_y"]).to_numpy() * np.exp(0.4j)
        trials[f"{point}_x"], trials[f"{point}_y"] = turned.real, turned.imag
    return trials


def notices(trials, rotation=-15, **settings):
    return analyse(
        trials, kind="cue_combination", conflict={"rotation": rotation}, **settings
    ).notices


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"columns": {"response_x": "100 * response_x", "response_y": "100 * response_y"}},
            "larger scale",
        ),
        (
            {"columns": {"target_x": "3.28 * target_x", "target_y": "3.28 * target_y"}},
            "smaller scale",
        ),
        ({"columns": {"response_x": "response_y", "response_y": "response_x"}}, "x and y swapped"),
        ({"columns": {"response_y": "-response_y"}}, "y reversed"),
        ({"rotation": 15}, "sign is probably wrong"),
        ({"rotation": -0.26}, "times as far as cue A"),
    ],
)
def test_a_slip_in_homing_data_is_named(settings, words):
    assert words in " ".join(notices(homing(), **settings))


def test_one_file_in_another_unit_is_named_by_its_participant():
    trials = homing()
    trials.loc[trials.participant == "simulated_03", ["response_x", "response_y"]] *= 100
    assert "participant(s) simulated_03 are" in notices(trials)[0]


@pytest.mark.parametrize("seed", range(12))
def test_noisy_biased_navigators_raise_no_alarm(seed):
    sd, preference = generator(seed).uniform([0.2, -4], [1, 4])
    assert not notices(
        homing(seed, trials=10, sd_cue_b=sd, bias=0.3, wild=0.03, preference=preference)
    )


@pytest.mark.parametrize(
    ("kind", "settings", "words"),
    [
        ("magnitude", {"columns": {"response": "1000 * response"}}, "larger scale"),
        ("triangle", {"columns": {"response_distance": "100 * response_distance"}}, "larger scale"),
        (
            "pointing",
            {"columns": {"response_x": "response_x / 100", "response_y": "response_y / 100"}},
            "smaller scale",
        ),
        ("causal_inference", {"columns": {"response": "response / 57.3"}}, "smaller scale"),
        ("causal_inference", {"columns": {"response": "-response"}}, "opposite sign"),
    ],
)
def test_every_kind_names_other_units(kind, settings, words):
    assert not analyse(kind=kind, simulate=KINDS[kind]).notices
    assert words in " ".join(analyse(raw(kind), kind=kind, **settings).notices)
