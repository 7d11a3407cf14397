"""What makes stock nbgrader safe on this course: its configuration and four preprocessors."""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbgrader import preprocessors as stock
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from traitlets import Unicode
from traitlets.config import Config

from linreg_grader.run.copies import MARKER_ONLY, safe_cell
from linreg_grader.store.gradebook import sync_lesson_in_file
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import load_lesson
from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells

_OWN_ERRORS = ("CheckFailed", "HiddenTestFailed")
# What a student's code can display without it running in the marker's browser.
_INERT_OUTPUTS = ("text/plain", "image/png", "image/jpeg")


def configure(c: Config, course: Path, grading: Path) -> None:
    grading.mkdir(exist_ok=True)
    # A new gradebook runs `alembic`, which is beside Python even if no environment is active.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    root = Path(os.path.commonpath([course, grading]))
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.db_url = f"sqlite:///{grading / 'gradebook.db'}"
    for step, folder in {
        "source": course / "solutions",
        "release": course / "notebooks",
        **{name: grading / name for name in ("submitted", "autograded", "feedback")},
    }.items():
        c.CourseDirectory[f"{step}_directory"] = str(folder.relative_to(root))
    # nbgrader releases every file beside a notebook. checks.py and editors' backups hold answers.
    beside = {path.name for path in course.glob("solutions/*/*") if path.suffix != ".ipynb"}
    c.CourseDirectory.ignore = [*CourseDirectory.ignore.default(), *map(glob.escape, beside)]
    c.LessonPreprocessor.solutions = str(course / "solutions")
    c.CarryGrades.gradebook = str(grading / "gradebook.db")
    # The student copies are committed, so without this nbgrader skips them and stores no test.
    c.GenerateAssignment.force = True
    c.GenerateAssignment.preprocessors = _with(
        GenerateAssignment.preprocessors, CarryGrades, before=stock.IncludeHeaderFooter
    )
    c.Autograde.sanitize_preprocessors = _with(
        Autograde.sanitize_preprocessors, RestoreCells, before=stock.ClearOutput
    )
    c.Autograde.autograde_preprocessors = _with(
        Autograde.autograde_preprocessors, ScrubOutputs, before=stock.LimitOutput
    )
    c.GenerateFeedback.preprocessors = _with(
        GenerateFeedback.preprocessors, RemoveSecrets, before=stock.GetGrades
    )
    # Only Formgrader goes through NbGraderAPI, so the command `nbgrader autograde` still works.
    if (grading / "originals").is_dir():
        c.NbGraderAPI.Autograde.exporter_class = f"{__name__}.{RefuseAutograde.__name__}"


class RefuseAutograde(NotebookExporter):
    """Stops Formgrader's Autograde button before it has run a cell or changed a mark."""

    def __init__(self, **_: Any) -> None:
        raise LinregError(
            "This class is graded by `linreg grade`: run that. This button would run the "
            "student's code unconfined, and replace their marks."
        )


def _with(trait: Any, ours: type, before: type) -> list[Any]:
    steps = list(trait.default())
    steps.insert(steps.index(before), f"{__name__}.{ours.__name__}")
    return steps


class LessonPreprocessor(Preprocessor):
    solutions = Unicode().tag(config=True)
    enabled = True

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        name, notebook = (resources["nbgrader"][key] for key in ("assignment", "notebook"))
        if notebook != name:
            raise LinregError(
                f"{notebook}.ipynb is not the lesson, and may hold answers. Move it out of {name}/."
            )
        self.apply(nb, load_lesson(Path(self.solutions, name, f"{name}.ipynb")), resources)
        return nb, resources

    def apply(self, nb: NotebookNode, lesson: Lesson, resources: Any) -> None:
        raise NotImplementedError


class CarryGrades(LessonPreprocessor):
    """nbgrader refuses new cells once grades exist, and releases the author's widget state."""

    gradebook = Unicode().tag(config=True)

    def apply(self, nb: NotebookNode, lesson: Lesson, resources: Any) -> None:
        nb.metadata = nbformat.from_dict(lesson.metadata)
        if Path(self.gradebook).exists():
            sync_lesson_in_file(Path(self.gradebook), lesson)


class RestoreCells(LessonPreprocessor):
    """A copied cell would abort the batch, and a deleted test would stay ungraded."""

    def apply(self, nb: NotebookNode, lesson: Lesson, resources: Any) -> None:
        rebuilt = rebuild(lesson, read_cells(nbformat.writes(nb).encode()))
        cells = [safe_cell(cell_id, placed, rebuilt) for cell_id, placed in rebuilt.with_ids()]
        nb.update(cells=nbformat.from_dict(cells), metadata=lesson.metadata, nbformat_minor=5)


class ScrubOutputs(LessonPreprocessor):
    """Keep hidden tests out of tracebacks, and scripts out of what Formgrader shows."""

    def apply(self, nb: NotebookNode, lesson: Lesson, resources: Any) -> None:
        nb.metadata.pop("widgets", None)
        tests = {cell.id for cell in lesson.cells if cell.role is Role.TEST}
        for cell in nb.cells:
            if cell.id in tests:  # nbgrader scores any stderr 0
                cell.outputs = [out for out in cell.outputs if out.get("name") != "stderr"]
            for output in cell.get("outputs", []):
                if output.output_type == "error" and cell.id in tests:
                    is_own = output.ename in _OWN_ERRORS
                    output.evalue = output.evalue if is_own else ""
                    output.traceback = [output.evalue or output.ename]
                elif "data" in output:
                    inert = {
                        kind: output.data[kind] for kind in _INERT_OUTPUTS if kind in output.data
                    }
                    output.update(data=inert or {"text/plain": "(not shown)"}, metadata={})


class RemoveSecrets(LessonPreprocessor):
    """Feedback shows neither the hidden tests nor the marker's rubric."""

    def apply(self, nb: NotebookNode, lesson: Lesson, resources: Any) -> None:
        nb.cells = [cell for cell in nb.cells if MARKER_ONLY not in cell.metadata.get("tags", [])]
        for cell in nb.cells:
            if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("grade"):
                stock.ClearHiddenTests().preprocess_cell(cell, resources, 0)
