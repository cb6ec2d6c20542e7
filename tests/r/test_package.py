import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIRST_CALL = "cat(tryCatch(surveybandit::sb_costs(5)$labels, sb_setup_error = conditionMessage))"


def test_r_cmd_check_is_clean(tarball, run, tmp_path):
    """The check runs every help page's example, and the R package's own tests."""
    (tmp_path / "src" / "contrib").mkdir(parents=True)
    (tmp_path / "src" / "contrib" / "PACKAGES").touch()
    profile = tmp_path / "profile.R"
    profile.write_text(f'options(repos = c(CRAN = "{tmp_path.as_uri()}"))\n')
    command = ["R", "CMD", "check", "--no-manual", tarball]
    log = run(*command, cwd=tmp_path, R_PROFILE_USER=profile, RETICULATE_PYTHON=sys.executable)
    assert "WARNING" not in log, log
    assert "FAIL 0 | WARN 0 | SKIP 0" in (tmp_path / "surveybandit.Rcheck" / "tests" / "testthat.Rout").read_text()


def test_python_is_found_on_the_path(installed, run):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert run("Rscript", "-e", FIRST_CALL, RETICULATE_PYTHON=None, VIRTUAL_ENV=None, PATH=path) == "$5"


def test_a_python_without_the_libraries_gets_the_command_to_run(installed, run, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    message = run("Rscript", "-e", FIRST_CALL, RETICULATE_PYTHON=tmp_path / "bare" / "bin" / "python")
    assert "-m pip install" in message
    assert "'numba>=" in message


def test_without_symbolic_links_an_installed_copy_stands_in(installed, library, run, tmp_path):
    shutil.copytree(library, tmp_path / "library")
    shutil.rmtree(tmp_path / "library" / "surveybandit" / "python" / "surveybandit")
    assert run("Rscript", "-e", FIRST_CALL, cwd=tmp_path, R_LIBS=tmp_path / "library", PYTHONPATH=ROOT) == "$5"


def test_it_runs_with_nowhere_to_keep_compiled_code(installed, library, run, tmp_path):
    """Files stand where the cache folders would go, which stops even the superuser from writing there."""
    copy = shutil.copytree(library, tmp_path / "library", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in {path.parent for path in copy.rglob("*.py")}:
        (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    code = "cat(round(surveybandit::sb_prob_best(c(5, 5), 10), 2), reticulate::import('surveybandit')$`__file__`)"
    found = run("Rscript", "-e", code, R_LIBS=copy, HOME=home, XDG_CACHE_HOME=home, NUMBA_CACHE_DIR=None)
    assert found.startswith(f"0.5 0.5 {copy}")


def test_objects_saved_in_one_session_work_in_the_next(installed, run, tmp_path):
    save = """library(surveybandit); pilot <- sb_experiment_create(NULL, c("A", "B"), seed = 1)
    invisible(sb_assign(pilot, 1:10)); saveRDS(list(pilot, sb_status(pilot)), "saved.rds"); print(sb_status(pilot))"""
    load = 'library(surveybandit); saved <- readRDS("saved.rds"); print(sb_status(saved[[1]])); print(saved[[2]])'
    assert run("Rscript", "-e", save, cwd=tmp_path) * 2 == run("Rscript", "-e", load, cwd=tmp_path)


@pytest.mark.slow
def test_it_installs_its_own_python_libraries(installed, run, tmp_path):
    """Downloads them, from a Python that has none."""
    folders = [Path(sys.base_prefix) / "bin", Path(shutil.which("Rscript")).parent, "/usr/bin", "/bin"]
    chosen = {"RETICULATE_PYTHON": None, "VIRTUAL_ENV": None, "RETICULATE_USE_MANAGED_VENV": "no"}
    path = os.pathsep.join(map(str, folders))
    assert run("Rscript", "-e", FIRST_CALL, PATH=path, R_USER_CACHE_DIR=tmp_path, **chosen).endswith("$5")
