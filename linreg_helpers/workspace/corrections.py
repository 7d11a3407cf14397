"""When a lesson changes, write the new version beside the student's, with their work in it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linreg_helpers.copies import correction_number, original_stem
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.catalogue import lesson_paths, load_lesson, released_folder
from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role, parse_lesson
from linreg_helpers.notebook.matching import identify_all, tidy
from linreg_helpers.notebook.outlines import has_old_wording
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import (
    SavedCell,
    Unreadable,
    notebook_bytes,
    read_cells,
)
from linreg_helpers.workspace.history import History, digest, remembered_lessons


@dataclass(frozen=True)
class _Copy:
    """One of the student's files for a lesson."""

    path: Path
    cells: list[SavedCell]

    @property
    def text(self) -> str:
        """A digest of the cells' text, which typing changes but running and saving do not."""
        return digest(repr([tidy(cell.source) for cell in self.cells]).encode())


def correct(workspace: Path, name: str, release: bytes, history: History) -> list[str]:
    """Write a corrected copy if the student has another version of `release`, and say so."""
    lesson = parse_lesson(name, release)
    copies, problems = _find_copies(workspace, name)
    before = _remembered(workspace, name)
    if before:
        changes = lesson_changes(before, lesson)
    elif copies and all(_is_of_another_release(lesson, copy) for copy in copies):
        changes = ["Your file was made from another version of the lesson."]
    else:
        return problems
    if not changes or not (copies or problems):
        return problems

    worked = [copy for copy in copies if _has_work(before or lesson, copy)]
    edited = [copy for copy in worked if copy.text not in history.texts]
    source = _latest(lesson, worked, edited) if worked else None
    content = carry_over(lesson, source.cells, before) if source else release
    target = _next_path(source.path if source else workspace / f"{name}.ipynb", copies)
    write_atomically(target, content)
    history.texts = [copy.text for copy in [*copies, _Copy(target, read_cells(content))]]

    notes = [*changes, *problems]
    if source:
        notes.append(f"Your work was copied in from {source.path.name}, which is unchanged.")
    notes += [
        f"{copy.path.name} also holds work of yours, which was not copied."
        for copy in edited
        if source and copy.text != source.text
    ]
    headline = f"Lesson {name} was corrected. Go on in {target.name}, and hand in that file."
    return [headline, *(f"  {note}" for note in notes)]


def carry_over(lesson: Lesson, saved: list[SavedCell], before: Lesson | None = None) -> bytes:
    """`lesson` with the student's cells in it. `before` is the version that they worked in."""
    # An old course cell that an editor has stripped of its label would pass for the student's.
    # It gets its label back, because the student's cells are placed by their neighbours.
    current = _texts(lesson)
    outdated = {
        tidy(old.source): SavedCell(old.cell_type, old.source, old.id, old.grade_id or old.id, True)
        for old in (before.cells if before else ())
        if tidy(old.source) not in current
    }
    kept = [outdated.get(tidy(cell.source), cell) for cell in saved]
    return notebook_bytes(rebuild(lesson, kept).student_cells(), lesson.metadata)


def renamed_work(workspace: Path, name: str) -> list[str]:
    """Where the work is, for a lesson whose file has gone."""
    lesson = _remembered(workspace, name)
    return [
        f"{name}.ipynb was missing, so it is a fresh copy. Your work is in {copy.path.name}."
        for copy in _find_copies(workspace, name)[0]
        if lesson and _has_work(lesson, copy)
    ]


def _remembered(workspace: Path, name: str) -> Lesson | None:
    path = remembered_lessons(workspace).get(name)
    return load_lesson(path) if path else None


def _find_copies(workspace: Path, name: str) -> tuple[list[_Copy], list[str]]:
    """The lesson's files, known by content, and what is wrong with any that only has its name."""
    paths = lesson_paths(released_folder()) | remembered_lessons(workspace)
    lessons = [load_lesson(path) for path in paths.values()]
    copies, problems = [], []
    for path in sorted(workspace.glob("[!.]*.ipynb")):
        has_its_name = original_stem(path) == name
        try:
            cells = read_cells(path.read_bytes())
            lesson = next((one for one in identify_all(cells, lessons) if one.name == name), None)
            if lesson is None:
                raise Unreadable("is not this lesson")
            # A scratch notebook may define an exercise's function without being the lesson.
            if has_its_name or len(rebuild(lesson, cells).untraced) < len(lesson.tasks) / 2:
                copies.append(_Copy(path, cells))
        except (Unreadable, OSError) as error:
            if has_its_name:
                cause = (
                    f"cannot be read ({error.strerror})" if isinstance(error, OSError) else error
                )
                problems.append(f"{path.name} {cause}. It was left as it is.")
    return copies, problems


def _latest(lesson: Lesson, worked: list[_Copy], edited: list[_Copy]) -> _Copy:
    """The latest corrected copy, unless the student ignored it and went on in another file."""

    def rank(copy: _Copy) -> tuple[int, int, bool]:
        return correction_number(copy.path), _answered(lesson, copy), copy.path.stem == lesson.name

    latest = max(worked, key=rank)
    as_far_on = [copy for copy in edited if _answered(lesson, copy) >= _answered(lesson, latest)]
    return max(as_far_on, key=rank, default=latest)


def _next_path(source: Path, copies: list[_Copy]) -> Path:
    """A free name that sorts after the source's: of two equal files, the grader takes the later."""
    stem = original_stem(source)
    number = max((correction_number(copy.path) for copy in copies), default=0) + 1
    while os.path.lexists(path := source.with_name(f"{stem}_corrected_{number:02}.ipynb")):
        number += 1
    return path


def _texts(lesson: Lesson) -> set[str]:
    return {tidy(cell.source) for cell in lesson.cells}


def _has_work(lesson: Lesson, copy: _Copy) -> bool:
    given = _texts(lesson) | {""}
    return any(not cell.as_released and tidy(cell.source) not in given for cell in copy.cells)


def _answered(lesson: Lesson, copy: _Copy) -> int:
    return rebuild(lesson, copy.cells).answered


def _is_of_another_release(lesson: Lesson, copy: _Copy) -> bool:
    if has_old_wording(lesson, (cell.source for cell in copy.cells)):
        return True
    given = {tidy(cell.source) for cell in copy.cells if cell.as_released}
    return not given <= _texts(lesson) or bool(rebuild(lesson, copy.cells).untraced)


def lesson_changes(before: Lesson, after: Lesson) -> list[str]:
    changes = [*_task_changes(before, after)]
    old, new = dict(_given_cells(before)), dict(_given_cells(after))
    sections = [old[text] for text in old if text not in new and old[text] in new.values()]
    sections = [new[text] for text in new if text not in old] + sections
    changes += [f'The text or code changed in "{section}".' for section in dict.fromkeys(sections)]
    if not changes and [c.source for c in before.cells] != [c.source for c in after.cells]:
        changes.append("Cells were moved or removed.")
    return changes


def _task_changes(before: Lesson, after: Lesson) -> Iterator[str]:
    old = {task.name: task for task in before.tasks}
    for task in after.tasks:
        if (was := old.pop(task.name, None)) is None:
            yield f"{task.name} is new."
            continue
        if was.answer.source != task.answer.source:
            yield f"{task.name} has a new starting point. Compare your answer with it:"
            yield from (f"    {line}" for line in task.answer.source.splitlines())
        if not task.written and was.graded.source != task.graded.source:
            yield f"{task.name} has a new check."
        if was.points != task.points:
            yield f"The points for {task.name} went from {was.points:g} to {task.points:g}."
    yield from (f"{name} is no longer asked for." for name in old)


def _given_cells(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Each passage of prose and cell of the course's code, with the heading that it is under."""
    heading = lesson.title
    for cell in lesson.cells:
        for passage in _passages(cell):
            if cell.role is Role.PROSE and passage.startswith("## "):
                heading = passage.partition("\n")[0].removeprefix("## ")
            yield passage, heading


def _passages(cell: CourseCell) -> list[str]:
    if cell.role is Role.PROSE:
        return [passage.strip() for passage in re.split(r"(?m)^(?=## )", cell.source) if passage]
    return [] if cell.is_answer or cell.role is Role.TEST else [cell.source]
