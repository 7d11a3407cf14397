"""What every LMS must say about its download, its grade sheet and its feedback upload."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from linreg_grader.marks import Submission
from linreg_grader.model import Account, RosterEntry, Upload
from linreg_grader.names import Index
from linreg_grader.tables import Row, Table, parse_number

Page = tuple[Submission, Path]


@dataclass(frozen=True, slots=True)
class Clues:
    """Context that decides how to read an ambiguous file name."""

    titles: Collection[str] = ()  # of earlier assignments
    usernames: Collection[str] = ()  # of the whole class, case-folded
    files: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)  # each reads its start


@dataclass(frozen=True, slots=True)
class GradeColumn:
    index: int
    title: str  # the header without the LMS's additions
    maximum: str = ""  # as the sheet spells it
    id: str = ""
    problem: str = ""  # why it cannot take points


class RosterIndex(Index[RosterEntry]):
    """A sheet's rows by the LMS's own id, by name, by any id and by group."""

    def __init__(self, entries: Iterable[RosterEntry]) -> None:
        super().__init__()
        self.any_id: Index[RosterEntry] = Index()
        self.groups: Index[RosterEntry] = Index()
        for entry in entries:
            self.add(entry, [entry.id], entry.name)
            self.any_id.add(entry, [entry.id, *entry.other_ids])
            self.groups.add(entry, [], entry.group)


class Lms(ABC):
    name: str
    title: str
    match_note = ""  # the likely cause when no student is in the sheet
    upload_note = ""
    renumbers = False  # a student's id holds for one assignment only
    takes_extra_credit = True  # a grade above the column's maximum

    @abstractmethod
    def uploads(self, paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
        """An upload for each path in this LMS's format. Paths start at the download's top."""

    def is_same_assignment(self, new: Sequence[Upload], old: Sequence[Upload]) -> bool | None:
        """Whether two downloads are of one assignment in the LMS, or None if nothing tells."""
        if {upload.lms_assignment for upload in new} & {upload.lms_assignment for upload in old}:
            return True
        if {upload.identity for upload in new} & {upload.identity for upload in old}:
            return True  # it was renamed
        return False if share_students(new, old) else None

    def anonymous(self, accounts: Sequence[Account]) -> set[str]:
        """The keys of the anonymous accounts among those of one download."""
        return set()

    def hand_in_number(self, upload: Upload) -> str:
        """An id that stays the same when an anonymous assignment's names are shown."""
        return ""

    @abstractmethod
    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        """Which of a sheet's first rows is the header, if the sheet is this LMS's."""

    @abstractmethod
    def columns(self, table: Table) -> list[GradeColumn]:
        """The columns that an upload can change."""

    @abstractmethod
    def entries(self, table: Table) -> list[tuple[RosterEntry, Row]]: ...

    def account_of(self, entry: RosterEntry) -> Account:
        """How to show a student who is known only from the roster."""
        label = f"{entry.name}_{entry.id}".lstrip("_")
        return Account(f"roster:{self.name}:{entry.id}", label, entry.name, self.name, entry.id)

    def lasting_ids(self, entry: RosterEntry) -> Sequence[str]:
        """The ids by which a student is known again in another sheet."""
        return [entry.id]

    def match(self, account: Account, entries: RosterIndex) -> list[RosterEntry]:
        """The rows that could be those of an account from this LMS's download."""
        return entries.by_id(account.lms_id)

    def members(self, account: Account, entries: RosterIndex) -> list[RosterEntry]:
        """The rows of a team's members, if the account is a team's."""
        return []

    def maximum(self, column: GradeColumn) -> float | None:
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", column.maximum):
            return None  # 1,000 is one or a thousand
        return parse_number(column.maximum)

    def feedback_files(
        self, account: Account, pages: Sequence[Page]
    ) -> Iterator[tuple[str, bytes]]:
        """One account's entries in the zip that the LMS takes back, if it takes one."""
        return iter(())


def share_students(new: Iterable[Upload], old: Iterable[Upload]) -> bool:
    return not {one.account.key for one in new}.isdisjoint(one.account.key for one in old)
