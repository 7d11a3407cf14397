"""`linreg check`: a student's saved notebooks, each run in a fresh process."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from linreg_helpers.copies import latest_copy
from linreg_helpers.errors import LinregError
from linreg_helpers.kept import FOLDER, WORKSPACE, default_workspace, lacks_checks
from linreg_helpers.notebook.catalogue import load_lesson
from linreg_helpers.notebook.process.client import StudentProcess
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.process.limits import RunLimits
from linreg_helpers.notebook.process.wire import JsonLines
from linreg_helpers.notebook.saved import Unreadable
from linreg_helpers.workspace.progress import Checked, Saved, read_saved, run_saved
from linreg_helpers.workspace.start import known_lessons, no_checks_note


def check(path: Path, limits: RunLimits) -> Iterator[str]:
    """The lines to print for a notebook, or for every lesson in a folder."""
    path = path.expanduser().absolute()
    if not path.exists():
        raise LinregError(f"{path} does not exist.")
    folder = path if path.is_dir() else path.parent
    os.environ[WORKSPACE] = str(folder if (folder / FOLDER).is_dir() else default_workspace())
    # A weekly handout holds one lesson, so the earlier ones are known from the workspace.
    lessons = [load_lesson(file) for file in known_lessons(folder, default_workspace()).values()]
    copies: dict[str, list[Saved]] = defaultdict(list)
    for file in _notebooks(path) if path.is_dir() else [path]:
        try:
            for saved in read_saved(file, lessons):
                copies[saved.lesson.name].append(saved)
        except Unreadable as problem:
            if not path.is_dir():
                raise LinregError(f"{file} {problem}.") from None
            yield f"{file.name} {problem}.\n"
    if not copies:
        raise LinregError(f"{path} holds no lesson. Run `linreg check` in your workspace.")

    checked: list[Checked] = []
    for name in sorted(copies):
        if lacks_checks(name, Path(os.environ[WORKSPACE])):
            yield f"{no_checks_note(name)}\n"
            continue
        # Run every copy, so that work which went on in an older one is not passed over.
        *others, best = sorted((_run(saved, limits) for saved in copies[name]), key=Checked.rank)
        checked.append(best)
        yield from _describe(best, in_full=best.is_started or not path.is_dir())
        yield from (_set_aside(other, best) for other in others if other.is_started)
        if (corrected := latest_copy(best.path)) != best.path:
            yield (
                f"{corrected.name} is the corrected lesson. Copy over what it lacks from "
                f"{best.path.name}, go on there, and check again.\n"
            )
    if checked:
        yield from _conclude(checked)


def _notebooks(folder: Path) -> list[Path]:
    """Those in the folder or, where each lesson has a folder of its own, one level down."""
    return sorted(folder.glob("[!.]*.ipynb")) or sorted(folder.glob("[!.]*/[!.]*.ipynb"))


def _run(saved: Saved, limits: RunLimits) -> Checked:
    return run_saved(
        saved, lambda preload: StudentProcess(PlainLauncher(), JsonLines(), limits, preload)
    )


def _describe(checked: Checked, in_full: bool) -> Iterator[str]:
    if not in_full:
        yield f"{checked.path.name}: not started"
        return
    yield f"{checked.path.name}: {checked.score()}"
    width = max(len(task.name) for task in checked.lesson.tasks)
    for name, state, details in checked.states():
        yield f"  {name:<{width}}  {state}"
        yield from (f"      {line}" for line in details)
    yield ""


def _set_aside(other: Checked, best: Checked) -> str:
    line = f"{other.path.name} is the same lesson as {best.path.name}, and is set aside."
    if only_there := [name for name in best.to_do() if name not in other.to_do()]:
        line += f" Copy these over from it: {', '.join(only_there)}."
    return f"{line}\n"


def _conclude(checked: list[Checked]) -> Iterator[str]:
    started = [one for one in checked if one.is_started]
    yield next((one for one in [*started, *checked] if one.to_do()), checked[0]).next_step()
    yield "This is what the saved file holds. If something is missing, save and check again."
    yield "Hand in:" if started else "No answer is saved yet. When you have answered, hand in:"
    yield from (str(one.path) for one in started or checked[:1])
