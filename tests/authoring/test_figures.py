"""A handout can hold one lesson's figures alone."""

import re
import shutil
import subprocess
import sys

import pytest

from linreg_grader.authoring.figures import figure_files
from linreg_helpers import plots
from linreg_helpers.errors import LinregError
from tests.course import LESSONS, ROOT


def called_in(lesson):
    code = "\n".join(cell.source for cell in LESSONS[lesson].cells if cell.cell_type == "code")
    return set(re.findall(r"plots\.(\w+)", code))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_files_hold_its_figures_and_no_others(lesson):
    sources = [path.read_text(encoding="utf-8") for path in figure_files(LESSONS[lesson])]
    assert {name for text in sources for name in plots.figure_names(text)} == called_in(lesson)


def test_a_lesson_draws_with_its_own_files_alone(tmp_path):
    package = shutil.copytree(ROOT / "linreg_helpers", tmp_path / "linreg_helpers")
    kept = figure_files(LESSONS["03_gradient_descent"], package / "plots")
    for path in set((package / "plots").glob("*.py")) - kept:
        path.unlink()
    script = "from linreg_helpers import plots; plots.loss_surface(); plots.penguin_data()"
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert "<img" in run.stdout
    assert "no figure called penguin_data" in run.stderr


def test_a_figure_imports_no_other_lessons_module():
    script = "import sys; from linreg_helpers import plots; plots.penguin_data; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    modules = {name.split(".")[2] for name in loaded if name.startswith("linreg_helpers.plots.")}
    assert modules | {"__init__"} == {path.stem for path in figure_files(LESSONS["01_mse"])}


def test_a_missing_figure_is_named(tmp_path):
    with pytest.raises(LinregError, match=r"00_start, cell \S+: .* broadcast_table"):
        figure_files(LESSONS["00_start"], tmp_path)
