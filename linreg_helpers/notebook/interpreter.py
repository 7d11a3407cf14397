"""Hold a student's code, and answer the runner's requests about it with plain data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from linreg_helpers.checking.answer_code import names_used
from linreg_helpers.checking.calls import Raised, quietly
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.checking.values import plain
from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook.cells import Cells
from linreg_helpers.notebook.kernel import Kernel
from linreg_helpers.notebook.protocol import Caution, CellRequest, Request
from linreg_helpers.notebook.testcells import TestCells, environment
from linreg_helpers.plots import NO_FIGURES
from linreg_helpers.verdict import Status, Verdict

_IMPORT_ADVICE = "Use only the packages that the lesson imports, and check the name's spelling."


class Interpreter:
    kernel_class: Callable[..., Kernel] = Kernel

    def __init__(self, names: dict[str, Any]) -> None:
        """The student's cells will run with `names` as their globals."""
        self._names = names
        self._tests: TestCells | None = None
        self._last_error: BaseException | None = None

    def handle(self, request: Request) -> Any:
        verb, *arguments = request
        return getattr(self, f"on_{verb}")(*arguments)

    def on_begin_in_order(self, *options: Any) -> None:
        self._kernel = self.kernel_class(self._names, *options)

    def on_cell(self, *cell: Any) -> dict[str, Any]:
        return self._kernel.run(CellRequest(*cell))

    def on_begin(self, exercises: list[str]) -> None:
        self._exercises = exercises
        self._cells = Cells(self._names, exercises)

    def on_run(self, tests_above: list[str], source: str, from_course: bool, caution: int) -> Any:
        self._cells.reach_tests(tests_above)
        raised = self._cells.run(source, from_course, Caution(caution))
        return raised and astuple(raised)

    def on_end(self, tests_above: list[str]) -> dict[str, str]:
        self._cells.reach_tests(tests_above)
        return {exercise: self._cells.state(exercise).value for exercise in self._exercises}

    def on_test(self, exercise: str, setup: list[str], source: str) -> Any:
        self._tests = self._tests or TestCells(setup)
        answers = {name: self.answer(exercise, name) for name in self._exercises}
        return self._tests.run_visible(source, answers)

    def on_diagnose(self, exercise: str, name: str, symptom_only: bool) -> list[str]:
        answer = self._cells.answer(exercise, name)
        if raised := self._cells.failed_import(self._last_error):
            message = f"`{name}` needs an import that raised {raised.with_line()}"
            verdict = Verdict(Status.FAILED, message, _IMPORT_ADVICE)
        elif self._last_error and not isinstance(self._last_error, Exception | SystemExit):
            raised = Raised.from_exception(self._last_error)
            verdict = Verdict(Status.FAILED, f"`{name}` raised {raised.with_line()}")
        elif symptom_only:
            # A partial has no source, so no edits of the answer are tried.
            seen = diagnose(all_exercises()[name], partial(answer))
            verdict = Verdict(seen.status, seen.message)
        else:
            verdict = diagnose(all_exercises()[name], answer)
        return [verdict.status.value, verdict.message, verdict.advice, verdict.mistake]

    def on_names_used(self, exercise: str, name: str) -> list[str]:
        return sorted(names_used(self._cells.answer(exercise, name)))

    def answer(self, exercise: str, name: str) -> Callable[..., Any]:
        """Stands for the answer `name` in `exercise`'s test."""

        def answer(*args: Any, **kwargs: Any) -> Any:
            value, raised = self.call(exercise, name, args, kwargs)
            if raised:
                raise raised.as_exception()
            return value

        vars(answer)["names_used"] = partial(self.on_names_used, exercise, name)
        return answer

    def call(
        self, exercise: str, name: str, args: Sequence[Any], kwargs: Mapping[str, Any] = {}
    ) -> tuple[Any, Raised | None]:
        """Call the answer `name` from `exercise`'s test. Returns its result or its error."""
        self._last_error = None
        try:
            return plain(self._cells.answer(exercise, name)(*args, **kwargs)), None
        except MemoryError:
            raise
        except BaseException as error:
            self._last_error = error
            return None, self._cells.failed_import(error) or Raised.from_exception(error)


class InProcess:
    """A connection that needs no process and no thread, and so enforces no limit."""

    def __init__(self, preload: Sequence[str] = ()) -> None:
        self._interpreter = Interpreter({"__name__": "__main__"})

    def send(self, requests: Sequence[Request]) -> Iterator[Any]:
        for request in requests:
            with environment({NO_FIGURES: "1"}), quietly(), np.errstate(all="ignore"):
                reply = self._interpreter.handle(request)
            yield reply

    def restart_clock(self) -> None:
        """There is no clock."""

    def stop(self) -> None:
        """There is no process."""
