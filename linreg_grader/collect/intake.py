"""Find each student's notebooks in a source, know them by content, and keep the originals."""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from linreg_grader.collect.seen import Attempted, Seen, index_stamp
from linreg_grader.collect.senders import find_senders
from linreg_grader.collect.source import MAX_ZIP_DEPTH, Entry, Unpacker
from linreg_grader.limits import Limits
from linreg_grader.lms import Sender
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.roster import enrol
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.matching import identify_all
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells

_EXPORT = re.compile(r"(?i)\.(pdf|html?|py|docx?|tar|t?gz|7z|rar)$")
_READ_AHEAD = 2

Load = Callable[[], tuple[bytes, str]]  # gives a file's content and its SHA-256


@dataclass(frozen=True, slots=True)
class Found:
    """One file of one student."""

    sender: Sender
    filename: str
    sha: str = ""
    original: str = ""  # its place in the grading folder
    lesson: str = ""  # empty if the content is no lesson's
    attempted: int = 0
    problem: str = ""  # why it cannot be read


@dataclass
class Download:
    files: dict[str, list[Found]] = field(default_factory=lambda: defaultdict(list))  # by student
    others: dict[str, Found] = field(default_factory=dict)  # by student: a file that is no notebook
    notes: list[str] = field(default_factory=list)  # on files that are nobody's
    lms: str = ""


class Intake:
    def __init__(self, folder: GradingFolder, lessons: Mapping[str, Lesson], limits: Limits):
        self._folder, self._lessons, self._limits = folder, lessons, limits
        self._seen = Seen(folder, lessons.values())

    def read(self, source: Path, entries: Sequence[Entry], only_new: bool = False) -> Download:
        download = Download()
        senders = find_senders(source, entries, self._lessons)
        others: dict[str, list[Entry]] = defaultdict(list)
        unread: list[tuple[str, Found, Entry]] = []
        for entry in entries:
            if (sender := senders.get(entry.path)) is None:
                download.notes += _nobodys(entry)
                continue
            download.lms = sender.lms
            student = enrol(self._folder.db, sender)
            if entry.is_notebook or entry.is_zip:
                found = Found(sender, sender.filename)
                download.files[student] += (known := self._known(student, found, entry))
                unread += [] if known else [(student, found, entry)]
            elif sender.filename or student not in download.others:
                problem = "is not a notebook"
                download.others[student] = Found(sender, sender.filename, problem=problem)
                others[student] += [entry] if sender.filename and not only_new else []
        loads = _ahead(partial(self._load, entry) for *_, entry in unread)
        for load, (student, found, entry) in zip(loads, unread, strict=True):
            unpacker = Unpacker(self._limits)
            download.files[student] += self._open(student, found, entry, load, only_new, unpacker)
        for student, own in others.items():
            # Beside a notebook, only an export or an archive may be the student's work.
            for entry in own:
                if student not in download.files or _EXPORT.search(entry.path):
                    with suppress(Unreadable):
                        self._folder.keep_original(student, entry.path, *self._load(entry))
        return download

    def _known(self, student: str, found: Found, entry: Entry) -> list[Found]:
        """Nothing unless an earlier run read this very entry of a zip, and kept it."""
        if entry.refusal(self._limits) or not (
            seen := self._seen.recall(student, index_stamp(entry))
        ):
            return []
        sha, lessons = seen
        original = self._folder.original_place(student, found.filename, sha)
        if not (self._folder.path / original).exists():
            return []
        return _by_lesson(replace(found, sha=sha, original=original), lessons)

    def _load(self, entry: Entry) -> tuple[bytes, str]:
        content = entry.read(self._limits)
        return content, hashlib.sha256(content).hexdigest()

    def _open(
        self,
        student: str,
        found: Found,
        entry: Entry,
        load: Load,
        only_new: bool,
        unpacker: Unpacker,
        depth: int = 0,
    ) -> Iterator[Found]:
        try:
            content, sha = load()
            if only_new and self._folder.has_file(student, sha):
                return
            original = self._folder.keep_original(student, found.filename, content, sha)
            found = replace(found, sha=sha, original=original)
            # A zip is renamed to get past an LMS that takes only notebooks.
            if entry.is_zip or content.startswith(b"PK\x03\x04"):
                if depth == MAX_ZIP_DEPTH:
                    raise Unreadable(f"is a zip inside {MAX_ZIP_DEPTH} other zips")
                if not (entries := unpacker.entries(content)):
                    kind = "" if entry.is_zip else "is a zip or Word file that "
                    raise Unreadable(f"{kind}holds no notebook")
                for inner in entries:
                    nested = Found(found.sender, f"{found.filename}/{inner.path}")
                    load = partial(self._load, inner)
                    yield from self._open(
                        student, nested, inner, load, only_new, unpacker, depth + 1
                    )
            else:
                seen = self._seen.recall(student, sha)
                lessons = seen[1] if seen else self._identify(content)
                self._seen.remember(student, entry, sha, lessons)
                yield from _by_lesson(found, lessons)
        except Unreadable as error:
            yield replace(found, problem=str(error))

    def _identify(self, content: bytes) -> Attempted:
        cells = read_cells(content)
        return {
            lesson.name: rebuild(lesson, cells).answered
            for lesson in identify_all(cells, self._lessons.values())
        }


def _by_lesson(found: Found, lessons: Attempted) -> list[Found]:
    return [replace(found, lesson=name, attempted=n) for name, n in lessons.items()] or [found]


def _ahead(loads: Iterable[Load]) -> Iterator[Load]:
    """Unpack and hash the next files on another core, while this one is parsed and stored."""
    with ThreadPoolExecutor(1) as thread:
        started: deque[Load] = deque()
        for load in loads:
            started.append(thread.submit(load).result)
            if len(started) > _READ_AHEAD:
                yield started.popleft()
        yield from started


def _nobodys(entry: Entry) -> list[str]:
    if entry.escapes:
        return [f"{entry.path} points outside the archive or folder. Not opened."]
    if entry.is_notebook or entry.is_zip:
        return [f"{entry.path} has no student's name. Not graded."]
    # Brightspace adds an index.html.
    is_export = _EXPORT.search(entry.path) and not entry.path.endswith("index.html")
    return [f"{entry.path} is not a notebook. Not graded."] if is_export else []
