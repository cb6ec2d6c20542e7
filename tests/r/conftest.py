"""These tests use the first R on the PATH. Without one they are skipped, except in CI, where they fail."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
R_PACKAGES = ["reticulate", "testthat", "survey", "MASS", "haven", "tibble", "bit64"]


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def pytest_terminal_summary(terminalreporter):
    for reason in {
        report.longrepr[2] for report in terminalreporter.stats.get("skipped", []) if "tests/r/" in report.nodeid
    }:
        terminalreporter.write_line(f"Some R tests did not run. {reason}", yellow=True)


@pytest.fixture(scope="session")
def run():
    def run(*command, cwd=None, **environment):
        variables = {name: str(value) for name, value in (os.environ | environment).items() if value is not None}
        done = subprocess.run(
            list(map(str, command)), cwd=cwd, env=variables, capture_output=True, text=True, timeout=900
        )
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-6000:]
        return done.stdout

    return run


@pytest.fixture(scope="session")
def r(run):
    if not shutil.which("Rscript"):
        unavailable("R is not installed.")
    if missing := run("Rscript", "-e", "cat(setdiff(commandArgs(TRUE), .packages(TRUE)))", *R_PACKAGES):
        unavailable(f"R lacks the packages: {missing}.")


@pytest.fixture(scope="session")
def rpy2(r):
    if not importlib.util.find_spec("rpy2"):
        unavailable("rpy2 is not installed: pip install -e '.[r]'")


@pytest.fixture(scope="session")
def tarball(r, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    run("R", "CMD", "build", ROOT / "rbridge", cwd=folder)
    return next(folder.glob("*.tar.gz"))


@pytest.fixture(scope="session")
def library(tarball, run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    run("R", "CMD", "INSTALL", "-l", folder, tarball)
    return folder


@pytest.fixture
def installed(library, monkeypatch):
    """Makes Rscript find the package, and this Python."""
    monkeypatch.setenv("R_LIBS", str(library), prepend=os.pathsep)
    monkeypatch.setenv("RETICULATE_PYTHON", sys.executable)
