"""Say which cell to run, in place of a NameError for something that the lesson defines.

`linreg lab` loads this as an IPython extension, so it works before the import cell has run.
"""

from collections.abc import Container
from types import TracebackType
from typing import Any

from linreg_helpers.verdict import CalmError

_IMPORTED = ("check", "hint", "plots", "np")  # by every lesson's first cell


def load_ipython_extension(shell: Any) -> None:
    explain_name_errors(shell, exercises=())


def explain_name_errors(shell: Any, exercises: Container[str]) -> None:
    def show(shell: Any, kind: type, error: Any, trace: TracebackType, tb_offset: Any) -> None:
        # Inside a function the student needs the traceback, to find the line.
        advice = _advice(error.name, exercises) if _is_in_the_cell(trace, shell.user_ns) else ""
        if advice:
            error._render_traceback_ = CalmError(f"NameError: {advice}")._render_traceback_
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset, running_compiled_code=True)

    shell.set_custom_exc((NameError,), show)


def _is_in_the_cell(trace: TracebackType, namespace: dict[str, Any]) -> bool:
    while trace.tb_next:
        trace = trace.tb_next
    return trace.tb_frame.f_locals is namespace


def _advice(name: str, exercises: Container[str]) -> str:
    if name in _IMPORTED:
        return (
            f"{name} is not defined yet. Run the lesson's first code cell, which imports it.\n"
            "Python forgets everything when it stops. To catch up, choose Run > Run All Cells."
        )
    if name in exercises:
        return (
            f'{name} is not defined yet. Run the cell with "def {name}(" in it, then this one.\n'
            "If that cell shows an error, mend it first. The function must keep its name."
        )
    return ""
