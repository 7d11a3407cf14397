"""One zip that a student unpacks and starts. It lists what goes in, so no answer can slip out."""

import json
import re
import tomllib
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import tomli_w

from linreg_helpers import SUBTITLE, TITLE
from linreg_helpers.errors import LinregError
from linreg_helpers.files import replacing
from linreg_helpers.kept import MANIFEST
from linreg_helpers.notebook.catalogue import load_course, select_lessons
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.workspace.history import DATE_FILE

_FIRST_LESSON = "00_start"
_PACKAGE = "linreg_helpers"
_PROJECT_FILES = ("pyproject.toml", "start.py")
# Of the project's dependencies, those that the student's package imports or runs.
STUDENT_LIBRARIES = (
    *("click", "ipykernel", "ipython", "ipywidgets", "jupyterlab", "matplotlib", "nbformat"),
    *("nh3", "numpy", "pillow", "psutil", "sympy"),
)
_README = f"""\
# {TITLE}

{SUBTITLE}

You need Python 3.11 or later, from https://www.python.org/downloads/.
Unpack the whole zip, open a terminal in this folder, and type:

    python start.py

On macOS and Linux the command may be `python3`, and on Windows `py`.

The first start needs the internet, and installs what the course needs for the whole term. Then
JupyterLab opens in your browser, on a short lesson that explains the rest.

**To stop,** save, then choose File > Shut Down. Closing the tab leaves JupyterLab running.

**Another day,** use the same command. Your answers are still there, but Python has forgotten them,
so a cell may raise a `NameError`. Choose Run > Run All Cells first.

Your work is kept in the folder `linreg-lessons` in your home folder. When you get a newer handout,
start that one instead: it adds its lessons and corrections there, and changes no file of yours.
You can then delete this folder. At the end of term, delete `.linreg-env` in your home folder too.
"""


def lessons_to_release(course: Path, wanted: Sequence[str]) -> dict[str, Lesson]:
    """`wanted` and the first lesson, which explains the rest. With none wanted, all of them."""
    available = load_course(course)
    chosen = select_lessons(wanted, available) or available
    return {name: one for name, one in available.items() if name in chosen or name == _FIRST_LESSON}


def write_handout(course: Path, output: Path, lessons: Sequence[str] = ()) -> list[str]:
    """Write `lessons`, or all of them, and return the lines to print.

    The student copies and the checks come from `solutions/`, whatever was last built.
    """
    if output.is_dir() or output.suffix.lower() != ".zip":
        raise LinregError(f"{output} cannot be the handout: give -o a file name ending in .zip.")
    chosen = lessons_to_release(course, lessons)
    root = _project_root(course)

    # Only now, since nbgrader takes seconds to import.
    from linreg_grader.authoring.build import course_data, student_copy
    from linreg_grader.authoring.figures import figure_files

    files = dict(_shared_files(root))
    manifest = {}
    for name, data in course_data(course, chosen).items():
        figures = figure_files(chosen[name], root / _PACKAGE / "plots")
        own = {f"plots/{path.name}": path.read_bytes() for path in figures}
        own[f"exercises/{name}.json"] = data.encode()
        files |= {f"{_PACKAGE}/{path}": content for path, content in own.items()}
        manifest[name] = sorted(own)
    files[f"{_PACKAGE}/{MANIFEST.name}"] = json.dumps(manifest, indent=1).encode()
    files |= {f"notebooks/{n}/{n}.ipynb": student_copy(chosen[n]).encode() for n in chosen}
    files[f"notebooks/{DATE_FILE}"] = datetime.now(UTC).isoformat(timespec="microseconds").encode()
    files["pyproject.toml"] = student_project(files["pyproject.toml"].decode()).encode()
    files["README.md"] = _README.encode()
    with replacing(output) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{output.stem}/{name}", datetime.now().timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return [
        f"Wrote {output.resolve()} with {', '.join(chosen)}.",
        "Students unpack it and run `python start.py` in its folder.",
    ]


def student_project(pyproject: str) -> str:
    """The handout's pyproject.toml: the student's package, libraries and commands alone."""
    whole = tomllib.loads(pyproject)
    project, build = whole["project"], whole["tool"]["hatch"]["build"]
    libraries = [
        requirement
        for requirement in project["dependencies"]
        if re.split(r"[^\w.-]", requirement)[0].lower() in STUDENT_LIBRARIES
    ]
    wheel = build["targets"]["wheel"] | {"only-include": [_PACKAGE, "notebooks"]}
    student = {key: project[key] for key in ("name", "version", "description", "requires-python")}
    student |= {"dependencies": libraries, "scripts": {"linreg": f"{_PACKAGE}.cli:main"}}
    return tomli_w.dumps(
        {
            "build-system": whole["build-system"],
            "project": student,
            "tool": {"hatch": {"build": build | {"targets": {"wheel": wheel}}}},
        }
    )


def _project_root(course: Path) -> Path:
    """The course if it is a whole clone, and otherwise the clone that is running."""
    for root in (course, Path(__file__).parents[2]):
        if all((root / name).exists() for name in (_PACKAGE, *_PROJECT_FILES)):
            return root
    raise LinregError(
        f"{course.resolve()} is not a whole clone of the course: a handout needs its "
        f"{_PACKAGE}/, {' and '.join(_PROJECT_FILES)}."
    )


def _shared_files(root: Path) -> Iterator[tuple[str, bytes]]:
    """The student's package, without any lesson's checks and figures."""
    for path in [*(root / name for name in _PROJECT_FILES), *(root / _PACKAGE).rglob("*")]:
        relative = path.relative_to(root)
        is_litter = any(part.startswith((".", "__pycache__")) for part in relative.parts)
        of_a_lesson = path.match("plots/*.py") or path.match("exercises/*.json")
        if path.is_file() and not is_litter and not of_a_lesson and path.suffix != ".ipynb":
            yield relative.as_posix(), path.read_bytes()
