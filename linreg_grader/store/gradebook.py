"""nbgrader's own tables, kept as Formgrader and `nbgrader export` expect them.

Plain SQL: nbgrader's `Gradebook` takes seconds to import, and commits after every row.
No statement needs an SQLite newer than 3.24.
"""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from linreg_grader.model import TaskInfo
from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role

# SQLite has no type for a span of time, so nbgrader stores an extension as a date this far on.
_EPOCH = datetime(1970, 1, 1)
_NEW_ID = "lower(hex(randomblob(16)))"
_KINDS = {
    "GradeCell": "grade_cells",
    "TaskCell": "task_cells",
    "SolutionCell": "solution_cells",
}

# One student's lesson as `sa` and `sn`, for queries that bind the student and then the lesson.
_SUBMISSION = """
    assignment a
    JOIN submitted_assignment sa ON sa.assignment_id = a.id AND sa.student_id = ?
    JOIN submitted_notebook sn ON sn.assignment_id = sa.id
    WHERE a.name = ?
"""


class SubmissionRow(NamedTuple):
    id: str
    notebook: str
    timestamp: str | None
    extension: str | None
    penalty: float | None


class Grade(NamedTuple):
    """A task's row of `grade`, with the comment on its answer."""

    auto_score: float | None = None
    manual_score: float | None = None
    extra_credit: float | None = None
    comment: str = ""

    @property
    def score(self) -> float | None:
        base = self.auto_score if self.manual_score is None else self.manual_score
        return None if base is None else base + (self.extra_credit or 0.0)


class ManualFields(NamedTuple):
    """The part of a grade that a person can change."""

    row: str
    max_score: float = 1.0
    score: float | None = None
    extra_credit: float | None = None
    comment: str = ""

    def is_recreated(self, earlier: "ManualFields") -> bool:
        """Whether this is a new, empty row in place of `earlier`, and not one that was cleared."""
        return self.row != earlier.row and self.score is None


def sync_lesson(db: sqlite3.Connection, lesson: Lesson) -> None:
    """Make the gradebook's cells those of today's lesson. Grades carry over by `grade_id`."""
    db.execute(
        "INSERT OR IGNORE INTO assignment (id, name, course_id) "
        f"VALUES ({_NEW_ID}, ?, 'default_course')",
        (lesson.name,),
    )
    db.execute(
        f"INSERT INTO notebook SELECT {_NEW_ID}, name, id, ? FROM assignment WHERE name = ? "
        "ON CONFLICT (name, assignment_id) DO UPDATE SET kernelspec = excluded.kernelspec",
        (json.dumps(lesson.metadata.get("kernelspec", {})), lesson.name),
    )
    (notebook,) = db.execute(
        "SELECT n.id FROM notebook n JOIN assignment a ON a.id = n.assignment_id "
        "WHERE n.name = ?1 AND a.name = ?1",
        (lesson.name,),
    ).fetchone()
    db.execute("DELETE FROM source_cell WHERE notebook_id = ?", (notebook,))
    db.executemany(
        f"INSERT INTO source_cell VALUES ({_NEW_ID}, ?, ?, ?, ?, ?, ?)",
        [
            (c.grade_id, c.cell_type, not c.is_answer, c.graded_source, stamp["checksum"], notebook)
            for c in lesson.cells
            if c.grade_id and (stamp := c.graded_metadata["nbgrader"])
            if c.is_answer or c.points is not None or stamp.get("locked")
        ],
    )
    for kind, table in _KINDS.items():
        names = [cell.grade_id for cell in lesson.cells if kind in _kinds(cell)]
        stored = db.execute(
            "SELECT name, id FROM base_cell WHERE notebook_id = ? AND type = ?", (notebook, kind)
        )
        ids = dict(stored)
        for name in ids.keys() - names:
            for per_student in ("grade", "comment"):
                db.execute(f"DELETE FROM {per_student} WHERE cell_id = ?", (ids[name],))
            db.execute(f"DELETE FROM {table} WHERE id = ?", (ids[name],))
            db.execute("DELETE FROM base_cell WHERE id = ?", (ids[name],))
        db.executemany(
            f"INSERT INTO base_cell VALUES ({_NEW_ID}, ?, ?, ?)",
            [(name, notebook, kind) for name in names if name not in ids],
        )
    db.execute(
        "INSERT OR IGNORE INTO solution_cells SELECT id FROM base_cell WHERE type = 'SolutionCell'"
    )
    for task in lesson.tasks:
        kind = _kinds(task.graded)[0]
        cell, old_points = db.execute(
            f"SELECT id, max_score FROM base_cell LEFT JOIN {_KINDS[kind]} USING (id) "
            "WHERE notebook_id = ? AND name = ? AND type = ?",
            (notebook, task.graded.grade_id, kind),
        ).fetchone()
        db.execute(
            f"INSERT OR REPLACE INTO {_KINDS[kind]} VALUES (?, ?, ?)",
            (cell, task.points, task.graded.cell_type),
        )
        if old_points and not task.points:
            # A score scaled to 0 could not be told from a 0 that someone gave.
            db.execute("DELETE FROM grade WHERE cell_id = ?", (cell,))
        elif old_points and old_points != task.points:
            db.execute(
                "UPDATE grade SET auto_score = auto_score * :new / :old, "
                "manual_score = manual_score * :new / :old, "
                "extra_credit = extra_credit * :new / :old WHERE cell_id = :cell",
                {"new": task.points, "old": old_points, "cell": cell},
            )
    _add_rows(db, "sn.notebook_id", notebook)


def _kinds(cell: CourseCell) -> list[str]:
    if cell.role is Role.TASK:
        return ["TaskCell"]
    is_solution = cell.is_answer and bool(cell.grade_id)
    return ["GradeCell"] * (cell.points is not None) + ["SolutionCell"] * is_solution


def sync_lesson_in_file(path: Path, lesson: Lesson) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        sync_lesson(db, lesson)


def set_due(db: sqlite3.Connection, lesson: str, due: str | None) -> None:
    db.execute("UPDATE assignment SET duedate = ? WHERE name = ?", (due, lesson))


def encode_extension(extension: timedelta) -> str | None:
    return (_EPOCH + extension).isoformat(" ", "microseconds") if extension else None


def extensions(db: sqlite3.Connection) -> dict[tuple[str, str], tuple[str | None, str]]:
    """By student and lesson: the extension as it is stored, and their own due time if any."""
    rows = db.execute(
        "SELECT student_id, name, extension, duedate FROM submitted_assignment "
        "JOIN assignment a ON a.id = assignment_id"
    )
    found = {}
    for student, lesson, extension, due in rows:
        extra = datetime.fromisoformat(extension) - _EPOCH if extension else timedelta(0)
        found[student, lesson] = (
            encode_extension(extra),
            str(datetime.fromisoformat(due) + extra) if due else "",
        )
    return found


def find_submission(db: sqlite3.Connection, student: str, lesson: str) -> SubmissionRow | None:
    row = db.execute(
        "SELECT sa.id, sn.id, sa.timestamp, sa.extension, sn.late_submission_penalty "
        f"FROM {_SUBMISSION}",
        (student, lesson),
    ).fetchone()
    return SubmissionRow(*row) if row else None


def add_submission(db: sqlite3.Connection, student: str, lesson: str) -> SubmissionRow:
    """With a row for each of its marks and comments."""
    db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student,))
    db.execute(
        "INSERT OR IGNORE INTO submitted_assignment (id, assignment_id, student_id) "
        f"SELECT {_NEW_ID}, id, ? FROM assignment WHERE name = ?",
        (student, lesson),
    )
    db.execute(
        "INSERT INTO submitted_notebook (id, assignment_id, notebook_id, flagged) "
        f"SELECT {_NEW_ID}, sa.id, n.id, 0 FROM submitted_assignment sa "
        "JOIN assignment a ON a.id = sa.assignment_id JOIN notebook n ON n.assignment_id = a.id "
        "WHERE sa.student_id = ?1 AND a.name = ?2 AND n.name = ?2",
        (student, lesson),
    )
    added = find_submission(db, student, lesson)
    assert added is not None
    _add_rows(db, "sn.id", added.notebook)
    return added


def update_submission(db: sqlite3.Connection, row: SubmissionRow) -> None:
    db.execute(
        "UPDATE submitted_assignment SET timestamp = ?, extension = ? WHERE id = ?",
        (row.timestamp, row.extension, row.id),
    )
    db.execute(
        "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?",
        (row.penalty, row.notebook),
    )


def remove_submission(db: sqlite3.Connection, student: str, lesson: str) -> None:
    if row := find_submission(db, student, lesson):
        for table in ("grade", "comment"):
            db.execute(f"DELETE FROM {table} WHERE notebook_id = ?", (row.notebook,))
        db.execute("DELETE FROM submitted_notebook WHERE id = ?", (row.notebook,))
        db.execute("DELETE FROM submitted_assignment WHERE id = ?", (row.id,))
    db.execute(
        "DELETE FROM student WHERE id = ?1 AND coalesce(first_name, last_name, email) ISNULL "
        "AND NOT EXISTS (SELECT 1 FROM submitted_assignment WHERE student_id = ?1)",
        (student,),
    )


def _add_rows(db: sqlite3.Connection, column: str, value: str) -> None:
    pairs = (
        "FROM submitted_notebook sn JOIN base_cell c ON c.notebook_id = sn.notebook_id "
        f"WHERE {column} = ? AND c.type IN (?, 'TaskCell')"
    )
    db.execute(
        "INSERT OR IGNORE INTO grade (id, notebook_id, cell_id, needs_manual_grade) "
        f"SELECT {_NEW_ID}, sn.id, c.id, 1 {pairs}",
        (value, "GradeCell"),
    )
    db.execute(
        f"INSERT OR IGNORE INTO comment (id, notebook_id, cell_id) SELECT {_NEW_ID}, sn.id, c.id "
        f"{pairs}",
        (value, "SolutionCell"),
    )


def read_grades(
    db: sqlite3.Connection, notebook: str, tasks: Sequence[TaskInfo]
) -> dict[TaskInfo, tuple[str, float, Grade]]:
    """Each task's row id, points and grade. Stock nbgrader may have removed a task's cell."""
    join = "JOIN base_cell c ON c.id = t.cell_id"
    scores = db.execute(
        "SELECT c.name, t.id, coalesce(g.max_score, k.max_score), auto_score, manual_score, "
        f"extra_credit FROM grade t {join} LEFT JOIN grade_cells g ON g.id = c.id "
        "LEFT JOIN task_cells k ON k.id = c.id WHERE t.notebook_id = ?",
        (notebook,),
    )
    by_cell = {cell: values for cell, *values in scores}
    query = f"SELECT c.name, manual_comment FROM comment t {join} WHERE t.notebook_id = ?"
    comments = dict(db.execute(query, (notebook,)))
    grades = {}
    for task in tasks:
        if task.cell in by_cell:
            row, points, auto, manual, extra = by_cell[task.cell]
            grades[task] = row, points, Grade(auto, manual, extra, comments.get(task.name) or "")
    return grades


def manual_fields(
    db: sqlite3.Connection, student: str, lesson: str, tasks: Sequence[TaskInfo]
) -> dict[TaskInfo, ManualFields]:
    submission = find_submission(db, student, lesson)
    grades = read_grades(db, submission.notebook, tasks) if submission else {}
    return {
        task: ManualFields(row, points, grade.manual_score, grade.extra_credit, grade.comment)
        for task, (row, points, grade) in grades.items()
        if points
    }


def write_grade(db: sqlite3.Connection, row: str, grade: Grade) -> None:
    db.execute(
        "UPDATE grade SET auto_score = ?, manual_score = ?, extra_credit = ?, "
        "needs_manual_grade = ? WHERE id = ?",
        (grade.auto_score, grade.manual_score, grade.extra_credit, grade.score is None, row),
    )


def write_comment(db: sqlite3.Connection, notebook: str, task: str, comment: str) -> None:
    db.execute(
        "UPDATE comment SET manual_comment = ? "
        "WHERE notebook_id = ? AND (SELECT name FROM base_cell WHERE id = cell_id) = ?",
        (comment or None, notebook, task),
    )
