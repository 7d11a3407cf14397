"""A grading folder of any released format opens whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from linreg_grader.store.folder import FORMAT
from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.lms.downloads import Person, read_grades, write_sheet
from tests.students import linreg, read_csv, scores

CLASS = [Person("Ann", "Ash", 11), Person("Bob", "Birch", 12), Person("Cat", "Cedar", 13)]


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def folder(request, tmp_path):
    folder = shutil.copytree(ROOT / "tests/formats" / str(request.param), tmp_path / "grading")
    with closing(sqlite3.connect(folder / "gradebook.db")) as db:
        db.executescript((folder / "gradebook.sql").read_text(encoding="utf-8"))
    return folder


def test_its_marks_are_exported_as_they_were(folder, tmp_path):
    sheet, filled = write_sheet(tmp_path / "sheet.csv", "blackboard", CLASS), tmp_path / "out.csv"
    linreg("export", sheet, "-o", filled, "--dir", folder)
    assert list(read_grades(filled, "blackboard", CLASS).values()) == ["9.5", "6.4", ""]


@needs_confinement
def test_a_regrade_keeps_what_people_gave_and_writes_the_rest_again(folder):
    linreg("grade", "--dir", folder)
    rows = scores(folder)
    assert [rows[s]["why_squares"]["score"] for s in ("u11", "u12", "u13")] == ["2.5", "2", ""]
    assert (rows["u12"]["mse"]["mistake"], rows["u13"]["mse"]["status"]) == (
        "missing_mean",
        "unreadable",
    )
    assert [row["01_mse_days_late"] for row in read_csv(folder / "grades.csv")] == ["0", "2", "0"]
    assert b"Say why they cancel." in (folder / "feedback/u12/01_mse/01_mse.html").read_bytes()
    (original,) = (folder / "originals/u11").iterdir()
    submitted = folder / "submitted/u11/01_mse/01_mse.ipynb"
    submitted.unlink()
    linreg("grade", "--dir", folder)
    assert submitted.read_bytes() == original.read_bytes()


def test_a_newer_format_is_refused_and_left_alone(folder):
    with closing(sqlite3.connect(folder / "gradebook.db")) as db, db:
        db.execute("UPDATE linreg_state SET value = ? WHERE key = 'format'", (FORMAT + 1,))
    before = (folder / "gradebook.db").read_bytes()
    assert "newer linreg" in linreg("grade", "--dir", folder, succeeds=False)
    assert (folder / "gradebook.db").read_bytes() == before
