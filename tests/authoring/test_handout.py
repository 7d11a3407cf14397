"""A weekly handout holds its own lessons alone, and the workspace keeps the earlier ones."""

import shutil
import subprocess
import sys

import pytest

from linreg_grader.authoring.handout import write_handout
from linreg_helpers.exercises import all_exercises
from tests.course import LESSON_OF, ROOT
from tests.students import linreg, worked, write_files, wrong

WEEKS = {"01_mse": "residual_squares", "05_convexity": "hidden_bump"}


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    for lesson in WEEKS:
        write_handout(ROOT, folder / f"{lesson}.zip", [lesson])
        shutil.unpack_archive(folder / f"{lesson}.zip", folder)
    return folder


@pytest.mark.parametrize("lesson", WEEKS)
def test_it_holds_no_other_lessons_hints_or_figures(handouts, lesson):
    files = [path for path in (handouts / lesson).rglob("*.*") if path.suffix != ".pyc"]
    text = "\n".join(path.read_text("utf-8") for path in files)
    held = {LESSON_OF[name] for name in all_exercises() if f'"name":"{name}"' in text}
    assert held == {"00_start", lesson}
    assert [one for one, figure in WEEKS.items() if f"def {figure}(" in text] == [lesson]
    assert not [path for path in files if path.name == "checks.py"]


@pytest.mark.parametrize("order", [[*WEEKS], [*reversed(WEEKS)]])
def test_earlier_checks_and_figures_work_under_a_later_handout(handouts, tmp_path, order):
    # `python -m` and `python -c` take the package from the folder that they run in.
    for lesson in order:
        linreg("start", tmp_path, cwd=handouts / lesson)
    first, last = order
    exercise = next(name for name, lesson in LESSON_OF.items() if lesson == first)
    write_files(tmp_path, {f"{first}.ipynb": worked(first, **{exercise: wrong(exercise)})})
    printed = linreg("check", tmp_path / f"{first}.ipynb", cwd=handouts / last)
    assert (printed.count("✗"), "✓ passes" in printed) == (1, True)

    script = f"""
import os, linreg_helpers
os.chdir({str(tmp_path)!r})
from linreg_helpers import hint, plots
assert {last!r} in linreg_helpers.__path__[0]
hint.{exercise}
plots.{WEEKS[first]}
"""
    subprocess.run([sys.executable, "-c", script], cwd=handouts / last, check=True)
