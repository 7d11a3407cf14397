"""`check` and `hint`, over the exercises in the files that `linreg build` writes here."""

import difflib
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from linreg_helpers.checking.cards import in_notebook, show_hint, show_verdict, show_warning
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.checking.exercise import Exercise, parse_exercises
from linreg_helpers.checking.hidden import HiddenTest
from linreg_helpers.checking.name_errors import explain_name_errors
from linreg_helpers.copies import newer_copy_advice
from linreg_helpers.kept import kept_folders
from linreg_helpers.timeout import ENDLESS_LOOP_ADVICE, TookTooLong, time_limit
from linreg_helpers.verdict import CalmError, CheckFailed, Status, Verdict

_IDLE_SECONDS = 0.05


@cache
def all_exercises() -> dict[str, Exercise]:
    """An exercise draws its inputs when it is first checked, so this is quick."""
    folders = [*kept_folders("exercises"), Path(__file__).parent]
    files = {path.name: path for folder in folders for path in folder.glob("*.json")}
    found: dict[str, Exercise] = {}
    for _, path in sorted(files.items()):
        found |= parse_exercises(path.read_text(encoding="utf-8"))
    return found


class UnknownExercise(CalmError, AttributeError):
    pass


def _find(name: str) -> Exercise:
    if name.startswith("_"):
        raise AttributeError(name)
    if name not in all_exercises():
        near = difflib.get_close_matches(name.lower(), all_exercises(), n=1, cutoff=0.75)
        advice = "If it is from another lesson, start the handout that holds that lesson once."
        advice = f"Did you mean {near[0]}?" if near else advice
        raise UnknownExercise(f"There is no exercise called {name}. {advice}")
    return all_exercises()[name]


def _is_grading() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def _warn_of_a_newer_copy() -> None:
    # Jupyter's server names the notebook, and starts the kernel in its folder.
    if advice := newer_copy_advice(Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)):
        show_warning("This is an old copy", advice)


def _check(exercise: Exercise, answer: object = None) -> None:
    is_for_student = in_notebook() and not _is_grading()
    if is_for_student:
        _warn_of_a_newer_copy()
    message = f"`{exercise.name}` was stopped before it ended."
    stopped = Verdict(Status.FAILED, message, ENDLESS_LOOP_ADVICE)
    try:
        with time_limit() if is_for_student else nullcontext():
            verdict = diagnose(exercise, answer)
    except TookTooLong:
        show_verdict(exercise.name, stopped)
        return
    except KeyboardInterrupt:
        raise CheckFailed(stopped) from None
    if _is_grading() and verdict.status is not Status.PASSED:
        raise CheckFailed(verdict)
    formula = ""
    if exercise.line and callable(answer) and is_for_student:
        from linreg_helpers.checking.typeset import typeset

        with suppress(TookTooLong), time_limit():
            formula = typeset(exercise.line, answer)
    show_verdict(exercise.name, verdict, formula)


class _Checks:
    """`check.NAME(answer)` tries your function on small examples, and says what it finds."""

    def hidden(self, label: str) -> HiddenTest:
        return HiddenTest(label, all_exercises())

    def lesson(self) -> None:
        """Show how each exercise stands, what to do next, and what to hand in."""
        if in_notebook() and not _is_grading():
            # Loaded by name, because the runner behind it imports this module.
            import_module("linreg_helpers.workspace.in_kernel").check_lesson()

    def __getattr__(self, name: str) -> Callable[..., None]:
        return partial(_check, _find(name))

    def __dir__(self) -> list[str]:
        return ["lesson", *all_exercises()]


class _Hint:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._calls = 0

    def __call__(self, answer: object = None) -> None:
        # `answer` is allowed, because students copy the form of `check.NAME(NAME)`.
        self._calls = min(self._calls + 1, len(self._exercise.hints))
        steps = zip(("A nudge", "The idea", "The outline"), self._exercise.hints, strict=True)
        text = "\n".join(f"{step}: {hint}" for step, hint in list(steps)[: self._calls])
        more = " (run it again for the next)" if self._calls < len(self._exercise.hints) else ""
        show_hint(f"Hint {self._calls} of 3 for `{self._exercise.name}`{more}", text)

    def __repr__(self) -> str:
        return f"Add the brackets to see the hint: hint.{self._exercise.name}()"


class _Hints:
    """`hint.NAME()` gives a nudge, then the idea, then the outline: one more on each call."""

    def __getattr__(self, name: str) -> _Hint:
        setattr(self, name, hint := _Hint(_find(name)))
        return hint

    def __dir__(self) -> list[str]:
        return list(all_exercises())


check = _Checks()
hint = _Hints()


def _load_typesetting_when_idle() -> None:
    """SymPy is slow to import, so it loads once the first cell has ended, as the student reads."""
    import asyncio

    # In a browser it takes so long that only a check which typesets should wait for it.
    if sys.platform != "emscripten" and any(one.line for one in all_exercises().values()):
        with suppress(RuntimeError):  # this kernel has no event loop
            loop = asyncio.get_running_loop()
            loop.call_later(_IDLE_SECONDS, import_module, "linreg_helpers.checking.typeset")


if in_notebook() and not _is_grading():
    _load_typesetting_when_idle()
    explain_name_errors(import_module("IPython").get_ipython(), all_exercises())
    _warn_of_a_newer_copy()
