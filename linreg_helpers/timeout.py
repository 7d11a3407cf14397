"""Stop an answer that never ends, so that a check or a figure can say so instead of hanging."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from types import FrameType
from typing import Any

SECONDS = 5.0
ENDLESS_LOOP_ADVICE = "Look for a loop whose condition never becomes false."
_TICK = 0.1


class TookTooLong(BaseException):
    """Not an Exception, so that no `except Exception` on the way out takes it for a result."""


class _Expired(BaseException):
    """Raised inside the answer. Only the block that set the deadline turns it into TookTooLong."""


class _Watchdog:
    """One thread for all calls: a figure may call an answer a thousand times."""

    def __init__(self) -> None:
        self._deadlines: dict[int, float] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[None]:
        thread = threading.get_ident()
        self._deadlines[thread] = time.process_time() + SECONDS
        try:
            yield
        finally:
            with self._lock:
                self._deadlines.pop(thread, None)

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK)
            with self._lock:
                for thread, deadline in self._deadlines.copy().items():
                    if time.process_time() > deadline:
                        del self._deadlines[thread]
                        # A signal reaches only the main thread, and a slider may run on another.
                        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                        stop(ctypes.c_ulong(thread), ctypes.py_object(_Expired))


@contextmanager
def _tracing() -> Iterator[None]:
    """Look at the clock on every line: slower than a watchdog, but it needs no thread."""
    deadline, earlier = time.monotonic() + SECONDS, sys.gettrace()

    def look(*event: object) -> Any:
        if time.monotonic() > deadline:
            raise _Expired
        return look

    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(earlier)


@cache
def _timer() -> Callable[[], AbstractContextManager[None]]:
    try:
        return _Watchdog().watching
    except RuntimeError:  # Python in a browser cannot start a thread
        return _tracing


_timed_threads: set[int] = set()


@contextmanager
def time_limit() -> Iterator[None]:
    """Raise TookTooLong after `SECONDS` of computing. A pause in the debugger does not count.

    A block inside another shares the outer one's deadline.
    """
    if (thread := threading.get_ident()) in _timed_threads:
        yield
        return
    _timed_threads.add(thread)
    try:
        with _timer()():
            yield
    except _Expired:
        raise TookTooLong from None
    finally:
        _timed_threads.discard(thread)


@contextmanager
def line_limit(namespace: dict[str, Any], lines: int) -> Iterator[None]:
    """Raise TookTooLong once the functions defined in `namespace` have run this many lines.

    It needs no thread, and stops at the same place on a fast and on a slow machine.
    """

    def count(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal lines
        if frame.f_globals is not namespace:
            return None
        if (lines := lines - 1) < 0:
            raise TookTooLong
        return count

    debugger = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(debugger)
