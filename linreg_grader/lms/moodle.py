"""Moodle: `Jane Doe_70312_assignsubmission_file/01_mse.ipynb`, and the grading worksheet."""

import re
from collections.abc import Iterator, Sequence

from linreg_grader.lms.base import Clues, GradeColumn, Lms, Page, RosterIndex, share_students
from linreg_grader.model import Account, RosterEntry, Upload
from linreg_grader.names import name_key, name_words
from linreg_grader.tables import Row, Table, first_row, heading, parse_number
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
    renumbers = True
    takes_extra_credit = False

    def uploads(self, paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
        return {path: self._upload(found) for path in paths if (found := _FILE.fullmatch(path))}

    def _upload(self, found: re.Match[str]) -> Upload:
        id_, name = found["id"], found["name"]
        # The key needs both: a team may have a student's number, and two people one name.
        account = Account(f"moodle:{id_}:{name_key(name)}", f"{name}_{id_}", name, self.name, id_)
        return Upload(account, filename=found["file"] if found["plugin"] == "file" else "")

    def is_same_assignment(self, new: Sequence[Upload], old: Sequence[Upload]) -> bool | None:
        if share_students(new, old):
            return True
        names = {upload.account.name for upload in new} & {upload.account.name for upload in old}
        return False if names else None

    def anonymous(self, accounts: Sequence[Account]) -> set[str]:
        """Anonymous marking calls everyone Participant, in the teacher's language."""
        keys, names = {one.key for one in accounts}, {name_key(one.name) for one in accounts}
        return keys if names == {"participant"} or (len(names) == 1 and len(keys) > 2) else set()

    def hand_in_number(self, upload: Upload) -> str:
        return upload.account.lms_id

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
        rows = [row for _, row in self.entries(table)]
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

    def entries(self, table: Table) -> list[tuple[RosterEntry, Row]]:
        id_, name = table.column("Identifier"), table.column("Full name")
        others = [table.column(name) for name in ("Username", "ID number", "Email address")]
        if id_ is None:
            id_, name = 0, 1
        group = table.column("Group")
        entries = []
        for row in table.rows:
            if found := _PARTICIPANT.fullmatch(row[id_]):
                other_ids = row[id_], *(row[column] for column in others)
                entry = RosterEntry(self.name, found["id"], row[name], other_ids, row[group])
                entries.append((entry, row))
        return entries

    def lasting_ids(self, entry: RosterEntry) -> Sequence[str]:
        return list(filter(None, entry.other_ids[1:]))

    def match(self, account: Account, entries: RosterIndex) -> list[RosterEntry]:
        """The name must agree too: the number may be a team's, or from another assignment."""
        return [
            entry
            for entry in entries.by_id(account.lms_id)
            if entry.id == account.lms_id and _names_agree(account.name, entry)
        ]

    def members(self, account: Account, entries: RosterIndex) -> list[RosterEntry]:
        return entries.groups.by_name(account.name)

    def maximum(self, column: GradeColumn) -> float | None:
        return parse_number(column.maximum)  # Moodle never groups thousands

    def feedback_files(
        self, account: Account, pages: Sequence[Page]
    ) -> Iterator[tuple[str, bytes]]:
        for submission, path in pages:
            prefix = _prefix(account.name, account.lms_id)
            yield f"{prefix}_{submission.lesson}_feedback.html", path.read_bytes()


def _prefix(name: str, participant: str) -> str:
    # Moodle takes the number from after the first underscore, and skips names like hidden files'.
    name = re.sub(r"[_/\\:]", " ", name).lstrip(".~ ")
    return f"{name}_{participant}_assignsubmission_file"


def _participant_word(row: list[str]) -> str | None:
    found = _PARTICIPANT.fullmatch(row[0]) if len(row) >= _FEWEST_COLUMNS else None
    return found["word"] if found and any(row[1:]) else None


def _names_agree(name: str, entry: RosterEntry) -> bool:
    identifier = entry.other_ids[0]
    # Under anonymous marking, the word "Participant" stands in for the name.
    anonymous = {entry.id, *name_words(identifier.removesuffix(entry.id)), *name_words(identifier)}
    ours, theirs = (set(name_words(text)) - anonymous for text in (name, entry.name))
    # An anonymous row confirms no name, so it is never taken for a team that has its number.
    return ours <= theirs or (bool(theirs) and theirs <= ours)
