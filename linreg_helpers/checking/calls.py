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
from typing import Any, NamedTuple, TypeVar

import numpy as np

from linreg_helpers.checking.exercise import Case, Function
from linreg_helpers.checking.values import plain, same

T = TypeVar("T")

_PRINT_LIMIT = 2000
_RECURSION_LIMIT = 1500  # a recursive answer may be asked for over 1,000 steps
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
def quietly(printed: Printed | None = None) -> Iterator[None]:
    """Keep prints and warnings off the real streams: nbgrader scores any stderr as zero."""
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = printed or Printed(limit=0)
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

    @property
    def refuses_integers(self) -> bool:
        """Whether this is NumPy declining to put fractions into an array of integers."""
        return self.kind == "UFuncTypeError"

    def with_line(self) -> str:
        """As a message quotes it."""
        return f"`{self}`" + (f"\nin your line `{self.line}`" if self.line else "")

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}" if self.text else self.kind


class Result(NamedTuple):
    """What came of one call."""

    value: Any  # plain data
    raised: Raised | None
    changed: int | None  # the position of an argument that the call altered

    def solves(self, case: Case) -> bool:
        if self.raised:
            return case.may_refuse_integers and self.raised.refuses_integers
        return self.changed is None and case.accepts(self.value)


@dataclass(frozen=True)
class Trial:
    """One call of an answer on a case, and whether it passed."""

    case: Case
    value: Any
    raised: Raised | None
    changed: int | None
    printed: str
    passed: bool


def try_case(answer: Callable[..., Any], case: Case) -> Trial:
    with quietly(printed := Printed()):
        result = run(answer, case.args)
        return Trial(case, *result, printed.text, result.solves(case))


def solves_all(answer: Callable[..., Any], cases: Sequence[Case]) -> bool:
    """An answer that lives in another process has `call_each`, so that the cases travel at once."""
    with quietly():
        if call_each := getattr(answer, "call_each", None):
            results = call_each([case.args for case in cases])
            return len(results) == len(cases) and all(map(Result.solves, results, cases))
        return all(run(answer, case.args).solves(case) for case in cases)


def call(answer: Callable[..., Any], args: Sequence[Any]) -> Result:
    with quietly():
        return run(answer, args)


def run(answer: Callable[..., Any], given: Sequence[Any]) -> Result:
    """Call `answer` on copies of the arguments. The caller keeps it quiet."""

    def attempt(args: Sequence[Any]) -> tuple[Any, Raised | None]:
        try:
            return plain(answer(*args)), None
        except (Exception, SystemExit) as error:
            return None, Raised.from_exception(error)

    outcome, changed = on_copies(attempt, given)
    return Result(*outcome, changed)


def on_copies(attempt: Callable[[Sequence[Any]], T], given: Sequence[Any]) -> tuple[T, int | None]:
    """What `attempt` makes of copies of the arguments, and the position of one that it altered."""
    args = [own_copy(arg) for arg in given]
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(max(depth, _RECURSION_LIMIT))
    try:
        outcome = attempt(args)
    finally:
        sys.setrecursionlimit(depth)
    return outcome, next((i for i, arg in enumerate(args) if _differs(arg, given[i])), None)


def own_copy(arg: Any) -> Any:
    if isinstance(arg, np.ndarray):
        return arg.copy()
    if isinstance(arg, Function):
        return arg.as_plain_function()
    return deepcopy(arg) if isinstance(arg, list | dict) else arg


def _differs(after: Any, before: Any) -> bool:
    if not isinstance(before, np.ndarray):
        return False
    if after.shape == before.shape and after.tobytes() == before.tobytes():
        return False
    return not same(after, before, _RESTORED_RTOL)
