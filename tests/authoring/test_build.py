"""`linreg build`, and the rules that it holds a lesson to."""

import json

import nbformat
import pytest

from linreg_grader.authoring.build import build
from linreg_helpers.errors import LinregError
from tests.course import LESSONS, ROOT
from tests.students import cell, copy_course, linreg, untouched


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path)


def edit(course, lesson, change):
    path = course / "solutions" / lesson / f"{lesson}.ipynb"
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook))


def replacing(cell_id, old, new):
    def change(notebook):
        source = "".join(cell(notebook, cell_id)["source"])
        assert old in source
        cell(notebook, cell_id)["source"] = source.replace(old, new)

    return change


def labelling(cell_id, **nbgrader):
    return lambda notebook: cell(notebook, cell_id)["metadata"]["nbgrader"].update(nbgrader)


def student_copies(course):
    return {path: path.read_bytes() for path in (course / "notebooks").rglob("*.ipynb")}


def test_the_committed_student_copies_are_what_build_writes():
    assert linreg("build", "--check") == "The build is up to date.\n"


@pytest.mark.parametrize("name", LESSONS)
def test_our_reading_of_a_lesson_is_what_nbgrader_releases(name):
    released = [(c["id"], c["source"], c["metadata"]) for c in untouched(name)["cells"]]
    assert released == [(c.id, c.source, c.released_metadata) for c in LESSONS[name].cells]
    nbformat.validate(nbformat.read(ROOT / "notebooks" / name / f"{name}.ipynb", 4))


def test_the_course_has_its_exercises_and_its_questions():
    assert sum(len(lesson.exercises) for lesson in LESSONS.values()) >= 40
    for name, lesson in LESSONS.items():
        rubrics = [task.answer.secret for task in lesson.tasks if task.written]
        assert len(rubrics) == (0 if name == "00_start" else 1)
        assert all("Rubric" in rubric for rubric in rubrics)
        assert all("check.hidden(" in task.graded.secret for task in lesson.exercises)
        tags = {tag for one in lesson.cells for tag in one.metadata.get("tags", [])}
        assert not tags & {"nbval-skip", "raises-exception", "nbval-raises-exception"}
        assert not [one.id for one in lesson.cells if "NBVAL_" in one.full_source]


def test_check_only_compares_and_build_mends(course):
    edit(course, "01_mse", replacing("mse", "The mean of", "The average of"))
    before = student_copies(course)
    assert "out of date for 01_mse" in linreg("build", "--check", cwd=course, succeeds=False)
    assert student_copies(course) == before
    assert build(course) == ["01_mse"]
    assert "The average of" in cell(untouched("01_mse", course), "mse")["source"]


def test_what_the_author_ran_is_not_released(course):
    def run(notebook):
        notebook["metadata"]["widgets"] = {"state": "the model answer's figure"}
        output = {"output_type": "stream", "name": "stdout", "text": "7.0"}
        cell(notebook, "mse_test").update(execution_count=3, outputs=[output])

    edit(course, "01_mse", run)
    assert build(course, check_only=True) == []


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (replacing("mse", "### END SOLUTION", ""), "(mse)"),
        (replacing("mse", "SOLUTION", "Solution"), "(mse)"),
        (replacing("mse", "def mse(", "def mean_square("), "(mse)"),
        (replacing("mse", "return", "return return"), "(mse)"),
        (replacing("mse_test", "HIDDEN TESTS", "HIDDEN TEST"), "(mse_test)"),
        (replacing("mse_test", "### BEGIN HIDDEN TESTS", ""), "(mse_test)"),
        (replacing("why_squares", "=== BEGIN SOLUTION ===", ""), "(why_squares)"),
        (labelling("mse", solution=False), "(mse)"),
        (labelling("mse_test", grade=False), "(mse_test)"),
        (labelling("mse_test", points="many"), "(mse_test)"),
        (labelling("mse_test", grade_id="loss_test"), "(loss_test)"),
        (labelling("mse_test", schema_version=1), "(mse_test)"),
        (lambda notebook: cell(notebook, "mse_test").pop("source"), "(mse_test)"),
        (lambda notebook: notebook.pop("cells"), "not a notebook"),
    ],
)
def test_a_malformed_lesson_is_named_and_nothing_is_written(course, change, place):
    edit(course, "00_start", replacing("to_kilograms", '"""', '""" '))
    edit(course, "01_mse", change)
    before = student_copies(course)
    with pytest.raises(LinregError, match="Lesson 01_mse") as caught:
        build(course)
    assert place in str(caught.value)
    assert student_copies(course) == before
