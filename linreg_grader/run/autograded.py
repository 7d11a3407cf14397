"""The notebook that Formgrader shows: the rebuilt cells, their verdicts and the rubric."""

import re
from typing import Any

from linreg_grader.publish.pages.markup import inert_markdown
from linreg_grader.run.record import Record
from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.rebuild import Placed, Rebuilt
from linreg_helpers.notebook.saved import SavedCell, cell_json, notebook_bytes
from linreg_helpers.verdict import Status, Verdict

MARKER_ONLY = "marker-only"
_PHOTO_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # SVG can hold scripts


def autograded_notebook(lesson: Lesson, rebuilt: Rebuilt, record: Record) -> bytes:
    cells = []
    for cell_id, placed in rebuilt.with_ids():
        cells.append(cell := safe_cell(cell_id, placed, rebuilt))
        if placed.course and placed.course.role is Role.TEST:
            cell["outputs"] = _outputs(
                record.verdicts[placed.course.grade_id.removesuffix("_test")]
            )
        if placed.course and placed.course.role is Role.WRITTEN:
            rubric = f"**For the marker only**\n\n{placed.course.secret}"
            cells.append(
                cell_json(f"rubric-{len(cells)}", "markdown", rubric, {"tags": [MARKER_ONLY]})
            )
    return notebook_bytes(cells, lesson.metadata)


def safe_cell(cell_id: str, placed: Placed, rebuilt: Rebuilt) -> dict[str, Any]:
    """A rebuilt cell in which nothing that the student wrote can run in a marker's browser."""
    course, own = placed.course, placed.own
    if course is None:
        if placed.cell.cell_type == "code":
            return cell_json(cell_id, "code", placed.cell.source, {})
        note = inert_markdown(placed.cell.source) + _photos(own)
        return cell_json(cell_id, "markdown", note, {})
    source = own.source if own and course.role is Role.ANSWER else course.graded_source
    if course.role is Role.WRITTEN and (answer := rebuilt.answers[course.grade_id]):
        source = inert_markdown(answer) + _photos(own)
    return cell_json(cell_id, course.cell_type, source, course.graded_metadata)


def _photos(cell: SavedCell | None) -> str:
    """The pictures pasted into a cell, such as an answer worked on paper."""
    bundles = cell.extras.get("attachments", {}).values() if cell else ()
    return "".join(
        f'<img alt="Pasted by the student" style="max-width:100%" src="data:{kind};base64,{data}">'
        for bundle in bundles
        for kind in _PHOTO_TYPES
        if isinstance(bundle, dict) and isinstance(text := bundle.get(kind), str)
        if re.fullmatch(r"[A-Za-z0-9+/=]+", data := "".join(text.split()))
    )


def _outputs(verdict: Verdict) -> list[dict[str, Any]]:
    if verdict.status is Status.PASSED:
        return [{"output_type": "stream", "name": "stdout", "text": "✓ passed\n"}]
    # A course error may quote its test, and stock feedback shows these outputs to the student.
    details = [] if verdict.status is Status.COURSE_ERROR else [verdict.message, verdict.advice]
    lines = [verdict.status.replace("_", " "), *filter(None, details)]
    return [
        {"output_type": "error", "ename": "CheckFailed", "evalue": lines[0], "traceback": lines}
    ]
