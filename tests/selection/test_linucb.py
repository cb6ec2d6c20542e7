"""LinUCB against the textbook formulas, computed densely."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import surveybandit as sb
from surveybandit.linear import ridge as ridge_module
from tests.selection.cases import FEATURES, claims


def factorial(rng, count, factors, levels, first_id=0):
    table = pd.DataFrame(
        rng.choice(list("abcde"[:levels]), (count, factors)), columns=[f"f{f}" for f in range(factors)]
    )
    chance = 0.1 + 0.4 * (table["f0"] == "b") * (table["f1"] == "a") + 0.2 * (table["f2"] == "b")
    return table.assign(id=first_id + np.arange(count), outcome=(rng.random(count) < chance).astype(int))


def dense(table, levels):
    blocks = [table[[name]].to_numpy(str) == np.array(list("bcde"[: levels - 1])) for name in table.filter(like="f")]
    products = [(a[:, :, None] & b[:, None, :]).reshape(len(table), -1) for a, b in combinations(blocks, 2)]
    return np.column_stack([np.ones(len(table)), *blocks, *products])


def textbook(z, y, candidates, alpha, ridge, binary=True):
    eye = np.eye(z.shape[1])
    beta = np.zeros(len(eye)) if binary else np.linalg.solve(z.T @ z + ridge * eye, z.T @ y)
    for _ in range(12 if binary else 0):
        rate = expit(z @ beta)
        beta += np.linalg.solve((z.T * rate * (1 - rate)) @ z + 2 * ridge * eye, z.T @ (y - rate) - 2 * ridge * beta)
    width = np.sqrt((candidates * np.linalg.solve(z.T @ z + ridge * eye, candidates.T).T).sum(axis=1))
    return (expit(candidates @ beta) if binary else candidates @ beta) + alpha * width, beta


@pytest.mark.parametrize(
    ("factors", "levels", "batches", "n"),
    [
        (3, 3, 30, 5),
        (7, 5, 25, 10),
        pytest.param(7, 5, 1000, 5, marks=pytest.mark.slow),
        pytest.param(12, 5, 1000, 20, marks=pytest.mark.slow),
    ],
)
def test_the_index_is_the_textbooks_after_many_batches_and_after_reopening(tmp_path, factors, levels, batches, n):
    rng, names = np.random.default_rng(1), [f"f{f}" for f in range(factors)]
    selector = sb.Selector.create(tmp_path / "s.db", names, interactions=True, policy=sb.LinUCB(0.7, 1.5), seed=1)
    history = []
    for batch in range(batches):
        history.append(
            selector.select(factorial(rng, 60, factors, levels, 60 * batch), n, batch)[[*names, "id", "outcome"]]
        )
        selector.record(history[-1])
    history, today = pd.concat(history), factorial(rng, 300, factors, levels, 10**6)
    expected, _ = textbook(dense(history, levels), history["outcome"].to_numpy(), dense(today, levels), 0.7, 1.5)
    np.testing.assert_allclose(sb.Selector.open(tmp_path / "s.db").predict(today)["score"], expected, atol=1e-6, rtol=0)
    picks = selector.select(today, 20, "last")
    np.testing.assert_allclose(picks["score"], expected[picks["id"] - 10**6], atol=1e-6, rtol=0)
    np.testing.assert_allclose(picks["score"], np.sort(expected)[::-1][:20], atol=1e-6, rtol=0)


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("by_case", [True, False])
def test_both_outcomes_and_both_routes_to_the_width(monkeypatch, binary, by_case):
    monkeypatch.setattr(ridge_module, "ALWAYS_BY_COLUMN", 0 if by_case else 2000)
    rng = np.random.default_rng(2)
    history, today = factorial(rng, 90, 6, 4), factorial(rng, 50, 6, 4, 1000)
    history["outcome"] = history["outcome"] + (0 if binary else rng.normal(20, 3, 90))
    options = {"interactions": True, "policy": sb.LinUCB(2, 0.5), "outcome_type": "yes_no" if binary else "number"}
    selector = sb.Selector.create(None, list(history)[:6], **options)
    selector.learn(history)
    expected, _ = textbook(dense(history, 4), history["outcome"].to_numpy(), dense(today, 4), 2, 0.5, binary)
    np.testing.assert_allclose(selector.predict(today)["score"], expected, atol=1e-6, rtol=0)


def test_numbers_are_standardised_and_standard_errors_are_laplaces():
    history, today = claims(1), claims(2)
    selector = sb.Selector.create(None, FEATURES, interactions=[("amount", "urgent")], policy=sb.LinUCB())
    selector.learn(history)

    def design(table):
        amount = (table["amount"] - history["amount"].mean()) / history["amount"].std(ddof=0)
        levels = pd.get_dummies(table[["region", "kind"]], drop_first=True)
        return np.column_stack([np.ones(len(table)), levels, amount, table["urgent"], amount * table["urgent"]])

    z = design(history).astype(float)
    expected, beta = textbook(z, history["outcome"].to_numpy(), design(today).astype(float), 1, 1)
    np.testing.assert_allclose(selector.predict(today)["score"], expected, atol=1e-6, rtol=0)
    rate = expit(z @ beta)
    errors = np.sqrt(np.linalg.inv((z.T * rate * (1 - rate)) @ z + 2 * np.eye(9)).diagonal())
    table = selector.coefficients().set_index("term")
    assert len(table) == 9
    for term, column in {"(intercept)": 0, "region = west": 3, "kind = home": 5, "urgent": 7}.items():
        assert table.loc[term, ["estimate", "std_error"]].tolist() == pytest.approx([beta[column], errors[column]])


def test_the_slides_factorial_has_1105_columns():
    history = factorial(np.random.default_rng(3), 500, 12, 5)
    selector = sb.Selector.create(None, list(history)[:12], interactions=True, policy=sb.LinUCB())
    selector.learn(history)
    assert len(selector.coefficients()) == 1105


def test_cross_validation_shrinks_noise_hard_and_signal_lightly():
    rng = np.random.default_rng(4)
    history = factorial(rng, 400, 10, 5)

    def largest(outcomes, ridge):
        selector = sb.Selector.create(None, list(history)[:10], policy=sb.LinUCB(ridge=ridge), outcome_type="number")
        selector.learn(history.assign(outcome=outcomes))
        return selector.coefficients()["estimate"][1:].abs().max()

    noise = rng.normal(size=400)
    assert largest(noise, "cv") < largest(noise, 1) / 2
    assert largest(5 * (history["f0"] == "b") + noise / 10, "cv") == pytest.approx(5, abs=0.1)


@pytest.mark.parametrize("outcome_type", ["yes_no", "number"])
def test_the_lasso_keeps_the_true_columns_and_selecting_once_is_final(outcome_type):
    rng = np.random.default_rng(5)
    table = pd.DataFrame(rng.random((1600, 60)) < 0.3).astype(int).add_prefix("x")
    names, early = list(table), np.arange(1600) < 600
    signal = np.where(early, table["x3"], table["x9"])
    table = table.assign(id=range(1600), outcome=(rng.random(1600) < 0.1 + 0.5 * signal).astype(int))
    kept = {}
    for at in (600, None):
        selector = sb.Selector.create(None, names, policy=sb.SelectLinUCB(at=at), outcome_type=outcome_type)
        selector.learn(table[:599])
        assert (len(selector.coefficients()) == 61) == (at == 600)
        selector.learn(table)
        kept[at] = set(selector.coefficients()["term"])
    assert "x3" in kept[600]
    assert "x9" not in kept[600]
    assert {"x3", "x9"} <= kept[None]
    assert max(map(len, kept.values())) < 15


@pytest.mark.parametrize("make", [lambda: sb.LinUCB(-1), lambda: sb.LinUCB(ridge=0), lambda: sb.SelectLinUCB(at=2.5)])
def test_bad_settings_are_refused(make):
    with pytest.raises(sb.InputError):
        make()
