"""Stock nbgrader in a copy of the course, and its agreement with `linreg grade`."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from linreg_helpers.notebook.catalogue import load_course
from linreg_helpers.notebook.lesson import Role
from tests.course import LESSONS, ROOT
from tests.instructor import (
    add_exercise,
    editing,
    grades,
    nbgrader,
    remove_cells,
    set_points,
    stock_export,
)
from tests.students import (
    PROSE,
    add_cell,
    as_bytes,
    cell,
    copy_course,
    definition,
    linreg,
    scores,
    untouched,
    worked,
    write_files,
    wrong,
)

SCRIPT = "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"


def model(lesson):
    answers = {task.name: task.answer.full_source for task in LESSONS[lesson].exercises}
    return worked(lesson, **answers)


def slipped(lesson):
    exercises = LESSONS[lesson].exercises
    return exercises[len(exercises) // 2].name


def troubled():
    """Code that makes stock nbgrader quote a hidden test, or give marks for nothing."""
    notebook = worked(
        add_bias="def add_bais(X):\n    return X",
        predict=definition("predict", "return X @ w if len(X) != 7 else not_defined"),
        residuals=definition("residuals", "while len(y) == 7:\n    pass\nreturn y_hat - y"),
        mse=definition("mse", "np.log(np.zeros(1))\nreturn np.mean((y_hat - y) ** 2)"),
        loss=definition("loss", "return False"),
        loss_of_slope=definition("loss_of_slope", "return np.float64(0.0)"),
        baseline_loss=definition("baseline_loss", "logging.warning(y)\nreturn np.var(y) / 2"),
        why_squares=f"{PROSE} {SCRIPT}",
    )
    cell(notebook, "loss_test")["metadata"]["tags"] = ["skip-execution"]
    add_cell(notebook, "import logging\nlogging.basicConfig(force=True)", after="mse_test")
    add_cell(notebook, SCRIPT, after="mse_test", cell_type="markdown")
    shown = f"from IPython.display import HTML\nHTML({SCRIPT!r})"
    return add_cell(notebook, shown, after="mse_test")


def damaged():
    notebook = worked(loss=wrong("loss"))
    for copied in ("mse", "mse_test"):
        original = cell(notebook, copied)
        notebook["cells"].insert(
            notebook["cells"].index(original) + 1, original | {"id": "x" + copied}
        )
    return remove_cells(notebook, "predict_test", "loss_test", "why_squares")


HANDED_IN = {
    ("troubled", "01_mse"): troubled(),
    ("damaged", "01_mse"): damaged(),
    **{("model", name): model(name) for name in LESSONS},
    **{("blank", name): untouched(name) for name in LESSONS},
    **{("slip", name): worked(name, **{slipped(name): wrong(slipped(name))}) for name in LESSONS},
}


def query(folder, sql):
    with closing(sqlite3.connect(folder / "gradebook.db")) as db, db:
        return db.execute(sql).fetchall()


def autograded_scores(folder):
    """From nbgrader's own tables, by student and lesson and then by exercise."""
    found = {}
    for student, lesson, name, score in query(
        folder,
        "SELECT student_id, n.name, c.name, auto_score FROM grade g "
        "JOIN base_cell c ON c.id = g.cell_id JOIN notebook n ON n.id = c.notebook_id "
        "JOIN submitted_notebook sn ON sn.id = g.notebook_id "
        "JOIN submitted_assignment sa ON sa.id = sn.assignment_id",
    ):
        found.setdefault((student, lesson), {})[name.removesuffix("_test")] = score
    return found


def expected(lesson, lost=(), written=None):
    return {
        task.name: written if task.written else task.points * (task.name not in lost)
        for task in LESSONS[lesson].tasks
    }


def squeezed(text):
    return "".join(character for character in text if character.isalnum())


def secrets_in(text, key):
    """The lines of hidden tests, rubrics and solutions in `text` that the student never had."""
    lesson = LESSONS[key[1]]
    own = squeezed("".join(one["source"] for one in HANDED_IN[key]["cells"]))
    own += squeezed("".join(one.source for one in lesson.cells))
    lines = [line for one in lesson.cells for line in one.secret.splitlines()]
    shown = squeezed(text)
    return [
        line
        for line in lines
        if len(short := squeezed(line)) > 10 and short in shown and short not in own
    ]


def page(folder, key):
    student, lesson = key
    html = (folder / "feedback" / student / lesson / f"{lesson}.html").read_text("utf-8")
    return BeautifulSoup(html, "html.parser")


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("course"))
    folder = course / "grading"
    shutil.rmtree(course / "notebooks")
    nbgrader("generate_assignment", "*", cwd=course)
    files = {f"{who}/{name}/{name}.ipynb": one for (who, name), one in HANDED_IN.items()}
    write_files(folder / "submitted", files)
    nbgrader("autograde", "01_mse", "--student=troubled", "--Execute.timeout=15", cwd=course)
    nbgrader("autograde", "*", "--Execute.timeout=300", cwd=course)
    nbgrader("generate_feedback", "*", cwd=course)
    return SimpleNamespace(course=course, folder=folder, scores=autograded_scores(folder))


@pytest.fixture(scope="module")
def ours(stock, tmp_path_factory):
    course = tmp_path_factory.mktemp("ours") / "course"
    shutil.copytree(stock.course, course, ignore=shutil.ignore_patterns("grading"))
    linreg("grade", stock.folder / "submitted", "--timeout", 2, cwd=course)
    return course / "grading"


@pytest.fixture
def taken_over(stock, tmp_path):
    """A copy of the course that stock graded, where a person has since given a mark."""
    course = shutil.copytree(stock.course, tmp_path / "course")
    slip = (
        "notebook_id IN (SELECT sn.id FROM submitted_notebook sn JOIN submitted_assignment sa "
        "ON sa.id = sn.assignment_id WHERE student_id = 'slip') "
        "AND cell_id IN (SELECT id FROM base_cell WHERE name = 'why_squares')"
    )
    query(course / "grading", f"UPDATE grade SET manual_score = 2 WHERE {slip}")
    query(course / "grading", f"UPDATE comment SET manual_comment = 'Nearly.' WHERE {slip}")
    return course


@pytest.mark.parametrize("lesson", LESSONS)
def test_generate_assignment_writes_what_build_does(stock, lesson):
    # Imported here, since nbgrader takes seconds to load.
    from linreg_grader.authoring.build import student_copy

    (released,) = (stock.course / "notebooks" / lesson).iterdir()
    assert released.read_text("utf-8") == student_copy(LESSONS[lesson])


def test_no_file_beside_a_lesson_is_released_or_returned(stock, ours):
    beside = {path.name for path in (ROOT / "solutions").glob("*/*") if path.is_file()}
    assert beside == {"checks.py", *(f"{name}.ipynb" for name in LESSONS)}
    for course in (stock.course, ours.parent):
        copies = {path.relative_to(course).parts[0] for path in course.rglob("checks.py")}
        assert copies == {"solutions"}


def test_stray_files_in_a_lessons_folder_are_not_released(tmp_path):
    course = copy_course(tmp_path)
    lesson = course / "solutions/00_start/00_start.ipynb"
    for name in ("00_start.ipynb~", "answers [old].txt", "drafts/notes.md"):
        write_files(lesson.parent, {name: lesson.read_bytes()})
    nbgrader("generate_assignment", "00_start", cwd=course)
    assert [path.name for path in course.glob("notebooks/00_start/*")] == [lesson.name]

    write_files(lesson.parent, {"Untitled.ipynb": worked("00_start")})
    with pytest.raises(AssertionError, match=r"Untitled\.ipynb is not the lesson"):
        nbgrader("generate_assignment", "00_start", cwd=course)
    assert not list(course.glob("notebooks/*/Untitled.ipynb"))


def test_validate_passes_the_model_and_fails_a_blank(stock):
    paths = [f"{folder}/00_start/00_start.ipynb" for folder in ("solutions", "notebooks")]
    solved, _, blank = nbgrader("validate", *paths, cwd=stock.course).partition("Success!")
    assert "FAILED" not in solved
    assert "VALIDATION FAILED ON 2 CELL(S)" in blank


@pytest.mark.parametrize("lesson", LESSONS)
def test_stock_marks(stock, lesson):
    everything = [task.name for task in LESSONS[lesson].tasks]
    assert stock.scores["model", lesson] == expected(lesson)
    assert stock.scores["blank", lesson] == expected(lesson, everything, written=0)
    assert stock.scores["slip", lesson] == expected(lesson, [slipped(lesson)])


def test_warnings_cost_nothing_and_only_a_passed_test_earns_marks(stock):
    lost = ["add_bias", "predict", "residuals", "loss", "loss_of_slope"]
    assert stock.scores["troubled", "01_mse"] == expected("01_mse", lost)


def test_copied_and_deleted_cells_are_mended(stock):
    assert stock.scores["damaged", "01_mse"] == expected("01_mse", ["loss"], written=0)


def test_linreg_grade_gives_the_same_marks(stock, ours):
    # Stock gives 0 for a question that was deleted. We ask a person.
    deleted = {("damaged", "01_mse"): expected("01_mse", ["loss"], written=None)}
    assert autograded_scores(ours) == stock.scores | deleted
    for lesson in LESSONS:
        for student, rows in scores(ours, lesson).items():
            shown = {
                name: float(row["score"]) if row["score"] else None for name, row in rows.items()
            }
            assert shown == (stock.scores | deleted)[student, lesson]


def test_export_has_the_totals(stock):
    exported = stock_export(stock.course)
    for key, marks in stock.scores.items():
        total = sum(filter(None, marks.values()))
        assert exported[key] == (total, 0, total)


def test_no_feedback_shows_a_secret(stock, ours, tmp_path):
    course = shutil.copytree(ours.parent, tmp_path / "course")
    nbgrader("generate_feedback", "*", "--force", cwd=course)
    for key in HANDED_IN:
        for folder in (stock.folder, ours, course / "grading"):
            assert secrets_in(page(folder, key).get_text(), key) == [], (folder, key)

    # The control: the marker's copy has both kinds of secret, and the search finds them.
    marked = json.loads((ours / "autograded/blank/01_mse/01_mse.ipynb").read_bytes())
    text = "".join("".join(one["source"]) for one in marked["cells"])
    found = secrets_in(text, ("blank", "01_mse"))
    for role in (Role.TEST, Role.WRITTEN):
        secret = "".join(one.secret for one in LESSONS["01_mse"].cells if one.role is role)
        assert any(line in secret for line in found)

    key = "slip", "01_mse"
    assert page(course / "grading", key) != page(ours, key)
    linreg("grade", "--timeout", 2, cwd=course)
    assert page(course / "grading", key) == page(ours, key)


def test_stock_feedback_names_what_failed(stock):
    text = page(stock.folder, ("troubled", "01_mse")).get_text()
    assert "NameError" in text
    assert text.count("A hidden test failed") >= 2


def test_what_stock_stores_holds_no_script(stock):
    shown = page(stock.folder, ("troubled", "01_mse"))
    assert PROSE in shown.get_text()
    assert not shown.select("[onerror]")
    assert not [script for script in shown.select("script") if "'ran'" in script.get_text()]


def test_our_schema_is_the_one_that_nbgrader_creates(stock, ours):
    def schema(folder):
        tables = "SELECT name, sql FROM sqlite_master WHERE sql NOTNULL AND name NOT LIKE 'linreg%'"
        return {name: "".join(sql.split()) for name, sql in query(folder, tables)}

    assert schema(ours) == schema(stock.folder)
    for sql in ("SELECT * FROM alembic_version", "SELECT * FROM course"):
        assert query(ours, sql) == query(stock.folder, sql)
    cells = "SELECT name, cell_type, locked, source, checksum FROM source_cell ORDER BY 1, 4"
    assert query(ours, cells) == query(stock.folder, cells)


def test_generate_assignment_takes_new_cells_once_grades_exist(taken_over):
    before = stock_export(taken_over)
    with editing(taken_over) as lesson:
        add_exercise(lesson)
        remove_cells(lesson, "add_bias", "add_bias_test")
        set_points(lesson, "why_squares", 6)
        set_points(lesson, "predict_test", 1.5)
    nbgrader("generate_assignment", "01_mse", cwd=taken_over)
    assert "double_test" in as_bytes(untouched(course=taken_over)).decode()
    assert before["slip", "01_mse"] == (8, 0, 8)
    assert stock_export(taken_over) == before | {
        ("slip", "01_mse"): (9.5, 0, 9.5),
        ("model", "01_mse"): (6.5, 0, 6.5),
        ("damaged", "01_mse"): (5.5, 0, 5.5),
    }
    from linreg_grader.authoring.build import student_copy

    released = (taken_over / "notebooks/01_mse/01_mse.ipynb").read_text("utf-8")
    assert released == student_copy(load_course(taken_over)["01_mse"])


def test_linreg_grade_takes_over_a_folder_that_stock_graded(taken_over, ours):
    folder = taken_over / "grading"
    late = "UPDATE submitted_assignment SET timestamp = '2026-09-15 08:00:00.000000'"
    query(folder, f"{late} WHERE student_id = 'slip'")
    policy = "--lesson", "1", "--due", "2026-09-14", "--late-penalty", 25
    printed = linreg("grade", "--timeout", 2, *policy, cwd=taken_over)
    assert f"Graded {len(HANDED_IN)};" in printed
    assert "Marks that moved: 1," in printed
    assert "no hand-in times" not in printed
    assert autograded_scores(folder) == autograded_scores(ours)
    slip = grades(folder)["slip"]
    assert (slip["01_mse"], slip["01_mse_penalty"], slip["01_mse_days_late"]) == ("6", "2", "1")
    assert "Nearly." in page(folder, ("slip", "01_mse")).get_text()
    assert stock_export(taken_over)["slip", "01_mse"] == (8, 2, 6)


@pytest.mark.parametrize(("answer", "score"), [(PROSE, "2"), ("On second thoughts.", "")])
def test_a_mark_given_under_stock_lasts_until_its_answer_changes(taken_over, answer, score):
    source = write_files(taken_over / "again", {"slip.ipynb": worked(why_squares=answer)})
    linreg("grade", source, cwd=taken_over)
    assert scores(taken_over / "grading")["slip"]["why_squares"]["score"] == score
