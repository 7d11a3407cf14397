"""Make `notebooks/` and `linreg_helpers/exercises/` from `solutions/`."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat
from nbgrader import preprocessors
from nbgrader.nbgraderformat import SchemaTooNewError, SchemaTooOldError, ValidationError

from linreg_grader.authoring.exercise import checks_path
from linreg_grader.authoring.exercise_data import exercise_data, is_current
from linreg_grader.authoring.figures import figure_files
from linreg_grader.authoring.mutants import Proof, prove
from linreg_grader.authoring.running import installed, run_lesson
from linreg_helpers import exercises
from linreg_helpers.checking.exercise import Exercise, parse_exercises
from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.catalogue import lesson_paths, load_course, select_lessons
from linreg_helpers.notebook.lesson import Lesson

# The steps of `nbgrader generate_assignment` that shape the file; the others fill the gradebook.
_STEPS = [
    preprocessors.CheckCellMetadata,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
]
_SILENT = logging.Logger("nbgrader", logging.CRITICAL)


def build(course: Path, check_only: bool = False) -> list[str]:
    """Bring the student copies and the checks' data up to date. Returns the lessons that were not.

    Every lesson is built before any file is touched.
    """
    course = course.resolve()
    lessons = load_course(course)
    copies = {name: student_copy(lesson) for name, lesson in lessons.items()}
    folder = data_folder(course)
    files: dict[Path, str | None] = {}  # None for a file whose lesson has gone
    files |= dict.fromkeys(lesson_paths(course / "notebooks").values())
    files |= dict.fromkeys(folder.glob("*.json") if folder.is_relative_to(course) else ())
    files |= {course / "notebooks" / n / f"{n}.ipynb": text for n, text in copies.items()}
    data = course_data(course, lessons)
    files |= {folder / f"{name}.json": text for name, text in data.items()}
    stale = {path: text for path, text in files.items() if text != _text_of(path)}
    for path in [path for path in stale if not path.is_relative_to(course)]:
        # The first line holds only a checksum, which a changed hidden test alters too.
        if _text_of(path).partition("\n")[2] != data[path.stem].partition("\n")[2]:
            raise LinregError(
                f"The checks of {path.stem} have changed, and {course} has no "
                "linreg_helpers/ to write them to. Build in a whole clone of the course."
            )
        del stale[path]
    names = sorted({path.stem for path in stale})
    with installed(_exercises(data)):
        for name in (name for name in names if name in lessons):
            figure_files(lessons[name])
            run_lesson(lessons[name], solved=False)
            run_lesson(lessons[name], solved=True)
    for path, text in () if check_only else stale.items():
        if text is None:
            path.unlink()
        else:
            write_atomically(path, text.encode())
    return names


def data_folder(course: Path) -> Path:
    """In the course if it is a whole clone, and otherwise in the package that is running."""
    own = course / "linreg_helpers" / "exercises"
    return own if own.is_dir() else Path(exercises.__file__).parent


def course_data(course: Path, lessons: Mapping[str, Lesson]) -> dict[str, str]:
    """Each lesson's data, computed afresh where the stored file is stale."""
    data = {}
    for name, lesson in lessons.items():
        stored, checks = _text_of(data_folder(course) / f"{name}.json"), checks_path(course, name)
        data[name] = stored if is_current(lesson, checks, stored) else exercise_data(lesson, checks)
    return data


def prove_course(course: Path, wanted: Sequence[str] = ()) -> Proof:
    lessons, proof = load_course(course), Proof()
    with installed(built := _exercises(course_data(course, lessons))):
        for name in select_lessons(wanted, lessons) or lessons:
            prove(lessons[name], checks_path(course, name), built, proof)
    return proof


def _exercises(data: Mapping[str, str]) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for lesson, text in data.items():
        for name, exercise in parse_exercises(text).items():
            if found.setdefault(name, exercise) is not exercise:
                raise LinregError(f"Lesson {lesson}: an earlier lesson has an exercise {name} too.")
    return found


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def student_copy(lesson: Lesson) -> str:
    """With nbgrader's own preprocessors."""
    notebook = nbformat.v4.new_notebook(metadata=nbformat.from_dict(lesson.metadata))
    empty = dict(notebook)
    steps = [step(log=_SILENT) for step in _STEPS]
    # One cell at a time, so that a refusal can name it.
    for number, cell in enumerate(lesson.cells, start=1):
        fields = {"id": cell.id, "cell_type": cell.cell_type, "source": cell.full_source}
        piece = nbformat.from_dict({**empty, "cells": [{**fields, "metadata": cell.metadata}]})
        try:
            for step in steps:
                step.preprocess(piece, {})
        except (ValidationError, SchemaTooOldError, SchemaTooNewError, RuntimeError) as error:
            place = f"Lesson {lesson.name}, cell {number} ({cell.grade_id or cell.id})"
            raise LinregError(f"{place}: {error}") from None
        notebook.cells += piece.cells
    return str(nbformat.writes(notebook)) + "\n"
