"""Start from the course's notebook, and carry a student's own cells into it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from linreg_helpers.notebook.lesson import TEXT_STUB, CourseCell, Lesson, Role, Task
from linreg_helpers.notebook.matching import (
    Piece,
    bound_by,
    defined_names,
    function_at,
    match,
    statements,
    tidy,
)
from linreg_helpers.notebook.mending import SPLIT, mend
from linreg_helpers.notebook.prose import prose_in
from linreg_helpers.notebook.saved import SavedCell, cell_json

_QUOTE_LENGTH = 120


@dataclass(frozen=True)
class Placed:
    """A course cell, a student's extra cell, or both: an answer cell that they filled in."""

    course: CourseCell | None
    own: SavedCell | None
    is_edit: bool = False  # the student's version of the locked cell below it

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
    # For each written answer that was found outside its cell, the repair that quotes it.
    found_nearby: dict[str, str] = field(default_factory=dict)
    # For each task but exercises and written answers, the positions of the student's own cells.
    work: dict[str, list[int]] = field(default_factory=dict)

    @property
    def answered(self) -> int:
        return sum(map(bool, self.answers.values()))

    def student_cells(self) -> list[dict[str, Any]]:
        """As a student would have them: with their pictures, and with no outputs or secrets."""
        cells = []
        for cell_id, placed in self.with_ids():
            metadata = placed.course.released_metadata if placed.course else {}
            cell = cell_json(cell_id, placed.cell.cell_type, placed.cell.source, metadata)
            if placed.own and placed.own.cell_type != "code" and "attachments" in placed.own.extras:
                cell["attachments"] = placed.own.extras["attachments"]
            cells.append(cell)
        return cells

    def with_ids(self) -> Iterator[tuple[str, Placed]]:
        for number, placed in enumerate(self.cells):
            yield (placed.course.id if placed.course else f"own-{number}"), placed


def rebuild(lesson: Lesson, saved: Sequence[SavedCell]) -> Rebuilt:
    matched = match(lesson, saved)
    pieces = mend(lesson, list(matched))
    repairs = [piece.repair for piece in (*matched, *pieces) if piece.repair]
    variables = _Variables(lesson, pieces)
    by_slot = _group_by_slot(lesson, pieces, repairs, variables)
    cells = [Placed(None, piece.own, piece.is_edit) for piece in by_slot[-1]]
    for slot, course in enumerate(lesson.cells):
        cells += _fill(slot, course, by_slot[slot], function_at(lesson, slot))

    seen = [piece.slot for piece in pieces if piece.slot is not None]
    first_seen = list(dict.fromkeys(seen))
    if len(first_seen) < len(lesson.cells):
        repairs.append("Cells of the lesson that were missing were put back.")
    if first_seen != sorted(first_seen):
        repairs.append("Cells were put back in the lesson's order.")

    code = [(p, defined_names(p.own.source)) for p in cells if p.own and p.own.cell_type == "code"]
    answers, nearby, work = {}, {}, {}
    places = {placed.course.id: at for at, placed in enumerate(cells) if placed.course}
    for task in lesson.tasks:
        if task.is_exercise:
            answers[task.name] = _code(task, code)
            continue
        if task.graded.role is not Role.WRITTEN:
            work[task.name] = _work(task, cells, places)
            texts = (_quoted(cells[at].cell, task.written) for at in work[task.name])
            answers[task.name] = "\n\n".join(texts)
            continue
        answers[task.name], is_in_its_cell = _written_answer(lesson, task, by_slot, variables)
        if answers[task.name] and not is_in_its_cell:
            quote = " ".join(answers[task.name].split())
            quote = quote if len(quote) <= _QUOTE_LENGTH else f"{quote[:_QUOTE_LENGTH]}…"
            nearby[task.name] = f"Text near the cell of {task.name} counts as its answer: “{quote}”"
    seen_ids = {lesson.cells[slot].id for slot in seen}
    untraced = {
        task.name
        for task in lesson.tasks
        if not answers[task.name] and not seen_ids & {task.answer.id, task.graded.id}
    }
    # Nothing tells such an answer from scratch work, so it may be in the file unrecognised.
    lost = (t for t in lesson.live_tests if t.answer.is_answer and t.answer.id not in seen_ids)
    untraced |= {task.name for task in lost}
    repairs = list(dict.fromkeys([*repairs, *nearby.values()]))
    return Rebuilt(cells, answers, untraced, repairs, nearby, work)


def _group_by_slot(
    lesson: Lesson, pieces: list[Piece], repairs: list[str], variables: Container[str]
) -> dict[int, list[Piece]]:
    """The student's pieces by the slot that they follow, each list in the student's order."""
    by_slot: dict[int, list[Piece]] = defaultdict(list)
    last_seen = {piece.slot: position for position, piece in enumerate(pieces)}
    first_filled: dict[int, int] = {}
    anchor = -1
    for position, piece in enumerate(pieces):
        slot, own = piece.slot, piece.own
        if slot is None:
            if own:
                question = _question_below(lesson, pieces[position:], anchor)
                home = question if question is not None and prose_in(own, variables) else anchor
                by_slot[home].append(piece)
            continue
        course = lesson.cells[slot]
        if own and course.role is Role.OPEN:
            by_slot[slot].append(piece)
        elif own and not course.is_answer:
            # It goes above the course's own version, which therefore overrides it.
            by_slot[slot - 1].append(Piece(None, own, is_edit=True))
        elif own:
            if (first := first_filled.setdefault(slot, position)) != position:
                repairs.append(SPLIT)
                if _is_tested(lesson, slot) and first < last_seen.get(slot + 1, -1) < position:
                    # A copy below the test was not what the test saw.
                    by_slot[max(anchor, slot + 1)].append(Piece(None, own))
                    continue
            by_slot[slot].append(piece)
        # Of a test cell's copies the last one counts, as under nbgrader.
        if course.role is not Role.TEST or position == last_seen[slot]:
            anchor = slot
    return by_slot


def _is_tested(lesson: Lesson, slot: int) -> bool:
    return [cell.role for cell in lesson.cells[slot : slot + 2]] == [Role.ANSWER, Role.TEST]


def _question_below(lesson: Lesson, pieces: list[Piece], anchor: int) -> int | None:
    """The question's slot, if the first course cell in `pieces` is its written answer."""
    below = next((piece.slot for piece in pieces if piece.slot is not None), None)
    if below is None or below == anchor or lesson.cells[below].role is not Role.WRITTEN:
        return None
    return below - 1


def _fill(slot: int, course: CourseCell, home: list[Piece], function: str) -> list[Placed]:
    placed = [Placed(None, piece.own, piece.is_edit) for piece in home]
    candidates = [
        (function in defined_names(piece.own.source), position)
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


def _work(task: Task, cells: list[Placed], places: dict[str, int]) -> list[int]:
    """A test follows its work. Work that is marked by hand goes on to the next graded part."""

    def is_boundary(at: int) -> bool:
        course = cells[at].course
        if task.graded.role is Role.TASK:
            return bool(course and course.points is not None)
        return bool(course)

    start, end = places[task.answer.id], places[task.graded.id] + 1
    if task.answer.role is Role.TEST:  # the lesson has no answer cell above it
        start = 0
    while task.answer.role is Role.ANSWER and start and not cells[start - 1].course:
        start -= 1
    while task.written and end < len(cells) and not is_boundary(end):
        end += 1
    own = [at for at in range(start, end) if cells[at].own and cells[at].cell.source.strip()]
    code = [at for at in own if cells[at].cell.cell_type == "code" and not cells[at].is_edit]
    return own if task.written else code


def _quoted(cell: CourseCell | SavedCell, as_markdown: bool) -> str:
    text = tidy(cell.source)
    if not as_markdown or cell.cell_type != "code":
        return text
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}python\n{text}\n{fence}"


def _written_answer(
    lesson: Lesson, task: Task, by_slot: dict[int, list[Piece]], variables: Container[str]
) -> tuple[str, bool]:
    """The answer cell with the prose beside it or, failing that, the prose further down.

    Also returns whether the answer cell itself holds any of it.
    """
    slot = next(s for s, cell in enumerate(lesson.cells) if cell is task.answer)
    end = next(
        (s for s in range(slot + 1, len(lesson.cells)) if lesson.cells[s].is_answer),
        len(lesson.cells),
    )

    def prose(slots: range, labels: tuple[int | None, ...] = (None, slot)) -> str:
        texts = [
            tidy(prose_in(piece.own, variables).replace(TEXT_STUB, ""))
            for s in slots
            for piece in by_slot[s]
            if piece.own and piece.slot in labels
        ]
        return "\n\n".join(dict.fromkeys(filter(None, texts)))

    text = prose(range(slot - 1, slot + 1)) or prose(range(slot - 2, end))
    return text, bool(prose(range(slot, slot + 1), (slot,)))


class _Variables:
    """The names that the notebook's code binds. They are parsed lazily, as few cells need them."""

    def __init__(self, lesson: Lesson, pieces: list[Piece]) -> None:
        own = [piece.own for piece in pieces if piece.own]
        self._cells: list[CourseCell | SavedCell] = [*lesson.cells, *own]

    @cached_property
    def _names(self) -> set[str]:
        code = [cell.source for cell in self._cells if cell.cell_type == "code"]
        return {name for source in code for s in statements(source) or () for name in bound_by(s)}

    def __contains__(self, name: object) -> bool:
        return name in self._names
