import subprocess
import sys

import pytest

SCRIPT = """
import resource, sys
import numpy as np, pandas as pd, surveybandit as sb

costs = sb.Costs([1, 2])
design = sb.Design(costs, 100, waves=2)
sb.simulate, sb.Study
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
with open(sys.argv[1], "wb") as huge:
    huge.truncate(17 * 2**30)  # sparse, so it takes no room
for call in [
    lambda: sb.Costs(range(10**10)),
    lambda: sb.Design(costs, targets={name: {str(level): 0.01 for level in range(100)} for name in "abcdef"}),
    lambda: sb.Design(costs, pulls=10**12),
    lambda: sb.Design(costs, waves=10**9),
    lambda: sb.simulate(design, sb.Planner(), [0.1, 0.2], reps=10**10),
    lambda: sb.Study.create(None, design, pd.DataFrame({"id": np.broadcast_to(1, 10**9)}, copy=False)),
    lambda: sb.Study.create(None, design, pd.DataFrame(np.ones((2, 3000)))),
    lambda: sb.Study.create(None, design, sys.argv[1]),
]:
    try:
        call()
    except sb.InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path):
    refusals = subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path / "huge.csv"], text=True).splitlines()
    assert [("the limit is" in line or "at most" in line) for line in refusals] == [True] * 8
