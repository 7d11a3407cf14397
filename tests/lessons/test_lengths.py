"""Each lesson states the length that the method gives, and has no sitting of over an hour."""

import re

import pytest

from scripts.lengths import STOP, reading_minutes, sittings, stated_minutes
from tests.course import LESSONS, ROOT, prose

each_lesson = pytest.mark.parametrize("name", LESSONS)


def test_reading_counts_words_and_lines_of_equations_but_not_rows_of_a_matrix():
    text = r"## Take $a + b$ | twice: $$a \\ = \begin{bmatrix} 1 \\ 2 \end{bmatrix}$$ and $$c$$"
    assert reading_minutes(text) == pytest.approx(4 / 130 + 1.5)


@each_lesson
def test_the_lesson_and_the_readme_state_the_estimate(name):
    minutes = stated_minutes(LESSONS[name])
    assert re.findall(r"Allow about (\d+) minutes", prose(name)) == [str(minutes)]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert re.findall(rf"(?m)/{name}\.ipynb\) \|.*\| (\d+) \|$", readme) == [str(minutes)]


@each_lesson
def test_no_sitting_passes_an_hour_and_each_stop_says_what_to_run(name):
    assert max(sittings(LESSONS[name])) <= 60
    for after in prose(name).split(STOP)[1:]:
        assert "Run > Run All Above Selected Cell" in after.partition("\n")[0]
