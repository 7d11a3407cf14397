"""A digest of all that decides a lesson's marks, so that a run can tell what has changed."""

import hashlib
from collections.abc import Collection
from functools import cache
from pathlib import Path

from linreg_helpers.notebook.lesson import Lesson, Role

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("linreg_helpers", "linreg_grader")


@cache
def _package_files() -> dict[str, bytes]:
    """The digest of each installed file, by its path."""
    paths = sorted(path for package in _PACKAGES for path in (_ROOT / package).rglob("[!.]*.*"))
    return {
        path.relative_to(_ROOT).as_posix(): hashlib.sha256(path.read_bytes()).digest()
        for path in paths
        if path.is_file() and path.suffix not in (".pyc", ".ipynb")
    }


def code_digest(without: Collection[str] = ()) -> str:
    """Covers the whole packages, except files that have one of `without` in their path."""
    kept = [d for path, d in _package_files().items() if not any(name in path for name in without)]
    return hashlib.sha256(b"".join(kept)).hexdigest()


def fingerprint(lesson: Lesson, course: Collection[str]) -> str:
    """Leaves out the lesson's prose and figures, and the checks of the course's other lessons."""
    others = [f"{name}." for name in course if name != lesson.name and not lesson.place]
    digest = hashlib.sha256(code_digest(without=others).encode())
    for cell in lesson.cells:
        if cell.role not in (Role.PROSE, Role.DISPLAY):
            digest.update(repr((cell.grade_id, cell.full_source, cell.source, cell.role)).encode())
    digest.update(repr([task.points for task in lesson.tasks]).encode())
    for name, path in lesson.files.items():
        with path.open("rb") as file:
            digest.update(
                name.encode(errors="replace") + hashlib.file_digest(file, "sha256").digest()
            )
    return digest.hexdigest()
