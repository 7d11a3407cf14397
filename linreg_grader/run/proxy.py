"""What a test cell gets under an answer's name: a function that runs in the student's process."""

import sys
from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from linreg_grader.run.sandbox.process import Gone
from linreg_grader.run.sandbox.wire import Callback
from linreg_grader.run.session import Session, parse_raised
from linreg_helpers.checking.attempt import Raised
from linreg_helpers.checking.values import plain
from linreg_helpers.verdict import Status, Verdict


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

        def parse(reply: Any) -> tuple[Any, Raised | None, list[Any], str]:
            value, raised, args_after, printed = reply
            if not isinstance(args_after, list) or len(args_after) != len(args):
                raise ValueError
            return plain(value), parse_raised(raised), args_after, str(printed)

        value, raised, args_after, printed = self._session.ask(
            "call",
            *self._address,
            [outgoing(arg) for arg in args],
            {key: outgoing(arg) for key, arg in kwargs.items()},
            parse=parse,
            callbacks=callbacks,
        )
        sys.stdout.write(printed)
        for arg, after in zip(args, args_after, strict=True):
            self._mirror(arg, after)
        if raised:
            raise raised.as_exception()
        return value

    def diagnose(self, check: str) -> Verdict:
        def parse(reply: Any) -> Verdict:
            status, *texts = reply
            if status == Status.PASSED:
                return failed
            status = Status.NOT_ATTEMPTED if status == Status.NOT_ATTEMPTED else Status.FAILED
            message, advice, mistake = (str(text)[:2000] for text in texts)
            return Verdict(status, message, advice, mistake[:80])

        failed = Verdict(Status.FAILED, f"`{check}` does not pass its visible check.")
        self._session.prepare()
        try:
            verdict: Verdict = self._session.ask("diagnose", *self._address, check, parse=parse)
        except Gone:
            return failed
        return verdict

    def undo_changes(self) -> None:
        """A test may pass the lesson's own data, which the next student must find intact."""
        while self._originals:
            _overwrite(*self._originals.pop())

    def _mirror(self, arg: Any, after: Any) -> None:
        """Do to the test's argument what the answer did to its copy."""
        if isinstance(arg, np.ndarray) and isinstance(after, np.ndarray):
            if arg.shape == after.shape and arg.tobytes() == after.tobytes():
                return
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
