"""A class ten times as large: time, memory, marking sheets and export."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.bench import Bench
from benchmarks.classes import LMS, Class, write_class
from benchmarks.costs import cost_row, cost_table
from benchmarks.measure import linreg
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from linreg_grader.tables import write_csv
from tests.course import LESSONS
from tests.lms.downloads import read_grades, write_sheet
from tests.students import read_csv

TIME = Target(11, 10, "×")
MEMORY = Target(1.2, 1.05, "×")
EXPORT = Target(3, 1, "s")
_MARKERS = 4


def run(bench: Bench) -> Iterator[str]:
    lesson, few, many = bench.main_lesson, bench.sizes.students, bench.sizes.large_class
    folder = bench.scratch / "large"
    small_class = write_class(bench.scratch, lesson, few, bench.seed)
    small = small_class.grade(bench.scratch / "small", memory=True)
    large_class = write_class(bench.scratch, lesson, many, bench.seed)
    large = large_class.grade(folder, memory=True)
    rows = [
        untargeted(f"{few:,} notebooks", small.seconds, "s"),
        untargeted(f"{many:,} notebooks", large.seconds, "s"),
        TIME.row(f"Time, {many:,} against {few:,}", large.seconds / small.seconds),
        untargeted(f"Peak memory, {few:,}", small.peak_mb, "MB"),
        untargeted(f"Peak memory, {many:,}", large.peak_mb, "MB"),
        MEMORY.row(f"Memory, {many:,} against {few:,}", large.peak_mb / small.peak_mb),
        untargeted(f"A second run of {many:,}", large_class.grade(folder).seconds, "s"),
        *_marking(folder, bench.scratch / "sheets", Random(bench.seed)),
        EXPORT.row(f"`export` of {many:,} rows", _export(large_class, folder, bench.scratch)),
    ]
    note = (
        "Memory is the proportional set size of the whole process tree, sampled 4 times a second."
    )
    yield table(f"A large class, in {lesson}", TARGET_COLUMNS, rows, note)
    row = cost_row(lesson, small, large, many - few)
    yield cost_table(f"Each further notebook, from {few:,} to {many:,}", [row])


def _marking(folder: Path, sheets: Path, random: Random) -> Iterator[list[str]]:
    dealt = linreg("review", "--dir", folder, "--sheets", sheets, "--markers", _MARKERS)
    imports, count = [], 0
    for sheet in sorted(sheets.glob("*.csv")):
        rows = read_csv(sheet)
        for row in rows:
            row.update(score=random.randint(0, 1), comment=f"See part {random.randint(1, 9)}.")
        write_csv(sheet, list(rows[0]), [list(row.values()) for row in rows])
        imports += ["--import", sheet]
        count += len(rows)
    if count:
        yield untargeted(f"`review --sheets`, {count:,} answers", dealt.seconds, "s")
        stored = linreg("review", "--dir", folder, *imports)
        assert sum(row["status"] == "marked" for row in read_csv(folder / "scores.csv")) == count
        yield untargeted(f"`review --import`, {len(imports) // 2} sheets", stored.seconds, "s")


def _export(graded: Class, folder: Path, scratch: Path) -> float:
    persons, filled = list(graded.statuses), scratch / "filled.csv"
    maximum = sum(task.points for task in LESSONS[graded.lesson].tasks)
    sheet = write_sheet(scratch / "sheet.csv", LMS, persons, maximum=maximum)
    seconds = linreg("export", sheet, "-o", filled, "--dir", folder).seconds
    assert all(read_grades(filled, LMS, persons).values())
    return seconds
