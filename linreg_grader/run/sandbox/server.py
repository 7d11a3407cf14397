"""The student's end of the judge's connection. Run as a module, it is the unconfined process.

A "call" gets `["returned", result, error, arguments]`, with None for an array that is unchanged.
Before that, the answer may send `["callback", index, arguments]`, which gets a "resume" request.
"""

import threading
from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from linreg_grader.run.sandbox.kernel import GradingKernel, use_inline_figures
from linreg_grader.run.sandbox.wire import MessagePack
from linreg_helpers.checking.calls import Raised, on_copies
from linreg_helpers.checking.values import as_numbers, plain
from linreg_helpers.notebook.process.server import Server, main

_MAX_REQUEST_BYTES = 2**30


class CallServer(Server):
    kernel_class = GradingKernel

    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__(names)
        self.wire = MessagePack(_MAX_REQUEST_BYTES, self._callback)
        self._callback_lock = threading.Lock()  # an answer may call back from several threads

    def on_call(self, exercise: str, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        before = [_contents(arg) for arg in args]
        value, raised = self.call(exercise, name, args, kwargs)
        after = [
            None if old and _contents(arg) == old else arg
            for arg, old in zip(args, before, strict=True)
        ]
        return ["returned", value, raised and astuple(raised), after]

    def on_call_each(self, exercise: str, name: str, calls: list[list[Any]]) -> Any:
        results = []
        for given in calls:
            (value, raised), changed = on_copies(partial(self.call, exercise, name), given)
            results.append([_stacked(value), raised and astuple(raised), changed])
            if raised and not raised.refuses_integers:
                break
        return results

    def _callback(self, index: int) -> Callable[..., Any]:
        def function(*args: Any) -> Any:
            with self._callback_lock:
                self.send(["callback", index, [plain(arg) for arg in args]])
                [[_, value, raised]] = self.receive()
            if raised:
                raise Raised(*raised).as_exception()
            return value

        return function


def _stacked(value: Any) -> Any:
    """A path of a thousand small arrays travels as one, which a case accepts alike."""
    if isinstance(value, tuple):
        return tuple(map(_stacked, value))
    numbers = as_numbers(value) if isinstance(value, list) else None
    return value if numbers is None else numbers


def _contents(arg: Any) -> tuple[Any, ...] | None:
    return (arg.shape, arg.dtype, arg.tobytes()) if isinstance(arg, np.ndarray) else None


if __name__ == "__main__":
    use_inline_figures()
    main(CallServer)
