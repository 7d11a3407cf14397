"""A lesson, read from its notebook: the course's cells and the tasks among them.

nbgrader takes seconds to import, so this reads its metadata and markers directly. A test holds
the result to what nbgrader itself releases.
"""

import ast
import hashlib
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from linreg_helpers.errors import LinregError

CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
# Not all of it: saved widget state holds the figures that the model answers drew.
_RELEASED_METADATA = ("kernelspec", "language_info")
_STRAY_MARKER = re.compile(
    r"(?im)^\W*(begin|end)[ _-]*(solution|hidden|mark[ _-]*scheme)|check\.hidden\("
)
_CHECK = re.compile(r"\bcheck\.(\w+)\(")
# A test that ends on any other value may give partial credit.
_GIVES_NO_SCORE = re.compile(r"(check\.|print\(|[\w.]*assert)")
ASSIGNMENT_JOINER = "--"  # `ps1--problem1` is one of several notebooks of the assignment `ps1`


class Markers(NamedTuple):
    """The lines around what is not released, and the text that replaces a solution."""

    solution: tuple[str, str] = ("BEGIN SOLUTION", "END SOLUTION")
    hidden: tuple[str, str] = ("BEGIN HIDDEN TESTS", "END HIDDEN TESTS")
    scheme: tuple[str, str] = ("BEGIN MARK SCHEME", "END MARK SCHEME")
    code_stub: str = CODE_STUB
    text_stub: str = TEXT_STUB


class Role(Enum):
    PROSE = auto()
    SETUP = auto()  # course code that may define something
    DISPLAY = auto()  # course code that only draws or prints
    OPEN = auto()  # course code that a student may change, as any unlocked cell under nbgrader
    ANSWER = auto()  # code; it is marked by hand if it carries points itself
    TEST = auto()
    WRITTEN = auto()
    TASK = auto()  # prose that carries points, for work in cells that the student adds


_HEADED = (Role.PROSE, Role.TASK)


@dataclass(frozen=True)
class CourseCell:
    id: str
    role: Role
    cell_type: str
    metadata: Mapping[str, Any]
    source: str  # as the student gets it
    full_source: str  # as the author wrote it
    secret: str  # the solution, the hidden tests or the mark scheme
    secret_lines: frozenset[int] = frozenset()  # their numbers in `full_source`, from 1

    @property
    def grade_id(self) -> str:
        return str(self.metadata.get("nbgrader", {}).get("grade_id", ""))

    @property
    def is_answer(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN)

    @property
    def points(self) -> float | None:
        nbgrader = self.metadata.get("nbgrader", {})
        return float(nbgrader["points"]) if nbgrader.get("grade") or nbgrader.get("task") else None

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
    """A cell that carries points, with the answer that it is for."""

    name: str
    points: float
    section: str
    answer: CourseCell  # the first, if a test follows several; `graded` if there is none
    graded: CourseCell  # the cell that nbgrader scores
    is_exercise: bool = False  # one function, whose test needs only the data that it returns

    @property
    def written(self) -> bool:
        """Whether it is marked by hand."""
        return self.graded.role is not Role.TEST


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str
    cells: tuple[CourseCell, ...]
    tasks: tuple[Task, ...]
    metadata: Mapping[str, Any]
    content: bytes  # the file that it was read from
    # These are for a notebook of an ordinary nbgrader course.
    place: str = ""  # its assignment and file, such as `ps1/problem1.ipynb`
    files: Mapping[str, Path] = field(default_factory=dict)  # beside it, by relative path
    refusal: str = ""  # why it cannot be graded

    @cached_property
    def exercises(self) -> tuple[Task, ...]:
        return tuple(task for task in self.tasks if task.is_exercise)

    @cached_property
    def live_tests(self) -> tuple[Task, ...]:
        """The tests that run among the student's own objects, in the notebook's order."""
        return tuple(task for task in self.tasks if not task.written and not task.is_exercise)


def assignment_of(lesson: str) -> str:
    return lesson.partition(ASSIGNMENT_JOINER)[0]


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
            cells.append(_read_own_cell(raw, number))
            _check_place(cells)
        except (ValueError, SyntaxError, KeyError, TypeError, AttributeError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else error
            raise LinregError(f"Lesson {name}, cell {number} ({label}): {problem}.") from None
    saved = notebook.get("metadata", {})
    metadata = {key: saved[key] for key in _RELEASED_METADATA if key in saved}
    title = next((h for cell in cells for h in _headings(cell, "#")), name)
    return Lesson(name, title, tuple(cells), find_tasks(cells, are_ours=True), metadata, content)


def read_cell(
    id: str, cell_type: str, full_source: str, metadata: Mapping[str, Any], markers: Markers
) -> CourseCell:
    """Release a cell as nbgrader does. Raises ValueError if it is malformed."""
    role = _role(cell_type, metadata.get("nbgrader", {}))
    stub = markers.code_stub if cell_type == "code" else markers.text_stub
    lines = list(enumerate(full_source.split("\n"), start=1))
    kept, secret = _cut(lines, markers.solution, stub.split("\n"))
    if markers.solution[0] not in full_source and role in (Role.ANSWER, Role.WRITTEN):
        kept, secret = [(0, stub)], lines
    for region in (markers.hidden, markers.scheme):
        kept, cut = _cut(kept, region, [])
        secret = secret + cut
    source, secret_text = ("\n".join(line for _, line in part) for part in (kept, secret))
    numbers = frozenset(number for number, _ in secret)
    cell = CourseCell(id, role, cell_type, metadata, source, full_source, secret_text, numbers)
    if cell.points is not None and not 0 <= cell.points < math.inf:
        raise ValueError("its points must be 0 or more")
    return cell


def _read_own_cell(raw: Mapping[str, Any], number: int) -> CourseCell:
    """Stricter than nbgrader, so that a slip cannot release an answer."""
    full_source, metadata = "".join(raw["source"]), raw["metadata"]
    cell_id = raw.get("id") or metadata.get("nbgrader", {}).get("grade_id") or f"cell-{number}"
    cell = read_cell(cell_id, raw["cell_type"], full_source, metadata, Markers())
    for begin, end in Markers()[:3]:
        if full_source.count(begin) != full_source.count(end):
            raise ValueError(f"its {begin} and {end} lines do not pair up")
    released = cell.source if cell.role in (Role.TEST, Role.TASK) else full_source
    if cell.is_answer and Markers().solution[0] in full_source:
        released = cell.source
    elif cell.is_answer and cell.source.partition("\n")[0] in full_source:
        cell = replace(cell, source=full_source, secret="")  # it is the student's copy already
    if stray := _STRAY_MARKER.search(released):
        raise ValueError(
            f"{stray[0].strip()!r} would reach the student: a marker is misspelt or missing, or "
            "the cell is not marked as an answer or a test"
        )
    if cell.role in (Role.ANSWER, Role.TEST):
        _statements(cell)
    if cell.role is Role.SETUP and _only_displays(full_source):
        return replace(cell, role=Role.DISPLAY)
    return cell


def _role(cell_type: str, nbgrader: Mapping[str, Any]) -> Role:
    match cell_type == "code", bool(nbgrader.get("solution")), bool(nbgrader.get("grade")):
        case False, _, _ if nbgrader.get("task"):
            return Role.TASK
        case True, _, _ if nbgrader.get("task"):
            raise ValueError("a task must be a Markdown cell")
        case True, False, False:
            return Role.SETUP
        case True, True, _:
            return Role.ANSWER
        case True, False, True:
            return Role.TEST
        case False, False, False:
            return Role.PROSE
        case False, True, True:
            return Role.WRITTEN
    raise ValueError("a Markdown answer must be marked as both a solution and graded")


def without_magics(source: str) -> str:
    return re.sub(r"(?m)^( *)(?:%%?|!)[a-zA-Z].*", r"\1pass", source)


def _statements(cell: CourseCell) -> list[ast.stmt]:
    return _parsed(cell.full_source)


@lru_cache(maxsize=16)
def _parsed(source: str) -> list[ast.stmt]:
    return ast.parse(without_magics(source), "the cell").body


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


_Lines = list[tuple[int, str]]


def _cut(lines: _Lines, markers: tuple[str, str], stub: Sequence[str]) -> tuple[_Lines, _Lines]:
    """The numbered lines with `stub` in place of each region, and the regions' own lines."""
    begin, end = markers
    kept: _Lines = []
    secret: _Lines = []
    inside = False
    for number, line in lines:
        if begin in line or end in line:
            if inside and begin in line:
                raise ValueError(f"{begin} has no {end}")
            inside = begin in line  # nbgrader drops an end that has no beginning
            if inside:
                indent = line[: len(line) - len(line.lstrip())]
                kept += [(0, indent + stub_line) for stub_line in stub]
        else:
            (secret if inside else kept).append((number, line))
    if inside:
        raise ValueError(f"{begin} has no {end}")
    return kept, secret


def _check_place(cells: list[CourseCell]) -> None:
    *earlier, cell = cells
    if any(cell.id == other.id or "" != cell.grade_id == other.grade_id for other in earlier):
        raise ValueError("an earlier cell has the same id")
    for name in set(_CHECK.findall(cell.source)) - {"hidden"} if cell.role is Role.TEST else ():
        if not any(map(partial(_is_test_of, name), earlier, cells[1:])):
            raise ValueError(
                f"check.{name} belongs in the cell {name}_test, straight after an answer ({name}) "
                "that defines the function of that name"
            )


def _is_test_of(name: str, answer: CourseCell, test: CourseCell) -> bool:
    if (answer.role, answer.grade_id, test.grade_id) != (Role.ANSWER, name, f"{name}_test"):
        return False
    functions = [node.name for node in _statements(answer) if isinstance(node, ast.FunctionDef)]
    return name in functions and answer.points is None


def _is_exercise(test: CourseCell, variables: set[str]) -> bool:
    """Whether the test passes or fails on a function's results, and reads no other answer."""
    body = _statements(test)
    last = [node for node in body[-1:] if isinstance(node, ast.Expr)]
    is_scored = last and not _GIVES_NO_SCORE.match(ast.unparse(last[0]))
    read = {node.id for one in body for node in ast.walk(one) if isinstance(node, ast.Name)}
    return not is_scored and not variables & (read - _variables(body))


def _variables(body: list[ast.stmt]) -> set[str]:
    """The classes and variables that these statements define outside any function."""
    outer = [one for one in body if not isinstance(one, ast.FunctionDef | ast.ClassDef)]
    names = [node for one in outer for node in ast.walk(one) if isinstance(node, ast.Name)]
    classes = {one.name for one in body if isinstance(one, ast.ClassDef)}
    return classes | {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _headings(cell: CourseCell, level: str) -> list[str]:
    return re.findall(rf"(?m)^{level} (.+)$", cell.source) if cell.role in _HEADED else []


def find_tasks(cells: Sequence[CourseCell], are_ours: bool = False) -> tuple[Task, ...]:
    """A test is for the answers since the test before it or, if there are none, for that one's."""
    tasks, section = [], ""
    answer: CourseCell | None = None
    is_tested = True
    answers = [cell for cell in cells if are_ours and cell.role is Role.ANSWER]
    variables = {name for cell in answers for name in _variables(_statements(cell))}
    for above, cell in zip([None, *cells], cells, strict=False):
        section = [section, *_headings(cell, "##")][-1]
        if cell.role is Role.ANSWER and (is_tested or (answer and answer.points is not None)):
            answer, is_tested = cell, False
        if (points := cell.points) is None:
            continue
        if cell.role is not Role.TEST:
            tasks.append(Task(cell.grade_id, points, section, cell, cell))
        elif are_ours and above and _is_test_of(above.grade_id, above, cell):
            is_exercise = _is_exercise(cell, variables)
            tasks.append(Task(above.grade_id, points, section, above, cell, is_exercise))
            answer = above
        else:
            tasks.append(Task(cell.grade_id, points, section, answer or cell, cell))
        is_tested |= cell.role is Role.TEST
    return tuple(tasks)
