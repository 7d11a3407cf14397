import pytest

from linreg_grader.marking.guide import split_rubric
from tests.course import LESSONS

WRITTEN = [task for lesson in LESSONS.values() for task in lesson.tasks if task.written]


@pytest.mark.parametrize("task", WRITTEN, ids=lambda task: task.name)
def test_each_rubric_of_the_course_adds_up_to_its_points(task):
    model, lines = split_rubric(task.answer.secret)
    assert sum(line.points for line in lines) == task.points
    assert model
    assert "Rubric" not in model


def test_lines_are_read_as_authors_type_them_and_all_else_stays_in_the_model_answer():
    solution = (
        "**Model answer.** Because:\n- one: a reason\n- 1:2 is the ratio\n\n## Rubric\n"
        "- 0,5: names\n  the square\n* 1.5 points: says $a: b$\n\nBe kind."
    )
    model, lines = split_rubric(solution)
    assert lines == [(0.5, "names the square"), (1.5, "says $a: b$")]
    assert " ".join(model.split()) == "Because: - one: a reason - 1:2 is the ratio Be kind."
