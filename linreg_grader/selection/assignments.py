"""Group lessons into assignments, each with its late policy."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from linreg_grader.model import Download, PolicyEntry, Setting, Upload
from linreg_helpers.notebook.lesson import assignment_of


@dataclass(frozen=True, slots=True)
class Assignment:
    lessons: tuple[str, ...]
    due: datetime | None = None
    penalty_percent: float = 0.0
    grace: timedelta = timedelta(0)
    extensions: tuple[tuple[str, datetime], ...] = ()  # who, as typed, and when; the latest last

    @property
    def name(self) -> str:
        return " + ".join(dict.fromkeys(map(assignment_of, self.lessons)))

    @property
    def policy_in_words(self) -> str:
        if self.due is None:
            return ""
        parts = [f"{self.due.day} {self.due:%B %Y, %H:%M}"]
        if self.grace:
            parts.append(f"with {self.grace.total_seconds() / 60:g} minutes' grace")
        if self.penalty_percent:
            parts.append(f"then {self.penalty_percent:g}% off for each day begun")
        return ", ".join(parts)


def find_assignments(
    downloads: Iterable[Download], policy: Sequence[PolicyEntry] = ()
) -> list[Assignment]:
    groups: list[set[str]] = []
    for download in downloads:
        own: dict[str, set[str]] = defaultdict(set)
        for name in download.lessons:
            own["" if download.is_assignment else assignment_of(name)].add(name)
        for lessons in own.values():
            joined = lessons.union(*(group for group in groups if group & lessons))
            groups = [group for group in groups if not group & lessons] + [joined]
    return [_with_policy(lessons, policy) for lessons in sorted(tuple(sorted(g)) for g in groups)]


def _with_policy(lessons: tuple[str, ...], policy: Sequence[PolicyEntry]) -> Assignment:
    entries = [entry for entry in policy if entry.lesson in lessons]
    latest = {entry.setting: entry.value for entry in entries}
    return Assignment(
        lessons,
        due=datetime.fromisoformat(latest[Setting.DUE]) if Setting.DUE in latest else None,
        penalty_percent=float(latest.get(Setting.PENALTY, 0)),
        grace=timedelta(minutes=float(latest.get(Setting.GRACE, 0))),
        extensions=tuple(
            (entry.who, datetime.fromisoformat(entry.value))
            for entry in entries
            if entry.setting is Setting.EXTENSION
        ),
    )


@dataclass(frozen=True, slots=True)
class Turnout:
    """How many of a download's students worked on each lesson."""

    counts: Counter[str]
    students: int

    @classmethod
    def of(cls, uploads: Iterable[Upload]) -> "Turnout":
        held: dict[str, set[str]] = defaultdict(set)
        worked: dict[str, set[str]] = defaultdict(set)
        for upload in uploads:
            for lesson, answered in upload.answered.items():
                (worked if answered else held)[upload.account.key].add(lesson)
        # Students zip whole workspaces, so an untouched notebook counts only if it stands alone.
        lessons = {key: own for key, own in held.items() if len(own) == 1} | worked
        counts = Counter(lesson for own in lessons.values() for lesson in own)
        return cls(counts, len(lessons))

    @property
    def majority(self) -> set[str]:
        return {lesson for lesson, count in self.counts.items() if 2 * count > self.students}

    @property
    def ties(self) -> set[str]:
        sure = set(map(assignment_of, self.majority))
        tied = (lesson for lesson, count in self.counts.items() if 2 * count == self.students)
        return {lesson for lesson in tied if assignment_of(lesson) not in sure}
