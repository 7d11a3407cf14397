"""Imports run one way."""

import ast
import subprocess
import sys

import pytest

from tests.course import LESSONS, ROOT

EVERYONE = {"errors", "files", "markup", "patience", "verdict"}
MAY_IMPORT = {
    "checking": set(),
    "datasets": set(),
    "plots": {"datasets", "checking", "exercises"},
    "exercises": {"checking"},
    "notebook": {"exercises", "checking", "plots"},
    "workspace": {"notebook", "checking"},
}


def imported_parts(source):
    """The top-level parts of the package that `source` imports."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("linreg_helpers.")}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_those_below_it(part):
    for path in (ROOT / "linreg_helpers" / part).rglob("*.py"):
        imported = imported_parts(path.read_text(encoding="utf-8"))
        assert imported <= {part, *MAY_IMPORT[part], *EVERYONE}, path


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_imports_only_the_four_helpers(name):
    code = "\n".join(cell.full_source for cell in LESSONS[name].cells if cell.cell_type == "code")
    assert imported_parts(code) <= {"check", "hint", "plots", "datasets"}


def test_the_command_and_the_writer_load_no_slow_library():
    script = "import sys, linreg_grader.cli, linreg_grader.grade; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "linreg_grader.store.folder" in loaded
    assert not {"numpy", "nbformat", "nbgrader", "matplotlib", "sympy"} & set(loaded)
