import subprocess
import sys

import pytest

from tests.course import LESSONS, ROOT
from tests.students import copy_course, linreg, worked, write_files
from tests.workspace.releases import visible_files


def test_the_lessons_lie_side_by_side_in_the_home_folder(home):
    printed = linreg("start")
    assert visible_files(home / "linreg-lessons") == {
        f"{name}.ipynb": (ROOT / "notebooks" / name / f"{name}.ipynb").read_bytes()
        for name in LESSONS
    }
    assert str(home.resolve() / "linreg-lessons") in printed
    assert all(f"Added {name}.ipynb" in printed for name in LESSONS)
    assert "nothing was added" in linreg("start")


def test_work_in_the_folder_is_kept_and_only_the_rest_is_added(home):
    work = {"01_mse.ipynb": worked(), "02_chain_rule.ipynb": b"", "notes.txt": b"mine"}
    before = visible_files(write_files(home, work))
    printed = linreg("start", home)
    after = visible_files(home)
    assert before.items() <= after.items()
    assert len(after) == len(LESSONS) + 1
    assert printed.count("Added") == len(LESSONS) - 2
    assert "02_chain_rule.ipynb is empty" in printed


def test_a_renamed_lesson_comes_back_fresh_and_the_work_is_pointed_to(home):
    linreg("start", home)
    (home / "01_mse.ipynb").unlink()
    write_files(home, {"mine.ipynb": worked()})
    printed = linreg("start", home)
    assert "Added 01_mse.ipynb" in printed
    assert "Your work is in mine.ipynb" in printed


@pytest.mark.parametrize("path", ["notes.txt", "notes.txt/inside"])
def test_a_file_is_refused(home, path):
    write_files(home, {"notes.txt": b"mine"})
    assert "notes.txt is a file" in linreg("start", home / path, succeeds=False)
    assert visible_files(home) == {"notes.txt": b"mine"}


@pytest.mark.parametrize("path", ["solutions", "notebooks", "notebooks/01_mse", "solutions/new"])
def test_the_courses_own_folders_are_refused(home, path):
    before = set(copy_course(home).rglob("*"))
    assert "the course's own copies" in linreg("start", home / path, succeeds=False)
    assert set(home.rglob("*")) == before


def test_a_students_own_folder_may_be_called_notebooks(home):
    assert "Added 01_mse.ipynb" in linreg("start", home / "notebooks")


def test_a_tilde_that_the_shell_left_alone_means_home(home):
    linreg("start", "~/maths", cwd=home)
    assert (home / "maths" / "01_mse.ipynb").is_file()


def test_starting_loads_no_slow_library():
    script = "import sys, linreg_helpers.workspace.start as w\n"
    script += "w.start_workspace(w.default_workspace()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "linreg_helpers.workspace.corrections" in loaded
    assert not {"numpy", "nbformat", "nbgrader"} & set(loaded)
