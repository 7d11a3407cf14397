"""Call an answer once, quietly, and record all that came of it."""

import builtins
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_helpers.checking.exercise import Case, Function
from linreg_helpers.checking.values import RTOL, plain, same

_PRINT_LIMIT = 2000
# Adding a step and taking it off again restores a weight only up to rounding.
_RESTORED_RTOL = 1e-10


class Printed(io.TextIOBase):
    """A stream that keeps the start of what is written to it, and drops the rest."""

    def __init__(self, limit: int = _PRINT_LIMIT) -> None:
        self.text = ""
        self._limit = limit

    def write(self, text: str) -> int:
        if len(self.text) < self._limit:
            self.text += text[: self._limit - len(self.text)]
        return len(text)


@contextmanager
def quietly(printed: Printed) -> Iterator[None]:
    """Keep prints and warnings off the real streams: nbgrader scores any stderr as zero."""
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = printed
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdout, sys.stderr = streams


@dataclass(frozen=True)
class Raised:
    """An exception, and the student's own line that led to it."""

    kind: str
    text: str
    line: str = ""
    function: str = ""

    @classmethod
    def from_exception(cls, error: BaseException) -> "Raised":
        """Describe `error`, caught in the frame that called the student's code."""
        frames = list(traceback.walk_tb(error.__traceback__))[1:]
        own = [entry for entry in frames if entry[0].f_globals is frames[0][0].f_globals]
        kind = next(c.__name__ for c in type(error).__mro__ if not c.__name__.startswith("_"))
        if not own:
            return cls(kind, str(error)[:300])
        (place,) = traceback.StackSummary.extract(iter(own[-1:]))
        return cls(kind, str(error)[:300], (place.line or "")[:200], place.name)

    def as_exception(self) -> Exception:
        """The same error in another process: a built-in class of that name, where there is one."""
        base = getattr(builtins, self.kind, None)
        if not (isinstance(base, type) and issubclass(base, Exception)):
            base = Exception
        try:
            return type(self.kind, (base,), {})(self.text)  # type: ignore[no-any-return]
        except (TypeError, ValueError):  # a class with more arguments, or no name for a class
            return Exception(self.text)

    def with_line(self) -> str:
        """As a message quotes it."""
        return f"`{self}`" + (f"\nin your line `{self.line}`" if self.line else "")

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}" if self.text else self.kind


@dataclass(frozen=True)
class Attempt:
    case: Case
    value: Any  # plain data
    raised: Raised | None
    changed: int | None  # the position of an argument that the call altered
    printed: str
    right: bool  # the value alone

    @property
    def passed(self) -> bool:
        return self.right and self.changed is None


@dataclass(frozen=True)
class Called:
    value: Any  # plain data
    raised: Raised | None
    args: list[Any]  # the copies that the answer was given, as it left them
    printed: str


def call(answer: Callable[..., Any], args: Sequence[Any]) -> Called:
    """Run an answer on copies of `args`. Checks and figures both run answers through this."""
    copies = [_own_copy(arg) for arg in args]
    value, raised, printed = None, None, Printed()
    with quietly(printed):
        try:
            value = plain(answer(*copies))
        except (Exception, SystemExit) as error:
            raised = Raised.from_exception(error)
    return Called(value, raised, copies, printed.text)


def attempt(answer: Callable[..., Any], case: Case, rtol: float = RTOL) -> Attempt:
    called = call(answer, case.args)
    with quietly(Printed()):
        right = called.raised is None and case.accepts(called.value, rtol)
        changed = next((i for i, a in enumerate(called.args) if _differs(a, case.args[i])), None)
    return Attempt(case, called.value, called.raised, changed, called.printed, right)


def _own_copy(arg: Any) -> Any:
    if isinstance(arg, np.ndarray):
        return arg.copy()
    if isinstance(arg, Function):
        # Errors then name a plain function, as they do in the grader and for the student's own.
        return lambda *args: arg(*args)
    return deepcopy(arg) if isinstance(arg, list | dict) else arg


def _differs(after: Any, before: Any) -> bool:
    if not isinstance(before, np.ndarray):
        return False
    if after.shape == before.shape and after.tobytes() == before.tobytes():
        return False
    return not same(after, before, _RESTORED_RTOL)
