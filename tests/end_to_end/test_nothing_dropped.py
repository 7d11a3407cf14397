"""Every file is accounted for, and every output shows one total."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from linreg_grader.cli import main
from tests import damage
from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.end_to_end.term import ANN, BOB, CAT, RIGHT, SIX, START, hand_in
from tests.lms.downloads import read_grades
from tests.made_up import parsed, words
from tests.students import as_bytes, cell, read_csv, scores, worked, zipped

pytestmark = needs_confinement
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501


def formgrader(term, student, change, cells="%", lesson="01_mse"):
    """Change grades as Formgrader does."""
    with closing(sqlite3.connect(term.folder / "gradebook.db")) as db, db:
        db.execute(
            f"UPDATE grade SET {change} WHERE notebook_id IN (SELECT sn.id FROM "
            "submitted_notebook sn JOIN submitted_assignment sa ON sa.id = sn.assignment_id "
            "JOIN assignment a ON a.id = sa.assignment_id WHERE student_id = ? AND a.name = ?) "
            "AND cell_id IN (SELECT id FROM base_cell WHERE name LIKE ?)",
            (student, lesson, cells),
        )


FULL_MARKS = "manual_score = (SELECT max_score FROM grade_cells WHERE id = cell_id)"


@pytest.mark.parametrize("name", ["lesson1.pdf", "IMG_0042.jpg", "all.zip"])
def test_a_lesson_in_another_form_waits_for_a_person_whose_mark_then_counts(term, name):
    both, other = {"0.ipynb": START, "1.ipynb": RIGHT}, {"0.ipynb": START, name: b"%PDF"}
    if name == "all.zip":
        other = {name: zipped({"0.ipynb": START, "lesson1.pdf": b"%PDF"})}
    hand_ins = [hand_in(ANN, both), hand_in(BOB, other), hand_in(CAT, both)]
    printed = term.grade(term.download("blackboard", hand_ins))
    assert f"u12 (01_mse): {name}" in printed
    assert "is not a notebook" in printed
    assert term.export("blackboard", [ANN, BOB], maximum=12)[0] == ["9", ""]

    formgrader(term, "u12", FULL_MARKS)
    assert term.export("blackboard", [ANN, BOB], maximum=12)[0] == ["9", "12"]
    assert term.column() == ["9", "12", "9"]
    assert read_csv(term.folder / "returns/00_start+01_mse/mail_merge.csv")[1]["score"] == "12"
    assert "Nothing needs a person" in term.report
    page = words(term.page("u12"))
    assert ("10 / 10" in page, "nothing in it was graded" in page) == (True, False)

    # The mark was for that file, not for whatever comes next.
    term.grade(term.download("blackboard", [*hand_ins, hand_in(BOB, b"%PDF 2", 15, "01_mse.pdf")]))
    assert term.column("01_mse") == ["7", "", "7"]


def test_a_lesson_handed_in_on_paper_can_be_marked(term):
    hand_ins = [hand_in(ANN, {"0.ipynb": START, "1.ipynb": RIGHT}), hand_in(BOB, START)]
    term.grade(term.download("blackboard", hand_ins), "--lesson", 0, "--lesson", 1)
    formgrader(term, "u12", FULL_MARKS)
    cells, printed = term.export("blackboard", [ANN, BOB], maximum=12)
    assert cells == term.column() == ["9", "12"]
    assert "not handed in" not in (printed + term.report + term.page("u12")).lower()


def test_files_beside_the_work_are_named_but_need_nobody(term):
    files = {"01_mse.ipynb": RIGHT, "01_mse.pdf": b"%PDF", "data.csv": b"1,2"}
    printed = term.grade(term.download("moodle", [hand_in(ANN, files)]))
    assert "2 other files came with the work" in printed
    assert "Nothing needs a person" in printed
    assert all(f"{name} is not a notebook" in term.report for name in ("01_mse.pdf", "data.csv"))
    assert len(list(term.folder.glob("originals/*/*"))) == 3


def test_an_entry_typed_into_the_lms_waits_for_a_person(term):
    files = {"ashann_11_500_a.ipynb": RIGHT, "birchbob_12_link.html": b"<a>Colab</a>"}
    assert "An entry made in the LMS is not a notebook" in term.grade(term.zip(files))
    assert term.column() == ["7", ""]


@pytest.mark.parametrize(("lms", "grade"), [("canvas", "12"), ("moodle", "10")])
def test_extra_credit_is_exported_or_named(term, lms, grade):
    term.grade(term.download(lms, [hand_in(ANN)]))
    formgrader(term, term.column("student")[0], "manual_score = 3, extra_credit = 2", "why_squares")
    cells, printed = term.export(lms, [ANN])
    assert (cells, term.column()) == ([grade], ["12"])
    assert f"{term.column('student')[0]}: 12" in printed


def test_the_page_agrees_with_an_overridden_mark(term):
    term.grade(term.files({"ann.ipynb": SIX, "bob.ipynb": SIX}))
    complaint = words(term.page("ann"), ".finding")
    formgrader(term, "ann", "manual_score = 1", "mse_test")
    formgrader(term, "bob", "manual_score = 0.5", "mse_test")
    assert "moved" not in term.grade()
    assert words(term.page("ann"), ".finding") == scores(term.folder)["ann"]["mse"]["message"] == ""
    assert f"before a marker gave this score {complaint}" in words(term.page("bob"), ".finding")
    formgrader(term, "ann", "manual_score = NULL", "mse_test")
    term.grade()
    assert (term.column(), words(term.page("ann"), ".finding")) == (["6", "6.5"], complaint)


def test_export_reads_an_archive_that_it_cannot_write_to(term, monkeypatch):
    term.grade(term.download("canvas", [hand_in(ANN)]))
    formgrader(term, "ashann_11", "manual_score = 2", "why_squares")
    (term.folder / ".lock").unlink(missing_ok=True)
    paths = [term.folder, *term.folder.rglob("*")]
    before = {path: path.stat().st_mtime_ns for path in paths}
    sheet, filled = term.sheet("canvas", [ANN]), term.course / "filled.csv"
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    if os.access(term.folder, os.W_OK):  # root
        monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    main(
        ["export", str(sheet), "-o", str(filled), "--dir", str(term.folder)], standalone_mode=False
    )
    assert read_grades(filled, "canvas", [ANN]) == {ANN: "9"}
    assert {p: p.stat().st_mtime_ns for p in [term.folder, *term.folder.rglob("*")]} == before


BUGGY = """
import linreg_grader.run.batch as batch
assert batch._Grader
batch._Grader = lambda *_: "{no such key}".format  # it pickles, and raises KeyError in a worker
from linreg_grader.cli import main
main()
"""


def test_a_bug_in_the_grader_is_logged_fails_the_run_and_is_nobodys_zero(term):
    command = [sys.executable, "-c", BUGGY, "grade", term.files({"ann.ipynb": RIGHT})]
    done = subprocess.run(
        [*command, "--dir", term.folder], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, "errors.log has the tracebacks" in done.stderr) == (1, True)
    log = (term.folder / "errors.log").read_text()
    assert all(part in log for part in ("ann.ipynb", "Traceback", "KeyError: 'no such key'"))
    assert term.column() == [""]
    term.grade()
    assert term.column() == ["7"]


def test_each_upload_is_stored_once(term):
    large = worked()
    damage.add_output(large, 3_000_000)
    files = {"ann/a.ipynb": as_bytes(large), "bob/a.zip": zipped({"a.ipynb": large})}
    term.grade(term.files(files))
    stored = sum(path.stat().st_size for path in term.folder.rglob("*") if path.is_file())
    assert stored - sum(map(len, files.values())) < 1_000_000
    assert "Graded 0" in term.grade()
    assert term.column() == ["7", "7"]


def test_suggested_commands_name_the_folder(term):
    printed = term.grade(term.files({"ann.ipynb": worked()}), "--dir", "my trial")
    assert "`linreg review --dir 'my trial'`" in printed
    report = words((term.course / "my trial/report.html").read_text("utf-8"))
    assert "linreg review --dir 'my trial'" in report


def test_feedback_shows_the_question_and_a_pasted_picture(term):
    notebook = worked(why_squares="See ![my sketch](attachment:a%20b.png), ![](attachment:x.svg)")
    pasted = {"a b.png": {"image/png": PIXEL}, "x.svg": {"image/svg+xml": "PHN2Zz4="}}
    cell(notebook, "why_squares")["attachments"] = pasted
    term.grade(term.files({"ann.ipynb": notebook}))
    question = words(term.page("ann"), ".question")
    assert question.startswith("A friend wants to score a line")
    assert question.endswith("Will you agree on the best line? Why?")
    images = parsed(term.page("ann")).select("img")
    assert [image["src"] for image in images] == [f"data:image/png;base64,{PIXEL}"]
    assert PIXEL in (term.folder / "autograded/ann/01_mse/01_mse.ipynb").read_text()
