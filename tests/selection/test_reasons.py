"""The reasons for a pick, against a dense computation."""

import numpy as np
import pytest

from surveybandit.linear.fit import Fit
from surveybandit.linear.rows import Rows
from surveybandit.linear.terms import make_terms
from surveybandit.linear.vocabulary import Vocabulary


def fit_of(cells, beta):
    present = cells != 0
    cases = Rows.of_lengths(present.sum(axis=1), present.nonzero()[1], cells[present])
    terms = make_terms(cases, 0, Vocabulary([f"x{j}" for j in range(cells.shape[1])]), False)
    return Fit(terms, np.append(1, beta[terms.first[1:]]), np.zeros(len(cells)), np.zeros(len(cells)))


@pytest.mark.parametrize("seed", range(10))
def test_reasons_are_the_three_largest_lifts_over_the_average_case(seed):
    rng = np.random.default_rng(seed)
    cells, beta, picks = (rng.random((40, 12)) < 0.4) * 1.0, rng.normal(size=12), rng.permutation(40)[:15]
    lifts = (cells * beta * (1 - cells.mean(axis=0)))[picks]
    thousandths = (1000 * lifts / np.abs(lifts).max()).round()
    for text, lift, size in zip(fit_of(cells, beta).reasons(picks), lifts, thousandths, strict=True):
        top = [j for j in np.argsort(-size, kind="stable")[:3] if size[j] >= 10]
        assert text == ("; ".join(f"x{j} (+{lift[j]:.2g})" for j in top) or "nothing stands out yet")


def test_a_model_that_knows_nothing_gives_no_reason():
    assert fit_of(np.eye(3), np.zeros(3)).reasons(np.arange(3)) == ["nothing stands out yet"] * 3
