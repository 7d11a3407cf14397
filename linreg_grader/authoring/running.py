"""Run a lesson's cells, and answers to its exercises, in this process."""

import ast
import linecache
import os
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import cached_property
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np

from linreg_grader.authoring import exercise as authored
from linreg_helpers.checking.calls import Raised, quietly
from linreg_helpers.checking.exercise import Exercise
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.errors import LinregError
from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role, Task
from linreg_helpers.plots import NO_FIGURES

Namespace = dict[str, Any]
_cell_numbers = count()


def run(source: str, namespace: Namespace) -> None:
    """Run code as a cell, whose lines a diagnosis can then read."""
    source = "\n".join(line for line in source.split("\n") if not line.startswith(("%", "!")))
    filename = f"<built cell {next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    with quietly():
        exec(compile(source, filename, "exec"), namespace)


def run_lesson(lesson: Lesson, solved: bool, checks: bool = True) -> Namespace:
    """Run the student's copy, or the author's, and name the cell that raises."""
    namespace: Namespace = {"__name__": "__main__"}
    calm = {cell.id for task in lesson.exercises for cell in (task.answer, task.graded)}
    variables = {NO_FIGURES: "1", "MPLBACKEND": "agg"}
    # An answer may draw a figure, or write a file.
    with TemporaryDirectory() as scratch, chdir(scratch), patch.dict(os.environ, variables):
        for number, cell in enumerate(lesson.cells, start=1):
            if cell.cell_type == "code" and (checks or cell.role in (Role.SETUP, Role.ANSWER)):
                try:
                    run(cell.full_source if solved else cell.source, namespace)
                except Exception as error:
                    # Only an exercise's check is calm about a blank. Any other blank raises.
                    if solved or cell.id in calm or cell.role not in (Role.ANSWER, Role.TEST):
                        raise _refusal(lesson, number, cell, solved, error) from None
    return namespace


def _refusal(
    lesson: Lesson, number: int, cell: CourseCell, solved: bool, error: Exception
) -> LinregError:
    place = f"Lesson {lesson.name}, cell {number} ({cell.grade_id or cell.id})"
    state = "with the model answers" if solved else "as students get it"
    cause = Raised.from_exception(error.__context__ or error)
    if isinstance(error, HiddenTestFailed) and cause.kind == "AssertionError":
        return LinregError(f"{place}: the model answer and the hidden test disagree.")
    return LinregError(f"{place}: {state}, it raises {cause}")


@contextmanager
def installed(exercises: Mapping[str, Exercise]) -> Iterator[None]:
    """Let `check` know these exercises alone, before any file is written."""
    with patch.dict(all_exercises(), exercises, clear=True):
        yield


class Answers:
    """An exercise's right and wrong answers, as function bodies and as cells."""

    def __init__(self, task: Task, spec: authored.Exercise) -> None:
        self.task, self.spec = task, spec
        nodes = ast.parse(task.answer.full_source).body
        self._def = next(n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == task.name)
        self.parameters = [arg.arg for arg in self._def.args.args]

    @cached_property
    def model(self) -> str:
        first = self._def.body[bool(ast.get_docstring(self._def))]
        lines = self.task.answer.full_source.split("\n")[first.lineno - 1 : self._def.end_lineno]
        return textwrap.dedent("\n".join(line for line in lines if "### " not in line))

    def body(self, answer: authored.Answer) -> str:
        body = authored.body_of(answer, self.model, self.parameters)
        axes = dict(zip(self.parameters, map(np.ndim, self.spec.examples[0]), strict=False))
        array = next((name for name, ndim in axes.items() if ndim), "")
        matrix = next((name for name, ndim in axes.items() if ndim == 2), "")
        return body.replace("{m}", f"len({array})").replace("{n}", f"{matrix}.shape[1]")

    def cell(self, body: str) -> str:
        header = f"def {self.task.name}({', '.join(self.parameters)}):"
        return f"{header}\n{textwrap.indent(body, '    ')}"

    def define(self, body: str, lesson_names: Namespace) -> Namespace:
        """A copy of the lesson's names, with this answer among them."""
        run(self.cell(body), namespace := dict(lesson_names))
        return namespace

    def passes_hidden(self, namespace: Namespace) -> bool:
        try:
            run(self.task.graded.secret, namespace)
        except AssertionError:
            return False
        return True
