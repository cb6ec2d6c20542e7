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
    live, live_slot, live_size = np.empty(len(kept), np.uint64), np.empty(len(kept), np.uint64), np.empty(len(kept))
    one, stride, mask = np.uint64(1), np.uint64(len(kept) | 1), np.uint64(len(table) - 1)
    # With room for every pair of parts, a pair has its own place in the table.
    direct = len(table) >= (len(kept) | 1) ** 2
    width, at = 1, np.uint64(0)
    for row in range(len(starts) - 1):
        columns[at], values[at] = 0, 1.0
        at += one
        count = 0
        for k in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            part = np.uint64(parts[k])
            if not kept[part]:
                continue
            if single[part] == 0:
                if width == len(first):
                    return -1
                single[part], first[width] = width, part
                width += 1
            columns[at], values[at] = single[part], sizes[k]
            at += one
            if slot[part] >= 0:
                live[count], live_slot[count], live_size[count] = part, slot[part], sizes[k]
                count += 1
        for i in range(np.uint64(count)):
            a, own_slot, size = live[i], live_slot[i], live_size[i]
            for j in range(np.uint64(i) + one, np.uint64(count)):
                if not paired[own_slot, live_slot[j]]:
                    continue
                b = live[j]
                probe = a * stride + b
                if not direct:
                    probe = ((probe * np.uint64(0x2545F4914F6CDD1D)) >> np.uint64(32)) & mask
                    while table[probe] and (first[table[probe]] != a or second[table[probe]] != b):
                        probe = (probe + one) & mask
                if table[probe] == 0:
                    if width == len(first):
                        return -1
                    table[probe], first[width], second[width] = width, a, b
                    width += 1
                columns[at], values[at] = table[probe], size * live_size[j]
                at += one
        out_starts[row + 1] = at
    return width
