"""Run cells one after another in one namespace, as a Jupyter kernel does."""

import __future__

import ast
import re
import traceback
from contextlib import ExitStack
from typing import Any

import numpy as np
from IPython.core.displayhook import DisplayHook
from IPython.utils.capture import capture_output

from linreg_helpers.checking.calls import Raised
from linreg_helpers.notebook.cells import DEFINITIONS, ignore_warnings, parse_cell
from linreg_helpers.notebook.protocol import CellRequest
from linreg_helpers.notebook.testcells import environment

_CAPTURE = re.compile(r"\s*%%capture\b.*?(?: (\w+))? *$", re.M)
_FILENAME = re.compile(r"<notebook cell (\d+)>")
_MAX_FRAMES = 50


class Kernel:
    """A reply has the cell's `error` with its `frames` in the notebook, or a test's `score`."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self._future_flags = 0
        self._inputs: list[str] = names.setdefault("In", [""])
        self._results: dict[int, Any] = names.setdefault("Out", {})

    def run(self, cell: CellRequest) -> dict[str, Any]:
        ignore_warnings()
        self.names["_i"] = self._inputs[-1]
        self._inputs.append(cell.source)
        try:
            with environment({"NBGRADER_EXECUTION": "autograde"}), ExitStack() as stack:
                if capture := _CAPTURE.match(cell.source):
                    self.names[capture[1] or "_captured"] = stack.enter_context(capture_output())
                value = self._execute(cell)
            if value is None or _is_silenced(cell.source):
                return {}
            self.names["_"] = self._results[len(self._inputs) - 1] = value
            self.show(value)
            return {"score": _score(value)} if cell.is_test else {}
        except MemoryError:
            raise
        except BaseException as error:
            return self.describe(error)

    def parse(self, cell: CellRequest) -> list[ast.stmt]:
        statements = parse_cell(cell.source, filename(cell.position))
        if cell.caution:  # the cell has hung or crashed before
            return [one for one in statements if _only_defines(one)]
        return statements

    def show(self, value: Any) -> None:
        """Called with each cell's result."""

    def describe(self, error: BaseException) -> dict[str, Any]:
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        frames = [[int(cell[1]), line] for name, line in places if (cell := _FILENAME.match(name))]
        try:
            raised = Raised.from_exception(error)
        except Exception:  # the student's own class may fail to print
            raised = Raised(type(error).__name__, "")
        text = error.msg if isinstance(error, SyntaxError) else raised.text.strip()
        return {"error": [raised.kind, text], "frames": frames[:_MAX_FRAMES]}

    def _execute(self, cell: CellRequest) -> Any:
        """The value of the cell's last statement. The first error ends the cell."""
        statements, name = self.parse(cell), filename(cell.position)
        for one in statements:
            if isinstance(one, ast.ImportFrom) and one.module == "__future__":
                for alias in one.names:
                    self._future_flags |= getattr(__future__, alias.name).compiler_flag
            # Without `optimize`, -O would drop every `assert`.
            options: dict[str, Any] = {"flags": self._future_flags, "optimize": 0}
            if one is statements[-1] and isinstance(one, ast.Expr):
                return eval(compile(ast.Expression(one.value), name, "eval", **options), self.names)
            exec(compile(ast.Module([one], []), name, "exec", **options), self.names)
        return None


def filename(position: int) -> str:
    return f"<notebook cell {position}>"


def _is_silenced(source: str) -> bool:
    return ";" in source and bool(DisplayHook.semicolon_at_end_of_expression(source))


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, DEFINITIONS)


def _score(value: Any) -> bool | list[Any] | None:
    """A truth value, or a number and whether nbgrader would read it as one."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, int | float | np.integer | np.floating):
        # A float has room for any score.
        number = max(-1, min(value, 10**9)) if isinstance(value, int) else value
        return [float(number), not isinstance(value, np.generic)]
    return None
