"""SparseUCB's posterior against independent answers, and what it learns."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression

import surveybandit as sb
from surveybandit.kernels import linear_gibbs as gibbs
from surveybandit.linear import terms
from surveybandit.simulation.slides import simulate_selection
from tests.selection.cases import FEATURES, claims, play


def test_the_sampler_matches_a_posterior_found_by_listing_every_state():
    rng = np.random.default_rng(0)
    a, b, weights = rng.integers(3, size=40), rng.normal(1, 1, 40), rng.uniform(0.5, 2, 40)
    first = np.eye(3)[a]
    z, bounds = np.column_stack([first, b, first * b[:, None]]), np.array([0, 3, 4, 7])
    y = 1 + 0.5 * (a == 1) + 0.3 * b * (a == 2) + rng.normal(size=40) / np.sqrt(weights)
    scales, stretch, centres = np.array([0, 0.1, 0.3, 0.8]), rng.uniform(0.5, 2, 7), np.array([-1.0, 0, -3, -2, 0])

    def share(family, state):
        taken = expit(centres[family])
        return (1 - taken) ** (3 - state) * (taken if state else 1)

    mass, means, chances = 0, np.zeros(7), np.zeros((3, 4))
    for states in product(range(4), repeat=3):
        variance = np.repeat(scales[list(states)] ** 2, np.diff(bounds)) * stretch
        covariance = (z * variance) @ z.T + 1 / gibbs.INTERCEPT_PRECISION + np.diag(1 / weights)
        weight = share(0, states[0]) * share(0, states[1]) * share(2 + (states[0] > 1) + (states[1] > 1), states[2])
        weight *= multivariate_normal(cov=covariance).pdf(y)
        mass, means = mass + weight, means + weight * variance * (z.T @ np.linalg.solve(covariance, y))
        chances[range(3), states] += weight

    columns, rows = np.nonzero(z.T)
    design = (np.searchsorted(columns, np.arange(8)), rows.astype(np.uint32), z[rows, columns], np.arange(7) < 3)
    prior = (np.outer(centres, np.ones(4)), np.full(5, 1e-4))  # so tight that the shares stay fixed
    parents = np.array([[0, 0], [0, 0], [0, 1]])
    groups = (bounds, np.array([0, 0, 2]), parents, np.array([0, 1, 2, 2]), np.array([2, 2]), prior)
    data = (weights, weights * y, np.empty(7), np.empty(7), np.empty((7, 4)), np.empty((3, 4)), np.empty((3, 4)))
    chain = (np.zeros(3, np.int64), np.zeros(7), np.repeat(centres[:, None], 4, axis=1))
    moments, draws = (np.zeros(7), np.zeros(7), np.zeros((3, 4))), np.zeros((60_000, 8))
    gibbs.prepare(design, bounds, scales, stretch, data)
    gibbs.sweep(rng, design, groups, data, chain, moments, draws)
    np.testing.assert_allclose(moments[2] / len(draws), chances / mass, atol=0.02)
    np.testing.assert_allclose(moments[0] / len(draws), means / mass, atol=0.015)
    np.testing.assert_allclose(moments[1] / len(draws), (draws[:, :7] ** 2).mean(axis=0), atol=0.005)


def test_with_plenty_of_data_it_agrees_with_maximum_likelihood():
    rng = np.random.default_rng(1)
    table = pd.DataFrame((rng.random((6000, 30)) < 0.3).astype(int)).add_prefix("x")
    outcomes = (rng.random(6000) < expit(-2.5 + 1.5 * table["x0"] - table["x1"])).astype(int)
    selector = sb.Selector.create(None, list(table), interactions=False, seed=1)
    selector.learn(table.assign(id=range(6000), outcome=outcomes))
    found = selector.coefficients().set_index("term")
    plain = LogisticRegression(C=np.inf).fit(table[["x0", "x1"]], outcomes)
    z, rate = np.column_stack([np.ones(6000), table[["x0", "x1"]]]), plain.predict_proba(table[["x0", "x1"]])[:, 1]
    errors = np.sqrt(np.linalg.inv((z.T * rate * (1 - rate)) @ z).diagonal())
    np.testing.assert_allclose(found.loc[["x0", "x1"], "estimate"], plain.coef_[0], atol=0.06)
    np.testing.assert_allclose(found.loc[["x0", "x1"], "std_error"], errors[1:], rtol=0.15)
    assert found.loc[["x0", "x1"], "prob_matters"].min() > 0.99
    assert found["estimate"].drop(["(intercept)", "x0", "x1"]).abs().mean() < 0.025


def test_a_conjoint_gives_back_its_marginal_means():
    rng = np.random.default_rng(2)
    factors = {"job": ["nurse", "cook", "clerk"], "english": ["fluent", "none"], "origin": list("ABCDE")}
    table = pd.DataFrame({name: rng.choice(levels, 5000) for name, levels in factors.items()})
    chosen = rng.random(5000) < 0.35 + 0.15 * (table["job"] == "nurse") + 0.2 * (table["english"] == "fluent")
    selector = sb.Selector.create(None, list(factors), interactions=True, seed=1)
    selector.learn(table.assign(id=range(5000), outcome=chosen))
    predicted = selector.predict(table)["predicted"]
    for name in factors:
        np.testing.assert_allclose(
            predicted.groupby(table[name]).mean(), chosen.groupby(table[name]).mean(), atol=0.025
        )


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_numeric_outcome_on_any_scale_and_an_effect_that_bends(unit):
    rng = np.random.default_rng(3)
    table = pd.DataFrame({"id": range(900), "age": rng.uniform(20, 80, 900), "noise": rng.normal(size=900)})
    table["outcome"] = unit * (100 - (table["age"] - 45) ** 2 / 50 + rng.normal(0, 2, 900))
    selector = sb.Selector.create(None, ["age", "noise"], outcome_type="number", seed=1)
    selector.learn(table[:600])
    picks = selector.select(table, 20, 1)
    assert picks["age"].between(35, 55).all()
    assert picks["predicted"].mean() / unit == pytest.approx(100, abs=2)


def test_a_rare_outcome_with_one_very_risky_level():
    rng = np.random.default_rng(4)
    table = pd.DataFrame({"id": range(4000), "clerk": rng.integers(100, size=4000).astype(str)})
    risky = table["clerk"] == "7"
    selector = sb.Selector.create(None, "clerk", categories="clerk", seed=1)
    selector.learn(table.assign(outcome=rng.random(4000) < np.where(risky, 0.9, 0.005)))
    predicted = selector.predict(table)["predicted"]
    assert predicted[risky].mean() == pytest.approx(0.87, abs=0.12)
    assert predicted[~risky].mean() < 0.01


def test_by_default_it_finds_an_interaction_and_leaves_out_those_it_cannot_afford(monkeypatch):
    rng = np.random.default_rng(5)
    table = pd.DataFrame(rng.choice(["p", "q"], (800, 3)), columns=list("abc")).assign(
        clerk=rng.integers(200, size=800)
    )
    selector = sb.Selector.create(None, list(table), categories="clerk", seed=1)
    same = table["a"] == table["b"]
    selector.learn(table.assign(id=range(800), outcome=rng.random(800) < 0.1 + 0.6 * same))
    assert selector.predict(table)["predicted"].groupby(same).mean().tolist() == pytest.approx([0.1, 0.7], abs=0.06)
    assert selector.coefficients()["term"].str.contains("&").sum() == 12
    monkeypatch.setattr(terms, "AUTO_ENTRIES", 1000)
    assert not selector.coefficients()["term"].str.contains("&").any()


def test_it_soon_picks_nearly_as_well_as_the_true_model():
    picks = play(sb.Selector.create(None, FEATURES, seed=1), range(30))
    best = np.mean([claims(day)["chance"].nlargest(10).mean() for day in range(20, 30)])
    assert picks["chance"][200:].mean() > 0.93 * best
    assert picks["reasons"][200:].str.contains("region = west").mean() > 0.8
    assert not picks["reasons"][200:].str.contains("low amount").any()


def test_a_report_on_many_features_does_not_credit_the_idle_ones():
    rng = np.random.default_rng(1)
    cases = pd.DataFrame((rng.random((3100, 60)) < 0.3) * 1).add_prefix("x")
    selector = sb.Selector.create(None, list(cases), interactions=False, seed=1)
    cases = cases.assign(id=cases.index, outcome=rng.random(3100) < expit(cases["x0"] - cases["x1"] - 1.5))
    selector.learn(cases[:3000])
    selector.select(cases[3000:])
    chance = selector.coefficients().set_index("term")["prob_matters"]
    assert chance[["x0", "x1"]].min() > 0.99
    assert chance.median() < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("world", ["factorial", "covariates", "dense_factorial", "dense_covariates"])
def test_it_is_no_worse_than_the_best_alpha(world):
    summary = simulate_selection(world, ["full", "sparse"], [0.01, 0.1, 0.5], days=80, reps=4, seed=3).summary()
    rates = summary.groupby("policy")["hit_rate"].max()
    assert rates["sparse"] > rates["full"] - 0.02
