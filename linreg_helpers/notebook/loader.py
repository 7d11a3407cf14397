"""What a single-file lesson adds to the plain one, and how every reader takes it off again.

That is the loader, a first cell that unpacks this package, and a guard above the lesson's imports.
"""

import base64
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from linreg_helpers.notebook.lesson import Lesson, Role

CELL_ID = "linreg-file"
_NAME = "_linreg_file"  # every top-level statement of the loader and the guard has it
_GUARD = f"""\
if "{_NAME}_ready" not in globals():
    from IPython.core.error import UsageError
    raise UsageError("Run the top cell first or, if it is gone, copy it from a fresh download.")

"""
_ANY_GUARD = re.compile(rf'^if "{_NAME}_ready" not in globals\(\):.*\n(?:[ \t].*\n|\n)*', re.M)
_SIGN = re.compile(rf"^(?:async def|{_NAME}_ready = await) {_NAME}\(", re.M)
_STATEMENT_START = re.compile(r"^(?=[^\s)\]}])", re.M)
_DEFINITION = re.compile(r"@|(def|class|import|from) |\w{1,60} *=")
_PACKED = re.compile(rf'await {_NAME}\("""(.*?)"""', re.S)
_LINE_LENGTH = 4000  # few lines for an editor that cannot fold, and none that floods an error


def pack(files: Mapping[str, str]) -> str:
    """`files`, by path, as the indented text that the loader holds."""
    text = base64.b64encode(zlib.compress(json.dumps(files, sort_keys=True).encode(), 9)).decode()
    return "\n".join(
        f"    {text[at : at + _LINE_LENGTH]}" for at in range(0, len(text), _LINE_LENGTH)
    )


def unpack(source: str) -> dict[str, str]:
    """The files in a loader, without running it. There are none in a damaged one."""
    found = _PACKED.search(source)
    try:
        return dict(json.loads(zlib.decompress(base64.b64decode(found[1] if found else ""))))
    except (ValueError, zlib.error):
        return {}


def lesson_file(name: str) -> str:
    """Where the plain lesson is among the packed files."""
    return f"linreg_helpers/notebook/notebooks/{name}/{name}.ipynb"


def with_loader(
    lesson: Lesson, cells: Sequence[Mapping[str, Any]], loader: Mapping[str, Any]
) -> list[Mapping[str, Any]]:
    """The plain `cells` of `lesson` as a single file's."""
    imports = next((cell.id for cell in lesson.cells if cell.role is Role.SETUP), None)
    guarded = [
        {**cell, "source": _GUARD + "".join(cell["source"])} if cell["id"] == imports else cell
        for cell in cells
    ]
    return [loader, *guarded]


def is_loader(cell_id: str, source: str) -> bool:
    """An editor may have dropped the cell's id, and the student any part of its text."""
    return cell_id == CELL_ID or (_NAME in source and bool(_SIGN.search(source)))


def own_definitions(source: str) -> str:
    """The imports, functions and constants that a student has added to the loader's cell."""
    statements = _STATEMENT_START.split(source)
    return "".join(s for s in statements if _DEFINITION.match(s) and _NAME not in s).strip()


def without_guard(source: str) -> str:
    return _ANY_GUARD.sub("", source) if _NAME in source else source
