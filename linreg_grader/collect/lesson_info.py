"""Describe a lesson for the store, so that its marks can be read without the course."""

import re

from linreg_grader.model import LessonInfo, TaskInfo
from linreg_helpers.notebook.lesson import Lesson, Role, Task


def lesson_info(lesson: Lesson, fingerprint: str) -> LessonInfo:
    tasks = tuple(_task_info(lesson, task) for task in lesson.tasks)
    return LessonInfo(lesson.name, lesson.title, tasks, fingerprint)


def _task_info(lesson: Lesson, task: Task) -> TaskInfo:
    question = _question(lesson, task) if task.written else ""
    cell, is_live = task.graded.grade_id, task in lesson.live_tests
    return TaskInfo(task.name, cell, task.points, task.written, task.section, question, is_live)


def _question(lesson: Lesson, task: Task) -> str:
    """The prose between the answer and its heading, without the line on where to type."""
    if task.graded.role is Role.TASK:
        return task.graded.source
    above = lesson.cells[: lesson.cells.index(task.answer)][-1:]
    prose = "".join(cell.source for cell in above if cell.role is Role.PROSE)
    paragraphs = re.split(r"(?m)^#+ .*$", prose)[-1].strip().split("\n\n")
    if len(paragraphs) > 1 and "cell below" in paragraphs[-1]:
        paragraphs.pop()
    return "\n\n".join(paragraphs)
