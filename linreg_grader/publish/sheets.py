"""`scores.csv`, a row an exercise; `grades.csv`, a row a person; and `moved.csv`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from linreg_grader.marks import MarkChange, Submission, total
from linreg_grader.model import Person
from linreg_grader.selection.choices import Note, Selection
from linreg_grader.tables import csv_writer, write_csv
from linreg_helpers.verdict import Status

_SCORE_COLUMNS = "student lesson exercise score max_score status mistake message"
_CHANGES_SHOWN = 10


@contextmanager
def class_sheets(
    folder: Path, selection: Selection
) -> Iterator[Callable[[Person, Sequence[Submission]], None]]:
    """Yields a function that adds one person to `scores.csv` and `grades.csv`."""
    notes: dict[Person | None, list[Note]] = defaultdict(list)
    for note in selection.notes:
        notes[note.person].append(note)
    counted = (choice.upload for choice in selection.handed_in())
    is_timed = any(upload and (upload.time or upload.late) for upload in counted)
    endings = ("", "_time", "_days_late", "_penalty") if is_timed else ("",)
    columns = ["student", "name", "lms_id"]
    columns += [lesson + ending for lesson in selection.lessons for ending in endings]
    columns += ["total", "max_total", "needs_person", "not_handed_in"]

    def add(person: Person, submissions: Sequence[Submission]) -> None:
        for row in _score_rows(submissions, notes[person]):
            add_score(person.label, *row)
        term = total(submissions)
        to_do = [line for submission in submissions for line in _to_do(submission)]
        add_grade(
            person.label,
            person.name,
            person.lms_id,
            *(cell for one in submissions for cell in _lesson_cells(one)[: len(endings)]),
            term.score if term.has_score else None,
            term.max_score,
            " ".join([*to_do, *(note.text for note in notes[person] if note.needs_person)]),
            " ".join(one.lesson for one in submissions if one.is_missing),
        )

    with (
        csv_writer(folder / "scores.csv", _SCORE_COLUMNS.split()) as add_score,
        csv_writer(folder / "grades.csv", columns) as add_grade,
    ):
        yield add


def _score_rows(
    submissions: Sequence[Submission], notes: Sequence[Note]
) -> Iterator[tuple[object, ...]]:
    for submission in submissions:
        for mark in () if submission.is_absent else submission.marks:
            verdict, points = mark.verdict, (mark.score, mark.task.points)
            message = " ".join(f"{verdict.advice} {verdict.message}".split())
            yield (
                submission.lesson,
                mark.task.name,
                *points,
                verdict.status,
                verdict.mistake,
                message,
            )
    for note in notes:
        if note.unreadable:
            yield "", "", None, None, Status.UNREADABLE, "", note.text


def _lesson_cells(submission: Submission) -> list[object]:
    if submission.is_absent:
        return [None] * 4
    own, time = submission.total, submission.time
    return [
        own.score if own.has_score else None,
        time.isoformat(" ", "seconds") if time else "late" * submission.flagged_late,
        submission.days_late if time else None,
        own.penalty,
    ]


def _to_do(submission: Submission) -> list[str]:
    undecided = submission.total.undecided
    waiting = [mark.task.name for mark in undecided if mark.tested.status is not Status.UNREADABLE]
    lines = [*submission.attention, *([f"Unmarked: {', '.join(waiting)}."] if waiting else [])]
    return [f"{submission.lesson}: {line}" for line in lines]


def write_changes(folder: Path, changes: Sequence[MarkChange]) -> list[str]:
    """Returns the lines to print."""
    if not changes:
        return []
    write_csv(folder / "moved.csv", MarkChange._fields, changes)
    lines = [f"Marks that moved: {len(changes)}, all in moved.csv"]
    for change in changes[:_CHANGES_SHOWN]:
        old, new = (
            "none" if score is None else f"{score:g}" for score in (change.before, change.after)
        )
        lines.append(f"  {change.student} {change.lesson} {change.exercise}: {old} → {new}")
    return lines
