"""What counts as a written answer, when it stands beside a blank answer cell."""

import pytest

from linreg_helpers.notebook.process.limits import RunLimits
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.workspace.check import check
from tests.course import LESSONS
from tests.students import PROSE, add_cell, as_bytes, worked, write_files

DEEPNOTE = (
    "<a style='text-decoration:none;line-height:16px;display:flex' href='https://deepnote.com?"
    "utm_source=created-in-deepnote-cell&projectId=1' target=\"_blank\">\n<img alt='Created in "
    "deepnote.com' style='display:inline' src='data:image/svg+xml;base64,PD94bWw=' > </img>\n"
    "Created in <span style='font-weight:600'>Deepnote</span></a>"
)
COLAB = "https://colab.research.google.com"
NO_ANSWERS = [
    ("markdown", DEEPNOTE),
    ("markdown", f'<a href="{COLAB}/github/a/b" target="_parent"><img src="badge.svg"/></a>'),
    ("markdown", f"[![Open In Colab]({COLAB}/assets/colab-badge.svg)]({COLAB}/github/a/b)"),
    ("code", "44 - 34"),
    ("code", "44 -"),
    ("code", "print(3)"),
    ("code", "mse"),
    ("code", "total / 2"),
    ("code", "y_hat - y"),
    ("code", "np.mean(total"),
    ("code", "# ask about eps"),
    ("code", "# TODO: come back to this after the lecture"),
    ("code", "# total = total + 2 * np.mean(y)"),
]
ANSWERS = [
    ("markdown", PROSE),
    ("markdown", "0"),
    ("markdown", '<a href="https://photos.example/1"><img src="https://photos.example/1.png"></a>'),
    ("code", "outliers"),
    ("code", "L(w) would be zero"),
    ("code", f"# {PROSE}"),
    ("code", "# Signs cancel."),
    ("code", "# 正负误差会抵消"),
    ("code", f'"""{PROSE}"""'),
]


def beside_a_blank(cell_type, source):
    notebook = add_cell(worked(why_squares=None), "total = 4", "mse_test")
    return add_cell(notebook, source, "why_squares", cell_type)


def rebuilt(notebook):
    return rebuild(LESSONS["01_mse"], read_cells(as_bytes(notebook)))


@pytest.mark.parametrize(("cell_type", "source"), NO_ANSWERS)
def test_scratch_work_and_badges_are_no_answer(cell_type, source):
    found = rebuilt(beside_a_blank(cell_type, source))
    assert (found.answers["why_squares"], found.repairs) == ("", [])


@pytest.mark.parametrize(("cell_type", "source"), ANSWERS)
def test_prose_is_taken_and_quoted(cell_type, source):
    found = rebuilt(beside_a_blank(cell_type, source))
    assert found.answers["why_squares"] == source
    assert [source in repair for repair in found.repairs] == [True]


def test_prose_typed_into_a_footer_is_kept():
    found = rebuilt(beside_a_blank("markdown", f"{PROSE}\n{DEEPNOTE}"))
    assert found.answers["why_squares"] == PROSE


def test_the_answer_cell_itself_may_hold_anything():
    assert rebuilt(worked(why_squares="44 - 34")).answers["why_squares"] == "44 - 34"


@pytest.mark.parametrize(
    ("source", "said"), [(DEEPNOTE, "Next: why_squares"), (PROSE, f"its answer: “{PROSE}”")]
)
def test_linreg_check_says_what_it_took(tmp_path, source, said):
    write_files(tmp_path, {"01_mse.ipynb": beside_a_blank("markdown", source)})
    assert said in "\n".join(check(tmp_path, RunLimits()))
