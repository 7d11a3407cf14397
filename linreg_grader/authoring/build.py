"""Make `notebooks/` from `solutions/`, with nbgrader's own preprocessors."""

import logging
from pathlib import Path

import nbformat
from nbgrader import preprocessors
from nbgrader.nbgraderformat import SchemaTooNewError, SchemaTooOldError, ValidationError

from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.catalogue import lesson_paths, load_course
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
    """Bring the student copies up to date, and return the names of those that were not.

    Every lesson is built before any file is touched.
    """
    copies = {name: student_copy(lesson) for name, lesson in load_course(course).items()}
    existing = lesson_paths(course / "notebooks")
    stale = [
        name
        for name in sorted(copies.keys() | existing.keys())
        if name not in existing or copies.get(name) != existing[name].read_text(encoding="utf-8")
    ]
    for name in [] if check_only else stale:
        path = course / "notebooks" / name / f"{name}.ipynb"
        if name in copies:
            write_atomically(path, copies[name].encode())
        else:
            path.unlink()
    return stale


def student_copy(lesson: Lesson) -> str:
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
