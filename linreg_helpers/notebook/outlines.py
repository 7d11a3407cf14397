"""Know a course cell by its lines, in today's wording or in that of an earlier release.

`released.json` holds digests and no text, so a handout gives away nothing of other lessons.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role

RELEASED = Path(__file__).with_name("released.json")
DISTINCTIVE_LENGTH = 20  # a student could write a shorter line of prose by chance


class Outline(NamedTuple):
    lines: tuple[str, ...]  # a digest of each line that is not blank
    landmarks: tuple[int, ...]  # the positions of the lines that identify the cell

    def text(self) -> str:
        """As it is stored, with a star after each landmark."""
        return " ".join(line + "*" * (at in self.landmarks) for at, line in enumerate(self.lines))

    @classmethod
    def parse(cls, text: str) -> "Outline":
        words = text.split()
        landmarks = tuple(at for at, word in enumerate(words) if word.endswith("*"))
        return cls(tuple(word.rstrip("*") for word in words), landmarks)


def line_digest(line: str) -> str:
    return hashlib.blake2s(line.rstrip().encode(errors="replace"), digest_size=6).hexdigest()


def digests(source: str) -> tuple[str, ...]:
    return tuple(line_digest(line) for line in source.split("\n") if line.strip())


def is_part(source: str, versions: Iterable[Outline]) -> bool:
    """Whether `source` is a stretch of whole lines from one of `versions`."""
    part = " ".join(digests(source))
    return any(part in " ".join(version.lines) for version in versions)


def outline(cell: CourseCell) -> Outline:
    lines = [line.rstrip() for line in cell.source.split("\n") if line.strip()]
    landmarks, is_quoted_code = [], False
    for at, line in enumerate(lines):
        is_quoted_code ^= line.lstrip().startswith("```")
        is_sentence = cell.role is Role.PROSE and not is_quoted_code and line[0] != " "
        if at == 0 or (is_sentence and len(line) >= DISTINCTIVE_LENGTH):
            landmarks.append(at)
    return Outline(digests(cell.source), tuple(landmarks))


def outlines(lesson: str, cell: CourseCell) -> set[Outline]:
    """The cell as it is, and as each recorded release had it."""
    return {outline(cell), *map(Outline.parse, released().get(f"{lesson}/{cell.id}", ()))}


def has_old_wording(lesson: Lesson, sources: Iterable[str]) -> bool:
    """Whether any of `sources` is a cell of `lesson` as only an earlier release had it."""
    known = {version.lines for cell in lesson.cells for version in outlines(lesson.name, cell)}
    old = known - {digests(cell.source) for cell in lesson.cells}
    return any(digests(source) in old for source in sources)


@cache
def released() -> dict[str, list[str]]:
    """Stored outlines by `lesson/cell id`."""
    return dict(json.loads(RELEASED.read_bytes()))
