"""Messages between the judge and the student's process. Only plain data crosses."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgpack
import numpy as np

from linreg_helpers.checking.exercise import Function
from linreg_helpers.checking.values import Opaque

_ARRAY, _SCALAR, _TUPLE, _COMPLEX, _BIG_INTEGER, _OPAQUE, _CALLBACK, _FUNCTION = range(8)
_NUMBER_TYPES = {
    dtype.str: dtype
    for code in "?" + np.typecodes["AllInteger"] + np.typecodes["AllFloat"]
    for dtype in (np.dtype(code), np.dtype(code).newbyteorder())
}
_MAX_NESTING = 16
_MAX_HEADER = 400
_BUFFER = 400  # bytes to start with; the default would map fresh memory for each message
_MAX_ITEMS = 1_000_000  # in one list; msgpack allocates as many as a header claims


class Callback:
    """Stands for one of the judge's functions, by its index in a list that the judge keeps."""

    def __init__(self, index: int) -> None:
        self.index = index


def encode(message: Any) -> bytes:
    # Without strict types, a tuple would arrive as a list and a NumPy scalar as a float.
    packer = msgpack.Packer(
        default=_extension, strict_types=True, unicode_errors="replace", buf_size=_BUFFER
    )
    packed: bytes = packer.pack(message)
    return packed


def _extension(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufc":
        code = _ARRAY if isinstance(value, np.ndarray) else _SCALAR
        # An answer may return a thousand small arrays, so this skips ExtType's own checks.
        data = _header(value.dtype, value.shape) + value.tobytes()
        return tuple.__new__(msgpack.ExtType, (code, data))
    if isinstance(value, tuple):
        return msgpack.ExtType(_TUPLE, encode(list(value)))
    if isinstance(value, complex):
        return msgpack.ExtType(_COMPLEX, encode([value.real, value.imag]))
    if isinstance(value, int):
        return msgpack.ExtType(_BIG_INTEGER, encode(hex(value)))
    if isinstance(value, Callback):
        return msgpack.ExtType(_CALLBACK, encode(value.index))
    if isinstance(value, Function):
        return msgpack.ExtType(_FUNCTION, encode(value.source))
    name = value.type_name if isinstance(value, Opaque) else type(value).__name__
    return msgpack.ExtType(_OPAQUE, encode(name))


@lru_cache(maxsize=256)
def _header(dtype: np.dtype[Any], shape: tuple[int, ...]) -> bytes:
    """A line of text before an array's bytes, such as `<f8 3 2`."""
    return " ".join(map(str, [dtype.str, *shape])).encode() + b"\n"


class MessagePack:
    """One end of a connection. Incoming bytes that are no message raise ValueError."""

    def __init__(self, max_bytes: int, callback: Callable[[int], Any] | None = None) -> None:
        self._callback = callback
        self._nesting = 0
        self._max_bytes = max_bytes
        self._pending = 0
        self._unpacker = msgpack.Unpacker(
            ext_hook=self._extension, max_buffer_size=max_bytes, max_array_len=_MAX_ITEMS
        )

    def encode(self, message: Any) -> bytes:
        return encode(message)

    def feed(self, data: bytes) -> list[Any]:
        self._pending += len(data)
        if self._pending > self._max_bytes:
            raise ValueError("the message is too large")
        try:
            self._unpacker.feed(data)
            messages = list(self._unpacker)
        except Exception as error:
            raise ValueError("the message is malformed") from error
        if messages:
            self._pending = 0
        return messages

    def _extension(self, code: int, data: bytes) -> Any:
        if code in (_ARRAY, _SCALAR):
            return _array(data) if code == _ARRAY else _array(data)[()]
        self._nesting += 1
        if self._nesting > _MAX_NESTING:
            raise ValueError("nested too deeply")
        content = msgpack.unpackb(data, ext_hook=self._extension, max_array_len=_MAX_ITEMS)
        self._nesting -= 1
        if code == _TUPLE:
            return tuple(content)
        if code == _COMPLEX:
            return complex(*content)
        if code == _BIG_INTEGER:
            return int(content[:1000], 16)
        if code == _CALLBACK and self._callback:
            return self._callback(content)
        if code == _FUNCTION and self._callback:  # only the student's end accepts code
            return Function(content)
        return Opaque(str(content)[:80])


def _array(data: bytes) -> Any:
    start = data.index(b"\n", 0, _MAX_HEADER) + 1
    return np.ndarray(*_shape_and_type(data[:start]), data, start).copy()


@lru_cache(maxsize=256)
def _shape_and_type(header: bytes) -> tuple[tuple[int, ...], np.dtype[Any]]:
    dtype, *sizes = header.decode().split()
    if dtype not in _NUMBER_TYPES or not all(size.isdecimal() for size in sizes):
        raise ValueError("not an array of numbers")
    shape = tuple(map(int, sizes))
    # An empty array of shape (10**9, 0) is tiny to send, but takes for ever to print.
    if 0 in shape and math.prod(filter(None, shape)) > 10_000:
        raise ValueError("the shape is larger than the data")
    return shape, _NUMBER_TYPES[dtype]
