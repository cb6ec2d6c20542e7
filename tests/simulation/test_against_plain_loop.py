import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

import surveybandit as sb
from benchmarks import plain

POLICIES = [
    (sb.Random(), plain.RANDOM, 0),
    (sb.Greedy(), plain.GREEDY, 1),
    (sb.Greedy(3), plain.GREEDY, 3),
    (sb.EpsilonFirst(0.3), plain.EPSILON_FIRST, 0.3),
    (sb.EpsilonGreedy(0.2), plain.EPSILON_GREEDY, 0.2),
    (sb.UCB(), plain.UCB, 0),
    (sb.Kube(), plain.KUBE, 0),
    (sb.Thompson(), plain.THOMPSON, 0),
    (sb.BudgetedThompson(0), plain.BUDGETED, 0),
    (sb.BudgetedThompson(4.5), plain.BUDGETED, 4.5),
]
TEN, GROUPS = plain.TEN_COSTS, plain.GROUP_COSTS
THREE_GROUPS = np.vstack([plain.GROUP_RATES, plain.GROUP_RATES[1] / 2])
WORLDS = {  # rates, paid on invitation, paid on completion, targets, budget, pulls
    "prepaid": (plain.TEN_RATES, TEN, 0 * TEN, [1], 1001, None),
    "promised": (plain.TEN_RATES, 0 * TEN, TEN, [1], 601, None),
    "both, three strata": (THREE_GROUPS, GROUPS * 0 + 0.5, GROUPS, [0.2, 0.3, 0.5], 801, None),
    "no budget, near-ties": (np.array([[0.5, 0.5, 0.501, 0.49]]), np.ones(4), np.zeros(4), [1], None, 301),
}


def compare(world, policy, code, setting, reps):
    rates, upfront, promised, target, budget, pulls = WORLDS[world]
    targets = sb.Targets({"group": dict(zip("EFG", target, strict=False))}) if len(target) > 1 else None
    design = sb.Design(sb.Costs(promised=promised, contact=upfront), budget, targets, pulls=pulls)
    ours = sb.simulate(design, policy, rates, reps=reps, seed=1)
    rng, limits = np.random.default_rng(2), (float(budget or np.inf), float(pulls or np.inf))
    theirs = np.array(
        [
            plain.plain_run(rng, code, float(setting), rates, upfront, promised, np.array(target, float), *limits)
            for _ in range(reps)
        ]
    ).reshape(reps, 2, -1)
    rare = 3 * theirs.max() / reps  # a greedy run now and then sticks on a poor arm
    gap = ours.arms[["invited", "completes"]].to_numpy().T - theirs.mean(axis=0)
    assert (np.abs(gap) <= 4.5 * theirs.std(axis=0) * (2 / reps) ** 0.5 + rare).all()
    assert stats.ks_2samp(ours.runs["completes"], theirs[:, 1].sum(axis=1)).pvalue > 1e-4
    assert ours.runs["spent"].max() <= limits[0]


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(("policy", "code", "setting"), POLICIES, ids=str)
def test_arms_are_chosen_as_often_as_by_the_plain_loop(world, policy, code, setting):
    compare(world, policy, code, setting, 3_000)


@pytest.mark.slow
@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(("policy", "code", "setting"), POLICIES, ids=str)
def test_arms_are_chosen_as_often_as_by_the_plain_loop_closely(world, policy, code, setting):
    compare(world, policy, code, setting, 50_000)


@pytest.mark.parametrize(
    ("first", "second"), [((5000, 5000), (5010, 4990)), ((50, 1e6), (52, 1e6)), ((0.2, 0.3), (0.3, 0.3))]
)
def test_a_near_tie_is_won_with_the_exact_chance(first, second):
    prior = pd.DataFrame([("$1", *first), ("$2", *second)], columns=["offer", "alpha", "beta"])
    design = sb.Design(sb.Costs(prepaid=[1, 2]), pulls=1)
    chosen = sb.simulate(design, sb.Thompson(prior), [0, 0], reps=200_000, seed=1).arms["invited"][1]
    exact = integrate.quad(lambda q: stats.beta.cdf(stats.beta.ppf(q, *second), *first), 0, 1)[0]
    assert chosen == pytest.approx(exact, abs=4 * 0.5 / 200_000**0.5)


def test_one_replicate_at_a_time_agrees_with_many():
    design = sb.Design(sb.Costs(prepaid=TEN), budget=500)
    alone = [
        sb.simulate(design, sb.BudgetedThompson(), plain.TEN_RATES, 1, seed).runs["completes"][0] for seed in range(150)
    ]
    together = sb.simulate(design, sb.BudgetedThompson(), plain.TEN_RATES, 2000, 1).runs["completes"]
    assert stats.ttest_ind(alone, together).pvalue > 1e-3
