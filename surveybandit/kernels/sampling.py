"""Uniform and Beta draws, many at a time, in loops that LLVM turns into vector instructions."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy import float32 as f32
from numpy import uint32 as u32

from .compile import hot, hot_inline
from .elementary import exp32, log32, on_circle

STREAMS = 64  # generators that step side by side
BLOCK = 1024  # Beta draws made in one pass; their scratch space stays in the first-level cache
VECTOR = 16  # single-precision numbers in the widest register
ROW = BLOCK + 2 * STREAMS  # room for spare proposals too


class Source(NamedTuple):
    """The generators' state, and scratch space."""

    state: np.ndarray
    noise: np.ndarray
    retry: np.ndarray
    waiting: np.ndarray


def padded(count: int, multiple: int = STREAMS) -> int:
    return -(-count // multiple) * multiple


def aligned(shape: tuple[int, ...], dtype: Any, fill: Any = 0) -> np.ndarray:
    """An array that starts on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, np.uint8)
    start = -raw.__array_interface__["data"][0] % 64
    array = raw[start : start + size].view(dtype).reshape(shape)
    array[...] = fill
    return array


def new_source(rng: np.random.Generator) -> Source:
    state = aligned((4 * STREAMS,), u32, rng.integers(1, 2**32, 4 * STREAMS, dtype=u32))
    return Source(state, aligned((3, ROW), f32), aligned((5 * ROW,), f32, 1), np.zeros(BLOCK, u32))


@hot_inline
def _rotate(word: Any, by: int) -> Any:
    return u32(u32(word << u32(by)) | u32(word >> u32(32 - by)))


@hot
def fill_uniform(state: np.ndarray, out: np.ndarray, count: int) -> None:
    """At least ``count`` draws from (0, 1], by Blackman and Vigna's xoshiro128++. ``out`` is ``padded``."""
    for start in range(0, count, STREAMS):
        block = out[start:]
        for j in range(STREAMS):
            a, b, c, d = state[j], state[STREAMS + j], state[2 * STREAMS + j], state[3 * STREAMS + j]
            word = u32(_rotate(u32(a + d), 7) + a)
            block[j] = f32(np.int32(u32(word >> u32(1)) | u32(1))) * f32(2.0**-31)
            c, d = u32(c ^ a), u32(d ^ b)
            state[j], state[STREAMS + j] = a ^ d, b ^ c
            state[2 * STREAMS + j], state[3 * STREAMS + j] = c ^ u32(b << u32(9)), _rotate(d, 11)


@hot
def _fill_noise(source: Source, count: int) -> None:
    """For each of ``count`` proposals: two normals (Box and Muller), and a uniform for its test."""
    first, second = source.noise[0], source.noise[1]
    for row in range(3):
        fill_uniform(source.state, source.noise[row], count)
    for i in range(count):
        first[i] = np.sqrt(f32(-2) * log32(first[i]))
    for i in range(count):  # apart from the loop above, since short loops overlap better
        x, y = on_circle(second[i])
        first[i], second[i] = first[i] * x, first[i] * y


@hot_inline
def _root(shape: Any) -> Any:
    """Marsaglia and Tsang propose (root + normal)^3 / (9 root) for a gamma. A shape below 1 is raised by 1 for now."""
    return np.sqrt(f32(9) * shape + (f32(6) if shape < f32(1) else f32(-3)))


@hot_inline
def _odds(first_root: Any, x: Any, second_root: Any, y: Any) -> Any:
    """The second proposed gamma over the first."""
    first, second = first_root + x, second_root + y
    return second * second * second * first_root / (first * first * first * second_root)


@hot_inline
def _log_chance(root: Any, normal: Any) -> Any:
    """Their test, rearranged so that single precision suffices: root^2 (log(1 + w) - w + w^2/2 - w^3/3) / 3."""
    w = normal / root
    direct = log32(f32(1) + w) - w * (f32(1) - w * (f32(1 / 2) - w * f32(1 / 3)))
    # For small w those terms cancel, and the rest of the logarithm's series serves.
    tail = f32(1 / 7) - w * (f32(1 / 8) - w * (f32(1 / 9) - w * f32(1 / 10)))
    series = -(w * w) * (w * w) * (f32(1 / 4) - w * (f32(1 / 5) - w * (f32(1 / 6) - w * tail)))
    return root * root * f32(1 / 3) * (series if abs(w) < f32(0.2) else direct) if w > f32(-1) else f32(-np.inf)


@hot
def _squeeze(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, count: int) -> int:
    """Accept the pairs of proposals that pass a bound needing no logarithm. Lists the others, and counts them.

    A proposal fails with chance at most normal^4 / (12 root min(root, root + normal)).
    """
    xs, ys, tests = source.noise[0], source.noise[1], source.noise[2]
    for i in range(count):
        x, y, first, second = xs[i], ys[i], _root(alpha[i]), _root(beta[i])
        first_room = first * (first + x if x < f32(0) else first)
        second_room = second * (second + y if y < f32(0) else second)
        risk = (x * x) * (x * x) * second_room + (y * y) * (y * y) * first_room
        clear = (f32(12) * tests[i] * first_room * second_room > risk) & (first_room > f32(0)) & (second_room > f32(0))
        out[i] = _odds(first, x, second, y) if clear else f32(-1)
    doubtful = 0
    for start in range(0, count, 32):
        flags, group = u32(0), out[start:]
        for j in range(min(32, count - start)):
            flags = u32(flags | u32(u32(group[j] < f32(0)) << u32(j)))
        while flags:
            source.waiting[doubtful] = start + trailing_zeros(flags)  # type: ignore[call-arg]
            flags, doubtful = u32(flags & u32(flags - u32(1))), doubtful + 1
    return doubtful


@hot
def _test_in_full(retry: np.ndarray, count: int) -> None:
    for i in range((count + VECTOR - 1) // VECTOR * VECTOR):
        x, y, test, first, second = retry[i], retry[ROW + i], retry[2 * ROW + i], retry[3 * ROW + i], retry[4 * ROW + i]
        first, second = _root(first), _root(second)
        accepted = log32(f32(1) - test + f32(1e-30)) <= _log_chance(first, x) + _log_chance(second, y)
        retry[i] = _odds(first, x, second, y) if accepted else f32(-1)


@hot_inline
def _fill_odds(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, count: int) -> None:
    """Ratios of gammas. The few that the squeeze leaves are gathered, tested in full, and redrawn until accepted."""
    noise, retry, waiting = source.noise, source.retry, source.waiting
    spare, drawn = count, (count + count // 32 + 4 + VECTOR - 1) // VECTOR * VECTOR
    _fill_noise(source, drawn)
    left, first_try = _squeeze(source, alpha, beta, out, count), True
    while left:
        if not first_try and spare + left > drawn:
            spare, drawn = 0, (left + 2 * VECTOR) // VECTOR * VECTOR
            _fill_noise(source, drawn)
        for j in range(left):
            at = waiting[j]
            own = at if first_try else u32(spare + j)
            retry[j], retry[ROW + j], retry[2 * ROW + j] = noise[0, own], noise[1, own], noise[2, own]
            retry[3 * ROW + j], retry[4 * ROW + j] = alpha[at], beta[at]
        _test_in_full(retry, left)
        spare, tested, left, first_try = spare + left * (not first_try), left, 0, False
        for j in range(tested):
            out[waiting[j]] = retry[j]
            waiting[left] = waiting[j]
            left += retry[j] < f32(0)


@hot
def _lower_shapes(source: Source, alpha: np.ndarray, beta: np.ndarray, odds: np.ndarray, count: int) -> None:
    """A shape below 1 was raised by 1; a uniform to the power 1 / shape brings its gamma back."""
    for_alpha, for_beta = source.noise[0], source.noise[1]
    fill_uniform(source.state, for_alpha, count)
    fill_uniform(source.state, for_beta, count)
    for i in range(count):
        first, second = log32(for_alpha[i]) / alpha[i], log32(for_beta[i]) / beta[i]
        odds[i] *= exp32((second if beta[i] < f32(1) else f32(0)) - (first if alpha[i] < f32(1) else f32(0)))


@hot_inline
def fill_beta(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, small_shapes: bool) -> None:
    """One exact draw for each pair of shapes. ``small_shapes`` says that some may be below 1."""
    for start in range(0, len(alpha), BLOCK):
        count, block = min(BLOCK, len(alpha) - start), out[start:]
        _fill_odds(source, alpha[start:], beta[start:], block, count)
        if small_shapes:
            _lower_shapes(source, alpha[start:], beta[start:], block, count)
        for i in range(count):
            block[i] = f32(1) / (f32(1) + block[i])
