"""The late policy and the roster, as the command line gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from linreg_grader.lms import read_grade_sheet
from linreg_grader.model import Person, PolicyEntry, RosterEntry, Setting
from linreg_grader.names import Directory, either, fold
from linreg_grader.selection.assignments import Assignment
from linreg_grader.selection.choices import Selection
from linreg_grader.tables import from_text, read_table
from linreg_grader.times import parse_time
from linreg_helpers.errors import LinregError


@dataclass(frozen=True)
class LatePolicy:
    """A field that is None keeps its stored value."""

    due: datetime | None = None
    penalty_percent: float | None = None
    grace_minutes: float | None = None
    extensions: Path | None = None

    def __bool__(self) -> bool:
        return self != LatePolicy()


def meant_assignments(
    selection: Selection, lessons: Sequence[str], were_named: bool
) -> list[Assignment]:
    """The assignments that a late policy is for: those with `lessons`, or else the only one."""
    meant = [a for a in selection.assignments if not lessons or set(a.lessons) & set(lessons)]
    # A folder of whole workspaces must not move the due times of earlier weeks.
    is_unclear = len(meant) > 1 and (not lessons or any(one.due for one in meant))
    if not meant or (is_unclear and not were_named):
        choices = "; ".join(one.name for one in selection.assignments) or "none yet"
        raise LinregError(
            f"Say with --lesson which graded assignment the due time is for: {choices}."
        )
    return meant


def policy_entries(
    policy: LatePolicy, assignments: Sequence[Assignment], people: Sequence[Person]
) -> tuple[list[PolicyEntry], list[str]]:
    """The entries to store, and lines to print."""
    extensions = read_extensions(policy.extensions, people) if policy.extensions else {}
    given = {
        Setting.DUE: policy.due,
        Setting.PENALTY: policy.penalty_percent,
        Setting.GRACE: policy.grace_minutes,
    }
    values = [(setting, str(value), "") for setting, value in given.items() if value is not None]
    values += [(Setting.EXTENSION, str(own), who) for who, own in extensions.items()]
    entries, lines = [], []
    if policy.extensions:
        lines.append(f"Extensions read from {policy.extensions}: {len(extensions)}.")
    for assignment in assignments:
        if (due := policy.due or assignment.due) is None:
            raise LinregError(f"{assignment.name} has no due time yet: give --due as well.")
        entries += [
            PolicyEntry(lesson, *value) for lesson in assignment.lessons for value in values
        ]
        lines += [
            f'"{who}" has no extension, as {own:%Y-%m-%d %H:%M} is not after the due time.'
            for who, own in extensions.items()
            if own <= due
        ]
    return entries, list(dict.fromkeys(lines))


def read_extensions(path: Path, people: Sequence[Person]) -> dict[str, datetime]:
    """Each due time in a sheet of `student` and `due`, by the student as the sheet names them.

    A name that is nobody's yet is no fault, since the student may hand in later.
    """
    table = read_table(path, ("student", "due"))
    student_column, due_column = table.column("student"), table.column("due")
    directory = Directory(people)
    extensions: dict[str, datetime] = {}
    earlier: dict[Person | str, datetime] = {}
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
            if len(found := directory.find(who)) > 1:
                raise LinregError(f'"{who}" could be {either(found)}. Write one of those.')
            if not due:
                raise LinregError(f'"{who}" has no due time.')
            time = parse_time(due)
            if earlier.setdefault(found[0] if found else fold(who), time) != time:
                raise LinregError(f'"{who}" has another due time in an earlier row.')
            extensions[who] = time
        except LinregError as fault:
            faults.append(f"{path}, row {row.number}: {fault}")
    if faults:
        raise LinregError("\n".join(faults))
    return extensions


def read_roster(path: Path) -> list[RosterEntry]:
    return [entry for entry, _ in read_grade_sheet(path).entries]
