"""`scores.csv`, a row per exercise, and `grades.csv`, a row per student."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from linreg_grader.model import Student, Submission
from linreg_helpers.verdict import Status

SCORE_COLUMNS = (
    "student",
    "lesson",
    "exercise",
    "score",
    "max_score",
    "status",
    "mistake",
    "message",
)
Notes = dict[Student | None, list[tuple[str, bool]]]


def read_notes(db: sqlite3.Connection) -> Notes:
    """On files that belong to no graded lesson: a text and "is it unreadable?"."""
    notes: Notes = defaultdict(list)
    for *student, text, unreadable in db.execute(
        "SELECT id, label, name, lms, lms_id, text, unreadable FROM linreg_note "
        "LEFT JOIN linreg_student ON id = student ORDER BY label, text"
    ):
        notes[Student(*student) if student[0] else None].append((text, unreadable))
    return dict(notes)


def score_rows(submissions: Iterable[Submission], notes: Notes) -> Iterator[Sequence[object]]:
    for submission in submissions:
        key = submission.student.label, submission.lesson
        for mark in submission.marks:
            message = " ".join(f"{mark.message} {mark.advice}".split())
            yield (
                *key,
                mark.exercise,
                mark.score,
                mark.max_score,
                mark.status,
                mark.mistake,
                message,
            )
    for student, own in notes.items():
        for text, unreadable in own:
            if student and unreadable:
                yield student.label, "", "", None, None, Status.UNREADABLE, "", text


def grade_columns(lessons: Sequence[str], timed: bool) -> list[str]:
    endings = ("", "_time", "_days_late", "_penalty") if timed else ("",)
    per_lesson = [lesson + ending for lesson in lessons for ending in endings]
    return ["student", "name", "lms_id", *per_lesson, "total", "max_total", "needs_person"]


def grade_rows(
    submissions: Iterable[Submission], notes: Notes, lessons: Sequence[str], timed: bool
) -> Iterator[Sequence[object]]:
    noted = {student: [text for text, _ in own] for student, own in notes.items() if student}

    def row(student: Student, own: Sequence[Submission], to_do: list[str]) -> list[object]:
        by_lesson = {submission.lesson: submission for submission in own}
        cells = [_lesson_cells(by_lesson.get(lesson))[: 4 if timed else 1] for lesson in lessons]
        decided = [score for s in own if (score := _score(s)) is not None]
        return [
            *(student.label, student.name, student.lms_id),
            *(cell for lesson in cells for cell in lesson),
            round(sum(decided), 6) if decided else None,
            sum(submission.max_score for submission in own),
            " ".join([*(line for s in own for line in _needs(s)), *to_do]),
        ]

    for student, own in groupby(submissions, lambda submission: submission.student):
        yield row(student, list(own), noted.pop(student, []))
    for student, texts in noted.items():
        yield row(student, [], texts)


def _score(submission: Submission) -> float | None:
    nothing_decided = len(submission.undecided) == len(submission.marks)
    return None if nothing_decided else round(submission.score, 6)


def _lesson_cells(submission: Submission | None) -> list[object]:
    if submission is None:
        return [None] * 4
    time = submission.time.isoformat(" ") if submission.time else "late" * submission.flagged_late
    days = submission.days_late if submission.time else None
    return [_score(submission), time, days, round(submission.penalty, 6)]


def _needs(submission: Submission) -> list[str]:
    waiting = [m.exercise for m in submission.undecided if m.status is not Status.UNREADABLE]
    lines = [*submission.attention, *([f"Unmarked: {', '.join(waiting)}."] if waiting else [])]
    return [f"{submission.lesson}: {line}" for line in lines]
