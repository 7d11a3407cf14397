"""What a grading folder stores. docs/architecture.md has a glossary."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from linreg_helpers.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Account:
    """How one source names whoever handed in. A person may have several."""

    key: str  # equal keys are one account, across downloads
    label: str  # the folder's or file's name, or one made from the LMS's name and id
    name: str = ""
    lms: str = ""
    lms_id: str = ""
    username: str = ""  # where the LMS gives one besides its id
    id: str = ""  # unique, and safe in any path, page or sheet; given by the store


@dataclass(frozen=True, slots=True)
class Person:
    id: str  # nbgrader's student id, and the name of their folders
    label: str  # the `student` column
    name: str = ""
    lms_id: str = ""
    accounts: tuple[Account, ...] = field(default=(), compare=False, repr=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)  # every id they have


@dataclass(frozen=True, slots=True)
class Upload:
    """One file of one account in a download, notebook or not."""

    account: Account
    filename: str  # the student's own; empty for an entry that only shows that they handed in
    time: datetime | None = None  # on the LMS's clock
    unread_time: str = ""  # a time that the source gives, but that could not be read
    order: int = 0  # Canvas's attachment number: larger is later
    late: bool = False  # the LMS says so, with no time
    return_as: str = ""  # the name under which the LMS takes feedback back
    lms_assignment: str = ""  # the LMS's name or id for the assignment
    sha: str = ""
    original: str = ""  # the path in the grading folder of the file, or of the zip that holds it
    member: tuple[int, ...] = ()  # its position in that zip, and in each zip inside
    zip_stamp: str = ""  # its checksum, size and path in the download's zip index
    problem: str = ""  # why it cannot be graded; completes "The file …"
    answered: Mapping[str, int] = field(default_factory=dict)  # tasks answered, by lesson held
    plots: bool = False  # it imports Matplotlib
    course_stamp: str = ""  # the state of the course when `answered` was counted
    is_ambiguous: bool = False  # it is one of the lessons in `answered`, which are alike
    takes_files: bool = False  # its code may use the files that came with it
    # Those files, by their path from the notebook. Selection fills this in.
    companions: "tuple[tuple[str, Upload], ...]" = ()

    @property
    def digest(self) -> str:
        """A digest of the file and its companions."""
        if not self.companions:
            return self.sha
        parts = [self.sha, *((name, one.sha, one.member) for name, one in self.companions)]
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for the same upload in two downloads."""
        return self.account.key, self.filename, self.digest, self.time, self.order


@dataclass(frozen=True, slots=True)
class Download:
    """What one `linreg grade SOURCE` took in."""

    source: str  # its full path; empty if it was migrated from format 1
    lms: str
    uploads: Sequence[Upload]
    notes: Sequence[tuple[str, str]] = ()  # an account's key (or empty), and a note on it
    lessons: tuple[str, ...] = ()  # those it was taken for
    is_assignment: bool = False  # its lessons form one assignment
    number: int = 0
    taken: datetime | None = None
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class RosterEntry:
    """One student's row of an LMS's grade sheet."""

    lms: str
    id: str  # the one that the LMS itself goes by
    name: str
    other_ids: tuple[str, ...] = ()
    group: str = ""
    sheet: int = 0  # which stored sheet it came from
    is_current: bool = True  # it came with the latest `--roster`


class Setting(StrEnum):
    DUE = "due"
    PENALTY = "penalty"  # percent for each day begun
    GRACE = "grace"  # minutes
    EXTENSION = "extension"


@dataclass(frozen=True, slots=True)
class PolicyEntry:
    """One setting of the late policy. The last one given for an assignment's lessons counts."""

    lesson: str
    setting: Setting
    value: str
    who: str = ""  # for an extension: as typed, since the student may not be known yet


@dataclass(frozen=True, slots=True)
class TaskInfo:
    """An exercise, test or question that carries points."""

    name: str
    cell: str  # the `grade_id` that nbgrader stores its score under
    points: float
    written: bool = False
    section: str = ""  # the heading to reread
    question: str = ""  # a written question's Markdown
    live: bool = False  # its test runs in the student's process


@dataclass(frozen=True, slots=True)
class LessonInfo:
    """A lesson as it was last graded, so that its marks can be read without the course."""

    name: str
    title: str
    tasks: tuple[TaskInfo, ...]
    fingerprint: str = ""


@dataclass(slots=True)
class Record:
    """The test results of one notebook."""

    verdicts: dict[str, Verdict]  # by task
    repairs: list[str] = field(default_factory=list)
    hit_limit: bool = False  # so higher limits might change it
    traces: str = ""  # what `similarity` compares, in its own JSON
    notes: Sequence[str] = ()  # for the instructor


@dataclass(frozen=True, slots=True)
class ManualMark:
    """A mark or a comment from a person. A later one for the same answer replaces it."""

    account: str  # its key
    lesson: str
    task: str
    sha: str  # the file that was marked
    answer: str | None  # the answer that was marked; None if the file could not be read
    max_score: float  # the task's points at the time
    score: float | None
    extra_credit: float | None = None
    comment: str = ""
    marker: str = ""
    time: datetime | None = None
    ticked: tuple[int, ...] = ()  # the rubric's lines that were earned, counted from 1


@dataclass(frozen=True, slots=True)
class Term:
    """All that decides who is in the class and which of their files count."""

    downloads: Sequence[Download] = ()  # in the order taken, withdrawn ones included
    policy: Sequence[PolicyEntry] = ()  # in the order given
    roster: Sequence[RosterEntry] = ()

    @property
    def standing(self) -> list[Download]:
        return [download for download in self.downloads if not download.withdrawn]
