"""What every LMS must say about its download, its grade sheet and its feedback upload."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from linreg_grader.model import Student, Submission
from linreg_grader.names import Index
from linreg_grader.tables import Row, Table, parse_number

Page = tuple[Submission, Path]


@dataclass(frozen=True, slots=True)
class Sender:
    """Who handed in one file of a download, and when."""

    lms: str
    lms_id: str
    name: str
    label: str
    key: str  # equal keys are one student, across downloads
    filename: str  # the student's own; empty where the entry only shows that they handed in
    time: datetime | None = None  # on the LMS's clock
    order: int = 0  # larger is later, where the LMS tells
    late: bool = False
    return_as: str = ""
    assignment: str = ""  # the LMS's own name or id for it, where the download tells


@dataclass(frozen=True, slots=True)
class GradeColumn:
    index: int
    title: str  # the header without the LMS's additions
    maximum: str = ""  # as the sheet spells it
    id: str = ""
    problem: str = ""  # why it cannot take points


@dataclass(frozen=True, slots=True)
class Entry:
    """One student's row of a grade sheet."""

    row: Row
    id: str  # the one that the LMS itself goes by
    name: str
    other_ids: tuple[str, ...] = ()


class Lms(ABC):
    name: str
    title: str
    match_note = ""  # the likely cause when no student is in the sheet
    upload_note = ""
    ids_outlast_assignment = True

    @abstractmethod
    def senders(self, paths: Sequence[str]) -> dict[str, Sender]:
        """The paths that have this LMS's shape, counted from the top of the download."""

    @abstractmethod
    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        """Which of a sheet's first rows is the header, if the sheet is this LMS's."""

    @abstractmethod
    def columns(self, table: Table) -> list[GradeColumn]:
        """The columns that an upload can change."""

    @abstractmethod
    def entries(self, table: Table) -> list[Entry]: ...

    def match(self, student: Student, return_as: str, entries: Index[Entry]) -> list[Entry]:
        """The rows that could be those of a student from this LMS's download."""
        return entries.by_id(student.lms_id)

    def maximum(self, column: GradeColumn) -> float | None:
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", column.maximum):
            return None  # 1,000 is one or a thousand
        return parse_number(column.maximum)

    def feedback_files(self, pages: Sequence[Page]) -> Iterator[tuple[str, bytes]]:
        """One student's entries in the zip that the LMS takes back, if it takes one."""
        return iter(())
