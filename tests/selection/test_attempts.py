"""A file that cannot be read waits for a person, under the lesson that its path names."""

import pytest

from linreg_grader.model import Account, Download, Term, Upload
from linreg_grader.selection.choices import select

ANN = Account("name:ann", "ann", id="ann")


@pytest.mark.parametrize(
    ("other", "lesson", "filename"),
    [
        ("ps1--problem1", "ps1--problem10", "problem10.ipynb"),
        ("ps1--problem1", "ps2--problem1", "ps2/problem1.ipynb"),
        ("ps1--problem1", "ps10--problem1", "ps10/problem1.ipynb"),
        ("ps1--problem1", "ps2--Problem1", "ps2/Problem1.ipynb"),
        ("ps1", "ps10", "PS10.ipynb"),
        ("ps1", "ps10--intro", "ps10/intro.ipynb"),
        ("ps10", "ps1", "ps1.ipynb"),
        ("01_mse", "02_chain_rule", "01_mse and 02_chain_rule.ipynb"),
    ],
)
def test_a_broken_file_is_not_taken_for_a_lesson_with_a_like_name(other, lesson, filename):
    whole = Upload(ANN, "whole.ipynb", sha="1", answered={other: 3})
    broken = Upload(ANN, filename, sha="2", problem="is cut short")
    download = Download("class", "", [whole, broken], lessons=tuple(sorted([other, lesson])))
    counted = {choice.lesson: choice.upload for choice in select(Term([download])).handed_in()}
    assert counted == {other: whole, lesson: broken}
