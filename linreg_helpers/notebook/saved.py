"""A notebook as a student saved it.

nbformat refuses much of what students really hand in, so this takes whatever cells it can find.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from linreg_helpers.errors import LinregError
from linreg_helpers.notebook import loader
from linreg_helpers.notebook.lesson import checksum

MAX_CELLS = 2_000
MAX_SOURCE_CHARACTERS = 2_000_000

_OTHER_FORMATS = {
    b"%pdf": "a PDF",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"pk\x03\x04": "a zip or Word file",
    b"{\\rtf": "a rich text file",
    b"[internetshortcut]": "a link",
    b"http": "a link",
    b"#": "a script or plain text",
}
_INLINE_IMAGE = re.compile(r"data:(image/[\w+.-]{1,20});base64,([A-Za-z0-9+/=]+)")


class Unreadable(LinregError):
    """The message completes "The file …"."""


@dataclass(frozen=True)
class SavedCell:
    cell_type: str
    source: str
    id: str = ""
    grade_id: str = ""
    as_released: bool = False  # it still fits its own checksum, whichever release that was
    extras: Mapping[str, Any] = field(default_factory=dict)  # outputs and attachments


def read_notebook(content: bytes) -> dict[str, Any]:
    """In nbformat 4, with a list of cells."""
    try:
        notebook = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(_why_not_json(content, error)) from None
    if isinstance(notebook, dict) and "worksheets" in notebook and "cells" not in notebook:
        notebook = _upgraded(notebook)
    raw_cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(raw_cells, list):
        raise Unreadable("is JSON, but not a notebook: it has no list of cells")
    return dict(notebook)


def read_cells(content: bytes) -> list[SavedCell]:
    raw_cells = read_notebook(content)["cells"]
    if len(raw_cells) > MAX_CELLS:
        raise Unreadable(f"has more than {MAX_CELLS:,} cells")
    cells = [_saved_cell(raw) for raw in raw_cells if isinstance(raw, dict)]
    cells = [cell for cell in cells if cell.source or cell.id != loader.CELL_ID]
    if sum(len(cell.source) for cell in cells) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(f"has more than {MAX_SOURCE_CHARACTERS:,} characters of code and text")
    return cells


def notebook_bytes(cells: Sequence[Mapping[str, Any]], metadata: Mapping[str, Any]) -> bytes:
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()


def cell_json(id: str, cell_type: str, source: str, metadata: Mapping[str, Any]) -> dict[str, Any]:
    cell = {"id": id, "cell_type": cell_type, "metadata": metadata, "source": source}
    return {**cell, "execution_count": None, "outputs": []} if cell_type == "code" else cell


def _upgraded(notebook: dict[str, Any]) -> dict[str, Any]:
    """Convert a notebook from before nbformat 4."""
    import nbformat  # slow to load, and seldom needed

    try:
        return dict(nbformat.convert(nbformat.reader.reads(json.dumps(notebook)), 4))
    except Exception:  # nbformat raises whatever a damaged field happens to cause
        raise Unreadable("is in an old notebook format, and too damaged to convert") from None


def _why_not_json(content: bytes, error: Exception) -> str:
    start = content[:200].lstrip(b"\xef\xbb\xbf \t\r\n\0").lower()
    if not start:
        return "is empty"
    for magic, kind in _OTHER_FORMATS.items():
        if start.startswith(magic):
            return f"is {kind}, not a notebook"
    if b"\n=======" in content and b"<<<<<<< " in content:
        return "holds an unresolved git conflict"
    if start.startswith(b"{"):
        if isinstance(error, UnicodeDecodeError) and error.end < len(error.object):
            return "is not saved as UTF-8, so Jupyter cannot open it either"
        return "is cut short or damaged: its JSON is not complete"
    return "is not a notebook: it is not JSON"


def _saved_cell(raw: dict[str, Any]) -> SavedCell:
    metadata = _mapping(raw.get("metadata"))
    nbgrader = _mapping(metadata.get("nbgrader"))
    lines = raw.get("source")
    parts = lines if isinstance(lines, list) else [lines]
    source = "".join([part for part in parts if isinstance(part, str)])
    source = source.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    cell_id = _text(raw.get("id")) or _text(metadata.get("id"))  # Colab keeps it in the metadata
    if loader.is_loader(cell_id, source):
        return SavedCell("code", loader.own_definitions(source), id=loader.CELL_ID)
    source = loader.without_guard(source)
    cell_type = raw["cell_type"] if raw.get("cell_type") in ("markdown", "raw") else "code"
    try:
        as_released = nbgrader["checksum"] == checksum(source, cell_type, nbgrader)
    except (KeyError, TypeError, ValueError, OverflowError):
        as_released = False
    outputs, attachments = raw.get("outputs"), dict(_mapping(raw.get("attachments")))

    def attach(image: re.Match[str]) -> str:
        name = hashlib.sha256(image[2].encode()).hexdigest()[:12]
        attachments[name] = {image[1]: image[2]}
        return f"attachment:{name}"

    if cell_type == "markdown":
        # Colab writes a pasted photo into the text, megabytes long.
        source = _INLINE_IMAGE.sub(attach, source)
    extras = {"outputs": outputs if isinstance(outputs, list) else [], "attachments": attachments}
    return SavedCell(
        cell_type,
        source,
        id=cell_id,
        grade_id=_text(nbgrader.get("grade_id")),
        as_released=as_released,
        extras={key: value for key, value in extras.items() if value},
    )


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
