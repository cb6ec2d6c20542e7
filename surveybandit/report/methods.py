"""A study's methods paragraph."""

from ..money import format_money
from .facts import Facts

_RULES = {
    "Random": "Strata and offers were chosen at random with equal probability.",
    "Stratified": "Invitations were allocated to strata in proportion to their population shares.",
}
_GOALS = {
    "effective_n": "maximise the effective sample size after weighting",
    "quotas": "obtain the largest sample with completes in proportion to the targets",
}


def _listing(items: list[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def methods_paragraph(facts: Facts, version: str) -> str:
    if not facts.status.invited:
        return "No invitations have been sent yet."
    return " ".join([*_sampling(facts), *_incentives(facts), _allocation(facts, version), *_results(facts)])


def _sampling(facts: Facts) -> list[str]:
    status, targets = facts.status, facts.design.targets
    first, last = (f"{day.day} {day:%B %Y}" for day in (facts.waves["sent"].min(), facts.waves["sent"].max()))
    when = f"on {first}" if first == last else f"between {first} and {last}"
    waves = "one wave" if status.waves_sent == 1 else f"{status.waves_sent} waves"
    drawn = "People were drawn at random without replacement"
    if targets:
        drawn += (
            f" within {(status.strata['listed'] > 0).sum():,} strata defined by {_listing(list(targets.variables))}"
        )
    return [
        f"We invited {status.invited:,} people from a frame of {facts.listed:,}, in {waves} sent {when}.",
        drawn + (", with at most one person from each household." if facts.by_household else "."),
    ]


def _incentives(facts: Facts) -> list[str]:
    costs = facts.design.costs.table
    costs = costs[costs["offer"].isin(facts.by_offer["offer"][facts.by_offer["invited"] > 0])]
    kinds = []
    for kind, wording in {"prepaid": "sent with the invitation", "promised": "paid on completion"}.items():
        amounts = [format_money(amount) for amount in sorted(set(costs[kind]))]
        if costs[kind].any():
            kinds.append(
                f"{_listing(amounts, 'or') if len(amounts) <= 8 else f'{amounts[0]} to {amounts[-1]}'} {wording}"
            )
    said = [f"Incentives were {', and '.join(kinds)}." if kinds else "No incentive was offered."]
    return said + ["Within each wave and stratum, offers were assigned at random."] * (costs["offer"].nunique() > 1)


def _allocation(facts: Facts, version: str) -> str:
    policy, software = facts.policy, f"(surveybandit {version})"
    name = type(policy).__name__
    if name == "Planner":
        return (
            "Before each wave, a Bayesian logistic model of response by stratum and incentive was fitted to the"
            f" outcomes so far, and invitations and offers were allocated to {_GOALS[policy.goal]}, within the budget"
            f" {software}."
        )
    adaptive = f"Each wave was allocated from the outcomes so far by the bandit rule {policy!r} of Lal (2022)."
    return f"{_RULES.get(name, adaptive)[:-1]} {software}."


def _results(facts: Facts) -> list[str]:
    status, targets = facts.status, facts.design.targets
    said = [
        f"We obtained {status.completes:,} complete interviews (AAPOR RR1 = {facts.overall['RR1']:.1%}), at a cost of"
        f" {format_money(round(status.spent, 2))}."
    ]
    if status.pending:
        said.append(f"A further {status.pending:,} invitations were still within their response window.")
    if len(facts.weights):
        weighting = "Completes were weighted by the inverse of their probability of being invited"
        if facts.weighted_on:
            weighting += f", then calibrated to population shares of {_listing(facts.weighted_on)}"
            weighting += f" for {targets.population}" if targets and targets.population and facts.own_targets else ""
        if facts.bounds:
            weighting += f", with weights bounded between {facts.bounds[0]:g} and {facts.bounds[1]:g}"
        effect = len(facts.weights) / facts.kish
        said += [f"{weighting}.", *facts.notes]
        said.append(
            f"The design effect of weighting is {effect:.2f}, for an effective sample size of {facts.kish:,.0f} (Kish)."
        )
        said.append(
            "Weighting does not correct for differences between respondents and nonrespondents within its cells."
        )
    return said
