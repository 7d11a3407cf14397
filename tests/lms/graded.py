"""Stored marks for made-up students, without grading a notebook."""

from linreg_grader.lms import recognise
from linreg_grader.model import Mark, Student, Submission
from linreg_helpers.verdict import Status

from .downloads import HandIn, download_files


def students_of(lms, persons, week=1):
    """Each person as intake would store them, with the `return_as` of their file."""
    files = download_files(lms, [HandIn(p, {"01_mse.ipynb": b""}) for p in persons], week)
    senders = [sender for sender in recognise(list(files)).values() if sender.filename]
    return {
        person: (
            Student(sender.key, sender.label, sender.name, lms, sender.lms_id),
            sender.return_as,
        )
        for person, sender in zip(persons, senders, strict=True)
    }


def submission(who, code, written=1.0, lesson="01_mse", **fields):
    """A lesson of 4 points: 3 for code and 1 for a written answer. None is undecided."""
    student, return_as = who if isinstance(who, tuple) else (who, "")
    marks = [
        Mark("mse", Status.UNREADABLE if code is None else Status.PASSED, 3, code),
        Mark("why", Status.NEEDS_REVIEW if written is None else Status.MARKED, 1, written, True),
    ]
    return Submission(student, lesson, marks, return_as=return_as, **fields)
