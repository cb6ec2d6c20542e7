"""A small simulated survey for the tests."""

import numpy as np
import pandas as pd

import surveybandit as sb

START = pd.Timestamp("2027-03-01")
TARGETS = sb.Targets({"age": {"18-39": 0.4, "40+": 0.6}, "sex": {"female": 0.5, "male": 0.5}})
COSTS = sb.Costs(promised=[0, 2, 5], contact=0.5, fee=0.1)


def day(number):
    return START + pd.Timedelta(days=number)


def make_frame(size=3000, first=0):
    rng, numbers = np.random.default_rng(first), np.arange(first, first + size)
    ids = [f"{number:05}" for number in numbers]
    people = {"age": rng.integers(18, 90, size), "sex": rng.choice(["female", "male"], size), "home": numbers // 3}
    return pd.DataFrame({"id": ids, "name": [f"Person {id}" for id in ids], **people})


def make_study(path=None, policy=None, household=None, costs=COSTS, **changes):
    design = sb.Design(costs, **{"budget": 1000, "targets": TARGETS, "waves": 4} | changes)
    return sb.Study.create(path, design, make_frame(), household=household, policy=policy, seed=1)


def responses(letters, sent):
    """Who answers is fixed by their id, so it is the same however often a script is run."""
    number = letters["id"].astype(int)
    who = letters[number * 7919 % 100 < 15 + 4 * letters["promised"]]
    number = number[who.index]
    date = sent + pd.to_timedelta(number % 11, "D")
    return pd.DataFrame({"id": who["id"], "status": "complete", "date": date, "approve": number % 3 == 0})


def field(study, waves=4, after_each_call=lambda: None):
    """Send weekly waves, and record cumulative exports."""
    answered = []
    for wave in range(1, waves + 1):
        answered.append(responses(study.invite(wave, date=day(7 * wave - 7)), day(7 * wave - 7)))
        after_each_call()
        export = pd.concat(answered)
        study.record(export[export["date"] < day(7 * wave)], as_of=day(7 * wave))
        after_each_call()
    study.record(export, as_of=day(7 * waves + 28))
    after_each_call()
    return study


def status_of(study, id):
    return study.invitations().set_index("id")["status"][id]
