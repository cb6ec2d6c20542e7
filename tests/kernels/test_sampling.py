import numba
import numpy as np
import pytest
from scipy import stats

from surveybandit.kernels import elementary, sampling


@numba.njit
def _betas(source, alpha, beta, out, small):
    sampling.fill_beta(source, alpha, beta, out, small)


@numba.njit
def _elementary(x, turns, powers):
    out = np.empty((4, len(x)))
    for i in range(len(x)):
        out[0, i], out[1, i] = elementary.log32(x[i]), elementary.exp32(powers[i])
        out[2, i], out[3, i] = elementary.on_circle(turns[i])
    return out


def draws(alpha, beta, count, seed=1):
    alpha, beta = (np.resize(np.float32(shape), count) for shape in (alpha, beta))
    out = np.empty(count, np.float32)
    _betas(sampling.new_source(np.random.default_rng(seed)), alpha, beta, out, min(alpha.min(), beta.min()) < 1)
    return out.astype(float)


def test_elementary_functions_reach_single_precision():
    x, turns, powers = (
        np.float32(v) for v in (np.geomspace(1e-30, 1e30, 50_001), *np.linspace([0, -59], [1, 59], 50_001).T)
    )
    log, exp, cosine, sine = _elementary(x, turns, powers)
    np.testing.assert_allclose(log, np.log(x.astype(float)), rtol=3e-7, atol=1e-9)
    np.testing.assert_allclose(exp, np.exp(powers.astype(float)), rtol=3e-7)
    np.testing.assert_allclose(cosine + 1j * sine, -np.exp(2j * np.pi * turns.astype(float)), atol=1e-6)


SHAPES = [
    (1, 1),
    (1, 2),
    (2, 1),
    (1, 300),
    (3, 7),
    (1.5, 2.5),
    (400, 30),
    (50, 1e6),
    (1, 1e6),
    (2e5, 8e5),
    (0.5, 0.5),
    (0.1, 3),
    (4, 0.7),
]


def check_distribution(alpha, beta, count):
    # Equal twentieths, with the tails cut finer, down to where about 20 draws are expected.
    tail = np.geomspace(20 / count, 0.01, 5)
    cuts = np.r_[tail, np.arange(1, 20) / 20, 1 - tail[::-1]]
    edges = stats.beta.ppf(cuts, alpha, beta)
    resolved = (edges > 1e-20) & (edges < 1 - 1e-4)  # single precision has few values nearer to 1
    found = np.bincount(np.searchsorted(edges[resolved], draws(alpha, beta, count)), minlength=resolved.sum() + 1)
    assert stats.chisquare(found, count * np.diff(np.r_[0, cuts[resolved], 1])).pvalue > 1e-4


@pytest.mark.parametrize(("alpha", "beta"), SHAPES)
def test_beta_draws_follow_the_distribution(alpha, beta):
    check_distribution(alpha, beta, 2_000_000)


@pytest.mark.slow
@pytest.mark.parametrize(("alpha", "beta"), SHAPES)
def test_beta_draws_follow_the_distribution_far_into_the_tails(alpha, beta):
    check_distribution(alpha, beta, 100_000_000)


def test_each_slot_gets_its_own_shapes_and_an_independent_draw():
    alpha, beta = np.array([1, 1, 30, 2, 0.3, 1, 9]), np.array([1, 50, 2, 2, 1, 1, 1e4])
    uniform = stats.beta.cdf(draws(alpha, beta, 7 * 60_000).reshape(-1, 7), alpha, beta)
    assert min(stats.kstest(column, "uniform").pvalue for column in uniform.T) > 1e-4
    flat = uniform.ravel()
    assert max(abs(np.corrcoef(flat[lag:], flat[:-lag])[0, 1]) for lag in (1, 2, 16, 64, 1024)) < 4 / len(flat) ** 0.5


def test_a_lone_draw_is_as_exact_as_a_full_block():
    source, one, out = (
        sampling.new_source(np.random.default_rng(2)),
        np.ones(1, np.float32),
        np.empty((30_000, 1), np.float32),
    )
    for row in out:
        _betas(source, one, one, row, False)
    assert stats.kstest(out[:, 0], "uniform").pvalue > 1e-3
