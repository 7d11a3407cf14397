"""Every exercise, against the right and wrong answers of its checks.py."""

import numpy as np
import pytest

from linreg_helpers.checking.calls import try_case
from linreg_helpers.checking.diagnose import diagnose, passes
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.checking.typeset import typeset
from linreg_helpers.exercises import all_exercises
from tests.course import LESSON_OF, TASKS, blank, run_cell, solved
from tests.students import definition, right_bodies, wrong_bodies

each_exercise = pytest.mark.parametrize(
    "name", [pytest.param(name, id=f"{lesson}-{name}") for name, lesson in LESSON_OF.items()]
)


def with_answer(name, source):
    """Every other exercise is still blank, since none may need another's answer."""
    namespace = blank(LESSON_OF[name])
    run_cell(source, namespace)
    return namespace


def passes_hidden(name, namespace):
    try:
        run_cell(TASKS[name].graded.secret, namespace)
    except HiddenTestFailed:
        return False
    return True


def test_every_check_has_its_exercise_and_every_exercise_its_check():
    assert all_exercises().keys() == TASKS.keys()


@each_exercise
def test_right_answers_pass(name):
    assert len(right_bodies(name)) >= 3
    sources = [definition(name, body) for body in right_bodies(name)]
    for source in [TASKS[name].answer.full_source, *sources]:
        namespace = with_answer(name, source)
        verdict = diagnose(all_exercises()[name], namespace[name])
        assert verdict.status == "passed", (source, verdict)
        assert passes_hidden(name, namespace), source


@each_exercise
def test_wrong_answers_fail_and_are_named(name):
    for mistake, body in wrong_bodies(name):
        run_cell(definition(name, body), namespace := solved(LESSON_OF[name]))
        verdict = diagnose(all_exercises()[name], namespace[name])
        assert (verdict.status, verdict.mistake) == ("failed", mistake), (body, verdict)
        assert not passes(all_exercises()[name], namespace[name]), body


@each_exercise
def test_right_answers_agree_on_numbers_that_the_build_never_saw(name):
    """So no honest answer passes by the luck of a seed, and is then failed by a hidden test."""
    exercise, task = all_exercises()[name], TASKS[name]
    for number, body in enumerate(right_bodies(name)):
        namespace = with_answer(name, definition(name, body))
        run_cell(task.graded.secret.replace('hidden("', f'hidden("{number} '), namespace)
        assert passes(exercise, namespace[name])


@each_exercise
def test_typing_in_the_visible_answers_fails_the_hidden_tests(name):
    exercise, namespace = all_exercises()[name], solved(LESSON_OF[name])
    results = [try_case(namespace[name], case).value for case in exercise.cases]

    def key(args):
        return tuple(np.asarray(arg).tobytes() for arg in args if not callable(arg))

    table = {key(case.args): result for case, result in zip(exercise.cases, results, strict=True)}
    for fallback in results:
        namespace[name] = lambda *args, fallback=fallback: table.get(key(args), fallback)
        assert diagnose(exercise, namespace[name]).status == "passed"
        assert not passes_hidden(name, namespace)


@each_exercise
def test_a_blank_is_not_attempted(name):
    namespace = blank(LESSON_OF[name])
    assert diagnose(all_exercises()[name], namespace[name]).status == "not_attempted"
    assert not passes_hidden(name, namespace)


@each_exercise
def test_the_description_fits_the_notebook(name):
    exercise, task = all_exercises()[name], TASKS[name]
    assert f"def {exercise.signature}:" in task.answer.source
    assert task.graded.source == f"check.{name}({name})"
    assert len(exercise.examples) >= 2
    code = [line.strip().removeprefix("return ") for line in task.answer.secret.splitlines()]
    assert not [line for line in code if len(line) > 8 and line in " ".join(exercise.hints)]
    if exercise.line:
        assert typeset(exercise.line, solved(LESSON_OF[name])[name])
