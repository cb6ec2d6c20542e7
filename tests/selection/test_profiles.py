from itertools import product

import numpy as np
import pandas as pd
import pytest

import surveybandit as sb
from surveybandit.linear import profiles as module
from surveybandit.linear.profiles import profiles

SMALL = {"job": ["doctor", "cook"], "school": ["none", "primary", "college"], "years": [1, 5]}
RULE = {"job": "doctor", "school": ["none", "primary"]}


def test_a_small_design_is_listed_without_its_forbidden_profiles():
    as_table = pd.DataFrame({"job": "Doctor", "school": ["none", "primary"], "years": None})
    long = pd.DataFrame([(name, level) for name in SMALL for level in SMALL[name]], columns=["factor", "level"])
    expected = {row for row in product(*SMALL.values()) if row[0] == "cook" or row[1] == "college"}
    for factors, forbidden in ((SMALL, RULE), (long, as_table)):
        assert set(profiles(factors, 100, forbidden, seed=1)[list(SMALL)].itertuples(index=False)) == expected


def test_a_huge_design_is_sampled_evenly():
    factors = {f"f{f}": list("abcde") for f in range(40)}
    table = profiles(factors, 6000, [{"f0": "a", "f1": "a"}], seed=1)
    assert not table.duplicated(list(factors)).any()
    shares = (table["f0"] + table["f1"]).value_counts(normalize=True)
    assert "aa" not in shares
    np.testing.assert_allclose(shares, 1 / 24, atol=0.01)
    assert set(table["id"]).isdisjoint(profiles(factors, 10, seed=2)["id"])


@pytest.mark.parametrize("listed", [10, 100_000])
def test_the_best_profile_is_the_best_of_a_full_listing(monkeypatch, listed):
    rng, factors = np.random.default_rng(1), {f"f{f}": list("abcd") for f in range(6)}
    everything = profiles(factors, 4**6, seed=1)
    selector = sb.Selector.create(None, list(factors), interactions=True, policy=sb.LinUCB(), outcome_type="number")
    selector.learn(everything[:300].assign(outcome=rng.normal(size=300)))
    ranked = selector.predict(everything).sort_values("predicted", ascending=False)
    monkeypatch.setattr(module, "LISTED", listed)
    assert selector.best_profile(factors).iloc[0].tolist() == pytest.approx(
        ranked.iloc[0][[*factors, "predicted"]].tolist()
    )
    rule = ranked.iloc[0][["f0", "f1"]].to_dict()
    allowed = ranked[(ranked["f0"] != rule["f0"]) | (ranked["f1"] != rule["f1"])]
    assert selector.best_profile(factors, rule)["predicted"][0] == pytest.approx(allowed["predicted"].iloc[0])


def test_a_campaign_finds_its_best_message_among_244_million():
    rng, factors = np.random.default_rng(2), {f"f{f}": list("abcde") for f in range(12)}
    selector = sb.Selector.create(None, list(factors), interactions=True, seed=1)
    for batch in range(15):
        shown = selector.select(profiles(factors, 300, seed=batch), 50, batch)
        chance = 0.1 + 0.25 * (shown["f3"] == "c") + 0.4 * (shown["f3"] == "c") * (shown["f8"] == "e")
        selector.record(shown.assign(outcome=rng.random(50) < chance))
    best = selector.best_profile(factors).iloc[0]
    assert (best["f3"], best["f8"]) == ("c", "e")


@pytest.mark.parametrize(
    ("factors", "forbidden", "message"),
    [
        ({}, None, "empty"),
        ({"a": ["x", "X"]}, None, "distinct"),
        (SMALL, {"wage": 1}, "names 'wage'"),
        (SMALL, {"job": "pilot"}, "'pilot'"),
        (SMALL, {"job": ["doctor", "cook"]}, "every profile"),
        (SMALL, "no such file.csv", "no file"),
    ],
)
def test_bad_designs_are_refused(factors, forbidden, message):
    with pytest.raises(sb.InputError, match=message):
        profiles(factors, 10, forbidden)
