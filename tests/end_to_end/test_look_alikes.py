"""Files that look like a later attempt at the same work, and are not."""

from datetime import datetime

import pytest

from tests.confinement import needs_confinement
from tests.lms.downloads import HandIn, people, write_download, write_sheet
from tests.students import add_cell, as_bytes, linreg, right, scores, worked, write_files, wrong

pytestmark = needs_confinement

ANN, BOB = people(2)
RIGHT, WRONG = as_bytes(worked()), as_bytes(worked(mse=wrong("mse")))
CONSTANTS = """xs = np.array([1, 2, 3])
ys = np.array([2, 3, 7])
def loss_of_slope(w):
    return np.mean((w * xs - ys) ** 2) / 2
"""


def statuses(folder, exercise="mse"):
    return [rows[exercise]["status"] for rows in scores(folder).values()]


@pytest.mark.parametrize("lms", ["canvas", "blackboard", "brightspace"])
def test_a_download_of_nothing_but_a_stray_replaces_no_mark(lms, tmp_path):
    folder = tmp_path / "grading"
    first = [HandIn(person, {"01_mse.ipynb": RIGHT}) for person in (ANN, BOB)]
    linreg("grade", write_download(tmp_path / "1.zip", lms, first), "--dir", folder)
    stray = HandIn(ANN, {"01_mse.ipynb": WRONG}, datetime(2026, 9, 21))
    second = write_download(tmp_path / "2.zip", lms, [stray], week=2)
    assert "--lesson" in linreg("grade", second, "--dir", folder, succeeds=False)
    assert "Not graded" in linreg("grade", second, "--dir", folder, "--lesson", 2)
    assert statuses(folder) == ["passed", "passed"]


def test_a_corrected_copy_counts_whichever_canvas_received_first(tmp_path):
    both = HandIn(ANN, {"01_mse_corrected_01.ipynb": RIGHT, "01_mse.ipynb": WRONG})
    linreg("grade", write_download(tmp_path / "1.zip", "canvas", [both]), "--dir", tmp_path / "g")
    assert statuses(tmp_path / "g") == ["passed"]


def test_two_files_named_after_the_lesson_are_two_students(tmp_path):
    write_files(tmp_path, {"ann/01_mse.ipynb": RIGHT, "bob/01_mse.ipynb": WRONG})
    for name in ("ann", "bob", "ann"):
        linreg("grade", tmp_path / name / "01_mse.ipynb", "--dir", tmp_path / "g")
    assert statuses(tmp_path / "g") == ["passed", "failed"]


def test_an_answer_keeps_its_constants_when_its_cell_is_lost(tmp_path):
    crashing = worked(loss_of_slope=CONSTANTS)
    for _ in range(6):
        add_cell(crashing, "import os\nos._exit(1)", "add_bias_test")
    files = {
        "broken.ipynb": worked(loss_of_slope=CONSTANTS + "print(loss_of_slope(1)"),
        "endless.ipynb": worked(loss_of_slope=CONSTANTS + "while True: pass"),
        "crashing.ipynb": crashing,
        "exiting.ipynb": worked(mse=right("mse") + "\nimport os\nstop = os._exit(1)"),
    }
    linreg("grade", write_files(tmp_path / "in", files), "--dir", tmp_path / "g", "--timeout", 0.5)
    assert statuses(tmp_path / "g", "loss_of_slope") == statuses(tmp_path / "g") == ["passed"] * 4


def test_export_does_not_write_over_the_gradebook(tmp_path):
    download = write_download(tmp_path / "1.zip", "canvas", [HandIn(ANN, {"a.ipynb": RIGHT})])
    linreg("grade", download, "--dir", tmp_path / "g")
    sheet, gradebook = write_sheet(tmp_path / "s.csv", "canvas", [ANN]), tmp_path / "g/gradebook.db"
    before = gradebook.read_bytes()
    linreg("export", sheet, "-o", gradebook, "--dir", tmp_path / "g", succeeds=False)
    assert gradebook.read_bytes() == before


def test_nan_is_no_penalty(tmp_path):
    assert "not a number" in linreg("grade", tmp_path, "--late-penalty", "nan", succeeds=False)
