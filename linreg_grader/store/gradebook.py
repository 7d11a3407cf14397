"""nbgrader's own tables, kept as Formgrader and `nbgrader export` expect them.

Plain SQL: nbgrader's `Gradebook` takes seconds to import, and commits after every row.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import uuid4

from linreg_helpers.notebook.lesson import Lesson, Role

_NEW_ID = "lower(hex(randomblob(16)))"
_KINDS = {
    "GradeCell": ("grade_cells", "grade", (Role.TEST, Role.WRITTEN)),
    "SolutionCell": ("solution_cells", "comment", (Role.ANSWER, Role.WRITTEN)),
}

# One student's lesson as `sa` and `sn`, for queries that bind :student and :lesson.
SUBMISSION = """
    assignment a
    JOIN submitted_assignment sa ON sa.assignment_id = a.id AND sa.student_id = :student
    JOIN submitted_notebook sn ON sn.assignment_id = sa.id
    WHERE a.name = :lesson
"""


@dataclass(slots=True)
class Row:
    """A task's row of `grade`, with the comment on its answer."""

    auto_score: float | None = None
    manual_score: float | None = None
    extra_credit: float | None = None
    comment: str | None = None

    @property
    def score(self) -> float | None:
        base = self.auto_score if self.manual_score is None else self.manual_score
        return None if base is None else base + (self.extra_credit or 0.0)

    @property
    def by_hand(self) -> tuple[float | None, float | None, str | None]:
        return self.manual_score, self.extra_credit, self.comment or None


def sync_lesson(db: sqlite3.Connection, lesson: Lesson) -> None:
    """Make the gradebook's cells those of today's lesson. Grades carry over by `grade_id`."""
    db.execute(
        "INSERT OR IGNORE INTO assignment (id, name, course_id) VALUES (?, ?, 'default_course')",
        (uuid4().hex, lesson.name),
    )
    (notebook,) = db.execute(
        f"INSERT INTO notebook SELECT {_NEW_ID}, name, id, ? FROM assignment WHERE name = ? "
        "ON CONFLICT DO UPDATE SET kernelspec = excluded.kernelspec RETURNING id",
        (json.dumps(lesson.metadata.get("kernelspec", {})), lesson.name),
    ).fetchone()
    db.execute("DELETE FROM source_cell WHERE notebook_id = ?", (notebook,))
    db.executemany(
        f"INSERT INTO source_cell VALUES ({_NEW_ID}, ?, ?, ?, ?, ?, ?)",
        [
            (c.grade_id, c.cell_type, not c.is_answer, c.graded_source, stamp["checksum"], notebook)
            for c in lesson.cells
            if c.grade_id and (stamp := c.graded_metadata["nbgrader"])
            if c.is_answer or c.role is Role.TEST or stamp.get("locked")
        ],
    )
    for kind, (table, per_student, roles) in _KINDS.items():
        names = [cell.grade_id for cell in lesson.cells if cell.role in roles]
        stored = db.execute(
            "SELECT name, id FROM base_cell WHERE notebook_id = ? AND type = ?", (notebook, kind)
        )
        ids = {row["name"]: row["id"] for row in stored}
        for name in ids.keys() - names:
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
        cell, old_points = db.execute(
            "SELECT id, max_score FROM base_cell LEFT JOIN grade_cells USING (id) "
            "WHERE notebook_id = ? AND name = ? AND type = 'GradeCell'",
            (notebook, task.graded.grade_id),
        ).fetchone()
        db.execute(
            "INSERT OR REPLACE INTO grade_cells VALUES (?, ?, ?)",
            (cell, task.points, task.graded.cell_type),
        )
        if old_points and old_points != task.points:
            db.execute(
                "UPDATE grade SET auto_score = auto_score * :new / :old, "
                "manual_score = manual_score * :new / :old, "
                "extra_credit = extra_credit * :new / :old WHERE cell_id = :cell",
                {"new": task.points, "old": old_points, "cell": cell},
            )
    _add_rows(db, "sn.notebook_id", notebook)


def add_submission(db: sqlite3.Connection, student: str, lesson: str, time: str) -> str:
    """The id of a student's notebook, with a row for each of its marks and comments."""
    submission, assignment = db.execute(
        "INSERT INTO submitted_assignment (id, assignment_id, student_id, timestamp) "
        f"SELECT {_NEW_ID}, id, ?, ? FROM assignment WHERE name = ? ON CONFLICT DO UPDATE "
        "SET timestamp = coalesce(excluded.timestamp, timestamp) RETURNING id, assignment_id",
        (student, time or None, lesson),
    ).fetchone()
    (notebook,) = db.execute(
        "INSERT INTO submitted_notebook (id, assignment_id, notebook_id, flagged) "
        f"SELECT {_NEW_ID}, ?, id, 0 FROM notebook WHERE assignment_id = ? AND name = ? "
        "ON CONFLICT DO UPDATE SET flagged = flagged RETURNING id",
        (submission, assignment, lesson),
    ).fetchone()
    _add_rows(db, "sn.id", notebook)
    return str(notebook)


def find_submission(db: sqlite3.Connection, student: str, lesson: str) -> sqlite3.Row | None:
    row: sqlite3.Row | None = db.execute(
        "SELECT sn.id, sn.late_submission_penalty, sa.timestamp, sa.extension, a.duedate "
        f"FROM {SUBMISSION}",
        {"student": student, "lesson": lesson},
    ).fetchone()
    return row


def _add_rows(db: sqlite3.Connection, column: str, value: str) -> None:
    pairs = (
        "FROM submitted_notebook sn JOIN base_cell c ON c.notebook_id = sn.notebook_id "
        f"WHERE {column} = ? AND c.type = ?"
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


def read_rows(db: sqlite3.Connection, notebook: str, cells: Mapping[str, str]) -> dict[str, Row]:
    """By task. `cells` gives each task's graded cell."""
    join = "JOIN base_cell c ON c.id = t.cell_id WHERE t.notebook_id = ?"
    scores = f"SELECT c.name, auto_score, manual_score, extra_credit FROM grade t {join}"
    grades = {name: values for name, *values in db.execute(scores, (notebook,))}
    comments = dict(db.execute(f"SELECT c.name, manual_comment FROM comment t {join}", (notebook,)))
    return {
        task: Row(*grades[cell], comments.get(task))  # type: ignore[call-arg]
        for task, cell in cells.items()
        if cell in grades
    }


def write_row(db: sqlite3.Connection, notebook: str, task: str, cell: str, row: Row) -> None:
    of_cell = "notebook_id = ? AND (SELECT name FROM base_cell WHERE id = cell_id) = ?"
    db.execute(
        "UPDATE grade SET auto_score = ?, manual_score = ?, extra_credit = ?, "
        f"needs_manual_grade = ? WHERE {of_cell}",
        (row.auto_score, row.manual_score, row.extra_credit, row.score is None, notebook, cell),
    )
    db.execute(
        f"UPDATE comment SET manual_comment = ? WHERE {of_cell}", (row.comment, notebook, task)
    )


def notebook_id(db: sqlite3.Connection, student: str, lesson: str) -> str:
    found = find_submission(db, student, lesson)
    return found["id"] if found else add_submission(db, student, lesson, "")
