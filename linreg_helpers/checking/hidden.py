"""The block that holds hidden tests, and lets nothing but its label out."""

import zlib
from collections.abc import Callable
from types import TracebackType
from typing import Any, Self

import numpy as np

from linreg_helpers.checking.attempt import Printed, attempt, quietly
from linreg_helpers.checking.exercise import Case
from linreg_helpers.checking.values import RTOL, Array, as_numbers
from linreg_helpers.verdict import CalmError


class HiddenTestFailed(CalmError, AssertionError):
    def __init__(self, label: str) -> None:
        super().__init__(f"A hidden test failed: {label}.")


class Stop(BaseException):
    """The answer's process is gone. No check may take this for a wrong answer."""


class HiddenTest:
    """`with check.hidden("what is tested") as test:`"""

    def __init__(self, label: str) -> None:
        self.label = label
        self.rng = np.random.default_rng(zlib.crc32(label.encode()))
        self._quiet = quietly(Printed(limit=0))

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

    def expect(
        self, answer: Callable[..., Any], *args: Any, gives: Any, rtol: float = RTOL
    ) -> None:
        """Fail unless `answer(*args)` returns `gives` and leaves its arguments as they were."""
        if not attempt(answer, Case(*args, expected=gives), rtol).passed:
            raise AssertionError

    def call(self, answer: Callable[..., Any], *args: Any) -> Array:
        """`answer(*args)` as an array, for a test of a property rather than of a value."""
        tried = attempt(answer, Case(*args, expected=0))
        numbers = as_numbers(tried.value)
        if numbers is None or tried.changed is not None:
            raise AssertionError
        return numbers
