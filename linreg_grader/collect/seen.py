"""Notebooks that intake has identified before, known again without being parsed."""

import json
from collections.abc import Iterable

from linreg_grader.collect.source import Entry
from linreg_grader.fingerprint import fingerprint
from linreg_grader.store.folder import GradingFolder
from linreg_helpers.notebook.lesson import Lesson

Attempted = dict[str, int]  # for each lesson in a notebook, how many of its tasks have an answer


def index_stamp(entry: Entry) -> str:
    """What a zip's index says of a file: enough to know it again without unpacking it."""
    return "" if entry.checksum is None else f"{entry.checksum} {entry.size} {entry.path}"


class Seen:
    def __init__(self, folder: GradingFolder, lessons: Iterable[Lesson]) -> None:
        self._db = folder.db
        course = " ".join(f"{lesson.name} {fingerprint(lesson, ())}" for lesson in lessons)
        if folder.state("seen with") != course:
            self._db.execute("DELETE FROM linreg_seen")
            folder.set_state("seen with", course)

    def recall(self, student: str, stamp: str) -> tuple[str, Attempted] | None:
        """The file's SHA-256 and its lessons. `stamp` is an `index_stamp`, or that SHA-256."""
        query = "SELECT sha, lessons FROM linreg_seen WHERE stamp = ?"
        row = self._db.execute(query, (f"{student}/{stamp}",)).fetchone()
        return (row["sha"], json.loads(row["lessons"])) if row else None

    def remember(self, student: str, entry: Entry, sha: str, lessons: Attempted) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO linreg_seen VALUES (?, ?, ?)",
            (f"{student}/{index_stamp(entry) or sha}", sha, json.dumps(lessons)),
        )
