"""The short commands: help, start, handout, build, check and the quick tests."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench
from benchmarks.classes import students_work
from benchmarks.measure import PROGRAMS, linreg, measure
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from tests.course import LESSONS, ROOT
from tests.students import copy_course

INSTANT = Target(0.3, 0.15, "s")
BUILD = Target(15, 5, "s")
CHECK = Target(3, 1, "s")
QUICK_TESTS = Target(60, 20, "s")


def run(bench: Bench) -> Iterator[str]:
    course = copy_course(bench.scratch / "course")

    def seconds(*words: object, makes: Path | None = None) -> float:
        times = []
        for _ in range(bench.sizes.repeats):
            if makes and makes.exists():
                shutil.rmtree(makes)
            times.append(linreg(*words, cwd=course).seconds)
            assert not makes or {path.stem for path in makes.rglob("*.ipynb")} >= set(LESSONS)
        return median(times)

    workspace = bench.scratch / "workspace"
    rows = [
        INSTANT.row("`linreg --help`", seconds("--help")),
        INSTANT.row("`linreg start`", seconds("start", workspace, makes=workspace)),
        BUILD.row("`linreg build`, all lessons", seconds("build", makes=course / "notebooks")),
        untargeted("`linreg handout`", seconds("handout"), "s"),
    ]
    for lesson in bench.lessons:
        path = bench.scratch / f"{lesson}.ipynb"
        path.write_bytes(students_work(lesson, 0, bench.seed).notebook)
        rows.append(CHECK.row(f"`linreg check`, {lesson}", seconds("check", path)))
    tests = measure([PROGRAMS / "pytest", "-n", "auto", "-m", "not slow"], ROOT)
    rows.append(QUICK_TESTS.row("The quick tests, once", tests.seconds))
    yield table("Commands", TARGET_COLUMNS, rows, f"The median of {bench.sizes.repeats}.")
