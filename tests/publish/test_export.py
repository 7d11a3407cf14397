import unicodedata
from dataclasses import replace
from functools import partial

import pytest

from linreg_grader.publish.export import export
from linreg_helpers.errors import LinregError
from linreg_helpers.verdict import Status
from tests.lms.downloads import LMS_NAMES, Person, read_grades, sheet_rows, sheet_text, write_sheet
from tests.made_up import mark
from tests.publish.graded import account, by_person, students_of, submission

JANE, RICK, ZOE = Person("Jane", "Doe", 11), Person("Rick", "O'Roe", 12), Person("Zoë", "Søn", 13)
CLASS = [JANE, RICK, ZOE]
every_lms = pytest.mark.parametrize("lms", LMS_NAMES)


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "sheet.csv"


@pytest.fixture
def filled(tmp_path):
    return tmp_path / "filled.csv"


@pytest.fixture
def run(sheet, filled):
    def run(submissions, assignments=(("01_mse",),), **options):
        load = partial(by_person, submissions)
        return "\n".join(export(sheet, filled, assignments, load, **options))

    return run


@pytest.fixture
def grades(filled):
    return lambda lms, persons=CLASS, week=1: list(read_grades(filled, lms, persons, week).values())


@every_lms
def test_only_the_grade_cells_change(lms, sheet, filled, run, tmp_path):
    write_sheet(sheet, lms, CLASS)
    who = students_of(lms, CLASS)
    said = run([submission(who[JANE], 3), submission(who[ZOE], 2, penalty_rate=0.1)])
    expected = write_sheet(tmp_path / "expected.csv", lms, CLASS, grades={JANE: "10", ZOE: "6.75"})
    assert filled.read_bytes() == expected.read_bytes()
    assert "Handed in nothing, and left as they are: 1" in said
    assert "O'Roe" in said


@every_lms
@pytest.mark.parametrize(
    ("separator", "encoding", "form", "case"),
    [
        (";", "cp1252", "NFC", str),
        ("\t", "utf-16", "NFD", str.upper),
        (",", "utf-8", "NFD", str.lower),
    ],
)
def test_a_sheet_saved_another_way(lms, sheet, filled, run, separator, encoding, form, case):
    def content(grades):
        header, *rows = sheet_rows(lms, CLASS, grades=grades)
        rows = [["Marks, week 1"], [], [case(cell) for cell in header], [""] * 5, *rows[::-1], []]
        return unicodedata.normalize(form, sheet_text(rows, separator)).encode(encoding)

    sheet.write_bytes(content({}))
    run([submission(students_of(lms, CLASS)[ZOE], 2)])
    assert filled.read_bytes() == content({ZOE: "7.5"})


@pytest.mark.parametrize(
    ("lms", "text", "grade"),
    [
        (
            "canvas",
            "Student;ID;Section;Ü 1 (55)\nMögliche Punkte;;;10,00\nDoe, Jane;11;A;{}\n",
            "7,5",
        ),
        (
            "moodle",
            "ID,Vollständiger Name,Matrikel,Status,Bewertung,Bestwertung,Geändert\n"
            'Teilnehmer/in100011,Jane Doe,555,Abgegeben,{},"10,00",-\n',
            '"7,5"',
        ),
        (
            "blackboard",
            "Nom,Prénom,Identifiant,Total [Total des points: jusqu'à 10 Score] |1,"
            "TP 1 [Total des points: 10 Score] |2\nDoe,Jane,u11,,{}\n",
            "7.5",
        ),
        (
            "brightspace",
            "Id,Achternaam,Voornaam,Lab Puntencijfer <Numeriek MaxPunten:10>,Einde\n"
            "#1,Doe,Jane,{},#\n",
            "7.5",
        ),
    ],
)
def test_headers_in_another_language(lms, text, grade, sheet, filled, run):
    sheet.write_bytes(text.format("").encode())
    run([submission(students_of(lms, CLASS)[JANE], 2)])
    assert filled.read_text("utf-8") == text.format(grade)


@every_lms
def test_undecided_marks_leave_a_blank(lms, sheet, run, grades):
    write_sheet(sheet, lms, CLASS)
    who = students_of(lms, CLASS)
    broken = submission(who[ZOE], None)
    broken.marks[0] = mark("mse", Status.COURSE_ERROR, 3)
    marks = [submission(who[JANE], 2, None), submission(who[RICK], None), broken]
    said = run(marks)
    assert grades(lms) == ["", "", ""]
    assert all(cause in said for cause in ("needs review", "unreadable", "course error"))
    run(marks, autograded_only=True)
    assert grades(lms) == ["6.67", "", ""]


@every_lms
def test_a_second_export_keeps_what_differs_unless_told(lms, sheet, run, grades):
    write_sheet(sheet, lms, CLASS, grades={JANE: "10.00", RICK: "4", ZOE: "EX"})
    marks = [submission(who, 3) for who in students_of(lms, CLASS).values()]
    said = run(marks)
    assert grades(lms) == ["10.00", "4", "EX"]
    assert "4 in the sheet, 10 here" in said
    assert "Already right: 1" in said
    run(marks, overwrite=True)
    assert grades(lms) == ["10.00", "10", "EX"]


def test_blackboards_needs_grading_is_no_grade(sheet, run, grades):
    write_sheet(
        sheet, "blackboard", CLASS, grades={JANE: "Needs Grading", RICK: "Needs Grading(6.00)"}
    )
    run([submission(who, 3) for who in students_of("blackboard", CLASS).values()])
    assert grades("blackboard") == ["10", "10", "10"]


@every_lms
@pytest.mark.parametrize("both_hand_in", [True, False])
def test_namesakes_are_told_apart_by_id_or_not_at_all(lms, both_hand_in, sheet, run, grades):
    twins = [JANE, replace(JANE, number=99)]
    write_sheet(sheet, lms, twins)
    first, second = students_of(lms, twins).values()
    said = run([submission(first, 3), submission(second, 1)][: 1 + both_hand_in])
    if lms == "brightspace":
        assert grades(lms, twins) == ["", ""]
        assert "Jane Doe_11 could be any of rows 2, 3" in said
    else:
        assert grades(lms, twins) == ["10", "5" if both_hand_in else ""]


def test_two_students_for_one_row_fill_nothing(sheet, run, grades):
    write_sheet(sheet, "canvas", CLASS)
    said = run(
        [submission(students_of("canvas", CLASS)[JANE], 3), submission(account("a", "u11"), 1)]
    )
    assert grades("canvas") == ["", "", ""]
    assert "could be doejane_11 or u11" in said


@every_lms
def test_a_missing_lesson_counts_zero(lms, sheet, run, grades):
    write_sheet(sheet, lms, CLASS)
    who = students_of(lms, CLASS)
    marks = [submission(one, 3) for one in who.values()]
    marks += [
        submission(who[JANE], 3, lesson="02_gd"),
        *(submission(who[one], 0, 0, lesson="02_gd", missing=True) for one in (RICK, ZOE)),
    ]
    said = run(marks, [("01_mse", "02_gd")], lessons=["02_gd"])
    assert grades(lms) == ["10", "5", "5"]
    assert "with 0 for a lesson not handed in: 2" in said


@every_lms
def test_a_later_week_asks_and_lists_the_choices(lms, sheet, run, grades):
    write_sheet(sheet, lms, CLASS, week=2)
    weeks = [("01_mse",), ("02_gd",)]
    marks = [
        submission(students_of(lms, CLASS, 1)[JANE], 3),
        submission(students_of(lms, CLASS, 2)[JANE], 1, lesson="02_gd"),
    ]
    with pytest.raises(LinregError, match=r"--lesson:\n  01_mse\n  02_gd"):
        run(marks, weeks)
    if lms != "moodle":
        with pytest.raises(LinregError, match=r"--column:\n  Lab 1.*\n  Lab 2.*$"):
            run(marks, weeks, lessons=["02_gd"])
    run(marks, weeks, lessons=["02_gd"], column=None if lms == "moodle" else "lab 2")
    assert grades(lms, week=2) == ["5", "", ""]


def test_moodle_numbers_count_in_one_assignment_only(sheet, filled, run, grades):
    jane = submission(students_of("moodle", CLASS)[JANE], 3)
    write_sheet(sheet, "moodle", [replace(RICK, number=JANE.number)])
    with pytest.raises(LinregError, match="its own worksheet"):
        run([jane])
    assert not filled.exists()

    write_sheet(sheet, "moodle", CLASS)
    later = submission(students_of("moodle", CLASS, 2)[JANE], 3, lesson="02_gd")
    later.person = jane.person
    run(
        [jane, later, submission(students_of("moodle", CLASS)[ZOE], 3)],
        [("01_mse",), ("02_gd",)],
        lessons=["01_mse", "02_gd"],
    )
    assert grades("moodle") == ["10", "", ""]  # Zoë's second week may stand under a namesake


def test_an_anonymous_moodle_download_matches_by_number(sheet, run, grades):
    write_sheet(sheet, "moodle", CLASS)
    run([submission(account("a", "Participant_100012", "Participant", "moodle", "100012"), 3)])
    assert grades("moodle") == ["", "10", ""]


@pytest.mark.parametrize("lms", ["canvas", "blackboard", "brightspace"])
def test_students_from_no_lms_match_by_username_or_name(lms, sheet, run, grades):
    write_sheet(sheet, lms, CLASS)
    labels = {"U11": 3, "søn_zoë": 1, "rick": 2}
    said = run([submission(account(label, label), code) for label, code in labels.items()])
    assert grades(lms) == ["10", "", "5"]
    assert "no row of the sheet: 1\n  rick" in said


@pytest.mark.parametrize(
    ("column", "options", "cause"),
    [
        ("Lab |1", {}, "no maximum"),
        ("Lab [Total Pts: 1,000 Score] |1", {}, 'the maximum "1,000"'),
        ("Lab [Total Pts: 0 Score] |1", {}, "--max-points"),
        ("Lab [Total Pts: 10 Percentage] |1", {}, "shown as Percentage"),
        ("Lab [Total Pts: 10 Letter +/- 2] |1", {}, "shown as Letter"),
        ("Lab [Total Pts: 10 Pass or Fail] |1", {}, "shown as Pass or Fail"),
        ("Lab [Total Pts: 10 Score] |1", {"max_points": 11}, "above the maximum"),
        ("Lab [Total Pts: 10 Score] |1", {"max_points": float("nan")}, "above 0"),
        ("Lab [Total Pts: 10 Score] |1", {"column": "Quiz"}, 'no grade column "Quiz"'),
        ("Lab [Total Pts: 10 Score] |1", {"lessons": ["09"]}, "09 has not been graded"),
        ("Total [Total Pts: up to 10 Score] |1", {}, "no column for an assignment"),
        ("Lab", {}, "Give the sheet that the LMS exported"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(column, options, cause, sheet, filled, run):
    sheet.write_text(sheet_text([["Username", column], ["u11", ""]]))
    with pytest.raises(LinregError, match=cause):
        run([submission(account("a", "u11"), 3)], **options)
    assert not filled.exists()


def test_max_points_stands_in_for_a_missing_maximum(sheet, filled, run):
    sheet.write_text("Username,Lab Points Grade,End-of-Line Indicator\n#u11,,#\n")
    run([submission(account("a", "u11"), 3)], max_points=2.675)
    assert filled.read_text().endswith("#u11,2.675,#\n")  # not rounded up past the maximum


def test_the_input_is_never_overwritten(sheet, filled, run):
    before = write_sheet(sheet, "canvas", CLASS).read_bytes()
    filled.hardlink_to(sheet)
    with pytest.raises(LinregError, match="is the sheet being read"):
        run([submission(account("a", "u11"), 3)])
    assert sheet.read_bytes() == before


@every_lms
def test_a_sheet_with_no_students_says_so(lms, sheet, run):
    write_sheet(sheet, lms, [])
    with pytest.raises(LinregError, match="no row with a student's id"):
        run([submission(account("a", "u11"), 3)])
