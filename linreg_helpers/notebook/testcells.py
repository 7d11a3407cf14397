"""Run a lesson's test cells in a namespace of their own, which no student's cell can rebind."""

import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from types import CodeType
from typing import Any

import numpy as np

from linreg_helpers.checking.calls import Raised, quietly
from linreg_helpers.checking.diagnose import passes
from linreg_helpers.checking.hidden import Stop
from linreg_helpers.exercises import all_exercises, check
from linreg_helpers.notebook.protocol import Failure
from linreg_helpers.plots import NO_FIGURES
from linreg_helpers.verdict import CheckFailed

Answers = Mapping[str, Callable[..., Any]]


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set those of `variables` that are not set already."""
    added = [name for name in variables if name not in os.environ]
    os.environ.update({name: variables[name] for name in added})
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


class _WrongAnswer(AssertionError):
    """Its argument is the exercise's name."""


class _CheckWithoutDiagnosis:
    """Stands in for `check`, so that the search for a cause has no share in a test's time."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers

    def __getattr__(self, name: str) -> Any:
        return partial(self._check, name) if name in all_exercises() else getattr(check, name)

    def _check(self, name: str, answer: Any) -> None:
        if answer is not self._answers.get(name):
            getattr(check, name)(answer)
        elif not passes(all_exercises()[name], answer):
            raise _WrongAnswer(name)


class TestCells:
    def __init__(self, setup: Sequence[str]) -> None:
        """`setup` holds the source of the course's cells that define what the tests use."""
        self.names = dict(_course_names(tuple(setup)))

    def run(self, source: str, answers: Answers) -> BaseException | None:
        """Return what the test raised, if anything."""
        self.names.update(answers, check=_CheckWithoutDiagnosis(answers))
        if "random" in source:
            random.seed(0)
            np.random.seed(0)
        # With the first variable, a `check` that the test imports itself raises when it fails.
        variables = {"NBGRADER_EXECUTION": "autograde", NO_FIGURES: "1"}
        try:
            with environment(variables), quietly():
                exec(_compiled(source), self.names)
        except (Stop, KeyboardInterrupt):
            raise
        except BaseException as error:  # `pytest.raises` fails with a BaseException
            return error
        return None

    def run_visible(self, source: str, answers: Answers) -> Failure | None:
        match error := self.run(source, answers):
            case None:
                return None
            case _WrongAnswer():
                return Failure(exercise=str(error))
            case CheckFailed():
                return Failure(message=str(error))
        return Failure(message=f"The test raised `{Raised.from_exception(error)}`")


@lru_cache(maxsize=1024)
def _compiled(source: str) -> CodeType:
    return compile(source, "<test>", "exec", optimize=0)  # -O would drop every `assert`


@lru_cache(maxsize=64)
def _course_names(setup: tuple[str, ...]) -> dict[str, Any]:
    """A cell that fails here shows up in the tests that need it."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for source in setup:
        lines = [line for line in source.split("\n") if not line.startswith(("%", "!"))]
        with suppress(Exception), environment({NO_FIGURES: "1"}), quietly():
            exec("\n".join(lines), names)
    return names
