"""A grading folder of any released format opens whole."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from linreg_grader.store.folder import FORMAT
from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.instructor import grades, write_rows
from tests.lms.downloads import HandIn, Person, read_grades, write_download, write_sheet
from tests.students import linreg, read_csv, scores

CLASS = [Person("Ann", "Ash", 11), Person("Bob", "Birch", 12), Person("Cat", "Cedar", 13)]


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def folder(request, tmp_path):
    return unpacked(str(request.param), tmp_path)


def unpacked(sample, tmp_path):
    folder = shutil.copytree(ROOT / "tests/formats" / sample, tmp_path / "grading")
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
    submitted = folder / "submitted/u11/01_mse/01_mse.ipynb"
    copy = submitted.read_bytes()
    submitted.unlink()
    linreg("grade", "--dir", folder)
    assert submitted.read_bytes() == copy


def test_a_newer_format_is_refused_and_left_alone(folder):
    with closing(sqlite3.connect(folder / "gradebook.db")) as db, db:
        db.execute("UPDATE linreg_state SET value = ? WHERE key = 'format'", (FORMAT + 1,))
    before = (folder / "gradebook.db").read_bytes()
    assert "newer linreg" in linreg("grade", "--dir", folder, succeeds=False)
    assert (folder / "gradebook.db").read_bytes() == before


def totals(folder):
    return {student: (row["total"], row["max_total"]) for student, row in grades(folder).items()}


@needs_confinement
def test_two_moodle_weeks_of_format_1_become_one_term_with_every_mark(tmp_path):
    folder = unpacked("1-moodle", tmp_path)
    sheet = write_sheet(tmp_path / "sheet.csv", "moodle", CLASS, week=2)
    linreg("export", sheet, "-o", tmp_path / "out.csv", "--dir", folder, "--lesson", 1)
    assert list(read_grades(tmp_path / "out.csv", "moodle", CLASS, 2).values()) == ["9.5", "", ""]

    printed = linreg("grade", "--dir", folder)
    assert "moved" not in printed
    assert "why_squares has changed since it was given 1" in printed
    assert "0.ipynb is 00_start, which is not in this assignment" in printed
    ann, bob, cat = "Ann Ash_100011", "Bob Birch_100012", "Cat Cedar_100013"
    assert totals(folder) == {ann: ("11.5", "12"), bob: ("9", "12"), cat: ("10", "12")}
    assert "Say why." in (folder / "feedback" / ann / "01_mse/01_mse.html").read_text("utf-8")

    # A sheet that was out with a marker during the upgrade, under the second week's labels.
    rows = [row | {"score": 2} for row in read_csv(folder / "marker_1.csv")]
    filled = write_rows(tmp_path / "marker_1.csv", rows)
    assert "stored 2, refused 0" in linreg("review", "--dir", folder, "--import", filled)
    assert [total for total, _ in totals(folder).values()] == ["11.5", "11", "12"]

    # Bob goes back to his first answer, whose mark format 1 had archived.
    originals = [path.read_bytes() for path in folder.glob("originals/Bob Birch_200012/*")]
    (first,) = [content for content in originals if b"First thoughts." in content]
    again = write_download(tmp_path / "2.zip", "moodle", [HandIn(CLASS[1], {"b.ipynb": first})], 2)
    linreg("grade", again, "--dir", folder)
    assert totals(folder)[bob] == ("9", "12")


# Dies at once before the given SQL statement.
KILLED = """
import itertools, os, pathlib, sqlite3, sys
from linreg_grader.store.folder import open_folder

connect, count = sqlite3.connect, itertools.count()

def doomed(*args, **options):
    db = connect(*args, **options)
    db.execute("PRAGMA cache_size = 1")  # so that the file itself is half written
    db.set_trace_callback(lambda _: next(count) == int(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = doomed
with open_folder(pathlib.Path(sys.argv[1])):
    pass
"""


def test_a_killed_migration_loses_nothing(tmp_path):
    folder, kills = unpacked("1", tmp_path), 0
    while (
        subprocess.call([sys.executable, "-c", KILLED, folder, str(20 * kills + 5)], cwd=ROOT) == 9
    ):
        kills += 1
    assert kills > 3
    test_its_marks_are_exported_as_they_were(folder, tmp_path)
