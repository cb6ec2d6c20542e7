"""Builds sparse rows. Row ``i`` holds ``columns[starts[i]:starts[i + 1]]``, with the same slice of ``values``."""

import numpy as np
from numpy.typing import NDArray

from .compile import kernel


@kernel
def compress(
    cells: NDArray, place: NDArray, atoms: NDArray, starts: NDArray, columns: NDArray, values: NDArray
) -> None:
    """Keep the non-zero cells. A feature's atom is its own position, or ``atoms[place[feature]]`` if it has a place.

    ``cells`` and ``atoms`` have a row a feature and a column a case.
    """
    cursor = starts[:-1].copy()
    for feature in range(cells.shape[0]):
        for case in range(cells.shape[1]):
            if cells[feature, case] != 0:
                at = cursor[case]
                columns[at] = feature if place[feature] < 0 else atoms[place[feature], case]
                values[at] = cells[feature, case]
                cursor[case] = at + 1


@kernel
def expand(
    starts: NDArray,
    parts: NDArray,
    sizes: NDArray,
    kept: NDArray,
    slot: NDArray,
    paired: NDArray,
    table: NDArray,
    out_starts: NDArray,
    columns: NDArray,
    values: NDArray,
    first: NDArray,
    second: NDArray,
) -> int:
    """Write each row's intercept, kept parts and products; return the number of columns, or -1 if there are too many.

    Two parts are multiplied if ``paired[slot[a], slot[b]]``. Columns are numbered as they first appear, so adding rows
    never renumbers one, and column ``j`` is part ``first[j]`` times part ``second[j]`` (-1 for none). ``table`` is an
    empty hash table whose length is a power of two.
    """
    single = np.zeros(len(kept), np.int32)
    live = np.empty(len(kept), np.int64)
    width, at, mask = 1, 0, len(table) - 1
    for row in range(len(starts) - 1):
        columns[at], values[at] = 0, 1.0
        at += 1
        count = 0
        for k in range(starts[row], starts[row + 1]):
            part = parts[k]
            if not kept[part]:
                continue
            if single[part] == 0:
                if width == len(first):
                    return -1
                single[part], first[width] = width, part
                width += 1
            columns[at], values[at] = single[part], sizes[k]
            at += 1
            if slot[part] >= 0:
                live[count] = k
                count += 1
        for i in range(count):
            a, size = np.int64(parts[live[i]]), sizes[live[i]]
            partners = paired[slot[a]]
            for j in range(i + 1, count):
                b = np.int64(parts[live[j]])
                if not partners[slot[b]]:
                    continue
                probe = (((a * 1_000_003 + b) * 0x2545F4914F6CDD1D) >> 32) & mask
                column = table[probe]
                while column != 0 and (first[column] != a or second[column] != b):
                    probe = (probe + 1) & mask
                    column = table[probe]
                if column == 0:
                    if width == len(first):
                        return -1
                    column = table[probe] = width
                    first[width], second[width] = a, b
                    width += 1
                columns[at], values[at] = column, size * sizes[live[j]]
                at += 1
        out_starts[row + 1] = at
    return width
