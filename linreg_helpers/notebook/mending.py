"""Make a student's answers whole again: joined up, of the right type, and in their own place."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.matching import (
    MERGED,
    Piece,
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
    return _place_by_position(lesson, placed)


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
                if statements(whole := _glued(sources[:count])):
                    piece = Piece(piece.slot, replace(piece.own, source=whole), SPLIT)
                    done = position + count
                    break
        yield piece


def _glued(sources: list[str]) -> str:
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


def _place_by_position(lesson: Lesson, pieces: list[Piece]) -> list[Piece]:
    """Code with no label stands for the missing answers and open cells between its neighbours."""
    known = {piece.slot for piece in pieces} | {task.answer.id for task in lesson.exercises}
    lost = [
        slot
        for slot, cell in enumerate(lesson.cells)
        if cell.role in (Role.ANSWER, Role.OPEN) and not known & {slot, cell.id}
    ]
    above, loose = -1, []
    for position, piece in enumerate([*pieces, Piece(len(lesson.cells), None)] if lost else ()):
        if piece.slot is None:
            loose += [position] if piece.own and piece.own.cell_type == "code" else []
            continue
        gap = [slot for slot in lost if above < slot < piece.slot]
        while gap and loose:
            # With too few cells for the gap, answers come first.
            answers = [slot for slot in gap if lesson.cells[slot].is_answer]
            slot = (answers if 0 < len(loose) <= len(answers) else gap)[0]
            at, repair = loose.pop(0), _IN_PLACE if slot in answers else ""
            pieces[at] = Piece(slot, pieces[at].own, repair)
            lost.remove(slot)
            gap = gap[gap.index(slot) + 1 :]
        above, loose = piece.slot, []
    return pieces
