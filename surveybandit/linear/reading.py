"""Raw tables in and out of sparse cases. Only a column's contents decide its kind, so a file reads as a frame does."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..checks import within_limit
from ..errors import InputError, some, warn
from ..kernels.linear_terms import compress
from ..tables.cells import NO_VALUE, Distinct
from ..tables.values import as_numbers, level_key, looks_numeric
from .rows import Rows
from .terms import MAX_ENTRIES
from .vocabulary import MISSING, Vocabulary

MAX_SIZE = 1e100  # its square must be finite
_TRUTH = {"true": "1", "false": "0"}
_WHOLE = re.compile(r"0*(\d+?)(\.0+)?")

Kinds = dict[int, str | None]


def key_of(text: Any) -> str:
    """What identifies a level: case, spacing and leading zeros do not, and R's ``NA`` is missing."""
    key = level_key(text)
    if key in NO_VALUE:
        return MISSING
    return whole[1] if (whole := _WHOLE.fullmatch(key)) else key


def _atom(vocabulary: Vocabulary, feature: int, text: str) -> int:
    if (atom := vocabulary.typed.get((feature, text))) is None:
        atom = vocabulary.typed[feature, text] = vocabulary.atom(feature, key_of(text))
        vocabulary.spellings.setdefault(atom, text.strip())
    return atom


def read_cases(
    table: pd.DataFrame, vocabulary: Vocabulary, categories: Collection[str], name: str
) -> tuple[Rows, Kinds]:
    """The table's cases, and the kinds of the features that have a value for the first time."""
    features, count = vocabulary.features, len(table)
    within_limit(count * len(features), MAX_ENTRIES, f"cells in {name}", "Give fewer cases at a time.")
    position = {label: at for at, label in enumerate(table.columns.tolist())}
    positions = np.array([position[feature] for feature in features])
    dtypes = table.dtypes.to_numpy()[positions]
    kinds: Kinds = {}
    cells = np.ones((len(features), count))
    plain = [
        f
        for f, dtype in enumerate(dtypes)
        if dtype.kind in "biuf" and vocabulary.kinds.get(f) is None and features[f] not in categories
    ]
    if plain and count:
        # All at once, since pandas is slow a column at a time.
        block = table.iloc[:, positions[plain]]
        native = all(isinstance(dtypes[f], np.dtype) and dtypes[f].kind != "b" for f in plain)
        numbers = (block.to_numpy() if native else block.to_numpy(float, na_value=np.nan)).T
        cells[plain] = numbers
        if numbers.dtype.kind == "f":
            plain = np.compress((np.abs(cells[plain]) < MAX_SIZE).all(axis=1), plain).tolist()
        kinds = dict.fromkeys(f for f in plain if f not in vocabulary.kinds)
    others = np.setdiff1d(np.arange(len(features)), plain, assume_unique=True)
    place, atoms = np.full(len(features), -1), np.empty((len(others), count), np.int32)
    place[others] = np.arange(len(others))
    for at, f in enumerate(others.tolist()):
        label = f"{features[f]!r} in {name}"
        cells[f], atoms[at] = _read_column(table[features[f]], f, vocabulary, kinds, features[f] in categories, label)
    lengths = np.count_nonzero(cells, axis=0)
    cases = Rows.of_lengths(lengths, np.empty(lengths.sum(), np.int32), np.empty(lengths.sum()))
    compress(cells, place, atoms, cases.starts, cases.columns, cases.values)
    return cases, kinds


def _distinct(column: pd.Series, label: str) -> tuple[NDArray, list[str]]:
    """Each cell's code, and the texts. A missing cell's code is -1."""
    if isinstance(column.dtype, pd.StringDtype) and not (text := pa.array(column.array)).null_count:
        encoded = (text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text).dictionary_encode()
        return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    found = Distinct.of(column, label)
    return found.codes, found.texts.tolist()


def _read_column(
    column: pd.Series, feature: int, vocabulary: Vocabulary, kinds: Kinds, category: bool, label: str
) -> tuple[Any, NDArray]:
    """Each cell's value and atom. If this is the feature's first value, its kind goes in ``kinds``."""
    if feature not in vocabulary.kinds and (levels := set(map(key_of, _distinct(column, label)[1])) - {MISSING}):
        category = category or isinstance(column.dtype, pd.CategoricalDtype) or not _is_number(column, levels)
        kinds[feature] = min(levels) if category else None
    if (kinds if feature in kinds else vocabulary.kinds).get(feature, MISSING) is not None:
        codes, texts = _distinct(column, label)
        return 1.0, np.array([_atom(vocabulary, feature, text) for text in [*texts, MISSING]])[codes]
    atoms = np.full(len(column), vocabulary.atom(feature, MISSING))
    try:
        numbers = as_numbers(column, label)
    except InputError:
        numbers = _numbers_among_words(column, feature, vocabulary, atoms, label)
    if (huge := np.abs(numbers) >= MAX_SIZE).any():
        raise InputError(
            f"{label} has {numbers[huge][0]:g} in row {huge.argmax() + 1:,}. Correct it, or leave it empty."
        )
    known = ~np.isnan(numbers)
    return np.where(known, numbers, 1.0), np.where(known, feature, atoms)


def _is_number(column: pd.Series, levels: set[str]) -> bool:
    """Whether it holds numbers, perhaps with a few words such as "unknown" among many."""
    if not any(character.isdigit() for level in levels for character in level):
        return levels <= _TRUTH.keys()
    if looks_numeric(column):
        return True
    return column.dtype.kind != "M" and len(levels) > 20 and len(_words(levels)) <= len(levels) / 10


def _words(keys: Collection[str]) -> set[str]:
    texts = pd.Series(list(keys), dtype="str")
    odd = texts[pd.to_numeric(texts, errors="coerce").isna() & ~texts.isin([MISSING, *_TRUTH])]
    digits = odd.str.contains(r"\d")
    return set(odd[~digits] if looks_numeric(odd[digits]) else odd)


def _numbers_among_words(
    column: pd.Series, feature: int, vocabulary: Vocabulary, atoms: NDArray, label: str
) -> NDArray:
    """Read the numbers, and make each word a level of its own in ``atoms``."""
    codes, texts = _distinct(column, label)
    texts = [*texts, MISSING]
    keys = [key_of(text) for text in texts]
    words = _words(keys)
    cleaned = np.array([MISSING if key in words else _TRUTH.get(key, key) for key in keys], object)
    rest = pd.Series(cleaned[codes], dtype="str", name=column.name)
    rest.attrs = column.attrs
    numbers = as_numbers(rest, label)
    if words:
        warn(f"{label} is a number, but has {some(sorted(words))}. Each of those is treated as a category of its own.")
        levels = [
            _atom(vocabulary, feature, text if key in words else MISSING) for text, key in zip(texts, keys, strict=True)
        ]
        atoms[:] = np.array(levels)[codes]
    return numbers


def cases_to_arrow(cases: Rows, vocabulary: Vocabulary) -> dict[str, pa.Array]:
    """Three lists a case, however many features there are: their positions, values and levels. Zeros are left out."""
    used, codes = np.unique(cases.columns, return_inverse=True)
    features = np.array([vocabulary.feature_of[atom] for atom in used.tolist()], np.int32)
    levels = pa.array([vocabulary.spellings.get(a, vocabulary.level_of[a]) for a in used.tolist()], pa.string())
    lists = {"features": features[codes], "values": cases.values, "levels": levels.take(codes)}
    return {name: pa.ListArray.from_arrays(cases.starts.astype(np.int32), flat) for name, flat in lists.items()}


def cases_from_arrow(table: pa.Table, vocabulary: Vocabulary) -> Rows:
    features, values, levels = (table[name].combine_chunks() for name in ("features", "values", "levels"))
    atoms, encoded = features.flatten().to_numpy().copy(), levels.flatten().dictionary_encode()
    codes, texts = encoded.indices.fill_null(-1).to_numpy().astype(np.int64), encoded.dictionary.to_pylist()
    is_level, width = codes >= 0, len(vocabulary.features)
    places, pairs = pd.factorize(codes[is_level] * width + atoms[is_level])
    atoms[is_level] = np.array([_atom(vocabulary, p % width, texts[p // width]) for p in pairs.tolist()], int)[places]
    return Rows(features.offsets.to_numpy().astype(np.int64), atoms, values.flatten().to_numpy().copy())


def cases_to_table(cases: Rows, vocabulary: Vocabulary) -> pd.DataFrame:
    """The features as columns again."""
    cells = np.zeros((len(cases), len(vocabulary.features)), object)
    for row, atom, value in zip(cases.owners.tolist(), cases.columns.tolist(), cases.values.tolist(), strict=True):
        level = vocabulary.level_of[atom]
        cell = value if level is None else np.nan if level == MISSING else vocabulary.spellings[atom]
        cells[row, vocabulary.feature_of[atom]] = cell
    return pd.DataFrame(cells, columns=vocabulary.features).infer_objects()
