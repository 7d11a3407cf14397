"""Stored marks for made-up students, without grading a notebook."""

from dataclasses import replace

from linreg_grader.lms import recognise
from linreg_grader.lms.base import Clues
from linreg_grader.model import Account
from linreg_helpers.verdict import Status
from tests import made_up
from tests.lms.downloads import HandIn, download_files


def account(id_, label, name="", lms="", lms_id=""):
    return Account(id_, label, name, lms, lms_id, id=id_)


def students_of(lms, persons, week=1):
    """Each person's account, with the `return_as` of their file."""
    files = download_files(lms, [HandIn(p, {"01_mse.ipynb": b""}) for p in persons], week)
    uploads = [upload for upload in recognise(list(files), Clues()).values() if upload.filename]
    return {
        person: (replace(upload.account, id=upload.account.key), upload.return_as)
        for person, upload in zip(persons, uploads, strict=True)
    }


def submission(who, code, written=1.0, lesson="01_mse", **fields):
    """A lesson of 4 points: 3 for code and 1 for a written answer. None is undecided."""
    student, return_as = who if isinstance(who, tuple) else (who, "")
    coded = Status.UNREADABLE if code is None else Status.PASSED if code else Status.FAILED
    read = Status.NEEDS_REVIEW if written is None else Status.MARKED
    read = Status.NOT_ATTEMPTED if fields.get("missing") else read
    marks = made_up.mark("mse", coded, 3, code), made_up.mark("why", read, 1, written, True)
    return made_up.submission(*marks, student=student, lesson=lesson, return_as=return_as, **fields)


def by_person(submissions, lessons):
    """As `Results.by_person` gives them: with a blank for each lesson that a person lacks."""
    people = {}
    for one in submissions:
        people.setdefault(one.person, {})[one.lesson] = one
    for own in people.values():
        blank = submission(next(iter(own.values())).account, 0, 0, missing=True)
        yield [own.get(name) or replace(blank, lesson=name, account=None) for name in lessons]
