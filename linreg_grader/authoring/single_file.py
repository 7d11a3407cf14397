"""A lesson as one notebook, whose first cell carries its checks, figures and data."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

import linreg_helpers
from linreg_grader.authoring.build import course_data, student_copy
from linreg_grader.authoring.figures import figure_files
from linreg_helpers.checking.exercise import parse_exercises
from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook import loader
from linreg_helpers.notebook.catalogue import load_course, select_lessons
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.outlines import RELEASED, released
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, cell_json, read_cells

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=jinja2.select_autoescape(["html.j2"]),
    undefined=jinja2.StrictUndefined,
)
_PACKAGE = "linreg_helpers"
# What every lesson carries. Nothing else of the package goes in, so no answer can slip out.
_SHARED = (
    *("*.py", "checking/*.py", "datasets/*.*", "exercises/__init__.py"),
    *("notebook/*.py", "workspace/*.py"),
)
_FOR_THE_TERMINAL = ("__main__.py", "cli.py", "check.py", "export.py", "lab.py")
# These keys fold the cell: `jupyter` in JupyterLab and VS Code, the others in Colab and on Kaggle.
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form", "_kg_hide-input": True}


def write_notebooks(course: Path, folder: Path, wanted: Sequence[str] = ()) -> list[str]:
    """Write `folder/LESSON.ipynb` for each of `wanted`, or all, and return the lines to print."""
    available = load_course(course)
    lessons = {name: available[name] for name in select_lessons(wanted, available) or available}
    if folder.exists() and not folder.is_dir():
        raise LinregError(f"{folder} is a file: give -o a folder for the notebooks.")
    paths = {name: folder / f"{name}.ipynb" for name in lessons}
    for name, path in paths.items():
        if path.exists() and not _is_untouched(lessons[name], path.read_bytes()):
            raise LinregError(f"{path} is not an untouched handout: give -o another folder.")
    for name, content in single_files(course, lessons).items():
        write_atomically(paths[name], content)
    return [
        f"Wrote {', '.join(path.name for path in paths.values())} in {folder.resolve()}.",
        "Each opens by itself in Colab, VS Code, Kaggle or any Jupyter.",
    ]


def single_files(course: Path, lessons: Mapping[str, Lesson]) -> dict[str, bytes]:
    """The same lessons give the same bytes, so a site can tell a correction from a rebuild."""
    own = course / _PACKAGE
    package = own if own.is_dir() else Path(linreg_helpers.__file__).parent
    data = course_data(course, lessons)
    return {name: _single_file(lesson, data[name], package) for name, lesson in lessons.items()}


def _single_file(lesson: Lesson, data: str, package: Path) -> bytes:
    paths = {path for pattern in _SHARED for path in package.glob(pattern)}
    paths -= {path for path in paths if path.name in _FOR_THE_TERMINAL}
    files = {
        f"{_PACKAGE}/{path.relative_to(package).as_posix()}": path.read_text(encoding="utf-8")
        for path in paths | figure_files(lesson, package / "plots")
        if not path.name.startswith(".")
    }
    files[f"{_PACKAGE}/exercises/{lesson.name}.json"] = data
    own = {key: one for key, one in released().items() if key.startswith(f"{lesson.name}/")}
    files[f"{_PACKAGE}/notebook/{RELEASED.name}"] = json.dumps(own)
    files[loader.lesson_file(lesson.name)] = plain = student_copy(lesson)
    libraries = ["numpy", "matplotlib", "ipywidgets"]
    if any(exercise.line for exercise in parse_exercises(data).values()):
        libraries.append("sympy")
    source = TEMPLATES.get_template("loader.py.j2").render(
        libraries=json.dumps(libraries), packed=loader.pack(files)
    )
    metadata = {**_FOLDED, "deletable": False, "editable": False, "lesson": lesson.name}
    notebook = json.loads(plain)
    first = cell_json(loader.CELL_ID, "code", source, metadata)
    notebook["cells"] = loader.with_loader(lesson, notebook["cells"], first)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _is_untouched(lesson: Lesson, content: bytes) -> bool:
    """Whether a file is an earlier single file with nobody's work in it."""
    try:
        cells = read_cells(content)
    except Unreadable:
        return False
    has_work = any(placed.own for placed in rebuild(lesson, cells).cells)
    return f'"{loader.CELL_ID}"'.encode() in content and not has_work
