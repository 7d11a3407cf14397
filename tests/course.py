"""The course in this checkout, and ways to run its cells without a kernel."""

import io
import itertools
import linecache
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from linreg_helpers.notebook.catalogue import load_course
from linreg_helpers.notebook.lesson import Role
from linreg_helpers.notebook.matching import best_matches

ROOT = Path(__file__).parents[1]
LESSONS = load_course(ROOT)
TASKS = {task.name: task for lesson in LESSONS.values() for task in lesson.exercises}
LESSON_OF = {task.name: name for name, lesson in LESSONS.items() for task in lesson.exercises}

_cell_numbers = itertools.count()


def run_cell(source, namespace):
    """Run code as a notebook would, so that tracebacks can quote it. Returns what it printed."""
    filename = f"<cell {next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(source, filename, "exec"), namespace)
    return printed.getvalue()


@cache
def _setup(lesson):
    namespace = {"__name__": "__main__"}
    for cell in LESSONS[lesson].cells:
        if cell.role is Role.SETUP:
            run_cell(cell.source, namespace)
    return namespace


def blank(lesson):
    """The names that an untouched lesson defines."""
    namespace = dict(_setup(lesson))
    for task in LESSONS[lesson].exercises:
        run_cell(task.answer.source, namespace)
    return namespace


def solved(lesson):
    """The names that a lesson defines with its model answers."""
    namespace = blank(lesson)
    for task in LESSONS[lesson].exercises:
        run_cell(task.answer.full_source, namespace)
    return namespace


def prose(lesson):
    return "\n".join(cell.full_source for cell in LESSONS[lesson].cells if cell.cell_type != "code")


def identify(cells, lessons):
    best = best_matches(cells, lessons)
    return best[0] if len(best) == 1 else None
