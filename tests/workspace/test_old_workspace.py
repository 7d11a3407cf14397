"""A workspace that release 0.1.0 made, under today's handouts."""

import shutil

import pytest

from linreg_grader.authoring.handout import write_handout
from tests.course import ROOT
from tests.students import linreg
from tests.workspace.releases import visible_files


@pytest.fixture
def workspace(home):
    folder = shutil.copytree(ROOT / "tests/formats/workspace-1", home / "linreg-lessons")
    # The sample's handouts count as older than today's, whatever this machine's clock says.
    for history in folder.glob(".linreg/*.json"):
        history.write_text(history.read_text().replace('"date": "2027', '"date": "2000'))
    return folder


def handout(folder, *lessons):
    """`python -m` takes the package from the folder that it runs in."""
    write_handout(ROOT, folder / "week.zip", lessons)
    shutil.unpack_archive(folder / "week.zip", folder)
    return folder / "week"


def test_all_of_the_work_reaches_the_new_lessons_and_no_file_changes(workspace, tmp_path):
    before, week = visible_files(workspace), handout(tmp_path, "1", "2")
    printed = linreg("start", cwd=week)

    after = visible_files(workspace)
    assert after.items() >= before.items()
    new = {"00_start_corrected_02.ipynb", "01_mse_corrected_01.ipynb", "02_chain_rule.ipynb"}
    assert after.keys() - before.keys() == new
    assert "copied in from 00_start_corrected_01.ipynb" in printed
    assert "not copied" not in printed
    assert b"Ask about ravel on Tuesday." in after["00_start_corrected_02.ipynb"]
    assert b"Misses of opposite sign would cancel." in after["01_mse_corrected_01.ipynb"]
    assert "up to date" in linreg("start", cwd=week)

    checked = linreg("check", workspace, cwd=week)
    assert "00_start_corrected_02.ipynb: 2 of 2 exercises pass" in checked
    assert "01_mse_corrected_01.ipynb: 1 of 7 exercises pass" in checked
    assert "m times too large" in checked


def test_a_lesson_whose_checks_were_not_kept_is_named_and_not_called_wrong(workspace, tmp_path):
    week = handout(tmp_path, "2")
    for printed in (linreg("start", cwd=week), linreg("check", workspace, cwd=week)):
        assert "The checks of lesson 01_mse are not installed" in printed
        assert "✗" not in printed
