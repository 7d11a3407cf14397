"""A lesson, read from its notebook: the course's cells and the exercises among them.

nbgrader takes seconds to import, so this reads its metadata and markers directly. A test holds
the result to what nbgrader itself releases.
"""

import ast
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from linreg_helpers.errors import LinregError

CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
# Not all of it: saved widget state holds the figures that the model answers drew.
_RELEASED_METADATA = ("kernelspec", "language_info")
_SOLUTION, _HIDDEN = "SOLUTION", "HIDDEN TESTS"
_STRAY_MARKER = re.compile(r"(?im)^\W*(begin|end)[ _-]*(solution|hidden)|check\.hidden\(")


class Role(Enum):
    PROSE = auto()
    SETUP = auto()  # course code that may define something
    DISPLAY = auto()  # course code that only draws or prints
    ANSWER = auto()
    TEST = auto()
    WRITTEN = auto()


@dataclass(frozen=True)
class CourseCell:
    id: str
    role: Role
    cell_type: str
    metadata: Mapping[str, Any]
    source: str  # as the student gets it
    full_source: str  # as the author wrote it
    secret: str  # the solution or the hidden tests

    @property
    def grade_id(self) -> str:
        return str(self.metadata.get("nbgrader", {}).get("grade_id", ""))

    @property
    def is_answer(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN)

    @cached_property
    def graded_metadata(self) -> dict[str, Any]:
        """The metadata as nbgrader has it while grading: with the checksum of `graded_source`."""
        if not self.grade_id:
            return dict(self.metadata)
        return self._metadata_for(self.graded_source)

    @cached_property
    def released_metadata(self) -> dict[str, Any]:
        if not self.grade_id:
            return dict(self.metadata)
        locks = {"deletable": False} if self.is_answer else {"deletable": False, "editable": False}
        return {**self._metadata_for(self.source), **locks}

    @property
    def graded_source(self) -> str:
        """The cell as nbgrader stores it: answers blank, hidden tests in place."""
        return self.source if self.is_answer else self.full_source

    def _metadata_for(self, source: str) -> dict[str, Any]:
        nbgrader = self.metadata["nbgrader"]
        stamp = {
            "checksum": checksum(source, self.cell_type, nbgrader),
            "cell_type": self.cell_type,
        }
        return {**self.metadata, "nbgrader": {**nbgrader, **stamp}}


@dataclass(frozen=True)
class Task:
    """An exercise or a written question."""

    name: str
    points: float
    section: str
    answer: CourseCell
    graded: CourseCell  # the cell that nbgrader scores: the test, or the written answer itself

    @property
    def written(self) -> bool:
        return self.answer.role is Role.WRITTEN


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str
    cells: tuple[CourseCell, ...]
    tasks: tuple[Task, ...]
    metadata: Mapping[str, Any]
    content: bytes  # the file that it was read from

    @cached_property
    def exercises(self) -> tuple[Task, ...]:
        return tuple(task for task in self.tasks if not task.written)

    @cached_property
    def graded_cells(self) -> dict[str, str]:
        """Each task's name, with the `grade_id` that its mark is stored under."""
        return {task.name: task.graded.grade_id for task in self.tasks}


def checksum(source: str, cell_type: str, nbgrader: Mapping[str, Any]) -> str:
    """nbgrader's fingerprint of a cell, by which it knows an untouched one."""
    grade, solution = bool(nbgrader.get("grade")), bool(nbgrader.get("solution"))
    locked = not solution and (grade or bool(nbgrader.get("locked")))
    points = float(nbgrader["points"]) if grade else ""
    text = f"{source}{cell_type}{grade}{solution}{locked}{nbgrader['grade_id']}{points}"
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


def parse_lesson(name: str, content: bytes) -> Lesson:
    """Read a lesson from `solutions/` or `notebooks/`, naming any cell that breaks its rules."""
    try:
        notebook = json.loads(content)
        raw_cells = list(notebook["cells"])
    except (ValueError, KeyError, TypeError) as error:
        raise LinregError(f"Lesson {name}: its file is not a notebook ({error}).") from None
    cells: list[CourseCell] = []
    for number, raw in enumerate(raw_cells, start=1):
        label = ""
        try:
            label = raw["metadata"].get("nbgrader", {}).get("grade_id") or raw.get("id", "")
            cells.append(_read_cell(raw, number))
            _check_place(cells, is_last=number == len(raw_cells))
        except (ValueError, SyntaxError, KeyError, TypeError, AttributeError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else error
            raise LinregError(f"Lesson {name}, cell {number} ({label}): {problem}.") from None
    title = next((h for cell in cells for h in _headings(cell, "#")), name)
    saved = notebook.get("metadata", {})
    metadata = {key: saved[key] for key in _RELEASED_METADATA if key in saved}
    return Lesson(name, title, tuple(cells), _tasks(cells), metadata, content)


def _read_cell(raw: Mapping[str, Any], number: int) -> CourseCell:
    full_source, cell_type = "".join(raw["source"]), raw["cell_type"]
    nbgrader = raw["metadata"].get("nbgrader", {})
    role = _role(cell_type, nbgrader, full_source)
    source, secret = full_source, ""
    if role is Role.TEST:
        source, secret = _cut(full_source, _HIDDEN, "")
    elif role in (Role.ANSWER, Role.WRITTEN):
        stub = CODE_STUB if role is Role.ANSWER else TEXT_STUB
        source, secret = _cut(full_source, _SOLUTION, stub)
        if stub.splitlines()[0] not in source:
            raise ValueError("an answer needs BEGIN SOLUTION and END SOLUTION lines")
    if stray := _STRAY_MARKER.search(source):
        raise ValueError(
            f"{stray[0].strip()!r} would reach the student: a marker is misspelt or missing, or "
            "the cell is not marked as an answer or a test"
        )
    if role in (Role.ANSWER, Role.TEST):
        body = ast.parse(full_source, "the cell").body
        defined = [node.name for node in body if isinstance(node, ast.FunctionDef)]
        if role is Role.ANSWER and nbgrader["grade_id"] not in defined:
            raise ValueError("an answer's grade_id must be the name of the function it defines")
    if nbgrader.get("grade") and not float(nbgrader["points"]) >= 0:
        raise ValueError("its points must be 0 or more")
    cell_id = raw.get("id") or nbgrader.get("grade_id") or f"cell-{number}"
    return CourseCell(cell_id, role, cell_type, raw["metadata"], source, full_source, secret)


def _role(cell_type: str, nbgrader: Mapping[str, Any], source: str) -> Role:
    match cell_type == "code", bool(nbgrader.get("solution")), bool(nbgrader.get("grade")):
        case _ if nbgrader.get("task"):
            raise ValueError("task cells are not supported: use a manually graded answer")
        case True, False, False:
            return Role.DISPLAY if _only_displays(source) else Role.SETUP
        case True, True, False:
            return Role.ANSWER
        case True, False, True:
            return Role.TEST
        case False, False, False:
            return Role.PROSE
        case False, True, True:
            return Role.WRITTEN
    raise ValueError("code is autograded and Markdown is graded by hand, and this cell is neither")


def _only_displays(source: str) -> bool:
    try:
        body = ast.parse(source).body
    except SyntaxError:  # IPython's own syntax
        return False
    return all(
        isinstance(node, ast.Expr)
        and (
            not isinstance(node.value, ast.Call)
            or re.match(r"(plots|hint|check)\.|(print|display)$", ast.unparse(node.value.func))
        )
        for node in body
    )


def _cut(source: str, region: str, stub: str) -> tuple[str, str]:
    """`source` with `stub` in place of each region, and the regions' own text."""
    kept: list[str] = []
    secret: list[str] = []
    inside = False
    for line in source.split("\n"):
        if f"BEGIN {region}" in line or f"END {region}" in line:
            if inside == (f"BEGIN {region}" in line):
                raise ValueError(f"its BEGIN {region} and END {region} lines do not pair up")
            inside = not inside
            if inside:
                indent = line[: len(line) - len(line.lstrip())]
                kept += [indent + stub_line for stub_line in stub.splitlines()]
        else:
            (secret if inside else kept).append(line)
    if inside:
        raise ValueError(f"BEGIN {region} has no END {region}")
    return "\n".join(kept), "\n".join(secret)


def _check_place(cells: list[CourseCell], is_last: bool) -> None:
    *earlier, cell = cells
    if any(cell.id == other.id or "" != cell.grade_id == other.grade_id for other in earlier):
        raise ValueError("an earlier cell has the same id")
    if earlier and earlier[-1].role is Role.ANSWER:
        test_id = f"{earlier[-1].grade_id}_test"
        if cell.role is not Role.TEST or cell.grade_id != test_id:
            raise ValueError(f"the cell after an answer must be its test, {test_id}")
    elif cell.role is Role.TEST:
        raise ValueError("a test must come straight after its answer")
    if is_last and cell.role is Role.ANSWER:
        raise ValueError(f"an answer must be followed by its test, {cell.grade_id}_test")


def _headings(cell: CourseCell, level: str) -> list[str]:
    return re.findall(rf"(?m)^{level} (.+)$", cell.source) if cell.role is Role.PROSE else []


def _tasks(cells: list[CourseCell]) -> tuple[Task, ...]:
    tasks, section = [], ""
    for position, cell in enumerate(cells):
        section = [section, *_headings(cell, "##")][-1]
        if cell.is_answer:
            graded = cells[position + 1] if cell.role is Role.ANSWER else cell
            points = float(graded.metadata["nbgrader"]["points"])
            tasks.append(Task(cell.grade_id, points, section, cell, graded))
    return tuple(tasks)
