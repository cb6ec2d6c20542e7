"""Raking a simulated sample on six margins (31 levels), beside R's survey::rake and a pandas loop.

All start from a table in memory with unequal base weights, and stop when no level's share is off by more than
about 1e-7 (surveybandit goes on to 1e-12). R is given factors, and its time leaves out svydesign(); the others
start from text. R's time is of one run, after a small one to warm up, and is left out if survey is not installed.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import surveybandit as sb

from .timing import Row, seconds

LEVELS = {"sex": 2, "region": 4, "educ": 5, "eth": 5, "age": 6, "income": 9}
SURVEY = """
suppressMessages(library(survey))
d <- read.csv("sample.csv", stringsAsFactors = TRUE)
variables <- setdiff(names(d), "base")
timed <- function(d) {
  design <- svydesign(ids = ~1, weights = ~base, data = d)
  even <- lapply(variables, function(v) setNames(data.frame(levels(d[[v]]), 1 / nlevels(d[[v]])), c(v, "Freq")))
  control <- list(maxit = 100, epsilon = 1e-7)
  system.time(rake(design, lapply(variables, reformulate), even, control = control))[["elapsed"]]
}
invisible(timed(head(d, 1000)))
cat(timed(d))
"""


def sample(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    columns = {
        name: rng.choice([f"{name} {level}" for level in range(k)], n, p=rng.dirichlet([15] * k))
        for name, k in LEVELS.items()
    }
    return pd.DataFrame(columns | {"base": rng.lognormal(0, 0.2, n)})


def with_pandas(table: pd.DataFrame) -> pd.Series:
    weights, gap = table["base"] / table["base"].sum(), 1.0
    while gap > 1e-7:
        gap = 0.0
        for name, k in LEVELS.items():
            held = weights.groupby(table[name]).transform("sum")
            weights, gap = weights / (k * held), max(gap, (held - 1 / k).abs().max())
    return weights * len(table)


def survey_seconds(table: pd.DataFrame) -> float | None:
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(Path(folder) / "sample.csv", index=False)
        (Path(folder) / "rake.R").write_text(SURVEY)
        run = subprocess.run(["Rscript", "rake.R"], cwd=folder, capture_output=True, text=True)
    if "no package called" in run.stderr:
        return None
    run.check_returncode()
    return float(run.stdout)


def rows() -> Iterator[Row]:
    targets = {name: {f"{name} {level}": 1 / k for level in range(k)} for name, k in LEVELS.items()}
    for n in (2_000, 1_000_000):
        table, work = sample(n), f"Rake {n:,} rows on six margins"
        np.testing.assert_allclose(sb.rake(table, targets, "base"), with_pandas(table), rtol=1e-5)
        ours = seconds(partial(sb.rake, table, targets, "base"))
        yield Row(work, "s", ours, "a pandas loop", seconds(partial(with_pandas, table), warm_up=False))
        if (theirs := survey_seconds(table)) is not None:
            yield Row(work, "s", ours, "survey::rake", theirs)
