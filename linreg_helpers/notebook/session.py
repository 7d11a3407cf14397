"""Keep a student's notebook running, in a new interpreter each time that one is lost."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from linreg_helpers.checking.calls import Raised
from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.protocol import (
    MALFORMED_REPLY,
    AnswerState,
    Caution,
    Connection,
    ProcessLost,
    Request,
)
from linreg_helpers.notebook.pruning import skippable_cells
from linreg_helpers.notebook.rebuild import Placed, Rebuilt
from linreg_helpers.verdict import Status

Reply = TypeVar("Reply")
# Starts an interpreter, with the given modules imported before any clock runs.
Connect = Callable[[Sequence[str]], Connection]

# Each time that this many more cells have hung or crashed, all cells run with more caution.
MAX_LOST_CELLS = 5
# Slow imports, each with a pattern for the code that needs it.
_SLOW_IMPORTS = {"matplotlib.pyplot": "matplotlib|pylab|seaborn", "sympy": "sympy"}


@dataclass
class Step:
    placed: Placed
    losses: int = 0  # how often the cell has hung or crashed
    problem: Raised | ProcessLost | None = None

    @property
    def role(self) -> Role | None:
        return self.placed.course.role if self.placed.course else None

    @property
    def is_optional(self) -> bool:
        """Whether it need run only if an answer depends on it."""
        if self.role is Role.SETUP:
            return "import" not in self.placed.cell.source
        return self.role not in (Role.ANSWER, Role.TEST)

    @property
    def tested_exercise(self) -> str:
        course = self.placed.course
        return course.grade_id.removesuffix("_test") if course and self.role is Role.TEST else ""


class Session:
    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, connect: Connect) -> None:
        self._exercises = [task.name for task in lesson.exercises]
        self._connect = connect
        self.steps = _steps(lesson, rebuilt)
        code = "\n".join(step.placed.cell.source for step in self.steps)
        self._preload = [name for name, sign in _SLOW_IMPORTS.items() if re.search(sign, code)]
        self._connection: Connection | None = None
        self._steps_run = 0
        self._states: dict[str, AnswerState] | None = None
        self.losses: list[ProcessLost] = []

    def prepare(self, exercise: str) -> AnswerState:
        """Get ready for a test of `exercise`, with the full time limit."""
        if self._states is None:
            self._states = self._run_first(len(self.steps))
        state, count = self._states.get(exercise, AnswerState.MISSING), len(self.steps)
        if state is AnswerState.STATEFUL:
            # Changes made in place cannot be undone, so the notebook runs again up to the test.
            count = [step.tested_exercise for step in self.steps].index(exercise) + 1
        if self._connection is None or self._steps_run != count:
            self._run_first(count)
        assert self._connection is not None
        self._connection.restart_clock()
        return state

    def ask(self, request: Request, parse: Callable[[Any], Reply]) -> Reply:
        """Raises ProcessLost if the process is lost, or if `parse` finds the reply malformed."""
        if self._connection is None:
            raise self.losses[-1]
        return self._receive(self._connection.send([request]), parse)

    def close(self) -> None:
        if self._connection:
            self._connection.stop()
            self._connection = None

    def _receive(self, replies: Iterator[Any], parse: Callable[[Any], Reply]) -> Reply:
        try:
            reply = next(replies)
            try:
                return parse(reply)
            except (TypeError, ValueError):
                raise ProcessLost(Status.CRASHED, MALFORMED_REPLY) from None
        except ProcessLost as loss:
            self.close()
            self.losses.append(loss)
            raise

    def _run_first(self, count: int) -> dict[str, AnswerState]:
        """Run `count` steps in a new interpreter, and start again while a cell loses it."""
        self.close()
        while True:
            steps, requests = self._plan(count)
            self._connection = connection = self._connect(self._preload)
            replies, step = connection.send(requests), self.steps[0]
            try:
                self._receive(replies, parse_raised)  # the reply to "begin"
                for step in steps:
                    raised = self._receive(replies, parse_raised)
                    step.problem = step.problem or raised
                    connection.restart_clock()
                self._steps_run = count
                return self._receive(replies, _parse_states)
            except ProcessLost as loss:
                step.losses += 1
                step.problem = loss

    def _plan(self, count: int) -> tuple[list[Step], list[Request]]:
        """The steps to run, and a request for each between "begin" and "end"."""
        least_caution = sum(step.losses > 0 for step in self.steps) // MAX_LOST_CELLS
        steps: list[Step] = []
        requests: list[Request] = [["begin", self._exercises]]
        tests_above: list[str] = []
        for step in self.steps[:count]:
            own = step.placed.own
            if step.tested_exercise:
                tests_above.append(step.tested_exercise)
            elif (caution := max(step.losses, least_caution if own else 0)) < Caution.NOTHING:
                steps.append(step)
                requests.append(["run", tests_above, step.placed.cell.source, not own, caution])
                tests_above = []
        return steps, [*requests, ["end", tests_above]]


def parse_raised(reply: Any) -> Raised | None:
    return None if reply is None else Raised(*(str(part)[:300] for part in reply))


def _parse_states(reply: Any) -> dict[str, AnswerState]:
    return {str(name): AnswerState(str(state)) for name, state in dict(reply).items()}


def _steps(lesson: Lesson, rebuilt: Rebuilt) -> list[Step]:
    steps = [Step(placed) for placed in rebuilt.cells if _runs(placed, lesson)]
    # The imports come first, also for a cell that the student put above them.
    setup = [step for step in steps if step.role is Role.SETUP]
    if setup and setup[0] is not steps[0]:
        steps.insert(0, Step(setup[0].placed))
    sources = ["" if step.tested_exercise else step.placed.cell.source for step in steps]
    required = [at for at, step in enumerate(steps) if not step.is_optional]
    skippable = skippable_cells(sources, required, [task.name for task in lesson.exercises])
    return [step for at, step in enumerate(steps) if at not in skippable]


def _runs(placed: Placed, lesson: Lesson) -> bool:
    course = placed.course
    if course and course.role is Role.TEST:
        return any(task.graded is course for task in lesson.exercises)
    if placed.cell.cell_type != "code" or not placed.cell.source.strip():
        return False
    return course is None or course.role is not Role.DISPLAY
