"""People, times and assignments are told for sure, or listed."""

import os
from dataclasses import replace

import pytest

from tests.confinement import needs_confinement
from tests.end_to_end.term import ANN, BOB, CAT, POLICY, RIGHT, SIX, START, at, hand_in
from tests.instructor import grades, mark, stock_export
from tests.lms.downloads import LMS_NAMES, HandIn, Person, sheet_text
from tests.made_up import words
from tests.students import as_bytes, read_csv, worked, write_files

pytestmark = needs_confinement


def test_the_later_attempt_counts_in_any_language(term):
    folders = {"30 Sep 2026 2105": SIX, "1 Okt 2026 0905": RIGHT}
    files = {f"1-884 - Ann Alt - {time}/a.ipynb": one for time, one in folders.items()}
    term.grade(term.zip(files), "--due", "2026-09-29", "--late-penalty", 10)
    assert (term.column("01_mse_days_late"), term.column()) == (["2"], ["5.6"])


def test_a_time_that_cannot_be_read_is_listed_until_it_is_mended(term):
    printed = term.grade(term.zip({"1-884 - Ann Alt - 16 Xyz 2026 0905/a.ipynb": RIGHT}), *POLICY)
    assert 'The hand-in time "16 Xyz 2026 0905" cannot be read' in printed
    assert "Nothing needs a person" not in printed
    cells, printed = term.export("brightspace", [Person("Ann", "Alt", 1)])
    assert cells == ["7"]
    assert "with no late penalty, since the hand-in time cannot be read: 1" in printed
    printed = term.grade(term.files({"1-884 - Ann Alt - 2026-09-16 0905/a.ipynb": RIGHT}))
    assert ("Nothing needs a person" in printed, term.column()) == (True, ["5.6"])


def test_declan_is_on_time_and_is_matched_by_his_username(term):
    name = "302111-88410 - N0123457 - Declan Roe- 13 September 2026 905 PM - a.ipynb"
    term.grade(term.zip({name: RIGHT}), *POLICY)
    assert (term.column("name"), term.column()) == (["Declan Roe"], ["7"])
    rows = "#N0123456,Roe,Declan,,#\n#N0123457,Roe,Declan,{},#\n"
    header = "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End\n"
    (term.course / "s.csv").write_text(header + rows.format(""))
    term.run("export", "s.csv", "-o", "out.csv")
    assert (term.course / "out.csv").read_text() == header + rows.format(7)


def test_a_dotted_clock_keeps_its_minutes_and_grace_moves_the_deadline(term):
    times = {ANN: at(14, 23, 30), BOB: at(15, 23, 30), CAT: at(15, 0, 9)}
    hand_ins = [HandIn(person, {"a.ipynb": RIGHT}, time) for person, time in times.items()]
    (term.course / "more.csv").write_text("student,due\nu12,2026-09-15 11.59pm")
    policy = "--due", "2026-09-14 11.59pm", "--late-penalty", 10, "--extensions", "more.csv"
    printed = term.grade(term.download("blackboard", hand_ins), *policy)
    assert "01_mse is due 14 September 2026, 23:59, then 10% off" in printed
    assert term.column() == ["7", "7", "6.3"]
    assert "u13 01_mse (late penalty): -0.7 → 0" in term.grade("--grace", 10)
    assert term.column() == ["7", "7", "7"]
    term.grade("--grace", 9)
    assert term.column() == ["7", "7", "6.3"]


@pytest.mark.parametrize(
    ("zone", "stamp", "time", "days"),
    [
        ("UTC", "2026-09-17 10:00:00.000000 UTC", "2026-09-17 10:00:00", "3"),
        ("EST5", "2026-09-15 03:00:00.000000 UTC", "2026-09-14 22:00:00", "0"),
        ("JST-9", "2026-09-14 17:00:00 +0100", "2026-09-15 01:00:00", "1"),
    ],
)
def test_nbgraders_timestamp_is_converted_to_the_local_zone(term, zone, stamp, time, days):
    tree = {"al/01_mse/01_mse.ipynb": RIGHT, "al/01_mse/timestamp.txt": stamp.encode()}
    write_files(term.folder / "submitted", tree)
    env = os.environ | {"TZ": zone}
    assert f"converted to the local zone, {zone[:3]}." in term.grade(*POLICY, env=env)
    assert "Graded 0;" in term.grade(env=env)
    assert (term.column("01_mse_time"), term.column("01_mse_days_late")) == ([time], [days])


def test_one_blackboard_student_does_not_take_anothers_mark(term):
    head = "Lab 1_{}_attempt_2026-09-14-21-05-33_a.ipynb"
    term.grade(term.zip({head.format("doe"): SIX, head.format("roe"): SIX}))
    term.grade(term.zip({head.format("jane_doe").replace("-33", "-59"): RIGHT}))
    totals = {student: row["total"] for student, row in grades(term.folder).items()}
    assert totals == {"doe": "6", "jane_doe": "7", "roe": "6"}


def test_a_file_graded_by_itself_is_the_same_student_later_and_keeps_its_mark(term):
    written = as_bytes(worked())
    term.grade(term.files({"u11.ipynb": written}) / "u11.ipynb")
    mark(term.folder, {"u11": 2})
    term.grade(term.download("blackboard", [hand_in(ANN, written), hand_in(BOB)]))
    assert (term.column("student"), term.column()) == (["u11", "u12"], ["9", "7"])
    term.grade("--withdraw", 1)
    assert (term.column("student"), term.column()) == (["u11", "u12"], ["9", "7"])
    assert term.export("blackboard", [ANN, BOB])[0] == ["9", "7"]


def test_a_misspelt_mended_copy_is_listed(term):
    term.grade(term.download("blackboard", [hand_in(ANN, SIX)]))
    assert "u1l: This name is nobody's in the LMS" in term.grade(term.files({"u1l.ipynb": RIGHT}))


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_a_term_has_one_row_a_person_and_one_maximum(term, lms):
    term.grade(term.download(lms, [hand_in(ANN, START), hand_in(BOB, START)]))
    roster = term.sheet(lms, [ANN, BOB, CAT], week=2)
    term.grade(term.download(lms, [hand_in(ANN)], week=2), "--roster", roster)
    assert (term.column(), term.column("max_total")) == (["9", "2", "0"], ["12"] * 3)
    assert term.column("not_handed_in") == ["", "01_mse", "00_start 01_mse"]
    ann, bob, cat = term.column("student")
    assert f"1 of 3 handed in · mean 7 / 10 Missed by 2 {bob}, {cat}" in words(term.report, "#term")
    assert words(term.report, "#term .roster") == f"{ann} 9 {bob} 2 {cat} 0"
    term.grade("--roster", term.sheet(lms, [ANN, BOB], week=2))  # Cat has left the course
    assert term.column("student") == [ann, bob]


def test_moodle_namesakes_stay_apart_until_worksheets_tell_them_apart(term):
    sams = [Person("Sam", "Ng", 14), Person("Sam", "Ng", 15)]
    term.grade(term.download("moodle", [hand_in(one, START) for one in (ANN, *sams)]))
    second = [hand_in(ANN), hand_in(sams[0], SIX), hand_in(sams[1])]
    assert "give each week's worksheet with --roster" in term.grade(
        term.download("moodle", second, 2)
    )
    assert term.column() == ["9", "2", "2", "6", "7"]
    for week in (1, 2):
        printed = term.grade("--roster", term.sheet("moodle", [ANN, *sams], week))
    assert ("Nothing needs a person" in printed, term.column()) == (True, ["9", "8", "9"])
    assert len(list((term.folder / "feedback").iterdir())) == 3


def test_moodle_namesakes_who_never_share_a_week_are_not_joined_in_silence(term):
    people = [ANN, Person("Sam", "Ng", 14), Person("Sam", "Ng", 15)]
    first = [hand_in(ANN, START), hand_in(people[1], START)]
    assert "--roster" not in term.grade(term.download("moodle", first))
    second = term.download("moodle", [hand_in(ANN), hand_in(people[2], SIX)], 2)
    assert "joined by the students' names" in term.grade(second)

    cells, printed = term.export("moodle", people, "--lesson", 0)
    assert cells == ["10", "10", ""]
    assert "may mix up their weeks" in printed
    cells, printed = term.export("moodle", people, "--lesson", 0, "--lesson", 1, maximum=12)
    assert cells == ["9", "", ""]
    assert "row 3, Sam Ng, may have a namesake's marks" in printed

    for week in (1, 2):
        printed = term.grade("--roster", term.sheet("moodle", people, week))
    assert ("--roster" in printed, term.column()) == (False, ["9", "2", "6"])
    assert "--roster" not in term.export("moodle", people, "--lesson", 0)[1]


def test_two_canvas_files_of_one_name_are_told_apart_and_no_penalty_is_claimed(term):
    late = replace(hand_in(ANN), late=True)
    printed = term.grade(term.download("canvas", [hand_in(ANN, SIX), late]))
    assert "graded 01_mse.ipynb (uploaded last), not another 01_mse.ipynb." in printed
    assert "6 on time; 7 late." in printed


def test_a_sheet_of_extensions_with_no_rows_is_not_taken_in_silence(term):
    sheet = term.files({"extensions.csv": b"student,due\n"}) / "extensions.csv"
    download = term.download("blackboard", [hand_in(ANN)])
    assert f"Extensions read from {sheet}: 0." in term.grade(
        download, *POLICY, "--extensions", sheet
    )


def test_a_moodle_teams_mark_goes_to_its_members_alone(term):
    def worksheet(*grades):
        header = ["Identifier", "Status", "Group", "Grade", "Maximum Grade"]
        groups = {17: "Team B", 18: "Team A", 19: "Team A"}
        rows = zip(groups.items(), grades, strict=True)
        return sheet_text([header, *([f"Participant {n}", "-", g, x, 10] for (n, g), x in rows)])

    term.grade(term.zip({"Team A_17_assignsubmission_file/a.ipynb": worked()}))
    (term.course / "s.csv").write_bytes(worksheet("", "", "").encode())
    term.run("export", "s.csv", "-o", "out.csv", "--autograded-only")
    assert (term.course / "out.csv").read_bytes().decode() == worksheet("", 10, 10)

    term.grade("--roster", "s.csv")
    term.run("review", "--sheets", "sheets")
    (row,) = read_csv(term.course / "sheets/marker_1.csv")
    mark(term.folder, {row["student"]: 2})
    assert term.column() == ["0", "9", "9"]
    term.run("export", "s.csv", "-o", "out.csv")
    assert (term.course / "out.csv").read_bytes().decode() == worksheet("", 9, 9)


def test_an_anonymous_canvas_download_gets_feedback_and_later_its_names(term):
    written = as_bytes(worked())
    term.grade(term.zip({"anon_aB3dE_100000_01_mse.ipynb": written}))
    assert (term.folder / "returns/01_mse/canvas_feedback.zip").exists()
    mark(term.folder, {"anon_aB3dE": 3})
    term.grade(term.download("canvas", [hand_in(ANN, written)]))
    assert (term.column("student"), term.column()) == (["ashann_11"], ["10"])
    assert term.export("canvas", [ANN])[0] == ["10"]


def test_a_student_whose_name_changes_is_still_one_person(term):
    term.grade(term.download("canvas", [hand_in(ANN, START)]))
    term.grade(term.download("canvas", [hand_in(replace(ANN, last="Oak"))], week=2))
    assert term.column() == ["9"]


def test_stock_nbgrader_exports_the_same_totals(term):
    term.grade(term.download("blackboard", [hand_in(ANN, day=16), hand_in(BOB, SIX)]), *POLICY)
    assert stock_export(term.course) == {
        ("u11", "01_mse"): (7, 1.4, 5.6),
        ("u12", "01_mse"): (6, 0, 6),
    }
