"""Distribute written answers to a team of markers as CSV sheets, and read their marks back."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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
from linreg_helpers.verdict import Status

COLUMNS = ("student", "lesson", "exercise", "answer", "rubric", "max_score", "score", "comment")
# A spreadsheet turns the id 007 into 7 and the answer 1/2 into a date. This column, which it
# leaves alone, says whose answer a row held and what it said.
CHECKSUM = "seal"
MAX_MARKERS = 200
MAX_CELL = 30_000  # Excel spills a cell of over 32,767 characters into the next rows
_NUMBER_OR_DATE = re.compile(
    r"[\d .,:/+-]*(e|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)?[\d .,:/+-]*", re.I
)


@dataclass(frozen=True, slots=True)
class _Answer:
    submission: Submission  # without its marks
    mark: Mark

    @property
    def student(self) -> Person:
        return self.submission.person

    @property
    def question(self) -> tuple[str, str]:
        return self.submission.lesson, self.mark.task.name

    @property
    def places(self) -> list[str]:
        """The first half of its checksum: as written today, and under the person's other ids."""
        ids = [self.student.id, *(account.id for account in self.student.accounts)]
        return ["s" + _digest("\0".join((id_, *self.question))) for id_ in dict.fromkeys(ids)]

    @property
    def text_digest(self) -> str:
        return _digest(self.mark.tested.answer)

    @property
    def shown(self) -> str:
        text = self.mark.tested.answer
        cut = "\n[Cut short here. Formgrader shows the rest.]"
        return text if len(text) <= MAX_CELL else text[:MAX_CELL] + cut


class _Refused(Exception):
    """Why one row of a sheet is not stored."""


def distribute(
    submissions: Iterable[Submission],
    rubrics: Mapping[tuple[str, str], str],
    folder: Path,
    markers: int,
) -> list[str]:
    """Write the unmarked written answers into a sheet per marker. Returns the lines to print."""
    if not 1 <= markers <= MAX_MARKERS:
        raise LinregError(f"--markers must be from 1 to {MAX_MARKERS}, not {markers}.")
    if earlier := sorted(folder.glob("marker_*.csv")):
        raise LinregError(
            f"{earlier[0]} already exists and may hold a marker's work. Name a new folder."
        )
    questions: dict[tuple[str, str], list[_Answer]] = defaultdict(list)
    # A team's members share one answer.
    shared = {(a.submission.account, a.question): a for a in _written_answers(submissions)}
    for answer in shared.values():
        if answer.mark.tested.status is Status.NEEDS_REVIEW and answer.mark.score is None:
            questions[answer.question].append(answer)
    if not questions:
        return ["No written answer waits for a mark, so no sheet was written."]

    lines = []
    piles = _share(list(questions.values()), markers)
    paths = [folder / f"marker_{number}.csv" for number in range(1, len(piles) + 1)]
    try:
        for path, pile in zip(paths, piles, strict=True):
            rows = (_row(answer, rubrics.get(answer.question, "")) for answer in pile)
            write_csv(path, (*COLUMNS, CHECKSUM), rows, bom=True)
            held = ", ".join(dict.fromkeys(" ".join(answer.question) for answer in pile))
            lines.append(f"{path}: {len(pile)} to mark ({held})")
    except OSError as error:
        for path in paths[: len(lines)]:  # half a set would stand in the way of the next try
            path.unlink()
        raise LinregError(f"Cannot write to {folder}: {error.strerror}.") from None
    if len(piles) < markers:
        lines.append(f"There are too few answers for {markers} sheets.")
    return lines


def read_marks(
    sheet: Path, submissions: Iterable[Submission]
) -> tuple[list[ManualMark], list[str]]:
    """The sheet's marks that are not stored yet, and a line for each row that cannot be."""
    table = read_table(sheet, ("student", "lesson", "exercise", "score"))
    reader = _SheetReader(table, _written_answers(submissions))
    refused: dict[int, str] = {}
    given: dict[str, dict[int, tuple[float, str]]] = defaultdict(dict)
    stored: dict[str, _Answer] = {}
    for row in table.rows:
        if not reader.cell(row, "score"):
            continue
        try:
            answer = reader.answer(row)
            given[answer.places[0]][row.number] = reader.mark(row, answer)
            stored[answer.places[0]] = answer
        except _Refused as cause:
            refused[row.number] = f"({reader.cell(row, 'student')}): {cause}."

    marks = []
    for place, by_row in given.items():
        (score, comment), *others = set(by_row.values())
        answer = stored[place]
        if others:
            rows = ", ".join(map(str, by_row))
            refused |= dict.fromkeys(by_row, f"is one of rows {rows}, which differ on one answer.")
        elif (score, comment) != (answer.mark.score, answer.mark.comment):
            marks.append(answer.submission.manual_mark(answer.mark, score, comment, sheet.name))
    return marks, [f"{sheet.name}, row {number} {refused[number]}" for number in sorted(refused)]


class _SheetReader:
    def __init__(self, table: Table, answers: Sequence[_Answer]) -> None:
        self._table = table
        self._columns = {name: table.column(name) for name in (*COLUMNS, CHECKSUM)}
        self._directory = Directory({answer.student for answer in answers})
        self._by_place = {place: answer for answer in answers for place in answer.places}
        self._by_name = {(a.student.id, *map(fold, a.question)): a for a in answers}

    def cell(self, row: Row, name: str) -> str:
        return from_text(row[self._columns[name]])

    def answer(self, row: Row) -> _Answer:
        if self._table.overflows(row):
            raise _Refused("it has more cells than the header; put quotes around 0,5 or a comment")
        checksum = self.cell(row, CHECKSUM).lower()
        answer = self._by_checksum(row, checksum) if checksum else self._named(row)
        if checksum:
            unchanged = checksum.partition("-")[2] == answer.text_digest
        elif self._columns["answer"] is None:
            raise _Refused("with no seal or answer, nothing shows which answer was marked")
        else:
            unchanged = _same_text(self.cell(row, "answer"), answer.shown)
        if not unchanged:
            raise _Refused("the answer has changed since the sheet was made")
        return answer

    def mark(self, row: Row, answer: _Answer) -> tuple[float, str]:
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
            if abs(score - stored.score) > 1e-6:
                earlier = format_number(stored.score)
                raise _Refused(f"the score {text} differs from the {earlier} already stored")
            if stored.comment and comment != stored.comment:
                raise _Refused("the comment differs from the one already stored")
            score = stored.score
        return score, comment

    def _question(self, row: Row) -> tuple[str, str]:
        return fold(self.cell(row, "lesson")), fold(self.cell(row, "exercise"))

    def _by_checksum(self, row: Row, checksum: str) -> _Answer:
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

    def _named(self, row: Row) -> _Answer:
        students = self._directory.find(self.cell(row, "student"))
        if len(students) != 1:
            raise _Refused("several students match" if students else "there is no such student")
        answer = self._by_name.get((students[0].id, *self._question(row)))
        if answer is None:
            raise _Refused(f"the student has no written answer {' '.join(self._question(row))}")
        return answer


def _written_answers(submissions: Iterable[Submission]) -> list[_Answer]:
    return [
        _Answer(replace(submission, marks=[]), mark)
        for submission in submissions
        for mark in submission.marks
        if mark.task.written
    ]


def _share(questions: list[list[_Answer]], markers: int) -> list[list[_Answer]]:
    """Piles that differ by one answer at most. Only a question that fits in no pile is split."""
    each, extra = divmod(sum(map(len, questions)), markers)
    sizes = [each + (marker < extra) for marker in range(markers)]
    piles: list[list[_Answer]] = [[] for _ in sizes]
    split: list[_Answer] = []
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


def _row(answer: _Answer, rubric: str) -> list[object]:
    mark = answer.mark
    shown = [answer.student.label, *answer.question, answer.shown, rubric]
    return [
        *shown,
        mark.task.points,
        None,
        mark.comment,
        f"{answer.places[0]}-{answer.text_digest}",
    ]


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def _same_text(cell: str, text: str) -> bool:
    """Saving a sheet may change the line endings inside a cell."""
    return re.split(r"\s+", cell) == re.split(r"\s+", from_text(text.strip()))
