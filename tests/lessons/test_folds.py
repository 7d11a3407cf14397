"""No lesson shows an answer before the student has tried."""

import re

import cmarkgfm
import pytest
from bs4 import BeautifulSoup
from cmarkgfm.cmark import Options

from linreg_helpers.notebook.lesson import Role
from tests.course import LESSONS, TASKS

FOLD = re.compile(r"(?ms)^<details><summary>([^\n]+)</summary>\n\n(.+?)\n\n</details>(?=\n\n|\Z)")
PREDICT = "Predict first"
# The text below each of these states its answer.
ANSWERED = (
    *("loss_of_slope", "example_derivative", "slope_derivative", "simultaneous_step"),
    *("error_factor", "error_after", "curvature_along", "original_weights", "chord_height"),
    *("gap_coefficients", "loss_chord_gap", "hessian", "valley_weights"),
    *("expanded_sum_of_squares", "quadratic_form_partial", "quadratic_form_gradient"),
    *("projection_weight", "qr_least_squares"),
    *("batch_noise", "decayed_rate", "steady_velocity"),
    *("penalty_partials", "ridge_gradient", "shrunk_slope", "ridge_solution"),
)

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def texts(cells):
    return [cell.source for cell in cells if cell.role is Role.PROSE]


def unanswered(passages):
    """Each prediction with no fold between it and the next prediction or heading."""
    stretches = re.split(rf"(?m)^#+ |(?={PREDICT})", "\n\n".join(passages))
    return [text for text in stretches if text.startswith(PREDICT) and not FOLD.search(text)]


@each_lesson
def test_a_fold_follows_every_prediction(lesson):
    assert any(PREDICT in text for text in texts(lesson.cells))
    assert unanswered(texts(lesson.cells)) == []


@each_lesson
def test_the_loss_of_any_predictions_fold_is_noticed(lesson):
    first, *rest = "\n\n".join(texts(lesson.cells)).split(PREDICT)
    for number, text in enumerate(rest):
        spoilt = [first, *rest[:number], FOLD.sub(r"\2", text), *rest[number + 1 :]]
        assert len(unanswered([PREDICT.join(spoilt)])) == 1


@pytest.mark.parametrize("name", ANSWERED)
def test_a_fold_follows_an_exercise_that_the_text_answers(name):
    [cells] = [one.cells for one in LESSONS.values() if TASKS[name] in one.tasks]
    below = texts(cells[cells.index(TASKS[name].graded) :])[0]
    assert FOLD.search(re.split(rf"(?m)^#+ |{PREDICT}", below)[0])


@each_lesson
def test_folds_say_when_to_open_them_and_hide_no_heading_or_question(lesson):
    for text in texts(lesson.cells):
        assert not re.search("</?(details|summary)", FOLD.sub("", text))
        for label, body in FOLD.findall(text):
            assert re.search(r"(?i)\b(once|after|when)\b", label)
            assert not re.search(r"[$`*]", label), "Markdown and maths do not work in a label."
            assert not re.search(rf"(?m)^#+ |<details|{PREDICT}", body), label


@each_lesson
def test_a_written_question_holds_no_fold(lesson):
    for task in lesson.tasks:
        if task.written:
            above = "\n\n".join(texts(lesson.cells[: lesson.cells.index(task.answer)]))
            assert "<details" not in above.rpartition(f"## {task.section}")[2]


@each_lesson
def test_folds_hold_their_own_text_under_githubs_markdown_rules(lesson):
    for text in texts(lesson.cells):
        folds = as_on_github(text).find_all("details")
        for fold, (_, body) in zip(folds, FOLD.findall(text), strict=True):
            fold.summary.extract()
            assert fold.decode_contents().strip() == as_on_github(body).decode().strip()


def as_on_github(text):
    html = cmarkgfm.github_flavored_markdown_to_html(text, Options.CMARK_OPT_UNSAFE)
    return BeautifulSoup(html, "html.parser")
