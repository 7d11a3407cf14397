"""The copies of a notebook that stock nbgrader and Formgrader read."""

from typing import Any

from linreg_grader.markdown.safe import inert_markdown, pasted_pictures
from linreg_grader.model import Record
from linreg_grader.store.files import Copies, copy_metadata
from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.rebuild import Placed, Rebuilt
from linreg_helpers.notebook.saved import cell_json, notebook_bytes
from linreg_helpers.verdict import Status, Verdict

MARKER_ONLY = "marker-only"


def notebook_copies(lesson: Lesson, rebuilt: Rebuilt, record: Record, stamp: str) -> Copies:
    metadata = {**lesson.metadata, **copy_metadata(stamp)}
    return Copies(
        submitted=notebook_bytes(rebuilt.student_cells(), metadata),
        autograded=notebook_bytes(_for_the_marker(lesson, rebuilt, record), metadata),
    )


def _for_the_marker(lesson: Lesson, rebuilt: Rebuilt, record: Record) -> list[dict[str, Any]]:
    """The rebuilt cells with their verdicts, the hidden tests and the rubric."""
    cells, names = [], {task.graded.id: task.name for task in lesson.tasks}
    for cell_id, placed in rebuilt.with_ids():
        cells.append(cell := safe_cell(cell_id, placed, rebuilt))
        if placed.course and placed.course.role is Role.TEST:
            cell["outputs"] = _outputs(record.verdicts[names[placed.course.id]])
        if placed.course and placed.course.role is Role.WRITTEN:
            rubric = f"**For the marker only**\n\n{placed.course.secret}"
            cells.append(
                cell_json(f"rubric-{len(cells)}", "markdown", rubric, {"tags": [MARKER_ONLY]})
            )
    return cells


def safe_cell(cell_id: str, placed: Placed, rebuilt: Rebuilt) -> dict[str, Any]:
    """A rebuilt cell in which nothing that the student wrote can run in a marker's browser."""
    course, own = placed.course, placed.own
    if course is None:
        if placed.cell.cell_type == "code":
            return cell_json(cell_id, "code", placed.cell.source, {})
        note = inert_markdown(placed.cell.source, pasted_pictures([own] if own else []))
        return cell_json(cell_id, "markdown", note, {})
    source = own.source if own and course.cell_type == "code" else course.graded_source
    if course.role is Role.WRITTEN and (answer := rebuilt.answers[course.grade_id]):
        source = inert_markdown(
            answer, pasted_pictures([p.own for p in rebuilt.cells if p.own], answer)
        )
    return cell_json(cell_id, course.cell_type, source, course.graded_metadata)


def _outputs(verdict: Verdict) -> list[dict[str, Any]]:
    if verdict.status is Status.PASSED:
        return [{"output_type": "stream", "name": "stdout", "text": "✓ passed\n"}]
    # A course error may quote its test, and stock feedback shows these outputs to the student.
    details = [] if verdict.status is Status.COURSE_ERROR else [verdict.advice, verdict.message]
    lines = [verdict.status.replace("_", " "), *filter(None, details)]
    return [
        {"output_type": "error", "ename": "CheckFailed", "evalue": lines[0], "traceback": lines}
    ]
