"""Run a lesson's test cells, as they are, against answers that live in another process."""

import os
import random
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from linreg_grader.limits import Limits
from linreg_grader.run.proxy import Proxy
from linreg_grader.run.record import Record
from linreg_grader.run.sandbox.launchers import Launcher
from linreg_grader.run.sandbox.process import Gone, Killed
from linreg_grader.run.session import Session
from linreg_helpers.checking.attempt import Printed, Raised, quietly
from linreg_helpers.checking.diagnose import passes
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.exercises import all_exercises, check
from linreg_helpers.notebook.lesson import Lesson, Role, Task
from linreg_helpers.notebook.matching import defined_names
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.plots import NO_FIGURES
from linreg_helpers.verdict import CheckFailed, Status, Verdict

_TRIES = 10
_HIDDEN_ADVICE = (
    "It passes the visible check, but not the same task on other data. Look for a size or a value "
    "that is typed in, and reread what the exercise says about shapes and special cases."
)
_LOSS_ADVICE = {
    Status.TIMED_OUT: "Look for a loop whose condition never becomes false.",
    Status.CRASHED: "Look for a list or an array that grows without end, or a call to `exit`.",
}
NO_TRACE = "The file has no trace of this exercise, so a person will look at it."


class CouldNotRun(Exception):
    """The grader's own machinery failed, through no fault of the notebook."""


def judge(
    lesson: Lesson, rebuilt: Rebuilt, launcher: Launcher, limits: Limits, skip: Collection[str] = ()
) -> Record:
    """An verdict for every task but those in `skip`.

    A process that something else killed costs time, never a mark: the notebook is run again.
    """
    # Checks raise instead of showing a card, and course cells draw nothing.
    switches = {"NBGRADER_EXECUTION": "autograde", NO_FIGURES: "1"}
    added = switches.keys() - os.environ.keys()
    os.environ.update({name: switches[name] for name in added})
    try:
        for _ in range(_TRIES):
            with closing(Session(lesson, rebuilt, launcher, limits)) as session:
                try:
                    with quietly(Printed(limit=0)):
                        verdicts = _Trial(lesson, rebuilt, session).verdicts(skip)
                except (ConnectionError, Gone, Killed) as error:
                    cause = error
                    continue
            return Record(verdicts, rebuilt.repairs, hit_limit=bool(session.losses))
        raise CouldNotRun(str(cause))
    finally:
        for name in added:
            del os.environ[name]


class _Checks:
    """Stands in for `check`: the judge decides, and the student's process explains."""

    def __getattr__(self, name: str) -> Any:
        def run(answer: Any) -> None:
            if not isinstance(answer, Proxy):
                getattr(check, name)(answer)
            elif not passes(all_exercises()[name], answer):
                raise CheckFailed(answer.diagnose(name))

        return run if name in all_exercises() else getattr(check, name)


class _Trial:
    """One run of a lesson's tests."""

    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, session: Session) -> None:
        self._lesson, self._rebuilt, self._session = lesson, rebuilt, session
        self._namespace = {**_course_names(lesson), "check": _Checks()}
        self._after_visible: dict[str, dict[str, Any]] = {}

    def verdicts(self, skip: Collection[str]) -> dict[str, Verdict]:
        tasks = [task for task in self._lesson.tasks if task.name not in skip]
        verdicts = {task.name: self._visible(task) for task in tasks}
        # Only now, so that no hidden input can be kept and then shown by a visible check.
        for task in tasks:
            if verdicts[task.name].status is Status.PASSED and task.graded.secret:
                verdicts[task.name] = self._run_test(task, hidden=True)
        answers = self._rebuilt.answers
        return {name: replace(one, answer=answers[name]) for name, one in verdicts.items()}

    def _visible(self, task: Task) -> Verdict:
        is_attempted = bool(self._rebuilt.answers[task.name])
        if task.written and is_attempted:
            return Verdict(Status.NEEDS_REVIEW)
        if task.name in self._rebuilt.untraced:
            return Verdict(Status.NEEDS_REVIEW, message=NO_TRACE)
        return Verdict(Status.NOT_ATTEMPTED) if task.written else self._run_test(task, hidden=False)

    def _run_test(self, task: Task, hidden: bool) -> Verdict:
        proxies = {t.name: Proxy(self._session, task.name, t.name) for t in self._lesson.exercises}
        # Hidden tests run later, but see the variables that their own cell left.
        self._namespace.update(self._after_visible.get(task.name, {}), **proxies)
        source = task.graded.secret if hidden else task.graded.source
        self._session.prepare()
        if not hidden and (state := self._session.states.get(task.name)) != "defined":
            return self._undefined(task, is_blank=state == "blank")
        try:
            if "random" in source:
                random.seed(0)
                np.random.seed(0)
            exec(_compiled(source), self._namespace)
        except Gone as gone:
            return _lost(gone, hidden)
        except (Killed, KeyboardInterrupt):
            raise
        except BaseException as error:  # what `pytest.raises` fails with is no Exception
            return _hidden_failure(error) if hidden else _visible_failure(error)
        finally:
            for proxy in proxies.values():
                proxy.undo_changes()
        self._after_visible[task.name] = dict(self._namespace)
        return Verdict(Status.PASSED)

    def _undefined(self, task: Task, is_blank: bool) -> Verdict:
        for step in self._session.steps:
            own, problem = step.placed.own, step.problem
            is_answer = own and task.name in defined_names(own.source)
            if problem and (is_answer or (step.placed.course is task.answer and not is_blank)):
                return _lost(problem, False) if isinstance(problem, Gone) else _broken(problem)
        if is_blank or not self._rebuilt.answers[task.name]:
            return Verdict(Status.NOT_ATTEMPTED)
        return Verdict(
            Status.FAILED,
            mistake="function_missing",
            message=f"The notebook defines no function called `{task.name}`.",
            advice="Keep the `def` line as it was given: the tests call the function by name.",
        )


def _lost(gone: Gone, hidden: bool) -> Verdict:
    # How it ended is the student's to choose, and could spell out a hidden input.
    how = "did not get to the end of a hidden test" if hidden else gone
    return Verdict(gone.status, message=f"Your code {how}.", advice=_LOSS_ADVICE[gone.status])


def _broken(raised: Raised) -> Verdict:
    is_syntax = raised.kind in ("SyntaxError", "IndentationError", "TabError")
    return Verdict(
        Status.FAILED,
        mistake="syntax_error" if is_syntax else "",
        message=f"The cell itself raised {raised.with_line()}",
        advice="The function was never defined. Run its cell, and mend what Python reports.",
    )


def _visible_failure(error: BaseException) -> Verdict:
    if not isinstance(error, CheckFailed):
        return Verdict(Status.FAILED, message=f"The test raised `{Raised.from_exception(error)}`")
    return error.verdict


def _hidden_failure(error: BaseException) -> Verdict:
    message = str(error) if isinstance(error, HiddenTestFailed) else "A hidden test failed."
    return Verdict(Status.FAILED, message=message, advice=_HIDDEN_ADVICE)


@lru_cache(maxsize=1024)
def _compiled(source: str) -> CodeType:
    return compile(source, "<test>", "exec", optimize=0)  # -O would drop every `assert`


@lru_cache(maxsize=64)
def _course_names(lesson: Lesson) -> dict[str, Any]:
    """What the lesson's own cells define. One that fails shows up in the tests that need it."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for cell in lesson.cells:
        if cell.role is Role.SETUP:
            lines = [line for line in cell.source.split("\n") if not line.startswith(("%", "!"))]
            with suppress(Exception):
                exec("\n".join(lines), namespace)
    return namespace
