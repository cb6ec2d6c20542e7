"""SparseUCB's model: a regression that learns which variables, and which pairs of them, matter at all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from ..kernels import linear_gibbs as gibbs
from .fit import Fit
from .rows import Rows
from .terms import Pairs, Terms, make_terms
from .vocabulary import Vocabulary

SCALES = np.array([0.0, 0.08, 0.25, 0.65])  # of a group's effects in each state, in log odds
TAIL = 4.0  # degrees of freedom of each effect's Student prior
MANY = 50  # features
HOPED_FOR, LARGEST_SHARE = np.array([100, 300, 15]), 0.7  # of many features, how many take each scale
OPTIMISM = 1.0  # posterior standard deviations added to a prediction
SWEEPS = 6  # in a round, between which the likelihood is expanded afresh
ROUNDS, REPORT_ROUNDS = 12, 100
MOST_TOGETHER, MOST_TOGETHER_A_ROW = 200, 20
DRAW_CELLS = 5_000_000


class SparseModel:
    """Each fit is a short Markov chain. It starts from the groups that the last one ended with, given as ``start``."""

    def __init__(self, vocabulary: Vocabulary, pairs: Pairs, binary: bool) -> None:
        self.vocabulary, self.pairs, self.binary = vocabulary, pairs, binary

    def terms(self, cases: Rows, checked: int) -> Terms:
        return make_terms(cases, checked, self.vocabulary, self.pairs, flexible=True)

    def fit(self, cases: Rows, outcomes: NDArray, rng: np.random.Generator, start: Any, picks: int | None) -> Fit:
        """Fit the cases that have outcomes, and score the rest: for ranking ``picks`` of them, or else for a report."""
        terms = self.terms(cases, len(outcomes))
        centre, unit = (0.0, 1.0) if self.binary or not len(outcomes) else (outcomes.mean(), outcomes.std() / 2 or 1.0)
        scaled, asked = (outcomes - centre) / unit, self.pairs is not None
        chain = _Chain(terms, scaled, self.binary, rng, start, asked=asked, picking=picks is not None)
        news = 1 - (start["outcomes"] if start else 0) / max(len(outcomes), 1)
        chain.run(2 + round(40 * news))
        mean, variance, draws, chance = chain.run(REPORT_ROUNDS if picks is None else ROUNDS)
        candidates = terms.candidates.matrix(terms.width)
        # Draws give the covariance of the effects that are usually on. The others are too rare in so few draws.
        usual = chance > 0.3
        spread = (candidates.power(2) if (candidates.data != 1).any() else candidates) @ np.where(usual, 0, variance)
        common, drawn = candidates[:, np.flatnonzero(usual)], draws[:, np.flatnonzero(usual)].toarray().T
        for low in range(0, len(spread), step := DRAW_CELLS // drawn.shape[1]):
            spread[low : low + step] += (common[low : low + step] @ drawn).var(axis=1)
        index = candidates @ mean
        score = index + OPTIMISM * np.sqrt(spread)
        ended = {"outcomes": len(outcomes), "groups": chain.groups_by_state()}
        details = {}
        if picks is None:
            mean, error = _against_average(terms, chain, mean, variance, draws)
            details = {"std_error": unit * error, "prob_matters": chance}
        if self.binary:
            return Fit(terms, mean, expit(index / np.sqrt(1 + np.pi * spread / 8)), expit(score), ended, details)
        beta = unit * mean
        beta[0] += centre
        return Fit(terms, beta, centre + unit * index, centre + unit * score, ended, details)


def _against_average(terms: Terms, chain: "_Chain", mean: NDArray, variance: NDArray, draws: Any) -> tuple:
    """Effects and their standard errors, with each factor's levels measured from their average over checked cases.

    The data cannot tell a shift of every level from a shift of the intercept, which would inflate the errors of both.
    """
    mean, variance, intercept = mean.copy(), variance.copy(), draws[:, [0]].toarray()[:, 0]
    counts = np.diff(chain.design[0])
    for group in np.flatnonzero(chain.kinds != gibbs.PAIR):
        places = slice(*chain.bounds[group : group + 2])
        if terms.checked and counts[places].sum() == terms.checked and chain.design[3][places].all():
            columns, shares = chain.order[places], counts[places] / terms.checked
            drawn, average = draws[:, columns].toarray(), mean[columns] @ shares
            mean[columns] -= average
            mean[0] += average
            intercept += drawn @ shares
            if drawn.any(axis=1).mean() > 0.3:
                variance[columns] = (drawn - (drawn @ shares)[:, None]).var(axis=0)
    variance[0] = intercept.var()
    return mean, np.sqrt(variance)


class _Chain:
    """The sampler's state. Its columns are those of the terms, less the intercept, sorted by group."""

    def __init__(
        self,
        terms: Terms,
        outcomes: NDArray,
        binary: bool,
        rng: np.random.Generator,
        start: Any,
        *,
        asked: bool,
        picking: bool,
    ) -> None:
        self.outcomes, self.binary, self.rng = outcomes, binary, rng
        self._sort_into_groups(terms)
        self.matrix = terms.history.matrix(terms.width).tocsc()[:, self.order]
        starts, values = self.matrix.indptr.astype(np.int64), self.matrix.data
        ones = np.diff(np.searchsorted(np.flatnonzero(values != 1), starts)) == 0
        self.design = (starts, self.matrix.indices.astype(np.uint32), values, ones)
        self.state = np.zeros(len(self.keys), np.int64)
        for state, keys in enumerate(start["groups"] if start else (), 1):
            self.state[np.isin(self.keys, keys)] = state
        self.beta, self.stretch = np.zeros(len(self.order)), np.ones(len(self.order))
        self._set_prior(asked, picking)
        self.noise = 4.0
        self.index = np.zeros(len(outcomes))  # of each checked case, intercept aside
        self.around = np.full(len(outcomes), logit((outcomes.sum() + 0.5) / (len(outcomes) + 1)) if binary else 0.0)
        for _ in range(4):
            self._expand()
            intercept = self._draw_together(0.0)
            self._recentre(self.index + intercept, 1.0)

    def _sort_into_groups(self, terms: Terms) -> None:
        """A group's key is shape * F + f for one of F features, and (3 + f) * F + g for a pair f < g."""
        features = len(terms.vocabulary.features)
        first, second = terms.first[1:], terms.second[1:]
        f, g = terms.feature[first], terms.feature[second]
        pair_key = (3 + np.minimum(f, g)) * features + np.maximum(f, g)
        key = np.where(second < 0, terms.shape[first] * features + f, pair_key)
        self.order = 1 + np.argsort(key, kind="stable")
        self.keys = np.union1d(key, np.arange(features))  # so that feature f's own group is group f
        self.bounds = np.append(np.searchsorted(key[self.order - 1], self.keys), len(key))
        self.group = np.repeat(np.arange(len(self.keys)), np.diff(self.bounds))
        row, column = np.divmod(self.keys, features)
        self.kinds = np.select([row == 0, row < 3], [gibbs.MAIN, gibbs.SHAPE], gibbs.PAIR)
        self.parents = np.column_stack([row - 3, column])
        pairs = np.flatnonzero(self.kinds == gibbs.PAIR)
        parent = self.parents[pairs].ravel()
        child_starts = np.append(0, np.bincount(parent, minlength=len(self.keys)).cumsum())
        children = pairs[np.argsort(parent, kind="stable") // 2]
        self.links = (child_starts, children)

    def _set_prior(self, asked: bool, picking: bool) -> None:
        """Each state's expected share of each family, which the data revise, and where that revision starts."""
        family, pairs = self.kinds.copy(), self.kinds == gibbs.PAIR
        family[pairs] += (self.state[self.parents[pairs]] >= gibbs.MATTERS).sum(axis=1)
        counts = np.zeros((gibbs.FAMILIES, gibbs.STATES))
        np.add.at(counts, (family, self.state), 1)
        mains, shapes, *_, likely = counts.sum(axis=1)
        paired = 10 + np.count_nonzero(pairs)
        # Variables that matter probably interact if they are few, or if the user asked for their interactions.
        both = 0.5 if asked else 3 / max(likely, 6)
        shares = [min(0.17, 8 / mains), 1 / (10 + shapes), 0.1 / paired, 1.5 / paired, both]
        centres, spreads = np.outer(logit(shares), np.ones(gibbs.STATES)), np.ones(gibbs.FAMILIES)
        if mains > MANY and picking:  # hoping for many small effects costs few hits if they are not there
            centres[gibbs.MAIN, 1:] = logit(np.minimum(LARGEST_SHARE, HOPED_FOR / mains))
            spreads[gibbs.MAIN] = 1.2
        elif mains > MANY:  # a report takes no side: a handful may matter, or all
            spreads[gibbs.MAIN] = 2.5
        self.groups = (self.bounds, self.kinds, self.parents, *self.links, (centres, spreads))
        self.odds = np.log((counts + 1) / (counts.cumsum(axis=1) - counts + np.exp(-centres)))

    def groups_by_state(self) -> list[list[int]]:
        return [self.keys[self.state == state].tolist() for state in range(1, gibbs.STATES)]

    def _expand(self) -> None:
        """Replace the likelihood by a parabola about ``around``, which is exact for a numeric outcome."""
        if self.binary:
            rate = expit(self.around)
            self.weights = rate * (1 - rate) + 1e-9
            self.pull = self.outcomes - rate + self.weights * (self.around - self.index)
        else:
            self.weights = np.full(len(self.outcomes), 1 / self.noise)
            self.pull = self.weights * (self.outcomes - self.index)
        self.target = self.index + self.pull / self.weights

    def _recentre(self, index: NDArray, pace: float) -> None:
        self.around += pace * (index - self.around).clip(-1.5, 1.5)

    def _draw_together(self, temperature: float) -> float:
        variance = SCALES[self.state[self.group]] ** 2 * self.stretch
        chosen = np.flatnonzero(variance)
        counts = np.diff(self.design[0])[chosen]
        slowest = np.argsort(-variance[chosen] * counts, kind="stable")[:MOST_TOGETHER]
        chosen = chosen[slowest[counts[slowest].cumsum() <= MOST_TOGETHER_A_ROW * len(self.outcomes)]]
        noise = temperature * self.rng.standard_normal(len(chosen) + 1)
        precision = 1 / np.maximum(variance, 1e-12)
        intercept = gibbs.draw_together(self.design, chosen, precision, noise, self.weights, self.pull, self.beta)
        self.index = self.target - self.pull / self.weights
        return intercept

    def run(self, rounds: int) -> tuple[NDArray, NDArray, Any, NDArray]:
        """Each column's mean, variance, draws (a sparse row each) and chance of being on, in the order of the terms."""
        from scipy.sparse import csr_array

        width, count = len(self.order), rounds * SWEEPS
        moments = (np.zeros(width), np.zeros(width), np.zeros((len(self.keys), gibbs.STATES)))
        columns, places, values = np.append(self.order, 0), [], []
        for done in range(rounds):
            draws = self._round(moments)
            found = np.flatnonzero(draws)
            places.append(found + done * draws.size)
            values.append(draws.ravel()[found])
        row, column = np.divmod(np.concatenate(places), width + 1)
        drawn = np.concatenate(values)
        mean, variance, chance = np.empty(width + 1), np.empty(width + 1), np.ones(width + 1)
        mean[0], variance[0] = drawn[column == width].mean(), drawn[column == width].var()
        mean[self.order] = moments[0] / count
        variance[self.order] = np.maximum(moments[1] / count - mean[self.order] ** 2, 0)
        chance[self.order] = np.minimum(moments[2][self.group, 1:].sum(axis=1) / count, 1)
        return mean, variance, csr_array((drawn, (row, columns[column])), shape=(count, width + 1)).tocsc(), chance

    def _round(self, moments: tuple[NDArray, NDArray, NDArray]) -> NDArray:
        width, scale = len(self.order), SCALES[self.state[self.group]]
        standard = np.divide(self.beta, scale, out=np.zeros(width), where=scale > 0)
        self.stretch = (TAIL + standard**2) / self.rng.chisquare(TAIL + (scale > 0))
        self._expand()
        self._draw_together(1.0)
        spread, tables = np.empty((width, gibbs.STATES)), np.empty((2, len(self.keys), gibbs.STATES))
        total, squares = np.empty(width), np.empty(width)
        data = (self.weights, self.pull, total, squares, spread, tables[0], tables[1])
        gibbs.prepare(self.design, self.bounds, SCALES, self.stretch, data)
        draws, before = np.zeros((SWEEPS, width + 1)), moments[0].copy()
        gibbs.sweep(self.rng, self.design, self.groups, data, (self.state, self.beta, self.odds), moments, draws)
        self.index = self.target - self.pull / self.weights
        if self.binary:
            expected = self.matrix @ ((moments[0] - before) / SWEEPS)
            level = (self.weights * (self.target - expected)).sum() / (self.weights.sum() + gibbs.INTERCEPT_PRECISION)
            self._recentre(expected + level, 0.4)
        else:
            errors = self.outcomes - self.index - draws[-1, -1]
            self.noise = (1 + (errors**2).sum()) / self.rng.chisquare(len(errors) + 1)
        return draws
