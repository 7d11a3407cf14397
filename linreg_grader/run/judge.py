"""Run a lesson's test cells, visible and hidden, against answers that live in another process.

An exercise's tests run here, in the judge. Any other test runs in that process: see live.py.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from linreg_grader.model import Record
from linreg_grader.run.live import LiveJudge, ModelRun, prove
from linreg_grader.run.proxy import Proxy
from linreg_grader.run.sandbox.wire import MessagePack
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, Task
from linreg_helpers.notebook.process.client import StudentProcess
from linreg_helpers.notebook.process.launcher import Launcher
from linreg_helpers.notebook.process.limits import MEGABYTE, RunLimits
from linreg_helpers.notebook.protocol import Failure, ProcessLost, lost
from linreg_helpers.notebook.rebuild import Rebuilt, rebuild
from linreg_helpers.notebook.runner import CouldNotRun, Runner
from linreg_helpers.notebook.saved import SavedCell
from linreg_helpers.notebook.session import Connect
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
    model: ModelRun = ModelRun(),  # noqa: B008
    files: Mapping[str, bytes] | None = None,
) -> Record:
    """A verdict for each task. `files` came with the notebook, and the course's replace them."""
    runner = _Judge(lesson, rebuilt, _connector(launcher, limits, lesson, files or {}), model)
    verdicts = runner.run(skip=model.errors)
    for name, error in model.errors.items():
        message = f"The model answer fails its own test. {error}"
        verdicts[name] = Verdict(Status.COURSE_ERROR, message, answer=rebuilt.answers[name])
    hit_limit = model.hit_limit or runner.hit_limit
    return Record(verdicts, rebuilt.repairs, hit_limit, notes=tuple(runner.live.notes()))


def prove_lesson(lesson: Lesson, launcher: Launcher, limits: RunLimits) -> ModelRun:
    """Run the model answers, before any student is blamed for what they cannot do either."""
    cells = [SavedCell(c.cell_type, c.full_source, c.id, c.grade_id) for c in lesson.cells]
    runner = _Judge(lesson, rebuild(lesson, cells), _connector(launcher, limits, lesson, {}), None)
    try:
        verdicts = runner.run()
    except CouldNotRun as error:
        raise LinregError(
            f"The model answers of {lesson.name} could not be run: {error}."
        ) from None
    model = prove(runner.live, verdicts)
    errors = {
        task.name: verdicts[task.name].message
        for task in lesson.exercises
        if verdicts[task.name].status is not Status.PASSED
    }
    return replace(model, errors=model.errors | errors, hit_limit=runner.hit_limit)


def _connector(
    launcher: Launcher, limits: RunLimits, lesson: Lesson, own_files: Mapping[str, bytes]
) -> Connect:
    # A student's file may also stand where the course, or another of their files, has a folder.
    folders = {
        str(up) for name in (*lesson.files, *own_files) for up in PurePosixPath(name).parents
    }
    files: dict[str, Path | bytes] = {
        name: content
        for name, content in own_files.items()
        if name not in folders
        and lesson.files.keys().isdisjoint(map(str, PurePosixPath(name).parents))
    }
    files |= lesson.files

    def start(preload: Sequence[str]) -> StudentProcess:
        process = connect(launcher, limits, preload)
        try:
            process.give(files)
        except BaseException:
            process.stop()
            raise
        return process

    return start


def connect(launcher: Launcher, limits: RunLimits, preload: Sequence[str] = ()) -> StudentProcess:
    return StudentProcess(launcher, MessagePack(limits.output_mb * MEGABYTE), limits, preload)


class _Judge(Runner):
    """Runs the tests in this process, out of the student's reach."""

    def __init__(self, lesson: Lesson, rebuilt: Rebuilt, connect: Connect, model: ModelRun | None):
        super().__init__(lesson, rebuilt, connect)
        self._model = model

    @property
    def hit_limit(self) -> bool:
        return bool(self.session.losses) or any(one.loss for one in self.live.outcomes.values())

    def run_in_order(self) -> dict[str, Verdict]:
        self.live = LiveJudge(self.lesson, self.rebuilt, self._connect, self._model)
        return self.live.run()

    def verdicts(self, tasks: Sequence[Task]) -> dict[str, Verdict]:
        self._tests = TestCells(self.setup if self.lesson.exercises else ())
        self._after_visible: dict[str, dict[str, Any]] = {}
        verdicts = super().verdicts(tasks)
        # Hidden tests run last, so that no diagnosis can repeat one of their inputs.
        for task in tasks:
            verdict = verdicts[task.name]
            if task.written and (output := self.live.output(task)):
                verdicts[task.name] = replace(verdict, output=output)
            elif task.is_exercise and verdict.status is Status.PASSED and task.graded.secret:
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
