"""Keep nbgrader's tables equal to our marks, and take in what people have changed there.

Formgrader and stock nbgrader write only to those tables. A difference from what we last wrote is
therefore a person's edit, and it was made on the answer that we last showed.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from linreg_grader.marks import MarkChange, Submission
from linreg_grader.model import LessonInfo, ManualMark, PolicyEntry, Setting, Upload
from linreg_grader.selection.assignments import Assignment
from linreg_grader.store import files, gradebook, records
from linreg_grader.store.gradebook import Grade, ManualFields
from linreg_grader.times import from_nbgrader, to_nbgrader

LATE_PENALTY = "(late penalty)"
_FORMGRADER = "Formgrader"


@dataclass(frozen=True)
class Mirrored:
    """One submission, as we last wrote it."""

    account: str
    sha: str
    answers: Mapping[str, str | None]  # by task; None for a file that could not be read
    by_hand: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # ManualFields, by task
    scores: Mapping[str, float | None] = field(default_factory=dict)
    extension: str | None = None
    penalty_rate: float = 0.0
    penalty: float = 0.0


def _load(db: Connection, student: str, lesson: str) -> Mirrored | None:
    query = "SELECT facts FROM linreg_mirror WHERE student = ? AND lesson = ?"
    row = db.execute(query, (student, lesson)).fetchone()
    return records.decode(Mirrored, row[0]) if row else None


def _load_all(db: Connection) -> Iterator[tuple[str, str, Mirrored]]:
    for student, lesson, facts in db.execute("SELECT student, lesson, facts FROM linreg_mirror"):
        yield student, lesson, records.decode(Mirrored, facts)


def save(db: Connection, student: str, lesson: str, mirrored: Mirrored) -> None:
    db.execute(
        "INSERT INTO linreg_mirror (student, lesson, facts) VALUES (?, ?, ?) "
        "ON CONFLICT (student, lesson) DO UPDATE SET facts = excluded.facts",
        (student, lesson, records.encode(mirrored)),
    )


def mirrored_files(db: Connection) -> set[tuple[str, str]]:
    """Each student's id, with the SHA-256 of a file that nbgrader's tables describe."""
    return {(student, mirrored.sha) for student, _, mirrored in _load_all(db)}


def adopt(db: Connection, upload: Upload, lesson: str, answers: Mapping[str, str]) -> None:
    """Tie any marks given under stock nbgrader to the file that it graded."""
    student = upload.account.label
    if gradebook.find_submission(db, student, lesson) and not _load(db, student, lesson):
        save(db, student, lesson, Mirrored(upload.account.key, upload.sha, answers))


def with_stored_time(db: Connection, upload: Upload) -> Upload:
    """For a file in `submitted/`, where `timestamp.txt` may be ours, or be missing."""
    student, lesson = upload.account.label, upload.filename.partition("/")[0]
    entry = gradebook.find_submission(db, student, lesson)
    if entry is None or not entry.timestamp:
        return upload
    stored = from_nbgrader(entry.timestamp)
    if _load(db, student, lesson):
        return replace(upload, time=None) if upload.time == stored else upload
    return replace(upload, time=upload.time or stored)


def import_edits(db: Connection, marker: str = _FORMGRADER) -> None:
    """Store each mark, comment, due time and extension that was changed in nbgrader's tables."""
    lessons = records.load_lessons(db)
    policy: list[PolicyEntry] = []
    for lesson, due in db.execute(
        "SELECT name, duedate FROM linreg_lesson JOIN assignment USING (name) "
        "WHERE duedate IS NOT mirrored_due AND duedate NOTNULL"
    ).fetchall():
        policy.append(PolicyEntry(lesson, Setting.DUE, str(from_nbgrader(due))))
        db.execute("UPDATE linreg_lesson SET mirrored_due = ? WHERE name = ?", (due, lesson))

    extensions, edited = gradebook.extensions(db), []
    for student, lesson, mirrored in _load_all(db):
        if lesson not in lessons:
            continue
        by_hand, marks = _edits(db, student, lessons[lesson], mirrored, marker)
        extension, own_due = extensions.get((student, lesson), (None, ""))
        if extension != mirrored.extension and own_due:
            policy.append(
                PolicyEntry(lesson, Setting.EXTENSION, str(from_nbgrader(own_due)), student)
            )
        if marks or extension != mirrored.extension:
            records.add_marks(db, marks)
            edited.append(
                (student, lesson, replace(mirrored, by_hand=by_hand, extension=extension))
            )
    for one in edited:
        save(db, *one)
    if policy:
        records.add_policy(db, policy)
        records.set_state(db, records.IS_PUBLISHED, False)


def import_marks_of(db: Connection, student: str, lesson: LessonInfo) -> None:
    """Like `import_edits`, but only for the marks and comments of one submission."""
    if mirrored := _load(db, student, lesson.name):
        by_hand, marks = _edits(db, student, lesson, mirrored, _FORMGRADER)
        if marks:
            records.add_marks(db, marks)
            save(db, student, lesson.name, replace(mirrored, by_hand=by_hand))


def _edits(
    db: Connection, student: str, lesson: LessonInfo, mirrored: Mirrored, marker: str
) -> tuple[dict[str, Sequence[Any]], list[ManualMark]]:
    """The manual fields now in nbgrader's tables, and a mark for each that has changed."""
    by_hand, marks = dict(mirrored.by_hand), []
    entries = gradebook.manual_fields(db, student, lesson.name, lesson.tasks)
    for task, now in entries.items():
        then = ManualFields(*by_hand[task.name]) if task.name in by_hand else ManualFields(now.row)
        if task.live:  # nbgrader keeps no comment on a test, so none can have been cleared
            now = now._replace(comment=now.comment or then.comment)
        if task.name in mirrored.answers and _differ(now, then) and not now.is_recreated(then):
            by_hand[task.name] = now
            marks.append(
                ManualMark(
                    mirrored.account,
                    lesson.name,
                    task.name,
                    sha=mirrored.sha,
                    answer=mirrored.answers[task.name],
                    max_score=now.max_score,
                    score=now.score,
                    extra_credit=now.extra_credit,
                    comment=now.comment,
                    marker=marker,
                    time=datetime.now().replace(microsecond=0) if marker else None,
                )
            )
    return by_hand, marks


def _differ(now: ManualFields, then: ManualFields) -> bool:
    """Scores are compared as shares of the points, since new points rescale nbgrader's rows."""

    def is_same(ours: float | None, theirs: float | None) -> bool:
        if ours is None or theirs is None:
            return ours is theirs
        return math.isclose(ours / now.max_score, theirs / then.max_score, abs_tol=1e-9)

    scores = is_same(now.score, then.score) and is_same(now.extra_credit, then.extra_credit)
    return not scores or now.comment != then.comment


def write(
    db: Connection,
    folder: Path,
    assignments: Sequence[Assignment],
    submissions: Iterable[Submission],
) -> list[MarkChange]:
    """Returns the marks that differ from what nbgrader's tables held."""
    dues = {}
    for assignment in assignments:
        for lesson in assignment.lessons:
            dues[lesson] = assignment.due
            due = to_nbgrader(assignment.due) if assignment.due else None
            gradebook.set_due(db, lesson, due)
            db.execute("UPDATE linreg_lesson SET mirrored_due = ? WHERE name = ?", (due, lesson))

    leftovers: dict[tuple[str, str], None] = dict.fromkeys(
        db.execute("SELECT student, lesson FROM linreg_mirror")
    )
    changes: list[MarkChange] = []
    arrivals: dict[tuple[str, str], list[tuple[str, Mirrored]]] = defaultdict(list)
    for submission in submissions:
        if submission.is_absent:
            continue
        key, label = (submission.person.id, submission.lesson), submission.person.label
        leftovers.pop(key, None)
        before = _load(db, *key)
        now, scores = _write_submission(db, folder, submission, dues[submission.lesson], before)
        if now != before:
            save(db, *key, now)
        if before:
            changes += _changes(label, submission.lesson, scores, before, now)
        else:
            arrivals[now.account, now.sha].append((label, now))

    for student, lesson in leftovers:
        before = _load(db, student, lesson)
        assert before is not None
        # The same file may now stand under another id, or under its lesson's new name.
        gone = [(student, Mirrored("", "", {}))]
        for label, now in arrivals.get((before.account, before.sha), gone):
            changes += _changes(label, lesson, before.scores or now.scores, before, now)
        files.remove_outputs(folder, student, lesson)
        gradebook.remove_submission(db, student, lesson)
        db.execute("DELETE FROM linreg_mirror WHERE student = ? AND lesson = ?", (student, lesson))
    return sorted(changes, key=lambda change: (change.student, change.lesson, change.exercise))


def _write_submission(
    db: Connection,
    folder: Path,
    submission: Submission,
    due: datetime | None,
    before: Mirrored | None,
) -> tuple[Mirrored, dict[str, float | None]]:
    """What is now mirrored, and the scores that were there."""
    assert submission.account is not None
    key, penalty = (submission.person.id, submission.lesson), submission.total.penalty
    stored = gradebook.find_submission(db, *key) or gradebook.add_submission(db, *key)
    entry = stored._replace(
        timestamp=to_nbgrader(submission.time) if submission.time else None,
        extension=gradebook.encode_extension(submission.due - due)
        if submission.due and due
        else None,
        penalty=penalty or None,
    )
    if entry != stored:
        gradebook.update_submission(db, entry)
    if entry.timestamp != stored.timestamp or (
        entry.timestamp and not files.has_timestamp(folder, *key)
    ):
        files.write_timestamp(folder, *key, submission.time)

    rows = gradebook.read_grades(db, entry.notebook, [mark.task for mark in submission.marks])
    scores, by_hand = dict(before.scores if before else {}), {}
    for mark in submission.marks:
        task = mark.task
        if task not in rows:
            continue
        row, points, old = rows[task]
        new = Grade(mark.auto_score, mark.manual_score, mark.extra_credit, mark.comment)
        if new != old:
            gradebook.write_grade(db, row, new)
        if new.comment != old.comment:
            gradebook.write_comment(db, entry.notebook, task.name, new.comment)
        if not task.points:
            scores[task.name] = mark.score
        elif task.name in scores or old.score is not None:
            scores[task.name] = old.score
        manual = ManualFields(row, points or 1.0, new.manual_score, new.extra_credit, new.comment)
        if manual != ManualFields(row, manual.max_score):
            by_hand[task.name] = list(manual)
    now = Mirrored(
        submission.account.key,
        submission.upload.sha if submission.upload else "",
        answers={mark.task.name: mark.marked_answer for mark in submission.marks},
        by_hand=by_hand,
        scores={mark.task.name: mark.score for mark in submission.marks},
        extension=entry.extension,
        penalty_rate=submission.penalty_rate,
        penalty=round(penalty, 6),
    )
    return now, scores


def _changes(
    label: str, lesson: str, scores: Mapping[str, float | None], before: Mirrored, now: Mirrored
) -> Iterator[MarkChange]:
    # On a first grading, only the scores that stock nbgrader gave count as changed.
    for task in {**scores, **(now.scores if before.scores else {})}:
        old, new = scores.get(task), now.scores.get(task)
        if old != new and (old is None or new is None or not math.isclose(old, new)):
            yield MarkChange(label, lesson, task, old, new)
    if before.scores and now.scores and before.penalty_rate != now.penalty_rate:
        yield MarkChange(label, lesson, LATE_PENALTY, 0.0 - before.penalty, 0.0 - now.penalty)


def page_stamps(db: Connection) -> dict[tuple[str, str], str]:
    rows = db.execute("SELECT student, lesson, page FROM linreg_mirror")
    return {(student, lesson): page for student, lesson, page in rows}


def save_page_stamps(db: Connection, stamps: Mapping[tuple[str, str], str]) -> None:
    rows = ((stamp, *key) for key, stamp in stamps.items())
    db.executemany("UPDATE linreg_mirror SET page = ? WHERE student = ? AND lesson = ?", rows)
