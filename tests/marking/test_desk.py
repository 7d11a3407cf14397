"""Marks from the page and from sheets, beside all else that writes to a grading folder."""

import getpass
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from linreg_grader.marking.desk import Change, Desk, Refused
from linreg_grader.marking.items import Given
from linreg_grader.pool import Pool
from linreg_grader.publish.outputs import publish
from linreg_grader.store import records
from linreg_grader.store.folder import open_folder
from linreg_grader.store.results import store_marks
from tests.course import ROOT
from tests.instructor import write_rows
from tests.lms.downloads import HandIn, Person
from tests.made_up import words
from tests.marking.classes import graded, with_picture
from tests.students import add_cell, as_bytes, linreg, read_csv, scores, worked, write_files, zipped


@pytest.fixture
def desk(folder):
    return Desk(ROOT, folder, "", (), None)


def item_of(desk, student):
    items = [item for pile in desk.listing()["piles"] for item in pile["items"]]
    return next(item for item in items if student in [one["id"] for one in item["people"]])


def change(desk, student, score):
    item = item_of(desk, student)
    people, before = [one["id"] for one in item["people"]], Given(**item["given"])
    return Change(*item["guide"].split("/"), people, item["stamp"], before, Given(score))


def published(desk, student):
    desk.publish(wait=True)
    return scores(desk.path)[student]["why_squares"]["score"]


def history(desk, student):
    return [(one["score"], one["marker"]) for one in item_of(desk, student)["history"]]


def test_a_mark_saved_during_publishing_is_published_next(desk):
    with open_folder(desk.path) as opened:
        results, _ = store_marks(opened)
        desk.save(change(desk, "u11", 2))
        publish(results, Pool(1))
    assert published(desk, "u11") == "2"
    with closing(sqlite3.connect(desk.path / "gradebook.db")) as db:
        assert db.execute("SELECT max(manual_score) FROM grade").fetchone() == (2,)


def test_marking_goes_on_while_grading_runs(desk):
    with open_folder(desk.path) as opened:
        records.set_state(opened.db, "is graded", False)
        desk.save(change(desk, "u11", 2))
        records.set_state(opened.db, "is graded", True)
    assert published(desk, "u11") == "2"


def test_a_repeated_save_is_stored_once_under_the_login(desk):
    given = change(desk, "u11", 2)
    desk.save(given)
    desk.save(given)
    assert history(desk, "u11") == [(2, getpass.getuser())]


def test_a_mark_given_in_formgrader_meanwhile_is_not_overwritten(desk):
    given = change(desk, "u11", 2)
    with closing(sqlite3.connect(desk.path / "gradebook.db")) as db, db:
        cell = "SELECT id FROM base_cell WHERE name = 'why_squares'"
        db.execute(f"UPDATE grade SET manual_score = 1 WHERE cell_id IN ({cell})")
    with pytest.raises(Refused, match="Formgrader gave it 1"):
        desk.save(given)
    assert published(desk, "u11") == "1"


@pytest.mark.parametrize(("colour", "kept"), [("red", "2"), ("green", "")])
def test_a_mark_outlasts_a_new_file_only_if_the_picture_is_the_same(desk, colour, kept):
    desk.save(change(desk, "u16", 2))
    notebook = as_bytes(add_cell(with_picture("See my sketch.", colour), "1", after="mse_test"))
    again = HandIn(Person("Fay", "Oak", 16), {"01_mse.ipynb": notebook}, datetime(2026, 9, 15))
    graded(desk.path, [again], "again.zip")
    assert published(desk, "u16") == kept


def test_a_moodle_team_has_one_answer_and_one_mark(tmp_path):
    files = {"Team A_17_assignsubmission_file/a.ipynb": worked()}
    roster = "Identifier,Status,Group,Grade,Maximum Grade\n"
    roster += "".join(f"Participant {number},-,Team A,,10\n" for number in (18, 19))
    write_files(tmp_path, {"lab.zip": zipped(files), "roster.csv": roster.encode()})
    folder = tmp_path / "grading"
    linreg("grade", tmp_path / "lab.zip", "--roster", tmp_path / "roster.csv", "--dir", folder)
    desk = Desk(ROOT, folder, "", (), "Tess")
    team = [person["id"] for person in desk.listing()["people"]]
    override = desk.student(team[0])["piles"][0]["items"][0]
    assert [person["id"] for person in override["people"]] == team
    desk.save(change(desk, team[1], 2))
    assert history(desk, team[0]) == [(2, "Tess")]
    desk.publish(wait=True)
    assert [own["why_squares"]["score"] for own in scores(folder).values()] == ["2", "2"]


def test_a_photo_or_a_script_in_place_of_a_notebook_is_shown(tmp_path):
    files = {"u1": {"photo.JPG": b"\xff\xd8"}, "u2": {"work.py": b"x = 1 < 2"}}
    hand_ins = [HandIn(Person("A", "B", n), own) for n, own in enumerate(files.values(), 1)]
    hand_ins += [HandIn(Person("C", "D", n), {"a.ipynb": as_bytes(worked())}) for n in (3, 4, 5)]
    desk = Desk(ROOT, graded(tmp_path / "grading", hand_ins), "", (), None)
    photo, script = (desk.body(item_of(desk, student)["id"])["html"] for student in files)
    assert 'src="data:image/jpeg;base64,/9g="' in photo
    assert "x = 1 &lt; 2" in script


def test_lesson_narrows_the_page_and_the_sheets(folder, tmp_path):
    notebook = as_bytes(worked("02_chain_rule"))
    graded(folder, [HandIn(Person("Ann", "Oak", 11), {"02.ipynb": notebook})], "second.zip")
    piles = Desk(ROOT, folder, "", ["2"], None).listing()["piles"]
    assert [pile["id"] for pile in piles] == ["02_chain_rule/why_the_feature"]
    linreg("review", "--dir", folder, "--sheets", tmp_path, "--lesson", 2)
    assert [row["lesson"] for row in read_csv(tmp_path / "marker_1.csv")] == ["02_chain_rule"]


def test_overwrite_corrects_a_mark_and_each_marker_is_recorded(desk, tmp_path):
    review, sheet = ("review", "--dir", desk.path), tmp_path / "marker_1.csv"
    linreg(*review, "--sheets", tmp_path)
    rows = read_csv(sheet)
    linreg(*review, "--import", write_rows(sheet, [row | {"score": 1} for row in rows]))
    write_rows(sheet, [rows[0] | {"score": 3}])
    assert "--overwrite replaces it" in linreg(*review, "--import", sheet)
    assert "stored 1" in linreg(*review, "--import", sheet, "--overwrite", "--marker", "Head")
    assert history(desk, "u11") == [(1, "marker_1.csv"), (3, "Head")]
    report = (desk.path / "report.html").read_text("utf-8")
    assert words(report, "#markers tbody") == "Why squares Head 1 3 / 3 marker_1.csv 5 1 / 3"
