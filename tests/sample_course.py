"""The example nbgrader course, its students' notebooks, and small courses made up for one test."""

import shutil

from linreg_grader.course import load_course
from linreg_helpers.notebook.saved import cell_json
from tests.course import ROOT
from tests.students import write_files

SAMPLE = ROOT / "examples" / "nbgrader_course"
LESSONS = load_course(SAMPLE).lessons
RAIN, REPORT = LESSONS["weather--rain"], LESSONS["weather--report"]


def copy_sample(folder):
    return shutil.copytree(SAMPLE, folder / "course")


def as_notebook(cells, **metadata):
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def handed_in(lesson=RAIN, solved=True, **sources):
    """The lesson with its model answers, or none, but for the cells in `sources`."""
    cells = []
    for one in lesson.cells:
        source = one.full_source if solved and one.is_answer else one.source
        source = sources.pop(one.id, source)
        metadata = {
            key: dict(value) for key, value in one.released_metadata.items() if key == "nbgrader"
        }
        cells.append(cell_json(one.id, one.cell_type, source or one.source, metadata))
    assert not sources
    return as_notebook(cells)


def code(source, grade_id=None, points=None, **flags):
    stamp = {"grade_id": grade_id, "grade": points is not None, "points": points, **flags}
    return cell_json(grade_id or "", "code", source, {"nbgrader": stamp} if grade_id else {})


def tiny_course(folder, model="x = 1", test="assert x == 1", points=2, **metadata):
    """One assignment, `ps1`, with the answer `x` and the test `t`."""
    cells = [code(model, "x", solution=True), code(test, "t", points)]
    return write_files(folder / "course", {"source/ps1/p.ipynb": as_notebook(cells, **metadata)})
