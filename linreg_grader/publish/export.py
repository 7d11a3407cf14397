"""Filling an assignment's marks into the grade sheet that the LMS exported."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from linreg_grader.lms import LMSS, read_grade_sheet
from linreg_grader.lms.base import Entry, GradeColumn, Lms
from linreg_grader.model import Student, Submission
from linreg_grader.names import Index, fold
from linreg_grader.tables import Table, format_number, parse_number
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import select_lessons
from linreg_helpers.verdict import Status

NO_GRADE = {"", "-", "needs grading", "in progress"}
EXCUSED = {"ex", "excused", "exempt", "n/a"}  # Canvas's N/A: not assigned to this student

# Why a row was left alone, in the order printed.
UNDECIDED = "Not filled in, because marks wait for a person"
AMBIGUOUS = "Not filled in, because the match is not certain (enter these in the LMS)"
DIFFERENT = "Left as they are, with a different grade (--overwrite replaces it)"
NO_ROW = "Handed in, but matching no row of the sheet"
IS_EXCUSED = "Excused or not assigned, and left so"
NO_WORK = "Handed in nothing, and left as they are"
PARTIAL = "Filled in, with 0 for a lesson not handed in"
REASONS = (UNDECIDED, AMBIGUOUS, DIFFERENT, NO_ROW, IS_EXCUSED, NO_WORK, PARTIAL)


@dataclass(slots=True)
class _Total:
    """One student's marks over the lessons being exported."""

    student: Student
    return_as: str = ""
    score: float = 0.0
    maxima: dict[str, float] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)


def export(
    sheet: Path,
    output: Path,
    assignments: Sequence[tuple[str, ...]],
    load: Callable[[Sequence[str]], Iterable[Submission]],
    *,
    lessons: Sequence[str] = (),
    column: str | None = None,
    max_points: float | None = None,
    autograded_only: bool = False,
    overwrite: bool = False,
) -> list[str]:
    """Write `sheet` to `output` with one column's grades filled in. Returns the lines to print."""
    lms, table = read_grade_sheet(sheet)
    if output.exists() and output.samefile(sheet):
        raise LinregError(f"{output} is the sheet being read. Give -o another name.")
    entries = lms.entries(table)
    if not entries:
        raise LinregError(f"{sheet} has a {lms.title} header, but no row with a student's id.")
    chosen = _choose_assignments(assignments, lessons)
    target = _choose_column(lms.columns(table), column, table)
    maximum = _choose_maximum(lms, target, max_points)
    names = list(dict.fromkeys(lesson for assignment in chosen for lesson in assignment))
    totals = _totals(load(names), chosen, autograded_only)

    listed: dict[str, list[str]] = defaultdict(list)
    pairs = _pair(lms, table, entries, totals, listed)
    decimal_comma = _has_decimal_commas(target, entries)
    filled = unchanged = 0
    for entry, total in pairs:
        who, before = _who(total.student, entry), entry.row[target.index]
        grade = _scale(total, maximum)
        text = format_number(grade).replace(".", "," if decimal_comma else ".")
        if fold(before) in EXCUSED:
            listed[IS_EXCUSED].append(f"{who}: {before}")
        elif total.waiting:
            kept = "" if fold(before) in NO_GRADE else f"; the sheet's {before} stays"
            listed[UNDECIDED].append(f"{who}: {', '.join(total.waiting)}{kept}")
        elif parse_number(before) == grade:
            unchanged += 1
        elif fold(before) not in NO_GRADE and not overwrite:
            listed[DIFFERENT].append(f"{who}: {before} in the sheet, {text} here")
        else:
            table.set(entry.row, target.index, text)
            filled += 1
            if total.missing:
                listed[PARTIAL].append(f"{who}: {', '.join(total.missing)}")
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
    choices = _choices(" + ".join(assignment) for assignment in assignments)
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
        choices = _choices(table.header[column.index] for column in found or columns)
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


def _choices(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in names)


def _totals(
    submissions: Iterable[Submission], assignments: Sequence[tuple[str, ...]], autograded_only: bool
) -> list[_Total]:
    totals: dict[str, _Total] = {}
    maxima: dict[str, float] = defaultdict(float)
    for submission in submissions:
        student, lesson = submission.student, submission.lesson
        if student.id not in totals:
            totals[student.id] = _Total(student)
        total = totals[student.id]
        marks = [mark for mark in submission.marks if not (autograded_only and mark.written)]
        worth = sum(mark.max_score for mark in marks)
        maxima[lesson] = max(maxima[lesson], worth)
        total.maxima[lesson] = worth
        if submission.missing:
            total.missing.append(lesson)
            continue
        total.return_as = submission.return_as or total.return_as
        total.score += sum(mark.score or 0.0 for mark in marks) * (1 - submission.penalty_rate)
        waiting = {mark.status for mark in marks if mark.score is None}
        if not submission.marks:
            waiting = {Status.UNREADABLE}
        total.waiting += [f"{lesson} {status.replace('_', ' ')}" for status in sorted(waiting)]

    for assignment in assignments:
        for lesson in assignment:
            if lesson not in maxima:
                raise LinregError(f"No marks are stored for {lesson}. Run `linreg grade` first.")
        for total in totals.values():
            absent = [lesson for lesson in assignment if lesson not in total.maxima]
            lms = LMSS.get(total.student.lms)
            if lms and not lms.ids_outlast_assignment and len(absent) == len(assignment):
                # Their work may be stored under another number, so 0 could be too little.
                total.waiting.append(f"{' + '.join(absent)} is another {lms.title} assignment")
            total.missing += absent
            total.maxima.update({lesson: maxima[lesson] for lesson in absent})
    if not sum(maxima.values()):
        kind = "autograded exercises" if autograded_only else "exercises"
        raise LinregError(f"{' + '.join(maxima)} has no {kind} that carry points.")
    return list(totals.values())


def _scale(total: _Total, maximum: float) -> float:
    worth = sum(total.maxima.values())
    exact = maximum * total.score / worth if worth else 0.0
    # To two decimals, halves up, and never past the maximum: Moodle would skip the row.
    return min(math.floor(exact * 100 + 0.5 + 1e-6) / 100, maximum)


def _pair(
    lms: Lms,
    table: Table,
    entries: Sequence[Entry],
    totals: Sequence[_Total],
    listed: dict[str, list[str]],
) -> list[tuple[Entry, _Total]]:
    """The rows and students that match each other and nobody else. The rest go in `listed`."""
    by_lms_id: Index[Entry] = Index()
    by_any_id: Index[Entry] = Index()
    for entry in entries:
        by_lms_id.add(entry, [entry.id], entry.name)
        by_any_id.add(entry, [entry.id, *entry.other_ids], entry.name)

    claims: dict[int, list[_Total]] = defaultdict(list)
    contested: set[int] = set()
    for total in totals:
        student = total.student
        if student.lms == lms.name:
            found = lms.match(student, total.return_as, by_lms_id)
        elif student.lms:
            found = []
        else:
            found = by_any_id.by_id(student.label) or by_any_id.by_name(student.label)
        if not found:
            listed[NO_ROW].append(student.label)
        elif len(found) == 1:
            claims[found[0].row.number].append(total)
        else:
            contested.update(entry.row.number for entry in found)
            rows = ", ".join(str(entry.row.number) for entry in found[:10])
            listed[AMBIGUOUS].append(f"{student.label} could be any of rows {rows}")
    if not claims and not contested:
        examples = ", ".join(total.student.label for total in totals[:3])
        raise LinregError(
            f"None of the graded students ({examples}) is in {table.path}. Is it the sheet of this "
            f"course and assignment? {lms.match_note}".strip()
        )

    pairs = []
    for entry in entries:
        number = entry.row.number
        claimants = claims.get(number, [])
        who = f"row {number}, {entry.name or entry.id}"
        if len(claimants) > 1 or (claimants and number in contested):
            labels = " or ".join(total.student.label for total in claimants)
            others = " or a namesake" if number in contested else ""
            listed[AMBIGUOUS].append(f"{who}, could be {labels}{others}")
        elif claimants and table.overflows(entry.row):
            listed[AMBIGUOUS].append(f"{who}, has more cells than the header")
        elif claimants:
            pairs.append((entry, claimants[0]))
        elif number not in contested:
            listed[NO_WORK].append(who)
    return pairs


def _who(student: Student, entry: Entry) -> str:
    return f"row {entry.row.number}, {student.label}"


def _has_decimal_commas(column: GradeColumn, entries: Sequence[Entry]) -> bool:
    for cell in (column.maximum, *(entry.row[column.index] for entry in entries)):
        if ("," in cell or "." in cell) and parse_number(cell) is not None:
            return cell.rfind(",") > cell.rfind(".")
    return False
