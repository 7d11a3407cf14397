"""From each LMS's download to its filled sheet, through the command line."""

import csv
import re
import zipfile
from datetime import datetime
from types import SimpleNamespace

import pytest

from tests.instructor import grades, mark
from tests.lms.downloads import LMS_NAMES, HandIn, Person, read_grades, write_download, write_sheet
from tests.students import as_bytes, linreg, scores, untouched, worked, write_files, wrong

ANN, BOB, CAT = Person("Ann", "Ash", 11), Person("Bob", "Birch", 12), Person("Cat", "Cedar", 13)
SAM, NAMESAKE = Person("Sam", "Ng", 14), Person("Sam", "Ng", 15)
ZOE, EXCUSED, ABSENT = Person("Zoë", "Élan", 16), Person("Eve", "Elm", 17), Person("Al", "Oak", 18)
CLASS = [ANN, BOB, CAT, SAM, NAMESAKE, ZOE, EXCUSED, ABSENT]
LATE = datetime(2026, 9, 15, 13, 26)


def files(*lessons, slips=()):
    """Solved notebooks, but for the exercises in `slips`."""
    notebooks = {lesson: worked(lesson) for lesson in lessons}
    for one in (one for notebook in notebooks.values() for one in notebook["cells"]):
        if one["id"] in slips:
            one["source"] = wrong(one["id"])
    return {f"{lesson}.ipynb": as_bytes(notebook) for lesson, notebook in notebooks.items()}


def grade(folder, lms, hand_ins, *options, week=1, **expectations):
    download = write_download(folder.with_name(f"week{week}.zip"), lms, hand_ins, week)
    return linreg("grade", download, "--dir", folder, *options, **expectations)


FIRST = "00_start", "01_mse"
WEEKS = {
    1: [
        HandIn(ANN, files(*FIRST)),
        HandIn(BOB, files(*FIRST, slips=["mse"]), LATE, late=True),
        HandIn(CAT, files(*FIRST, slips=["mse", "loss", "predict"]), datetime(2026, 9, 14, 9)),
        HandIn(CAT, files(*FIRST, slips=["mse", "loss"])),
        HandIn(SAM, files(*FIRST)),
        HandIn(NAMESAKE, files(*FIRST, slips=["mass_gain"])),
        HandIn(ZOE, files("01_mse")),
        HandIn(EXCUSED, files(*FIRST)),
    ],
    2: [
        HandIn(ANN, files("02_chain_rule", slips=["gradient"])),
        HandIn(BOB, files("02_chain_rule", "01_mse")),  # with a better copy of last week's
        HandIn(CAT, files("02_chain_rule")),
        HandIn(ZOE, files("02_chain_rule")),
        HandIn(EXCUSED, files("01_mse", slips=["mse"])),  # only last week's
    ],
    3: [HandIn(ANN, files("03_gradient_descent")), HandIn(BOB, files("03_gradient_descent"))],
}


@pytest.fixture(scope="module", params=LMS_NAMES)
def term(request, tmp_path_factory):
    lms, folder = request.param, tmp_path_factory.mktemp("term") / "grading"
    printed = {week: grade(folder, lms, hand_ins, week=week) for week, hand_ins in WEEKS.items()}
    waiting = [*scores(folder, "01_mse"), *scores(folder, "02_chain_rule")]
    mark(folder, dict.fromkeys(waiting, 2), lessons=("01_mse", "02_chain_rule"))
    return SimpleNamespace(lms=lms, folder=folder, printed=printed)


def export(term, tmp_path, week, *options, maximum=10, before=None):
    """This week's cells for the class, and what was printed. Every other cell must be the same."""
    sheet = write_sheet(tmp_path / "sheet.csv", term.lms, CLASS, week, maximum, before)
    column = [] if term.lms == "moodle" else ["--column", f"Lab {week}"]
    filled = tmp_path / "filled.csv"
    printed = linreg("export", sheet, "-o", filled, "--dir", term.folder, *column, *options)
    cells = read_grades(filled, term.lms, CLASS, week)
    expected = write_sheet(tmp_path / "expected.csv", term.lms, CLASS, week, maximum, cells)
    with filled.open(encoding="utf-8") as ours, expected.open(encoding="utf-8") as theirs:
        assert list(csv.reader(ours)) == list(csv.reader(theirs))
    return list(cells.values()), printed


def test_each_download_is_one_assignment(term):
    for week, lessons in enumerate(["00_start, 01_mse", "02_chain_rule", "03_gradient_descent"], 1):
        assert f"A {term.lms.title()} download, for {lessons}." in term.printed[week]
    assert "(00_start): Not handed in" in term.printed[1]
    assert "01_mse.ipynb is 01_mse, which is not in this assignment (02_" in term.printed[2]


def test_the_first_week_is_as_it_was_two_weeks_later(term, tmp_path):
    cells, printed = export(term, tmp_path, 1, "--lesson", "1", maximum=24, before={EXCUSED: "EX"})
    # Brightspace's sheet matches by name alone.
    sams = ["", ""] if term.lms == "brightspace" else ["22", "20"]
    assert cells == ["22", "20", "18", *sams, "18", "EX", ""]
    assert re.search(r"with 0 for a lesson not handed in: 1\n.*: 00_start", printed)
    assert re.search(r"Handed in nothing.*: 1\n.*Oak", printed)
    assert ("could be any of rows" in printed) == (term.lms == "brightspace")


def test_a_stray_alone_counts_0_and_another_grade_is_kept(term, tmp_path):
    options = "--lesson", "02_Chain_Rule"
    cells, printed = export(term, tmp_path, 2, *options, maximum=11, before={CAT: "5"})
    assert cells == ["9", "10", "5", "", "", "10", "0", ""]
    assert "5 in the sheet, 10 here" in printed


def test_unmarked_answers_are_never_too_little(term, tmp_path):
    cells, printed = export(term, tmp_path, 3, "--lesson", "03")
    assert not any(cells)
    assert "marks wait for a person: 2" in printed
    cells, _ = export(term, tmp_path, 3, "--lesson", "03", "--autograded-only")
    assert cells[:3] == ["10", "10", ""]


def test_export_asks_which_assignment(term, tmp_path):
    sheet = write_sheet(tmp_path / "sheet.csv", term.lms, CLASS)
    command = "export", sheet, "-o", tmp_path / "filled.csv", "--dir", term.folder
    assert "--lesson:\n  00_start + 01_mse\n  02_chain_rule" in linreg(*command, succeeds=False)
    assert "7 has not been graded" in linreg(*command, "--lesson", 7, succeeds=False)
    assert not (tmp_path / "filled.csv").exists()


def test_feedback_is_packed_for_the_lms(term):
    (packed,) = (term.folder / "returns" / "03_gradient_descent").iterdir()
    if term.lms in ("canvas", "moodle"):
        with zipfile.ZipFile(packed) as archive:
            assert len(archive.namelist()) == 2
    else:
        assert len(packed.read_text("utf-8").splitlines()) == 3


def test_an_unclear_download_asks_for_its_lessons(tmp_path):
    folder = tmp_path / "grading"
    hand_ins = [HandIn(ANN, files("00_start")), HandIn(BOB, files("01_mse"))]
    printed = grade(folder, "canvas", hand_ins, succeeds=False)
    assert "00_start by 1, 01_mse by 1. Name each one with --lesson" in printed
    assert "Nobody handed in 02" in grade(folder, "canvas", hand_ins, "--lesson", 2, succeeds=False)
    grade(folder, "canvas", hand_ins, "--lesson", 0)
    assert [row["total"] for row in grades(folder).values()] == ["2", "0"]


def test_whole_workspaces_count_for_the_lessons_worked_on(tmp_path):
    folder = tmp_path / "grading"
    later = {"02_chain_rule.ipynb": as_bytes(untouched("02_chain_rule"))}
    hand_ins = [HandIn(person, files("00_start") | later) for person in (ANN, BOB)]
    assert "for 00_start." in grade(folder, "canvas", hand_ins)
    hand_ins = [HandIn(person, files(*FIRST)) for person in (ANN, BOB)]
    printed = grade(folder, "canvas", hand_ins, week=2, succeeds=False)
    assert "00_start is an earlier assignment" in printed


def test_a_pdf_in_place_of_a_notebook_goes_to_a_person(tmp_path):
    folder = tmp_path / "grading"
    hand_ins = [
        HandIn(ANN, files(*FIRST)),
        HandIn(BOB, files("00_start") | {"01_mse.pdf": b"%PDF"}),
    ]
    printed = grade(folder, "blackboard", [*hand_ins, HandIn(CAT, files(*FIRST))])
    assert "u12 (01_mse): 01_mse.pdf is not a notebook" in printed
    assert {row["status"] for row in scores(folder)["u12"].values()} == {"unreadable"}


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_a_mended_copy_counts_until_the_student_hands_in_again(tmp_path, lms):
    folder = tmp_path / "grading"
    hand_ins = [HandIn(ANN, files(*FIRST, slips=["mse"]))]
    grade(folder, lms, hand_ins)
    (student,) = grades(folder)
    mended = write_files(tmp_path / "mended", {f"{student}.ipynb": worked()})
    linreg("grade", mended, "--dir", folder, "--lesson", 1)
    sheet = write_sheet(tmp_path / "sheet.csv", lms, [ANN])
    linreg("export", sheet, "-o", tmp_path / "out.csv", "--dir", folder, "--autograded-only")
    assert read_grades(tmp_path / "out.csv", lms, [ANN]) == {ANN: "10"}

    assert "Graded 0;" in grade(folder, lms, hand_ins)
    assert grades(folder)[student]["01_mse"] == "7"
    grade(folder, lms, [*hand_ins, HandIn(ANN, files(*FIRST, slips=["mse", "loss"]), LATE)])
    assert grades(folder)[student]["01_mse"] == "5"
