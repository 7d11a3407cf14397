"""Imports run one way."""

import ast
import graphlib
import re
import shutil
import subprocess
import sys

import pytest

from tests.course import LESSONS, ROOT
from tests.students import linreg, worked, write_files, wrong

EVERYONE = {"copies", "errors", "files", "kept", "markup", "timeout", "verdict"}
MAY_IMPORT = {
    "checking": set(),
    "datasets": set(),
    "plots": {"datasets", "checking", "exercises"},
    "exercises": {"checking"},
    "notebook": {"exercises", "checking", "plots"},
    "workspace": {"notebook", "checking", "exercises", "plots"},
}


# Each part of the grader imports only those before it.
GRADER_ORDER = """
    __init__ limits pool course model marks names tables times fingerprint markdown lms selection
    store collect similarity run publish nbgrader_plugin marking grade authoring cli __main__
""".split()  # noqa: SIM905
# What a student installs, with what Matplotlib and JupyterLab bring.
STUDENT_LIBRARIES = {
    "nh3",  # only for the HTML export of `linreg lab`
    *("numpy", "matplotlib", "mpl_toolkits", "cycler", "PIL", "ipywidgets", "sympy", "click"),
    *("IPython", "ipykernel", "jupyterlab", "jupyter_server", "nbformat", "psutil", "traitlets"),
}


def imported_names(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def imported_parts(source, package="linreg_helpers"):
    """The top-level parts of the package that `source` imports."""
    return {name.split(".")[1] for name in imported_names(source) if name.startswith(f"{package}.")}


def sources(folder):
    return {path: path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py")}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_those_below_it(part):
    for path, source in sources(f"linreg_helpers/{part}").items():
        assert imported_parts(source) <= {part, *MAY_IMPORT[part], *EVERYONE}, path


def test_the_table_of_the_students_package_has_no_cycle():
    graphlib.TopologicalSorter(MAY_IMPORT).prepare()


def test_a_part_of_the_grader_imports_only_those_before_it():
    for path, source in sources("linreg_grader").items():
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        later = GRADER_ORDER[GRADER_ORDER.index(part) + 1 :]
        upward = {(part, one) for one in imported_parts(source, "linreg_grader") if one in later}
        assert not upward, path


def test_the_grader_names_nothing_of_regression():
    for path, source in sources("linreg_grader").items():
        assert not re.search(r"(?i)regression|penguin|gradient|residual|\bmse\b", source), path


def test_only_the_store_holds_sql():
    sql = re.compile(r"import sqlite3|from sqlite3|\.execute(many)?\(|\.commit\(")
    holders = {
        path.parent.name for path, text in sources("linreg_grader").items() if sql.search(text)
    }
    assert holders == {"store"}


def test_the_students_package_imports_only_what_a_student_installs():
    for path, source in sources("linreg_helpers").items():
        libraries = {name.partition(".")[0] for name in imported_names(source)}
        assert libraries - sys.stdlib_module_names <= {"linreg_helpers", *STUDENT_LIBRARIES}, path


def test_linreg_check_works_without_the_grader(tmp_path):
    """The copy has no `linreg_grader`, and beside it the grader's libraries fail to import."""
    for folder in ("linreg_helpers", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    absent = ("linreg_grader", "nbgrader", "msgpack", "pyseccomp", "py_landlock", "filelock")
    write_files(tmp_path, {f"{name}.py": b"raise ImportError" for name in absent})
    write_files(tmp_path, {"mine.ipynb": worked(mse=wrong("mse"))})
    printed = linreg("check", "mine.ipynb", cwd=tmp_path)
    assert (printed.count("✗ not right yet"), "✓ passes" in printed) == (1, True)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_imports_only_the_four_helpers(name):
    code = "\n".join(cell.full_source for cell in LESSONS[name].cells if cell.cell_type == "code")
    assert imported_parts(code) <= {"check", "hint", "plots", "datasets"}


def test_the_command_and_the_writer_load_no_slow_library():
    script = "import sys, linreg_grader.cli, linreg_grader.grade; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "linreg_grader.store.folder" in loaded
    assert not {"numpy", "nbformat", "nbgrader", "matplotlib", "sympy"} & set(loaded)
