"""The instructor's view of a whole class: a page, and a few lines for the terminal."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple
from urllib.parse import quote

from linreg_grader.marks import Submission
from linreg_grader.model import Person
from linreg_grader.publish.pages.markers import MarkerTally
from linreg_grader.publish.pages.render import render
from linreg_grader.publish.pages.tally import ExerciseTally, LessonTally
from linreg_grader.publish.pages.term import AssignmentTally, DownloadRow, TermTally
from linreg_grader.publish.pages.wording import counted, number, one_line, shortened
from linreg_grader.publish.similar import Similar
from linreg_grader.selection.choices import Selection

MAX_NOTE_LENGTH = 2_000
MAX_SUMMARY_ITEMS = 10
_BLOCKS = "·▁▂▃▄▅▆▇█"


class _StudentLink(NamedTuple):
    label: str
    id: str  # empty where there is no feedback page


class _SharedNote(NamedTuple):
    lesson: str  # empty where it belongs to none
    text: str
    people: list[_StudentLink]


class Report:
    """Takes submissions one at a time. Only the lines that need a person grow with the class."""

    def __init__(self, titles: Mapping[str, str], options: str = "") -> None:
        """`options` is what a suggested command needs in order to find the grading folder."""
        self._options = options
        self.similar = Similar([], 0)
        self._term = TermTally()
        self._markers = MarkerTally()
        self._downloads: list[DownloadRow] = []
        self._other_files: dict[str, list[_StudentLink]] = {}
        self._titles = dict(titles)
        self._tallies: dict[str, LessonTally] = {}
        self._people: dict[tuple[str, str], list[_StudentLink]] = {}

    def describe(self, selection: Selection) -> None:
        """Take what concerns the term as a whole."""
        self._term.assignments = [AssignmentTally(one) for one in selection.assignments]
        self._downloads = [
            DownloadRow.of(one) for one in selection.term.downloads if one.lessons or one.source
        ]
        for note in selection.notes:
            label = note.person.label if note.person else ""
            if note.needs_person:
                self.note(label, note.text)
            else:
                self._other_files.setdefault(note.text, []).append(_StudentLink(label, ""))
        for line in selection.unused_extensions:
            self.note("", line)

    def add_person(self, person: Person, submissions: list[Submission]) -> None:
        self._term.add(person, submissions)
        for submission in submissions:
            if not submission.is_absent:
                self.add(submission)

    def add(self, submission: Submission) -> None:
        lesson, student = submission.lesson, submission.person
        if lesson not in self._tallies:
            self._tallies[lesson] = LessonTally(lesson, self._titles.get(lesson, lesson))
        self._tallies[lesson].add(submission)
        self._markers.add(submission)
        for text in dict.fromkeys(submission.attention):
            self._remember(lesson, text, _StudentLink(student.label, student.id))

    def note(self, student: str, text: str) -> None:
        """Record something for a person that belongs to no graded lesson."""
        self._remember("", text, _StudentLink(student, ""))

    def html(self) -> str:
        return render(
            "report",
            lessons=self._lessons(),
            broken=self._broken(),
            unmarked=self._unmarked(),
            notes=self._notes(),
            markers=list(self._markers.questions()),
            term=self._term,
            similar=self.similar,
            downloads=self._downloads,
            other_files=[_SharedNote("", *item) for item in sorted(self._other_files.items())],
            options=self._options,
            feedback_url=_feedback_url,
        )

    def summary(self) -> list[str]:
        """Plain lines that are safe to print, whatever the students wrote."""
        lines = [line for lesson in self._lessons() for line in _distribution(lesson)]
        lines = lines or ["No notebooks were graded."]
        if self._other_files:
            files = counted(sum(map(len, self._other_files.values())), "other file")
            lines.append(f"{files} came with the work, ungraded: see report.html")
        if self.similar.total:
            groups = counted(self.similar.total, "group")
            lines.append(f"Similar work, in {groups}: see report.html. No mark depends on it.")
        items = list(self._to_do())
        if not items:
            return [*lines, "", "Nothing needs a person."]
        lines += ["", "Needs a person:"]
        lines += [f"  {one_line(item, 240)}" for item in items[:MAX_SUMMARY_ITEMS]]
        if len(items) > MAX_SUMMARY_ITEMS:
            lines.append(f"  … and {len(items) - MAX_SUMMARY_ITEMS:,} more in report.html")
        return lines

    def _remember(self, lesson: str, text: str, person: _StudentLink) -> None:
        self._people.setdefault((lesson, shortened(text, MAX_NOTE_LENGTH)), []).append(person)

    def _lessons(self) -> list[LessonTally]:
        return [self._tallies[name] for name in sorted(self._tallies)]

    def _exercises(self) -> list[tuple[LessonTally, ExerciseTally]]:
        return [(lesson, each) for lesson in self._lessons() for each in lesson.exercises.values()]

    def _broken(self) -> list[tuple[LessonTally, ExerciseTally]]:
        return [(lesson, each) for lesson, each in self._exercises() if each.course_errors]

    def _unmarked(self) -> list[tuple[LessonTally, ExerciseTally]]:
        return [
            (lesson, each) for lesson, each in self._exercises() if each.written and each.waiting
        ]

    def _notes(self) -> list[_SharedNote]:
        """Students who share a line share an entry, and the widest problem comes first."""
        notes = [_SharedNote(*key, sorted(people)) for key, people in self._people.items()]
        return sorted(notes, key=lambda note: (-len(note.people), note.people, note))

    def _to_do(self) -> Iterator[str]:
        if unmarked := self._unmarked():
            answers = counted(sum(each.waiting for _, each in unmarked), "written answer")
            yield f"{answers} to mark: run `linreg review{self._options}`"
        for lesson, each in self._broken():
            yield f"The test of {each.name} ({lesson.name}) is broken: {each.course_error}"
        for note in self._notes():
            who = ", ".join(shortened(person.label, 40) for person in note.people[:3])
            if len(note.people) > 3:
                who += f" and {len(note.people) - 3:,} more"
            subject = f"{who} ({note.lesson})" if note.lesson else who
            yield f"{subject}: {note.text}" if subject else note.text


def _feedback_url(student_id: str, lesson: str) -> str:
    student_id, lesson = quote(student_id, safe=""), quote(lesson, safe="")
    return f"feedback/{student_id}/{lesson}/{lesson}.html"


def _distribution(lesson: LessonTally) -> Iterator[str]:
    counts = [f"{lesson.graded:,} graded"]
    if lesson.missing:
        counts.append(f"{lesson.missing:,} missing")
    if lesson.unreadable:
        counts.append(f"{lesson.unreadable:,} unreadable")
    yield f"{one_line(lesson.title, 80)} ({', '.join(counts)})"
    if lesson.graded:
        heights = [bar.students for bar in lesson.histogram]
        bars = "".join(_BLOCKS[ceil(8 * height / max(heights))] * 2 for height in heights)
        so_far = " so far" if lesson.provisional else ""
        yield (
            f"  0 {bars} {number(lesson.max_score)}"
            f"   median {number(lesson.median)}, mean {number(round(lesson.mean, 1))}{so_far}"
        )
