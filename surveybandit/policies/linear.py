"""The policies of Egami, Ferrali and Imai (2016), and one that needs no tuning. Their models are in ``linear/``."""

from dataclasses import dataclass

from ..checks import number, one_of, whole
from .base import Policy


def _ridge(ridge: object) -> float | str:
    return one_of(ridge, "ridge", ["cv"]) if isinstance(ridge, str) else number(ridge, "ridge", 1e-4, 1e9)


@dataclass(frozen=True, repr=False)
class SparseUCB(Policy):
    """The highest optimistic prediction of a Bayesian regression that learns which variables and pairs matter.

    It has nothing to tune, and lets the effect of a number bend.
    """

    jobs = ("selection",)


@dataclass(frozen=True, repr=False)
class LinUCB(Policy):
    """The highest prediction of a ridge regression, plus ``alpha`` times a measure of how unfamiliar the case is.

    ``ridge`` is the penalty on the squared coefficients, or ``"cv"`` to cross-validate it on the findings so far.
    """

    jobs = ("selection",)
    alpha: float = 1.0
    ridge: float | str = 1.0

    def __post_init__(self) -> None:
        self._settle(alpha=number(self.alpha, "alpha", 0), ridge=_ridge(self.ridge))


@dataclass(frozen=True, repr=False)
class SelectLinUCB(Policy):
    """``LinUCB`` on the columns that a lasso keeps.

    The lasso runs once, on the first ``at`` findings, or by default after every batch. ``alpha`` and ``ridge`` are as
    in ``LinUCB``.
    """

    jobs = ("selection",)
    alpha: float = 1.0
    at: int | None = None
    ridge: float | str = 1.0

    def __post_init__(self) -> None:
        at = None if self.at is None else whole(self.at, "at", 1)
        self._settle(alpha=number(self.alpha, "alpha", 0), at=at, ridge=_ridge(self.ridge))
