"""Pick the file that counts for each student and lesson, and find what needs grading."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from linreg_grader.limits import Limits
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.gradebook import add_submission, find_submission
from linreg_grader.store.lateness import apply_extensions, due_time

_FILES = """
    SELECT f.id, f.student, f.lesson, sha, filename, time, original, problem, attempted, batch,
        own_order, latest_order, late, limits, f.fingerprint IS l.fingerprint AS is_fresh,
        s.wanted, s.file, s.on_time, s.attention
    FROM linreg_file f JOIN linreg_lesson l ON l.name = f.lesson
    LEFT JOIN linreg_submission s ON s.student = f.student AND s.lesson = f.lesson
    ORDER BY f.student, f.lesson
"""


@dataclass(frozen=True, slots=True)
class Job:
    file: int
    student: str
    lesson: str
    time: str
    original: str
    problem: str  # the sentence for a file that cannot be read
    counts: bool  # False for an on-time attempt, graded only to be shown beside the late one


def running_limits(limits: Limits) -> list[float]:
    return [limits.timeout, limits.memory_mb, limits.output_mb]


def plan(folder: GradingFolder, lessons: Collection[str], limits: Limits) -> list[Job]:
    db = folder.db
    for files in _attempts(db, lessons):
        if (best := files[-1])["id"] != best["wanted"]:
            add_submission(db, best["student"], best["lesson"], best["time"])
    apply_extensions(db)

    jobs, choices = [], []
    for files in _attempts(db, lessons):
        best = files[-1]
        key = best["student"], best["lesson"]
        on_time = _replaced_on_time(db, files)
        choice = best["id"], on_time and on_time["id"], json.dumps(_attention(files))
        if choice != (best["wanted"], best["on_time"], best["attention"]):
            choices.append((*key, *choice))
        copies = [folder.autograded(*key), *([folder.submitted(*key)] if best["original"] else [])]
        is_stored = best["file"] == best["id"] and all(path.exists() for path in copies)
        if not is_stored or _is_stale(best, limits):
            jobs.append(_job(best, counts=True))
        if on_time and _is_stale(on_time, limits):
            jobs.append(_job(on_time, counts=False))
    db.executemany(
        "INSERT INTO linreg_submission (student, lesson, wanted, on_time, attention) "
        "VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET wanted = excluded.wanted, "
        "on_time = excluded.on_time, attention = excluded.attention",
        choices,
    )
    return jobs


def _attempts(db: sqlite3.Connection, lessons: Collection[str]) -> Iterator[list[sqlite3.Row]]:
    """Each student's files for each lesson, with the one that counts last."""
    for (_, lesson), files in groupby(db.execute(_FILES), lambda f: (f["student"], f["lesson"])):
        if lesson in lessons:
            yield _ranked(list(files))


def _is_readable(file: sqlite3.Row) -> bool:
    return bool(file["filename"]) and not file["problem"]


def _when(file: sqlite3.Row) -> tuple[str, int, int]:
    return file["time"], file["latest_order"], file["batch"]


def _ranked(files: list[sqlite3.Row]) -> list[sqlite3.Row]:
    """By the rule that docs/grading.md states."""
    # A lesson and its corrected copy are handed in together, in no telling order.
    is_ordered = not any("_corrected_" in file["filename"] for file in files)

    def rank(file: sqlite3.Row) -> tuple[object, ...]:
        is_there = _is_readable(file), bool(file["filename"])
        order, stem = is_ordered and file["own_order"], file["filename"].rpartition(".")[0]
        return *is_there, *_when(file), file["attempted"] > 0, order, file["attempted"], stem

    return sorted(files, key=rank)


def _attention(files: Sequence[sqlite3.Row]) -> list[str]:
    *others, best = files
    if not best["filename"]:
        return ["Not handed in, so it counts 0."]
    lines = [
        f"{file['filename']} {file['problem']}, so {best['filename']} was graded."
        for file in others
        if file["problem"] and not best["problem"] and _when(file) >= _when(best)
    ]
    rivals = [f for f in others if _is_readable(f) and f["sha"] != best["sha"]]
    if undated := [f["filename"] for f in rivals if _when(f) == _when(best)]:
        lines.append(f"Several notebooks: graded {best['filename']}, not {', '.join(undated)}.")
    if not best["attempted"] and any(f["attempted"] for f in rivals):
        lines.append("The latest attempt is blank, and it replaced one that was not.")
    return lines


def _replaced_on_time(db: sqlite3.Connection, files: Sequence[sqlite3.Row]) -> sqlite3.Row | None:
    *others, best = files
    if not (readable := [file for file in others if _is_readable(file)]):
        return None
    due = due_time(find_submission(db, best["student"], best["lesson"]))

    def is_late(file: sqlite3.Row) -> bool:
        return bool(file["late"] or (due and file["time"] and _time(file) > due))

    on_time = [file for file in readable if not is_late(file)]
    return on_time[-1] if on_time and is_late(best) else None


def _time(file: sqlite3.Row) -> datetime:
    return datetime.fromisoformat(file["time"])


def _is_stale(file: sqlite3.Row, limits: Limits) -> bool:
    then = json.loads(file["limits"] or "[]")
    is_raised = any(now > old for now, old in zip(running_limits(limits), then, strict=False))
    return is_raised or not file["is_fresh"]


def _job(file: sqlite3.Row, counts: bool) -> Job:
    problem = file["problem"] and f"{file['filename']} {file['problem']}."
    place = file["id"], file["student"], file["lesson"]
    return Job(*place, file["time"], file["original"], problem, counts)
