"""Replay and the simulated worlds."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy.special import ndtri

import surveybandit as sb
from surveybandit.linear.terms import Terms, make_terms
from surveybandit.simulation.selection_worlds import WORLDS
from surveybandit.simulation.slides import simulate_selection
from tests.selection.cases import FEATURES, claims

HISTORY = pd.concat([claims(day, 100).assign(day=day) for day in range(25)], ignore_index=True).drop(columns="chance")
HISTORY["expert"] = HISTORY.groupby("day")["amount"].rank(ascending=False) <= 10
POLICIES = {
    "default": sb.SparseUCB(),
    "chosen": {"policy": sb.LinUCB(0.1), "features": ["kind"]},
    "interactions": {"policy": sb.LinUCB(0.1), "interactions": True},
    "lasso": {"policy": sb.SelectLinUCB(0.1), "interactions": True},
}


def backtest(**options):
    return sb.replay(HISTORY, POLICIES, check=10, batch="day", expert="expert", seed=1, **options)


def worlds(**options):
    return simulate_selection("factorial", alphas=[0.1, 1], days=4, arrive=100, at=40, reps=2, seed=1, **options)


def test_replay_compares_policies_with_experts_and_random_picks(tmp_path):
    result = backtest()
    summary = result.summary().set_index("policy")
    assert summary["checked"].tolist() == [250] * 6
    assert summary.loc["experts", "hits"] == HISTORY["outcome"][HISTORY["expert"]].sum()
    assert summary.loc["random", "hit_rate"] == pytest.approx(HISTORY["outcome"].mean())
    assert summary.loc[["default", "interactions", "lasso"], "lift"].min() > 2.2
    assert summary.loc["chosen", "lift"] < 1.5
    assert [line.get_ydata()[-1] for line in result.plot().axes[0].lines] == pytest.approx(summary["hits"].tolist())
    assert "experts" in repr(result)


def test_replay_picks_as_a_selector_does():
    selector = sb.Selector.create(None, FEATURES, policy=sb.LinUCB())
    for day, cases in HISTORY.groupby("day"):
        selector.record(selector.select(cases, 10, day))
    days = sb.replay(HISTORY, sb.LinUCB(), arrive=100, check=10, features=FEATURES).days
    assert days["hits"][:25].tolist() == selector.picks().groupby("batch", sort=False)["outcome"].sum().tolist()


def test_random_days_never_offer_a_checked_case_again():
    result = sb.replay(HISTORY[:95], sb.LinUCB(), arrive=30, check=10, days=10, features=FEATURES, seed=1)
    assert result.summary().loc[0, ["checked", "hits"]].tolist() == [95, HISTORY["outcome"][:95].sum()]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"history": HISTORY.assign(outcome=np.nan)}, "empty in row 1"),
        ({"outcome": "fraud"}, "no column 'fraud'"),
        ({"features": ["outcome"]}, "Leave it out"),
        ({"expert": "amount"}, "must mark"),
        ({"policies": {"random": sb.LinUCB()}}, "Rename"),
        ({"policies": {"a": {"alpha": 1}}}, "'alpha'"),
        ({"days": 3, "batch": "day"}, "not both"),
    ],
)
def test_bad_backtests_are_refused(options, message):
    with pytest.raises(sb.InputError, match=message):
        sb.replay(**{"history": HISTORY} | options)


@pytest.mark.parametrize(("name", "columns", "true"), [("factorial", 1105, 43), ("covariates", 1501, 20)])
def test_the_worlds_have_the_slides_sizes(name, columns, true):
    rng = np.random.default_rng(0)
    world = WORLDS[name](rng)
    cases, chance = world.draw(rng, 2000)
    terms = make_terms(cases, 2000, world.vocabulary, world.pairs)
    kept = np.isin(terms.keys(), Terms.key(*world.true_terms.T))
    assert (terms.width, kept.sum()) == (columns, true)

    z = np.column_stack([np.ones(2000), terms.rows.matrix(columns).toarray()[:, kept]])
    assert np.linalg.lstsq(z, ndtri(chance))[1] < 1e-12  # the true columns give the probit index exactly


def test_the_algorithms_part_only_when_variables_are_selected():
    result = worlds()
    days = result.days.query("alpha == 1").pivot(index=["day", "rep"], columns="policy", values="hits")
    assert days.loc[:2, "full"].tolist() == days.loc[:2, "select"].tolist() == days.loc[:2, "late_oracle"].tolist()
    assert (days.loc[3:, "full"] != days.loc[3:, "late_oracle"]).all()
    assert (result.days["regret"] >= 0).all()
    assert len(result.summary()) == 9
    assert [len(result.plot(kind).axes[0].lines) for kind in ("sensitivity", "regret")] == [5, 5]


@pytest.mark.parametrize("run", [backtest, worlds])
def test_threads_do_not_change_results(run):
    assert_frame_equal(run(threads=1).days, run(threads=3).days, check_exact=True)


@pytest.mark.slow
@pytest.mark.parametrize("run", [backtest, worlds])
def test_processes_and_a_cluster_give_the_same_results(run):
    from distributed import Client, LocalCluster

    local = run(threads=1).days
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert_frame_equal(run(executor=pool).days, local, check_exact=True)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert_frame_equal(run(executor=client).days, local, check_exact=True)


@pytest.mark.slow
def test_selection_lowers_regret_and_the_sensitivity_to_alpha():
    summary = simulate_selection("factorial", ["full", "select"], [0.01, 2], reps=4, seed=1).summary()
    regret = summary.groupby("policy")["regret"]
    assert regret.mean()["select"] < 0.75 * regret.mean()["full"]
    assert (regret.max() - regret.min())["select"] < 0.6 * (regret.max() - regret.min())["full"]
