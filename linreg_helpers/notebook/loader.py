"""Recognise what a single-file lesson adds to the plain one, so that no reader sees it.

That is the loader, a first cell that unpacks this package, and a guard above the lesson's imports.
"""

import re

CELL_ID = "linreg-file"
_NAME = "_linreg_file"  # every top-level statement of the loader and the guard has it
_SIGN = re.compile(rf"^(?:async def|await) {_NAME}\(", re.M)
_STATEMENT_START = re.compile(r"^(?=[^\s)\]}])", re.M)
_DEFINITION = re.compile(r"@|(def|class|import|from) |\w{1,60} *=")
_GUARD = re.compile(rf'^if "{_NAME}\w*" not in globals\(\):.*\n(?:[ \t].*\n|\n)*', re.M)


def is_loader(cell_id: str, source: str) -> bool:
    """An editor may have dropped the cell's id, and the student any part of its text."""
    return cell_id == CELL_ID or (_NAME in source and bool(_SIGN.search(source)))


def own_definitions(source: str) -> str:
    """The imports, functions and constants that a student has added to the loader's cell."""
    statements = _STATEMENT_START.split(source)
    return "".join(s for s in statements if _DEFINITION.match(s) and _NAME not in s).strip()


def without_guard(source: str) -> str:
    return _GUARD.sub("", source) if _NAME in source else source
