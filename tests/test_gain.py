"""Walking short, compression and correlated cues, on navigators made outside our simulator."""

import numpy as np
import pandas as pd
import pytest

from bayesnav.api import analyse
from bayesnav.core.fusion import fuse_correlated
from bayesnav.cue_combination.calibration import validation
from bayesnav.cue_combination.models import correlated_weight

PEOPLE, TRIALS = 30, 40
CONDITIONS = ["cue_a", "cue_b", "combined", "conflict"]


def optimal_errors(rng, move, correlation=0.0):
    """Condition × participant × trial, on one axis; and each person's weight."""
    sd = rng.lognormal(np.log([0.25, 0.35]), 0.35, (PEOPLE, 2))
    covariance = sd[:, :, None] * sd[:, None] * [[1, correlation], [correlation, 1]]
    weights = fuse_correlated(np.zeros(2), covariance)[2]
    noise = rng.standard_normal((4, PEOPLE, TRIALS, 2))
    cues = np.einsum("pij,cptj->cpti", np.linalg.cholesky(covariance), noise)
    cues[3, ..., 0] += move
    fused = np.einsum("cpti,pi->cpt", cues[2:], weights)
    return np.array([cues[0, ..., 0], cues[1, ..., 1], *fused]), weights[:, 0]


def table(**columns):
    names = ["condition", "participant", "trial"]
    index = pd.MultiIndex.from_product([CONDITIONS, range(PEOPLE), range(TRIALS)], names=names)
    shape = (4, PEOPLE, TRIALS)
    columns = {name: np.broadcast_to(value, shape).ravel() for name, value in columns.items()}
    return index.to_frame(index=False).assign(**columns)


def homing(walked, compression=0.0):
    across, weights = optimal_errors(np.random.default_rng(4), 3 * np.radians(15))
    along, _ = optimal_errors(np.random.default_rng(4), 0)
    direction = np.radians(np.resize([-30, -10, 10, 30], TRIALS))
    angle = (1 - compression) * (direction + across / 3)
    end = walked * (3 + along[..., ::-1]) * np.exp(1j * angle)
    trials = table(
        target_x=3 * np.cos(direction),
        target_y=3 * np.sin(direction),
        response_x=end.real,
        response_y=end.imag,
    )
    results = analyse(trials, kind="cue_combination", conflict={"rotation": 15})
    return results["calibrated"].iloc[0], weights.mean()


@pytest.mark.parametrize(("walked", "compression"), [(0.85, 0), (1.2, 0), (1, 0.2), (0.8, 0.15)])
def test_the_weight_does_not_depend_on_the_gain(walked, compression):
    (whole, truth), (fit, _) = homing(1), homing(walked, compression)
    assert fit.gain == pytest.approx(walked * (1 - compression), abs=0.02)
    assert fit.weight_signed == pytest.approx(whole.weight_signed, abs=0.015)
    assert fit.weight_signed == pytest.approx(truth, abs=0.04)
    assert fit.verdict == whole.verdict == "little or no pull"


def line(errors, target, gain=1.0, **settings):
    trials = table(target=target, response=5 + gain * (target + errors - 5))
    return analyse(trials, kind="cue_combination", conflict={"shift": 1}, **settings)


def test_compression_on_a_line_is_measured_where_targets_vary():
    errors, weights = optimal_errors(np.random.default_rng(1), 1)
    fit = line(errors, np.resize([3.0, 5, 7], TRIALS), 0.75)["calibrated"].iloc[0]
    assert fit.compression == pytest.approx(0.25, abs=0.01)
    assert fit.weight_signed == pytest.approx(weights.mean(), abs=0.03)
    assert fit.verdict != "pull"
    assert np.isnan(line(errors, 5.0)["calibrated"].compression[0])


def test_a_stated_correlation_reaches_the_verdict_and_the_optimum():
    errors, _ = optimal_errors(np.random.default_rng(2), 1, -0.7)
    ignored, stated = line(errors, 5.0), line(errors, 5.0, cue_correlation=-0.7)
    assert ignored["calibrated"].verdict[0] == "pull"
    assert stated["calibrated"].verdict[0] != "pull"
    optimum = stated["combination"].query("benchmark == 'optimal'").sd_ratio
    assert optimum.to_numpy() == pytest.approx(1, abs=0.06)


def test_the_correlated_weight_is_that_of_the_inverse_covariance():
    weights = fuse_correlated([0, 0], [[1, 0.6 * 3], [0.6 * 3, 9]])[2]
    assert correlated_weight(np.log(9), 0.6) == pytest.approx(weights[0])


def test_error_rates_hold_with_a_gain_and_under_stress():
    names = ["Walk 90% of the way", "Compressed by 20%, 1-D", "Personal preferences"]
    scenarios = {name: validation.SCENARIOS[name] for name in names}
    rates = validation.validate(0, 500, scenarios).query("method == 'calibrated'")
    assert rates.within_limits.all()
