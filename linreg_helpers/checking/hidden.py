"""The `with` block around hidden tests. A failure reveals only the block's label."""

import builtins
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, TracebackType
from typing import Any, Self

import numpy as np

from linreg_helpers.checking.calls import quietly, solves_all, try_case
from linreg_helpers.checking.draw import ORDINARY, REGIMES
from linreg_helpers.checking.exercise import Case, Exercise
from linreg_helpers.checking.values import RTOL, Array, as_numbers
from linreg_helpers.verdict import CalmError

# An answer at the edge of the visible check's tolerance must not fall outside the hidden tests'.
_SLACK = 10
_MAX_STEPS = 30  # the visible check has already paid for a long run


class HiddenTestFailed(CalmError, AssertionError):
    def __init__(self, label: str) -> None:
        super().__init__(f"A hidden test failed: {label}.")


class Stop(BaseException):
    """The answer's process is gone. No check may take this for a wrong answer."""


class HiddenTest:
    """`with check.hidden("what is tested") as test:`"""

    def __init__(self, label: str, exercises: Mapping[str, Exercise]) -> None:
        self.label = label
        self._exercises = exercises
        self._quiet = quietly()

    @cached_property
    def rng(self) -> "np.random.Generator":
        return np.random.default_rng(zlib.crc32(self.label.encode()))

    def __enter__(self) -> Self:
        self._quiet.__enter__()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._quiet.__exit__(None, None, None)
        # KeyboardInterrupt included: that is how nbgrader ends a cell that takes too long.
        if error is not None and not isinstance(error, Stop):
            raise HiddenTestFailed(self.label) from None

    def compare(self, name: str, answer: Callable[..., Any], oracle: Callable[..., Any]) -> None:
        """Fail unless `answer` agrees with `oracle` on other numbers from the exercise's `inputs`.

        Where many results are right, `oracle(got, *args)` says whether `got` is one.
        """
        if not solves_all(answer, hidden_cases(self._exercises[name], self.label, oracle.__code__)):
            raise AssertionError

    def expect(
        self, answer: Callable[..., Any], *args: Any, gives: Any, rtol: float = RTOL
    ) -> None:
        """Fail unless `answer(*args)` returns `gives` and leaves its arguments as they were."""
        if not try_case(answer, Case(*args, expected=gives, rtol=rtol)).passed:
            raise AssertionError

    def call(self, answer: Callable[..., Any], *args: Any) -> Array:
        """`answer(*args)` as an array, for a test of a property rather than of a value."""
        tried = try_case(answer, Case(*args, expected=0))
        numbers = as_numbers(tried.value)
        if numbers is None or tried.changed is not None:
            raise AssertionError
        return numbers


@lru_cache(maxsize=256)
def hidden_cases(exercise: Exercise, label: str, oracle_code: CodeType) -> list[Case]:
    # The oracle sees `np` alone: no student's variable can sway it, so its results can be kept.
    oracle = FunctionType(oracle_code, {"np": np, "__builtins__": builtins})
    drawn = [(args, ORDINARY) for args in exercise.draw(ORDINARY, seed=label)]
    for regime in (replace(one, steps=min(one.steps, _MAX_STEPS)) for one in REGIMES):
        drawn += [(args, regime) for args in exercise.draw(regime, variant=label)]
    if exercise.accepts:
        return [Case(*args, expected=exercise.results[0], test=oracle) for args, _ in drawn]
    rtol = _SLACK * exercise.rtol
    return [Case(*args, expected=oracle(*args), rtol=rtol, regime=regime) for args, regime in drawn]
