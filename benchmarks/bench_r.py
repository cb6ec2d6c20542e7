"""What R adds to a call: its overhead, a large table crossing both ways, and a new Rscript's first result.

The R package is installed in a temporary library and uses this Python. The overhead is the time of a small call from R
less that of the same call in Python. The table has a million rows: three columns of doubles, two of integers, two of
text (one with distinct ids), a factor, a logical and a date, with missing values. The first result is a simulation,
with compiled code already cached. Each figure is the best of three runs.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import surveybandit as sb

from .timing import Row, seconds

CALLS = 500
TIMINGS = f"""
library(surveybandit)
best <- function(work) min(replicate(4, system.time(work())[["elapsed"]]))
n <- 1e6
table <- data.frame(
  a = runif(n), b = rnorm(n), c = c(1.5, NA), d = sample(n), e = c(1L, NA), id = paste0("V", sample(n)),
  town = c("Lyon", NA, "Bogot\\u00e1", "Oslo"), group = factor(letters[1:5]), flag = c(TRUE, NA),
  day = Sys.Date() + 0:99
)
pilot <- sb_experiment_create(NULL, c("A", "B"))
invisible(sb_assign(pilot, 1:100))
cat(
  best(function() for (i in 1:{CALLS}) sb_prob_best(c(5, 7), 20)),
  best(function() for (i in 1:{CALLS}) sb_batches(pilot)),
  best(function() sb_read_table(table))
)
"""
FIRST_RESULT = """library(surveybandit)
sb_simulate(sb_design(sb_costs(c(0, 5), contact = 1), 1000), sb_thompson(), c(0.1, 0.2), reps = 10)"""


def rows() -> Iterator[Row]:
    if not shutil.which("Rscript"):
        print("R is not installed, so it was not timed.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as library:
        environment = os.environ | {"R_LIBS": library, "RETICULATE_PYTHON": sys.executable}

        def run(*command: str) -> str:
            return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

        run("R", "CMD", "INSTALL", "-l", library, str(Path(__file__).parents[1] / "rbridge"))
        function, method, crossing = map(float, run("Rscript", "-e", TIMINGS).split())
        pilot = sb.Experiment.create(None, ["A", "B"])
        pilot.assign(range(100))
        function -= seconds(lambda: [sb.prob_best([5, 7], 20) for _ in range(CALLS)])
        method -= seconds(lambda: [pilot.batches() for _ in range(CALLS)])
        yield Row("R: added to a call that returns a vector", "ms", 1000 * function / CALLS)
        yield Row("R: added to a method that returns a table", "ms", 1000 * method / CALLS)
        yield Row("R: a million rows of ten columns, to Python and back", "s", crossing)
        yield Row("R: a new Rscript's first simulation", "s", seconds(lambda: run("Rscript", "-e", FIRST_RESULT)))
