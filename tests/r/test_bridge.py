"""Each use of rpy2 has a process of its own, which also shows that it exits cleanly."""

import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import surveybandit as sb

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def four_jobs():
    design = sb.Design(sb.Costs([0, 5], contact=1), 3000, {"sex": {"f": 0.5, "m": 0.5}}, waves=3)
    plan = sb.simulate(design, [sb.Planner(), sb.Kube()], [0.1, 0.3], reps=4, seed=1)

    people = pd.DataFrame({"id": range(3000), "sex": ["f", "f", "m"] * 1000, "age": np.arange(3000.0) % 60})
    study = sb.Study.create(None, design, people, seed=1)
    wave = study.invite(1, date="2027-03-01")
    study.record(wave[["id"]].head(40).assign(status="complete", y=np.arange(40) % 7), as_of="2027-03-08")

    pilot = sb.Experiment.create(None, ["A", "B"], seed=1)
    pilot.record(pilot.assign(range(60))[["id"]].assign(outcome=np.arange(60) % 3 == 0))

    selector = sb.Selector.create(None, ["sex", "age"], seed=1)
    selector.learn(people.assign(outcome=people["age"] > 40).head(200))
    return {
        "plan": plan.runs,
        "wave": study.invite(2, date="2027-03-08"),
        "estimate": study.estimate("y"),
        "assigned": pilot.assign(range(60, 100)),
        "arms": pilot.estimate(),
        "picks": selector.select(people[200:400], 5),
    }


def assert_identical(folder, expected):
    for name, table in expected.items():
        found = pd.read_csv(folder / f"{name}.csv", dtype=str, keep_default_na=False)
        assert list(found) == list(table)
        for label, column in table.items():
            if column.dtype.kind == "f":
                np.testing.assert_array_equal([float.fromhex(x.replace("NA", "nan")) for x in found[label]], column)
            else:
                assert found[label].str.lower().tolist() == column.astype(str).str.lower().tolist()


def test_reticulate_gives_pythons_results(installed, four_jobs, run, tmp_path):
    run("Rscript", HERE / "four_jobs.R", cwd=tmp_path)
    assert_identical(tmp_path, four_jobs)


def test_rpy2_gives_pythons_results(rpy2, four_jobs, run, tmp_path):
    run(sys.executable, "-m", "surveybandit.r", HERE / "four_jobs.R", cwd=tmp_path)
    assert_identical(tmp_path, four_jobs)


def test_values_objects_and_errors_cross_the_bridge(rpy2, run, tmp_path):
    assert run(sys.executable, HERE / "bridge_session.py", cwd=tmp_path).endswith("finished\n")


@pytest.mark.slow
def test_the_bridge_works_from_a_wheel(rpy2, run, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, HERE.parents[1])
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    code = "from surveybandit.r import bridge; print(bridge.run('sb_costs(5)$labels'), bridge.R_PACKAGE)"
    assert run(sys.executable, "-c", code, cwd=tmp_path, PYTHONPATH=tmp_path / "site").startswith(f"$5 {tmp_path}")


def test_importing_needs_no_r(run):
    code = "import sys, surveybandit.r; from surveybandit.r import run; print('rpy2' in sys.modules)"
    assert run(sys.executable, "-c", code) == "False\n"
