"""The selector as a user meets it: repeats, late findings, raw tables and mistakes."""

import datetime as dt
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import surveybandit as sb
from surveybandit.linear import ridge, terms
from tests.selection.cases import FEATURES, claims, play

POLICIES = [sb.SparseUCB(), sb.LinUCB(), sb.LinUCB(ridge="cv"), sb.SelectLinUCB(), sb.SelectLinUCB(at=30)]
each_policy = pytest.mark.parametrize("policy", POLICIES, ids=repr)


def new(path=None, **options):
    return sb.Selector.create(path, FEATURES, **{"seed": 1} | options)


@each_policy
def test_reopening_for_every_call_changes_no_pick(tmp_path, policy):
    kept = new(policy=policy, interactions=True, random_share=0.1)
    new(tmp_path / "s.db", policy=policy, interactions=True, random_share=0.1)
    for day in range(9):
        kept.predict(claims(99).assign(region="elsewhere"))  # looking must leave no trace
        picks = sb.Selector.open(tmp_path / "s.db").select(claims(day), 10, day)
        assert_frame_equal(picks, play(kept, [day]))
        sb.Selector.open(tmp_path / "s.db").record(picks)
    assert_frame_equal(kept.coefficients(), sb.Selector.open(tmp_path / "s.db").coefficients(), atol=1e-7)


def test_rerunning_a_script_changes_nothing(tmp_path):
    def script():
        selector = new(tmp_path / "s.db")
        selector.learn(claims(50))
        picks = play(selector, range(3))
        selector.record({"id": picks["id"][0], "outcome": 1 - picks["outcome"][0]}, correct=True)
        return picks, selector.history(), selector.picks()

    for first, again in zip(script(), script(), strict=True):
        assert_frame_equal(first, again)
    with pytest.raises(sb.InputError, match="different interactions"):
        new(tmp_path / "s.db", interactions=True)


@pytest.mark.parametrize(
    "labels", [(1, 1.0, "1"), (dt.date(2027, 3, 1), "2027-03-01", pd.Timestamp("2027-03-01")), (None, None)]
)
def test_a_batch_is_the_same_however_its_label_is_spelled(labels):
    selector = new()
    assert len({tuple(selector.select(claims(1), 5, label)["id"]) for label in labels}) == 1
    assert len(selector.picks()) == 5


def test_an_old_label_with_other_cases_returns_the_old_picks_and_says_so():
    selector = new()
    first = selector.select(claims(1), 5, "monday")
    with pytest.warns(sb.SurveyBanditWarning, match="already picked, from other cases"):
        again = selector.select(claims(2), 5, "monday")
    assert_frame_equal(again, first[list(again)], check_dtype=False)


def test_no_case_is_picked_twice_and_a_short_list_is_returned_whole():
    selector, cases = new(), claims(1, 25)
    selector.learn(cases[:3])
    picks = [selector.select(cases, 10, batch) for batch in range(4)]
    assert list(map(len, picks)) == [10, 10, 2, 0]
    assert sorted(pd.concat(picks)["id"]) == sorted(cases["id"][3:])
    assert list(picks[3]) == [*cases, "predicted", "score", "reasons"]
    assert selector.select(cases[:0], 10, 9).empty


@pytest.mark.parametrize("policy", POLICIES[:2], ids=repr)
def test_findings_may_come_late_and_in_any_order(policy):
    results = []
    for order in (1, -1):
        selector = new(policy=policy)
        picks = pd.concat([selector.select(claims(day), 15, day) for day in range(3)])[::order]
        assert selector.record(picks.assign(outcome=None)) == 0
        assert [selector.record(picks[:20]), selector.record(picks)] == [20, 25]
        results.append(selector.select(claims(4), 10, 4))
    assert_frame_equal(*results)


@each_policy
@pytest.mark.parametrize("outcome", [0, 1])
def test_a_history_of_one_outcome_is_ordinary(policy, outcome):
    selector = new(policy=policy)
    assert selector.coefficients()["term"].tolist() == ["(intercept)"]
    selector.learn(claims(1).assign(outcome=outcome))
    picks = selector.select(claims(2), 10, 1)
    assert (picks["predicted"] - outcome).abs().max() < 0.2


def messy(day):
    table = claims(day).astype({"region": object}).assign(flagged=lambda t: t["urgent"] == 1, postcode=8540 + day % 2)
    table.loc[::7, "amount"] = np.nan
    table.loc[::9, "region"] = None
    table.loc[::4, "kind"] = "boat" if day > 2 else "car"
    return table.assign(late=np.nan if day < 2 else table["amount"] / 1e12)


@each_policy
def test_a_file_and_a_frame_give_the_same_picks(tmp_path, policy):
    features = [*FEATURES, "flagged", "postcode", "late"]
    options = {"policy": policy, "categories": "postcode", "interactions": True, "seed": 2}
    from_frames, from_files = (sb.Selector.create(None, features, **options) for _ in range(2))
    for day in range(5):
        typed = messy(day).assign(
            postcode=lambda t: "0" + t["postcode"].astype(str), kind=lambda t: t["kind"].str.upper()
        )
        typed.rename(columns=str.title).to_csv(tmp_path / "day.csv", index=False, na_rep="NA" if day % 2 else "")
        picks = from_frames.select(messy(day), 12, day)
        assert from_files.select(tmp_path / "day.csv", 12, day)["id"].tolist() == picks["id"].tolist()
        picks.assign(outcome=np.where(picks["outcome"], "Yes", "no")).to_csv(tmp_path / "found.csv", index=False)
        from_frames.record(picks)
        from_files.record(tmp_path / "found.csv")


@pytest.mark.parametrize("policy", POLICIES[:2], ids=repr)
def test_new_levels_missing_values_and_words_among_numbers_are_learned(policy):
    selector = new(policy=policy)
    selector.learn(claims(1))
    later = claims(2, 400).astype({"amount": object}).assign(outcome=0)
    later.loc[:49, "region"], later.loc[50:99, "amount"], later.loc[100:149, "amount"] = "abroad", None, "Withheld"
    later.loc[:149, "outcome"] = 1
    with pytest.warns(sb.SurveyBanditWarning, match="'withheld'"):
        selector.learn(later)
    assert set(selector.coefficients()["term"][1:4]) == {"region = abroad", "amount is missing", "amount = Withheld"}


def test_the_scale_of_a_number_does_not_matter():
    picks = []
    for unit in (1, 1e-8, 1e12):
        selector = new(policy=sb.LinUCB())
        selector.learn(claims(1).assign(amount=lambda t, unit=unit: t["amount"] * unit))
        picks.append(tuple(selector.select(claims(2).assign(amount=lambda t, unit=unit: t["amount"] * unit))["id"]))
    assert len(set(picks)) == 1


def test_the_users_own_columns_survive():
    cases = claims(1).assign(score=7).set_index("id")
    picks = sb.Selector.create(None, ["score", "region"]).select(cases, 3, 1)
    assert picks["score_given"].tolist() == [7] * 3
    assert "predicted" not in cases


MISTAKES = {
    "no column 'region'": lambda s, p: s.select(claims(2).drop(columns="region"), 5, 2),
    "duplicates": lambda s, p: s.select(claims(2).assign(id=1), 5, 2),
    "n must be": lambda s, p: s.select(claims(2), -1, 2),
    "batch must be": lambda s, p: s.select(claims(2), 5, [1, 2]),
    "Correct it": lambda s, p: s.select(claims(2).assign(amount=np.inf), 5, 2),
    "never picked": lambda s, p: s.record(claims(1)),
    "has 2 in row 1": lambda s, p: s.record(p.assign(outcome=2)),
    "'maybe'": lambda s, p: s.record(p.assign(outcome="maybe")),
    "differs from the one recorded": lambda s, p: s.record(p.assign(outcome=1 - p["outcome"])),
    "two different outcomes": lambda s, p: s.record({"id": [p["id"][4]] * 2, "outcome": [0, 1]}),
    "has 0.5": lambda s, p: s.learn(claims(3).assign(outcome=0.5)),
    "no column 'kind'": lambda s, p: s.learn(claims(3).drop(columns="kind")),
    "random_share": lambda s, p: s.rate(),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_and_changes_nothing(message):
    selector = new()
    picks = selector.select(claims(1), 5, 1)
    selector.record(picks[:2])
    twin = pickle.loads(pickle.dumps(selector))
    with pytest.raises(sb.InputError, match=message):
        MISTAKES[message](selector, picks)
    assert_frame_equal(selector.history(), twin.history())
    assert_frame_equal(selector.select(claims(5), 5, 5), twin.select(claims(5), 5, 5))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": []}, "empty"),
        ({"features": ["a", "A"]}, "more than once"),
        ({"features": ["a", "id"]}, "Leave it out"),
        ({"interactions": [("a", "c")]}, "names 'c'"),
        ({"interactions": "all"}, "list of pairs"),
        ({"policy": sb.Thompson()}, "selection policy"),
        ({"features": [f"x{j}" for j in range(301)], "interactions": True}, "limit is 300"),
    ],
)
def test_bad_arguments_leave_no_file(tmp_path, options, message):
    with pytest.raises(sb.InputError, match=message):
        sb.Selector.create(tmp_path / "s.db", **{"features": ["a", "b"]} | options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("module", "limit"), [(terms, "MAX_COLUMNS"), (terms, "MAX_ENTRIES"), (ridge, "MAX_SQUARE")])
def test_a_history_past_a_limit_is_not_kept(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 12)
    selector = new(policy=sb.LinUCB(), interactions=True)
    with pytest.raises(sb.InputError, match="limit is 12"):
        selector.learn(claims(1))
    assert len(selector.history()) == 1


def test_random_picks_estimate_the_rate_among_all_cases():
    estimates, covered = [], []
    for seed in range(60):
        rng, selector = (
            np.random.default_rng(seed),
            sb.Selector.create(None, "x", policy=sb.LinUCB(), seed=seed, random_share=0.5),
        )
        for batch, (size, share) in enumerate([(100, 0.8), (400, 0.1), (300, 0.2)]):
            x = rng.permutation(size) < share * size
            selector.record(selector.select({"id": 1000 * batch + np.arange(size), "x": x, "outcome": x}, 40, batch))
        rate = selector.rate().iloc[0]
        estimates.append(rate["estimate"])
        covered.append(rate["conf_low"] <= 180 / 800 <= rate["conf_high"])
    assert (rate["n"], rate["cases"]) == (60, 800)
    assert np.mean(estimates) == pytest.approx(180 / 800, abs=0.02)
    assert np.mean(covered) >= 0.9


@pytest.mark.parametrize("dtype", ["Int64", "int64[pyarrow]", "uint8", "float32", "category", "str", "object"])
def test_ids_of_any_type_in_stacked_tables_give_the_same_picks(dtype):
    def picked(dtype):
        halves = [pd.DataFrame({"id": range(k, k + 30), "kind": list("abc") * 10}) for k in (0, 30)]
        selector = sb.Selector.create(None, ["kind"], seed=1)
        picks = selector.select(pd.concat([half.astype({"id": dtype}) for half in halves]), 5)
        assert selector.record(picks.assign(outcome=1)) == 5
        return selector.picks()

    assert_frame_equal(picked(dtype), picked("int64"))


def test_it_prints_and_plots(tmp_path):
    selector = new(random_share=0.2)
    assert "picks: 0," in repr(selector)
    with pytest.raises(sb.InputError, match="nothing to plot"):
        selector.plot()
    hits = play(selector, range(4))["outcome"].sum()
    assert f"{hits} hits" in repr(selector)
    assert sum(line.get_ydata()[-1] for line in selector.plot().axes[0].lines) == hits
    selector.plot("coefficients", tmp_path / "terms.png")
    assert (tmp_path / "terms.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_from_the_first_release_opens_and_carries_on(tmp_path):
    selector = sb.Selector.open(shutil.copy(Path(__file__).parent / "fixtures" / "selector_0.1.db", tmp_path))
    picks = selector.picks()
    assert picks["batch"].value_counts().to_dict() == {"1": 5, "2": 5, "3": 5}
    assert picks["outcome"].isna().sum() == 5
    cases = selector.coefficients().set_index("term")["cases"]
    assert cases[["(intercept)", "region = west", "amount is missing"]].tolist() == [40, 16, 4]
    assert selector.record(picks[10:].assign(outcome=0)) == 5
    assert len(selector.select(claims(4), 5, 4)) == 5
