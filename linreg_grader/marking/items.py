"""Sort a class's work into piles of items. An item is what a marker gives one mark."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from linreg_grader.marks import Mark, Submission
from linreg_grader.model import ManualMark, Person
from linreg_grader.similarity.order import similar_together
from linreg_helpers.verdict import Status

WHOLE_LESSON = ""  # in place of a task's name


class Given(NamedTuple):
    """What a person has entered for an item."""

    score: float | None = None
    comment: str = ""
    ticked: tuple[int, ...] = ()

    def is_same(self, other: "Given") -> bool:
        if self.score is None or other.score is None:
            return self[:2] == other[:2]
        return abs(self.score - other.score) < 1e-6 and self.comment == other.comment


@dataclass
class Item:
    """One answer, with everyone who gave it. For a lesson with no notebook, all of its tasks."""

    submission: Submission  # the first of them, with only the marks that this item decides
    task: str
    people: list[Person]

    @classmethod
    def of(cls, submission: Submission, task: str) -> "Item":
        marks = [mark for mark in submission.marks if task in (mark.task.name, WHOLE_LESSON)]
        return cls(replace(submission, marks=marks), task, [submission.person])

    @property
    def marks(self) -> list[Mark]:
        return self.submission.marks

    @property
    def points(self) -> float:
        return sum(mark.task.points for mark in self.marks)

    @property
    def stamp(self) -> str:
        """Changes with the answer, and with what it is marked out of."""
        return digest(*(answer_stamp(self.submission, mark) for mark in self.marks), self.points)

    @property
    def id(self) -> str:
        return digest(self.submission.lesson, self.task, self.people[0].id, self.stamp)

    @property
    def given(self) -> Given:
        scores = [mark.manual_score for mark in self.marks if mark.task.points]
        known = [score for score in scores if score is not None]
        first = self.marks[0]
        return Given(
            round(sum(known), 6) if known and known == scores else None,
            first.comment,
            first.manual.ticked if first.manual else (),
        )

    def manual_marks(self, given: Given, marker: str) -> Iterator[ManualMark]:
        """A mark for the whole lesson is shared out by points, and its comment comes first."""
        for mark in self.marks:
            score = None
            if given.score is not None and self.points:
                score = round(given.score * mark.task.points / self.points, 9)
            # `manual_mark` keeps extra credit from Formgrader if the whole score is unchanged.
            whole = mark.score if score == mark.manual_score else score
            comment = given.comment if mark is self.marks[0] else mark.comment
            manual = self.submission.manual_mark(mark, whole or 0.0, comment, marker)
            yield replace(manual, score=score, ticked=given.ticked)


def answer_stamp(submission: Submission, mark: Mark) -> str:
    """Equal for identical answers. Where the text is not the whole answer, it names the file."""
    text = mark.marked_answer
    if text is not None and "attachment:" not in text:
        return text
    upload = submission.upload
    return f"{text}\0{upload and (upload.sha or upload.identity)}"


def piles(submissions: Iterable[Submission]) -> dict[tuple[str, str], list[Item]]:
    """All that needs a person or once did, by lesson and task. Blank answers are left out."""
    found: dict[tuple[str, str], dict[object, Item]] = defaultdict(dict)
    for submission in submissions:
        for item in own_items(submission):
            mark = item.marks[0]
            if item.points and any(one.auto_score is None for one in item.marks):
                # A team shares one answer. Others are marked together if all that is shown agrees.
                owner = None if mark.tested.answer else submission.account
                key = item.stamp, item.given, owner
                first = found[submission.lesson, item.task].setdefault(key, item)
                if first is not item:
                    first.people.append(submission.person)
    return {
        place: _in_order(found[place].values())
        for place in sorted(found, key=lambda place: (place[0], not _is_written(found[place])))
    }


def own_items(submission: Submission) -> list[Item]:
    if submission.is_absent or not submission.marks:
        return []
    is_unreadable = all(mark.tested.status is Status.UNREADABLE for mark in submission.marks)
    if submission.upload is None or is_unreadable:
        return [Item.of(submission, WHOLE_LESSON)]
    return [Item.of(submission, mark.task.name) for mark in submission.marks]


def digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _in_order(items: Iterable[Item]) -> list[Item]:
    # The alphabet would give names away.
    shuffled = sorted(items, key=lambda item: item.id)
    return [shuffled[at] for at in similar_together([i.marks[0].tested.answer for i in shuffled])]


def _is_written(items: dict[object, Item]) -> bool:
    first = next(iter(items.values()))
    return first.task != WHOLE_LESSON and first.marks[0].task.written
