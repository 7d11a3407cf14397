"""Write all that people read from what the gradebook holds. Nothing here runs a notebook."""

import hashlib
import sqlite3
from collections.abc import Iterator

from linreg_grader.collect.assignments import stored_assignments
from linreg_grader.fingerprint import code_digest
from linreg_grader.model import Submission
from linreg_grader.publish import sheets
from linreg_grader.publish.pages.feedback import feedback_page
from linreg_grader.publish.pages.report import Report
from linreg_grader.publish.returns import write_returns
from linreg_grader.store import results
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.gradebook import SUBMISSION
from linreg_grader.store.lateness import has_times, unused_extensions
from linreg_grader.tables import write_csv
from linreg_helpers.files import write_atomically

# All that Formgrader, or stock nbgrader, can change behind our back.
_EDITABLE = (
    "SELECT id, auto_score, manual_score, extra_credit FROM grade",
    "SELECT id, manual_comment FROM comment WHERE manual_comment NOTNULL",
    "SELECT id, duedate FROM assignment",
    "SELECT id, timestamp, extension FROM submitted_assignment",
)


def publish(folder: GradingFolder) -> list[str]:
    """Write the pages, sheets and zips, and return the summary."""
    db = folder.db
    marks_digest = _marks_digest(db)
    titles, notes = results.titles(db), sheets.read_notes(db)
    lessons = list(titles)
    report = Report(titles)
    for student, own in notes.items():
        for text, _ in own:
            report.note(student.label if student else "", text)
    rewritten: list[tuple[str, str, str]] = []
    penalties: list[dict[str, object]] = []

    def with_pages() -> Iterator[Submission]:
        for submission in results.submissions(db, lessons):
            report.add(submission)
            key = submission.student.id, submission.lesson
            if page := _write_page(folder, submission, titles[submission.lesson]):
                rewritten.append((page, *key))
            if submission.penalty:
                penalties.append({"student": key[0], "lesson": key[1], "by": submission.penalty})
            yield submission

    write_csv(
        folder.path / "scores.csv", sheets.SCORE_COLUMNS, sheets.score_rows(with_pages(), notes)
    )
    flagged = db.execute("SELECT 1 FROM linreg_file WHERE late").fetchone()
    timed = bool(flagged) or has_times(db, lessons)
    rows = sheets.grade_rows(results.submissions(db, lessons), notes, lessons, timed)
    write_csv(folder.path / "grades.csv", sheets.grade_columns(lessons, timed), rows)
    summary = report.summary()
    for line in unused_extensions(db):  # `linreg grade` prints these in full by itself
        report.note("", line)
    write_atomically(folder.path / "report.html", report.html().encode())

    changed = {lesson for *_, lesson in rewritten}
    for assignment in stored_assignments(db):
        returns = folder.path / "returns" / "+".join(assignment)
        if changed & set(assignment) or not returns.exists():
            marked = results.submissions(db, assignment)
            write_returns(returns, ((s, folder.feedback(s.student.id, s.lesson)) for s in marked))

    # Last, so that a run which is cut short writes all of the above again.
    db.executemany(
        "UPDATE linreg_submission SET page = ? WHERE student = ? AND lesson = ?", rewritten
    )
    db.execute(
        "UPDATE submitted_notebook SET late_submission_penalty = NULL "
        "WHERE late_submission_penalty NOTNULL "
        "AND notebook_id IN (SELECT id FROM notebook JOIN linreg_lesson USING (name))"
    )
    db.executemany(
        "UPDATE submitted_notebook SET late_submission_penalty = :by "
        f"WHERE id = (SELECT sn.id FROM {SUBMISSION})",
        penalties,
    )
    folder.set_state("published", marks_digest)
    db.commit()
    return summary


def publish_new_marks(folder: GradingFolder) -> bool:
    """Publish if a mark or a comment has changed since the last time."""
    results.require_finished(folder.db)
    if is_stale := folder.state("published") != _marks_digest(folder.db):
        publish(folder)
    return bool(is_stale)


def _marks_digest(db: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    for query in _EDITABLE:
        for row in db.execute(query):
            digest.update(repr(tuple(row)).encode())
    return digest.hexdigest()


def _write_page(folder: GradingFolder, submission: Submission, title: str) -> str:
    """The new page's stamp, or nothing if the page on disk is still right."""
    key = submission.student.id, submission.lesson
    shown = f"{code_digest()}{title}{submission}"
    digest = hashlib.sha256(shown.encode(errors="replace")).hexdigest()
    stored = folder.db.execute(
        "SELECT page FROM linreg_submission WHERE student = ? AND lesson = ?", key
    ).fetchone()
    path = folder.feedback(*key)
    # The time shows whether stock nbgrader has since put its own page there.
    if path.exists() and stored["page"] == f"{digest} {path.stat().st_mtime_ns}":
        return ""
    write_atomically(path, feedback_page(submission, title).encode(errors="replace"))
    return f"{digest} {path.stat().st_mtime_ns}"
