import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest

import surveybandit as sb

COSTS, TARGETS = sb.Costs(promised=[1, 4], contact=0.5), sb.Targets({"group": {"E": 0.25, "F": 0.75}})
SCRIPT = "import surveybandit as sb; costs = sb.Costs(prepaid=list(range(1, 11))); rates = [0.3] * 10\n"


def survey(waves=None, reps=150, **where):
    sim = sb.simulate(
        sb.Design(COSTS, 500, TARGETS, waves), [sb.Planner(), sb.BudgetedThompson()], [0.2, 0.3], reps, 7, **where
    )
    return pd.concat([sim.runs, sim.strata, sim.arms, sim.paths])


@pytest.mark.parametrize("waves", [None, 4])
def test_a_seed_gives_the_same_result_on_any_threads_or_processes(waves):
    alone = survey(waves, threads=1)
    pd.testing.assert_frame_equal(alone, survey(waves, threads=2), check_exact=True)
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        pd.testing.assert_frame_equal(alone, survey(waves, executor=pool), check_exact=True)


def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_killed():
    from distributed import Client, LocalCluster

    history = pd.DataFrame({"id": range(600), "kind": list("abc") * 200, "fraud": [1, 0, 0, 0, 0, 0] * 100})
    jobs = [
        lambda **where: survey(6, 1500, **where),
        lambda **where: sb.simulate_experiment([0.1, 0.2], [200], [sb.Thompson()], reps=100, seed=1, **where).runs,
        lambda **where: sb.replay(
            history, [sb.LinUCB()], outcome="fraud", arrive=50, check=5, seed=1, **where
        ).summary(),
    ]
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        workers, killed = client.run(os.getpid), []

        def kill_a_busy_worker():
            for _ in range(6000):
                if busy := [address for address, tasks in client.processing().items() if tasks]:
                    os.kill(workers[busy[0]], signal.SIGKILL)
                    return killed.append(busy[0])
                time.sleep(0.01)

        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        for job in jobs:
            pd.testing.assert_frame_equal(job(executor=client), job(), check_exact=True)
        killer.join()
    assert killed


def test_a_second_process_compiles_nothing():
    script = SCRIPT + (
        "from numba.core import event\n"
        "with event.install_recorder('numba:compile') as compiled:\n"
        "    for n in (None, 2): sb.simulate(sb.Design(costs, 99, waves=n), [sb.Kube(), sb.Planner()], rates, 2)\n"
        "print(len(compiled.buffer))"
    )
    counts = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert counts[1].strip() == "0"


@pytest.mark.parametrize("waves", [None, 2])
def test_ctrl_c_ends_a_run_that_would_take_hours(waves):
    script = SCRIPT + "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # CI may ignore it
    script += f"sb.simulate(sb.Design(costs, pulls=2e9, waves={waves}), sb.Thompson(), rates, 500)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        try:
            assert b"Simulating" in process.stderr.read(12)  # the progress bar
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=120)[1]
        finally:
            process.kill()


@pytest.mark.slow
def test_a_billion_pulls_fit_in_500_megabytes():
    script = SCRIPT + (
        "print(sb.simulate(sb.Design(costs, pulls=1e6), sb.Thompson(), rates, 1000).runs['invited'].sum())\n"
        "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
    )
    pulls, kilobytes = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert pulls == 10**9
    assert kilobytes < 500_000
