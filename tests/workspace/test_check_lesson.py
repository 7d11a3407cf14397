"""`check.lesson()`, in a real kernel."""

import re

import pytest

from tests.kernel import kernel
from tests.students import add_cell, right, untouched, worked, write_files, wrong

ENDLESS = "def mse(y_hat, y):\n    while True: pass"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    with kernel(folder, JPY_SESSION_NAME=str(folder / "mine.ipynb")) as execute:
        yield folder, execute


@pytest.fixture
def student(running):
    folder, execute = running
    (folder / "mine.ipynb").unlink(missing_ok=True)
    execute("%reset -f")
    execute("import numpy as np\nfrom linreg_helpers import check, timeout\ntimeout.SECONDS = 1")

    def report(saved=None, *cells):
        write_files(folder, {"mine.ipynb": saved} if saved is not None else {})
        for source in cells:
            execute(source)
        return re.sub(r"</?(code|strong)>", "", execute("check.lesson()"))

    return report, execute, folder


def test_it_reports_the_saved_file_and_what_was_not_saved(student):
    report, _, folder = student
    shown = report(worked(mse=wrong("mse"), loss=None), right("mse"))
    for line in ("✓ predict passes", "✗ mse not right yet", "○ loss not attempted", "Next: mse"):
        assert line in shown
    assert "differs from it in mse: save" in shown
    assert f"Hand in: {folder / 'mine.ipynb'}" in shown
    shown = report(worked())
    assert "nothing is left to do" in shown and "differs" not in shown


def test_an_answer_that_needs_a_deleted_cell_fails(student):
    answer = "def mse(y_hat, y):\n    return helper(y_hat - y)"
    shown = student[0](worked(mse=answer), "helper = lambda r: np.mean(r**2)", answer)
    assert "✗ mse" in shown


def test_scratch_cells_neither_hang_it_nor_show_nor_change_anything(student):
    report, execute, folder = student
    notebook = worked(mse=ENDLESS)
    for source in ("check.lesson()", "check.predict(predict)", "!touch ran", "input()", "x = 2"):
        add_cell(notebook, source, after="predict_test")
    add_cell(notebook, "while True: pass", after="predict_test")
    shown = report(notebook, "x = 1")
    assert shown.count("linreg-card") == 1
    assert "✗ mse did not finish" in shown and "✓ residuals passes" in shown
    assert execute("print(x)") == "1\n"
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("saved", "reason"), [(None, "cannot be seen from here"), (b"{", "is cut short")]
)
def test_without_a_readable_file_it_checks_memory_and_says_so(student, saved, reason):
    shown = student[0](saved, right("residuals"), ENDLESS)
    assert reason in shown and "checks what is in memory" in shown
    assert "✓ residuals passes" in shown and "✗ mse did not finish" in shown
    assert "Not run yet: add_bias" in shown and "you wrote why_squares" in shown


def test_it_does_not_guess_the_lesson(student):
    assert "Run the lesson's cells" in student[0]()


def test_it_does_nothing_under_grading(student):
    report, execute, _ = student
    try:
        assert report(untouched(), "%env NBGRADER_EXECUTION=autograde") == ""
    finally:
        execute("import os; del os.environ['NBGRADER_EXECUTION']")
