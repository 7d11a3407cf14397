"""Each marker's count and mean for each written question, to show who is harsh or lenient."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from linreg_grader.marks import Submission
from linreg_grader.model import TaskInfo


class MarkerRow(NamedTuple):
    marker: str
    marked: int  # students
    mean: float


class MarkerTally:
    def __init__(self) -> None:
        self._scores: dict[tuple[str, TaskInfo], dict[str, list[float]]] = {}

    def add(self, submission: Submission) -> None:
        for mark in submission.marks:
            if mark.task.written and mark.manual and (score := mark.manual_score) is not None:
                by_marker = self._scores.setdefault(
                    (submission.lesson, mark.task), defaultdict(list)
                )
                by_marker[mark.manual.marker].append(score)

    def questions(self) -> Iterator[tuple[str, TaskInfo, list[MarkerRow]]]:
        for lesson, task in sorted(self._scores, key=lambda question: question[0]):
            scores = sorted(self._scores[lesson, task].items())
            yield (
                lesson,
                task,
                [MarkerRow(name, len(own), sum(own) / len(own)) for name, own in scores],
            )
