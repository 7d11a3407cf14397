"""Late work, a team of markers, and three weeks of a term, all through the command line."""

import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime

import pytest

from tests.instructor import (
    editing,
    grades,
    mark,
    set_hidden_test,
    set_points,
    stock_export,
    write_rows,
)
from tests.lms.downloads import HandIn, Person, read_grades, write_download, write_sheet
from tests.students import (
    as_bytes,
    cell,
    copy_course,
    definition,
    linreg,
    read_csv,
    scores,
    worked,
    write_files,
    wrong,
)

ANN, BOB = Person("Ann", "Ash", 11), Person("Bob", "Birch", 12)
CAT, DAN = Person("Cat", "Cedar", 13), Person("Dan", "Date", 14)
POLICY = "--due", "2026-09-14 23:59", "--late-penalty", 10


def at(day, hour=12, minute=0):
    return datetime(2026, 9, day, hour, minute)


def hand_in(person, time, lesson="01_mse", **answers):
    return HandIn(person, {f"{lesson}.ipynb": as_bytes(worked(lesson, **answers))}, time)


def grade(course, hand_ins, *options, lms="blackboard", week=1, **expectations):
    download = write_download(course / f"week{week}.zip", lms, hand_ins, week)
    return linreg("grade", download, *options, cwd=course, **expectations)


def extensions(course, *rows):
    (course / "extensions.csv").write_text("\n".join(["student,due", *rows]))
    return "--extensions", "extensions.csv"


def lateness(course, lesson="01_mse"):
    """Each student's days late, penalty and mark."""
    return {
        student: tuple(row[lesson + ending] for ending in ("_days_late", "_penalty", ""))
        for student, row in grades(course / "grading").items()
    }


LATE_CLASS = [
    hand_in(ANN, at(14, 23, 59)),
    hand_in(BOB, at(13), mse=wrong("mse")),
    hand_in(BOB, at(16, 0, 0)),
    hand_in(CAT, at(30)),
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("course"))
    (course / "printed").write_text(grade(course, LATE_CLASS, *POLICY), "utf-8")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


@pytest.fixture
def fresh(tmp_path):
    return copy_course(tmp_path / "course")


def test_each_day_begun_costs_a_share_of_the_earned_marks(graded):
    assert lateness(graded) == {
        "u11": ("0", "0", "7"),
        "u12": ("2", "1.4", "5.6"),
        "u13": ("16", "7", "0"),
    }
    assert grades(graded / "grading")["u12"]["01_mse_time"] == "2026-09-16 00:00:00"
    assert "6 on time; 7 late, or 5.6 after" in (graded / "printed").read_text("utf-8")
    page = (graded / "grading/feedback/u12/01_mse/01_mse.html").read_text("utf-8")
    for fact in ("16 September 2026, 00:00", "2 days", "−1.4 (20% of the 7"):
        assert fact in page


def test_the_policy_is_kept_and_covers_marks_given_later(course):
    mark(course / "grading", {"u12": 3})
    linreg("grade", cwd=course)
    assert lateness(course)["u12"] == ("2", "2", "8")
    assert "Graded 0;" in linreg("grade", "--due", "2026-09-15", cwd=course)
    assert lateness(course)["u12"] == ("1", "1", "9")
    linreg("grade", "--late-penalty", 0, cwd=course)
    assert lateness(course)["u12"] == ("1", "0", "10")
    with closing(sqlite3.connect(course / "grading/gradebook.db")) as db:
        penalties = db.execute("SELECT late_submission_penalty FROM submitted_notebook").fetchall()
    assert penalties == [(None,)] * 3


def test_with_no_policy_there_is_no_penalty(fresh):
    assert "give --due as well" in grade(fresh, LATE_CLASS, "--late-penalty", 10, succeeds=False)
    grade(fresh, LATE_CLASS)
    assert set(lateness(fresh).values()) == {("0", "0", "7")}


@pytest.mark.parametrize("lms", ["canvas", "moodle", None])
def test_where_there_are_no_times_it_says_so(fresh, lms):
    policy = "--due", "2001-01-01", "--late-penalty", 10  # long before any file was modified
    if lms:
        printed = grade(fresh, [HandIn(ANN, LATE_CLASS[0].files, late=True)], *policy, lms=lms)
    else:
        source = write_files(fresh / "class", {"ann.ipynb": worked()})
        printed = linreg("grade", source, *policy, cwd=fresh)
    assert "use the LMS's own late policy" in printed
    assert [row["total"] for row in grades(fresh / "grading").values()] == ["7"]


def test_extensions_add_up_and_stay_put_when_the_due_time_moves(course):
    linreg("grade", *extensions(course, "u13,2026-09-29"), cwd=course)
    printed = linreg("grade", *extensions(course, "U12,2026-09-16"), cwd=course)
    assert "late attempt" not in printed
    linreg("grade", "--due", "2026-09-13", cwd=course)
    assert [days for days, *_ in lateness(course).values()] == ["1", "0", "1"]
    printed = linreg("grade", *extensions(course, "u12,2026-09-01"), cwd=course)
    assert '"u12" has no extension' in printed
    assert [days for days, *_ in lateness(course).values()] == ["1", "3", "1"]


def test_an_extension_waits_for_a_student_who_has_not_handed_in(fresh):
    options = extensions(fresh, "u14,2026-09-20", "u12,2026-09-16")
    assert 'extension for "u14" (01_mse) is kept' in grade(fresh, LATE_CLASS, *POLICY, *options)
    assert lateness(fresh)["u12"] == ("0", "0", "7")
    assert '"u14"' in linreg("grade", cwd=fresh)
    assert "u14" in (fresh / "grading/report.html").read_text("utf-8")
    assert "The extension" not in grade(fresh, [*LATE_CLASS, hand_in(DAN, at(21))])
    assert lateness(fresh)["u14"] == ("1", "0.7", "6.3")


def test_an_extension_by_name_is_not_left_with_a_namesake(fresh):
    hand_ins = [hand_in(Person("Sam", "Ng", number), at(16)) for number in (1, 2)]
    options = extensions(fresh, "Sam Ng,2026-09-20")
    grade(fresh, hand_ins[:1], *POLICY, *options, lms="brightspace")
    assert "could be for Sam Ng_1 or Sam Ng_2" in grade(fresh, hand_ins, lms="brightspace")
    assert [days for days, *_ in lateness(fresh).values()] == ["2", "2"]
    assert "The extension" not in linreg("grade", *extensions(fresh, "2,2026-09-20"), cwd=fresh)
    assert [days for days, *_ in lateness(fresh).values()] == ["2", "0"]


def test_a_date_that_reads_two_ways_is_named_and_changes_nothing(course, graded):
    options = extensions(course, "u13,2026-09-30", "u12,10/11/2026")
    printed = linreg("grade", "--late-penalty", 50, *options, cwd=course, succeeds=False)
    assert 'row 3: "10/11/2026" could be' in printed
    assert "10/11/2026" in linreg("grade", "--due", "10/11/2026", cwd=course, succeeds=False)
    linreg("grade", cwd=course)
    assert lateness(course) == lateness(graded)


def test_sheets_survive_a_spreadsheet_and_bad_rows_cost_only_themselves(fresh):
    answers = {"007": "=1+1 is how they cancel", "high": "A", "changed": "B", "blank": "C"}
    notebooks = {f"{who}.ipynb": worked(why_squares=text) for who, text in answers.items()}
    notebooks |= {"untouched.ipynb": worked(why_squares=None)}
    linreg("grade", write_files(fresh / "class", notebooks), cwd=fresh)
    linreg("review", "--sheets", "sheets", cwd=fresh)
    rows = {row["student"]: row for row in read_csv(fresh / "sheets/marker_1.csv")}
    assert rows.keys() == answers.keys()
    assert rows["007"]["answer"] == "'=1+1 is how they cancel"
    assert "Rubric" in rows["007"]["rubric"]
    assert "already exists" in linreg("review", "--sheets", "sheets", cwd=fresh, succeeds=False)

    write_files(fresh / "class", {"changed.ipynb": worked(why_squares="On second thoughts.")})
    linreg("grade", "class", cwd=fresh)
    given = {"blank": "", "high": "4", "changed": "1", "007": "2,5"}
    saved = [
        rows[who] | {"student": who.lstrip("0"), "score": score, "comment": "Good", "Notes": "x"}
        for who, score in given.items()
    ]
    printed = linreg("review", "--import", write_rows(fresh / "back.csv", saved, ";"), cwd=fresh)
    assert "stored 1, refused 3" in printed
    assert "(blank): it has a comment but no score" in printed
    assert "row 3 (high): the score 4 is outside 0 to 3" in printed
    assert "row 4 (changed): the answer has changed" in printed
    written = {who: row["why_squares"]["score"] for who, row in scores(fresh / "grading").items()}
    assert written == {"007": "2.5", "blank": "", "changed": "", "high": "", "untouched": "0"}
    assert "Good" in (fresh / "grading/feedback/007/01_mse/01_mse.html").read_text("utf-8")


def test_a_sheet_dealt_before_the_points_changed_is_not_taken_at_face_value(course):
    linreg("review", "--sheets", "sheets", cwd=course)
    sheet = course / "sheets/marker_1.csv"
    write_rows(sheet, [row | {"score": 3} for row in read_csv(sheet)])
    with editing(course) as lesson:
        set_points(lesson, "why_squares", 6)
    linreg("grade", cwd=course)
    printed = linreg("review", "--import", sheet, cwd=course)
    assert "stored 0, refused 3" in printed
    assert "marked out of 3, but the question is now worth 6" in printed


def test_a_comment_added_by_sheet_does_not_count_extra_credit_twice(course):
    linreg("review", "--sheets", "sheets", cwd=course)
    with closing(sqlite3.connect(course / "grading/gradebook.db")) as db, db:
        db.execute("UPDATE grade SET manual_score = 1, extra_credit = 1 WHERE auto_score ISNULL")
    sheet = course / "sheets/marker_1.csv"
    write_rows(sheet, [row | {"score": 2, "comment": "Neat."} for row in read_csv(sheet)])
    assert "stored 3" in linreg("review", "--import", sheet, cwd=course)
    assert lateness(course)["u11"] == ("0", "0", "9")


def release(course, name, *lessons):
    """Write a handout, and start it as Ann. Returns what she is told."""
    options = [word for lesson in lessons for word in ("--lesson", lesson)]
    linreg("handout", "-o", f"{name}.zip", *options, cwd=course)
    with zipfile.ZipFile(course / f"{name}.zip") as archive:
        archive.extractall(course.parent)
    unpacked = course.parent / name
    env = os.environ | {"PYTHONPATH": str(unpacked)}
    return linreg("start", course.parent / "ann", cwd=unpacked, env=env)


def solve(path, lesson):
    notebook, solved = json.loads(path.read_bytes()), worked(lesson)
    for one in notebook["cells"]:
        if one["metadata"].get("nbgrader", {}).get("solution"):
            one["source"] = cell(solved, one["id"])["source"]
    path.write_bytes(as_bytes(notebook))
    return {path.name: path.read_bytes()}


def test_three_weeks(fresh):
    course, folder, workspace = fresh, fresh / "grading", fresh.parent / "ann"
    everyone = [ANN, BOB, CAT, DAN]
    sheet = write_sheet(course / "gradebook.csv", "blackboard", everyone, week=3, maximum=100)

    def upload(week, *options):
        choice = "--lesson", week, "--column", f"Lab {week}"
        printed = linreg("export", sheet, "-o", "filled.csv", *choice, *options, cwd=course)
        (course / "filled.csv").replace(sheet)
        return printed

    def column(week):
        return list(read_grades(sheet, "blackboard", everyone, week).values())

    # Week 1. A correction comes in mid-week: Ann goes on in it, and the others never fetch it.
    release(course, "week1", "01_mse")
    assert sorted(path.stem for path in workspace.glob("*.ipynb")) == ["00_start", "01_mse"]
    (own,) = solve(workspace / "01_mse.ipynb", "01_mse").values()
    with editing(course) as lesson:
        lesson["cells"][0]["source"] += "\n\nMasses are in kilograms."
    assert "01_mse was corrected" in release(course, "week1b", "01_mse")
    (corrected,) = workspace.glob("01_mse_corrected*.ipynb")
    assert b"Masses are in kilograms." in corrected.read_bytes()
    assert (workspace / "01_mse.ipynb").read_bytes() == own
    fragile = definition("mse", "return np.mean((y_hat - y) ** 2) + (len(y) == 7)")
    hand_ins = [
        HandIn(ANN, {corrected.name: corrected.read_bytes()}, at(14)),
        hand_in(BOB, at(14), mse=fragile),
        hand_in(CAT, at(15), loss=wrong("loss")),  # late, in a week with no penalty
    ]
    grade(course, hand_ins)
    mark(folder, {"u11": 3, "u12": 2, "u13": 1})
    upload(1)
    assert column(1) == ["100", "80", "70", ""]

    # Week 2. Late work, Cat's extension, and two markers who both mark Ann.
    assert "Added 02_chain_rule.ipynb" in release(course, "week2", "01", "02")
    second = "02_chain_rule"
    hand_ins = [
        HandIn(ANN, solve(workspace / f"{second}.ipynb", second), at(21)),
        hand_in(BOB, at(23), second),
        hand_in(DAN, at(22), second, gradient=wrong("gradient")),
    ]
    policy = "--due", "2026-09-21", "--late-penalty", 10, *extensions(course, "u13,2026-09-25")
    assert '"u13" (02_chain_rule) is kept until' in grade(course, hand_ins, *policy, week=2)
    assert "Graded 1;" in grade(course, [*hand_ins, hand_in(CAT, at(25), second)], week=2)
    linreg("review", "--sheets", "sheets", "--markers", 2, cwd=course)
    paths = [course / "sheets" / f"marker_{number}.csv" for number in (1, 2)]
    given = {"u11": 3, "u12": 2, "u13": 3, "u14": 1}
    one, two = ([row | {"score": given[row["student"]]} for row in read_csv(p)] for p in paths)
    assert (len(one), len(two)) == (2, 2)
    write_rows(paths[0], one)
    write_rows(paths[1], [*two, one[0] | {"score": 0}])
    printed = linreg("review", "--import", paths[0], "--import", paths[1], cwd=course)
    assert "marker_2.csv, row 4 (u11): the score 0 differs from the 3 already stored" in printed
    upload(2)

    # Week 3. Week 1's test turns out to be too strict, long after its marks went up.
    release(course, "week3", "01", "02", "03")
    third = "03_gradient_descent"
    hand_ins = [
        HandIn(ANN, solve(workspace / f"{third}.ipynb", third), at(28)),
        hand_in(BOB, at(28), third, why_small_steps=None),
        hand_in(DAN, at(28), third),
    ]
    grade(course, hand_ins, "--due", "2026-09-28", "--late-penalty", 10, week=3)
    mark(folder, {"u11": 3, "u14": 1.5}, lessons=[third])
    upload(3)
    with editing(course) as lesson:
        set_hidden_test(lesson, "mse", "test.expect(mse, [1, 2, 3], [1, 2, 0], gives=3)")
    printed = linreg("grade", cwd=course)
    assert "Graded 3; 7 unchanged" in printed
    assert "u12 01_mse mse: 0 → 1" in printed
    assert "80 in the sheet, 90 here" in upload(1)
    upload(1, "--overwrite")

    assert column(1) == ["100", "90", "70", ""]
    assert column(2) == ["100", "72.73", "100", "65.45"]
    assert column(3) == ["100", "66.67", "", "83.33"]
    totals = {student: row["total"] for student, row in grades(folder).items()}
    assert totals == {"u11": "30", "u12": "23", "u13": "18", "u14": "14.7"}
    assert {key: marks for key, marks in stock_export(course).items() if any(marks)} == {
        ("u11", "01_mse"): (10, 0, 10),
        ("u12", "01_mse"): (9, 0, 9),
        ("u13", "01_mse"): (7, 0, 7),
        ("u11", second): (11, 0, 11),
        ("u12", second): (10, 2, 8),
        ("u13", second): (11, 0, 11),
        ("u14", second): (8, 0.8, 7.2),
        ("u11", third): (9, 0, 9),
        ("u12", third): (6, 0, 6),
        ("u14", third): (7.5, 0, 7.5),
    }
