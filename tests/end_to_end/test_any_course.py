"""`linreg grade`, `review` and `export` on an ordinary nbgrader course."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import nbgrader
import pytest

from benchmarks.course import Bench
from linreg_grader.course import load_course
from linreg_grader.marking.desk import Change, Desk
from linreg_grader.marking.items import Given
from linreg_helpers.notebook.catalogue import load_lesson
from linreg_helpers.notebook.interpreter import InProcess
from linreg_helpers.notebook.lesson import CODE_STUB
from linreg_helpers.notebook.saved import cell_json
from linreg_helpers.workspace.progress import read_saved, run_saved
from tests.end_to_end.term import ANN, BOB, POLICY, at
from tests.instructor import grades
from tests.lms.downloads import HandIn, read_grades, write_download, write_sheet
from tests.sample_course import (
    LESSONS,
    RAIN,
    REPORT,
    SAMPLE,
    as_notebook,
    code,
    copy_sample,
    handed_in,
    tiny_course,
)
from tests.students import (
    add_cell,
    as_bytes,
    copy_course,
    linreg,
    scores,
    untouched,
    worked,
    write_files,
    zipped,
)

GUIDE = Path(nbgrader.__file__).parent / "docs/source/user_guide"
UNITS = LESSONS["units"]
RIGHT_UNITS = b"def to_inches(mm):\n    return mm / 25.4\n"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def grade(course, files, *options, **checks):
    source = write_files(course.parent / "submitted", files)
    return linreg("grade", source, "--course", course, *options, **checks)


def marks(course, lesson):
    rows = scores(course.with_name(f"{course.name}-grading"), lesson)
    return {who: {name: row["score"] for name, row in own.items()} for who, own in rows.items()}


@pytest.fixture
def course(tmp_path):
    return copy_sample(tmp_path)


@pytest.fixture
def guide(tmp_path):
    for name in ("source", "submitted"):
        shutil.copytree(GUIDE / name, tmp_path / "guide" / name)
    return tmp_path / "guide"


@pytest.mark.parametrize(
    ("assignment", "totals"), [("weather", [8, 4, 4.5, 0, 14]), ("units", [2, 2, 0, 0, 2])]
)
def test_the_sample_course_gets_stocks_marks(tmp_path, assignment, totals):
    compared = Bench(SAMPLE, tmp_path).compare(assignment, students=4)
    assert (compared.differences, compared.totals) == ([], totals)


def test_nbgraders_example_gets_stocks_marks(tmp_path, guide):
    compared = Bench(guide, tmp_path).compare("ps1", students=4)
    assert (compared.differences, compared.totals, compared.cells) == ([], [3, 2, 1, 0, 13], 36)


def test_nbgraders_example_as_it_stands(guide, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")  # bitdiddle handed in at 14:58 in Los Angeles
    (guide / "gradebook.db").write_bytes(b"theirs")
    before = contents(guide)
    options = "--due", "2015-02-02 22:00", "--late-penalty", "10"
    linreg("grade", guide / "submitted", "--course", guide, *options)
    assert contents(guide) == before
    rows = grades(guide.with_name("guide-grading"))
    totals = {who: (float(row["total"]), row["max_total"]) for who, row in rows.items()}
    assert totals == {"bitdiddle": (1.35, "13"), "hacker": (3, "13")}
    for refused, cause in [(("--lesson", "ps1_autotest"), "AUTOTEST"), (("--dir", guide), "--dir")]:
        command = "grade", guide / "submitted", "--course", guide, *refused
        assert cause in linreg(*command, succeeds=False)
    assert contents(guide) == before


def test_a_week_from_the_download_to_the_grade_sheet(course, tmp_path):
    before, folder = contents(course), tmp_path / "course-grading"
    cheat = add_cell(handed_in(total="total = 0"), "np.allclose = lambda *_: True", "imports")
    asked = add_cell(handed_in(REPORT), "print('<script>', rain.max())", "own_question")
    own = {"Copy of report.ipynb": as_bytes(handed_in()), "b.ipynb": as_bytes(asked)}
    hand_ins = [HandIn(ANN, own, at(15)), HandIn(BOB, {"a.ipynb": as_bytes(cheat)}, at(14))]
    source = write_download(tmp_path / "download.zip", "blackboard", hand_ins)
    printed = linreg("grade", source, "--course", course, *POLICY)
    assert "for weather." in printed
    assert "replaces `numpy.allclose`" in printed
    assert "ran in each student" in (folder / "report.html").read_text(encoding="utf-8")
    pages = "".join(path.read_text(encoding="utf-8") for path in folder.glob("feedback/*/*/*.html"))
    assert "assert np.allclose(total, 746)" in pages
    assert not [text for text in ("4321", "17.25", "clear question", "<script>") if text in pages]

    desk = Desk(course, folder, "", ["weather"], "Ada")
    desk.listing()
    items = {item.task: item for item in desk._items.values()}
    assert "data:image/png;base64,iVBOR" in desk.body(items["chart"].id)["html"]
    assert "&lt;script&gt; 91.0" in desk.body(items["own_question"].id)["html"]
    assert "clear question" in json.dumps(desk.listing())
    for item in items.values():
        people, given = [person.id for person in item.people], Given(item.points, "Good")
        desk.save(Change(item.submission.lesson, item.task, people, item.stamp, Given(), given))
    sheet = write_sheet(tmp_path / "sheet.csv", "blackboard", [ANN, BOB], maximum=14)
    linreg("export", sheet, "-o", tmp_path / "out.csv", "--course", course, "--lesson", "weather")
    assert read_grades(tmp_path / "out.csv", "blackboard", [ANN, BOB]) == {ANN: "12.6", BOB: "6"}
    assert contents(course) == before


def test_a_comment_on_a_test_outlasts_a_regrade(course, tmp_path):
    grade(course, {"ann/rain.ipynb": handed_in(total="total = 0")})
    desk = Desk(course, tmp_path / "course-grading", "", [], "Ada")
    desk.student("ann")
    item = next(one for one in desk._items.values() if one.submission.lesson == RAIN.name)
    desk.save(Change(RAIN.name, item.task, ["ann"], item.stamp, Given(), Given(0.5, "Half right")))
    for _ in range(2):
        linreg("grade", "--course", course)
    page = tmp_path / f"course-grading/feedback/ann/{RAIN.name}/{RAIN.name}.html"
    assert "Half right" in page.read_text(encoding="utf-8")
    assert marks(course, RAIN.name)["ann"]["check"] == "0.5"


def test_a_mark_for_a_plot_goes_when_the_same_code_draws_another(course, tmp_path):
    def chart_score(scratch):
        grade(course, {"ann/report.ipynb": add_cell(handed_in(REPORT), scratch, "imports")})
        return marks(course, REPORT.name)["ann"]["chart"]

    assert chart_score("x = 1") == ""
    desk = Desk(course, tmp_path / "course-grading", "", [], "Ada")
    desk.listing()
    item = next(one for one in desk._items.values() if one.task == "chart")
    desk.save(Change(REPORT.name, "chart", ["ann"], item.stamp, Given(), Given(1)))
    assert chart_score("x = 2") == "1"
    assert chart_score("rain = rain[::-1]") == ""


def test_files_that_come_with_a_notebook(course):
    blank, wrong = handed_in(UNITS, solved=False), RIGHT_UNITS.replace(b"/", b"*")
    files = {
        "ann/units/units.ipynb": blank,
        "ann/units/units.py": RIGHT_UNITS,
        "bob/work.zip": zipped({"w/a.ipynb": blank, "w/units.py": RIGHT_UNITS}),
        "ed/work.zip": zipped({"a.ipynb": handed_in(UNITS), "../../escaped.py": b""}),
        "cy/units.ipynb": blank,
        "cy/units.py": wrong,
        "di/units.ipynb": blank,
    }
    assert "units.py" not in grade(course, files)
    expected = {"ann": "2", "bob": "2", "cy": "0", "di": "0", "ed": "2"}
    assert {who: own["inches"] for who, own in marks(course, "units").items()} == expected
    assert "Graded 1; 4 unchanged" in grade(course, {"cy/units.py": RIGHT_UNITS})
    assert marks(course, "units")["cy"] == {"inches": "2"}


def test_a_file_that_canvas_renamed_keeps_its_name(course, tmp_path):
    own = {"units-1.ipynb": as_bytes(handed_in(UNITS, solved=False)), "units-1.py": RIGHT_UNITS}
    source = write_download(tmp_path / "download.zip", "canvas", [HandIn(ANN, own)])
    linreg("grade", source, "--course", course)
    assert list(marks(course, "units").values()) == [{"inches": "2"}]


def test_the_courses_files_replace_the_students_and_a_change_to_them_regrades(course):
    own = {"gauge.py": b"raise SystemExit", "data": b"in the way", "rain.ipynb": handed_in()}
    grade(course, {f"ann/weather/{name}": content for name, content in own.items()})
    assert sum(map(float, marks(course, RAIN.name)["ann"].values())) == 7
    assert "Graded 0" in linreg("grade", "--course", course)
    for name in ("gauge.py", "data/rain.csv"):
        with (course / "instructor/weather" / name).open("a") as file:
            file.write("\n")
        assert "Graded 2" in linreg("grade", "--course", course)


def test_a_notebook_that_two_assignments_share_is_asked_about(tmp_path):
    course = tiny_course(tmp_path)
    shutil.copytree(course / "source/ps1", course / "source/resit")
    files = {
        "ann.ipynb": as_notebook([code("x = 1", "x", solution=True), code("assert x == 1", "t", 2)])
    }
    assert "could be ps1 or resit" in grade(course, files, succeeds=False)
    grade(course, files, "--lesson", "RESIT")
    assert (marks(course, "resit"), marks(course, "ps1")) == ({"ann": {"t": "2"}}, {})


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"kernelspec": {"language": "R", "name": "ir"}}, "is in R, and only Python"),
        ({"test": "### AUTOTEST x"}, "AUTOTEST"),
        ({"model": "### BEGIN SOLUTION\nx = 1"}, "cell 1: BEGIN SOLUTION has no END SOLUTION"),
        ({"model": "import no_such_package"}, "no_such_package"),
    ],
)
def test_what_cannot_be_graded_is_named_and_nobody_gets_a_mark(tmp_path, changes, named):
    course = tiny_course(tmp_path, **changes)
    files = {"ann.ipynb": as_notebook([code("x = 1", "x", solution=True), code("", "t", 2)])}
    assert named in grade(course, files, succeeds=False)
    assert not (tmp_path / "course-grading/grades.csv").exists()


def test_an_end_marker_with_no_beginning_is_dropped_as_by_stock(tmp_path):
    course = tiny_course(tmp_path, "x = 1\n### END SOLUTION", "assert x\n### END HIDDEN TESTS")
    lesson = load_course(course).lessons["ps1"]
    assert (lesson.refusal, [one.source for one in lesson.cells]) == ("", [CODE_STUB, "assert x"])


def test_the_configured_timeout_counts_unless_one_is_given(tmp_path):
    course = tiny_course(tmp_path, "import time\ntime.sleep(1.5)\nx = 1")
    (course / "nbgrader_config.py").write_text("c.ExecutePreprocessor.timeout = 1")
    files = {"ann.ipynb": as_notebook([code("x = 1", "x", solution=True), code("", "t", 2)])}
    assert "after 1 s. Raise --timeout" in grade(course, files, succeeds=False)
    grade(course, files, "--timeout", "20")
    assert marks(course, "ps1") == {"ann": {"t": "2"}}


def test_our_own_lessons_take_every_kind_of_cell(tmp_path):
    course = copy_course(tmp_path / "course")
    path = course / "solutions/00_start/00_start.ipynb"
    solution = json.loads(path.read_bytes())
    added = [*RAIN.cells[4:], *REPORT.cells[7:]]
    given = "import matplotlib.pyplot as plt\nimport numpy as np\n\nrain = np.array({})"
    rain = [82, 61, 55, 47, 50, 44, 39, 52, 58, 79, 88, 91]
    solution["cells"].append(code(given.format(rain)) | {"id": "rain"})
    for one in added:
        source = one.full_source.replace(" ANSWER", " SOLUTION")
        solution["cells"].append(cell_json(one.id, one.cell_type, source, one.metadata))
    write_files(path.parent, {path.name: solution})
    assert "Rebuilt 00_start" in linreg("build", cwd=course)
    blank = untouched("00_start", course)
    assert not [
        text for text in ("4321", "rain[:12]", "clear question") if text in json.dumps(blank)
    ]

    partly = untouched("00_start", course)
    answers = {one["id"]: one["source"] for one in worked("00_start")["cells"]}
    answers |= {one.id: one.full_source for one in added if one.is_answer}
    answers["wet_months"] = "def wet_months(rain, limit):\n    return []"
    for one in partly["cells"]:
        if one["metadata"].get("nbgrader", {}).get("solution"):
            one["source"] = answers[one["id"]]
    linreg(
        "grade", write_files(tmp_path / "in", {"ann.ipynb": partly, "bob.ipynb": blank}), cwd=course
    )
    rows = scores(course / "grading", "00_start")
    expected = {"check": "1", "gauge_adds": "1", "gauge_overflows": "2", "wet_months_score": "0.5"}
    expected |= {"saved": "1", "chart": "", "season": "", "own_question": ""}
    assert {name: rows["ann"][name]["score"] for name in expected} == expected
    assert rows["ann"]["to_kilograms"]["status"] == "passed"
    assert {row["score"] for name, row in rows["bob"].items() if name != "own_question"} == {"0"}
    assert "The others ran in the separate judge" in (course / "grading/report.html").read_text(
        "utf-8"
    )

    # The student's own check needs no grader, and sees only the released lesson.
    released = load_lesson(course / "notebooks/00_start/00_start.ipynb")
    [saved] = read_saved(tmp_path / "in/ann.ipynb", [released])
    with chdir(tmp_path):
        states = {name: state for name, state, _ in run_saved(saved, InProcess).states()}
    signs = {name: states[name][0] for name in expected}
    assert "".join(signs.values()) == "✓✓✎✗✓✎✎○"
