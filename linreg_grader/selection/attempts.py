"""Turn one person's uploads into attempts at lessons, and rank them by docs/grading.md's rule."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from linreg_grader.model import Download, Upload
from linreg_grader.selection.companions import NOT_A_NOTEBOOK, with_companions
from linreg_helpers.copies import is_corrected_copy
from linreg_helpers.notebook.lesson import ASSIGNMENT_JOINER, assignment_of

_NO_LESSON = "is a notebook, but no lesson of this course"


class Content(IntEnum):
    """Higher ranks win, so a blank file replaces neither work nor a file that may hold work."""

    BLANK = 0
    UNREADABLE = 1
    WORKED = 2


class When(NamedTuple):
    time: datetime  # `datetime.min` where nothing dates it
    order: int  # the highest attachment number that came with it
    download: int


@dataclass(frozen=True, slots=True)
class Attempt:
    upload: Upload
    lesson: str
    when: When
    source: str  # the LMS, or the path of a plain source
    from_lms: bool

    @property
    def answered(self) -> int:
        return self.upload.answered.get(self.lesson, 0)

    @property
    def content(self) -> Content:
        if self.upload.problem:
            return Content.UNREADABLE
        return Content.WORKED if self.answered else Content.BLANK


def split_uploads(
    download: Download, uploads: Sequence[Upload], scope: Collection[str], expected: Collection[str]
) -> tuple[list[Attempt], list[Upload]]:
    """Split one person's uploads into attempts at the lessons in `scope`, and other files.

    A file of no lesson may be their work on an `expected` one, which then waits for a person.
    """
    order = max(upload.order for upload in uploads)
    uploads = with_companions(uploads)

    def attempt(upload: Upload, lesson: str) -> Attempt:
        when = When(upload.time or datetime.min, order, download.number)
        return Attempt(upload, lesson, when, download.lms or download.source, bool(download.lms))

    attempts = [attempt(u, lesson) for u in uploads for lesson in u.answered if lesson in scope]
    others = [upload for upload in uploads if any(name not in scope for name in upload.answered)]
    worked = {one.lesson for one in attempts if one.content is Content.WORKED}
    lacking = [lesson for lesson in expected if lesson not in worked]
    for upload in uploads:
        if upload.answered or not upload.filename:
            continue
        upload = replace(upload, problem=upload.problem or _NO_LESSON)
        meant = _lessons_named_in(upload.filename, scope) or lacking
        if upload.problem == NOT_A_NOTEBOOK and worked.issuperset(meant):
            meant = []  # an export that came beside its notebook
        attempts += [attempt(upload, lesson) for lesson in meant]
        others += [] if meant else [upload]
    return attempts, others


def _lessons_named_in(path: str, lessons: Collection[str]) -> list[str]:
    """Assignments often share a notebook's name, so the assignment's name decides among those."""
    notebooks = {lesson: lesson.split(ASSIGNMENT_JOINER)[-1] for lesson in lessons}
    found = _names_in(path, notebooks.values())
    named = [lesson for lesson in lessons if notebooks[lesson].lower() in found]
    assignments = _names_in(path, map(assignment_of, lessons))
    return [lesson for lesson in named if assignment_of(lesson).lower() in assignments] or named


def _names_in(path: str, names: Iterable[str]) -> set[str]:
    """The names found, in lower case. Longer ones match first, so `ps10` does not name `ps1`."""
    found, rest = set(), path.lower()
    for name in sorted(dict.fromkeys(map(str.lower, names)), key=len, reverse=True):
        if name in rest:
            found.add(name)
            rest = rest.replace(name, "/")
    return found


def ranked(attempts: Sequence[Attempt]) -> list[Attempt]:
    """One person's attempts at one lesson, given in order of download. The last one counts."""
    attempts = list(_dated(_without_repeats(attempts)))
    # A lesson and its corrected copy are handed in together, so their order says nothing.
    is_ordered = not any(is_corrected_copy(one.upload.filename) for one in attempts)

    def rank(one: Attempt) -> tuple[Content, When, int, int, str]:
        stem = one.upload.filename.rpartition(".")[0]
        return one.content, one.when, is_ordered * one.upload.order, one.answered, stem

    return sorted(attempts, key=rank)


def _without_repeats(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Drop files that a source sends again, so that they do not displace a mended copy."""
    by_download: dict[int, list[Attempt]] = defaultdict(list)
    for one in attempts:
        by_download[one.when.download].append(one)
    kept: list[Attempt] = []
    last_sent: dict[str, set[tuple[object, ...]]] = {}
    for sent in by_download.values():
        identities = {one.upload.identity for one in sent}
        if identities != last_sent.get(sent[0].source):
            dated = {one.upload.identity for one in kept if one.upload.time or one.upload.order}
            kept += [one for one in sent if one.upload.identity not in dated]
        last_sent[sent[0].source] = identities
    return kept


def _dated(attempts: Sequence[Attempt]) -> Iterator[Attempt]:
    """A copy that the instructor mended takes the time of the latest attempt before it."""
    for one in attempts:
        earlier = [other for other in attempts if other.when.download < one.when.download]
        if one.from_lms or one.upload.time or not earlier:
            yield one
            continue
        latest = max(earlier, key=lambda other: other.when)
        upload = replace(one.upload, time=latest.upload.time, late=latest.upload.late)
        upload = replace(upload, companions=upload.companions or latest.upload.companions)
        yield replace(one, upload=upload, when=latest.when._replace(download=one.when.download))


def doubts(attempts: Sequence[Attempt]) -> list[str]:
    """Notes for the instructor on the choice among `ranked` attempts."""
    *others, best = attempts
    graded = best.upload.filename
    lines = [
        f"{one.upload.filename} {one.upload.problem}"
        + ("." if best.upload.problem else f", so {graded} was graded.")
        for one in others
        if one.upload.problem and one.when >= best.when
    ]
    rivals = [
        one for one in others if not one.upload.problem and one.upload.digest != best.upload.digest
    ]
    if undated := [one.upload.filename for one in rivals if one.when == best.when]:
        verb = "counted" if best.upload.problem else "graded"
        was_uploaded_last = all(one.upload.order < best.upload.order for one in rivals)
        which = f"{graded} (uploaded last)" if was_uploaded_last else graded
        names = [f"another {name}" if name == graded else name for name in undated]
        lines.append(f"Several notebooks: {verb} {which}, not {', '.join(names)}.")
    if any(one.when > best.when for one in rivals):
        lines.append(f"The latest attempt is blank, so the earlier {graded} counts.")
    read = {one.upload.sha for one in attempts if one.upload.time}
    lines += [
        f'The hand-in time "{one.upload.unread_time}" cannot be read, so {one.upload.filename} '
        "is not late and comes before any dated attempt. Write the time like 2026-09-14 2105 in "
        "the unpacked download, and grade that."
        for one in attempts
        if one.upload.unread_time and one.upload.sha not in read
    ]
    return list(dict.fromkeys(lines))
