"""Read the stored results back, with a person's marks and the late penalty applied."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from linreg_grader.deadlines import days_late
from linreg_grader.model import Mark, Student, Submission
from linreg_grader.run.record import Record
from linreg_grader.store import gradebook
from linreg_grader.store.lateness import due_time
from linreg_helpers.errors import LinregError
from linreg_helpers.verdict import Status

_SUBMISSIONS = """
    SELECT st.id, st.label, st.name, st.lms, st.lms_id, s.lesson, s.attention, f.filename,
        f.return_as, f.late, f.record, earlier.record AS on_time_record
    FROM linreg_student st CROSS JOIN linreg_submission s ON s.student = st.id
    JOIN linreg_file f ON f.id = s.file
    LEFT JOIN linreg_file earlier ON earlier.id = s.on_time
    WHERE s.lesson IN (SELECT value FROM json_each(?))
    ORDER BY st.label, st.id, s.lesson
"""


def titles(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT name, title FROM linreg_lesson ORDER BY name"))


def require_finished(db: sqlite3.Connection) -> None:
    unfinished = db.execute(
        "SELECT 1 FROM linreg_submission s JOIN linreg_lesson l ON l.name = s.lesson "
        "LEFT JOIN linreg_file f ON f.id = s.file "
        "WHERE s.file IS NOT s.wanted OR f.fingerprint IS NOT l.fingerprint"
    ).fetchone()
    if unfinished:
        raise LinregError("The last run did not finish. Run `linreg grade` to complete it.")


def submissions(db: sqlite3.Connection, lessons: Sequence[str]) -> Iterator[Submission]:
    """In order of student, then lesson."""
    stored = {
        row["name"]: (json.loads(row["tasks"]), row["penalty_percent"] or 0.0)
        for row in db.execute("SELECT * FROM linreg_lesson")
    }
    for row in db.execute(_SUBMISSIONS, (json.dumps(list(lessons)),)):
        if entry := gradebook.find_submission(db, row["id"], row["lesson"]):
            yield _submission(db, row, entry, *stored[row["lesson"]])


def _submission(
    db: sqlite3.Connection,
    row: sqlite3.Row,
    entry: sqlite3.Row,
    tasks: list[Any],
    penalty_percent: float,
) -> Submission:
    record = Record.from_json(row["record"])
    grades = gradebook.read_rows(db, entry["id"], {task[0]: task[1] for task in tasks})
    marks = []
    for name, _, points, written, section in tasks:
        if name in grades and name in record.verdicts:
            grade, verdict = grades[name], record.verdicts[name]
            status = verdict.status if grade.manual_score is None else Status.MARKED
            texts = verdict.answer, verdict.mistake, verdict.message, verdict.advice
            comment = grade.comment or ""
            marks.append(Mark(name, status, points, grade.score, written, *texts, section, comment))
    time = datetime.fromisoformat(entry["timestamp"]) if entry["timestamp"] else None
    due = due_time(entry)
    days = days_late(time, due) if time and due else 0
    submission = Submission(
        Student(*row[:5]),
        row["lesson"],
        marks,
        filename=row["filename"],
        missing=not row["filename"],
        repairs=record.repairs,
        attention=json.loads(row["attention"]),
        return_as=row["return_as"],
        time=time,
        flagged_late=bool(row["late"]),
        days_late=days,
        penalty_rate=min(1.0, days * penalty_percent / 100),
    )
    submission.attention += _open_questions(db, submission)
    if row["on_time_record"]:
        submission.attention.append(_both_marks(submission, record, row["on_time_record"]))
    return submission


def _open_questions(db: sqlite3.Connection, submission: Submission) -> list[str]:
    """Why marks wait for a person. These lines go once the marks are given."""
    if not (undecided := submission.undecided):
        return []
    by_cause = defaultdict(list)
    for mark in undecided:
        if mark.message and mark.status is not Status.COURSE_ERROR:
            by_cause[mark.message].append(mark.exercise)
    lines = [
        cause if len(names) == len(submission.marks) else f"{', '.join(names)}: {cause}"
        for cause, names in by_cause.items()
    ]
    shelved = db.execute(
        "SELECT task, score FROM linreg_shelved WHERE student = ? AND lesson = ? AND score NOTNULL",
        (submission.student.id, submission.lesson),
    )
    return lines + [
        f"{task} has changed since it was given {score:g}. Mark it again."
        for task, score in dict(shelved).items()
        if any(mark.exercise == task for mark in undecided)
    ]


def _both_marks(submission: Submission, late: Record, on_time_record: str) -> str:
    def autograded(record: Record) -> float:
        passed = {name for name, o in record.verdicts.items() if o.status is Status.PASSED}
        return sum(mark.max_score for mark in submission.marks if mark.exercise in passed)

    on_time, now = autograded(Record.from_json(on_time_record)), autograded(late)
    return (
        f"A late attempt replaced one that was on time. Autograded marks: {on_time:g} on time; "
        f"{now:g} late, or {now * (1 - submission.penalty_rate):g} after the penalty."
    )
