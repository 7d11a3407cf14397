"""Due times, extensions and penalties, stored in nbgrader's own fields."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from linreg_grader.deadlines import either, read_extensions
from linreg_grader.model import Student
from linreg_grader.names import Roster
from linreg_grader.store.gradebook import find_submission
from linreg_grader.store.roster import students
from linreg_helpers.errors import LinregError

# SQLite has no type for a span of time, so nbgrader stores an extension as a date this far on.
_EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True)
class LatePolicy:
    """What the command line gave. What it leaves out stays as it is stored."""

    due: datetime | None = None
    penalty_percent: float | None = None
    extensions: Path | None = None

    def __bool__(self) -> bool:
        return self != LatePolicy()


class _Extension(NamedTuple):
    who: str
    lesson: str
    span: timedelta
    students: list[Student]  # all whom `who` could mean


def store_policy(db: sqlite3.Connection, policy: LatePolicy, lessons: Sequence[str]) -> list[str]:
    """Returns the lines to print."""
    extensions = read_extensions(policy.extensions, students(db)) if policy.extensions else {}
    void: dict[str, datetime] = {}
    for lesson in lessons:
        if policy.due:
            db.execute(
                "UPDATE assignment SET duedate = ? WHERE name = ?", (_stamp(policy.due), lesson)
            )
        if (due := _lesson_due(db, lesson)) is None:
            raise LinregError(f"{lesson} has no due time yet: give --due as well.")
        db.execute(
            "UPDATE linreg_lesson SET penalty_percent = coalesce(?, penalty_percent) "
            "WHERE name = ?",
            (policy.penalty_percent, lesson),
        )
        db.executemany(
            "INSERT OR REPLACE INTO linreg_extension (who, lesson, due) VALUES (?, ?, ?)",
            [(who, lesson, _stamp(own)) for who, own in extensions.items()],
        )
        void |= {who: own for who, own in extensions.items() if own <= due}
    return [
        f'"{who}" has no extension, as {own:%Y-%m-%d %H:%M} is not after the due time.'
        for who, own in void.items()
    ]


def has_times(db: sqlite3.Connection, lessons: Sequence[str]) -> bool:
    timed = (
        "SELECT 1 FROM submitted_assignment JOIN assignment a ON a.id = assignment_id "
        "WHERE a.name = ? AND timestamp NOTNULL"
    )
    return any(db.execute(timed, (lesson,)).fetchone() for lesson in lessons)


def apply_extensions(db: sqlite3.Connection) -> None:
    """Ours are times and nbgrader's are spans, which must follow when the due time moves."""
    for extension in reversed(list(_extensions(db))):
        # A name that has come to fit two students gives neither of them more time.
        span = extension.span if len(extension.students) == 1 else timedelta(0)
        db.executemany(
            "UPDATE submitted_assignment SET extension = ? WHERE student_id = ? "
            "AND assignment_id = (SELECT id FROM assignment WHERE name = ?)",
            [(_stamp(_EPOCH + span), one.id, extension.lesson) for one in extension.students],
        )


def unused_extensions(db: sqlite3.Connection) -> list[str]:
    """A line for each extension that applies to no hand-in yet."""
    lessons = defaultdict(list)
    for extension in _extensions(db):
        found = extension.students
        if not extension.span:
            continue
        if len(found) > 1:
            cause = f"could be for {either(found)}. Give it again for one of those"
        elif not found:
            cause = "is kept, but nobody by that name or id has handed in yet. Check the spelling"
        elif not find_submission(db, found[0].id, extension.lesson):
            cause = "is kept until they hand in"
        else:
            continue
        lessons[extension.who, cause].append(extension.lesson)
    return [
        f'The extension for "{who}" ({" + ".join(sorted(names))}) {cause}.'
        for (who, cause), names in sorted(lessons.items())
    ]


def _extensions(db: sqlite3.Connection) -> Iterator[_Extension]:
    """Those in force. Of several for one student, however spelt, that is the last one given."""
    rows = db.execute("SELECT who, lesson, due FROM linreg_extension ORDER BY id DESC").fetchall()
    roster = Roster(students(db) if rows else [])
    settled: set[tuple[Student, str]] = set()
    for who, lesson, own_due in rows:
        found = roster.find(who)
        is_replaced = any((student, lesson) in settled for student in found)
        if len(found) == 1:
            settled.add((found[0], lesson))
        if not is_replaced and (due := _lesson_due(db, lesson)):
            yield _Extension(who, lesson, max(datetime.fromisoformat(own_due), due) - due, found)


def due_time(submission: sqlite3.Row | None) -> datetime | None:
    """A student's own due time, from a row of `gradebook.find_submission`."""
    if submission is None or not submission["duedate"]:
        return None
    extension = submission["extension"]
    span = (datetime.fromisoformat(extension) if extension else _EPOCH) - _EPOCH
    return datetime.fromisoformat(submission["duedate"]) + span


def _lesson_due(db: sqlite3.Connection, lesson: str) -> datetime | None:
    (due,) = db.execute("SELECT duedate FROM assignment WHERE name = ?", (lesson,)).fetchone()
    return datetime.fromisoformat(due) if due else None


def _stamp(time: datetime) -> str:
    return time.isoformat(" ", "microseconds")
