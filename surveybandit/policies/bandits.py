"""The policies of Lal (2022). Their rules are in ``kernels/rules.py``."""

from dataclasses import dataclass
from typing import Any

from ..checks import number, whole
from ..errors import InputError
from ..tables.read import read_table, require_columns
from ..tables.values import as_numbers, cell_text
from .base import Policy


def _beta_prior(prior: Any) -> Any:
    """A pair of Beta shapes, or a table of them as a dict of columns."""
    if isinstance(prior, list | tuple) or getattr(prior, "shape", None) == (2,):
        if len(prior) != 2:
            raise InputError(f"prior must be a pair (alpha, beta) or a table; found {prior!r:.80}.")
        return tuple(number(shape, "prior", 0.001, 1e9) for shape in prior)
    table = require_columns(read_table(prior, "prior"), ["alpha", "beta"], "prior")
    columns: dict[str, list[Any]] = {name: [cell_text(cell) for cell in table[name]] for name in table}
    for shape in ("alpha", "beta"):
        columns[shape] = [number(value, f"prior's {shape}", 0.001, 1e9) for value in as_numbers(table[shape], shape)]
    return columns


@dataclass(frozen=True, repr=False)
class Random(Policy):
    """Any arm, uniformly."""

    jobs = ("survey", "pilot")


@dataclass(frozen=True, repr=False)
class Greedy(Policy):
    """Each arm ``m`` times, then the arm with the highest response rate so far."""

    jobs = ("survey",)
    m: int = 1

    def __post_init__(self) -> None:
        self._settle(m=whole(self.m, "m", 1))


@dataclass(frozen=True, repr=False)
class _Epsilon(Policy):
    jobs = ("survey",)
    epsilon: float = 0.1

    def __post_init__(self) -> None:
        self._settle(epsilon=number(self.epsilon, "epsilon", 0, 1))


class EpsilonFirst(_Epsilon):
    """Uniformly for the first share ``epsilon`` of the budget (or of the pulls), then the highest response rate."""


class EpsilonGreedy(_Epsilon):
    """Uniformly with probability ``epsilon``, otherwise the highest response rate."""


@dataclass(frozen=True, repr=False)
class UCB(Policy):
    """The highest upper confidence bound on the response rate, whatever it costs."""

    jobs = ("survey",)


@dataclass(frozen=True, repr=False)
class Kube(Policy):
    """The highest upper confidence bound per dollar of face cost (fractional KUBE)."""

    jobs = ("survey",)


@dataclass(frozen=True, repr=False)
class Thompson(Policy):
    """The highest draw from each arm's posterior, whatever it costs.

    ``prior`` is the Beta prior's ``(alpha, beta)``, or a table with columns ``alpha`` and ``beta`` and any of the
    stratum variables and ``offer`` (``arm`` in a pilot).
    """

    jobs = ("survey", "pilot")
    prior: Any = (1.0, 1.0)

    def __post_init__(self) -> None:
        self._settle(prior=_beta_prior(self.prior))


@dataclass(frozen=True, repr=False)
class BudgetedThompson(Policy):
    """The highest posterior draw per dollar of face cost.

    ``gamma`` marks up the cost of over-represented strata, more so as the money goes; 0 ignores the targets.
    ``prior`` is as in ``Thompson``.
    """

    jobs = ("survey",)
    gamma: float = 2.0
    prior: Any = (1.0, 1.0)

    def __post_init__(self) -> None:
        self._settle(gamma=number(self.gamma, "gamma", 0, 100), prior=_beta_prior(self.prior))


@dataclass(frozen=True, repr=False)
class Stratified(Policy):
    """Invitations in proportion to the targets, at the ``offer`` with that label, or evenly over all offers."""

    jobs = ("survey",)
    offer: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.offer, str | None):
            raise InputError(f"offer must be an offer's label, such as '$5'; found {self.offer!r:.80}.")
