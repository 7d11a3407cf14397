"""Made-up marks, and a way to read a page."""

from bs4 import BeautifulSoup

from linreg_grader.model import Mark, Student, Submission
from linreg_helpers.verdict import Status

TITLES = {"01_mse": "Lesson 1: Measuring error", "02_chain_rule": "Lesson 2: The chain rule"}
TITLE = TITLES["01_mse"]


def passed(exercise="mse", **fields):
    return Mark(exercise, Status.PASSED, 1, 1, **fields)


def failed(exercise="mse", **fields):
    return Mark(exercise, Status.FAILED, 1, 0, **fields)


def unmarked(exercise="why_square", **fields):
    return Mark(exercise, Status.NEEDS_REVIEW, 2, None, written=True, **fields)


def submission(*marks, student="s1", lesson="01_mse", **fields):
    return Submission(Student(student, student), lesson, list(marks), **fields)


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def words(html, selector="main"):
    return " ".join(" ".join(tag.get_text() for tag in parsed(html).select(selector)).split())
