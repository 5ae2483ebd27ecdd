import numpy as np
from scipy.stats import norm

from bayesnav.core.lanes import FARTHEST, exp, logistic, normal_tail

RNG = np.random.default_rng(0)


def test_the_exponential_has_eight_digits():
    x = RNG.uniform(-700, 700, 2000)
    np.testing.assert_allclose([exp(own, 700.0) for own in x], np.exp(x), rtol=1e-8)


def test_the_tail_has_eight_digits_however_small_it_is():
    z = np.r_[0, RNG.uniform(-FARTHEST, FARTHEST, 2000)]
    np.testing.assert_allclose(list(map(normal_tail, z)), norm.sf(np.abs(z)), rtol=1e-8)


def test_infinite_arguments_give_finite_limits():
    assert 0 < normal_tail(np.inf) < 1e-27
    assert 0 < logistic(-np.inf) < 1e-26 and logistic(np.inf) == 1
