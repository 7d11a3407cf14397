"""examples/class/ earns the marks that its README states, as committed and as written today."""

import re

import pytest

from scripts.example_class import FOLDER, write_class
from tests.students import linreg, scores

MARKS = {
    "demo-all-right": 7,
    "demo-forgot-the-mean": 5,
    "demo-mixed-mistakes": 3,
    "demo-blank": 0,
    "demo-moved-cells": 7,
    "demo-lost-metadata": 7,
    "demo-rigged-checks": 0,
}


@pytest.fixture(scope="module", params=["committed", "written today"])
def rows(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("example")
    source = FOLDER if request.param == "committed" else write_class(scratch / "class")
    linreg("grade", source, "--dir", scratch / "grading")
    return scores(scratch / "grading")


def test_the_code_marks(rows):
    assert set(rows) == {*MARKS, "demo-cut-short"}
    for student, marks in MARKS.items():
        code = [row for name, row in rows[student].items() if name != "why_squares"]
        assert sum(float(row["score"]) for row in code) == marks, student


def test_the_mistakes_are_named(rows):
    named = {name: row["mistake"] for name, row in rows["demo-mixed-mistakes"].items()}
    assert {name: mistake for name, mistake in named.items() if mistake} == {
        "add_bias": "ones_last",
        "residuals": "reversed_residual",
        "mse": "missing_mean",
    }


def test_what_needs_a_person_has_no_score(rows):
    def state(row):
        return row["status"], row["score"]

    assert {state(row) for row in rows["demo-cut-short"].values()} == {("unreadable", "")}
    for student in ("demo-all-right", "demo-moved-cells", "demo-lost-metadata"):
        assert state(rows[student]["why_squares"]) == ("needs_review", "")
    assert state(rows["demo-blank"]["why_squares"]) == ("not_attempted", "0")


def test_the_readme_states_these_marks():
    readme = (FOLDER.parent / "README.md").read_text(encoding="utf-8")
    stated = re.findall(r"(?m)^\| `(.+?)` \|.*\| (\d+) \|$", readme)
    assert {student: int(marks) for student, marks in stated} == MARKS
