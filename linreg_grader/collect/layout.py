"""Tell the students apart by folder and file names, in a source that no LMS has named."""

import os
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from linreg_grader.collect.source import Entry
from linreg_grader.model import Account, Upload

_ENDING = re.compile(r"(?i)(\.(ipynb|txt|json|zip))+$")
_OUTSIDE = re.compile(r"/|\.\./|[A-Za-z]:/")
_SUBMITTED = "submitted"


def senders_by_layout(
    source: Path, entries: Sequence[Entry], lessons: Collection[str]
) -> dict[str, Upload]:
    """The upload that each path stands for. A path that names no student is left out."""
    inside = [entry for entry in entries if not _OUTSIDE.match(entry.path)]
    work = [entry.path.split("/") for entry in inside if entry.may_be_work]
    layout = _Layout(source, [parts for parts in work if ".." not in parts], lessons)
    return {entry.path: upload for entry in inside if (upload := layout.upload(entry))}


class _Layout:
    """STUDENT/…, STUDENT.ipynb, LESSON/STUDENT… or one student's workspace, under any root."""

    def __init__(self, source: Path, work: list[list[str]], lessons: Collection[str]) -> None:
        """`work` has the path of each notebook and zip, in parts."""
        self._source, self._lessons = source, lessons
        self._is_lone_file = source.is_file() and source.suffix.lower() != ".zip"
        # What Jupyter, Colab and a browser call a lesson's file and its copies: no student's name.
        names = "|".join(map(re.escape, [*lessons, "untitled", "lesson"]))
        self._lesson_name = re.compile(rf"(?i)(copy of )?({names})([\W\d_]|copy|checkpoint|final)*")

        name = _stem(source.resolve().name)
        is_submitted = name.lower() == _SUBMITTED
        self._root = [] if is_submitted else _class_root(source, work, self._is_lesson)
        self._owner = self._root[-1] if self._root else name
        paths = [below for parts in work if (below := self._below_root(parts))]
        self._is_by_lesson = (
            self._owner.lower() != _SUBMITTED
            and not self._is_lone_file
            and all(_stem(parts[0]) in lessons for parts in paths)
        )
        names_students = any(not self._is_lesson(parts[1]) for parts in paths if parts[1:])
        self._is_workspace = self._is_by_lesson and bool(work) and not names_students

    def upload(self, entry: Entry) -> Upload | None:
        if not (parts := self._below_root(entry.path.split("/"))):
            return None
        if self._is_workspace:
            parts = [self._owner, *parts]
        elif self._is_by_lesson and parts[1:] and parts[0] in self._lessons:
            parts = parts[1:]
        first, *below = parts
        student = first if below else _stem(first)
        if not student or not (below or entry.may_be_work):
            return None
        return Upload(Account(self._account_key(student), student), "/".join(below) or first)

    def _account_key(self, student: str) -> str:
        if self._is_lone_file and self._is_lesson(student):
            # Everyone's file has this name, so only its folder tells two students apart.
            return f"folder:{zlib.crc32(os.fsencode(self._source.resolve().parent))}"
        return f"name:{student}"

    def _below_root(self, parts: list[str]) -> list[str]:
        depth = len(self._root)
        return parts[depth:] if parts[:depth] == self._root else []

    def _is_lesson(self, name: str) -> bool:
        return bool(self._lesson_name.fullmatch(_stem(name)))


def _stem(name: str) -> str:
    return _ENDING.sub("", name)


def _class_root(source: Path, work: list[list[str]], is_lesson: Callable[[str], bool]) -> list[str]:
    """The folders that hold the whole class, as when someone zips the class's folder."""
    root: list[str] = []
    shared: list[str] = []
    while work:
        if any(parts[0].lower() == _SUBMITTED and len(parts) > 3 for parts in work):
            # nbgrader's tree. The folders beside it hold copies, and the course's own answers.
            return [*shared, next(parts[0] for parts in work if parts[0].lower() == _SUBMITTED)]
        folder = work[0][0]
        if is_lesson(folder) or any(len(parts) < 2 or parts[0] != folder for parts in work):
            break
        shared.append(folder)
        work = [parts[1:] for parts in work]
        children = {_stem(parts[0]) for parts in work}
        are_folders = all(len(parts) > 1 for parts in work)
        # One student's folder has lessons in it, where a class's folder has students.
        named = [child for child in children if not is_lesson(child)]
        is_source = folder in (source.resolve().stem, _SUBMITTED) and len(shared) == 1
        is_class = len(named) > max(1, len(children) / 2) and (are_folders or source.is_file())
        if is_class or (is_source and (are_folders or len(named) > 1)):
            root = list(shared)
    return root
