"""Read a marker's CSV sheet back, and refuse each row that cannot be stored for sure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from linreg_grader.marking.sheets import (
    CHECKSUM,
    COLUMNS,
    PAGE_COLUMNS,
    SheetAnswer,
    written_answers,
)
from linreg_grader.marks import Submission
from linreg_grader.model import ManualMark, Person
from linreg_grader.names import Directory, fold, loose_id
from linreg_grader.tables import (
    Row,
    Table,
    format_number,
    from_text,
    parse_number,
    read_table,
)

_NUMBER_OR_DATE = re.compile(
    r"[\d .,:/+-]*(e|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)?[\d .,:/+-]*", re.I
)


class _Refused(Exception):
    """Why one row of a sheet is not stored."""


def read_marks(
    sheet: Path,
    submissions: Iterable[Submission],
    marker: str | None = None,
    overwrite: bool = False,
) -> tuple[list[ManualMark], list[str]]:
    """The sheet's marks that are not stored yet, and a line for each row that cannot be."""
    table = read_table(sheet, ("student", "lesson", "exercise", "score"))
    reader = _SheetReader(table, written_answers(submissions), overwrite)
    refused: dict[int, str] = {}
    given: dict[str, dict[int, tuple[float, str]]] = defaultdict(dict)
    stored: dict[str, tuple[SheetAnswer, Row]] = {}
    for row in table.rows:
        if not reader.cell(row, "score") and not reader.cell(row, "comment"):
            continue
        try:
            answer = reader.answer(row)
            if not reader.cell(row, "score"):
                if _same_text(reader.cell(row, "comment"), answer.mark.comment):
                    continue
                raise _Refused("it has a comment but no score")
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


def _same_text(cell: str, text: str) -> bool:
    """Saving a sheet may change the line endings inside a cell."""
    return re.split(r"\s+", cell) == re.split(r"\s+", from_text(text.strip()))
