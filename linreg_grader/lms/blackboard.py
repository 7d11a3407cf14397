"""Blackboard Original: `Lab 1_jdoe3_attempt_2026-09-14-21-05-33_01_mse.ipynb`, and its sheet."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from linreg_grader.lms.base import Clues, GradeColumn, Lms
from linreg_grader.model import Account, RosterEntry, Upload
from linreg_grader.names import fold
from linreg_grader.tables import Row, Table, first_row
from linreg_helpers.errors import LinregError

_FILE = re.compile(
    r"(?P<head>[^/]+?_[^/]+?)_(?P<attempt>[^\W\d_]+)_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>.+))"
)
_COLUMN = re.compile(
    r"(?P<title>.+?)\s*(?:\[(?P<total>[^\[\]:]*):\s*(?P<up_to>[^\d\]]*)(?P<maximum>[\d.,]+)\s*"
    r"(?P<display>[^\]]*)\])?\s*\|(?P<id>\d+)"
)
_NO_USERNAME = re.compile(r" |^\d+_")
_NOT_POINTS = re.compile(r"percent|letter|text|complete|[+/%]")


class Blackboard(Lms):
    name = "blackboard"
    title = "Blackboard"

    def uploads(self, paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
        matches = [found for path in paths if (found := _FILE.fullmatch(path))]
        # The word is in the instructor's language. A receipt vouches for one that is not English.
        words = {"attempt"} | {found["attempt"] for found in matches if not found["file"]}
        matches = [found for found in matches if found["attempt"] in words]
        title = _title(matches, clues) if matches else ""
        uploads = {}
        for found in matches:
            head = found["head"]
            username = head[len(title) :] if title else head.rpartition("_")[2]
            try:
                time, unread = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"), ""
            except ValueError:
                time, unread = None, found["time"]
            uploads[found.string] = Upload(
                Account(f"blackboard:{fold(username)}", username, "", self.name, username),
                filename=found["file"] or "",
                time=time,
                unread_time=unread,
                lms_assignment=head.removesuffix(username),
            )
        return uploads

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        return first_row(rows, lambda row: len(row) > 1 and any(map(_COLUMN.fullmatch, row)))

    def columns(self, table: Table) -> list[GradeColumn]:
        columns = []
        for index, cell in enumerate(table.header.cells):
            found = _COLUMN.fullmatch(cell)
            if not found or found["up_to"]:  # a calculated total is worth "up to" its points
                continue
            problem = ""
            display = fold(found["display"] or "score")
            # A school names its own letter schemes, so in English all but Score is refused.
            is_english = fold(found["total"] or "") == "total pts"
            if display != "score" and (is_english or _NOT_POINTS.search(display)):
                problem = f"is shown as {found['display']}. Set its primary display to Score"
            columns.append(
                GradeColumn(index, found["title"], found["maximum"] or "", found["id"], problem)
            )
        return columns

    def entries(self, table: Table) -> list[tuple[RosterEntry, Row]]:
        last, first, username, student_id = map(
            table.column, ("Last Name", "First Name", "Username", "Student ID")
        )
        if username is None:  # in any language they come in this order
            last, first, username = 0, 1, 2
        entries = []
        for row in table.rows:
            name = f"{row[first]} {row[last]}".strip()
            if row[username]:
                entries.append(
                    (RosterEntry(self.name, row[username], name, (row[student_id],)), row)
                )
        return entries

    def account_of(self, entry: RosterEntry) -> Account:
        return replace(super().account_of(entry), label=entry.id)


def _title(files: Sequence[re.Match[str]], clues: Clues) -> str:
    """The assignment's title with its `_`. Both it and a username may hold underscores."""
    heads = {found["head"] for found in files}
    shared = posixpath.commonprefix(list(heads))
    ends = [at + 1 for at, character in enumerate(shared) if character == "_" and at]
    titles = [shared[:end] for end in ends if not any(_NO_USERNAME.search(h[end:]) for h in heads)]
    if len(titles) < 2:
        return titles[0] if titles else ""

    receipt = next((found for found in files if not found["file"]), None)
    text = clues.files[receipt.string]() if receipt and receipt.string in clues.files else b""
    evidence = (
        lambda title: receipt and f"({receipt['head'][len(title) :]})".encode() in text,
        lambda title: title in clues.titles,
        lambda title: all(fold(head[len(title) :]) in clues.usernames for head in heads),
    )
    for fits in evidence:
        if len(fitting := list(filter(fits, titles))) == 1:
            return fitting[0]
    if len(heads) > 2:  # a whole class does not share the start of a username
        return titles[-1]
    names = " or ".join(min(heads)[len(title) :] for title in titles)
    raise LinregError(
        f"{files[0].string} could be from {names}. Grade the whole download with its .txt "
        "receipts, or give the Grade Center's sheet with --roster."
    )
