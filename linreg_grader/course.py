"""Load a course: this project's own lessons, or an ordinary nbgrader course as it stands."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from linreg_grader.limits import Limits
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook import catalogue
from linreg_helpers.notebook.lesson import (
    ASSIGNMENT_JOINER,
    CourseCell,
    Lesson,
    Markers,
    Role,
    find_tasks,
    read_cell,
)
from linreg_helpers.notebook.saved import Unreadable, read_notebook

_CONFIG = "nbgrader_config.py"
_STOCK_TIMEOUT = 30
_NO_TIMEOUT = 86_400
_STOCK_IGNORE = (".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback")
_AUTOTEST = re.compile(r"(?m)^\s*#+\s*(HASHED\s+)?AUTOTEST\b")
_FLAGS = ("grade", "solution", "locked", "task")


@dataclass(frozen=True)
class Course:
    lessons: Mapping[str, Lesson]
    source: Path  # the folder with the model answers
    timeout: float = Limits.timeout


def is_ours(course: Path) -> bool:
    """Whether it is laid out as this project is, with `solutions/` and `notebooks/`."""
    has_source = (course / "source").is_dir()
    if not (course / _CONFIG).is_file():
        return not has_source
    is_alike = (course / "notebooks").is_dir() and catalogue.lesson_paths(course / "solutions")
    return b"from linreg_" in (course / _CONFIG).read_bytes() or bool(is_alike and not has_source)


def grading_folder(course: Path, named: Path | None) -> Path:
    """Nothing is written among an nbgrader course's own files, so by default it goes beside it."""
    if is_ours(course):
        return named or course / "grading"
    folder = named or course.resolve().with_name(f"{course.resolve().name}-grading")
    is_known = any((folder / name).exists() for name in (".lock", "originals"))
    if folder.is_dir() and not is_known and any(folder.iterdir()):
        raise LinregError(
            f"{folder} holds files that linreg did not write, and might overwrite. Name a new "
            "grading folder with --dir."
        )
    return folder


def load_course(course: Path) -> Course:
    if is_ours(course):
        return Course(catalogue.load_course(course), course / "solutions")
    settings = _Settings(course.resolve())
    lessons: dict[str, Lesson] = {}
    for assignment, folder in settings.assignments():
        for lesson in _read_assignment(assignment, folder, settings):
            if (other := lessons.setdefault(lesson.name, lesson)) is not lesson:
                raise LinregError(f"{other.place} and {lesson.place} need names that differ more.")
    if not lessons:
        raise LinregError(
            f"{settings.source} holds no assignment. Give --course the folder in which you run "
            "nbgrader."
        )
    return Course(lessons, settings.source, settings.timeout)


class _Settings:
    """What `nbgrader_config.py` says, with nbgrader's defaults."""

    def __init__(self, course: Path) -> None:
        self._config = _run_config(course) if (course / _CONFIG).is_file() else {}
        folders = "CourseDirectory NbGrader"  # the second is for nbgrader 0.4
        source = self._get(folders, "source_directory", "source")
        root = course / self._get(folders, "root", "")
        # A course that was copied here still names its old root.
        is_moved = not root.is_relative_to(course) and (course / source).is_dir()
        self.root = course if is_moved else root
        self.source: Path = self.root / source
        layout = self._get(folders, "directory_structure", "{nbgrader_step}/{assignment_id}")
        self._layout = str(
            Path(layout.format(nbgrader_step=source, student_id=".", assignment_id="*"))
        )
        self.ignore = self._get(folders, "ignore", _STOCK_IGNORE)
        self.ends = [self._get("IncludeHeaderFooter", end, "") for end in ("header", "footer")]
        timeout = self._get("Execute ExecutePreprocessor NotebookClient", "timeout", _STOCK_TIMEOUT)
        self.timeout = timeout if timeout and timeout > 0 else _NO_TIMEOUT

        stock = Markers()
        stub = self._get("ClearSolutions", "code_stub", {})
        self.markers = Markers(
            self._pair("ClearSolutions", "solution", stock.solution),
            self._pair("ClearHiddenTests", "test", stock.hidden),
            self._pair("ClearMarkScheme", "mark_scheme", stock.scheme),
            stub if isinstance(stub, str) else stub.get("python", stock.code_stub),
            self._get("ClearSolutions", "text_stub", stock.text_stub),
        )

    def assignments(self) -> Iterator[tuple[str, Path]]:
        before, _, after = str(self.root / self._layout).rpartition("*")
        for folder in sorted(self.root.glob(os.path.relpath(self.root / self._layout, self.root))):
            name = os.path.normpath(folder).removeprefix(before).removesuffix(after)
            if folder.is_dir() and not name.startswith("."):
                yield name, folder

    def _get(self, classes: str, name: str, default: Any) -> Any:
        sections = (self._config.get(one, {}) for one in classes.split())
        value = next((section[name] for section in sections if name in section), default)
        # `c.CourseDirectory.ignore.append(…)` is kept as a change to make to the default.
        if hasattr(value, "get_value"):
            return value.get_value(list(default) if isinstance(default, tuple) else default)
        return value

    def _pair(self, owner: str, region: str, default: tuple[str, str]) -> tuple[str, str]:
        return (
            self._get(owner, f"begin_{region}_delimeter", default[0]),
            self._get(owner, f"end_{region}_delimeter", default[1]),
        )


def _run_config(course: Path) -> Any:
    """As nbgrader does, from the course's own folder."""
    from traitlets.config.loader import PyFileConfigLoader

    before = sys.path[:], sys.dont_write_bytecode
    sys.path.append(str(course))
    sys.dont_write_bytecode = True
    try:
        with chdir(course), redirect_stdout(io.StringIO()):
            return PyFileConfigLoader(_CONFIG, str(course)).load_config()
    except Exception as error:
        raise LinregError(f"{course / _CONFIG} raised {type(error).__name__}: {error}") from None
    finally:
        sys.path[:], sys.dont_write_bytecode = before


def _read_assignment(assignment: str, folder: Path, settings: _Settings) -> Iterator[Lesson]:
    files = dict(_files(folder, settings.ignore))
    notebooks = [path for name, path in files.items() if re.fullmatch(r"[^./][^/]*\.ipynb", name)]
    # No notebook goes to a student's folder, since it would hold the model answers.
    files = {name: path for name, path in files.items() if path.suffix != ".ipynb"}
    for path in notebooks:
        parts = [assignment, path.stem] if notebooks[1:] else [assignment]
        name = ASSIGNMENT_JOINER.join(re.sub("--+", "-", part).strip("-") for part in parts)
        lesson = _read_lesson(name, path, settings)
        title = f"{assignment}: {path.stem}" if notebooks[1:] else assignment
        yield replace(lesson, title=title, place=f"{assignment}/{path.name}", files=files)


def _files(folder: Path, ignore: Sequence[str]) -> Iterator[tuple[str, Path]]:
    def wanted(names: list[str]) -> list[str]:
        return sorted(name for name in names if not any(fnmatch(name, one) for one in ignore))

    for parent, folders, names in os.walk(folder):
        folders[:] = wanted(folders)
        paths = (Path(parent, name) for name in wanted(names))
        yield from ((path.relative_to(folder).as_posix(), path) for path in paths if path.is_file())


def _read_lesson(name: str, path: Path, settings: _Settings) -> Lesson:
    """A fault becomes the lesson's `refusal`, so that it stops no other assignment."""
    header, footer = ([settings.root / end] if end else [] for end in settings.ends)
    cells: list[CourseCell] = []
    faults, metadata = [], {}
    for part in (*header, path, *footer):
        try:
            notebook = read_notebook(part.read_bytes())
        except (Unreadable, OSError) as error:
            faults.append(f"{part} {error if isinstance(error, Unreadable) else 'cannot be read'}")
            continue
        if part is path:
            metadata = {"kernelspec": notebook.get("metadata", {}).get("kernelspec", {})}
        for number, raw in enumerate(notebook["cells"], start=1):
            try:
                cells.append(cell := _read_cell(raw, cells, settings.markers))
                if cell.cell_type == "code" and _AUTOTEST.search(cell.full_source):
                    raise ValueError("AUTOTEST is not supported. Write its tests out")
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                problem = f"it has no {error}" if isinstance(error, KeyError) else error
                faults.append(f"{part}, cell {number}: {problem}")
    language = metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        faults.insert(0, f"{path} is in {language}, and only Python can be graded")
    content = json.dumps([cell.full_source for cell in cells]).encode()
    refusal = f"{faults[0]}." if faults else ""
    return Lesson(name, name, tuple(cells), find_tasks(cells), metadata, content, refusal=refusal)


def _read_cell(
    raw: Mapping[str, Any], earlier: Sequence[CourseCell], markers: Markers
) -> CourseCell:
    """Older schemas leave out the flags that are false, and may give points as text."""
    old = raw.get("metadata", {}).get("nbgrader", {})
    flags = {flag: bool(old.get(flag)) for flag in _FLAGS}
    metadata: dict[str, Any] = {"tags": raw.get("metadata", {}).get("tags", [])}
    if any(flags.values()) and (old.get("grade_id") or flags != {**flags, "locked": True}):
        metadata["nbgrader"] = {**flags, "grade_id": old["grade_id"], "schema_version": 3}
        if flags["grade"] or flags["task"]:
            metadata["nbgrader"]["points"] = float(old.get("points") or 0)
        if any(cell.grade_id == old["grade_id"] for cell in earlier):
            raise ValueError(f"an earlier cell has the grade id {old['grade_id']} too")
    cell_id = raw.get("id", "")
    if not cell_id or any(cell.id == cell_id for cell in earlier):
        cell_id = f"linreg-{len(earlier)}"
    cell = read_cell(cell_id, raw["cell_type"], "".join(raw["source"]), metadata, markers)
    if cell.role is not Role.SETUP or flags["locked"]:
        return cell
    return replace(cell, role=Role.ANSWER if cell.secret else Role.OPEN)
