"""The page that one student gets back for one lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from linreg_grader.markdown.safe import pasted_pictures
from linreg_grader.marks import Mark, Submission
from linreg_grader.publish.pages.render import render
from linreg_helpers.notebook.saved import SavedCell
from linreg_helpers.verdict import Status


class _Wording(NamedTuple):
    words: str
    sign: str
    tone: str
    explanation: str = ""  # shown where the mark has no message of its own


_WORDINGS = {
    Status.PASSED: _Wording("Passed", "✓", "good"),
    Status.FAILED: _Wording("Not right yet", "✗", "bad"),
    Status.NOT_ATTEMPTED: _Wording("Not attempted", "○", "idle"),
    Status.TIMED_OUT: _Wording(
        "Ran out of time", "✗", "bad", "Your code did not finish. Look for a loop that never ends."
    ),
    Status.CRASHED: _Wording(
        "Crashed", "✗", "bad", "Python stopped while it was running your code."
    ),
    Status.NEEDS_REVIEW: _Wording("Waiting for a marker", "…", "wait"),
    Status.MARKED: _Wording("Marked", "✎", "info"),
    Status.UNREADABLE: _Wording(
        "Could not be read", "…", "wait", "Your instructor will decide this mark."
    ),
    Status.COURSE_ERROR: _Wording(
        "Not graded yet",
        "…",
        "wait",
        "The course's test for this exercise is at fault, not your answer. "
        "Your instructor will decide this mark.",
    ),
}


def feedback_page(submission: Submission, title: str, cells: Sequence[SavedCell] = ()) -> str:
    """A self-contained page, with nothing that is for the instructor alone.

    `cells` are the student's, and are needed only for pasted pictures.
    """
    marks = submission.marks
    statuses = {mark.verdict.status for mark in marks}
    unreadable = statuses - {Status.MARKED} == {Status.UNREADABLE}
    if submission.upload is None or unreadable:
        # One notice covers the exercises, except those that a person has had a say on.
        marks = [mark for mark in marks if mark.comment or mark.manual_score is not None]
    return render(
        "feedback",
        title=title,
        submission=submission,
        total=submission.total,
        unreadable=unreadable,
        is_partly_marked=Status.MARKED in statuses,
        exercises=[(mark, _WORDINGS[mark.verdict.status], _message(mark)) for mark in marks],
        pictures=lambda mark: pasted_pictures(cells, mark.tested.answer),
    )


def _message(mark: Mark) -> str:
    verdict = mark.verdict
    explanation = _WORDINGS[verdict.status].explanation
    # A broken test's own message is for the instructor, and may quote the test.
    return explanation if verdict.status is Status.COURSE_ERROR else verdict.message or explanation
