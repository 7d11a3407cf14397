"""Fill an assignment's marks into the grade sheet that the LMS exported."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from linreg_grader.lms import GradeSheet, read_grade_sheet
from linreg_grader.lms.base import GradeColumn, Lms, RosterIndex
from linreg_grader.marks import Submission, total
from linreg_grader.model import Account, Person, RosterEntry
from linreg_grader.names import fold
from linreg_grader.selection.assignments import Assignment
from linreg_grader.selection.people import is_renumbered
from linreg_grader.tables import Row, Table, format_number, parse_number
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import select_lessons

# Blackboard adds an earlier attempt's grade in brackets.
_NO_GRADE = re.compile(r"|-|(needs grading|in progress)\s*(\(.*\))?")
_EXCUSED = {"ex", "excused", "exempt", "n/a"}  # Canvas's N/A: not assigned to this student

# What is listed, in the order printed.
UNDECIDED = "Not filled in, because marks wait for a person"
AMBIGUOUS = "Not filled in, because the match is not certain (enter these in the LMS)"
DIFFERENT = "Left as they are, with a different grade (--overwrite replaces it)"
NO_ROW = "Handed in, but matching no row of the sheet"
IS_EXCUSED = "Excused or not assigned, and left so"
NO_WORK = "Handed in nothing, and left as they are"
PARTIAL = "Filled in, with 0 for a lesson not handed in"
ABOVE = "Filled in above the maximum, with extra credit (the LMS's column must allow that)"
CAPPED = "Filled in with the maximum, since the LMS skips a higher grade (add the rest there)"
UNTIMED = "Filled in with no late penalty, since the hand-in time cannot be read"
NAMESAKES = (
    "Sharing a name, so grades.csv may mix up their weeks (give each week's worksheet to "
    "`linreg grade --roster`)"
)
REASONS = (
    *(UNDECIDED, AMBIGUOUS, DIFFERENT, NO_ROW, IS_EXCUSED, NO_WORK),
    *(PARTIAL, ABOVE, CAPPED, UNTIMED, NAMESAKES),
)


@dataclass(slots=True)
class _Result:
    """One person's marks over the lessons being exported."""

    person: Person
    accounts: list[Account]
    share: float  # of the maximum
    missing: list[str]
    waiting: list[str]
    unread_times: list[str]  # of files that have a due time


def export(
    sheet_path: Path,
    output: Path,
    assignments: Sequence[tuple[str, ...]],
    by_person: Callable[[Sequence[str]], Iterable[list[Submission]]],
    *,
    lessons: Sequence[str] = (),
    column: str | None = None,
    max_points: float | None = None,
    autograded_only: bool = False,
    overwrite: bool = False,
) -> list[str]:
    """Write the sheet to `output` with one column's grades filled in. Returns lines to print."""
    lms, table, entries = sheet = read_grade_sheet(sheet_path)
    if output.exists() and output.samefile(sheet_path):
        raise LinregError(f"{output} is the sheet being read. Give -o another name.")
    names = [lesson for one in _choose_assignments(assignments, lessons) for lesson in one]
    target = _choose_column(lms.columns(table), column, table)
    maximum = _choose_maximum(lms, target, max_points)
    present = (own for own in by_person(names) if not all(one.is_absent for one in own))
    results = [_result(own, lms, autograded_only) for own in present]

    listed: dict[str, list[str]] = defaultdict(list)
    decimal_mark = _decimal_mark([target.maximum, *(row[target.index] for _, row in entries)])
    filled = unchanged = 0
    for row, result in _match_rows(sheet, results, listed):
        who, before = f"row {row.number}, {result.person.label}", row[target.index]
        exact = _rounded(maximum * result.share)
        is_above = result.share > 1 + 1e-9
        grade = exact if is_above and lms.takes_extra_credit else min(exact, maximum)
        text = format_number(grade).replace(".", decimal_mark)
        is_empty = _NO_GRADE.fullmatch(fold(before))
        if fold(before) in _EXCUSED:
            listed[IS_EXCUSED].append(f"{who}: {before}")
        elif result.waiting:
            kept = "" if is_empty else f"; the sheet's {before} stays"
            listed[UNDECIDED].append(f"{who}: {', '.join(result.waiting)}{kept}")
        elif parse_number(before) == grade:
            unchanged += 1
        elif not is_empty and not overwrite:
            listed[DIFFERENT].append(f"{who}: {before} in the sheet, {text} here")
        else:
            table.set(row, target.index, text)
            filled += 1
            if result.missing:
                listed[PARTIAL].append(f"{who}: {', '.join(result.missing)}")
            if result.unread_times:
                listed[UNTIMED].append(f"{who}: {', '.join(result.unread_times)}")
            if is_above:
                listed[ABOVE if lms.takes_extra_credit else CAPPED].append(f"{who}: {exact:g}")
    table.save(output)

    what = ("the autograded marks of " if autograded_only else "") + " + ".join(names)
    lines = [
        f"Wrote {output} for {lms.title}: {what}, out of {format_number(maximum)}, "
        f'in "{target.title}".',
        f"Grades filled in: {filled}." + (f" Already right: {unchanged}." if unchanged else ""),
    ]
    for reason in REASONS:
        if listed[reason]:
            lines += [f"{reason}: {len(listed[reason])}", *(f"  {one}" for one in listed[reason])]
    return [*lines, lms.upload_note] if lms.upload_note else lines


def _choose_assignments(
    assignments: Sequence[tuple[str, ...]], lessons: Sequence[str]
) -> list[tuple[str, ...]]:
    if not assignments:
        raise LinregError("Nothing has been graded yet. Run `linreg grade` first.")
    choices = _indented(Assignment(assignment).name for assignment in assignments)
    if not lessons:
        if len(assignments) > 1:
            raise LinregError(f"Several assignments are graded. Name one with --lesson:{choices}")
        return list(assignments)
    graded = [lesson for assignment in assignments for lesson in assignment]
    meant = set()
    for text in lessons:
        try:
            meant.update(select_lessons([text], graded))
        except LinregError:
            raise LinregError(f"{text} has not been graded. These have:{choices}") from None
    return [assignment for assignment in assignments if not meant.isdisjoint(assignment)]


def _choose_column(columns: list[GradeColumn], wanted: str | None, table: Table) -> GradeColumn:
    if not columns:
        raise LinregError(
            f"{table.path} has no column for an assignment's points. Create the assignment in the "
            "LMS, then export the sheet again."
        )
    found = [
        column
        for column in columns
        if wanted is None
        or fold(wanted) in {fold(table.header[column.index]), fold(column.title), column.id or None}
    ]
    if len(found) != 1:
        cause = "has several grade columns" if found else f'has no grade column "{wanted}"'
        choices = _indented(table.header[column.index] for column in found or columns)
        raise LinregError(f"{table.path} {cause}. Name one with --column:{choices}")
    if found[0].problem:
        raise LinregError(f'"{found[0].title}" in {table.path} {found[0].problem}.')
    return found[0]


def _choose_maximum(lms: Lms, column: GradeColumn, given: float | None) -> float:
    stated = lms.maximum(column)
    if given is None:
        if stated is None or stated <= 0:
            cause = f'the maximum "{column.maximum}"' if column.maximum else "no maximum"
            raise LinregError(
                f'The sheet gives {cause} for "{column.title}". Say what full marks are worth '
                "with --max-points."
            )
        return stated
    if not 0 < given < math.inf:
        raise LinregError(f"--max-points must be a number above 0, not {given:g}.")
    if stated and given > stated:
        raise LinregError(
            f'--max-points {given:g} is above the maximum of "{column.title}", {column.maximum}.'
        )
    return given


def _indented(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in names)


def _result(submissions: Sequence[Submission], lms: Lms, autograded_only: bool) -> _Result:
    own = total(submissions, autograded_only)
    if not own.max_score:
        kind = "autograded exercises" if autograded_only else "exercises"
        lessons = " + ".join(one.lesson for one in submissions)
        raise LinregError(f"{lessons} has no {kind} that carry points.")
    waiting = [
        f"{one.lesson} {status.replace('_', ' ')}"
        for one in submissions
        for status in sorted(
            {mark.tested.status for mark in total([one], autograded_only).undecided}
        )
    ]
    if lms.renumbers:
        # A namesake's row may hold that work, so 0 could be too little.
        absent = [one.lesson for one in submissions if one.is_absent]
        waiting += [f"{lesson} is another {lms.title} assignment" for lesson in absent]
    accounts = list(dict.fromkeys(one.account for one in submissions if one.account))
    missing = [one.lesson for one in submissions if one.is_missing]
    untimed = [one.upload for one in submissions if one.upload and one.due and not one.time]
    unread_times = sorted({upload.unread_time for upload in untimed} - {""})
    share = own.score / own.max_score
    return _Result(submissions[0].person, accounts, share, missing, waiting, unread_times)


def _rounded(grade: float) -> float:
    """To two decimals, with halves up."""
    return math.floor(grade * 100 + 0.5 + 1e-6) / 100


def _candidates(lms: Lms, result: _Result, entries: RosterIndex) -> list[RosterEntry]:
    """The rows that could be this person's."""
    person = result.person
    for account in result.accounts:
        if account.lms == lms.name and (found := lms.match(account, entries)):
            return found
    if all(account.lms for account in result.accounts):
        return []
    # They came as a plain file, but another week may have told who they are.
    for account in person.accounts:
        if account.lms == lms.name and not lms.renumbers:
            return lms.match(account, entries)
    return entries.any_id.by_id(person.label) or entries.by_name(person.name or person.label)


def _match_rows(
    sheet: GradeSheet, results: Sequence[_Result], listed: dict[str, list[str]]
) -> list[tuple[Row, _Result]]:
    """The rows and people that match each other and nobody else. The rest go in `listed`."""
    lms, table, rows = sheet
    numbers: dict[RosterEntry, list[int]] = defaultdict(list)
    for entry, row in rows:
        numbers[entry].append(row.number)
    entries = RosterIndex(numbers)
    claims: dict[int, list[_Result]] = defaultdict(list)
    contested: set[int] = set()
    teams: set[Account] = set()
    for result in results:
        found = [n for entry in _candidates(lms, result, entries) for n in numbers[entry]]
        account = result.accounts[0]
        if len(found) == 1:
            claims[found[0]].append(result)
        elif found:
            contested.update(found)
            choices = ", ".join(map(str, found[:10]))
            listed[AMBIGUOUS].append(f"{result.person.label} could be any of rows {choices}")
        elif account.lms == lms.name and (members := lms.members(account, entries)):
            for entry in [] if account in teams else members:
                claims[numbers[entry][0]].append(result)
            teams.add(account)
        else:
            listed[NO_ROW].append(result.person.label)
    if not claims and not contested:
        examples = ", ".join(result.person.label for result in results[:3])
        raise LinregError(
            f"None of the graded students ({examples}) is in {table.path}. Is it the sheet of this "
            f"course and assignment? {lms.match_note}".strip()
        )

    pairs = []
    for entry, row in rows:
        claimants, who = claims.get(row.number, []), f"row {row.number}, {entry.name or entry.id}"
        if len(claimants) > 1 or (claimants and row.number in contested):
            labels = " or ".join(result.person.label for result in claimants)
            others = " or a namesake" if row.number in contested else ""
            listed[AMBIGUOUS].append(f"{who}, could be {labels}{others}")
        elif claimants and table.overflows(row):
            listed[AMBIGUOUS].append(f"{who}, has more cells than the header")
        elif claimants and _may_be_two_people(claimants[0].person, entry, lms, entries):
            listed[NAMESAKES].append(who)
            # One assignment's mark goes by its own number, but a sum over several may be mixed.
            if len(claimants[0].accounts) > 1:
                listed[AMBIGUOUS].append(f"{who}, may have a namesake's marks in the sum")
            else:
                pairs.append((row, claimants[0]))
        elif claimants:
            pairs.append((row, claimants[0]))
        elif row.number not in contested:
            listed[NO_WORK].append(who)
    return pairs


def _may_be_two_people(person: Person, entry: RosterEntry, lms: Lms, entries: RosterIndex) -> bool:
    """Whether the person's weeks were joined by a name that the sheet has twice."""
    is_confirmed = not set(lms.lasting_ids(entry)).isdisjoint(person.aliases)
    return is_renumbered(person) and not is_confirmed and len(entries.by_name(entry.name)) > 1


def _decimal_mark(cells: Iterable[str]) -> str:
    for cell in cells:
        if ("," in cell or "." in cell) and parse_number(cell) is not None:
            return "," if cell.rfind(",") > cell.rfind(".") else "."
    return "."
