"""What all fits share: convergence, sandwich errors, searches and the compiled cache."""

import numpy as np
import pandas as pd
import pytest

from bayesnav.core import compiled, likelihood
from bayesnav.core.caveats import unconverged
from bayesnav.core.sandwich import robust_regression, sandwich
from bayesnav.core.search import zoom


def test_a_fit_that_is_cut_short_says_so_and_so_does_the_report(monkeypatch):
    data = np.random.default_rng(0).normal(3, 2, 500)

    def fit():
        return likelihood.maximise(
            lambda v: -v[1] - ((data - v[0]) / np.exp(v[1])) ** 2 / 2,
            np.array([-5.0, 0]),
            np.array([[-10, -3], [10, 3]]),
        )

    whole = fit()
    monkeypatch.setattr(likelihood, "MOST_STEPS", 1)
    table = pd.DataFrame({"converged": [whole.converged, fit().converged]})
    assert table.converged.tolist() == [True, False]
    assert next(unconverged(table)).startswith("1 of 2 fits did not converge")
    assert not list(unconverged(table[:1]))


def test_sandwich_errors_are_those_of_leaving_out_each_trial():
    rng = np.random.default_rng(0)
    design = np.column_stack([np.ones(30), rng.uniform(0, 5, 30)])
    y = rng.normal(design[:, 1], design[:, 1])
    fit = robust_regression(design, y)
    moves = [
        np.linalg.lstsq(np.delete(design, i, 0), np.delete(y, i))[0] - fit.value for i in range(30)
    ]
    assert fit.se == pytest.approx(np.linalg.norm(moves, axis=0))
    apart, pulls = np.abs(np.subtract.outer(range(30), range(30))), np.array(moves)
    assert sandwich(pulls, 4) == pytest.approx(np.diag(pulls.T @ (1 - apart / 4).clip(0) @ pulls))


def test_zooming_finds_the_deeper_of_two_dips_and_reaches_an_end():
    grid = np.linspace(0, 1, 21)
    two_dips = zoom(lambda x: np.minimum(abs(x - 0.2) + 0.1, abs(x - 0.777)), grid, zooms=4)
    assert two_dips.values == pytest.approx(0.777, abs=1e-6)
    assert zoom(np.negative, grid, zooms=4).values == 1


def test_compiled_code_is_kept_where_it_can_be(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    name, unwritable = compiled.cache_folder().name, tmp_path / "a file"
    unwritable.touch()
    assert compiled.cache_folder(tmp_path) == tmp_path / "__pycache__" / name
    assert compiled.cache_folder(unwritable) == tmp_path / "user" / "bayesnav" / name
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    assert compiled.cache_folder(tmp_path) == tmp_path / "chosen" / name


@compiled.compiled
def is_missing(x):
    return x != x


@compiled.compiled_in_lanes
def first_caller(x):
    return is_missing(x)


def test_a_compiled_function_is_the_same_whoever_called_it_first():
    assert not first_caller(1.0)
    assert is_missing(np.nan)
