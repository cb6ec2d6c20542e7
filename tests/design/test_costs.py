import numpy as np
import pandas as pd
import pytest

import surveybandit as sb

TARGETS = sb.Targets({"area": {"town": 0.6, "country": 0.4}})


@pytest.mark.parametrize(
    ("costs", "labels"),
    [
        ({"promised": [0, 2.5, 1000]}, ["$0", "$2.50", "$1,000"]),
        ({"prepaid": [5, 5, 0.0079]}, ["$5", "$5 (2)", "$0.0079"]),
        ({"prepaid": [5, 0, 2], "promised": [0, 5, 3]}, ["$5 prepaid", "$5", "$2 prepaid + $3"]),
        ({"contact": {"text": 0.01, "mail": 1}}, ["text", "mail"]),
        ({"contact": 1, "labels": ["a", "b"]}, ["a", "b"]),
    ],
)
def test_labels_are_readable_and_distinct(costs, labels):
    assert sb.Costs(**costs).labels == labels


def test_the_fee_falls_on_incentives_and_not_on_contact():
    design = sb.Design(sb.Costs(promised=10, prepaid=2, contact=1, fee=0.25), pulls=3)
    assert sb.simulate(design, sb.Random(), [1], 1).runs["spent"][0] == 3 * (1 + 2.5 + 12.5)


def test_a_schedule_as_typed_equals_a_clean_one(tmp_path):
    (tmp_path / "costs.csv").write_text(
        "Our costs\n\nOffer;Promised;Contact;Fee\nlow;$2;0,85;20%\n\nhigh;$5;0,85;20%\nTotal;$7;;\n"
    )
    assert sb.Costs.from_table(tmp_path / "costs.csv") == sb.Costs([2, 5], 0, 0.85, 0.2, ["low", "high"])


def test_a_design_survives_json():
    costs = sb.Costs.from_table({"offer": ["a", "a"], "area": [None, "town"], "contact": [1, 2]})
    design = sb.Design(costs, 100, TARGETS, waves=3)
    assert sb.Design.from_json(design.to_json()) == design


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sb.Costs(promised=[1, -2]), "promised in position 2 .* found -2"),
        (lambda: sb.Costs(contact=np.nan), "contact"),
        (lambda: sb.Costs(promised=[1, None]), "found None"),
        (lambda: sb.Costs(promised=[]), "0 values"),
        (lambda: sb.Costs(promised=[1, 2], prepaid=[1, 2, 3]), "2 values for 3 offers"),
        (lambda: sb.Costs(promised=[1, 2], labels=["a", "A "]), "repeats"),
        (lambda: sb.Costs(fee=33), "0.2 for 20%"),
        (lambda: sb.Costs(promised=range(1001)), "Too many offers"),
        (lambda: sb.Costs.from_table(pd.DataFrame({"offer": ["a"], "contact": [None]})), "contact"),
        (lambda: sb.Design([1, 2]), "Costs"),
        (lambda: sb.Design(sb.Costs(), budget=0), "budget"),
        (lambda: sb.Design(sb.Costs(), waves=2.5), "whole number"),
        (lambda: sb.Design(sb.Costs(), overspend_risk=5), "overspend_risk"),
        (lambda: sb.Design(sb.Costs(), targets={"wave": {"a": 1}}), "Rename"),
        (lambda: sb.Design(sb.Costs(), targets={v: dict.fromkeys("abcdefg", 100) for v in "vwxyz"}), "Too many strata"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(sb.InputError, match=message):
        make()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"offer": ["a"], "area": ["town"]}, "no row for offer 'a', area 'country'"),
        ({"offer": ["a"], "area": ["city"]}, "city"),
        ({"offer": ["a"], "promsied": [5]}, "promsied"),
        ({"offer": ["a", "a"]}, "Row 2 .* repeats"),
        ({"offer": ["a"], "wave": [1]}, "wave 2"),
        ({"offer": ["a"] * 3, "area": [None, "town", None], "wave": [None, None, 2]}, "two rows apply equally"),
    ],
)
def test_a_schedule_must_give_each_arm_one_price(table, message):
    with pytest.raises(sb.InputError, match=message):
        sb.Design(sb.Costs.from_table(pd.DataFrame(table).assign(contact=1)), 10, TARGETS, waves=2)
