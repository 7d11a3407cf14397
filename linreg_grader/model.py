"""Students and their marks, as every sheet and page sees them."""

from dataclasses import dataclass, field
from datetime import datetime

from linreg_helpers.verdict import Status


@dataclass(frozen=True, slots=True)
class Student:
    id: str  # nbgrader's student id and the folder's name: safe in any path, page or sheet
    label: str  # the `student` column: the folder's or file's name, or one made from the LMS's
    name: str = ""  # as the LMS spells it
    lms: str = ""  # "canvas", "moodle", "blackboard", "brightspace", or empty
    lms_id: str = ""


@dataclass(slots=True)
class Mark:
    """One exercise of one student."""

    exercise: str
    status: Status
    max_score: float
    score: float | None  # None until a person has decided
    written: bool = False
    answer: str = ""  # the student's own code or Markdown
    mistake: str = ""  # the id of a recognised cause
    message: str = ""  # what was seen: plain text, with `code` in backticks
    advice: str = ""  # what to do about it, in the same form
    section: str = ""  # the heading to reread
    comment: str = ""  # the marker's


@dataclass(slots=True)
class Submission:
    """One lesson of one student."""

    student: Student
    lesson: str
    marks: list[Mark]
    filename: str = ""  # as handed in
    missing: bool = False  # the student handed in other files for the assignment, but not this
    repairs: list[str] = field(default_factory=list)  # shown to the student
    attention: list[str] = field(default_factory=list)  # for the instructor alone
    return_as: str = ""  # what the LMS needs to know to take a feedback file back
    time: datetime | None = None  # on the LMS's clock
    flagged_late: bool = False  # the LMS says so, with no time
    days_late: int = 0
    penalty_rate: float = 0.0  # the share of the earned marks that lateness costs, 0 to 1

    @property
    def earned(self) -> float:
        return sum(mark.score or 0.0 for mark in self.marks)

    @property
    def penalty(self) -> float:
        return self.earned * self.penalty_rate

    @property
    def score(self) -> float:
        return self.earned - self.penalty

    @property
    def max_score(self) -> float:
        return sum(mark.max_score for mark in self.marks)

    @property
    def undecided(self) -> list[Mark]:
        """The marks that wait for a person. While there are any, `score` is a lower bound."""
        return [mark for mark in self.marks if mark.score is None]


@dataclass(frozen=True, slots=True)
class Move:
    """A mark that a run has changed."""

    student: str
    lesson: str
    exercise: str
    before: float | None
    after: float | None
