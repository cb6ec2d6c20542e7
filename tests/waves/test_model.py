from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, special

import surveybandit as sb
from surveybandit.design.setting import Setting
from surveybandit.waves import model
from surveybandit.waves.delay import share_arrived
from surveybandit.waves.prior import features_for

TARGETS = sb.Targets({"a": {"x": 0.5, "y": 0.5}, "b": {"p": 0.2, "q": 0.3, "r": 0.5}})
FEATURES = features_for(Setting(sb.Design(sb.Costs([0, 2, 5, 9], [0, 1, 0, 0]), 1, TARGETS), None), None)


def test_the_posterior_matches_a_dense_laplace_approximation():
    features = replace(FEATURES, firmness=FEATURES.firmness * 0 + 1e12)
    rng = np.random.default_rng(1)
    trials = rng.integers(0, 300, (6, 4))
    completes = rng.binomial(trials, rng.uniform(0.05, 0.3, (6, 4)))
    strata = np.repeat(np.eye(6), 4, axis=0)
    blocks = [features.shared.reshape(24, -1) * features.scale[features.group], strata * features.scale[-3]]
    x = np.hstack(
        [*blocks, strata * features.money.reshape(24, 1) * features.scale[-2], np.eye(24) * features.scale[-1]]
    )
    n, y, offset = trials.ravel(), completes.ravel(), features.offset.ravel()
    mode = optimize.root(lambda b: x.T @ (y - n * special.expit(offset + x @ b)) - b, np.zeros(x.shape[1]), tol=1e-12).x
    rate = special.expit(offset + x @ mode)
    covariance = x @ np.linalg.inv(x.T * (n * rate * (1 - rate)) @ x + np.eye(x.shape[1])) @ x.T

    posterior = model.fit(features, trials[None] * 1.0, completes[None])
    np.testing.assert_allclose(posterior.centre.ravel(), offset + x @ mode, atol=1e-6)
    np.testing.assert_allclose(posterior.variance().ravel(), np.diag(covariance), rtol=1e-5)
    weight = rng.normal(size=24)
    assert posterior.variance_of_sum(weight.reshape(1, 6, 4))[0] == pytest.approx(
        weight @ covariance @ weight, rel=1e-5
    )
    draws = posterior.deviations(200_000, rng, slice(None)).reshape(24, -1)
    np.testing.assert_allclose(np.cov(draws), covariance, atol=0.02 * covariance.max())


def test_plenty_of_data_overrules_the_shape_of_the_curve():
    truth = np.tile([0.3, 0.01, 0.01, 0.6], (1, 6, 1))
    truth[0, 2] = [0.02, 0.5, 0.2, 0.02]
    np.testing.assert_allclose(model.fit(FEATURES, truth * 0 + 20_000, truth * 20_000).mean_rate, truth, rtol=0.03)


@pytest.mark.parametrize("ages", [[35, 28, 21, 14, 7, 0], [21, 14, 7]])
def test_the_delay_curve_is_recovered_despite_truncation(ages):
    rng = np.random.default_rng(1)
    delays = np.minimum(rng.lognormal(np.log(8), 0.6, (len(ages), 20_000)), 27)
    ages = np.array(ages, float)
    likely, cautious = share_arrived(
        ages, 28, lambda days: (delays < np.minimum(ages, days)[:, None]).sum(axis=1)[None]
    )[:, 0]
    truth = (delays < ages[:, None]).mean(axis=1)
    np.testing.assert_allclose(likely, truth, atol=0.015)
    assert (cautious <= likely).all()


def test_no_responses_yet_are_no_evidence():
    assert share_arrived(np.array([7.0]), 28, lambda _: np.zeros((1, 1)))[1].max() < 1e-6
