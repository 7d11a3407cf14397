"""`linreg check`: a student's saved notebooks, each run in a fresh process."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from linreg_helpers.errors import LinregError
from linreg_helpers.kept import FOLDER, WORKSPACE, default_workspace
from linreg_helpers.notebook.catalogue import load_lesson
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.matching import identify_all
from linreg_helpers.notebook.process.client import StudentProcess
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.process.limits import RunLimits
from linreg_helpers.notebook.process.wire import JsonLines
from linreg_helpers.notebook.rebuild import Rebuilt, rebuild
from linreg_helpers.notebook.runner import CouldNotRun, Runner
from linreg_helpers.notebook.saved import Unreadable, read_cells
from linreg_helpers.verdict import Status, Verdict
from linreg_helpers.workspace.start import known_lessons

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
        return any(one.answer or one.status is Status.PASSED for one in self.verdicts.values())

    def to_do(self) -> list[str]:
        """The tasks that are not finished, in the lesson's order."""
        return [
            task.name
            for task in self.lesson.tasks
            if (verdict := self.verdicts[task.name]).status is not Status.PASSED
            and not (task.written and verdict.answer)
        ]

    def rank(self) -> tuple[int, int, str]:
        """Of two copies: the one further on and then, as in grading, the later name."""
        answered = sum(bool(verdict.answer) for verdict in self.verdicts.values())
        return -len(self.to_do()), answered, self.path.stem


def check(path: Path, limits: RunLimits) -> Iterator[str]:
    """The lines to print for a notebook, or for every lesson in a folder."""
    path = path.expanduser().absolute()
    if not path.exists():
        raise LinregError(f"{path} does not exist.")
    folder = path if path.is_dir() else path.parent
    os.environ[WORKSPACE] = str(folder if (folder / FOLDER).is_dir() else default_workspace())
    # A weekly handout holds one lesson, so the earlier ones are known from the workspace.
    lessons = [load_lesson(file) for file in known_lessons(folder, default_workspace()).values()]
    copies: dict[str, list[Saved]] = defaultdict(list)
    for file in _notebooks(path) if path.is_dir() else [path]:
        try:
            for saved in _read(file, lessons):
                copies[saved.lesson.name].append(saved)
        except Unreadable as problem:
            if not path.is_dir():
                raise LinregError(f"{file} {problem}.") from None
            yield f"{file.name} {problem}.\n"
    if not copies:
        raise LinregError(f"{path} holds no lesson. Run `linreg check` in your workspace.")

    checked: list[Checked] = []
    for name in sorted(copies):
        # Run every copy, so that work which went on in an older one is not passed over.
        *others, best = sorted((_run(saved, limits) for saved in copies[name]), key=Checked.rank)
        checked.append(best)
        yield from _describe(best, in_full=best.is_started or not path.is_dir())
        yield from (_set_aside(other, best) for other in others if other.is_started)
    yield from _conclude(checked)


def _notebooks(folder: Path) -> list[Path]:
    """Those in the folder or, where each lesson has a folder of its own, one level down."""
    return sorted(folder.glob("[!.]*.ipynb")) or sorted(folder.glob("[!.]*/[!.]*.ipynb"))


def _read(file: Path, lessons: list[Lesson]) -> list[Saved]:
    try:
        cells = read_cells(file.read_bytes())
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from None
    if not (held := identify_all(cells, lessons)):
        raise Unreadable("is not a lesson of this course")
    return [Saved(file.resolve(), lesson, rebuild(lesson, cells)) for lesson in held]


def _run(saved: Saved, limits: RunLimits) -> Checked:
    path, lesson, rebuilt = saved
    if not rebuilt.untraced and not any(placed.own for placed in rebuilt.cells):
        return Checked(
            path, lesson, {t.name: Verdict(Status.NOT_ATTEMPTED) for t in lesson.tasks}, {}
        )

    def connect(preload: Sequence[str]) -> StudentProcess:
        return StudentProcess(PlainLauncher(), JsonLines(), limits, preload)

    try:
        return Checked(path, lesson, Runner(lesson, rebuilt, connect).run(), rebuilt.found_nearby)
    except CouldNotRun as error:
        raise LinregError(f"{path} could not be run: {error}.") from None


def _describe(checked: Checked, in_full: bool) -> Iterator[str]:
    lesson, verdicts = checked.lesson, checked.verdicts
    if not in_full:
        yield f"{checked.path.name}: not started"
        return
    passed = sum(verdicts[task.name].status is Status.PASSED for task in lesson.exercises)
    yield f"{checked.path.name}: {passed} of {len(lesson.exercises)} exercises pass their check"
    width = max(len(task.name) for task in lesson.tasks)
    for task in lesson.tasks:
        verdict = verdicts[task.name]
        if verdict.status is not Status.NEEDS_REVIEW:
            state = _STATES[verdict.status]
        elif verdict.answer:
            state = "✎ written; a person will mark it"
        else:
            state = "? its cell is missing from this file"
        yield f"  {task.name:<{width}}  {state}"
        if task.name in checked.found_nearby:
            yield f"      {checked.found_nearby[task.name]}"
        if state.startswith("✗"):
            for line in f"{verdict.advice}\n{verdict.message}".strip().splitlines():
                yield f"      {line}"
    yield ""


def _set_aside(other: Checked, best: Checked) -> str:
    line = f"{other.path.name} is the same lesson as {best.path.name}, and is set aside."
    if only_there := [name for name in best.to_do() if name not in other.to_do()]:
        line += f" Copy these over from it: {', '.join(only_there)}."
    return f"{line}\n"


def _conclude(checked: list[Checked]) -> Iterator[str]:
    started = [one for one in checked if one.is_started]
    unfinished = next((one for one in [*started, *checked] if one.to_do()), None)
    if unfinished is None:
        yield "Next: nothing is left to do. When it is marked, hidden tests try other data too."
    else:
        name = unfinished.to_do()[0]
        section = next(task.section for task in unfinished.lesson.tasks if task.name == name)
        place = f' under "{section}"' if section else ""
        yield f"Next: {name},{place} in {unfinished.path.name}."
    yield "This is what the saved file holds. If something is missing, save and check again."
    yield "Hand in:" if started else "No answer is saved yet. When you have answered, hand in:"
    yield from (str(one.path) for one in started or checked[:1])
