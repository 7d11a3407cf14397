"""The one result type, from a check to the feedback page."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not_attempted"
    TIMED_OUT = "timed_out"
    CRASHED = "crashed"
    NEEDS_REVIEW = "needs_review"
    MARKED = "marked"
    UNREADABLE = "unreadable"
    COURSE_ERROR = "course_error"


@dataclass(frozen=True, slots=True)
class Verdict:
    """Its texts are plain Unicode with `code` in backticks, to suit pages and terminals alike."""

    status: Status
    message: str = ""  # what was seen
    advice: str = ""  # what to do about it
    mistake: str = ""  # the id of a recognised cause
    printed: str = ""  # the student's own debugging output
    answer: str = ""  # the student's own code or Markdown, where it was read from a file
    share: float | None = None  # of the points, where a test gives only part of them
    output: Sequence[Sequence[str]] = ()  # for a marker: MIME types, each with its text or base64


class CalmError(Exception):
    """An exception that IPython shows as its message alone.

    A traceback would quote the cell, hidden tests included.
    """

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class CheckFailed(CalmError, AssertionError):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__(f"{verdict.advice}\n{verdict.message}".strip())
        self.verdict = verdict
