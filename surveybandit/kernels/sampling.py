"""Uniform and Beta draws, many at a time, in loops that LLVM turns into vector instructions."""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint32 as u32

from .compile import hot, hot_inline
from .elementary import exp32, log32, on_circle

STREAMS = 64  # generators that step side by side
BLOCK = 1024  # Beta draws made in one pass; their scratch space stays in the first-level cache
VECTOR = 16  # single-precision numbers in the widest register


class Source(NamedTuple):
    """The generators' state, and scratch space."""

    state: np.ndarray
    noise: np.ndarray
    retry: np.ndarray
    rejected: np.ndarray


def padded(count: int, multiple: int = STREAMS) -> int:
    return -(-count // multiple) * multiple


def aligned(shape: tuple[int, ...], dtype: Any, fill: Any = 0) -> np.ndarray:
    """An array that starts on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    array = raw[start : start + size].view(dtype).reshape(shape)
    array[...] = fill
    return array


def new_source(rng: np.random.Generator) -> Source:
    state = aligned((4 * STREAMS,), u32, rng.integers(1, 2**32, 4 * STREAMS, dtype=u32))
    return Source(state, aligned((3 * BLOCK,), f32), aligned((3, BLOCK), f32, 1), np.zeros(BLOCK + 1, np.uint32))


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


@hot_inline
def _propose_gamma(shape: Any, normal: Any) -> tuple[Any, Any]:
    """Marsaglia and Tsang's proposal for a shape of at least 1, and the log of its chance of acceptance."""
    d = shape - f32(1 / 3)
    w = normal / np.sqrt(f32(9) * d)
    root = f32(1) + w
    # Their test, rearranged to 3d (log(1 + w) - w + w^2/2 - w^3/3). That cancels for small w, where its series serves.
    direct = log32(root) - w * (f32(1) - w * (f32(1 / 2) - w * f32(1 / 3)))
    tail = f32(1 / 7) - w * (f32(1 / 8) - w * (f32(1 / 9) - w * f32(1 / 10)))
    series = -(w * w) * (w * w) * (f32(1 / 4) - w * (f32(1 / 5) - w * (f32(1 / 6) - w * tail)))
    log_chance = f32(3) * d * (series if abs(w) < f32(0.2) else direct)
    return d * root * root * root, log_chance if root > f32(0) else f32(-np.inf)


@hot
def _propose_odds(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, count: int) -> None:
    """A ratio of two gammas for each pair of shapes, or -1 where the pair of proposals is rejected."""
    fill_uniform(source.state, source.noise, 3 * count)
    radii, turns, tests = source.noise, source.noise[count:], source.noise[2 * count :]
    for i in range(count):
        radius = np.sqrt(f32(-2) * log32(radii[i]))
        x, y = on_circle(turns[i])
        first, first_chance = _propose_gamma(alpha[i] + f32(alpha[i] < f32(1)), radius * x)
        second, second_chance = _propose_gamma(beta[i] + f32(beta[i] < f32(1)), radius * y)
        out[i] = second / first if log32(tests[i]) <= first_chance + second_chance else f32(-1)


@hot
def _fill_odds(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, count: int) -> None:
    """Propose for all, then gather the few that were rejected and propose for those, until none is left."""
    _propose_odds(source, alpha, beta, out, count)
    rejected, left = source.rejected, np.uint64(0)
    for i in range(count):
        rejected[left] = i
        left += np.uint64(out[i] < f32(0))
    again_alpha, again_beta, again = source.retry[0], source.retry[1], source.retry[2]
    while left:
        waiting, left = np.int64(left), np.uint64(0)
        for j in range(waiting):
            again_alpha[j], again_beta[j] = alpha[rejected[j]], beta[rejected[j]]
        _propose_odds(source, again_alpha, again_beta, again, (waiting + VECTOR - 1) // VECTOR * VECTOR)
        for j in range(waiting):
            out[rejected[j]] = again[j]
            rejected[left] = rejected[j]
            left += np.uint64(again[j] < f32(0))


@hot
def _lower_shapes(source: Source, alpha: np.ndarray, beta: np.ndarray, odds: np.ndarray, count: int) -> None:
    """A shape below 1 was raised by 1; a uniform to the power 1 / shape brings its gamma back."""
    fill_uniform(source.state, source.noise, 2 * count)
    for_alpha, for_beta = source.noise, source.noise[count:]
    for i in range(count):
        first, second = log32(for_alpha[i]) / alpha[i], log32(for_beta[i]) / beta[i]
        odds[i] *= exp32((second if beta[i] < f32(1) else f32(0)) - (first if alpha[i] < f32(1) else f32(0)))


@hot
def fill_beta(source: Source, alpha: np.ndarray, beta: np.ndarray, out: np.ndarray, small_shapes: bool) -> None:
    """One exact draw for each pair of shapes. ``small_shapes`` says that some may be below 1."""
    for start in range(0, len(alpha), BLOCK):
        count, block = min(BLOCK, len(alpha) - start), out[start:]
        _fill_odds(source, alpha[start:], beta[start:], block, count)
        if small_shapes:
            _lower_shapes(source, alpha[start:], beta[start:], block, count)
        for i in range(count):
            block[i] = f32(1) / (f32(1) + block[i])
