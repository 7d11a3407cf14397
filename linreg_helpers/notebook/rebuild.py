"""Start from the course's notebook, and carry a student's own cells into it."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from linreg_helpers.notebook.lesson import TEXT_STUB, CourseCell, Lesson, Role, Task
from linreg_helpers.notebook.matching import Piece, defined_names, match, statements, tidy
from linreg_helpers.notebook.mending import SPLIT, mend
from linreg_helpers.notebook.saved import SavedCell


@dataclass(frozen=True)
class Placed:
    """A course cell, a student's extra cell, or both: an answer cell that they filled in."""

    course: CourseCell | None
    own: SavedCell | None

    @property
    def cell(self) -> CourseCell | SavedCell:
        shown = self.own or self.course
        assert shown is not None
        return shown


@dataclass(frozen=True)
class Rebuilt:
    cells: list[Placed]
    answers: dict[str, str]  # the student's own text for each task; empty if there is none
    untraced: set[str]  # tasks of which the file shows no sign
    repairs: list[str]

    @property
    def answered(self) -> int:
        return sum(map(bool, self.answers.values()))

    def with_ids(self) -> Iterator[tuple[str, Placed]]:
        for number, placed in enumerate(self.cells):
            yield (placed.course.id if placed.course else f"own-{number}"), placed


def rebuild(lesson: Lesson, saved: Sequence[SavedCell]) -> Rebuilt:
    matched = match(lesson, saved)
    pieces = mend(lesson, list(matched))
    repairs = [piece.repair for piece in (*matched, *pieces) if piece.repair]
    homes = _find_homes(lesson, pieces, repairs)
    cells = [Placed(None, piece.own) for piece in homes[-1]]
    for slot, course in enumerate(lesson.cells):
        cells += _fill(slot, course, homes[slot])

    seen = [piece.slot for piece in pieces if piece.slot is not None]
    first_seen = list(dict.fromkeys(seen))
    if len(first_seen) < len(lesson.cells):
        repairs.append("Cells of the lesson that were missing were put back.")
    if first_seen != sorted(first_seen):
        repairs.append("Cells were put back in the lesson's order.")

    code = [(p, defined_names(p.own.source)) for p in cells if p.own and p.own.cell_type == "code"]
    answers = {
        task.name: _written_answer(lesson, task, homes) if task.written else _code(task, code)
        for task in lesson.tasks
    }
    seen_ids = {lesson.cells[slot].id for slot in seen}
    untraced = {
        task.name
        for task in lesson.tasks
        if not answers[task.name] and not seen_ids & {task.answer.id, task.graded.id}
    }
    return Rebuilt(cells, answers, untraced, list(dict.fromkeys(repairs)))


def _find_homes(lesson: Lesson, pieces: list[Piece], repairs: list[str]) -> dict[int, list[Piece]]:
    """The student's pieces by the slot that they follow, each list in the student's order."""
    homes: dict[int, list[Piece]] = defaultdict(list)
    last_seen = {piece.slot: position for position, piece in enumerate(pieces)}
    first_filled: dict[int, int] = {}
    anchor = -1
    for position, piece in enumerate(pieces):
        slot, own = piece.slot, piece.own
        if slot is None:
            if own:
                homes[_beside_question(lesson, pieces, position, anchor)].append(piece)
            continue
        course = lesson.cells[slot]
        if own and not course.is_answer:
            # Before the course's own version, which therefore has the last word.
            homes[slot - 1].append(Piece(None, own))
        elif own:
            if (first := first_filled.setdefault(slot, position)) != position:
                repairs.append(SPLIT)
                if course.role is Role.ANSWER and first < last_seen.get(slot + 1, -1) < position:
                    # A copy below the test was not what the test saw.
                    homes[max(anchor, slot + 1)].append(Piece(None, own))
                    continue
            homes[slot].append(piece)
        # Of a test cell's copies the last one counts, as under nbgrader.
        if course.role is not Role.TEST or position == last_seen[slot]:
            anchor = slot
    return homes


def _beside_question(lesson: Lesson, pieces: list[Piece], position: int, anchor: int) -> int:
    """`anchor`, but prose just above a written answer's cell stays with that cell."""
    below = next((p.slot for p in pieces[position:] if p.slot is not None), None)
    if below is None or below == anchor or lesson.cells[below].role is not Role.WRITTEN:
        return anchor
    own = pieces[position].own
    return below - 1 if own and _is_prose(own) else anchor


def _fill(slot: int, course: CourseCell, home: list[Piece]) -> list[Placed]:
    placed = [Placed(None, piece.own) for piece in home]
    candidates = [
        (course.grade_id in defined_names(piece.own.source), position)
        for position, piece in enumerate(home)
        if piece.slot == slot and piece.own
    ]
    if not candidates:
        return [Placed(course, None), *placed]
    position = max(candidates)[1]
    placed[position] = Placed(course, home[position].own)
    return placed


def _code(task: Task, code: list[tuple[Placed, set[str]]]) -> str:
    sources = [
        tidy(placed.cell.source)
        for placed, names in code
        if placed.course is task.answer or task.name in names
    ]
    blank = tidy(task.answer.source)
    return "\n\n".join(dict.fromkeys(source for source in sources if source != blank))


def _written_answer(lesson: Lesson, task: Task, homes: dict[int, list[Piece]]) -> str:
    """The answer cell, and the student's prose beside it or, failing that, further down."""
    slot = next(s for s, cell in enumerate(lesson.cells) if cell is task.answer)
    end = next(
        (s for s in range(slot + 1, len(lesson.cells)) if lesson.cells[s].is_answer),
        len(lesson.cells),
    )

    def prose(slots: range) -> str:
        texts = [
            tidy(piece.own.source.replace(TEXT_STUB, ""))
            for s in slots
            for piece in homes[s]
            if piece.own and piece.slot in (None, slot) and _is_prose(piece.own)
        ]
        return "\n\n".join(dict.fromkeys(filter(None, texts)))

    return prose(range(slot - 1, slot + 1)) or prose(range(slot - 2, end))


def _is_prose(cell: SavedCell) -> bool:
    """A new cell is a code cell, and students type sentences or comments into it."""
    if cell.cell_type != "code":
        return True
    if (body := statements(cell.source)) is None:
        return not cell.source.lstrip().startswith(("%", "!"))
    # "Signs cancel" is not Python, but "outliers" is, and so is any sentence in Chinese.
    return all(isinstance(node, ast.Expr) and _says_something(node.value) for node in body)


def _says_something(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        is_print = isinstance(value.func, ast.Name) and value.func.id == "print"
        return is_print and all(isinstance(argument, ast.Constant) for argument in value.args)
    return not any(isinstance(n, ast.Call | ast.Attribute | ast.Subscript) for n in ast.walk(value))
