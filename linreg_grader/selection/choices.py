"""From the stored term to the file that counts for each person and lesson."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from linreg_grader.model import Account, Download, Person, Term, Upload
from linreg_grader.names import Directory
from linreg_grader.selection.assignments import Assignment, Turnout, find_assignments
from linreg_grader.selection.attempts import (
    Attempt,
    Content,
    doubts,
    ranked,
    split_uploads,
)
from linreg_grader.selection.companions import NOT_A_NOTEBOOK
from linreg_grader.selection.extensions import extended_dues
from linreg_grader.selection.people import find_people, is_renumbered
from linreg_grader.times import days_late


@dataclass(frozen=True, slots=True)
class Choice:
    """What counts for one person in one lesson."""

    person: Person
    lesson: str
    account: Account | None = None  # None if they handed in nothing for the assignment
    upload: Upload | None = None
    on_time: Upload | None = None  # an attempt that a late one replaced
    return_as: str = ""
    due: datetime | None = None
    days_late: int = 0
    penalty_rate: float = 0.0
    attention: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Note:
    """A line on something that belongs to no graded lesson."""

    person: Person | None
    text: str
    needs_person: bool = True
    unreadable: bool = False


@dataclass(frozen=True, slots=True)
class Selection:
    term: Term
    assignments: list[Assignment]
    choices: dict[Person, list[Choice]]  # the whole class, each with every lesson in order
    notes: list[Note]
    unused_extensions: list[str]
    mark_keys: dict[Person, set[str]]  # the accounts whose manual marks are a person's

    @property
    def lessons(self) -> list[str]:
        return sorted(lesson for assignment in self.assignments for lesson in assignment.lessons)

    @property
    def assumptions(self) -> list[str]:
        """What was taken for granted, for want of a sheet that would settle it."""
        if self.term.roster or not any(map(is_renumbered, self.choices)):
            return []
        return [
            "Moodle's weeks are joined by the students' names. In case two share a name, give "
            "each week's worksheet with --roster."
        ]

    def handed_in(self) -> Iterator[Choice]:
        return (choice for own in self.choices.values() for choice in own if choice.account)


@dataclass
class _Work:
    """All that one person handed in."""

    attempts: dict[str, list[Attempt]] = field(default_factory=lambda: defaultdict(list))
    accounts: dict[Assignment, Account] = field(default_factory=dict)  # where they took part
    others: list[tuple[Upload, Sequence[str]]] = field(default_factory=list)  # with their scope


def select(term: Term) -> Selection:
    downloads = term.standing
    assignments = find_assignments(downloads, term.policy)
    people, doubtful = find_people(downloads, term.roster)
    owners: dict[str, list[Person]] = defaultdict(list)  # several only for a team's account
    for person in people:
        for account in person.accounts:
            owners[account.key].append(person)

    work = {person: _Work() for person in people}
    assignment_of = {lesson: one for one in assignments for lesson in one.lessons}
    for download in downloads:
        _distribute(download, owners, assignment_of, work)

    directory = Directory(people if any(one.extensions for one in assignments) else ())
    choices: dict[Person, list[Choice]] = {person: [] for person in people}
    unused = []
    for assignment in assignments:
        present = {person for person in people if assignment in work[person].accounts}
        dues, lines = extended_dues(assignment, directory, present)
        unused += lines
        for person in people:
            due = dues.get(person, assignment.due)
            choices[person] += [
                _choose(person, lesson, work[person], assignment, due)
                for lesson in assignment.lessons
            ]
    for own in choices.values():
        own.sort(key=lambda choice: choice.lesson)

    lines_by_key = [*doubtful.items(), *(note for one in downloads for note in one.notes)]
    notes = [Note(None, text) for key, text in lines_by_key if not owners[key]]
    notes += [Note(person, text) for key, text in lines_by_key for person in owners[key]]
    notes += [
        note for person in people for note in _other_files(person, work[person], assignment_of)
    ]
    notes = list(dict.fromkeys(notes))
    return Selection(term, assignments, choices, notes, unused, _mark_keys(term, people))


def _distribute(
    download: Download,
    owners: Mapping[str, Sequence[Person]],
    assignment_of: Mapping[str, Assignment],
    work: Mapping[Person, _Work],
) -> None:
    if download.is_assignment:
        whole = assignment_of[download.lessons[0]]
        scope = expected = whole.lessons
    else:
        scope, majority = download.lessons, Turnout.of(download.uploads).majority
        expected = tuple(lesson for lesson in scope if lesson in majority)
    uploads: dict[Person, list[Upload]] = defaultdict(list)
    for upload in download.uploads:
        for person in owners[upload.account.key]:
            uploads[person].append(upload)
    for person, own in uploads.items():
        attempts, others = split_uploads(download, own, scope, expected)
        work[person].others += [(upload, expected) for upload in others]
        for attempt in attempts:
            work[person].attempts[attempt.lesson].append(attempt)
        for lesson in scope if download.is_assignment else [one.lesson for one in attempts]:
            # The LMS's account is the one that its grade sheet and feedback upload know.
            if download.lms or assignment_of[lesson] not in work[person].accounts:
                work[person].accounts[assignment_of[lesson]] = own[0].account


def _choose(
    person: Person, lesson: str, work: _Work, assignment: Assignment, due: datetime | None
) -> Choice:
    account = work.accounts.get(assignment)
    if not work.attempts[lesson]:
        return Choice(person, lesson, account, due=due)

    def days(attempt: Attempt) -> int:
        time = attempt.upload.time
        return days_late(time, due + assignment.grace) if time and due else 0

    attempts = ranked(work.attempts[lesson])
    best = attempts[-1]
    on_time = [
        one.upload
        for one in attempts
        if one.content is Content.WORKED
        and not (days(one) or one.upload.late or one.upload.unread_time)
    ]
    by_time = sorted(attempts, key=lambda one: (one.when, one is best))
    returnable = [one.upload.return_as for one in by_time if one.upload.return_as]
    return Choice(
        person,
        lesson,
        account,
        best.upload,
        on_time=on_time[-1] if on_time and (days(best) or best.upload.late) else None,
        return_as=returnable[-1] if returnable else "",
        due=due,
        days_late=days(best),
        penalty_rate=min(1.0, days(best) * assignment.penalty_percent / 100),
        attention=doubts(attempts),
    )


def _other_files(person: Person, work: _Work, graded: Mapping[str, Assignment]) -> Iterator[Note]:
    """Each file that was not graded. It needs a person if it may be work that has no mark."""

    def lacks(lesson: str) -> bool:
        return all(one.content is Content.BLANK for one in work.attempts[lesson])

    for upload, expected in work.others:
        if upload.problem:
            is_broken = upload.problem != NOT_A_NOTEBOOK
            is_alone = not any(work.attempts.values())
            text = f"{upload.filename} {upload.problem}. Not graded."
            yield Note(person, text, is_broken or is_alone, unreadable=is_broken or is_alone)
        for lesson, answered in upload.answered.items():
            if lesson not in expected and not upload.problem:
                at_stake = any(lacks(name) for name in [lesson, *expected] if name in graded)
                which = f" ({' + '.join(expected)})" if expected else ""
                text = (
                    f"{upload.filename} is {lesson}, which is not in this assignment{which}. "
                    "Not graded."
                )
                yield Note(person, text, bool(answered) and at_stake)


def _mark_keys(term: Term, people: Sequence[Person]) -> dict[Person, set[str]]:
    """Each person's account keys. Withdrawn accounts are included, so that their marks survive."""
    keys = {person: {account.key for account in person.accounts} for person in people}
    if len(term.standing) < len(term.downloads):
        owner = {key: person for person, own in keys.items() for key in own}
        for former in find_people(term.downloads, term.roster)[0]:
            withdrawn = {account.key for account in former.accounts} - owner.keys()
            for account in former.accounts:
                if account.key in owner:
                    keys[owner[account.key]] |= withdrawn
    return keys
