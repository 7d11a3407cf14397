"""Make a student's answers whole again: joined up, of the right type, and in their own place."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile

from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role, without_magics
from linreg_helpers.notebook.matching import (
    MERGED,
    Piece,
    bound_by,
    defined_names,
    function_slots,
    statements,
)
from linreg_helpers.notebook.saved import SavedCell

SPLIT = "An answer cell was copied or split. Its pieces count in order."
_RETYPED = "An answer cell was changed back to its proper type."
_FOUND = "An answer that had lost its label was found by its name."
_IN_PLACE = "An answer that had lost its label was found by its place."
_MAX_FRAGMENTS = 12
_FENCED = re.compile(r"^ *```[\w ]*\n(.*?)(?:^ *```|\Z)", re.M | re.S)


def mend(lesson: Lesson, pieces: list[Piece]) -> list[Piece]:
    joined = list(_join_functions(lesson, pieces))
    placed = _place_by_function(lesson, list(_restore_types(lesson, joined)))
    return _place_by_position(lesson, _place_by_variables(lesson, placed))


def _role(lesson: Lesson, piece: Piece) -> Role | None:
    return None if piece.slot is None else lesson.cells[piece.slot].role


def _join_functions(lesson: Lesson, pieces: list[Piece]) -> Iterator[Piece]:
    """Join a function that was split in the middle, where the parts make Python together."""

    def is_fragment(piece: Piece) -> bool:
        if not piece.own or _role(lesson, piece) not in (None, Role.ANSWER):
            return False
        if not defined_names(source := piece.own.source).isdisjoint(function_slots(lesson)):
            return False
        body = None if source.lstrip("\n")[:1].isspace() else statements(source)
        return body is None or any(isinstance(node, ast.Return) for node in body)

    done = 0
    for position, piece in enumerate(pieces):
        if position < done:
            continue
        if piece.own and "def " in piece.own.source and _role(lesson, piece) is not Role.WRITTEN:
            below = takewhile(is_fragment, pieces[position + 1 : position + _MAX_FRAGMENTS])
            sources = [
                piece.own.source,
                *(fragment.own.source for fragment in below if fragment.own),
            ]
            for count in range(len(sources), 1, -1):
                if statements(whole := _joined(sources[:count])):
                    piece = Piece(piece.slot, replace(piece.own, source=whole), SPLIT)
                    done = position + count
                    break
        yield piece


def _joined(sources: list[str]) -> str:
    # A cut in front of a line's first word leaves its indentation in the part above.
    whole = sources[0]
    for source in sources[1:]:
        whole += (
            source if whole.rpartition("\n")[2].isspace() and source[:1] != " " else f"\n{source}"
        )
    return whole


def _restore_types(lesson: Lesson, pieces: list[Piece]) -> Iterator[Piece]:
    """Code in a Markdown or raw cell counts only where no code cell defines the same function."""
    code = [piece.own.source for piece in pieces if piece.own and piece.own.cell_type == "code"]
    in_code = defined_names("\n".join(code))
    for piece in pieces:
        if piece.own and piece.slot is not None and _role(lesson, piece) is Role.WRITTEN:
            cell_type = lesson.cells[piece.slot].cell_type
            is_right = piece.own.cell_type == cell_type
            yield piece if is_right else Piece(piece.slot, _as(cell_type, piece.own), _RETYPED)
        elif piece.own and piece.own.cell_type != "code":
            yield from _code_in_note(lesson, piece, piece.own, in_code)
        else:
            yield piece


def _code_in_note(
    lesson: Lesson, piece: Piece, own: SavedCell, in_code: set[str]
) -> Iterator[Piece]:
    names, is_answer_cell = defined_names(own.source), _role(lesson, piece) is Role.ANSWER
    answers = (names - in_code) & function_slots(lesson).keys()
    slot = piece.slot if is_answer_cell else None
    quoted = "\n".join(map(textwrap.dedent, _FENCED.findall(own.source))) if answers else ""
    may_be_helper = names - in_code or (piece.repair == MERGED and not names)
    if defined_names(quoted) & answers:
        yield Piece(None, own)
        yield Piece(slot, SavedCell("code", quoted), _RETYPED)
    elif answers or (is_answer_cell and not names) or (may_be_helper and _defines_something(own)):
        yield Piece(slot, _as("code", own), _RETYPED)
    else:
        yield replace(piece, slot=None) if is_answer_cell else piece


def _as(cell_type: str, cell: SavedCell) -> SavedCell:
    return replace(cell, cell_type=cell_type, extras={})


def _defines_something(cell: SavedCell) -> bool:
    return any(not isinstance(node, ast.Expr) for node in statements(cell.source) or ())


def _place_by_function(lesson: Lesson, pieces: list[Piece]) -> list[Piece]:
    """Give each answer that has lost its cell's ids back its place."""
    slots = [piece.slot for piece in pieces]
    lost = {name: slot for name, slot in function_slots(lesson).items() if slot not in slots}
    if not lost:
        return pieces
    loose = {
        position: defined_names(piece.own.source)
        for position, piece in enumerate(pieces)
        if piece.own and piece.slot is None and piece.own.cell_type == "code"
    }

    def fit(position: int, slot: int) -> int:
        """Of several definitions, the answer is the one that stands by its task and its test."""
        above = next((s for s in reversed(slots[:position]) if s is not None), None)
        below = next((s for s in slots[position:] if s is not None), None)
        return 2 * (below == slot + 1) + (above == slot - 1)

    offers = [
        (fit(position, lost[name]), position, -lost[name], name)
        for position, names in loose.items()
        for name in names & lost.keys()
    ]
    for _, position, _, name in sorted(offers, reverse=True):
        if name in lost and pieces[position].slot is None:
            pieces[position] = Piece(lost.pop(name), pieces[position].own, _FOUND)
    return pieces


def _lost_slots(lesson: Lesson, pieces: list[Piece]) -> list[int]:
    """The missing cells that hold a student's code, other than exercises."""
    known = {piece.slot for piece in pieces} | {task.answer.id for task in lesson.exercises}
    return [
        slot
        for slot, cell in enumerate(lesson.cells)
        if cell.role in (Role.ANSWER, Role.OPEN) and not known & {slot, cell.id}
    ]


def _is_loose_code(lesson: Lesson, piece: Piece) -> bool:
    """A merge gives all its parts one type, so Markdown counts if it is Python that acts."""
    if (
        _role(lesson, piece) not in (None, Role.PROSE)
        or not piece.own
        or not piece.own.source.strip()
    ):
        return False
    if piece.own.cell_type == "code":
        return True
    body = statements(piece.own.source) or ()
    return any(isinstance(n, ast.Call | ast.Assign | ast.Return) for s in body for n in ast.walk(s))


def _as_answer(piece: Piece, slot: int, repair: str) -> Piece:
    assert piece.own is not None
    return Piece(slot, replace(piece.own, cell_type="code"), repair)


def _bound_names(source: str) -> set[str]:
    return {name for one in statements(without_magics(source)) or () for name in bound_by(one)}


def _place_by_variables(lesson: Lesson, pieces: list[Piece]) -> list[Piece]:
    """Know an answer by the classes and variables that no other cell of the lesson sets."""
    if not (lost := [s for s in _lost_slots(lesson, pieces) if lesson.cells[s].is_answer]):
        return pieces
    bound = [_bound_names(c.full_source) if c.cell_type == "code" else set() for c in lesson.cells]
    loose = {
        at: _bound_names(p.own.source)
        for at, p in enumerate(pieces)
        if p.own and _is_loose_code(lesson, p)
    }
    for slot in lost:
        names = bound[slot].difference(*bound[:slot], *bound[slot + 1 :])
        # Of several, the first is the answer, and the others still run where they stand.
        if fitting := [at for at, own in loose.items() if own & names]:
            best = max(fitting, key=lambda at: len(loose[at] & names))
            pieces[best] = _as_answer(pieces[best], slot, _FOUND)
            del loose[best]
    return pieces


def _place_by_position(lesson: Lesson, pieces: list[Piece]) -> list[Piece]:
    """Code with no label stands for the missing answers and open cells between its neighbours."""
    lost, above, loose = _lost_slots(lesson, pieces), -1, []
    for position, piece in enumerate([*pieces, None] if lost else ()):
        if piece and _is_loose_code(lesson, piece):
            loose.append(position)
        elif (below := piece.slot if piece else len(lesson.cells)) is not None:
            gap = [slot for slot in lost if above < slot < below]
            # Open cells go first, since they can be told by their text.
            for slot in sorted(gap, key=lambda slot: lesson.cells[slot].is_answer):
                course = lesson.cells[slot]
                if fitting := [at for at in loose if _may_be(lesson, course, pieces[at])]:
                    repair = _IN_PLACE if course.is_answer else ""
                    pieces[fitting[0]] = _as_answer(pieces[fitting[0]], slot, repair)
                    loose.remove(fitting[0])
                    lost.remove(slot)
            above, loose = below, []
    return pieces


def _may_be(lesson: Lesson, course: CourseCell, piece: Piece) -> bool:
    """An open cell that was deleted is put back, but not one that was edited."""
    assert piece.own is not None
    given, own = _words(course.source), _words(piece.own.source)
    if course.is_answer:
        # Code that names nothing which the other cells need of this answer is some other cell.
        others = (c for c in lesson.cells if c.cell_type == "code" and not c.is_answer)
        used = {word for cell in others for word in _words(cell.full_source)}
        needed = _bound_names(course.full_source) & used
        return not needed or not needed.isdisjoint(own)
    if _bound_names(course.source) & _bound_names(piece.own.source):
        return True
    return SequenceMatcher(None, given[:500], own[:500]).ratio() > 0.5


def _words(source: str) -> list[str]:
    return re.findall(r"\w+", source)
