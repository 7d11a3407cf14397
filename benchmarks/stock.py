"""Stock `nbgrader autograde` plus `generate_feedback`, with none of this course's configuration."""

import shutil
import sqlite3
import subprocess
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.classes import Work
from benchmarks.measure import ENVIRONMENT, PROGRAMS
from tests.course import LESSONS, ROOT
from tests.students import write_files

_AUTOGRADED, _FEEDBACK = "autograded/*/*/*.ipynb", "feedback/*/*/*.html"


class Timing(NamedTuple):
    seconds: float
    each_further: float  # for a notebook after the first, so with no start-up


class Stock:
    """A course with one lesson released, which is not timed."""

    def __init__(self, folder: Path, lesson: str) -> None:
        self._lesson = lesson
        self._released = folder / "released"
        shutil.copytree(ROOT / "solutions" / lesson, self._released / "source" / lesson)
        self._nbgrader(self._released, "generate_assignment")

    def time(self, sample: Sequence[Work], processes: int = 1) -> Timing:
        """The time for `processes` at once to grade `sample`, each with a gradebook of its own."""
        lesson = self._lesson
        courses = [self._released.with_name(f"share-{n}") for n in range(processes)]
        files = {f"{n}/{lesson}/{lesson}.ipynb": work.notebook for n, work in enumerate(sample)}
        for course in courses:
            shutil.copytree(self._released, course)
            write_files(course / "submitted", files)
        start = time.perf_counter()
        with ThreadPoolExecutor(processes) as pool:
            list(pool.map(self._grade, courses))
        seconds = time.perf_counter() - start
        spans = [_span(courses[0].glob(pattern)) for pattern in (_AUTOGRADED, _FEEDBACK)]
        for course in courses:
            self._confirm(course, sample)
            shutil.rmtree(course)
        return Timing(seconds, sum(spans) / max(len(sample) - 1, 1))

    def _grade(self, course: Path) -> None:
        self._nbgrader(course, "autograde")
        self._nbgrader(course, "generate_feedback")

    def _nbgrader(self, course: Path, step: str) -> None:
        command = [PROGRAMS / "nbgrader", step, self._lesson]
        done = subprocess.run(command, cwd=course, env=ENVIRONMENT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def _confirm(self, course: Path, sample: Sequence[Work]) -> None:
        """Stock must have done the same work as we do, to the same marks."""
        assert len(list(course.glob(_FEEDBACK))) == len(sample)
        with closing(sqlite3.connect(course / "gradebook.db")) as db:
            (total,) = db.execute("SELECT total(auto_score) FROM grade").fetchone()
        earned = sum(
            task.points
            for work in sample
            for task in LESSONS[self._lesson].exercises
            if work.statuses[task.name] == "passed"
        )
        assert total == earned, f"Stock gave {total} points in {self._lesson}, not {earned}."


def _span(files: Iterable[Path]) -> float:
    """The seconds from the writing of the first of `files` to the last."""
    written = [path.stat().st_mtime for path in files]
    return max(written) - min(written)
