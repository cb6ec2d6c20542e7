"""A Python session that uses R, run by test_bridge.py."""

import numpy as np
import pandas as pd
import pytest

import surveybandit as sb
from surveybandit import r

table = pd.DataFrame(
    {
        "text": ["NA", None, "José"],
        "whole": pd.array([1, None, -5], "Int64"),
        "flag": pd.array([True, None, False]),
        "number": [0.1, np.nan, 2.0**40],
        "group": pd.Categorical(["b", None, "a"], ["b", "a"]),
        "time": pd.to_datetime(["2027-03-01 09:30", None, "1960-01-01 00:00"]).tz_localize("Europe/Paris"),
    }
)
pd.testing.assert_frame_equal(r.run("sb_read_table(x)", x=table), table)
assert r.run("unname(sapply(x, function(column) which(is.na(column))))") == [2] * 6
assert r.run("x$text[1] == 'NA' && nchar(x$text[3]) == 4 && x$number[3] == 2^40") is True
assert r.run("ids", ids=[2**31 + 1, 7]) == [2**31 + 1, 7]
assert r.run("ids", ids=[2**53 + 1, 7]) == ["9007199254740993", "7"]

design = sb.Design(sb.Costs(2, contact=1), 2000, {"sex": {"f": 0.5, "m": 0.5}}, waves=2)
study = sb.Study.create(None, design, pd.DataFrame({"id": range(900), "sex": ["f", "f", "m"] * 300}), seed=1)
wave = r.run("sb_invite(study, 1, '2027-03-01')", study=study)
assert study.status().invited == len(wave)
study.record(wave[["id"]].head(50).assign(status="complete", y=np.arange(50) % 7), as_of="2027-03-08")
theirs = r.run("m <- survey::svymean(~y, d); unname(c(coef(m), survey::SE(m)))", d=r.as_svydesign(study))
np.testing.assert_allclose(theirs, study.estimate("y").loc[0, ["estimate", "std_error"]].tolist(), rtol=1e-8)

simulated = r.run("sb_simulate(design, sb_random(), function() runif(1), reps = 3)", design=design)
assert len(simulated.summary()) == 1
with pytest.raises(sb.InputError, match="budget"):
    r.run("sb_design(sb_costs(1), -1)")
with pytest.raises(RuntimeError, match="nowhere"):
    r.run("nowhere()")
with pytest.warns(sb.SurveyBanditWarning, match="take care"):
    r.run("warning('take care')")
print("finished")
