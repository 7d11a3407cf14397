"""How far a student is with a lesson, for both `linreg check` and `check.lesson()`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, Task, without_magics
from linreg_helpers.notebook.matching import identify_all, statements
from linreg_helpers.notebook.rebuild import Rebuilt, rebuild
from linreg_helpers.notebook.runner import CouldNotRun, Runner
from linreg_helpers.notebook.saved import Unreadable, read_cells
from linreg_helpers.notebook.session import Connect
from linreg_helpers.verdict import Status, Verdict

_STATES = {
    Status.PASSED: "✓ passes",
    Status.FAILED: "✗ not right yet",
    Status.NOT_ATTEMPTED: "○ not attempted",
    Status.TIMED_OUT: "✗ did not finish",
    Status.CRASHED: "✗ crashed",
}


class Saved(NamedTuple):
    path: Path
    lesson: Lesson
    rebuilt: Rebuilt


@dataclass(frozen=True)
class Checked:
    path: Path
    lesson: Lesson
    verdicts: dict[str, Verdict]
    found_nearby: dict[str, str]  # as in Rebuilt

    @property
    def is_started(self) -> bool:
        return any(one.answer for one in self.verdicts.values()) or any(
            self.verdicts[task.name].status is Status.PASSED for task in self.lesson.exercises
        )

    def to_do(self) -> list[str]:
        """The tasks that are not finished, in the lesson's order."""
        return [
            task.name
            for task in self.lesson.tasks
            if (verdict := self.verdicts[task.name])
            and not (verdict.status is Status.PASSED if _is_checked(task) else verdict.answer)
        ]

    def rank(self) -> tuple[int, int, str]:
        """Of two copies: the one further on and then, as in grading, the later name."""
        answered = sum(bool(verdict.answer) for verdict in self.verdicts.values())
        return -len(self.to_do()), answered, self.path.stem

    def score(self) -> str:
        exercises = [task for task in self.lesson.tasks if _is_checked(task)]
        passed = sum(self.verdicts[task.name].status is Status.PASSED for task in exercises)
        return f"{passed} of {len(exercises)} exercises pass their check"

    def states(self) -> Iterator[tuple[str, str, list[str]]]:
        """Each task's name, its state, and the lines that explain it."""
        for task in self.lesson.tasks:
            verdict = self.verdicts[task.name]
            if not (_is_checked(task) or verdict.answer or verdict.message):
                state = _STATES[Status.NOT_ATTEMPTED]
            elif not _is_checked(task) and verdict.status is Status.PASSED:
                state = "✎ answered; only hidden tests check it"
            elif verdict.status is not Status.NEEDS_REVIEW:
                state = _STATES[verdict.status]
            elif verdict.answer:
                state = "✎ written; a person will mark it"
            else:
                state = "? its cell is missing from this file"
            details = [self.found_nearby[task.name]] if task.name in self.found_nearby else []
            if state.startswith("✗"):
                details += f"{verdict.advice}\n{verdict.message}".strip().splitlines()
            yield task.name, state, details

    def next_step(self) -> str:
        if not (names := self.to_do()):
            return (
                "Next: nothing is left to do. When it is marked, hidden tests try other data too."
            )
        section = next(task.section for task in self.lesson.tasks if task.name == names[0])
        place = f' under "{section}"' if section else ""
        return f"Next: {names[0]},{place} in {self.path.name}."


def _is_checked(task: Task) -> bool:
    return not task.written and bool(statements(without_magics(task.graded.source)))


def read_saved(file: Path, lessons: list[Lesson]) -> list[Saved]:
    try:
        cells = read_cells(file.read_bytes())
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from None
    if not (held := identify_all(cells, lessons)):
        raise Unreadable("is not a lesson of this course")
    return [Saved(file.resolve(), lesson, rebuild(lesson, cells)) for lesson in held]


def run_saved(saved: Saved, connect: Connect) -> Checked:
    path, lesson, rebuilt = saved
    if not rebuilt.untraced and not any(placed.own for placed in rebuilt.cells):
        return Checked(
            path, lesson, {t.name: Verdict(Status.NOT_ATTEMPTED) for t in lesson.tasks}, {}
        )
    try:
        return Checked(path, lesson, Runner(lesson, rebuilt, connect).run(), rebuilt.found_nearby)
    except CouldNotRun as error:
        raise LinregError(f"{path} could not be run: {error}.") from None
