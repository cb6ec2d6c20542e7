import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import surveybandit as sb
from surveybandit.kernels.pilot_best import best_chances

QUANTILES = (np.arange(20_000) + 0.5) / 20_000


def chances_by_quantiles(posteriors, divisors):
    """Average, over each arm's own quantiles, the chance that all the others lie below."""
    chances = []
    for k, own in enumerate(posteriors):
        value = own.ppf(QUANTILES) / divisors[k]
        below = [other.cdf(value * divisors[j]) for j, other in enumerate(posteriors) if j != k]
        chances.append(np.prod(below, axis=0).mean())
    return chances


@pytest.mark.parametrize(
    ("successes", "trials"),
    [
        ([7, 10, 3, 0], [9, 12, 11, 0]),
        ([0, 0, 1], [5, 1_000_000, 300]),
        ([100_000_000, 100_010_000, 0], [10**9, 10**9, 8]),
        ([50, 499, 5000], [50, 500, 5001]),
    ],
)
def test_prob_best_matches_direct_integration(successes, trials):
    posteriors = [stats.beta(1 + s, 1 + n - s) for s, n in zip(successes, trials, strict=True)]
    expected = chances_by_quantiles(posteriors, np.ones(len(trials)))
    assert sb.prob_best(successes, trials) == pytest.approx(expected, abs=5e-5)


def test_prob_best_in_closed_form():
    assert sb.prob_best([100, 100], [50_000, 50_000]) == pytest.approx([0.5, 0.5], abs=1e-12)
    assert sb.prob_best([3], [10]) == pytest.approx([1])
    # With no failures, each distribution function is a power, and an arm's chance is its share of the exponents.
    successes = np.arange(200)
    assert sb.prob_best(successes, successes) == pytest.approx((successes + 1) / (successes + 1).sum(), abs=1e-6)
    assert sb.prob_best([0, 1], [0, 1], prior=[0.01, 1]) == pytest.approx([0.01 / 1.02, 1.01 / 1.02], abs=1e-6)


@pytest.mark.parametrize(("binary", "family"), [(True, stats.beta), (False, stats.norm)])
def test_chances_per_dollar_and_the_expected_best(binary, family):
    first, second, divisors = np.array([2.0, 9, 30]), np.array([7.0, 0.6, 12]), np.array([1, 3.5, 2.5])
    posteriors, chance = [family(a, b) for a, b in zip(first, second, strict=True)], np.empty(3)
    highest = best_chances(first, second, binary, divisors, chance)
    assert chance == pytest.approx(chances_by_quantiles(posteriors, divisors), abs=1e-4)
    rng = np.random.default_rng(1)
    draws = np.max([p.rvs(400_000, random_state=rng) / d for p, d in zip(posteriors, divisors, strict=True)], axis=0)
    assert highest == pytest.approx(draws.mean(), abs=4 * stats.sem(draws))


@given(st.lists(st.tuples(st.integers(0, 10**7), st.integers(0, 10**7)), min_size=2, max_size=12))
def test_order_does_not_matter_and_a_success_never_hurts(counts):
    successes, failures = np.array(counts).T
    chance = sb.prob_best(successes, successes + failures)
    assert chance.min() >= 0
    assert chance.sum() == pytest.approx(1)
    assert sb.prob_best(successes[::-1], (successes + failures)[::-1]) == pytest.approx(chance[::-1], abs=1e-9)
    successes[0] += 1
    assert sb.prob_best(successes, successes + failures)[0] >= chance[0] - 1e-5


@pytest.mark.parametrize(
    ("successes", "trials", "message"),
    [
        ([1, 5], [2, 4], "Row 2 has 5 successes in 4"),
        ([1, None], [2, 4], "Row 2"),
        ([-1, 1], 4, "Row 1"),
        ([1, 2, 3], [4, 4], "3 values"),
        ([0] * 1001, 5, "Too many arms"),
    ],
)
def test_impossible_counts_are_refused(successes, trials, message):
    with pytest.raises(sb.InputError, match=message):
        sb.prob_best(successes, trials)
