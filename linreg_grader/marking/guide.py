"""What a marker reads beside an answer: the question, the model answer and the rubric."""

import re
from typing import Any, NamedTuple

from linreg_grader.markdown.safe import safe_html
from linreg_grader.marking.shown import code_html
from linreg_grader.model import LessonInfo, TaskInfo
from linreg_grader.publish.pages.wording import as_words
from linreg_helpers.notebook.lesson import CourseCell, Lesson

_RUBRIC_LINE = re.compile(
    r"^[-*+] +(?P<points>\d+(?:[.,]\d+)?|[.,]\d+)(?: ?(?:points?|pts?|marks?))? *: +"
    r"(?P<text>.+(?:\n[ \t]+\S.*)*)\n?",
    re.MULTILINE,
)
# The page has its own headings for these.
_HEADINGS = re.compile(
    r"\A\s*\*\*Model answer[.:]?\*\*[.:]?|^[*# ]*Rubric(?: \([^)\n]*\))?[*:. ]*$",
    re.MULTILINE | re.IGNORECASE,
)


class RubricLine(NamedTuple):
    points: float
    text: str


def split_rubric(solution: str) -> tuple[str, list[RubricLine]]:
    """The model answer, and each `- POINTS: text` line."""
    lines = [
        RubricLine(float(line["points"].replace(",", ".")), " ".join(line["text"].split()))
        for line in _RUBRIC_LINE.finditer(solution)
    ]
    return _HEADINGS.sub("", _RUBRIC_LINE.sub("", solution)).strip(), lines


def guide(info: LessonInfo, task: TaskInfo | None, lesson: Lesson | None) -> dict[str, Any]:
    """For the page. With no task it is for the whole lesson, which may have left the course."""
    model, rubric = "", list[RubricLine]()
    if task is None:
        parts = (f"{_title(one)} {one.points:g}" for one in info.tasks if one.points)
        question = "Give one mark for the lesson. It is shared out by these points: "
        question += ", ".join(parts) + "."
    else:
        question = task.question or f"`{task.name}`, in “{task.section or info.title}”"
        cells = {one.name: one.answer for one in lesson.tasks} if lesson else {}
        if cell := cells.get(task.name):
            if cell.cell_type == "code":
                model = code_html(_without_markers(cell))
            else:
                text, rubric = split_rubric(cell.secret)
                model = safe_html(text)
    return {
        "lesson": info.name,
        "lessonTitle": info.title,
        "task": task.name if task else "",
        "title": _title(task) if task else "The whole lesson",
        "points": task.points if task else sum(one.points for one in info.tasks),
        "question": safe_html(question),
        "model": model,
        "rubric": [{"points": line.points, "html": safe_html(line.text)} for line in rubric],
    }


def _without_markers(cell: CourseCell) -> str:
    given, lines = cell.source.split("\n"), enumerate(cell.full_source.split("\n"), start=1)
    return "\n".join(line for number, line in lines if number in cell.secret_lines or line in given)


def _title(task: TaskInfo) -> str:
    return as_words(task.name) if task.written else task.name
