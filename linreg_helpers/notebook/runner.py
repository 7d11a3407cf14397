"""The one runner of a notebook's visible checks. The grader's judge extends it."""

import re
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from linreg_helpers.checking.calls import Raised
from linreg_helpers.notebook.in_order import InOrder
from linreg_helpers.notebook.lesson import Lesson, Role, Task
from linreg_helpers.notebook.matching import defined_names
from linreg_helpers.notebook.protocol import (
    NO_TRACE,
    AnswerState,
    Failure,
    ProcessKilled,
    ProcessLost,
    lost,
)
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.notebook.session import Connect, Session
from linreg_helpers.verdict import Status, Verdict

_MAX_RUNS = 10
_MAX_TEXT = 2_000


class CouldNotRun(Exception):
    """The runner's own machinery failed, through no fault of the notebook."""


class Runner:
    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, connect: Connect) -> None:
        self.lesson, self.rebuilt, self._connect = lesson, rebuilt, connect
        self.setup = [cell.source for cell in lesson.cells if cell.role is Role.SETUP]

    def run(self, skip: Collection[str] = ()) -> dict[str, Verdict]:
        """A verdict for each task but those in `skip`.

        If something else kills the student's process, the whole notebook runs again.
        """
        tasks = [task for task in self.lesson.tasks if task.name not in skip]
        for _ in range(_MAX_RUNS):
            with closing(Session(self.lesson, self.rebuilt, self._connect)) as self.session:
                try:
                    verdicts = self.verdicts(tasks)
                except (ConnectionError, ProcessKilled) as error:
                    cause = error
                    continue
            answers = self.rebuilt.answers
            return {name: replace(one, answer=answers[name]) for name, one in verdicts.items()}
        raise CouldNotRun(str(cause))

    def verdicts(self, tasks: Sequence[Task]) -> dict[str, Verdict]:
        live = self.run_in_order()
        return {task.name: live.get(task.name) or self._verdict(task) for task in tasks}

    def run_in_order(self) -> dict[str, Verdict]:
        """The verdicts that need the notebook's live objects."""
        return InOrder(self.lesson, self.rebuilt, self._connect).run()

    def run_visible_test(self, task: Task) -> Failure | None:
        request = ["test", task.name, self.setup, task.graded.source]
        return self.session.ask(request, lambda reply: reply and Failure(*reply))

    def _verdict(self, task: Task) -> Verdict:
        if task.written and (self.rebuilt.answers[task.name] or task.graded.role is Role.TASK):
            return Verdict(Status.NEEDS_REVIEW)
        if task.name in self.rebuilt.untraced:
            return Verdict(Status.NEEDS_REVIEW, NO_TRACE)
        if task.written:
            return Verdict(Status.NOT_ATTEMPTED)
        if (state := self.session.prepare(task.name)) in (AnswerState.MISSING, AnswerState.BLANK):
            return self._undefined(task, is_blank=state is AnswerState.BLANK)
        try:
            failure = self.run_visible_test(task)
        except ProcessLost as loss:
            return lost(loss.status, str(loss))
        if failure is None:
            return Verdict(Status.PASSED)
        if failure.exercise:
            return self._diagnose(task, failure.exercise)
        return Verdict(Status.FAILED, failure.message)

    def _diagnose(self, task: Task, exercise: str) -> Verdict:
        """Get the words for a failure. Each request has its own time limit."""
        for symptom_only in (False, True):
            self.session.prepare(task.name)
            with suppress(ProcessLost):
                request = ["diagnose", task.name, exercise, symptom_only]
                if verdict := self.session.ask(request, _parse_diagnosis):
                    return verdict
                break
        return Verdict(Status.FAILED, f"`{exercise}` is wrong on an example of its check.")

    def _undefined(self, task: Task, is_blank: bool) -> Verdict:
        for step in self.session.steps:
            own, problem = step.placed.own, step.problem
            is_answer = own and task.name in defined_names(own.source)
            if problem and (is_answer or (step.placed.course is task.answer and not is_blank)):
                if isinstance(problem, ProcessLost):
                    return lost(problem.status, str(problem))
                return _cell_raised(problem)
        if is_blank or not self.rebuilt.answers[task.name]:
            return Verdict(Status.NOT_ATTEMPTED)
        return Verdict(
            Status.FAILED,
            mistake="function_missing",
            message=f"The notebook defines no function called `{task.name}`.",
            advice="Keep the `def` line as it was given: the tests call the function by name.",
        )


def _parse_diagnosis(reply: Any) -> Verdict | None:
    """The student's code can forge this reply, so no status in it earns a mark."""
    status, message, advice, mistake = (str(text)[:_MAX_TEXT] for text in reply)
    if status not in (Status.FAILED, Status.NOT_ATTEMPTED) or not message:
        return None
    is_id = re.fullmatch(r"\w{1,80}", mistake, re.ASCII)
    return Verdict(Status(status), message, advice, mistake if is_id else "")


def _cell_raised(raised: Raised) -> Verdict:
    is_syntax = raised.kind in ("SyntaxError", "IndentationError", "TabError")
    return Verdict(
        Status.FAILED,
        mistake="syntax_error" if is_syntax else "",
        message=f"The cell itself raised {raised.with_line()}",
        advice="The function was never defined. Run its cell, and mend what Python reports.",
    )
