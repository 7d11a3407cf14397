"""Start from the course's notebook, and carry a student's own cells into it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from linreg_helpers.notebook.lesson import TEXT_STUB, CourseCell, Lesson, Role, Task
from linreg_helpers.notebook.matching import Piece, bound_by, defined_names, match, statements, tidy
from linreg_helpers.notebook.mending import SPLIT, mend
from linreg_helpers.notebook.prose import prose_in
from linreg_helpers.notebook.saved import SavedCell, cell_json

_QUOTE_LENGTH = 120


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
    # For each written answer that was found outside its cell, the repair that quotes it.
    found_nearby: dict[str, str] = field(default_factory=dict)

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
    homes = _find_homes(lesson, pieces, repairs, variables)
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
    answers, nearby = {}, {}
    for task in lesson.tasks:
        if not task.written:
            answers[task.name] = _code(task, code)
            continue
        answers[task.name], is_in_its_cell = _written_answer(lesson, task, homes, variables)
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
    return Rebuilt(
        cells, answers, untraced, list(dict.fromkeys([*repairs, *nearby.values()])), nearby
    )


def _find_homes(
    lesson: Lesson, pieces: list[Piece], repairs: list[str], variables: Container[str]
) -> dict[int, list[Piece]]:
    """The student's pieces by the slot that they follow, each list in the student's order."""
    homes: dict[int, list[Piece]] = defaultdict(list)
    last_seen = {piece.slot: position for position, piece in enumerate(pieces)}
    first_filled: dict[int, int] = {}
    anchor = -1
    for position, piece in enumerate(pieces):
        slot, own = piece.slot, piece.own
        if slot is None:
            if own:
                question = _question_below(lesson, pieces[position:], anchor)
                home = question if question is not None and prose_in(own, variables) else anchor
                homes[home].append(piece)
            continue
        course = lesson.cells[slot]
        if own and not course.is_answer:
            # It goes above the course's own version, which therefore overrides it.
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


def _question_below(lesson: Lesson, pieces: list[Piece], anchor: int) -> int | None:
    """The question's slot, if the first course cell in `pieces` is its written answer."""
    below = next((piece.slot for piece in pieces if piece.slot is not None), None)
    if below is None or below == anchor or lesson.cells[below].role is not Role.WRITTEN:
        return None
    return below - 1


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


def _written_answer(
    lesson: Lesson, task: Task, homes: dict[int, list[Piece]], variables: Container[str]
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
            for piece in homes[s]
            if piece.own and piece.slot in labels
        ]
        return "\n\n".join(dict.fromkeys(filter(None, texts)))

    text = prose(range(slot - 1, slot + 1)) or prose(range(slot - 2, end))
    return text, bool(prose(range(slot, slot + 1), (slot,)))


class _Variables:
    """The names that the notebook's code binds, found only if a cell's text raises the question."""

    def __init__(self, lesson: Lesson, pieces: list[Piece]) -> None:
        own = [piece.own for piece in pieces if piece.own]
        self._cells: list[CourseCell | SavedCell] = [*lesson.cells, *own]

    @cached_property
    def _names(self) -> set[str]:
        code = [cell.source for cell in self._cells if cell.cell_type == "code"]
        return {name for source in code for s in statements(source) or () for name in bound_by(s)}

    def __contains__(self, name: object) -> bool:
        return name in self._names
