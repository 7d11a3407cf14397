"""Grading one notebook: a plain function of bytes, which any executor can run."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from linreg_grader.limits import Limits
from linreg_grader.model import Record
from linreg_grader.run.copies import notebook_copies
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_grader.similarity.traces import find_traces
from linreg_grader.store.files import Copies
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, parse_lesson
from linreg_helpers.notebook.process.launcher import Launcher, PlainLauncher
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.verdict import Status, Verdict


@dataclass(frozen=True)
class Settings:
    limits: Limits
    confined: bool = True
    secrets: tuple[Path, ...] = ()  # folders that students' code must not be able to read


def grade_notebook(
    name: str, solution: bytes, notebook: bytes, settings: Settings, stamp: str = ""
) -> tuple[Record, Copies]:
    """The record of a readable `notebook` for the lesson `name`, and its copies for nbgrader."""
    launcher = _launcher(settings)
    # Imported here, so that NumPy loads while the template does, and never in the writer.
    from linreg_grader.run.judge import judge

    lesson, course_errors, model_hit_limit = _proven_lesson(name, solution, settings)
    saved = read_cells(notebook)
    rebuilt = rebuild(lesson, saved)
    record = judge(lesson, rebuilt, launcher, settings.limits, skip=course_errors)
    record.hit_limit |= model_hit_limit
    for task, message in course_errors.items():
        record.verdicts[task] = Verdict(Status.COURSE_ERROR, message, answer=rebuilt.answers[task])
    record.traces = find_traces(lesson, saved, rebuilt, record.verdicts).dump()
    return record, notebook_copies(lesson, rebuilt, record, stamp)


@lru_cache(maxsize=1)
def _launcher(settings: Settings) -> Launcher:
    if settings.confined:
        return ConfinedLauncher(settings.limits, settings.secrets)
    return PlainLauncher("linreg_grader.run.sandbox.server")


@lru_cache(maxsize=64)
def _proven_lesson(
    name: str, solution: bytes, settings: Settings
) -> tuple[Lesson, dict[str, str], bool]:
    """The lesson, why each test that its model answer fails does so, and if a limit was hit."""
    from linreg_grader.run.judge import judge
    from linreg_helpers.notebook.runner import CouldNotRun

    lesson = parse_lesson(name, solution)
    try:
        record = judge(
            lesson, rebuild(lesson, read_cells(solution)), _launcher(settings), settings.limits
        )
    except CouldNotRun as error:
        raise LinregError(f"The model answers of {name} could not be run: {error}.") from None
    errors = {
        task.name: f"The model answer fails its own test. {verdict.message}"
        for task in lesson.exercises
        if (verdict := record.verdicts[task.name]).status is not Status.PASSED
    }
    return lesson, errors, record.hit_limit
