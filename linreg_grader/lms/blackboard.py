"""Blackboard Original: `Lab 1_jdoe3_attempt_2026-09-14-21-05-33_01_mse.ipynb`, and its sheet."""

import posixpath
import re
from collections.abc import Sequence
from datetime import datetime

from linreg_grader.lms.base import Entry, GradeColumn, Lms, Sender
from linreg_grader.model import Student
from linreg_grader.names import Index, fold
from linreg_grader.tables import Table, first_row

_FILE = re.compile(
    r"(?P<head>[^/]+?_[^/]+?)_(?P<attempt>[^\W\d_]+)_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>.+))"
)
_COLUMN = re.compile(
    r"(?P<title>.+?)\s*(?:\[[^\[\]:]*:\s*(?P<up_to>[^\d\]]*)(?P<maximum>[\d.,]+)\s*"
    r"(?P<display>[^\]]*)\])?\s*\|(?P<id>\d+)"
)
_NOT_POINTS = {"percentage", "letter", "text", "complete/incomplete"}


class Blackboard(Lms):
    name = "blackboard"
    title = "Blackboard"

    def senders(self, paths: Sequence[str]) -> dict[str, Sender]:
        matches = [found for path in paths if (found := _FILE.fullmatch(path))]
        # The word is in the instructor's language. A receipt vouches for one that is not English.
        words = {"attempt"} | {found["attempt"] for found in matches if not found["file"]}
        matches = [found for found in matches if found["attempt"] in words]
        # Title and username may both hold underscores. The title is what all the files share.
        title_ends = posixpath.commonprefix([found["head"] for found in matches]).rfind("_")
        senders = {}
        for found in matches:
            head = found["head"]
            username = head[title_ends + 1 :] if title_ends > 0 else head.rpartition("_")[2]
            try:
                time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                continue
            senders[found.string] = Sender(
                lms=self.name,
                lms_id=username,
                name="",
                label=username,
                key=f"blackboard:{fold(username)}",
                filename=found["file"] or "",
                time=time,
                return_as=head,
                assignment=head.removesuffix(username),
            )
        return senders

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        return first_row(rows, lambda row: len(row) > 1 and any(map(_COLUMN.fullmatch, row)))

    def columns(self, table: Table) -> list[GradeColumn]:
        columns = []
        for index, cell in enumerate(table.header.cells):
            found = _COLUMN.fullmatch(cell)
            if not found or found["up_to"]:  # a calculated total is worth "up to" its points
                continue
            problem = ""
            if fold(found["display"] or "") in _NOT_POINTS:
                problem = f"is shown as {found['display']}. Set its primary display to Score"
            columns.append(
                GradeColumn(index, found["title"], found["maximum"] or "", found["id"], problem)
            )
        return columns

    def entries(self, table: Table) -> list[Entry]:
        last, first, username, student_id = map(
            table.column, ("Last Name", "First Name", "Username", "Student ID")
        )
        if username is None:  # in any language they come in this order
            last, first, username = 0, 1, 2
        return [
            Entry(row, row[username], f"{row[first]} {row[last]}".strip(), (row[student_id],))
            for row in table.rows
            if row[username]
        ]

    def match(self, student: Student, return_as: str, entries: Index[Entry]) -> list[Entry]:
        """The sheet's usernames settle where the title ends, which a download alone may not."""
        parts = return_as.split("_")
        for username in ("_".join(parts[start:]) for start in range(1, len(parts))):
            if username.endswith(f"_{student.lms_id}") and (found := entries.by_id(username)):
                return found
        return entries.by_id(student.lms_id)
