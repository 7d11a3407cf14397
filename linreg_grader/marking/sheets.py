"""Distribute written answers to a team of markers as CSV sheets, and read their marks back."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_grader.marking.items import answer_stamp
from linreg_grader.marks import Mark, Submission
from linreg_grader.model import ManualMark, Person
from linreg_grader.names import Directory, fold, loose_id
from linreg_grader.tables import (
    Row,
    Table,
    format_number,
    from_text,
    parse_number,
    read_table,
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
_NUMBER_OR_DATE = re.compile(
    r"[\d .,:/+-]*(e|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)?[\d .,:/+-]*", re.I
)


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
        """The first half of its checksum: as written today, and under the person's other ids."""
        ids = [self.student.id, *(account.id for account in self.student.accounts)]
        return ["s" + _digest("\0".join((id_, *self.question))) for id_ in dict.fromkeys(ids)]

    @property
    def digests(self) -> list[str]:
        """The second half: as written today, which covers pasted pictures, and of the text."""
        return [_digest(answer_stamp(self.submission, self.mark)), _digest(self.mark.tested.answer)]

    @property
    def checksum(self) -> str:
        return f"{self.places[0]}-{self.digests[0]}"

    @property
    def shown(self) -> str:
        text = self.mark.tested.answer
        cut = "\n[Cut short here. The student's own file has the rest.]"
        return text if len(text) <= MAX_CELL else text[:MAX_CELL] + cut


class _Refused(Exception):
    """Why one row of a sheet is not stored."""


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
    shared = {(a.submission.account, a.question): a for a in _written_answers(submissions)}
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


def read_marks(
    sheet: Path,
    submissions: Iterable[Submission],
    marker: str | None = None,
    overwrite: bool = False,
) -> tuple[list[ManualMark], list[str]]:
    """The sheet's marks that are not stored yet, and a line for each row that cannot be."""
    table = read_table(sheet, ("student", "lesson", "exercise", "score"))
    reader = _SheetReader(table, _written_answers(submissions), overwrite)
    refused: dict[int, str] = {}
    given: dict[str, dict[int, tuple[float, str]]] = defaultdict(dict)
    stored: dict[str, tuple[SheetAnswer, Row]] = {}
    for row in table.rows:
        if not reader.cell(row, "score"):
            continue
        try:
            answer = reader.answer(row)
            given[answer.places[0]][row.number] = reader.mark(row, answer)
            stored[answer.places[0]] = answer, row
        except _Refused as cause:
            refused[row.number] = f"({reader.cell(row, 'student')}): {cause}."

    marks = []
    for place, by_row in given.items():
        (score, comment), *others = set(by_row.values())
        answer, row = stored[place]
        if others:
            rows = ", ".join(map(str, by_row))
            refused |= dict.fromkeys(by_row, f"is one of rows {rows}, which differ on one answer.")
        elif (score, comment) != (answer.mark.score, answer.mark.comment):
            name = marker or reader.cell(row, "marker") or sheet.name
            mark = answer.submission.manual_mark(answer.mark, score, comment, name)
            ticked = re.findall(r"\b[0-9]{1,3}\b", reader.cell(row, "ticked"))
            marks.append(replace(mark, ticked=tuple(map(int, ticked))))
    return marks, [f"{sheet.name}, row {number} {refused[number]}" for number in sorted(refused)]


class _SheetReader:
    def __init__(self, table: Table, answers: Sequence[SheetAnswer], overwrite: bool) -> None:
        self._table, self._overwrite = table, overwrite
        self._columns = {name: table.column(name) for name in (*COLUMNS, CHECKSUM, *PAGE_COLUMNS)}
        self._directory = Directory({answer.student for answer in answers})
        self._by_place = {place: answer for answer in answers for place in answer.places}
        self._by_name = {(a.student.id, *map(fold, a.question)): a for a in answers}

    def cell(self, row: Row, name: str) -> str:
        return from_text(row[self._columns[name]])

    def answer(self, row: Row) -> SheetAnswer:
        if self._table.overflows(row):
            raise _Refused("it has more cells than the header; put quotes around 0,5 or a comment")
        checksum = self.cell(row, CHECKSUM).lower()
        answer = self._by_checksum(row, checksum) if checksum else self._named(row)
        if checksum:
            unchanged = checksum.partition("-")[2] in answer.digests
        elif self._columns["answer"] is None:
            raise _Refused("with no seal or answer, nothing shows which answer was marked")
        else:
            unchanged = _same_text(self.cell(row, "answer"), answer.shown)
        if not unchanged:
            raise _Refused("the answer has changed since the sheet was made")
        return answer

    def mark(self, row: Row, answer: SheetAnswer) -> tuple[float, str]:
        text, comment, stored = self.cell(row, "score"), self.cell(row, "comment"), answer.mark
        if self._table.is_garbled(comment):
            raise _Refused("its comment is not in a Western encoding; save as CSV UTF-8")
        score = parse_number(text)
        if score is None:
            raise _Refused(f'the score "{text}" is not a number')
        if not 0 <= score <= stored.task.points:
            raise _Refused(f"the score {text} is outside 0 to {format_number(stored.task.points)}")
        out_of = parse_number(self.cell(row, "max_score"))
        if out_of is not None and abs(out_of - stored.task.points) > 1e-6:
            now, then = format_number(stored.task.points), format_number(out_of)
            raise _Refused(f"it is marked out of {then}, but the question is now worth {now}")
        if not comment or _same_text(comment, stored.comment):
            comment = stored.comment
        if stored.manual_score is not None and stored.score is not None:
            remedy = "already stored; --overwrite replaces it"
            if abs(score - stored.score) <= 1e-6:
                score = stored.score
            elif not self._overwrite:
                earlier = format_number(stored.score)
                raise _Refused(f"the score {text} differs from the {earlier} {remedy}")
            if stored.comment and comment != stored.comment and not self._overwrite:
                raise _Refused(f"the comment differs from the one {remedy}")
        return score, comment

    def _question(self, row: Row) -> tuple[str, str]:
        return fold(self.cell(row, "lesson")), fold(self.cell(row, "exercise"))

    def _by_checksum(self, row: Row, checksum: str) -> SheetAnswer:
        answer = self._by_place.get(checksum.partition("-")[0])
        if answer is None:
            raise _Refused("its seal matches no written answer in this grading folder")
        same_question = self._question(row) == tuple(map(fold, answer.question))
        if not same_question or not self._could_be(self.cell(row, "student"), answer.student):
            raise _Refused("its seal is another row's; were only some columns sorted or copied?")
        return answer

    def _could_be(self, cell: str, student: Person) -> bool:
        """Whether the cell names the student, or is what a spreadsheet may make of their label."""
        if loose_id(cell) == loose_id(student.label):
            return True
        if named := self._directory.find(cell):
            return student in named
        return not student.label.isascii() or bool(_NUMBER_OR_DATE.fullmatch(student.label))

    def _named(self, row: Row) -> SheetAnswer:
        students = self._directory.find(self.cell(row, "student"))
        if len(students) != 1:
            raise _Refused("several students match" if students else "there is no such student")
        answer = self._by_name.get((students[0].id, *self._question(row)))
        if answer is None:
            raise _Refused(f"the student has no written answer {' '.join(self._question(row))}")
        return answer


def _written_answers(submissions: Iterable[Submission]) -> list[SheetAnswer]:
    return [
        SheetAnswer(replace(submission, marks=[]), mark)
        for submission in submissions
        for mark in submission.marks
        if mark.task.written
    ]


def _identical_together(answers: Sequence[SheetAnswer]) -> list[SheetAnswer]:
    """Not similar ones: each marker gets a fair sample, so that their means can be compared."""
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


def _same_text(cell: str, text: str) -> bool:
    """Saving a sheet may change the line endings inside a cell."""
    return re.split(r"\s+", cell) == re.split(r"\s+", from_text(text.strip()))
