"""Logarithm, exponential and the unit circle in single precision, with no branch and no call to the C library.

LLVM cannot vectorise a loop that calls ``math.log``. These are plain arithmetic, so it can, on any processor.
"""

from typing import Any

import numpy as np
from numpy import float32 as f32
from numpy import int32 as i32

from .compile import hot_inline

LOG_TWO = f32(np.log(2))
_ROOT_HALF_BITS = f32(np.sqrt(0.5)).view(i32)
_LOG_TWO_HEAD = f32(0.693359375)  # few enough bits that a product with a small integer is exact
_LOG_TWO_TAIL = f32(np.log(2) - 0.693359375)


@hot_inline
def log32(x: Any) -> Any:
    """log(x) for positive x: split off a power of two, then the series of 2 artanh."""
    bits = f32(x).view(i32)
    power = i32(i32(bits - _ROOT_HALF_BITS) >> 23)
    rest = i32(bits - i32(power << 23)).view(f32)
    s = (rest - f32(1)) / (rest + f32(1))
    q = s * s
    return f32(power) * LOG_TWO + s * (f32(2) + q * (f32(2 / 3) + q * (f32(2 / 5) + q * (f32(2 / 7) + q * f32(2 / 9)))))


@hot_inline
def exp32(x: Any) -> Any:
    """exp(x), with x held to within 60 of zero so that products of the result stay finite."""
    x = f32(-60) if x < f32(-60) else x
    x = f32(60) if x > f32(60) else x
    power = np.floor(x * f32(1 / LOG_TWO) + f32(0.5))
    r = x - power * _LOG_TWO_HEAD - power * _LOG_TWO_TAIL
    tail = f32(1 / 24) + r * (f32(1 / 120) + r * (f32(1 / 720) + r * f32(1 / 5040)))
    return (f32(1) + r * (f32(1) + r * (f32(1 / 2) + r * (f32(1 / 6) + r * tail)))) * i32(
        i32(i32(power) + 127) << 23
    ).view(f32)


@hot_inline
def on_circle(turn: Any) -> tuple[Any, Any]:
    """The point a share ``turn`` of the way round the unit circle, by Taylor series of the half angle."""
    half = (turn - f32(0.5)) * f32(np.pi)
    q = half * half
    sine_tail = f32(-1 / 5040) + q * (f32(1 / 362880) + q * f32(-1 / 39916800))
    sine = half * (f32(1) + q * (f32(-1 / 6) + q * (f32(1 / 120) + q * sine_tail)))
    cosine_tail = f32(-1 / 720) + q * (f32(1 / 40320) + q * (f32(-1 / 3628800) + q * f32(1 / 479001600)))
    cosine = f32(1) + q * (f32(-1 / 2) + q * (f32(1 / 24) + q * cosine_tail))
    return (cosine - sine) * (cosine + sine), f32(2) * sine * cosine
