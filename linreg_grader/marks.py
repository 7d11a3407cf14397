"""Marks as every sheet and page sees them, and the one function that adds them up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from linreg_grader.model import Account, ManualMark, Person, TaskInfo, Upload
from linreg_helpers.verdict import Status, Verdict

_UNDECIDED = (Status.NEEDS_REVIEW, Status.UNREADABLE, Status.COURSE_ERROR)
_FAULTS = (Status.FAILED, Status.TIMED_OUT, Status.CRASHED)


@dataclass(frozen=True, slots=True)
class Mark:
    """One task of one person: what the tests found, and what a marker gave."""

    task: TaskInfo
    tested: Verdict
    manual: ManualMark | None = None
    # Every manual mark for the task, oldest first, including those for earlier answers.
    history: Sequence[ManualMark] = field(default=(), compare=False, repr=False)

    @property
    def auto_score(self) -> float | None:
        if self.task.points and self.tested.status in _UNDECIDED:
            return None
        share = self.tested.share
        return self.task.points * (self.tested.status is Status.PASSED if share is None else share)

    @property
    def manual_score(self) -> float | None:
        return self._rescaled(self.manual.score if self.manual else None)

    @property
    def extra_credit(self) -> float | None:
        return self._rescaled(self.manual.extra_credit if self.manual else None)

    @property
    def score(self) -> float | None:
        """None until a person has decided."""
        base = self.auto_score if self.manual_score is None else self.manual_score
        return None if base is None else base + (self.extra_credit or 0.0)

    @property
    def comment(self) -> str:
        return self.manual.comment if self.manual else ""

    @property
    def verdict(self) -> Verdict:
        """What to show. The tests' complaint stays only while the marker leaves points off."""
        if (score := self.manual_score) is None:
            return self.tested
        if self.tested.status in _FAULTS and score < self.task.points:
            return replace(self.tested, status=Status.MARKED)
        return Verdict(Status.MARKED, answer=self.tested.answer)

    @property
    def marked_answer(self) -> str | None:
        """What a manual mark is tied to besides the file. None if there is no text to compare."""
        if self.tested.answer and self.tested.output:  # the same code can draw another figure
            return f"{self.tested.answer}\n{sha256(ascii(self.tested.output).encode()).hexdigest()}"
        return self.tested.answer or (None if self.tested.status in _UNDECIDED else "")

    def _rescaled(self, score: float | None) -> float | None:
        if score is None or not self.manual or not self.task.points:
            return None
        return score * self.task.points / (self.manual.max_score or self.task.points)


class Total(NamedTuple):
    earned: float
    penalty: float
    max_score: float
    undecided: list[Mark]  # while there are any, the score is a lower bound
    has_score: bool  # False if all that was handed in waits for a person

    @property
    def score(self) -> float:
        return round(self.earned - self.penalty, 6)


@dataclass(slots=True)
class Submission:
    """One lesson of one person, whether or not they handed it in."""

    person: Person
    lesson: str
    marks: list[Mark]
    account: Account | None = None  # None if they handed in nothing for the assignment
    upload: Upload | None = None  # the file that counts
    repairs: list[str] = field(default_factory=list)  # shown to the student
    attention: list[str] = field(default_factory=list)  # for the instructor alone
    return_as: str = ""
    time: datetime | None = None
    due: datetime | None = None  # their own, with any extension
    flagged_late: bool = False
    days_late: int = 0
    penalty_rate: float = 0.0  # the share of the earned marks that lateness costs

    @property
    def is_absent(self) -> bool:
        return self.account is None

    @property
    def is_missing(self) -> bool:
        """No file stands for it, and no marker has given it a score."""
        return self.upload is None and all(mark.manual_score is None for mark in self.marks)

    @property
    def total(self) -> Total:
        return total([self])

    def manual_mark(self, mark: Mark, score: float, comment: str, marker: str) -> ManualMark:
        """What to store for a marker's verdict on one of its marks. `score` is the whole score."""
        assert self.account is not None
        is_kept = mark.manual_score is not None and score == mark.score
        return ManualMark(
            self.account.key,
            self.lesson,
            mark.task.name,
            sha=self.upload.sha if self.upload else "",
            answer=mark.marked_answer,
            max_score=mark.task.points,
            score=mark.manual_score if is_kept else score,
            extra_credit=mark.extra_credit if is_kept or mark.manual_score is None else None,
            comment=comment,
            marker=marker,
            time=datetime.now().replace(microsecond=0),
        )


def total(submissions: Iterable[Submission], autograded_only: bool = False) -> Total:
    """Every total in every output comes from here."""
    earned = penalty = max_score = 0.0
    undecided: list[Mark] = []
    any_decided = False
    for submission in submissions:
        for mark in submission.marks:
            if autograded_only and mark.task.written:
                continue
            max_score += mark.task.points
            if (score := mark.score) is None:
                undecided.append(mark)
            else:
                earned += score
                penalty += score * submission.penalty_rate
                any_decided |= not submission.is_absent
    return Total(earned, penalty, max_score, undecided, any_decided or not undecided)


class MarkChange(NamedTuple):
    student: str
    lesson: str
    exercise: str
    before: float | None
    after: float | None
