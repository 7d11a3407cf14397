"""Run a lesson's test cells, visible and hidden, against answers that live in another process."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from linreg_grader.model import Record
from linreg_grader.run.proxy import Proxy
from linreg_grader.run.sandbox.wire import MessagePack
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.notebook.lesson import Lesson, Task
from linreg_helpers.notebook.process.client import StudentProcess
from linreg_helpers.notebook.process.launcher import Launcher
from linreg_helpers.notebook.process.limits import MEGABYTE, RunLimits
from linreg_helpers.notebook.protocol import Failure, ProcessLost
from linreg_helpers.notebook.rebuild import Rebuilt
from linreg_helpers.notebook.runner import Runner, lost
from linreg_helpers.notebook.testcells import TestCells
from linreg_helpers.verdict import Status, Verdict

_HIDDEN_ADVICE = (
    "It passes the visible check, but not the same task on other data. Look for a size or a value "
    "that is typed in."
)


def judge(
    lesson: Lesson,
    rebuilt: Rebuilt,
    launcher: Launcher,
    limits: RunLimits,
    skip: Collection[str] = (),
) -> Record:
    """A verdict for each task but those in `skip`."""
    runner = _Judge(lesson, rebuilt, partial(connect, launcher, limits))
    verdicts = runner.run(skip)
    return Record(verdicts, rebuilt.repairs, hit_limit=bool(runner.session.losses))


def connect(launcher: Launcher, limits: RunLimits, preload: Sequence[str] = ()) -> StudentProcess:
    return StudentProcess(launcher, MessagePack(limits.output_mb * MEGABYTE), limits, preload)


class _Judge(Runner):
    """Runs the tests in this process, out of the student's reach."""

    def verdicts(self, tasks: Sequence[Task]) -> dict[str, Verdict]:
        self._tests = TestCells(self.setup)
        self._after_visible: dict[str, dict[str, Any]] = {}
        verdicts = super().verdicts(tasks)
        # Hidden tests run last, so that no diagnosis can repeat one of their inputs.
        for task in tasks:
            if verdicts[task.name].status is Status.PASSED and task.graded.secret:
                verdicts[task.name] = self._run_hidden_test(task)
        return verdicts

    def run_visible_test(self, task: Task) -> Failure | None:
        with self._proxies(task) as answers:
            failure = self._tests.run_visible(task.graded.source, answers)
        self._after_visible[task.name] = dict(self._tests.names)
        return failure

    def _run_hidden_test(self, task: Task) -> Verdict:
        # A hidden test sees the variables that the visible part of its cell left.
        self._tests.names.update(self._after_visible[task.name])
        self.session.prepare(task.name)
        try:
            with self._proxies(task) as answers:
                error = self._tests.run(task.graded.secret, answers)
        except ProcessLost as loss:
            # The student's code chooses how it ends, and could spell out a hidden input that way.
            return lost(loss.status, "did not get to the end of a hidden test")
        if error is None:
            return Verdict(Status.PASSED)
        message = str(error) if isinstance(error, HiddenTestFailed) else "A hidden test failed."
        return Verdict(Status.FAILED, message, _HIDDEN_ADVICE)

    @contextmanager
    def _proxies(self, task: Task) -> Iterator[dict[str, Proxy]]:
        proxies = {t.name: Proxy(self.session, task.name, t.name) for t in self.lesson.exercises}
        try:
            yield proxies
        finally:
            for proxy in proxies.values():
                proxy.undo_changes()
