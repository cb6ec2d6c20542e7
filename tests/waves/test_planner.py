from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize

import surveybandit as sb
from benchmarks import study_planner
from benchmarks.worlds import WORLDS
from surveybandit.kernels.allocation import FIELDS, allocate


@pytest.mark.parametrize("seed", range(12))
def test_the_allocation_is_as_good_as_a_general_optimisers(seed):
    rng = np.random.default_rng(seed)
    rate, upfront, promised = rng.uniform([0.02, 0.1, 0], [0.5, 1, 6], (4, 3, 3)).transpose(2, 0, 1).copy()
    share, have, people = rng.dirichlet([4] * 4), rng.uniform(1, 30, 4), rng.uniform(50, 600, 4)
    cost, invitations, plan = upfront + rate * promised, [np.inf, 300.0][seed % 2], np.zeros((1, 4, 3))
    batch = (x[None] for x in (promised, cost, share, have, people, np.array(600.0), np.array(invitations)))
    allocate(rate[None, None], upfront, *batch, False, plan, np.empty((FIELDS, 12)), *np.empty((2, 4, 3)))

    def variance(x):
        return 1e5 * (share**2 / (have + (x.reshape(4, 3) * rate).sum(axis=1))).sum()

    limits = (
        np.vstack([cost.ravel(), np.ones(12), np.repeat(np.eye(4), 3, axis=1)]),
        np.r_[600, min(invitations, 1e6), people],
    )
    within = optimize.LinearConstraint(limits[0], ub=limits[1])
    best = optimize.minimize(
        variance, np.ones(12), bounds=[(0, None)] * 12, constraints=within, tol=1e-10, options={"maxiter": 999}
    )
    assert (limits[0] @ plan.ravel() <= limits[1] * (1 + 1e-9)).all()
    assert variance(plan) == pytest.approx(best.fun, rel=0.01 if seed % 2 else 1e-4)


@pytest.mark.parametrize(("goal", "ratio"), [("effective_n", 2), ("quotas", 1)])
def test_completes_follow_the_goals_closed_form(goal, ratio):
    design = sb.Design(sb.Costs(contact=1), 100_000, {"group": {"cheap": 0.5, "dear": 0.5}}, waves=5)
    cheap, dear = sb.simulate(design, sb.Planner(goal), [[0.2], [0.05]], 20, 1).arms["completes"]
    assert cheap / dear == pytest.approx(ratio, rel=0.02)


def test_a_scarce_stratum_climbs_to_dearer_offers():
    design = sb.Design(sb.Costs([0, 10], contact=0.2), 2000, {"group": {"many": 0.5, "few": 0.5}}, waves=6)
    frame = {"group": ["many"] * 20_000 + ["few"] * 300}
    invited = sb.simulate(design, sb.Planner(), [0.1, 0.4], 20, 1, frame).arms["invited"].to_numpy().reshape(2, 2)
    assert (invited[:, 1] / invited.sum(axis=1) > 0.5).tolist() == [False, True]


@pytest.mark.parametrize("name", ["Mail, promised", "Small panel", "Nothing below $10 works"])
def test_the_planner_comes_near_the_oracle(name):
    oracle, planner = WORLDS[name].simulate([sb.Oracle(), sb.Planner()], 32).summary()["effective_n"]
    assert 0.9 < planner / oracle < 1


def test_quotas_land_within_a_point_of_the_margins():
    world = replace(
        WORLDS["Mail, promised"], targets=sb.census_targets("age", "educ", "sex", age=[18, 40, 60], margins=True)
    )
    assert world.simulate(sb.Planner("quotas"), 16).runs["largest_gap"].mean() < 0.01


@pytest.mark.parametrize("policy", [sb.Planner(), sb.Thompson()], ids=str)
@pytest.mark.parametrize("rates", [[0.7, 0.85, 0.95], [0.02, 0.02, 0.5], [0.002, 0.01, 0.05]], ids=str)
@pytest.mark.parametrize(("waves", "delay"), [(3, 18), (6, 8), (2, None)])
def test_overspending_stays_within_its_risk_where_the_prior_is_wrong(policy, rates, waves, delay):
    design = sb.Design(sb.Costs([0, 5, 20], contact=0.2), 6000, waves=waves, overspend_risk=0.05)
    assert sb.simulate(design, policy, rates, 400, 1, delay=delay).summary()["overspent"][0] <= 0.05


@pytest.mark.slow
def test_overspending_is_no_more_frequent_than_the_default_risk():
    over = [world.simulate(sb.Planner(), 500, seed=3).runs["spent"] > world.budget for world in WORLDS.values()]
    assert np.mean(over) <= 0.001


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::surveybandit.errors.SurveyBanditWarning")
@pytest.mark.parametrize("household", [None, "home"])
def test_intervals_from_adaptive_studies_cover(household):
    coverage = np.mean([study_planner.covered(seed, household) for seed in range(1000)], axis=0)
    assert ((coverage >= 0.93) & (coverage <= 0.97)).all()
