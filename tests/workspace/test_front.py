"""Which notebook opens in front, and where an old copy points."""

import os

import pytest

from linreg_helpers.copies import newer_copy_advice
from linreg_helpers.workspace.lab import front_notebook
from linreg_helpers.workspace.start import start_workspace
from tests.students import linreg, untouched, worked, write_files


def front(workspace, *new):
    earlier = {path.name for path in workspace.glob("*.ipynb")} - set(new)
    return front_notebook(workspace, earlier).name


def test_a_correction_then_a_new_lesson_then_the_last_one_saved(home):
    start_workspace(home)
    assert front_notebook(home, earlier=()).name == front(home) == "00_start.ipynb"

    for time, lesson in enumerate(["02_chain_rule", "01_mse"], 1):
        write_files(home, {f"{lesson}.ipynb": worked(lesson)})
        os.utime(home / f"{lesson}.ipynb", (time, time))
    assert front(home) == "01_mse.ipynb"
    assert front(home, "05_convexity.ipynb", "04_learning_rate.ipynb") == "04_learning_rate.ipynb"

    copies = [f"{name}_corrected_01.ipynb" for name in ("00_start", "01_mse", "02_chain_rule")]
    write_files(home, dict.fromkeys(copies, b"{}"))
    assert front(home, "05_convexity.ipynb", *copies) == "01_mse_corrected_01.ipynb"
    write_files(home, {"01_mse.ipynb": worked()})
    os.utime(home / "01_mse.ipynb", (2**32, 2**32))
    assert front(home) == "01_mse_corrected_01.ipynb"


@pytest.mark.parametrize("stem", ["01_mse", "Zoë [week 1]"])
def test_every_older_copy_points_to_the_latest(home, stem):
    paths = [home / f"{stem}{end}.ipynb" for end in ("", "_corrected_09", "_corrected_10")]
    write_files(home, {path.name: b"" for path in paths})
    assert [paths[2].name in newer_copy_advice(path) for path in paths] == [True, True, False]


def test_linreg_check_names_the_correction_when_work_went_on_in_the_old_copy(home):
    write_files(home, {"01_mse.ipynb": worked(), "01_mse_corrected_01.ipynb": untouched()})
    assert "01_mse_corrected_01.ipynb is the corrected lesson" in linreg("check", home)
