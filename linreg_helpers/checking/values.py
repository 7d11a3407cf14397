"""Reduce whatever an answer returns to plain data, and compare and print that data."""

import numbers
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

RTOL = 1e-6
# An entry that should be 0 carries the rounding error of the entries beside it.
_ZERO_NOISE = 1e-3
_ZERO = 1e-14  # a result below this is a 0 with rounding error, and has no size to be relative to
_MAX_DEPTH = 8


@dataclass(frozen=True)
class Opaque:
    """Stands in for an object that is not data, so that its own `==` is never asked."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name}>"


def plain(value: Any, depth: int = 0) -> Any:
    """Copy `value` as None, a number, text, a list, tuple or dict, an array, or `Opaque`."""
    if (kind := type(value)) is np.float64:
        return float(value)
    if value is None or kind in (float, int, bool, complex, str, Opaque):
        return value
    if depth < _MAX_DEPTH:
        if kind is np.ndarray and value.dtype.kind == "f":  # nearly all that answers return
            return value.copy()
        if isinstance(value, np.generic) and value.dtype.kind in "biuU":
            return value.item()
        if isinstance(value, complex | np.complexfloating):
            return complex(value)
        if hasattr(type(value), "__array__") and not isinstance(value, np.generic):
            array = np.array(value)
            return array if array.dtype.kind in "biufc" else plain(array.tolist(), depth + 1)
        if isinstance(value, dict):
            return {str(key): plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, Sequence) and not isinstance(value, str | bytes):
            items = [item if type(item) is float else plain(item, depth + 1) for item in value]
            return tuple(items) if isinstance(value, tuple) else items
        if isinstance(value, numbers.Number) or getattr(value, "is_real", None) is True:
            return float(value)
    return Opaque(type(value).__name__)


def as_numbers(value: Any) -> Array | None:
    """Plain data as an array of real numbers, or None if it is anything else."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def same(got: Any, expected: Any, rtol: float = RTOL) -> bool:
    """Whether `got` has the shape and the values of `expected`; a tuple goes part by part."""
    return matcher(expected, rtol)(got)


def matcher(expected: Any, rtol: float) -> Callable[[Any], bool]:
    """`same` for one expected value, with the tolerances worked out once."""
    if isinstance(expected, tuple):
        parts = [matcher(part, rtol) for part in expected]
        return lambda got: is_parts(got, len(parts)) and all(map(operator.call, parts, got))
    right = np.asarray(expected, dtype=float)
    size = np.abs(right)
    largest = size.max(initial=0.0)
    allowed = rtol * (size + _ZERO_NOISE * (largest if largest > _ZERO else 1.0))

    def matches(got: Any) -> bool:
        if type(got) is float and not right.ndim:
            return abs(got - float(right)) <= float(allowed)
        values = as_numbers(got)
        if values is None or values.shape != right.shape:
            return False
        return bool((np.abs(values - right) <= allowed).all())

    return matches


def alike(got: Any, known: Any) -> bool:
    """Whether `got` is a known wrong result, which may be ragged or hold `nan`."""
    values, wrong = as_numbers(got), as_numbers(known)
    if wrong is None:
        return is_parts(got, len(known)) and all(map(alike, got, known))
    if values is None or values.shape != wrong.shape:
        return values is not None and values.size == wrong.size == 0
    finite = np.isfinite(wrong)
    return not np.isfinite(values[~finite]).any() and same(values[finite], wrong[finite], 1e-5)


def is_parts(value: Any, count: int) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.shape[:1] == (count,))
    return isinstance(value, list | tuple) and len(value) == count


def show(value: Any) -> str:
    """`value` on one short line, as a student would write it."""
    if isinstance(value, np.ndarray) and value.size > 40:
        return f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join(show(item) for item in value[:12]) + (", …" if len(value) > 12 else "")
        return (f"({items})" if isinstance(value, tuple) else f"[{items}]")[:400]
    if isinstance(value, float):
        return f"{value + 0.0:.7g}"
    return repr(value)[:80]
