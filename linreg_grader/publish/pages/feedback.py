"""The page that one student gets back for one lesson."""

from typing import NamedTuple

from linreg_grader.model import Mark, Submission
from linreg_grader.publish.pages.render import render
from linreg_helpers.verdict import Status


class _Verdict(NamedTuple):
    words: str
    sign: str
    tone: str
    explanation: str = ""  # shown where the mark has no message of its own


_VERDICTS = {
    Status.PASSED: _Verdict("Passed", "✓", "good"),
    Status.FAILED: _Verdict("Not right yet", "✗", "bad"),
    Status.NOT_ATTEMPTED: _Verdict("Not attempted", "○", "idle"),
    Status.TIMED_OUT: _Verdict(
        "Ran out of time", "✗", "bad", "Your code did not finish. Look for a loop that never ends."
    ),
    Status.CRASHED: _Verdict(
        "Crashed", "✗", "bad", "Python stopped while it was running your code."
    ),
    Status.NEEDS_REVIEW: _Verdict("Waiting for a marker", "…", "wait"),
    Status.MARKED: _Verdict("Marked", "✎", "info"),
    Status.UNREADABLE: _Verdict(
        "Could not be read", "…", "wait", "Your instructor will decide this mark."
    ),
    Status.COURSE_ERROR: _Verdict(
        "Not graded yet",
        "…",
        "wait",
        "The course's test for this exercise is at fault, not your answer. "
        "Your instructor will decide this mark.",
    ),
}


def feedback_page(submission: Submission, title: str) -> str:
    """A self-contained HTML page. It holds nothing that is meant for the instructor alone."""
    marks = submission.marks
    unreadable = {mark.status for mark in marks} - {Status.MARKED} == {Status.UNREADABLE}
    if submission.missing or unreadable:
        # One notice covers the exercises, except those that a person has had a say on.
        marks = [mark for mark in marks if mark.comment or mark.score]
    return render(
        "feedback",
        title=title,
        submission=submission,
        unreadable=unreadable,
        exercises=[(mark, _VERDICTS[mark.status], _message(mark)) for mark in marks],
    )


def _message(mark: Mark) -> str:
    explanation = _VERDICTS[mark.status].explanation
    # A broken test's own message is for the instructor, and may quote the test.
    return explanation if mark.status is Status.COURSE_ERROR else mark.message or explanation
