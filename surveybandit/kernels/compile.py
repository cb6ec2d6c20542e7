"""The decorators that every kernel uses."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

F = TypeVar("F", bound=Callable[..., Any])

# No wrappers for Python or C callers: building them is most of a small helper's compile time.
_INTERNAL: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: F, **options: Any) -> F:
    """Compile a function that Python calls: cached on disk, and free of the interpreter lock."""
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # nowhere to write the cache, as in a read-only library with no home folder
        return numba.njit(**options)(function)


def summing_kernel(function: F) -> F:
    """A kernel whose sums may be reordered, which lets dot products use vector instructions."""
    return kernel(function, fastmath={"reassoc", "contract", "nsz"})


def helper(function: F) -> F:
    """Compile a function that only kernels call. It is cached as part of them."""
    return numba.njit(error_model="numpy", **_INTERNAL)(function)


def inline(function: F) -> F:
    """A helper that LLVM must inline, so that the loop around it can be vectorised."""
    return numba.njit(error_model="numpy", forceinline=True, **_INTERNAL)(function)


def hot(function: F, *, inlined: bool = False) -> F:
    """A helper for the innermost loops. It allocates nothing, so it skips counting references to its arrays."""
    options: dict[str, Any] = {"_nrt": False, "fastmath": {"contract"}, "forceinline": inlined}
    return numba.njit(error_model="numpy", **options, **_INTERNAL)(function)


def hot_inline(function: F) -> F:
    """A ``hot`` helper that LLVM must inline."""
    return hot(function, inlined=True)


def hot_kernel(function: F) -> F:
    """A kernel that, like the ``hot`` helpers under it, allocates nothing."""
    return kernel(function, _nrt=False)
