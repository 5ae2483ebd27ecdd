import numpy as np
from scipy.stats import norm

from bayesnav.core.lanes import FARTHEST, exp, normal_tail

RNG = np.random.default_rng(0)


def test_the_exponential_has_nine_digits():
    x = RNG.uniform(-60, 60, 2000)
    np.testing.assert_allclose(list(map(exp, x)), np.exp(x), rtol=1e-9)


def test_the_tail_has_eight_digits_however_small_it_is():
    z = np.r_[0, RNG.uniform(-FARTHEST, FARTHEST, 2000)]
    np.testing.assert_allclose(list(map(normal_tail, z)), norm.sf(np.abs(z)), rtol=1e-8)


def test_infinite_arguments_give_finite_limits():
    assert 0 < exp(-np.inf) < 1e-26 and 1e26 < exp(np.inf) < np.inf
    assert 0 < normal_tail(np.inf) < 1e-27
