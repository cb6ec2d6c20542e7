"""The features, and every level met so far.

A case is a sparse row of *atoms*, at most one a feature. Atom ``f`` is feature ``f`` as a number; each later atom is
one level of a feature, with the value 1. Atoms are numbered in memory only, and no result depends on the numbers.
"""

from collections.abc import Iterable

MISSING = ""


class Vocabulary:
    def __init__(self, features: list[str]) -> None:
        self.features = features
        self.feature_of = list(range(len(features)))
        self.level_of: list[str | None] = [None] * len(features)
        # Fixed when a feature first has a value: None for a number, or else its first level, which LinUCB leaves out.
        self.kinds: dict[int, str | None] = {}
        self.spellings: dict[int, str] = {}  # a level as it was first typed
        self.typed: dict[tuple[int, str], int] = {}
        self._atoms: dict[tuple[int, str], int] = {}

    def atom(self, feature: int, level: str) -> int:
        """The atom of a level, given as its key."""
        if (feature, level) not in self._atoms:
            self._atoms[feature, level] = len(self.level_of)
            self.feature_of.append(feature)
            self.level_of.append(level)
        return self._atoms[feature, level]

    def atoms(self, feature: int, levels: Iterable[str]) -> list[int]:
        return [self.atom(feature, level) for level in levels]

    def first_levels(self) -> list[int]:
        return [atom for kind in self.kinds.items() if (atom := self._atoms.get(kind))]  # type: ignore[arg-type]

    def name(self, atom: int) -> str:
        feature, level = self.features[self.feature_of[atom]], self.level_of[atom]
        if level is None:
            return feature
        return f"{feature} is missing" if level == MISSING else f"{feature} = {self.spellings.get(atom, level)}"
