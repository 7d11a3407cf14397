"""`linreg build` on a lesson's checks.py."""

import json
import shutil

import pytest

from linreg_grader.authoring.build import build, prove_course
from linreg_helpers.errors import LinregError
from tests.course import ROOT
from tests.students import cell

CHECKS, NOTEBOOK = "solutions/01_mse/checks.py", "solutions/01_mse/01_mse.ipynb"
DATA = "linreg_helpers/exercises/01_mse.json"


@pytest.fixture
def course(tmp_path):
    """Lesson 01 alone, with a folder for its data."""
    for name in (CHECKS, NOTEBOOK, DATA, "notebooks/01_mse/01_mse.ipynb"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def edit(path, old, new):
    """Returns the number of the line that it changed."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def contents(course):
    return {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def adding(wrong):
    return '*mean_mistakes("MSE"),', f'*mean_mistakes("MSE"), {wrong},'


RIGHT = "lambda y_hat, y: np.mean((y - y_hat) ** 2)"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (*adding(f'Wrong("a", "b", {RIGHT})'), "this answer for a passes"),
        (*adding('Wrong("a", "b", lambda y_hat, y: sum((y - y_hat) ** 2))'), "for missing_mean"),
        (*adding('Wrong("a", "b", lambda y: 0)'), "parameters must be y_hat, y"),
        (*adding('Wrong("a", "b", "return 1 +")'), "SyntaxError"),
        (*adding('Wrong("a", "b", "return y[99]")'), "gives no numbers"),
        (*adding('Wrong("a", "b", "return y[99]", error="Index")'), "no evidence"),
        (*adding('Wrong("a", "b")'), "an answer that makes the mistake"),
        (*adding("Rong()"), "NameError"),
        (*adding("1 1"), "SyntaxError"),
    ],
)
def test_a_mistake_in_checks_is_named_by_exercise_and_line(course, old, new, said):
    line, before = edit(course / CHECKS, old, new), contents(course)
    with pytest.raises(LinregError, match=rf"(?s)checks.py, line {line} \(mse\): .*{said}"):
        build(course)
    assert contents(course) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (CHECKS, "np.subtract(y_hat, y)", "np.add(y_hat, y)", r"\(residuals\): this right answer"),
        (CHECKS, "(draw.matrix(),)", "(draw.matrx(),)", r"\(add_bias\): AttributeError"),
        (CHECKS, "\nmse = ", "\nrmse = ", r"\(rmse\): the notebook has no answer cell"),
        (CHECKS, "\nmse = ", "\nloss = ", r"\(loss\): the name is used twice"),
        (NOTEBOOK, "** 2 / y.size", "/ y.size", r"\(mse_test\): the model answer and the hidden"),
    ],
)
def test_a_check_that_cannot_be_right_is_refused(course, file, old, new, said):
    edit(course / file, old, new)
    before = contents(course)
    with pytest.raises(LinregError, match=said):
        build(course)
    assert contents(course) == before


def test_a_figure_that_needs_a_dropped_exercise_is_refused(course):
    notebook = json.loads((course / NOTEBOOK).read_bytes())
    notebook["cells"].remove(cell(notebook, "predict"))
    notebook["cells"].remove(cell(notebook, "predict_test"))
    (course / NOTEBOOK).write_text(json.dumps(notebook))
    edit(course / CHECKS, "\npredict = ", "\n")
    with pytest.raises(LinregError, match=r"Lesson 01_mse, cell \d+ .* name 'predict' is not"):
        build(course)


@pytest.mark.parametrize("file", [CHECKS, DATA])
def test_stale_data_is_noticed_and_rebuilt(course, file):
    assert build(course, check_only=True) == []
    edit(course / file, "Read the name backwards", "Read it backwards")
    before = contents(course)
    assert build(course, check_only=True) == ["01_mse"]
    assert contents(course) == before
    assert build(course) == ["01_mse"]
    assert ("Read it backwards" in (course / DATA).read_text("utf-8")) == (file == CHECKS)


def test_changed_checks_need_a_package_to_be_written_to(course):
    shutil.rmtree(course / "linreg_helpers")
    edit(course / CHECKS, "Read the name backwards", "Read it backwards")
    with pytest.raises(LinregError, match="has no linreg_helpers/"):
        build(course)


def test_the_proof_lists_the_mutants_that_tame_inputs_let_through(course):
    assert prove_course(course).holds
    # Only the proof draws 15 rows, so no check sees more than 3.
    edit(course / CHECKS, '(draw.vector("m"),)', "(draw.vector(15 if draw.m == 15 else 3),)")
    found = prove_course(course).earn_the_mark
    assert any(mutant.startswith("baseline_loss:") and "[:10]" in mutant for mutant in found)
