"""Splits money among strata and offers, for known response rates.

Each stratum's offers give a convex hull of cost against completes. At a given value of money every stratum buys its
hull's segments in order, up to the point where a further complete is not worth its price; bisection finds the value at
which the money is just spent.
"""

import numpy as np

from .compile import helper, kernel

STRATUM, OFFER, BELOW, START, GAIN, COST = range(6)  # rows of the table of segments
FIELDS = 6


@helper
def _hulls(
    rate: np.ndarray, cost: np.ndarray, share: np.ndarray, have: np.ndarray, people: np.ndarray, quotas: bool,
    segments: np.ndarray,
) -> int:  # fmt: skip
    """A segment moves all of a stratum's people up one offer. It is bought as the value passes START, at rate GAIN."""
    count = 0
    for stratum in range(len(share)):
        below, low_rate, low_cost = -1, 0.0, 0.0
        while people[stratum] > 0 and share[stratum] > 0:
            best, price = -1, np.inf
            for offer in range(rate.shape[1]):
                if rate[stratum, offer] > low_rate:
                    slope = max((cost[stratum, offer] - low_cost) / (rate[stratum, offer] - low_rate), 1e-18)
                    if slope < price or (slope == price and rate[stratum, offer] > rate[stratum, best]):
                        best, price = offer, slope
            if best < 0:
                break
            wanted = share[stratum] * (1.0 if quotas else 1 / np.sqrt(price))  # completes, per unit of value
            segments[STRATUM, count], segments[OFFER, count], segments[BELOW, count] = stratum, best, below
            segments[START, count] = (have[stratum] + people[stratum] * low_rate) / wanted
            segments[GAIN, count] = wanted / (people[stratum] * (rate[stratum, best] - low_rate))
            segments[COST, count] = people[stratum] * (cost[stratum, best] - low_cost)
            below, low_rate, low_cost = best, rate[stratum, best], cost[stratum, best]
            count += 1
    return count


@helper
def _bought(segments: np.ndarray, segment: int, value: float) -> float:
    return min(max((value - segments[START, segment]) * segments[GAIN, segment], 0.0), 1.0)


@helper
def _spend_one(segments: np.ndarray, count: int, people: np.ndarray, plan: np.ndarray) -> float:
    """Fill ``plan`` with the invitations that cost 1 in all, or with everyone if that costs less. Returns how many."""
    low, high = 1e-12, 1e24
    for _ in range(36):
        value, spent = np.sqrt(low * high), 0.0
        for segment in range(count):
            spent += segments[COST, segment] * _bought(segments, segment, value)
        if spent > 1:
            high = value
        else:
            low = value
    plan.fill(0.0)
    invited = 0.0
    for segment in range(count):
        stratum, below = int(segments[STRATUM, segment]), int(segments[BELOW, segment])
        moved = people[stratum] * _bought(segments, segment, low)
        plan[stratum, int(segments[OFFER, segment])] += moved
        if below < 0:
            invited += moved
        else:
            plan[stratum, below] -= moved
    return invited


@helper
def _stretch(
    plan: np.ndarray, expected_cost: np.ndarray, people: np.ndarray, money: float, invitations: float
) -> float:
    """The factor that makes a plan use up the money at its expected cost, if people and invitations allow."""
    cost, invited, most = 1e-300, 1e-300, 1e12
    for stratum in range(len(plan)):
        own = 1e-300
        for offer in range(plan.shape[1]):
            own += plan[stratum, offer]
            cost += plan[stratum, offer] * expected_cost[stratum, offer]
        invited += own
        if people[stratum] > 0:
            most = min(most, people[stratum] / own)
    return min(money / cost, invitations / invited, most)


@kernel
def allocate(
    rates: np.ndarray, upfront: np.ndarray, on_completion: np.ndarray, expected_cost: np.ndarray,
    share: np.ndarray, have: np.ndarray,
    people: np.ndarray, money: np.ndarray, invitations: np.ndarray, quotas: bool, plans: np.ndarray,
    segments: np.ndarray, cost: np.ndarray, plan: np.ndarray,
) -> None:  # fmt: skip
    """Add to ``plans`` the mean, over draws of ``rates`` (replicate, draw, stratum, offer), of the best plan for each.

    A plan minimises the sum of share squared over completes, or with ``quotas`` keeps completes in proportion.
    Each gets the same money at ``expected_cost``, or a draw of low rates would have its many dear offers sent.
    The last three arguments are scratch space.
    """
    reps, draws, strata, offers = rates.shape
    for rep in range(reps):
        if money[rep] <= 0 or invitations[rep] <= 0:
            continue
        for draw in range(draws):
            rate = rates[rep, draw]
            # Money and invitations are both limits. ``mix`` is the weight on invitations, raised only if they bind.
            low, high, mix = 0.0, 1.0, 0.0 if money[rep] < np.inf else 1.0
            for attempt in range(14):
                for stratum in range(strata):
                    for offer in range(offers):
                        expected = upfront[stratum, offer] + rate[stratum, offer] * on_completion[rep, stratum, offer]
                        cost[stratum, offer] = (1 - mix) * expected / money[rep] + mix / invitations[rep]
                count = _hulls(rate, cost, share[rep], have[rep], people[rep], quotas, segments)
                if _spend_one(segments, count, people[rep], plan) > invitations[rep] and mix < 1:
                    low = mix
                elif attempt:
                    high = mix
                else:
                    break
                mix = (low + high) / 2
            weight = _stretch(plan, expected_cost[rep], people[rep], money[rep], invitations[rep]) / draws
            for stratum in range(strata):
                for offer in range(offers):
                    plans[rep, stratum, offer] += max(plan[stratum, offer], 0.0) * weight
