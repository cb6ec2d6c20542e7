"""The bytes that cross between R and Python: the plain part of R's own serialisation ("R Internals", section 1.8).

reticulate and rpy2 each convert values in their own way, and lose missing values and large integers. Bytes are exact.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SYMBOL, PAIRLIST, ENVIRONMENT, STRING, LOGICAL, INTEGER, DOUBLE, CHARACTER, LIST, RAW = (
    1,
    2,
    4,
    9,
    10,
    13,
    14,
    16,
    19,
    24,
)
EMPTY_ENVIRONMENT, NIL = 242, 254
HAS_CLASS, HAS_ATTRIBUTES, HAS_TAG, UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
NA_INTEGER = -(2**31)
NA_DOUBLE_BITS = 0x7FF00000000007A2

_ints = struct.Struct("=ii")
_int = struct.Struct("=i").pack
_HEADER = b"B\n" + _int(2) + _int(0x040000) + _int(0x020300)  # native byte order, format 2, and R versions
_DTYPES = {LOGICAL: np.int32, INTEGER: np.int32, DOUBLE: np.float64, RAW: np.uint8}

Value = list[Any]  # an R value, as the buffers that spell it
NULL: Value = [_int(NIL)]


def read(message: Any) -> Any:
    """Lists of arrays, from R's ``serialize(x, NULL, xdr = FALSE, version = 2)`` of values without attributes."""
    data, at = memoryview(message).cast("B"), len(_HEADER)

    def item() -> Any:
        nonlocal at
        if data[at : at + 4] == NULL[0]:
            at += 4
            return None
        flags, length = _ints.unpack_from(data, at)
        at, kind = at + 8, flags & 0xFF
        if flags & HAS_ATTRIBUTES:
            raise ValueError("R sent a value with attributes.")
        if kind == STRING:
            at += length
            return str(data[at - length : at], "utf-8")
        if kind in (LIST, CHARACTER):
            items = [item() for _ in range(length)]
            return items if kind == LIST else items[0]  # longer text comes as raw bytes
        values = np.frombuffer(data, _DTYPES[kind], length, at)
        at += values.nbytes
        return values

    return item()


def write(value: Value) -> bytearray:
    """What R's ``unserialize`` reads."""
    return bytearray().join([_HEADER, *value])


def _vector(kind: int, length: int, body: Value, attributes: Mapping[str, Value] | None) -> Value:
    if not attributes:
        return [_ints.pack(kind, length), *body]
    flags = kind | HAS_ATTRIBUTES | (HAS_CLASS if "class" in attributes else 0)
    return [_ints.pack(flags, length), *body, *_pairs(attributes)]


def _pairs(values: Mapping[str, Value]) -> Value:
    parts = []
    for name, value in values.items():
        parts += [_ints.pack(PAIRLIST | HAS_TAG, SYMBOL), _string(name), *value]
    return parts + NULL


def _string(text: str | None) -> bytes:
    if text is None:
        return _ints.pack(STRING, -1)
    data = text.replace("\0", "").encode(errors="replace")  # R's strings cannot hold a NUL
    return _ints.pack(STRING | UTF8, len(data)) + data


def numbers(kind: int, values: Any, attributes: Mapping[str, Value] | None = None) -> Value:
    """A logical, integer, double or raw vector."""
    array = np.ascontiguousarray(values, _DTYPES[kind])
    return _vector(kind, array.size, [array.data], attributes)


def raw(data: bytes) -> Value:
    return numbers(RAW, np.frombuffer(data, np.uint8))


def strings(texts: Sequence[str | None], attributes: Mapping[str, Value] | None = None) -> Value:
    """A short character vector."""
    return _vector(CHARACTER, len(texts), [b"".join(map(_string, texts))], attributes)


def string_column(texts: pa.Array, attributes: Mapping[str, Value] | None = None) -> Value:
    """A character vector of any length."""
    if len(texts) < 200:
        return strings(texts.to_pylist(), attributes)
    data = texts.cast(pa.large_binary())
    if not np.frombuffer(data.buffers()[2], np.uint8).all():
        data = pc.replace_substring(data, "\0", "")
    heads = np.full((len(data), 2), STRING | UTF8, np.int32)
    heads[:, 1] = pc.binary_length(data).fill_null(-1)
    prefixes = pa.Array.from_buffers(pa.binary(8), len(data), [None, pa.py_buffer(heads)]).cast(data.type)
    joined = pc.binary_join_element_wise(prefixes, data.fill_null(b""), pa.scalar(b"", data.type))
    _, offsets, body = joined.buffers()
    return _vector(CHARACTER, len(data), [body[: np.frombuffer(offsets, np.int64)[len(data)]]], attributes)


def listed(items: Iterable[Value], attributes: Mapping[str, Value] | None = None) -> Value:
    values = list(items)
    return _vector(LIST, len(values), [part for value in values for part in value], attributes)


def named(items: Mapping[str, Value], attributes: Mapping[str, Value] | None = None) -> Value:
    return listed(items.values(), {"names": strings(list(items)), **(attributes or {})})


def environment(values: Mapping[str, Value]) -> Value:
    return [_ints.pack(ENVIRONMENT, 0), _int(EMPTY_ENVIRONMENT), *_pairs(values), *NULL, *NULL]
