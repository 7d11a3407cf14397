"""Estimate how long each lesson takes: `python -m scripts.lengths`. See docs/authors.md."""

import math
import re
from pathlib import Path

from linreg_helpers.notebook.catalogue import load_course
from linreg_helpers.notebook.lesson import CourseCell, Lesson, Role

WORDS_A_MINUTE = 130
MINUTES = {"equation line": 0.5, "exercise": 3, "figure": 1.5, "written question": 5}
STOP = "**A good place to stop for the day.**"

_DISPLAYED = re.compile(r"\$\$.*?\$\$", re.S)
_MATRIX = re.compile(r"\\begin\{(.?matrix)\}.*?\\end\{\1\}", re.S)


def stated_minutes(lesson: Lesson) -> int:
    """The figure that the lesson should give: its estimate, rounded up to five minutes."""
    return 5 * math.ceil(sum(sittings(lesson)) / 5)


def sittings(lesson: Lesson) -> list[float]:
    """The minutes of each stretch between the lesson's places to stop."""
    minutes = [0.0]
    for cell in lesson.cells:
        if cell.role is Role.PROSE:
            first, *later = map(reading_minutes, cell.source.split(STOP))
            minutes[-1] += first
            minutes += later
        else:
            minutes[-1] += _working_minutes(cell)
    return minutes


def reading_minutes(text: str) -> float:
    equations = _DISPLAYED.findall(text)
    lines = sum(1 + _MATRIX.sub("", equation).count(r"\\") for equation in equations)
    plain = re.sub(r"\$[^$]+\$", "formula", _DISPLAYED.sub(" ", text))
    words = sum(any(map(str.isalnum, word)) for word in plain.split())
    return words / WORDS_A_MINUTE + lines * MINUTES["equation line"]


def _working_minutes(cell: CourseCell) -> float:
    if cell.is_answer:
        return MINUTES["written question" if cell.role is Role.WRITTEN else "exercise"]
    return len(re.findall(r"(?m)^plots\.", cell.source)) * MINUTES["figure"]


if __name__ == "__main__":
    for name, one in load_course(Path(__file__).parents[1]).items():
        parts = " + ".join(f"{minutes:.0f}" for minutes in sittings(one))
        print(f"{name}: allow about {stated_minutes(one)} minutes ({parts})")
