"""Decide which lessons a download is for, and file each notebook under its lesson."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from linreg_grader.collect.intake import Download, Found
from linreg_grader.store.folder import GradingFolder
from linreg_helpers.errors import LinregError


def stored_assignments(db: sqlite3.Connection, lms_only: bool = False) -> list[tuple[str, ...]]:
    rows = db.execute(
        "SELECT assignment, name FROM linreg_lesson WHERE from_lms >= ? ORDER BY 1, 2", (lms_only,)
    )
    return sorted(tuple(r["name"] for r in group) for _, group in groupby(rows, lambda r: r[0]))


def file_download(
    folder: GradingFolder, download: Download, chosen: Sequence[str], course: Collection[str]
) -> list[str]:
    """Store the download, and return its lessons.

    An LMS download, or any source with `chosen` lessons, is one assignment. Any other source is
    graded whole.
    """
    handed_in = sorted({f.lesson for files in download.files.values() for f in files if f.lesson})
    is_assignment = bool(chosen or download.lms)
    is_unmet = chosen and handed_in and not set(chosen) & set(handed_in)
    if is_unmet and not _is_another_assignment(folder.db, download, handed_in):
        raise LinregError(f"Nobody handed in {', '.join(chosen)}. Found: {', '.join(handed_in)}.")
    lessons = list(chosen) or (_assigned(folder.db, download) if download.lms else handed_in)
    batch = (folder.state("batch") or 0) + 1
    folder.set_state("batch", batch)
    # A mended copy of one lesson does not split the assignment that it belongs to.
    is_mended = not download.lms and any(
        set(lessons) <= set(group) for group in stored_assignments(folder.db, lms_only=True)
    )
    if is_assignment and not is_mended:
        folder.db.executemany(
            "INSERT INTO linreg_lesson (name, assignment, from_lms) VALUES (?, ?, 1) "
            "ON CONFLICT DO UPDATE SET assignment = excluded.assignment, from_lms = 1",
            [(lesson, f"source {batch}") for lesson in lessons],
        )
    _replace_notes(folder.db, "", [(note, False) for note in download.notes])
    expected = lessons if is_assignment else _majority(download)[0]
    for student in {**download.files, **download.others}:
        files = download.files.get(student, [])
        if not files and student in download.others and is_assignment:
            other = download.others[student]
            files = [replace(other, filename=other.filename or "entry made in the LMS")]
        elif is_assignment and (export := download.others.get(student)):
            # Such as a PDF in place of one notebook.
            absent = set(lessons) - {found.lesson for found in files}
            files = [*files, *([export] if _named(export, absent) else [])]
        filed, notes = _sort_files(files, lessons if is_assignment else course, expected)
        if not files and student in download.others:
            notes.append(("The folder holds no notebook.", True))
        if is_assignment and files:
            lacking = set(lessons) - {found.lesson for found in filed}
            filed += [Found(files[0].sender, "", lesson=lesson) for lesson in sorted(lacking)]
        if files or notes:
            _replace_notes(folder.db, student, notes)
        _insert(folder.db, student, filed, batch)
    return lessons


def _majority(download: Download) -> tuple[list[str], Counter[str], int]:
    """The lessons that most of the class worked on, the count for each, and the class's size."""
    # Students zip whole workspaces, so an untouched notebook counts only if there is nothing else.
    lessons = [
        {f.lesson for f in files if f.attempted} or {f.lesson for f in files if f.lesson}
        for files in download.files.values()
    ]
    counts = Counter(lesson for own in lessons for lesson in own)
    size = sum(map(bool, lessons))
    return sorted(lesson for lesson, count in counts.items() if 2 * count > size), counts, size


def _assigned(db: sqlite3.Connection, download: Download) -> list[str]:
    most, counts, size = _majority(download)
    earlier = [group for group in stored_assignments(db, lms_only=True) if set(group) & set(most)]
    is_repeat = len(earlier) == 1 and set(most) <= set(earlier[0])
    if is_repeat and not _is_another_assignment(db, download, most):
        return list(earlier[0])
    if most and not earlier and not any(2 * count == size for count in counts.values()):
        return most
    tally = ", ".join(f"{lesson} by {counts[lesson]}" for lesson in sorted(counts)) or "none"
    overlap = "".join(f" {' + '.join(group)} is an earlier assignment." for group in earlier)
    raise LinregError(
        f"It is not clear which lessons this download is for. Handed in, of {size} students: "
        f"{tally}.{overlap} Name each one with --lesson."
    )


def _is_another_assignment(
    db: sqlite3.Connection, download: Download, lessons: Sequence[str]
) -> bool:
    """Whether the download would replace attempts at `lessons` that came from a different one."""
    stored = db.execute(
        "SELECT student, lms_assignment, own_order FROM linreg_file "
        "WHERE from_lms AND lesson IN (SELECT value FROM json_each(?))",
        (json.dumps(list(lessons)),),
    ).fetchall()
    senders = {student: [f.sender for f in files] for student, files in download.files.items()}
    returning = [row for row in stored if senders.get(row["student"])]
    if not download.lms or not returning:
        return False
    if any(row["lms_assignment"] for row in returning):
        names = {sender.assignment for own in senders.values() for sender in own}
        return all(row["lms_assignment"] not in names for row in returning)
    if not any(row["own_order"] for row in returning):
        return False  # Moodle: its numbers are this assignment's own
    # Canvas names no assignment. But it always sends the whole class, and numbers each file.
    everyone = download.files.keys() | download.others.keys()
    return not {row["student"] for row in stored} <= everyone and not any(
        sender.order == row["own_order"] for row in returning for sender in senders[row["student"]]
    )


def _sort_files(
    files: Sequence[Found], allowed: Collection[str], expected: Sequence[str]
) -> tuple[list[Found], list[tuple[str, bool]]]:
    """The files under their lessons, and notes on the rest: a text and "is it unreadable?"."""
    filed = [found for found in files if found.lesson in allowed]
    notes = [
        (f"{found.filename} is {found.lesson}, which is not in this assignment. Not graded.", False)
        for found in files
        if found.lesson and found.lesson not in allowed
    ]
    lacking = [lesson for lesson in expected if all(f.lesson != lesson for f in filed)]
    for found in files:
        if found.lesson:
            continue
        # It may be the student's work on a lesson that they lack, so that must not count 0.
        problem = found.problem or "is a notebook, but no lesson of this course"
        meant = _named(found, allowed)[:1] or lacking
        filed += [replace(found, lesson=lesson, problem=problem) for lesson in meant]
        if not meant:
            notes.append((f"{found.filename} {problem}. Not graded.", bool(found.problem)))
    return filed, notes


def _named(found: Found, lessons: Iterable[str]) -> list[str]:
    return [lesson for lesson in lessons if lesson.lower() in found.filename.lower()]


def _replace_notes(db: sqlite3.Connection, student: str, notes: Iterable[tuple[str, bool]]) -> None:
    db.execute("DELETE FROM linreg_note WHERE student = ?", (student,))
    db.executemany("INSERT INTO linreg_note VALUES (?, ?, ?)", [(student, *n) for n in notes])


def _insert(db: sqlite3.Connection, student: str, files: Sequence[Found], batch: int) -> None:
    batches = {found.lesson: _batch(db, student, found.lesson, files, batch) for found in files}
    for found in files:
        sender = found.sender
        lms_facts = {
            "time": sender.time.isoformat(" ") if sender.time else "",
            "latest_order": max(other.sender.order for other in files),
            "late": sender.late,
            "return_as": sender.return_as,
        }
        if not sender.lms:
            # A mended copy takes the place of what the student sent through the LMS.
            earlier = db.execute(
                "SELECT time, latest_order, late, return_as FROM linreg_file "
                "WHERE student = ? AND lesson = ? ORDER BY time DESC, latest_order DESC",
                (student, found.lesson),
            ).fetchone()
            lms_facts = dict(earlier or lms_facts)
        facts = {
            **{key: getattr(found, key) for key in _FILE_FACTS},
            **lms_facts,
            "student": student,
            "batch": batches[found.lesson],
            "own_order": sender.order,
            "lms_assignment": sender.assignment,
            "from_lms": bool(sender.lms),
        }
        db.execute(
            f"INSERT INTO linreg_file ({', '.join(facts)}) VALUES (:{', :'.join(facts)}) "
            "ON CONFLICT DO UPDATE SET batch = excluded.batch, late = excluded.late, "
            "latest_order = max(latest_order, excluded.latest_order), "
            "attempted = excluded.attempted, problem = excluded.problem, "
            "fingerprint = CASE problem WHEN excluded.problem THEN fingerprint END",
            facts,
        )


def _batch(
    db: sqlite3.Connection, student: str, lesson: str, files: Sequence[Found], new: int
) -> int:
    """What the LMS sent last time is no new attempt, so a mended copy of it still counts."""
    sent = db.execute(
        "SELECT sha, batch FROM linreg_file WHERE student = ? AND lesson = ? AND from_lms",
        (student, lesson),
    ).fetchall()
    last: int = max((row["batch"] for row in sent), default=new)
    again = {found.sha for found in files if found.lesson == lesson and found.sender.lms}
    return last if again == {row["sha"] for row in sent if row["batch"] == last} else new


_FILE_FACTS = ("sha", "lesson", "filename", "original", "problem", "attempted")
