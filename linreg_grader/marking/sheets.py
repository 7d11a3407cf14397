"""Distribute written answers to a team of markers as CSV sheets."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_grader.marking.items import answer_stamp
from linreg_grader.marks import Mark, Submission
from linreg_grader.model import Person
from linreg_grader.tables import (
    write_csv,
)
from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically
from linreg_helpers.verdict import Status

COLUMNS = ("student", "lesson", "exercise", "answer", "rubric", "max_score", "score", "comment")
# A spreadsheet turns the id 007 into 7 and the answer 1/2 into a date. This column, which it
# leaves alone, says whose answer a row held and what it said.
CHECKSUM = "seal"
# The marking page adds these: who marked, and which lines of the rubric they ticked.
PAGE_COLUMNS = ("marker", "ticked")
MAX_MARKERS = 200
MAX_CELL = 30_000  # Excel spills a cell of over 32,767 characters into the next rows


@dataclass(frozen=True, slots=True)
class SheetAnswer:
    submission: Submission  # without its marks
    mark: Mark

    @property
    def student(self) -> Person:
        return self.submission.person

    @property
    def with_mark(self) -> Submission:
        return replace(self.submission, marks=[self.mark])

    @property
    def question(self) -> tuple[str, str]:
        return self.submission.lesson, self.mark.task.name

    @property
    def places(self) -> list[str]:
        """Valid first halves of the checksum, one for each of their ids. The first is written."""
        ids = [self.student.id, *(account.id for account in self.student.accounts)]
        return ["s" + _digest("\0".join((id_, *self.question))) for id_ in dict.fromkeys(ids)]

    @property
    def digests(self) -> list[str]:
        """Valid second halves. The first covers pasted pictures; older sheets have the other."""
        return [_digest(answer_stamp(self.submission, self.mark)), _digest(self.mark.tested.answer)]

    @property
    def checksum(self) -> str:
        return f"{self.places[0]}-{self.digests[0]}"

    @property
    def shown(self) -> str:
        text = self.mark.tested.answer
        cut = "\n[Cut short here. The student's own file has the rest.]"
        return text if len(text) <= MAX_CELL else text[:MAX_CELL] + cut


def distribute(
    submissions: Iterable[Submission],
    rubrics: Mapping[tuple[str, str], str],
    folder: Path,
    markers: int,
    page: Callable[[str, Sequence[SheetAnswer]], str] | None = None,
) -> list[str]:
    """Write the unmarked written answers into a sheet per marker. Returns the lines to print.

    `page` makes the HTML that goes beside a sheet, from the sheet's name and its answers.
    """
    if not 1 <= markers <= MAX_MARKERS:
        raise LinregError(f"--markers must be from 1 to {MAX_MARKERS}, not {markers}.")
    if earlier := sorted([*folder.glob("marker_*.csv"), *folder.glob("marker_*.html")]):
        raise LinregError(
            f"{earlier[0]} already exists and may hold a marker's work. Name a new folder."
        )
    questions: dict[tuple[str, str], list[SheetAnswer]] = defaultdict(list)
    # A team's members share one answer.
    shared = {(a.submission.account, a.question): a for a in written_answers(submissions)}
    for answer in shared.values():
        if answer.mark.tested.status is Status.NEEDS_REVIEW and answer.mark.score is None:
            questions[answer.question].append(answer)
    if not questions:
        return ["No written answer waits for a mark, so no sheet was written."]

    lines = []
    piles = _share([_identical_together(answers) for answers in questions.values()], markers)
    paths = [folder / f"marker_{number}.csv" for number in range(1, len(piles) + 1)]
    try:
        for path, pile in zip(paths, piles, strict=True):
            rows = (_row(answer, rubrics.get(answer.question, "")) for answer in pile)
            write_csv(path, (*COLUMNS, CHECKSUM), rows, bom=True)
            if page:
                write_atomically(path.with_suffix(".html"), page(path.name, pile).encode())
            held = ", ".join(dict.fromkeys(" ".join(answer.question) for answer in pile))
            lines.append(f"{path}: {len(pile)} to mark ({held})")
    except OSError as error:
        # Half a set would stand in the way of the next try.
        for path in filter(Path.exists, [*paths, *(one.with_suffix(".html") for one in paths)]):
            path.unlink()
        raise LinregError(f"Cannot write to {folder}: {error.strerror}.") from None
    if len(piles) < markers:
        lines.append(f"There are too few answers for {markers} sheets.")
    if page:
        lines.append("Send each marker the .html file beside their sheet. It saves the CSV.")
    return lines


def written_answers(submissions: Iterable[Submission]) -> list[SheetAnswer]:
    return [
        SheetAnswer(replace(submission, marks=[]), mark)
        for submission in submissions
        for mark in submission.marks
        if mark.task.written
    ]


def _identical_together(answers: Sequence[SheetAnswer]) -> list[SheetAnswer]:
    """Merely similar answers are not grouped, so that each marker gets a fair sample."""
    groups = defaultdict(list)
    for answer in answers:
        groups[answer.digests[0]].append(answer)
    return [answer for group in groups.values() for answer in group]


def _share(questions: list[list[SheetAnswer]], markers: int) -> list[list[SheetAnswer]]:
    """Piles that differ by one answer at most. Only a question that fits in no pile is split."""
    each, extra = divmod(sum(map(len, questions)), markers)
    sizes = [each + (marker < extra) for marker in range(markers)]
    piles: list[list[SheetAnswer]] = [[] for _ in sizes]
    split: list[SheetAnswer] = []
    for answers in sorted(questions, key=len, reverse=True):
        roomiest = max(range(markers), key=lambda marker: sizes[marker] - len(piles[marker]))
        if len(piles[roomiest]) + len(answers) <= sizes[roomiest]:
            piles[roomiest] += answers
        else:
            split += answers
    for pile, size in zip(piles, sizes, strict=True):
        room = size - len(pile)
        pile += split[:room]
        del split[:room]
    return [pile for pile in piles if pile]


def _row(answer: SheetAnswer, rubric: str) -> list[object]:
    mark = answer.mark
    shown = [answer.student.label, *answer.question, answer.shown, rubric]
    return [*shown, mark.task.points, None, mark.comment, answer.checksum]


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()
