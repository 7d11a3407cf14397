"""Tell which lesson a saved notebook is, and which of its text is the course's."""

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache

from linreg_helpers.notebook.lesson import Lesson, Role
from linreg_helpers.notebook.outlines import DISTINCTIVE_LENGTH, is_part, line_digest, outlines
from linreg_helpers.notebook.saved import SavedCell

MERGED = "Merged cells were taken apart."
_EDITED = "A locked cell was edited. The course's version of it counts."
_OTHER_RELEASE = "It was made from another release of the lesson."
_DEFINITION = re.compile(r"^(?:[ \t]*def[ \t]+(\w+)[ \t]*\(|(\w+)[ \t]*=[ \t]*lambda\b)", re.M)
_EDITABLE = (Role.ANSWER, Role.WRITTEN, Role.OPEN)
_COMMON = {"import numpy as np", "YOUR ANSWER HERE", "# YOUR CODE HERE"}


@dataclass(frozen=True)
class Piece:
    """A cell of the student's notebook, or a part of one that was merged with others."""

    slot: int | None  # the position of the lesson's cell that it stands for
    own: SavedCell | None  # None where the text is the course's own
    repair: str = ""
    is_edit: bool = False  # it is the student's version of a locked cell


def tidy(source: str) -> str:
    """Text without the white space that editors add and strip."""
    return "\n".join([line.rstrip() for line in source.split("\n")]).strip("\n")


def defined_names(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def statements(source: str) -> list[ast.stmt] | None:
    """None if `source` is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def bound_by(statement: ast.stmt) -> list[str]:
    """The names that `statement` defines or assigns to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


class _Index:
    def __init__(self, lesson: Lesson) -> None:
        cells = list(enumerate(lesson.cells))
        self.texts = [tidy(cell.source) for cell in lesson.cells]
        self.outlines = [outlines(lesson.name, cell) for cell in lesson.cells]
        self.by_grade_id = {cell.grade_id: slot for slot, cell in cells if cell.grade_id}
        self.by_id = {cell.id: slot for slot, cell in cells}
        self.by_function = _answer_functions(lesson)
        self.functions = {slot: name for name, slot in self.by_function.items()}
        self.openings = {_opening(text) for text in self.texts}
        self.traits = {*self.by_grade_id, *self.by_id, *self.openings} - {""}
        self.blanks: dict[str, list[int]] = defaultdict(list)
        # Lines that identify a course cell, each with the cell's slot, its lines and the place.
        self.landmarks: dict[str, list[tuple[int, Sequence[str], int]]] = defaultdict(list)
        for slot, cell in cells:
            if cell.is_answer:
                self.blanks[self.texts[slot]].append(slot)
            if cell.is_answer or cell.role is Role.OPEN:
                continue
            for version in self.outlines[slot]:
                for place in version.landmarks:
                    self.landmarks[version.lines[place]].append((slot, version.lines, place))


def _answer_functions(lesson: Lesson) -> dict[str, int]:
    """An answer is known by its first function, unless another cell defines it too."""
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    counts = Counter(name for cell in code for name in defined_names(cell.full_source))
    found: dict[str, int] = {}
    for slot, cell in enumerate(lesson.cells):
        if cell.role is Role.ANSWER:
            given = [
                name
                for name in re.findall(r"(?m)^def (\w+)", cell.full_source)
                if counts[name] == 1
            ]
            names = [cell.grade_id] if cell.grade_id in defined_names(cell.source) else given
            found |= dict.fromkeys(names[:1], slot)
    return found


_index = lru_cache(maxsize=64)(_Index)


def function_slots(lesson: Lesson) -> dict[str, int]:
    """The position of each answer cell that holds a function, by the function's name."""
    return _index(lesson).by_function


def function_at(lesson: Lesson, slot: int) -> str:
    return _index(lesson).functions.get(slot, "")


def _opening(source: str) -> str:
    return source.lstrip()[:60].partition("\n")[0].rstrip()


def best_matches(cells: Sequence[SavedCell], lessons: Iterable[Lesson]) -> list[Lesson]:
    """The lessons that share most ids, openings of cells and function names with `cells`.

    There are several only if the course has the same notebook twice.
    """
    traits = {trait for c in cells for trait in (c.grade_id, c.id, _opening(c.source))}
    for cell in cells:
        if "def" in cell.source or "lambda" in cell.source:
            traits |= defined_names(cell.source)
    shared = {lesson: traits & _index(lesson).traits for lesson in lessons}
    most = max(map(len, shared.values()), default=0)
    # Every lesson opens with the same imports, so those alone prove nothing.
    best = [one for one, found in shared.items() if len(found) == most and found - _COMMON]
    if len(best) < 2:
        return best

    def share(lesson: Lesson) -> float:
        marks = _index(lesson).by_grade_id.keys(), _index(lesson).openings
        return max(len(one & traits) / max(len(one), 1) for one in marks)

    # Lessons that share only a header with the file are not it.
    return [one for one in best if share(one) > 0.5 and share(one) == max(map(share, best))]


def identify_all(cells: Sequence[SavedCell], lessons: Collection[Lesson]) -> list[Lesson]:
    """The best matches, and each lesson pasted in whole. Borrowed functions do not count."""
    best, openings = best_matches(cells, lessons), {_opening(cell.source) for cell in cells}
    openings = openings.difference(*(_index(lesson).openings for lesson in best))
    return [
        lesson
        for lesson in lessons
        if lesson in best or 2 * len(openings & _index(lesson).openings) > len(lesson.cells)
    ]


def match(lesson: Lesson, cells: Sequence[SavedCell]) -> list[Piece]:
    """Match each saved cell to the lesson: by grade_id, then by cell id, then by text."""
    index = _index(lesson)
    slots = [index.by_grade_id.get(c.grade_id, index.by_id.get(c.id)) for c in cells]
    if lesson.place:
        _align_by_text(lesson, cells, slots)
    claimed = {slot for slot in slots if slot is not None}
    pieces: list[Piece] = []
    for cell, slot in zip(cells, slots, strict=True):
        above = pieces[-1].slot if pieces else None
        if slot is not None and _is_unchanged(lesson, slot, cell):
            pieces.append(Piece(slot, None))
        elif cell.as_released and (slot is not None or cell.grade_id):
            pieces.append(Piece(slot, None, _OTHER_RELEASE))
        elif slot is None and above is not None and _is_rest_of_prose(lesson, above, cell):
            pieces.append(Piece(above, None))
        else:
            pieces += _label(lesson, _take_apart(lesson, cell, slot, claimed), slot, above)
    return pieces


def _align_by_text(lesson: Lesson, cells: Sequence[SavedCell], slots: list[int | None]) -> None:
    """Fill in `slots` for unchanged cells with no ids, as in notebooks from before nbformat 4.5.

    Many such cells repeat, so their order counts first.
    """
    index = _index(lesson)
    ours = [slot if slot in slots else text for slot, text in enumerate(index.texts)]
    theirs = [tidy(c.source) if s is None else s for c, s in zip(cells, slots, strict=True)]
    for slot, at, size in SequenceMatcher(None, ours, theirs, False).get_matching_blocks():
        slots[at : at + size] = range(slot, slot + size)
    moved = {ours[slot]: slot for slot in set(range(len(ours))).difference(slots)}
    for at, text in enumerate(theirs):
        if slots[at] is None:
            slots[at] = moved.pop(text, None)


def _is_unchanged(lesson: Lesson, slot: int, cell: SavedCell) -> bool:
    course = lesson.cells[slot]
    if cell.source in (course.source, course.graded_source):
        return True
    text, original = tidy(cell.source), _index(lesson).texts[slot]
    if course.is_answer or course.role is Role.OPEN:
        return text == original
    # A part of a course cell that was split holds nothing of the student's.
    is_cut = original.startswith(text) or f"{text}\n" in f"{original}\n"
    return is_cut or is_part(cell.source, _index(lesson).outlines[slot])


def _is_rest_of_prose(lesson: Lesson, above: int, cell: SavedCell) -> bool:
    """VS Code and Colab leave the lower part of a split cell with no label."""
    if lesson.cells[above].role is not Role.PROSE or cell.cell_type != "markdown":
        return False
    return bool(cell.source.strip()) and is_part(cell.source, _index(lesson).outlines[above])


def _take_apart(
    lesson: Lesson, cell: SavedCell, slot: int | None, claimed: set[int]
) -> list[Piece]:
    """Separate the student's text from course cells that lost their ids or were merged into it."""
    lines = cell.source.split("\n")
    is_locked = slot is not None and lesson.cells[slot].role not in _EDITABLE
    pieces, done, extras = [], 0, cell.extras
    runs = [
        (start, stop, other)
        for start, stop, other in _course_runs(lesson, lines)
        if other not in claimed or other == slot or _is_stray_prose(lesson, other, cell, slot)
    ]
    if not runs:
        return [Piece(None, cell, _EDITED if is_locked else "")]
    repair = _EDITED if all(other == slot for *_, other in runs) else MERGED
    for start, stop, other in [*runs, (len(lines), len(lines), -1)]:
        if (own := "\n".join(lines[done:start]).strip("\n")).strip():
            pieces.append(Piece(None, replace(cell, source=own, extras=extras), repair))
            extras = {key: value for key, value in extras.items() if key != "outputs"}
        if other >= 0:
            pieces.append(Piece(other, None))
        done = stop
    return pieces


def _is_stray_prose(lesson: Lesson, other: int, cell: SavedCell, slot: int | None) -> bool:
    """Course prose that breaks the student's code, and not prose that they quote on purpose."""
    if lesson.cells[other].role is not Role.PROSE:
        return False
    if slot is not None and not lesson.cells[slot].is_answer:
        return True
    has_answer = not defined_names(cell.source).isdisjoint(function_slots(lesson))
    may_be_answer = bool(lesson.live_tests) and (cell.cell_type == "code" or slot is not None)
    return (has_answer or may_be_answer) and statements(cell.source) is None


def _course_runs(lesson: Lesson, lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """The start, stop and slot of each course code cell, or stretch of course prose, in `lines`."""
    index = _index(lesson)
    numbers = [number for number, line in enumerate(lines) if line.strip()]
    texts = [line_digest(lines[number]) for number in numbers]
    done = 0
    for at, text in enumerate(texts):
        if at < done or text not in index.landmarks:
            continue
        runs = []
        is_long = len(lines[numbers[at]].rstrip()) >= DISTINCTIVE_LENGTH
        for slot, course, place in index.landmarks[text]:
            back = _common_prefix_length(
                texts[max(done, at - place) : at][::-1], course[:place][::-1]
            )
            on = _common_prefix_length(texts[at : at + len(course)], course[place:])
            is_distinctive = lesson.cells[slot].role is Role.PROSE and is_long
            if is_distinctive or on == len(course):
                runs.append((back + on, at - back, slot))
        if runs:
            length, start, slot = max(runs)
            done = start + length
            yield numbers[start], numbers[done - 1] + 1, slot


def _common_prefix_length(ours: Sequence[str], theirs: Sequence[str]) -> int:
    same = [a == b for a, b in zip(ours, theirs, strict=False)]
    return [*same, False].index(False)


def _label(lesson: Lesson, parts: list[Piece], slot: int | None, above: int | None) -> list[Piece]:
    """Match blank answers by their text, and give a cell's slot to the part that it fits."""
    index, others = _index(lesson), {}
    for position, part in enumerate(parts):
        if part.own and (blanks := index.blanks.get(tidy(part.own.source))):
            below = [blank for blank in blanks if above is None or blank > above]
            parts[position] = Piece(slot if slot in blanks else (below or blanks)[0], None)
        elif part.own:
            others[position] = defined_names(part.own.source) & index.by_function.keys()
        above = above if part.slot is None else part.slot
    if slot is None:
        return parts
    course = lesson.cells[slot]
    function = function_at(lesson, slot)
    chosen = [position for position, names in others.items() if function in names]
    if len(parts) == 1 and course.role is not Role.ANSWER:
        chosen = list(others)
    elif course.is_answer and not chosen and all(part.slot != slot for part in parts):
        # A copy of one answer's cell that now holds another answer is not the first one's.
        free = [position for position, names in others.items() if not names]
        chosen = ([p for p in free if p and parts[p - 1].slot == slot - 1] or free)[:1]
    for position in chosen:
        parts[position] = replace(parts[position], slot=slot)
    return parts
