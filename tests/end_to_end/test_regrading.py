"""The run itself: what is graded again, what survives it, and what interrupts it."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from linreg_grader.store.folder import open_folder
from tests.instructor import (
    add_exercise,
    editing,
    grades,
    mark,
    remove_cells,
    set_hidden_test,
    set_points,
)
from tests.students import (
    add_cell,
    as_bytes,
    cell,
    copy_course,
    definition,
    linreg,
    read_csv,
    scores,
    untouched,
    worked,
    write_files,
    wrong,
)

# Right, but for the 7 examples that only the hidden test has.
FRAGILE = definition("mse", "return np.mean((y_hat - y) ** 2) + (len(y) == 7)")
CLASS = {
    "ann/1.ipynb": worked(),
    "ann/0.ipynb": worked("00_start"),
    "bob/1.ipynb": worked(mse=FRAGILE),
    "cat/1.ipynb": untouched(),
}
GRADE = [sys.executable, "-m", "linreg_grader", "grade"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("course"))
    linreg("grade", write_files(course / "class", CLASS), cwd=course)
    mark(course / "grading", {"ann": 2, "bob": 1.5}, comment="Say why.")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def totals(course):
    return {student: row["01_mse"] for student, row in grades(course / "grading").items()}


def moved(course):
    return [tuple(row.values()) for row in read_csv(course / "grading" / "moved.csv")]


def feedback(course, student):
    return (course / "grading/feedback" / student / "01_mse/01_mse.html").read_text("utf-8")


def hand_in(course, **notebooks):
    source = write_files(course / "again", {f"{who}.ipynb": one for who, one in notebooks.items()})
    return linreg("grade", source, cwd=course)


def test_a_second_run_grades_only_what_changed(course):
    assert "Graded 0; 4 unchanged" in linreg("grade", "class", cwd=course)
    with editing(course) as lesson:
        lesson["cells"][0]["source"] += "\n\nA new sentence."
    assert "Graded 0; 4 unchanged" in linreg("grade", cwd=course)
    write_files(course / "class", {"dan/1.ipynb": worked()})
    (course / "grading/autograded/bob/01_mse/01_mse.ipynb").unlink()
    assert "Graded 2; 3 unchanged" in linreg("grade", "class", cwd=course)
    assert totals(course) == {"ann": "9", "bob": "7.5", "cat": "0", "dan": "7"}


def test_a_fixed_test_regrades_its_lesson_and_lists_what_moved(course):
    with editing(course) as lesson:
        set_hidden_test(lesson, "mse", "test.expect(mse, [1, 2, 3], [1, 2, 0], gives=3)")
    printed = linreg("grade", cwd=course)
    assert "Graded 3; 1 unchanged" in printed
    assert "bob 01_mse mse: 0 → 1" in printed
    assert moved(course) == [("bob", "01_mse", "mse", "0", "1")]
    assert totals(course) == {"ann": "9", "bob": "8.5", "cat": "0"}
    assert "Say why." in feedback(course, "bob")


def test_an_added_exercise_goes_to_a_person_where_the_file_has_no_trace_of_it(course):
    with editing(course) as lesson:
        add_exercise(lesson)
    hand_in(course, bob=add_cell(worked(), "def double(x):\n    return x + x", after="mse_test"))
    rows = scores(course / "grading")
    assert (rows["ann"]["double"]["status"], rows["ann"]["double"]["score"]) == ("needs_review", "")
    assert "double" in grades(course / "grading")["ann"]["needs_person"]
    assert totals(course) == {"ann": "9", "bob": "10.5", "cat": "0"}


def test_removed_exercises_stop_counting_and_come_back_with_their_marks(course, graded):
    with editing(course) as lesson:
        remove_cells(lesson, "loss", "loss_test", "why_squares")
    linreg("grade", cwd=course)
    assert totals(course) == {"ann": "6", "bob": "5", "cat": "0"}
    assert grades(course / "grading")["bob"]["max_total"] == "8"  # with 00_start
    assert ("ann", "01_mse", "why_squares", "2", "") in moved(course)
    shutil.copytree(graded / "solutions", course / "solutions", dirs_exist_ok=True)
    linreg("grade", cwd=course)
    assert scores(course / "grading") == scores(graded / "grading")
    assert "Say why." in feedback(course, "ann")


def test_new_points_rescale_every_mark(course):
    with editing(course) as lesson:
        set_points(lesson, "why_squares", 6)
        set_points(lesson, "mse_test", 2.5)
    assert "why_squares was worth 3 and is now worth 6" in linreg("grade", cwd=course)
    assert totals(course) == {"ann": "12.5", "bob": "9", "cat": "0"}


def test_a_question_worth_nothing_waits_for_nobody_and_keeps_its_marks(course):
    with editing(course) as lesson:
        set_points(lesson, "why_squares", 0)
    assert "Nothing needs a person" in hand_in(course, dan=worked())
    assert totals(course) == {"ann": "7", "bob": "6", "cat": "0", "dan": "7"}
    with editing(course) as lesson:
        set_points(lesson, "why_squares", 6)
    assert "1 written answer to mark" in linreg("grade", cwd=course)
    assert totals(course) == {"ann": "11", "bob": "9", "cat": "0", "dan": "7"}


def test_a_mark_lasts_until_its_answer_changes(course):
    printed = hand_in(course, ann=worked(why_squares="They cancel."), bob=worked())
    assert "Graded 2; 2 unchanged" in printed
    assert "why_squares has changed since it was given 2" in printed
    assert totals(course) == {"ann": "7", "bob": "8.5", "cat": "0"}
    assert "Say why." not in feedback(course, "ann")
    assert "Say why." in feedback(course, "bob")
    kept = {path.read_bytes() for path in (course / "grading/originals/bob").iterdir()}
    assert kept == {
        (course / path).read_bytes() for path in ("class/bob/1.ipynb", "again/bob.ipynb")
    }

    hand_in(course, ann=worked(loss=wrong("loss")))
    assert totals(course)["ann"] == "8"


def test_a_file_replaced_in_submitted_is_a_resubmission(course):
    write_files(course / "grading/submitted", {"bob/01_mse/01_mse.ipynb": worked()})
    assert "Graded 1; 3 unchanged" in linreg("grade", cwd=course)
    assert totals(course)["bob"] == "8.5"


@pytest.mark.parametrize("fault", ["test.expect(mse, [1], [1], gives=123456)", "no_such_name"])
def test_a_test_that_the_model_answer_fails_is_nobodys_zero(course, graded, fault):
    with editing(course) as lesson:
        set_hidden_test(lesson, "mse", fault)
    assert "The test of mse (01_mse) is broken" in linreg("grade", cwd=course)
    for student, rows in scores(course / "grading").items():
        assert (rows["mse"]["status"], rows["mse"]["score"]) == ("course_error", "")
        assert fault not in feedback(course, student)
    assert scores(course / "grading")["ann"]["loss"]["score"] == "1"
    shutil.copytree(graded / "solutions", course / "solutions", dirs_exist_ok=True)
    linreg("grade", cwd=course)
    assert scores(course / "grading") == scores(graded / "grading")


def test_a_malformed_lesson_changes_no_mark(course, graded):
    with editing(course) as lesson:
        cell(lesson, "mse")["source"] = "def mse(:"
    assert "Lesson 01_mse, cell" in linreg("grade", cwd=course, succeeds=False)
    assert scores(course / "grading") == scores(graded / "grading")


def test_a_second_run_waits_for_the_first(course):
    write_files(course / "class", {"dan/1.ipynb": worked()})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with open_folder(course / "grading"):
        runs = [subprocess.Popen([*GRADE, "class"], cwd=course, **pipes) for _ in range(2)]
        notices = [run.stderr.readline() for run in runs]
        started_early = (course / "grading/originals/dan").exists()
    printed = sorted(run.communicate()[0].splitlines()[0] for run in runs)
    assert all("Waiting" in notice for notice in notices)
    assert not started_early
    assert printed == ["Graded 0; 5 unchanged.", "Graded 1; 4 unchanged."]


# The disk fills just as the first file in a given place is written, or as the gradebook grows.
FULL_DISK = """
import errno, os, pathlib, sqlite3

place, replace, connect = os.environ["FULL_DISK"], pathlib.Path.replace, sqlite3.connect

def replace_unless_full(draft, path):
    if place in path.parts:
        os.truncate(draft, 10)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
    return replace(draft, path)

def connect_without_room(*args, **options):
    db = connect(*args, **options)
    if place == "gradebook.db":
        db.execute("PRAGMA max_page_count = 1")
    return db

pathlib.Path.replace, sqlite3.connect = replace_unless_full, connect_without_room
"""
LATER = {"bob/1.ipynb": worked(), **{f"new{n}/1.ipynb": worked() for n in range(6)}}


def published(folder):
    files = [*folder.glob("[gs]*.csv"), *folder.glob("[afs]*/*/*/*"), folder / "report.html"]
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def left_alone(graded, tmp_path_factory):
    course = shutil.copytree(graded, tmp_path_factory.mktemp("alone") / "course")
    linreg("grade", write_files(course / "class", LATER), cwd=course)
    return published(course / "grading")


@pytest.mark.parametrize(
    "place", ["originals", "gradebook.db", "submitted", "feedback", "grades.csv", "returns"]
)
def test_after_a_full_disk_the_next_run_finishes_the_job(course, left_alone, place):
    write_files(course / "class", LATER)
    # As sitecustomize, it reaches the workers too.
    folder = write_files(course / "full", {"sitecustomize.py": FULL_DISK.encode()})
    full = os.environ | {"PYTHONPATH": str(folder), "FULL_DISK": place}
    command = [sys.executable, "-m", "linreg_grader", "grade", "class"]
    failed = subprocess.run(command, cwd=course, env=full, capture_output=True, encoding="utf-8")
    assert failed.returncode == 1
    (message,) = failed.stderr.splitlines()
    assert "No space left" in message or "disk is full" in message
    assert totals(course)["ann"] == "9"
    assert not list(course.rglob("*.part"))
    if place == "submitted":
        refusal = linreg("review", "--sheets", "sheets", cwd=course, succeeds=False)
        assert "did not finish" in refusal

    linreg("grade", "class", cwd=course)
    assert published(course / "grading") == left_alone
    assert len(read_csv(course / "grading/returns/01_mse/mail_merge.csv")) == 9


def test_a_zip_entry_is_read_again_when_only_its_content_differs(tmp_path):
    download, folder = tmp_path / "class.zip", tmp_path / "grading"
    for sign, status in [("-  ", "passed"), ("+  ", "failed"), (" - ", "passed")]:
        answer = f"def residuals(y_hat, y):\n    return y_hat {sign} y"
        with zipfile.ZipFile(download, "w") as archive:
            archive.writestr("ann.ipynb", as_bytes(worked(residuals=answer)))
        linreg("grade", download, "--dir", folder)
        assert scores(folder)["ann"]["residuals"]["status"] == status
    assert "Graded 0" in linreg("grade", download, "--dir", folder)
