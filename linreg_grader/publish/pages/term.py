"""What the report remembers of the whole term."""

from dataclasses import dataclass, field
from typing import NamedTuple

from linreg_grader.lms import LMSS
from linreg_grader.marks import Submission, Total, total
from linreg_grader.model import Download, Person
from linreg_grader.publish.pages.tally import MAX_ROSTER
from linreg_grader.selection.assignments import Assignment


class TermRow(NamedTuple):
    person: Person
    score: float | None
    is_provisional: bool


class DownloadRow(NamedTuple):
    download: Download
    name: str
    origin: str
    students: int

    @classmethod
    def of(cls, download: Download) -> "DownloadRow":
        name = download.source.replace("\\", "/").rpartition("/")[2] or "From linreg 0.1"
        origin = LMSS[download.lms].title if download.lms else ""
        return cls(download, name, origin, len({one.account.key for one in download.uploads}))


@dataclass
class AssignmentTally:
    assignment: Assignment
    max_score: float = 0.0
    handed_in: int = 0
    scored: int = 0
    sum_of_scores: float = 0.0
    missed: list[tuple[Person, list[str]]] = field(default_factory=list)  # with any partial gaps

    def add(self, person: Person, submissions: list[Submission]) -> None:
        own, gaps = total(submissions), [one.lesson for one in submissions if one.is_missing]
        self.max_score = own.max_score
        if is_there := len(gaps) < len(submissions):
            self.handed_in += 1
            self.scored += own.has_score
            self.sum_of_scores += own.score
        if gaps:
            self.missed.append((person, gaps if is_there else []))


@dataclass
class TermTally:
    assignments: list[AssignmentTally] = field(default_factory=list)
    people: int = 0
    max_score: float = 0.0
    rows: list[TermRow] = field(default_factory=list)  # emptied past MAX_ROSTER

    def add(self, person: Person, submissions: list[Submission]) -> None:
        own: Total = total(submissions)
        self.people += 1
        self.max_score = own.max_score
        self.rows.append(TermRow(person, own.score if own.has_score else None, bool(own.undecided)))
        if self.people > MAX_ROSTER:
            self.rows.clear()
        for tally in self.assignments:
            tally.add(
                person, [one for one in submissions if one.lesson in tally.assignment.lessons]
            )
