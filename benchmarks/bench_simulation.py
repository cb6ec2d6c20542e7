"""Wall time for each invitation of a whole `simulate` call, results included, on one thread unless stated.

The worlds are the paper's ten arms and two groups, unless stated. The plain loop is `benchmarks/plain.py`, which draws
from NumPy's `Generator` inside Numba. The other packages run one study, a pull at a time. Start-up is timed in new
processes, with an empty kernel cache for the first call.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import surveybandit as sb

from . import plain
from .timing import Row, seconds
from .worlds import WORLDS

PULLS = 3_000_000
PEER_PULLS = 3_000
TEN, RATES = plain.TEN_COSTS, plain.TEN_RATES


def per_pull(run: Callable[[], float]) -> float:
    pulls = run()
    return seconds(run, warm_up=False) / pulls * 1e9


def beside_plain(
    work: str,
    policy: Any,
    rates: Any,
    costs: Any,
    *,
    budget: Any = None,
    pulls: Any = None,
    promised: bool = False,
    reps: int = 0,
) -> Row:
    target = np.full(len(rates), 1 / len(rates))
    targets = sb.Targets({"group": dict(zip("EF", target, strict=True))}) if len(rates) > 1 else None
    design = sb.Design(sb.Costs(**{"promised" if promised else "prepaid": costs}), budget, targets, pulls=pulls)
    code = {sb.Thompson: plain.THOMPSON, sb.BudgetedThompson: plain.BUDGETED, sb.Kube: plain.KUBE}[type(policy)]
    world = (rates, costs * (not promised), costs * promised, target, float(budget or np.inf), float(pulls or np.inf))
    rng = np.random.default_rng(1)

    def theirs(runs: int) -> float:
        return sum(plain.plain_run(rng, code, getattr(policy, "gamma", 0.0), *world)[0].sum() for _ in range(runs))

    each = theirs(1)
    reps = reps or max(int(PULLS / each), 128)
    ours = per_pull(lambda: sb.simulate(design, policy, rates, reps, 1, threads=1).runs["invited"].sum())
    return Row(work, "ns a pull", ours, "plain loop", per_pull(lambda: theirs(max(int(PULLS / each / rates.size), 1))))


def rovingbandit() -> float:
    import rovingbandit as peer

    world = peer.BanditEnvironment(len(TEN), RATES[0], TEN, seed=1)
    peer.OnlineRunner().run(peer.BudgetedThompsonSampling(len(TEN), TEN, seed=1), world, PEER_PULLS)
    return PEER_PULLS


def mabwiser() -> float:
    from mabwiser.mab import MAB, LearningPolicy

    bandit, rng = MAB(list(range(len(TEN))), LearningPolicy.ThompsonSampling(), seed=1), np.random.default_rng(1)
    bandit.fit([0], [0])
    for _ in range(PEER_PULLS):
        arm = bandit.predict()
        bandit.partial_fit([arm], [int(rng.random() < RATES[0, arm])])
    return PEER_PULLS


def bayesianbandits() -> float:
    import bayesianbandits as peer

    arms = [peer.Arm(arm, lambda x: x[..., 1], peer.DirichletClassifier({0: 1, 1: 1})) for arm in range(len(TEN))]
    agent, rng = peer.Agent(arms, peer.ThompsonSampling(), random_seed=1), np.random.default_rng(1)
    for _ in range(PEER_PULLS):
        (arm,) = agent.pull()
        agent.update(np.array([int(rng.random() < RATES[0, arm])]))
    return PEER_PULLS


def python(code: str, **environment: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | environment, stderr=subprocess.DEVNULL)


def start_up() -> Iterator[Row]:
    libraries = seconds(lambda: python("import pandas, numba"))
    for work, code in {"Import": "", "Import, with `simulate` and `Study` loaded": "; sb.simulate, sb.Study"}.items():
        yield Row(
            work,
            "s",
            seconds(lambda code=code: python(f"import surveybandit as sb{code}")),
            "pandas and Numba",
            libraries,
        )
    first = "import surveybandit as sb; sb.simulate(sb.Design(sb.Costs([1, 2]), 99), sb.Thompson(), [0.2, 0.3], 9)"
    with tempfile.TemporaryDirectory() as cache:
        for work in ("First `simulate` ever, with compiling", "First `simulate` in a later process"):
            yield Row(work, "s", seconds(lambda: python(first, NUMBA_CACHE_DIR=cache), 1, warm_up=False))


def rows() -> Iterator[Row]:
    thompson, budgeted = sb.Thompson(), sb.BudgetedThompson(0)
    yield (unbudgeted := beside_plain("Thompson, 10,000 pulls", thompson, RATES, TEN, pulls=10_000))
    yield (prepaid := beside_plain("Budgeted Thompson, prepaid", budgeted, RATES, TEN, budget=10_000))
    yield beside_plain("Budgeted Thompson, promised", budgeted, RATES, TEN, budget=10_000, promised=True)
    yield beside_plain(
        "Two groups, gamma 6", sb.BudgetedThompson(6), plain.GROUP_RATES, plain.GROUP_COSTS, budget=10_000
    )
    yield beside_plain("KUBE, prepaid", sb.Kube(), RATES, TEN, budget=50_000)
    for rate in (0.005, 0.9):
        yield beside_plain(
            f"Thompson, rates near {rate:.1%}", thompson, np.linspace([0.9 * rate], rate, 10).T, TEN, pulls=10_000
        )
    yield beside_plain("Thompson, 2 arms", thompson, RATES[:, :2], TEN[:2], pulls=10_000)
    yield beside_plain("Thompson, 1,000 arms", thompson, np.tile(RATES, 100), np.tile(TEN, 100), pulls=2_000, reps=64)
    yield beside_plain("Thompson, 100,000 replicates of 100 pulls", thompson, RATES, TEN, pulls=100, reps=100_000)
    for name, policy in {"Thompson": thompson, "KUBE": sb.Kube()}.items():
        yield beside_plain(f"{name}, one replicate", policy, RATES, TEN, pulls=1_000_000, reps=1)
    yield prepaid._replace(peer="rovingbandit", theirs=per_pull(rovingbandit))
    yield unbudgeted._replace(peer="mabwiser", theirs=per_pull(mabwiser))
    yield unbudgeted._replace(peer="bayesianbandits", theirs=per_pull(bayesianbandits))

    design = sb.Design(sb.Costs(prepaid=TEN), 10_000)
    two, one = (seconds(lambda n=n: sb.simulate(design, budgeted, RATES, 4096, 1, threads=n)) for n in (2, 1))
    yield Row("Budgeted Thompson, 4,096 replicates, two threads", "s", two, "one thread", one)
    mail = WORLDS["Mail, promised"]
    for policy in (sb.Planner(), sb.BudgetedThompson()):
        two, one = (seconds(lambda n=n, p=policy: mail.simulate(p, 1000, threads=n), 1, warm_up=False) for n in (2, 1))
        yield Row(f"`{policy!r}`, 1,000 mail surveys of ten waves, two threads", "s", two, "one thread", one)
    yield from start_up()
