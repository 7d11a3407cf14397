"""`check.lesson()`: what `linreg check` reports, from inside the student's own kernel."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.error import UsageError
from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output

from linreg_helpers import timeout
from linreg_helpers.checking.cards import show_progress
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.copies import newer_copy_advice
from linreg_helpers.exercises import all_exercises
from linreg_helpers.kept import WORKSPACE, default_workspace
from linreg_helpers.notebook.catalogue import load_lesson
from linreg_helpers.notebook.interpreter import InProcess, Interpreter
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.matching import defined_names, tidy
from linreg_helpers.notebook.protocol import ProcessLost, Request, lost
from linreg_helpers.notebook.saved import Unreadable
from linreg_helpers.plots import NO_FIGURES
from linreg_helpers.verdict import Status, Verdict
from linreg_helpers.workspace.progress import Checked, Saved, read_saved, run_saved
from linreg_helpers.workspace.start import known_lessons

# Where Jupyter and VS Code put the path of the open notebook.
_PATH_VARIABLES = ("__vsc_ipynb_file__", "__session__")
_DOWNLOAD_ADVICE = "Hand in: this notebook, saved and downloaded as an `.ipynb` file."
_ENDLESS = "was stopped before it ended"


def check_lesson() -> None:
    if NO_FIGURES in os.environ:  # a copy of this cell, in the notebook that is being checked
        return
    shell: Any = get_ipython()
    names = shell.user_ns
    workspaces = Path(), Path(os.environ.get(WORKSPACE) or default_workspace())
    lessons = [load_lesson(path) for path in known_lessons(*workspaces).values()]
    try:
        copies = read_saved(path, lessons) if (path := _notebook_path(names)) else []
    except Unreadable as problem:
        _report_memory(lessons, names, f"The saved file {problem}")
        return
    for saved in copies:
        _report_saved(saved, names)
    if not copies:
        _report_memory(lessons, names, "The saved file cannot be seen from here")


def _notebook_path(names: dict[str, Any]) -> Path | None:
    given = [*map(names.get, _PATH_VARIABLES), os.environ.get("JPY_SESSION_NAME")]
    paths = [Path(text) for text in given if isinstance(text, str)]
    # Some servers give the path from their own root, but the kernel starts beside the notebook.
    paths = [path if path.is_absolute() else Path(path.name) for path in paths]
    return next((path for path in paths if path.is_file()), None)


def _report_saved(saved: Saved, names: dict[str, Any]) -> None:
    with _nothing_shown():
        checked = run_saved(saved, _InKernel)
    notes = [f"This is what the saved file `{saved.path.name}` holds, run from a fresh start."]
    if unsaved := _unsaved(saved, names.get("In", [])):
        notes[0] += (
            f" What you last ran differs from it in {_listed(unsaved)}: save, and run this cell "
            "again."
        )
    elif checked.to_do():
        notes[0] += " If something is missing, save, and run this cell again."
    is_local = sys.platform != "emscripten"
    hand_in = f"Hand in: `{saved.path}`" if is_local else _DOWNLOAD_ADVICE
    if advice := newer_copy_advice(saved.path):
        _show(checked, notes, [advice], is_done=False)
        return
    _show(checked, notes, [checked.next_step(), hand_in], not checked.to_do() and not unsaved)


def _unsaved(saved: Saved, history: Sequence[str]) -> list[str]:
    """The exercises whose cell, as it was last run, is not in the file."""
    last_run = {name: source for source in history for name in defined_names(source)}
    in_file = "\n".join(tidy(placed.cell.source) for placed in saved.rebuilt.cells)
    names = [task.name for task in saved.lesson.exercises if task.name in last_run]
    return [name for name in names if tidy(last_run[name]) not in in_file]


def _report_memory(lessons: list[Lesson], names: dict[str, Any], reason: str) -> None:
    counts = [sum(task.name in names for task in lesson.exercises) for lesson in lessons]
    if not counts or counts.count(max(counts)) > 1:
        show_progress(f"{reason}. Run the lesson's cells, then this one again.", [], False)
        return
    whole = lessons[counts.index(max(counts))]
    lesson = replace(whole, tasks=whole.exercises)
    verdicts = {task.name: _verdict_in_memory(task.name, names) for task in lesson.tasks}
    checked = Checked(Path("this notebook"), lesson, verdicts, {})
    notes = [f"{reason}, so this checks what is in memory: your functions as you last ran them."]
    if not_run := [name for name in verdicts if name not in names]:
        notes.append(f"Not run yet: {_listed(not_run)}. Run all cells to have them checked.")
    steps = [checked.next_step()]
    if written := [task.name for task in whole.tasks if task.written]:
        steps = steps if checked.to_do() else []
        steps.append(f"Written answers are not in memory. See that you wrote {_listed(written)}.")
    _show(checked, notes, [*steps, _DOWNLOAD_ADVICE], not checked.to_do() and not written)


def _verdict_in_memory(name: str, names: dict[str, Any]) -> Verdict:
    if name not in names:
        return Verdict(Status.NOT_ATTEMPTED)
    try:
        with timeout.time_limit():
            return diagnose(all_exercises()[name], names[name])
    except timeout.TookTooLong:
        return lost(Status.TIMED_OUT, _ENDLESS)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _show(checked: Checked, notes: list[str], steps: list[str], is_done: bool) -> None:
    rows = [
        "\n".join([f"{state[0]} `{name}`{state[1:]}", *details])
        for name, state, details in checked.states()
    ]
    show_progress(checked.score(), [*notes, *rows, *steps], is_done)


@contextmanager
def _nothing_shown() -> Iterator[None]:
    """The student's scratch cells run again, but what they display or draw is dropped."""
    try:
        with capture_output():
            yield
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")


def _refuse(*args: object, **kwargs: object) -> NoReturn:
    raise UsageError("Magics, shell commands and the keyboard are not used in a check.")


class _InKernel(InProcess):
    """Runs the saved cells beside the live ones, in names of their own and under a time limit."""

    def __init__(self, preload: Sequence[str]) -> None:
        for module in preload:
            with suppress(ImportError):
                import_module(module)
        names = {"__name__": "__main__", "get_ipython": _refuse, "input": _refuse}
        self._interpreter = Interpreter(names)

    def send(self, requests: Sequence[Request]) -> Iterator[Any]:
        replies = super().send(requests)
        for _ in requests:
            # The interpreter reports an interruption as the code's own error, so ask the clock.
            with suppress(timeout.TookTooLong):
                start = time.process_time()
                with timeout.time_limit():
                    reply = next(replies)
            if time.process_time() - start >= timeout.SECONDS:
                raise ProcessLost(Status.TIMED_OUT, _ENDLESS)
            yield reply
