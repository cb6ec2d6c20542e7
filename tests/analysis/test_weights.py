import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from surveybandit import InputError, SurveyBanditWarning, Targets, census_targets, rake, response_rates
from surveybandit.analysis.estimates import estimate
from surveybandit.analysis.response_rates import response_rate_table
from surveybandit.analysis.weights import calibrate

MARGINS = {"a": {"x": 0.5, "y": 0.3, "z": 0.2}, "b": {"u": 0.45, "v": 0.55}}
JOINT = Targets(MARGINS).cells.assign(share=[0.3, 0.2, 0.1, 0.2, 0.05, 0.15])
SURVEY = """
suppressMessages(library(survey))
d <- read.csv("sample.csv", na.strings = "")
design <- svydesign(ids = ~1, weights = ~base, data = d)
n <- nrow(d)
raked <- function(...) calibrate(design, ~a + b, n * c(1, .3, .2, .55), calfun = "raking", epsilon = 1e-12, ...)
cells <- data.frame(a = rep(c("x", "y", "z"), each = 2), b = c("u", "v"), Freq = n * c(.3, .2, .1, .2, .05, .15))
designs <- list(
  margins = raked(), joint = postStratify(design, ~a + b, cells), none = design,
  bounded = raked(bounds = c(.4, 2), bounds.const = TRUE, maxit = 500)
)
for (name in names(designs)) {
  s <- designs[[name]]
  fits <- list(svymean(~y, s), svymean(~vote, s, na.rm = TRUE), svyby(~y, ~g, s, svymean))
  write(sprintf("%.17g", c(weights(s) / mean(weights(s)), unlist(lapply(fits, coef)), unlist(lapply(fits, SE)))), name)
}
"""


def sample(n=400, seed=1):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"a": rng.choice(list("xyz"), n), "b": rng.choice(list("uv"), n, p=[0.6, 0.4])})
    return table.assign(
        base=rng.lognormal(0, 0.4, n),
        y=rng.normal(size=n) + (table["a"] == "x"),
        vote=rng.choice(["dem", "rep", "other", None], n),
        g=rng.choice(["north", "south"], n),
    )


def shares(table, weights, by):
    return (
        pd.Series(np.asarray(weights)).groupby([table[name].to_numpy() for name in by]).sum() / len(table)
    ).to_numpy()


def test_agreement_with_the_r_package_survey(tmp_path):
    present = (
        shutil.which("Rscript")
        and not subprocess.run(["Rscript", "-e", "library(survey)"], capture_output=True).returncode
    )
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R with the survey package is not installed")
    table = sample()
    table["base"] /= table["base"].mean()
    table.to_csv(tmp_path / "sample.csv", index=False)
    (tmp_path / "check.R").write_text(SURVEY)
    subprocess.run(["Rscript", "check.R"], cwd=tmp_path, check=True)
    cases = {"margins": (MARGINS, None), "joint": (JOINT, None), "none": (None, None), "bounded": (MARGINS, (0.4, 2))}
    for name, (targets, bounds) in cases.items():
        fit = calibrate(table, targets, table["base"].to_numpy(), bounds)
        found = pd.concat([estimate(table, fit, "y"), estimate(table, fit, "vote"), estimate(table, fit, "y", by="g")])
        ours = np.concatenate([fit.weights, found["estimate"], found["std_error"]])
        np.testing.assert_allclose(ours, np.loadtxt(tmp_path / name), rtol=1e-8, err_msg=name)


def test_post_stratification_by_hand():
    table = pd.DataFrame({"sex": ["F", "F", "F", "M"], "w": ["1", "1", "2", "7"]}, index=list("pqrs"))
    weights = rake(table, {"sex": {"female": 50, "male": 50}}, "w", recode={"sex": {"F": "female", "M": "male"}})
    assert weights.to_dict() == pytest.approx({"p": 0.5, "q": 0.5, "r": 1, "s": 2})


def test_nearly_identical_margins_converge():
    table = pd.DataFrame({"a": ["x"] * 5000 + ["y"] * 5000, "b": ["u"] * 4995 + ["v"] * 5000 + ["u"] * 5})
    weights = rake(table, {"a": {"x": 0.6, "y": 0.4}, "b": {"u": 0.599, "v": 0.401}})
    np.testing.assert_allclose([shares(table, weights, "a"), shares(table, weights, "b")], [[0.6, 0.4], [0.599, 0.401]])


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 1000), marks=pytest.mark.slow)])
def test_bounded_weights_are_found_exactly_when_a_linear_programme_finds_some(seeds):
    outcomes = set()
    for seed in seeds:
        rng = np.random.default_rng(seed)
        table = pd.DataFrame({name: rng.permutation(np.arange(60) % 3) for name in "abc"})
        targets = {name: dict(enumerate(rng.dirichlet([12] * 3))) for name in "abc"}
        bounds, base = (rng.uniform(0, 0.6), rng.uniform(1.3, 3)), rng.lognormal(0, rng.choice([0, 0.5, 2]), 60)
        x = np.array([table[name] == level for name in "abc" for level in range(3)], float)
        totals = [60 * share for margin in targets.values() for share in margin.values()]
        feasible = linprog(np.zeros(60), A_eq=x, b_eq=totals, bounds=bounds).success
        outcomes.add(feasible)
        if feasible:
            weights = calibrate(table, targets, base, bounds).weights
            np.testing.assert_allclose(x @ weights, totals, atol=1e-6)
            assert bounds[0] <= weights.min() <= weights.max() <= bounds[1]
        else:
            with pytest.raises(InputError, match=r"did not converge on the margin [abc]"):
                calibrate(table, targets, base, bounds)
    assert outcomes == {True, False}


def test_conflicting_margins_are_named():
    table = pd.DataFrame({"a": ["x", "y"] * 20, "b": ["u", "v"] * 20})
    with pytest.raises(InputError, match="did not converge on the margin"):
        rake(table, {"a": {"x": 0.7, "y": 0.3}, "b": {"u": 0.4, "v": 0.6}})


def test_empty_thin_and_unwanted_levels():
    table = pd.DataFrame({"a": ["x"] * 99 + ["y"]})
    with pytest.raises(InputError, match=r"'z' of a .* nobody"):
        rake(table, {"a": {"x": 0.79, "y": 0.01, "z": 0.2}})
    with pytest.raises(InputError, match=r"'y' of a .* 30 times"):
        rake(table, {"a": {"x": 0.7, "y": 0.3}})
    assert rake(table, {"a": {"x": 0.7, "y": 0.3}}, bounds=50).max() == pytest.approx(30)
    assert rake(table, {"a": {"x": 0.99, "y": 0.01, "z": 0}}).tolist() == pytest.approx([1] * 100)
    with pytest.warns(SurveyBanditWarning, match="target is zero"):
        assert rake(table, {"a": {"x": 1, "y": 0}}).tolist() == pytest.approx([100 / 99] * 99 + [0])


@pytest.mark.parametrize(("n", "note"), [(150, "not the joint cells"), (2000, "neighbouring cells")])
def test_sparse_joint_cells_give_tame_weights_that_match_each_variable(n, note):
    targets = census_targets()
    table = targets.cells.sample(n, weights="share", replace=True, random_state=2)
    with pytest.warns(SurveyBanditWarning, match=note):
        weights = rake(table, targets)
    assert weights.max() < 7.5
    for variable in targets.variables:
        np.testing.assert_allclose(shares(table, weights, [variable]), targets.cells.groupby(variable)["share"].sum())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base": "y"}, "positive"),
        ({"base": "absent"}, "absent"),
        ({"bounds": (2, 5)}, "lower"),
        ({"bounds": []}, "bounds"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        rake(sample(), MARGINS, **options)


def test_answers_as_files_hold_them():
    table = pd.DataFrame(
        {
            "n": ["1,5", "2,5", "NA", None],
            "ok": ["TRUE", "FALSE", "TRUE", "TRUE"],
            "vote": ["Yes", " yes", "NA", ""],
            "offer": ["$10", "$10", "$5", None],
        }
    )
    fit = calibrate(table, None, None)
    assert estimate(table, fit, "n")[["estimate", "n"]].to_numpy().tolist() == [[2, 2]]
    assert estimate(table, fit, "ok")["estimate"].tolist() == [0.75]
    assert estimate(table, fit, "vote").set_index("level")["estimate"].to_dict() == pytest.approx(
        {"NA": 1 / 3, "Yes": 2 / 3}
    )
    grouped = estimate(table, fit, "n", by="offer")
    assert grouped[["offer", "n"]].fillna("").to_numpy().tolist() == [["$5", 0], ["$10", 2], ["", 0]]


def test_a_simple_random_sample_gets_the_textbook_intervals():
    from scipy import stats

    table = sample(50).assign(never=0)
    fit = calibrate(table, None, None)
    ends = ["conf_low", "conf_high"]
    student = stats.ttest_1samp(table["y"], 0).confidence_interval(0.9)
    np.testing.assert_allclose(estimate(table, fit, "y", level=0.9)[ends].iloc[0], student)
    wilson = stats.binomtest(0, 50).proportion_ci(method="wilson")
    np.testing.assert_allclose(estimate(table, fit, "never")[ends].iloc[0], wilson, atol=1e-12)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::surveybandit.SurveyBanditWarning")
@pytest.mark.parametrize("variables", [("age", "sex"), ("sex", "educ", "eth"), ()])
def test_intervals_cover(variables):
    """Simulated studies of 300 completes, with uneven invitation and response rates, in 6, 40 and 120 cells."""
    targets = census_targets(*variables, age=[18, 40, 60])
    cells, rng, covered = targets.cells, np.random.default_rng(5), []
    share, levels = cells["share"].to_numpy(), [pd.factorize(cells[name])[0] for name in targets.variables]

    def effects(sd):
        return sum(rng.normal(0, sd, 9)[codes] for codes in levels) + rng.normal(0, sd, len(cells))

    for _ in range(1500):
        invited, level = np.exp(effects(0.25)), effects(0.4)
        chance = share * invited * np.exp(effects(0.15))
        cell = rng.choice(len(cells), 300, p=chance / chance.sum())
        if min(np.bincount(codes[cell], minlength=codes.max() + 1).min() for codes in levels) < 5:
            continue  # a level so thin may be refused
        means = {"mean": level, "common": expit(level), "scarce": expit(level - 2.5), "rare": expit(level - 4)}
        table = cells.iloc[cell].assign(**{name: rng.random(300) < mean[cell] for name, mean in means.items()})
        table["mean"] = rng.normal(level[cell])
        fit = calibrate(table, targets, 1 / invited[cell])
        found = {name: estimate(table, fit, name).iloc[0] for name in means}
        covered.append([found[k]["conf_low"] <= share @ mean <= found[k]["conf_high"] for k, mean in means.items()])
    coverage = np.mean(covered, axis=0)
    print(len(cells), "cells:", coverage.round(3))
    assert (np.abs(coverage - 0.95) <= 0.02).all()


def test_response_rates_by_hand():
    counts = {"complete": 5, "partial": 3, "refused": 2, "noncontact": 1, "other": 1, "rejected": 1, "unknown": 1}
    counts |= {"pending": 1, "ineligible": 13}
    statuses = pd.Series([status.upper() for status, count in counts.items() for _ in range(count)])
    for given in (statuses, counts, statuses.value_counts(), statuses.to_frame("Status")):
        assert response_rates(given).tolist() == pytest.approx([1 / 3, 8 / 15, 5 / 14, 4 / 7, 5 / 13, 8 / 13])
    assert response_rates(statuses, e=1)["RR3"] == pytest.approx(1 / 3)
    assert response_rates("complete")["RR1"] == 1
    assert response_rates([]).isna().all()


def test_response_rates_by_group():
    table = pd.DataFrame({"wave": [10, 2, 2], "status": ["pending", "complete", "unknown"]})
    rates = response_rate_table(table, "wave")
    assert rates[["wave", "invited", "completes", "RR1"]].to_numpy().tolist() == [[2, 2, 1, 0.5], [10, 1, 0, 0]]
    assert response_rate_table(table[:0], "wave").empty
