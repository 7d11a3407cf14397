"""Bring a notebook that a browser has stored up to the site's version of its lesson."""

import json
from typing import Any

from linreg_helpers.notebook import loader
from linreg_helpers.notebook.lesson import Lesson, parse_lesson
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.workspace.corrections import carry_over, lesson_changes


def print_update(request: str) -> None:
    """Answer the page's script, which can only send code and read what it prints."""
    print(json.dumps(update(**json.loads(request))))


def update(saved: dict[str, Any], first_cell: dict[str, Any]) -> dict[str, Any]:
    """The cells of `saved` for the release whose loader is `first_cell`, and what has changed."""
    name = first_cell["metadata"]["lesson"]
    lesson = _packed_lesson(name, first_cell)
    assert lesson is not None
    old = next((cell for cell in saved["cells"] if cell.get("id") == loader.CELL_ID), None)
    before = _packed_lesson(name, old) if old else None
    plain = json.loads(carry_over(lesson, read_cells(json.dumps(saved).encode()), before))
    if before is None:
        changes = ["Its first cell was missing or changed, and has been put back."]
    else:
        changes = lesson_changes(before, lesson) or ["Its checks or figures were updated."]
    return {"cells": loader.with_loader(lesson, plain["cells"], first_cell), "changes": changes}


def _packed_lesson(name: str, cell: dict[str, Any]) -> Lesson | None:
    text = loader.unpack("".join(cell["source"])).get(loader.lesson_file(name))
    return parse_lesson(name, text.encode()) if text else None
