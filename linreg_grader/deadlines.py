"""Due times and extensions, all on the LMS's own clock."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from dateutil import parser

from linreg_grader.model import Student
from linreg_grader.names import Roster, fold
from linreg_grader.tables import from_text, read_table
from linreg_helpers.errors import LinregError

EXAMPLE = "2026-09-14 23:59"
# What the text leaves out is filled in from these, and so shows as a difference. Both are leap
# years, and both months have 31 days.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 15, 1))


def parse_time(text: str) -> datetime:
    """A time with no zone. A date alone means the end of that day."""

    def refusal(cause: str) -> LinregError:
        return LinregError(f'"{text}" {cause}. Write it like {EXAMPLE}.')

    def refuse_zone(name: str | None, offset: int | None) -> None:
        if name or offset is not None:
            raise refusal("has a time zone, but downloads give only the time on the LMS's clock")

    def read(default: datetime = _DEFAULTS[0], **order: bool) -> datetime:
        try:
            time: datetime = parser.parse(text, default=default, tzinfos=refuse_zone, **order)
        except (ValueError, OverflowError):
            raise refusal("is not a date") from None
        return time

    time, other = read(), read(_DEFAULTS[1])
    for part in ("year", "month", "day"):
        if getattr(time, part) != getattr(other, part):
            raise refusal(f"has no {part}")
    if not 2000 <= time.year < 2100:
        raise refusal(f"is in the year {time.year}")
    if re.search(r"^\s*(\d{4}\D|\d{8})|\d{4}-\d\d-\d\d", text):
        readings = {time}  # nobody writes year, day, month
    else:
        readings = {time, read(dayfirst=True)}
        if re.match(r"\s*\d\d[-/.]?\d\d?[-/.]?\d\d?\b", text):
            readings.add(read(yearfirst=True))
    if len(readings) > 1:
        days = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(readings))
        raise refusal(f"could be {days}")
    return time if time.hour == other.hour else time.replace(hour=23, minute=59, second=59)


def read_extensions(path: Path, students: Sequence[Student]) -> dict[str, datetime]:
    """Each due time in a sheet of `student` and `due`, by the student as the sheet names them.

    Only a hand-in makes a student known, so a name that is nobody's yet is no fault.
    """
    table = read_table(path, ("student", "due"))
    student_column, due_column = table.column("student"), table.column("due")
    roster = Roster(students)
    extensions: dict[str, datetime] = {}
    seen: dict[Student | str, datetime] = {}
    faults = []
    for row in table.rows:
        who, due = from_text(row[student_column]), row[due_column]
        if not who and not due:
            continue
        try:
            if table.overflows(row):
                raise LinregError("It has more cells than the header. Quote a cell with a comma.")
            if not who:
                raise LinregError("It names no student.")
            if len(found := roster.find(who)) > 1:
                raise LinregError(f'"{who}" could be {either(found)}. Write one of those.')
            if not due:
                raise LinregError(f'"{who}" has no due time.')
            time = parse_time(due)
            if seen.setdefault(found[0] if found else fold(who), time) != time:
                raise LinregError(f'"{who}" has another due time in an earlier row.')
            extensions[who] = time
        except LinregError as fault:
            faults.append(f"{path}, row {row.number}: {fault}")
    if faults:
        raise LinregError("\n".join(faults))
    return extensions


def days_late(time: datetime, due: datetime) -> int:
    """The days begun since `due`."""
    return max(0, -((due - time) // timedelta(days=1)))


def either(students: Sequence[Student]) -> str:
    return " or ".join(sorted(student.label for student in students))
