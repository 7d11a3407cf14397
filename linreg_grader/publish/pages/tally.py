"""What the report remembers of one lesson: counts, whatever the size of the class."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, count
from typing import NamedTuple

from linreg_grader.marks import Mark, Submission
from linreg_grader.model import Person
from linreg_grader.publish.pages.wording import number
from linreg_helpers.verdict import Status

MAX_BARS = 16
MAX_ROSTER = 1_000
MAX_VARIANTS = 20


class Bar(NamedTuple):
    start: int
    scores: str  # the range it covers, in words
    students: int


class RosterRow(NamedTuple):
    person: Person
    score: float
    remark: str


@dataclass(slots=True)
class MistakeTally:
    """One mistake may have several variants, each with advice of its own."""

    students: int = 0
    variants: dict[str, tuple[int, Mark]] = field(default_factory=dict)  # by advice

    def add(self, mark: Mark) -> None:
        self.students += 1
        students, example = self.variants.get(mark.verdict.advice, (0, mark))
        self.variants[mark.verdict.advice] = students + 1, min(example, mark, key=_shortest_first)
        if len(self.variants) > MAX_VARIANTS:
            # Advice can quote a student's own names. Dropping the longest is the same in any order.
            del self.variants[max(self.variants, key=lambda advice: (len(advice), advice))]

    @property
    def example(self) -> Mark:
        """The shortest answer of the commonest variant."""
        return min(self.variants.values(), key=lambda v: (-v[0], _shortest_first(v[1])))[1]


@dataclass(slots=True)
class ExerciseTally:
    name: str
    written: bool
    max_score: float
    passed: int = 0
    wrong: int = 0
    not_attempted: int = 0
    waiting: int = 0
    earned: float = 0.0
    course_errors: int = 0
    course_error: str = ""
    is_live: bool = False

    @property
    def attempted(self) -> int:
        return self.passed + self.wrong

    @property
    def decided(self) -> int:
        return self.attempted + self.not_attempted

    def add(self, mark: Mark) -> None:
        if mark.verdict.status is Status.COURSE_ERROR:
            self.course_errors += 1
            self.course_error = self.course_error or mark.verdict.message
        elif mark.verdict.status is Status.NEEDS_REVIEW:
            self.waiting += mark.score is None  # a task worth 0 points needs no mark
        elif mark.verdict.status is Status.NOT_ATTEMPTED:
            self.not_attempted += 1
        elif mark.score is not None:
            self.earned += mark.score
            full_marks = mark.verdict.status is Status.MARKED and mark.score >= mark.task.points
            if mark.verdict.status is Status.PASSED or full_marks:
                self.passed += 1
            else:
                self.wrong += 1


@dataclass(slots=True)
class LessonTally:
    name: str
    title: str
    max_score: float = 0.0
    scores: Counter[float] = field(default_factory=Counter)
    provisional: int = 0
    late: int = 0
    missing: int = 0
    unreadable: int = 0
    exercises: dict[str, ExerciseTally] = field(default_factory=dict)
    mistakes: dict[tuple[str, str], MistakeTally] = field(default_factory=dict)
    unnamed_mistakes: int = 0
    roster: list[RosterRow] = field(default_factory=list)  # emptied past MAX_ROSTER

    def add(self, submission: Submission) -> None:
        marks = submission.marks
        own = submission.total
        provisional = bool(own.undecided)
        self.max_score = max(self.max_score, own.max_score)
        if submission.is_missing:
            self.missing += 1
            remark = "missing"
        elif marks and all(mark.verdict.status is Status.UNREADABLE for mark in marks):
            self.unreadable += 1
            remark = "unreadable"
        else:
            self.scores[round(own.score, 2)] += 1
            self.provisional += provisional
            remark = "so far" if provisional else ""
            self.late += bool(submission.days_late or submission.flagged_late)
            for mark in marks:
                self._add_mark(mark)
        if self.graded + self.missing + self.unreadable <= MAX_ROSTER:
            self.roster.append(RosterRow(submission.person, own.score, remark))
        else:
            self.roster.clear()

    def _add_mark(self, mark: Mark) -> None:
        if mark.task.name not in self.exercises:
            self.exercises[mark.task.name] = ExerciseTally(
                mark.task.name, mark.task.written, mark.task.points, is_live=mark.task.live
            )
        self.exercises[mark.task.name].add(mark)
        if mark.verdict.status not in (Status.FAILED, Status.TIMED_OUT, Status.CRASHED):
            return
        if mark.verdict.status is Status.FAILED and not mark.verdict.mistake:
            self.unnamed_mistakes += 1
            return
        key = (mark.task.name, mark.verdict.mistake or mark.verdict.status.value)
        self.mistakes.setdefault(key, MistakeTally()).add(mark)

    @property
    def graded(self) -> int:
        return self.scores.total()

    @property
    def mean(self) -> float:
        return sum(score * students for score, students in self.scores.items()) / self.graded

    @property
    def median(self) -> float:
        scores = sorted(self.scores)
        up_to = list(accumulate(self.scores[score] for score in scores))
        middle = ((self.graded - 1) // 2, self.graded // 2)
        return sum(scores[bisect_right(up_to, rank)] for rank in middle) / 2

    @property
    def commonest_mistakes(self) -> list[MistakeTally]:
        ranked = sorted(self.mistakes.items(), key=lambda item: (-item[1].students, item[0]))
        return [tally for _, tally in ranked]

    @property
    def histogram(self) -> list[Bar]:
        """Bars a whole number of marks wide: tenths of the maximum would leave false gaps."""
        top = max([self.max_score, *self.scores])  # extra credit can pass the maximum
        widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
        width: int = next(width for width in widths if top / width < MAX_BARS)
        students: Counter[int] = Counter()
        for score, tied in self.scores.items():
            students[max(int(score // width), 0) * width] += tied
        whole = width == 1 and all(score == int(score) for score in self.scores)

        def covers(start: int) -> str:
            if whole or start == top:
                return str(start)
            if start + width > top:
                return f"{start} to {number(top)}"
            return f"{start} to under {start + width}"

        return [
            Bar(start, covers(start), students[start]) for start in range(0, int(top) + 1, width)
        ]


def _shortest_first(mark: Mark) -> tuple[bool, int, str, str]:
    """The shortest code comes first, whatever order the notebooks were graded in."""
    return (
        not mark.verdict.answer,
        len(mark.verdict.answer),
        mark.verdict.answer,
        mark.verdict.advice,
    )
