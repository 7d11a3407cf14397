"""The student's own folder of lessons. No file of theirs is ever written to."""

import os
from collections.abc import Collection
from pathlib import Path

from linreg_helpers.copies import corrected_copies
from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically
from linreg_helpers.kept import default_workspace, keep, lacks_checks
from linreg_helpers.notebook.catalogue import lesson_paths, released_folder
from linreg_helpers.workspace import corrections
from linreg_helpers.workspace.history import DATE_FILE, History, remembered_lessons


def known_lessons(*workspaces: Path) -> dict[str, Path]:
    """The installed lessons, and those that earlier handouts brought to `workspaces`."""
    known = lesson_paths(released_folder())
    for workspace in workspaces:
        known = remembered_lessons(workspace) | known
    return dict(sorted(known.items()))


def start_workspace(path: Path) -> list[str]:
    """Add the lessons and corrections that `path` lacks, and return the lines to print."""
    workspace = path.expanduser().resolve()
    released = lesson_paths(released_folder())
    if not released:
        raise LinregError(f"{released_folder()} holds no lesson. Install the course again.")
    _check_place(workspace, released)
    workspace.mkdir(parents=True, exist_ok=True)
    date_file = released_folder() / DATE_FILE
    date = date_file.read_text(encoding="utf-8").strip() if date_file.is_file() else ""

    had_notebooks = any(workspace.glob("*.ipynb"))
    added, superseded, notes = [], [], []
    for name, source in released.items():
        release, history = source.read_bytes(), History.load(workspace, name)
        is_superseded = history.is_superseded(release, date)
        keep(workspace, name, is_newest=not is_superseded and date >= history.date)
        if is_superseded:
            superseded.append(name)
            release = remembered_lessons(workspace).get(name, source).read_bytes()
        elif had_notebooks and not history.is_current(release):
            notes += corrections.correct(workspace, name, release, history)
        own = workspace / source.name
        if not os.path.lexists(own) and not corrected_copies(own):
            if history.releases:
                notes += corrections.renamed_work(workspace, name)
            write_atomically(own, release)
            added.append(own.name)
        if not is_superseded:
            history.save(workspace, name, release, date)

    if superseded:
        notes.append(
            f"Your workspace has a newer version of {', '.join(superseded)} than this copy of the "
            "course, and keeps it. Start your newest handout to get the checks that go with it."
        )
    earlier = [name for name in remembered_lessons(workspace) if name not in released]
    notes += [no_checks_note(name) for name in earlier if lacks_checks(name, workspace)]
    lines = [f"Added {name}" for name in added] + notes
    return [f"Your workspace is {workspace}", *(lines or ["It is up to date: nothing was added."])]


def no_checks_note(name: str) -> str:
    return (
        f"The checks of lesson {name} are not installed. Your work in it is safe. Start the "
        "handout that it came in, or ask your instructor for a new one that holds it."
    )


def _check_place(workspace: Path, lessons: Collection[str]) -> None:
    for folder in (workspace, *workspace.parents):
        if folder.exists() and not folder.is_dir():
            raise LinregError(f"{folder} is a file. Name a folder to work in, or none.")
        if folder.name.lower() in ("solutions", "notebooks") and any(
            (folder / name / f"{name}.ipynb").is_file() for name in lessons
        ):
            raise LinregError(
                f"{folder} holds the course's own copies. Name another folder to work in, or "
                f"none to use {default_workspace()}."
            )
