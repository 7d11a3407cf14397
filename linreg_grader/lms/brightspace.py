"""Brightspace: `30211-88410 - Jane Doe - Sep 14, 2026 905 PM/01_mse.ipynb`, and its sheet."""

import re
from collections.abc import Sequence
from datetime import datetime

from linreg_grader.lms.base import Entry, GradeColumn, Lms, Sender
from linreg_grader.model import Student
from linreg_grader.names import Index
from linreg_grader.tables import Table, first_row, heading
from linreg_helpers.errors import LinregError

_FILE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:(?! - )[^/])*?\b20\d\d\b(?:(?! - )[^/])*)(?:/| - )(?P<file>.+)"
)
_TIME = re.compile(
    r"(?P<date>.+?),? (?P<year>20\d\d),?\s(?P<hour>\d{1,2})[:_.h]?(?P<minute>\d\d)(?!\d)"
    r"(?:\s?(?P<half>[ap])\.?m)?",
    re.IGNORECASE,
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_POINTS = re.compile(r"(?P<title>.+?)[\s_]points[\s_]grade\s*(?:<.*>)?", re.IGNORECASE)
_MAXIMUM = re.compile(r"<(?P<kind>\S+) [^<>]*?max ?\w*:\s*(?P<points>\d[\d.,]*)", re.IGNORECASE)
_DERIVED = re.compile(r"weighted grade|scheme symbol|grade symbol", re.IGNORECASE)


class Brightspace(Lms):
    name = "brightspace"
    title = "Brightspace"
    match_note = "Brightspace's rows match by name, so export with Last Name and First Name ticked."

    def senders(self, paths: Sequence[str]) -> dict[str, Sender]:
        return {
            path: Sender(
                lms=self.name,
                lms_id=found["id"],
                name=found["name"],
                label=f"{found['name']}_{found['id']}",
                key=f"brightspace:{found['id']}",
                filename=found["file"],
                time=_time(found["time"]),
                assignment=found["assignment"],
            )
            for path in paths
            if (found := _FILE.fullmatch(path))
        }

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        def is_header(row: list[str]) -> bool:
            return sum(map(bool, row)) > 1 and any(
                heading(cell) == "endoflineindicator"
                or _POINTS.fullmatch(cell)
                or _MAXIMUM.search(cell)
                for cell in row
            )

        return first_row(rows, is_header)

    def columns(self, table: Table) -> list[GradeColumn]:
        columns = []
        for index, cell in enumerate(table.header.cells):
            points, maximum = _POINTS.fullmatch(cell), _MAXIMUM.search(cell)
            if points or (maximum and not _DERIVED.search(cell)):
                title = points["title"] if points else cell.partition("<")[0].strip()
                numeric = not maximum or heading(maximum["kind"]) not in {"passfail", "selectbox"}
                problem = "" if numeric else "is not a numeric grade item"
                columns.append(
                    GradeColumn(index, title, maximum["points"] if maximum else "", problem=problem)
                )
        return columns

    def entries(self, table: Table) -> list[Entry]:
        ids = [c for c in map(table.column, ("OrgDefinedId", "Username")) if c is not None]
        names = [c for c in map(table.column, ("First Name", "Last Name")) if c is not None]
        if not names and table.rows:
            # In any language, the ids begin with # and the two names follow them.
            before_grades = range(min((column.index for column in self.columns(table)), default=0))
            marked = [c for c in before_grades if any(r[c].startswith("#") for r in table.rows)]
            ids = marked or ids
            names = [c for c in before_grades if c not in ids][:2]
        entries = []
        for row in table.rows:
            known_as = tuple(row[column].lstrip("#") for column in ids)
            name = " ".join(row[column] for column in names).strip()
            if any(known_as):
                entries.append(Entry(row, next(filter(None, known_as)), name, known_as))
        if not ids:
            raise LinregError(f"{table.path} has neither an OrgDefinedId nor a Username column.")
        return entries

    def match(self, student: Student, return_as: str, entries: Index[Entry]) -> list[Entry]:
        return entries.by_name(student.name)  # the download's number is nowhere in the sheet


def _time(text: str) -> datetime | None:
    found = _TIME.match(text)
    if not found:
        return None
    day, month = re.search(r"\d+", found["date"]), re.search(r"[^\W\d]{3}", found["date"])
    if not day or not month:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    try:
        month_number = _MONTHS.index(month[0].lower()) + 1
        return datetime(int(found["year"]), month_number, int(day[0]), hour, int(found["minute"]))
    except ValueError:
        return None
