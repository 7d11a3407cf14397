"""What a test cell gets under an answer's name: a function that runs in the student's process."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import astuple
from typing import Any, NamedTuple

import numpy as np

from linreg_grader.run.sandbox.wire import Callback
from linreg_helpers.checking.calls import Raised, Result
from linreg_helpers.checking.values import plain
from linreg_helpers.notebook.protocol import Request
from linreg_helpers.notebook.session import Session, parse_raised


class _Returned(NamedTuple):
    value: Any
    raised: Raised | None
    args: list[Any]  # as the answer left them; None for an unchanged array


class _CalledBack(NamedTuple):
    function: Callable[..., Any]
    args: list[Any]

    def resume(self) -> Request:
        try:
            return ["resume", self.function(*self.args), None]
        except Exception as error:
            # The error's line is left out, because it belongs to the test.
            return ["resume", None, astuple(Raised(type(error).__name__, str(error)[:300]))]


class Proxy:
    def __init__(self, session: Session, exercise: str, name: str) -> None:
        """Stand for `name` as it was defined at `exercise`'s test cell."""
        self._session = session
        self._address = (exercise, name)
        self._originals: list[tuple[Any, Any]] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        callbacks: list[Callable[..., Any]] = []

        def outgoing(arg: Any) -> Any:
            if not callable(arg):
                return arg
            callbacks.append(arg)
            return Callback(len(callbacks) - 1)

        def parse(reply: Any) -> _Returned | _CalledBack:
            match reply:
                case ["returned", value, raised, list(after)] if len(after) == len(args):
                    return _Returned(plain(value), parse_raised(raised), after)
                case ["callback", int(index), list(passed)] if 0 <= index < len(callbacks):
                    return _CalledBack(callbacks[index], passed)
            raise ValueError

        named = {key: outgoing(arg) for key, arg in kwargs.items()}
        request = ["call", *self._address, [outgoing(arg) for arg in args], named]
        while isinstance(reply := self._session.ask(request, parse), _CalledBack):
            request = reply.resume()
        for arg, after in zip(args, reply.args, strict=True):
            self._mirror(arg, after)
        if reply.raised:
            raise reply.raised.as_exception()
        return reply.value

    def call_each(self, calls: Sequence[Sequence[Any]]) -> list[Result]:
        """Make several calls in one exchange. A `Function` among the arguments travels as text."""

        def parse(reply: Any) -> list[Result]:
            return [Result(got, parse_raised(raised), changed) for got, raised, changed in reply]

        request = ["call_each", *self._address, [list(args) for args in calls]]
        return self._session.ask(request, parse)

    def names_used(self) -> list[str]:
        return self._session.ask(["names_used", *self._address], lambda reply: [*map(str, reply)])

    def undo_changes(self) -> None:
        """A test may pass the lesson's own data, which the next student must find intact."""
        while self._originals:
            _overwrite(*self._originals.pop())

    def _mirror(self, arg: Any, after: Any) -> None:
        """Do to the test's argument what the answer did to its copy."""
        if isinstance(arg, np.ndarray) and isinstance(after, np.ndarray):
            if not arg.flags.writeable:
                raise ValueError("assignment destination is read-only")
            if arg.shape != after.shape:
                # Reshaping the test's array is unsafe. Any other change shows just as well.
                after = np.where(arg == 0, 1, 0)
        elif not (isinstance(arg, list | dict) and type(after) is type(arg)):
            return
        self._originals.append((arg, copy(arg)))
        _overwrite(arg, after)


def _overwrite(target: Any, content: Any) -> None:
    if isinstance(target, dict):
        target.clear()
        target.update(content)
    elif isinstance(target, list):
        target[:] = content
    else:
        target[...] = content
