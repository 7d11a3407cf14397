"""Moodle: `Jane Doe_70312_assignsubmission_file/01_mse.ipynb`, and the grading worksheet."""

import re
from collections.abc import Iterator, Sequence

from linreg_grader.lms.base import Entry, GradeColumn, Lms, Page, Sender
from linreg_grader.model import Student
from linreg_grader.names import Index, name_key, name_words
from linreg_grader.tables import Table, first_row, heading, parse_number
from linreg_helpers.errors import LinregError

_FILE = re.compile(
    r"(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)(?:_?/|_)(?P<file>.+)"
)
_PARTICIPANT = re.compile(r"(?P<word>[^\W\d]\D*?)\s*(?P<id>\d+)")
_FEWEST_COLUMNS = 5  # identifier, status, grade, maximum, last modified


class Moodle(Lms):
    name = "moodle"
    title = "Moodle"
    match_note = "Moodle's numbers hold for one assignment, so each needs its own worksheet."
    upload_note = (
        "Moodle skips a row whose grade or feedback changed after the worksheet was downloaded. "
        "Upload the worksheet before the feedback zip, and for a second upload start from a "
        "fresh worksheet."
    )
    ids_outlast_assignment = False

    def senders(self, paths: Sequence[str]) -> dict[str, Sender]:
        return {
            path: Sender(
                lms=self.name,
                lms_id=found["id"],
                name=found["name"],
                label=f"{found['name']}_{found['id']}",
                # Neither is enough: a number may be reused, and a name shared.
                key=f"moodle:{found['id']}:{name_key(found['name'])}",
                filename=found["file"] if found["plugin"] == "file" else "",
                return_as=_prefix(found["name"], found["id"]),
            )
            for path in paths
            if (found := _FILE.fullmatch(path))
        }

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        english = first_row(rows, lambda row: {"identifier", "grade"} <= set(map(heading, row)))
        if english is not None:
            return english
        # In another language, the header is the row above the participants.
        words = [_participant_word(row) for row in rows]
        for above, word in enumerate(words[1:]):
            if word and set(words[above + 1 :]) <= {word, None} and all(rows[above][:2]):
                return above
        return None

    def columns(self, table: Table) -> list[GradeColumn]:
        rows = [entry.row for entry in self.entries(table)]
        grade, maximum = table.column("Grade"), table.column("Maximum Grade")
        if grade is None:
            # In any language, the grade stands before the one number that every row repeats.
            for maximum in range(len(table.header.cells) - 1, 2, -1):
                values = {parse_number(row[maximum]) for row in rows}
                if len(values) == 1 and None not in values:
                    grade = maximum - 1
                    break
            else:
                raise LinregError(
                    f"{table.path} looks like a Moodle worksheet, but no column holds a maximum "
                    "grade. The assignment's grade type must be Point."
                )
        spellings = {parse_number(row[maximum]): row[maximum] for row in rows if row[maximum]}
        problem = ""
        if table.column("Scale") is not None:
            problem = "is graded on a scale. Set the assignment's grade type to Point"
        elif len(spellings) > 1:
            problem = "has a different maximum in different rows. Download the worksheet again"
        points = next(iter(spellings.values()), "")
        return [GradeColumn(grade, table.header[grade], points, problem=problem)]

    def entries(self, table: Table) -> list[Entry]:
        id_, name = table.column("Identifier"), table.column("Full name")
        others = [table.column(name) for name in ("Username", "ID number", "Email address")]
        if id_ is None:
            id_, name = 0, 1
        return [
            Entry(row, found["id"], row[name], (row[id_], *(row[column] for column in others)))
            for row in table.rows
            if (found := _PARTICIPANT.fullmatch(row[id_]))
        ]

    def match(self, student: Student, return_as: str, entries: Index[Entry]) -> list[Entry]:
        """The name must agree too: in another worksheet, the number may be another person's."""
        return [
            entry
            for entry in entries.by_id(student.lms_id)
            if entry.id == student.lms_id and _names_agree(student.name, entry)
        ]

    def maximum(self, column: GradeColumn) -> float | None:
        return parse_number(column.maximum)  # Moodle never groups thousands

    def feedback_files(self, pages: Sequence[Page]) -> Iterator[tuple[str, bytes]]:
        for submission, path in pages:
            prefix = _prefix(submission.student.name, submission.student.lms_id)
            yield f"{prefix}_{submission.lesson}_feedback.html", path.read_bytes()


def _prefix(name: str, participant: str) -> str:
    # Moodle takes the number from after the first underscore, and skips names like hidden files'.
    name = re.sub(r"[_/\\:]", " ", name).lstrip(".~ ")
    return f"{name}_{participant}_assignsubmission_file"


def _participant_word(row: list[str]) -> str | None:
    found = _PARTICIPANT.fullmatch(row[0]) if len(row) >= _FEWEST_COLUMNS else None
    return found["word"] if found and any(row[1:]) else None


def _names_agree(name: str, entry: Entry) -> bool:
    identifier = entry.other_ids[0]
    # Under anonymous marking, the word "Participant" stands in for the name.
    anonymous = {entry.id, *name_words(identifier.removesuffix(entry.id)), *name_words(identifier)}
    ours, theirs = (set(name_words(text)) - anonymous for text in (name, entry.name))
    return ours <= theirs or theirs <= ours
