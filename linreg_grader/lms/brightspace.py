"""Brightspace: `30211-88410 - Jane Doe - Sep 14, 2026 905 PM/01_mse.ipynb`, and its sheet."""

import re
from collections.abc import Sequence

from linreg_grader.lms.base import Clues, GradeColumn, Lms, RosterIndex
from linreg_grader.lms.local_times import read_local_time
from linreg_grader.model import Account, RosterEntry, Upload
from linreg_grader.tables import Row, Table, first_row, heading
from linreg_helpers.errors import LinregError

# No time holds a dash and a space.
_FILE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?P<who>[^/]+?) ?- "
    r"(?P<time>(?:(?!- )[^/])*?(?<!\d)20\d\d(?!\d)(?:(?! ?- )[^/])*)(?:/| - )(?P<file>.+)"
)
# A school may have the username put before the name.
_WHO = re.compile(r"(?:(\S+) - )?(.+)", re.DOTALL)
_POINTS = re.compile(r"(?P<title>.+?)[\s_]points[\s_]grade\s*(?:<.*>)?", re.IGNORECASE)
_MAXIMUM = re.compile(r"<(?P<kind>\S+) [^<>]*?max ?\w*:\s*(?P<points>\d[\d.,]*)", re.IGNORECASE)
_DERIVED = re.compile(r"weighted grade|scheme symbol|grade symbol", re.IGNORECASE)


class Brightspace(Lms):
    name = "brightspace"
    title = "Brightspace"
    match_note = "Brightspace's rows match by name, so export with Last Name and First Name ticked."

    def uploads(self, paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
        return {path: self._upload(found) for path in paths if (found := _FILE.fullmatch(path))}

    def _upload(self, found: re.Match[str]) -> Upload:
        id_, time = found["id"], read_local_time(found["time"])
        ((username, name),) = _WHO.findall(found["who"])
        return Upload(
            Account(f"brightspace:{id_}", f"{name}_{id_}", name, self.name, id_, username),
            filename=found["file"],
            time=time,
            unread_time="" if time else found["time"],
            lms_assignment=found["assignment"],
        )

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        def is_header(row: list[str]) -> bool:
            return sum(map(bool, row)) > 1 and any(
                heading(cell) == "endoflineindicator"
                or _POINTS.fullmatch(cell)
                or _MAXIMUM.search(cell)
                for cell in row
            )

        return first_row(rows, is_header)

    def columns(self, table: Table) -> list[GradeColumn]:
        columns = []
        for index, cell in enumerate(table.header.cells):
            points, maximum = _POINTS.fullmatch(cell), _MAXIMUM.search(cell)
            if points or (maximum and not _DERIVED.search(cell)):
                title = points["title"] if points else cell.partition("<")[0].strip()
                numeric = not maximum or heading(maximum["kind"]) not in {"passfail", "selectbox"}
                problem = "" if numeric else "is not a numeric grade item"
                columns.append(
                    GradeColumn(index, title, maximum["points"] if maximum else "", problem=problem)
                )
        return columns

    def entries(self, table: Table) -> list[tuple[RosterEntry, Row]]:
        ids = [c for c in map(table.column, ("OrgDefinedId", "Username")) if c is not None]
        names = [c for c in map(table.column, ("First Name", "Last Name")) if c is not None]
        if not names and table.rows:
            # In any language, the ids begin with # and the two names follow them.
            before_grades = range(min((column.index for column in self.columns(table)), default=0))
            marked = [c for c in before_grades if any(r[c].startswith("#") for r in table.rows)]
            ids = marked or ids
            names = [c for c in before_grades if c not in ids][:2]
        entries = []
        for row in table.rows:
            known_as = tuple(row[column].lstrip("#") for column in ids)
            name = " ".join(row[column] for column in names).strip()
            if any(known_as):
                own_id = next(filter(None, known_as))
                entries.append((RosterEntry(self.name, own_id, name, known_as), row))
        if not ids:
            raise LinregError(f"{table.path} has neither an OrgDefinedId nor a Username column.")
        return entries

    def match(self, account: Account, entries: RosterIndex) -> list[RosterEntry]:
        """The download's number is nowhere in the sheet."""
        return entries.any_id.by_id(account.username) or entries.by_name(account.name)
