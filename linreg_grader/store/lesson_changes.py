"""Follow the course when its exercises or their points change."""

import json
import sqlite3
from collections.abc import Iterator, Mapping

from linreg_grader.fingerprint import fingerprint
from linreg_grader.model import Move
from linreg_grader.run.record import applied_record
from linreg_grader.store import gradebook
from linreg_grader.store.shelf import shelve
from linreg_helpers.notebook.lesson import Lesson


def sync_lessons(
    db: sqlite3.Connection, lessons: Mapping[str, Lesson], moves: list[Move]
) -> list[str]:
    """Bring the gradebook's lessons up to date with `solutions/`. Returns lines to print.

    The marks of exercises that are gone are added to `moves`.
    """
    lines = []
    db.execute(
        "INSERT OR IGNORE INTO linreg_lesson (name, assignment) "
        "SELECT DISTINCT lesson, lesson FROM linreg_file"
    )
    for stored in db.execute("SELECT * FROM linreg_lesson").fetchall():
        if (lesson := lessons.get(stored["name"])) is None:
            continue
        tasks = [[t.name, t.graded.grade_id, t.points, t.written, t.section] for t in lesson.tasks]
        facts = lesson.title, json.dumps(tasks), fingerprint(lesson, lessons)
        if facts == (stored["title"], stored["tasks"], stored["fingerprint"]):
            continue
        worth = {task.name: task.points for task in lesson.tasks}
        for name, cell, points, *_ in json.loads(stored["tasks"]):
            if name in worth and worth[name] != points:
                lines.append(
                    f"{lesson.name} {name} was worth {points:g} and is now worth "
                    f"{worth[name]:g}. Every mark for it is rescaled."
                )
            # Marks scaled to 0 could not be scaled back, so they are put by as well.
            if name not in worth or (points and not worth[name]):
                moves += _retire(db, lesson.name, name, cell, points)
        gradebook.sync_lesson(db, lesson)
        db.execute(
            "UPDATE linreg_lesson SET title = ?, tasks = ?, fingerprint = ? WHERE name = ?",
            (*facts, lesson.name),
        )
    return lines


def _retire(
    db: sqlite3.Connection, lesson: str, task: str, cell: str, points: float
) -> Iterator[Move]:
    students = "SELECT student FROM linreg_submission WHERE lesson = ? AND file IS NOT NULL"
    for (student,) in db.execute(students, (lesson,)).fetchall():
        notebook = gradebook.notebook_id(db, student, lesson)
        rows = gradebook.read_rows(db, notebook, {task: cell})
        verdict = applied_record(db, student, lesson)[1].get(task)
        if verdict and task in rows:
            yield Move(student, lesson, task, rows[task].score, None)
            shelve(db, (student, lesson, task, verdict.answer), rows[task], points)
            gradebook.write_row(db, notebook, task, cell, rows[task])
