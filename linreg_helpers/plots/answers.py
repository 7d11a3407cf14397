"""A student's function inside a figure: whatever it does, the figure gets numbers to draw.

A figure holds no right result to compare with. It asks the exercise's check instead.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg_helpers.checking.calls import call
from linreg_helpers.checking.diagnose import passes
from linreg_helpers.checking.values import as_numbers, is_parts
from linreg_helpers.exercises import all_exercises
from linreg_helpers.timeout import ENDLESS_LOOP_ADVICE, TookTooLong, time_limit

Array = NDArray[np.float64]
Shape = tuple[int, ...]

# Matplotlib cannot draw coordinates near the largest float.
_LARGEST = 1e100
_MISSING = "so its part of the figure is missing"


class Interrupted(KeyboardInterrupt):
    """IPython shows it as its message alone."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Answer:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name = name
        self.is_blank = False
        self.is_right = False
        self._function = function
        self._definitions = _definitions(function)
        self._fault = ""  # the first thing that went wrong
        self._is_stopped = False
        with self._time_limit():
            self.is_right = passes(all_exercises()[name], self._noting_a_blank)

    def __call__(self, *args: Any, shape: Shape = ()) -> Array:
        """The student's result, with NaN for whatever cannot be drawn."""
        wanted = f"an array of shape {shape}" if shape else "one number"
        return self._drawable(self._result(args), shape, wanted)

    def parts(self, args: Sequence[Any], shapes: Sequence[Shape], wanted: str) -> list[Array]:
        """Like a call, for an answer that returns several arrays. `wanted` describes them."""
        result = self._result(args)
        values = result if is_parts(result, len(shapes)) else [None] * len(shapes)
        return [self._drawable(*pair, wanted) for pair in zip(values, shapes, strict=True)]

    @property
    def note(self) -> str:
        """What the student should know about this answer, if anything."""
        if self.is_blank:
            return f"This figure is waiting for `{self.name}`. Finish it, then run this again."
        if self.is_right:
            lead = f"Your `{self.name}` passes its check, but on this figure's data it"
            return self._fault and f"{lead} {self._fault}."
        fault = self._fault or "is not right yet, so the figure shows your values"
        return f"Your `{self.name}` {fault}. Its check says more."

    def redefined(self) -> list[str]:
        """The notebook's functions, among those this answer uses, whose code has changed since."""
        notebook = getattr(self._function, "__globals__", {})
        return [
            name
            for name, code in self._definitions.items()
            if getattr(notebook.get(name), "__code__", code) != code
        ]

    def _noting_a_blank(self, *args: Any) -> Any:
        try:
            return self._function(*args)
        except NotImplementedError:
            self.is_blank = True
            raise

    def _result(self, args: Sequence[Any]) -> Any:
        if self._is_stopped or self.is_blank:
            return None
        with self._time_limit():
            outcome = call(self._function, args)
            if outcome.raised:
                self._remark(f"raised {outcome.raised.kind}, {_MISSING}")
            return outcome.value
        return None

    def _drawable(self, result: Any, shape: Shape, wanted: str) -> Array:
        numbers = as_numbers(result)
        if numbers is None or numbers.shape != shape:
            self._remark(f"did not return {wanted}, {_MISSING}")
            return np.full(shape, np.nan)
        fits = np.abs(numbers) < _LARGEST
        if not fits.all():
            self._remark("gave values that are too large to draw, or `nan`")
        return np.where(fits, numbers, np.nan)

    @contextmanager
    def _time_limit(self) -> Iterator[None]:
        try:
            with time_limit():
                yield
        except TookTooLong:
            self._is_stopped, self._fault = True, f"never ended, {_MISSING}"
        except KeyboardInterrupt:
            self._is_stopped, self._fault = True, f"was stopped before it ended, {_MISSING}"
            raise Interrupted(
                f"{self.name} was stopped before it ended.\n{ENDLESS_LOOP_ADVICE}"
            ) from None

    def _remark(self, fault: str) -> None:
        self._fault = self._fault or fault


def notes(answers: Sequence[Answer]) -> list[str]:
    """What to say above a figure that draws `answers`."""
    if names := dict.fromkeys(name for answer in answers for name in answer.redefined()):
        listed = " and ".join(f"`{name}`" for name in names)
        return [f"You have changed {listed} since this figure was drawn. Run this cell again."]
    # One answer may feed another, so a right one is not blamed for what a wrong one gave it.
    blamed = [answer for answer in answers if not answer.is_right] or answers
    return [answer.note for answer in blamed if answer.note]


def _definitions(function: Callable[..., Any]) -> dict[str, CodeType]:
    """The code of `function`, and of the notebook's functions that it reaches, by name."""
    if not isinstance(function, FunctionType):
        return {}
    found: dict[str, CodeType] = {}
    waiting: list[str | CodeType] = [function.__code__]
    if function.__globals__.get(function.__name__) is function:
        waiting = [function.__name__]
    while waiting:
        item = waiting.pop()
        if isinstance(item, CodeType):
            waiting += [*item.co_names, *(c for c in item.co_consts if isinstance(c, CodeType))]
        elif item not in found and isinstance(own := function.__globals__.get(item), FunctionType):
            found[item] = own.__code__
            waiting += [own.__code__] if own.__globals__ is function.__globals__ else []
    return found
