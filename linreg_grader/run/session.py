"""A student's notebook, running in a process of its own that is replaced whenever it is lost."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from linreg_grader.limits import Limits
from linreg_grader.run.sandbox.launchers import Launcher
from linreg_grader.run.sandbox.process import Gone, StudentProcess
from linreg_helpers.checking.attempt import Raised
from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.rebuild import Placed, Rebuilt

# Each time that this many more cells have hung or crashed, all are run with more caution.
MAX_LOST_CELLS = 5
_SKIP = 3  # the caution past those of Cells.run

# Loaded into the template when first needed, since a fork costs more the more it holds.
_SLOW_IMPORTS = {"matplotlib.pyplot": "matplotlib|pylab|seaborn", "sympy": "sympy"}


@dataclass
class Step:
    placed: Placed
    caution: int = 0  # see Cells.run; it rises each time that the cell hangs or crashes
    problem: Raised | Gone | None = None


class Session:
    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, launcher: Launcher, limits: Limits):
        self._names = [task.name for task in lesson.exercises]
        self._launcher, self._limits = launcher, limits
        self.steps = [Step(placed) for placed in rebuilt.cells if _runs(placed)]
        # The imports come first, also for a cell that the student put above them.
        setup = [s for s in self.steps if s.placed.course and s.placed.course.role is Role.SETUP]
        if setup and setup[0] is not self.steps[0]:
            self.steps.insert(0, Step(setup[0].placed))
        code = "\n".join(step.placed.cell.source for step in self.steps)
        self._preload = [name for name, sign in _SLOW_IMPORTS.items() if re.search(sign, code)]
        self._process: StudentProcess | None = None
        self.losses: list[Gone] = []
        self.states: dict[str, str] = {}  # see Cells.states

    def prepare(self) -> None:
        """Have a process in which the notebook has run, with a full allowance of time."""
        while self._process is None:
            self._process = StudentProcess(self._launcher, self._limits, self._preload)
            self._run_cells(self._process)
        self._process.restart_clock()

    def ask(
        self,
        *request: Any,
        parse: Callable[[Any], Any] = lambda reply: reply,
        callbacks: Sequence[Callable[..., Any]] = (),
    ) -> Any:
        """Raises Gone if the process is lost, or if `parse` finds the reply malformed."""
        if self._process is None:
            raise self.losses[-1]
        try:
            reply = self._process.ask(*request, callbacks=callbacks)
            try:
                return parse(reply)
            except (TypeError, ValueError):
                self._process.reject()
        except Gone as gone:
            self._process = None
            self.losses.append(gone)
            raise

    def close(self) -> None:
        if self._process:
            self._process.stop()

    def _run_cells(self, process: StudentProcess) -> None:
        self.ask("begin", self._names)
        least_caution = sum(step.caution > 0 for step in self.steps) // MAX_LOST_CELLS
        last_run = self.steps[0]
        tests: list[str] = []  # passed since the last request, and sent with the next
        try:
            for step in self.steps:
                course, own = step.placed.course, step.placed.own
                process.restart_clock()
                if course and course.role is Role.TEST:
                    tests.append(course.grade_id.removesuffix("_test"))
                elif (caution := max(step.caution, least_caution if own else 0)) < _SKIP:
                    last_run = step
                    cell = step.placed.cell.source, own is None, caution
                    raised = self.ask("run", tests, *cell, parse=parse_raised)
                    step.problem, tests = step.problem or raised, []
            self.states = self.ask("end", tests, parse=_parse_states)
        except Gone as gone:
            last_run.caution += 1
            last_run.problem = gone


def parse_raised(reply: Any) -> Raised | None:
    return None if reply is None else Raised(*(str(part)[:300] for part in reply))


def _parse_states(reply: Any) -> dict[str, str]:
    return {str(name): str(state) for name, state in dict(reply).items()}


def _runs(placed: Placed) -> bool:
    if placed.cell.cell_type != "code" or not placed.cell.source.strip():
        return False
    return placed.course is None or placed.course.role is not Role.DISPLAY
