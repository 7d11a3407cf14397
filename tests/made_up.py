"""Made-up marks, and a way to read a page."""

from bs4 import BeautifulSoup

from linreg_grader.marks import Mark, Submission
from linreg_grader.model import Account, ManualMark, Person, TaskInfo, Upload
from linreg_helpers.verdict import Status, Verdict

TITLES = {"01_mse": "Lesson 1: Measuring error", "02_chain_rule": "Lesson 2: The chain rule"}
TITLE = TITLES["01_mse"]


def mark(name, status, points, score=None, written=False, comment="", section="", **texts):
    """`score` is a marker's where the status is MARKED, and otherwise a share from the tests."""
    is_marked = status is Status.MARKED
    task = TaskInfo(name, name, points, written, section, texts.pop("question", ""))
    manual = ManualMark("", "", name, "", "", points, score if is_marked else None, None, comment)
    share = score / points if score and not is_marked else None
    verdict = Verdict(Status.NEEDS_REVIEW if is_marked else status, share=share, **texts)
    return Mark(task, verdict, manual if is_marked or comment else None)


def passed(exercise="mse", **fields):
    return mark(exercise, Status.PASSED, 1, **fields)


def failed(exercise="mse", **fields):
    return mark(exercise, Status.FAILED, 1, **fields)


def unmarked(exercise="why_square", **fields):
    return mark(exercise, Status.NEEDS_REVIEW, 2, written=True, **fields)


def submission(*marks, student="s1", lesson="01_mse", missing=False, filename="a.ipynb", **fields):
    """`student` is a label, or an account."""
    account = Account(student, student, id=student) if isinstance(student, str) else student
    person = Person(account.id, account.label, account.name, account.lms_id, (account,))
    upload = None if missing else Upload(account, filename)
    return Submission(person, lesson, list(marks), account, upload, **fields)


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def words(html, selector="main"):
    return " ".join(" ".join(tag.get_text() for tag in parsed(html).select(selector)).split())
