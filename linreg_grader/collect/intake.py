"""Store all that one `linreg grade` brings: a download or a withdrawal, a roster, a late policy."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from linreg_grader.collect.assignment import assign
from linreg_grader.collect.identify import LessonIdentifier
from linreg_grader.collect.lesson_info import lesson_info
from linreg_grader.collect.policy import LatePolicy, meant_assignments, policy_entries, read_roster
from linreg_grader.collect.senders import find_senders
from linreg_grader.collect.source import Entry, open_source
from linreg_grader.collect.uploads import DownloadReader
from linreg_grader.course import Course
from linreg_grader.fingerprint import fingerprint
from linreg_grader.limits import Limits
from linreg_grader.lms import LMSS
from linreg_grader.lms.base import Clues
from linreg_grader.model import Download, Term, Upload
from linreg_grader.names import fold
from linreg_grader.pool import Pool
from linreg_grader.selection.assignments import find_assignments
from linreg_grader.selection.choices import select
from linreg_grader.store import files, mirror, records
from linreg_grader.store.folder import GradingFolder
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, assignment_of
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells

_NO_TIMES = (
    "These files come with no hand-in times, so no late penalty was taken. Canvas and Moodle do "
    "not put times in a download: use the LMS's own late policy."
)


@dataclass(frozen=True)
class Request:
    source: Path | None = None
    lessons: Sequence[str] = ()  # what --lesson named
    withdraw: Sequence[str] = ()  # each a download's number or its path
    rosters: Sequence[Path] = ()
    policy: LatePolicy = field(default_factory=LatePolicy)


def check_source(source: Path, course: Course, folder: Path) -> None:
    """Refuse what is no class's work, before a grading folder is made for it."""
    if course.source.resolve().is_relative_to(source.resolve()):
        raise LinregError(f"{source} holds the course's own solutions, not a class's work.")
    with open_source(source, skip=folder.resolve()) as entries:
        # A straggler's PDF is of use only to a class that is already graded.
        is_enough = entries and (folder / "gradebook.db").exists()
        if not is_enough and not any(entry.may_be_work for entry in entries):
            raise LinregError(f"{source} holds no notebook.")


def collect(
    folder: GradingFolder,
    course: Mapping[str, Lesson],
    request: Request,
    limits: Limits,
    pool: Pool,
) -> tuple[Term, list[str]]:
    """The term as it now stands, and lines to print. If anything is refused, nothing is stored."""
    with folder.transaction():
        intake = _Intake(folder, course, limits, pool)
        lines = list(intake.take(request))
        records.set_state(folder.db, records.IS_GRADED, False)
        records.set_state(folder.db, records.IS_PUBLISHED, False)
        return intake.term, lines


class _Intake:
    def __init__(
        self, folder: GradingFolder, course: Mapping[str, Lesson], limits: Limits, pool: Pool
    ) -> None:
        self._pool = pool
        self._folder, self._db, self._course, self._limits = folder, folder.db, course, limits
        # Fingerprints are lazy, because each reads all of an assignment's data files.
        self._fingerprint = cache(lambda name: fingerprint(course[name], course))
        self._identifier = LessonIdentifier(course, self._fingerprint)
        places = (lesson.place.removesuffix(".ipynb") for lesson in course.values())
        self._lesson_names = {
            *course,
            *(part for place in places for part in place.split("/") if part),
        }
        self._term = records.load_term(self._db)
        self._lessons: Sequence[str] = ()  # of the download that the request named

    @property
    def term(self) -> Term:
        return replace(self._term, policy=records.load_policy(self._db))

    def take(self, request: Request) -> Iterator[str]:
        for name in request.lessons:
            _refuse_if_faulty(self._course[name])
        mirror.import_edits(self._db)
        yield from self._follow_course()
        if request.rosters:
            records.save_rosters(self._db, [read_roster(path) for path in request.rosters])
            self._term = replace(self._term, roster=records.load_roster(self._db))
        yield from self._take_submitted()
        for which in request.withdraw:
            yield self._withdraw(which)
        if request.source and request.source.resolve() != self._folder.path / "submitted":
            yield from self._take_source(request.source, request.lessons)
        yield from self._save_lessons()
        mirror.import_edits(self._db)  # again, for stock nbgrader's marks on the new files
        if request.policy:
            yield from self._save_policy(request.policy, request.lessons)

    def _follow_course(self) -> Iterator[str]:
        stored = self._term
        self._term, renamed = self._identifier.follow_course(stored, self._folder.path, self._pool)
        for old, new in zip(stored.downloads, self._term.downloads, strict=True):
            if old != new:
                records.update_download(self._db, new)
        for old_name, new_name in renamed.items():
            records.rename_lesson(self._db, old_name, new_name)
            yield f"{old_name} is now called {new_name}. Its marks and late policy go with it."

    def _read(
        self, source: Path, entries: Sequence[Entry], senders: Mapping[str, Upload]
    ) -> Download:
        reader = DownloadReader(
            self._folder.path, self._identifier, self._limits, self._term, self._pool
        )
        return reader.read(source, entries, senders)

    def _read_source(self, source: Path) -> Download:
        titles = {upload.lms_assignment for one in self._term.standing for upload in one.uploads}
        clues = Clues(
            titles={*titles, *(f"{name}_" for name in self._course)},
            usernames={fold(entry.id) for entry in self._term.roster},
        )
        with open_source(source, skip=self._folder.path) as entries:
            return self._read(source, *find_senders(source, entries, self._lesson_names, clues))

    def _take_source(self, source: Path, chosen: Sequence[str]) -> Iterator[str]:
        download, chosen = self._read_source(source), self._whole_assignments(chosen)
        known = [one for one in self._term.downloads if _is_same_download(download, one)]
        standing = [one for one in known if not one.withdrawn and set(chosen) <= set(one.lessons)]
        if standing:
            download = standing[-1]
            later = sum(
                one.number > download.number and not set(one.lessons).isdisjoint(download.lessons)
                for one in self._term.standing
            )
            if later:
                yield (
                    f"This is download {download.number} again, so nothing changes. What later "
                    "downloads replaced stays replaced, until you --withdraw them."
                )
        else:
            chosen = chosen or (known[-1].lessons if known and known[-1].is_assignment else ())
            download, lines = self._assign(download, chosen)
            yield from lines
            if same := [one for one in known if one.lessons == download.lessons]:
                download = same[-1]
                if download.withdrawn:
                    self._set_withdrawn(download, False)
                    yield f"Download {download.number} is restored."
            else:
                download = self._add(download)
        self._lessons = download.lessons
        if download.lms:
            names = dict.fromkeys(map(assignment_of, download.lessons))
            yield f"A {LMSS[download.lms].title} download, for {', '.join(names)}."
        elif any(upload.time for upload in download.uploads):
            yield _zone_line(download)

    def _take_submitted(self) -> Iterator[str]:
        """Take in the files that someone has put in `submitted/`, as for stock nbgrader."""
        if not (source := self._folder.path / "submitted").is_dir():
            return
        taken = mirror.mirrored_files(self._db) | {
            (upload.account.label, upload.sha)
            for download in self._term.downloads
            if download.source.endswith(source.name)
            for upload in download.uploads
        }

        def is_new(entry: Entry) -> bool:
            if entry.refusal(self._limits):
                return True
            content, student = entry.read(self._limits), entry.path.partition("/")[0]
            is_ours = files.stamp_of_copy(content) is not None
            return not is_ours and (student, hashlib.sha256(content).hexdigest()) not in taken

        with open_source(source) as entries:
            new = [entry for entry in entries if entry.may_be_work and is_new(entry)]
            if not new:
                return
            _, senders = find_senders(source, entries, self._lesson_names, Clues())
            download = self._read(source, new, senders)
        if any(_is_same_download(download, one) for one in self._term.downloads):
            return
        uploads = [mirror.with_stored_time(self._db, upload) for upload in download.uploads]
        download = self._add(self._assign(replace(download, uploads=uploads), ())[0])
        for upload in download.uploads:
            for name in upload.answered:
                cells = read_cells(files.read_original(self._folder.path, upload))
                mirror.adopt(self._db, upload, name, rebuild(self._course[name], cells).answers)
        if any(upload.time for upload in download.uploads):
            yield _zone_line(download)

    def _assign(self, download: Download, chosen: Sequence[str]) -> tuple[Download, list[str]]:
        download = self._identifier.resolve_ambiguous(download, chosen)
        download, lines = assign(download, chosen, self._term.standing)
        return replace(download, lessons=self._whole_assignments(download.lessons)), lines

    def _whole_assignments(self, lessons: Sequence[str]) -> tuple[str, ...]:
        """Add the other notebooks of the lessons' nbgrader assignments, if they carry marks."""
        whole = set()
        for assignment in set(map(assignment_of, lessons)):
            parts = [one for name, one in self._course.items() if assignment_of(name) == assignment]
            marked = [one.name for one in parts if one.tasks or one.refusal]
            whole |= set(marked or (name for name in lessons if assignment_of(name) == assignment))
        return tuple(sorted(whole))

    def _add(self, download: Download) -> Download:
        download = records.add_download(self._db, download)
        self._term = replace(self._term, downloads=[*self._term.downloads, download])
        return download

    def _withdraw(self, which: str) -> str:
        if which.isdecimal():
            found = [one for one in self._term.downloads if one.number == int(which)]
        else:
            download = self._read_source(Path(which))
            found = [one for one in self._term.downloads if _is_same_download(download, one)]
        if not found:
            raise LinregError(
                f"{which} is no download that was graded here. Give its number from the list at "
                "the end of report.html."
            )
        for download in found:
            self._set_withdrawn(download, True)
        numbers = " and ".join(str(one.number) for one in found)
        return f"Download {numbers} is withdrawn. To restore it, grade it again."

    def _set_withdrawn(self, download: Download, withdrawn: bool) -> None:
        download = replace(download, withdrawn=withdrawn)
        records.update_download(self._db, download)
        downloads = [download if d.number == download.number else d for d in self._term.downloads]
        self._term = replace(self._term, downloads=downloads)

    def _save_lessons(self) -> Iterator[str]:
        stored = records.load_lessons(self._db)
        for name in (n for one in find_assignments(self._term.standing) for n in one.lessons):
            if (lesson := self._course.get(name)) is None:
                yield f"{name} is no longer in the course, so its stored marks stand."
                continue
            _refuse_if_faulty(lesson)
            info = lesson_info(lesson, self._fingerprint(name))
            if info == stored.get(name):
                continue
            before = {task.name: task.points for task in stored.get(name, info).tasks}
            yield from (
                f"{name} {task.name} was worth {before[task.name]:g} and is now worth "
                f"{task.points:g}. Every mark for it is rescaled."
                for task in info.tasks
                if before.get(task.name, task.points) != task.points
            )
            records.save_lesson(self._db, info, lesson)

    def _save_policy(self, policy: LatePolicy, chosen: Sequence[str]) -> Iterator[str]:
        selection = select(self.term)
        meant = meant_assignments(selection, self._lessons or chosen, were_named=bool(chosen))
        entries, lines = policy_entries(policy, meant, list(selection.choices))
        records.add_policy(self._db, entries)
        lessons = {lesson for assignment in meant for lesson in assignment.lessons}
        for assignment in find_assignments(self._term.standing, self.term.policy):
            if assignment.lessons[0] in lessons:
                yield f"{assignment.name} is due {assignment.policy_in_words}."
        yield from lines
        counted = (one.upload for one in selection.handed_in() if one.lesson in lessons)
        if not any(upload and upload.time for upload in counted):
            yield _NO_TIMES


def _refuse_if_faulty(lesson: Lesson) -> None:
    if lesson.refusal:
        raise LinregError(f"{assignment_of(lesson.name)} cannot be graded. {lesson.refusal}")


def _is_same_download(new: Download, stored: Download) -> bool:
    ours, theirs = ({upload.identity for upload in one.uploads} for one in (new, stored))
    if stored.source:
        return ours == theirs
    # Format 1 kept only the notebooks that it graded, and merged repeats into the last download.
    return (
        {one.identity for one in stored.uploads if one.sha} <= ours
        and bool(ours & theirs)
        and (
            {one.identity for one in new.uploads if one.answered.keys() & set(stored.lessons)}
            <= theirs
        )
    )


def _zone_line(download: Download) -> str:
    zone = next(upload.time for upload in download.uploads if upload.time).astimezone()
    return f"nbgrader's hand-in times are in UTC. They were converted to the local zone, {zone:%Z}."
