"""Who handed in each file of a source, by an LMS's naming or by folder and file names."""

import os
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from linreg_grader.collect.source import Entry
from linreg_grader.lms import recognise
from linreg_grader.lms.base import Clues
from linreg_grader.model import Account, Upload
from linreg_grader.times import from_nbgrader

_ENDING = re.compile(r"(?i)(\.(ipynb|txt|json|zip))+$")
_SUBMITTED = "submitted"
_TIMESTAMP = "timestamp.txt"  # nbgrader's, beside the notebook


def find_senders(
    source: Path, entries: Sequence[Entry], lessons: Collection[str], clues: Clues
) -> tuple[list[Entry], dict[str, Upload]]:
    """The entries that were handed in, and what the path of each tells. Some may be nobody's."""
    clues = replace(clues, files={entry.path: entry.start for entry in entries})
    if found := recognise([entry.path for entry in entries], clues):
        return list(entries), found
    senders = _by_layout(source, entries, lessons)
    stamps = {e.path.rpartition("/")[0]: e for e in entries if e.path.endswith(f"/{_TIMESTAMP}")}
    for path, upload in senders.items():
        if stamp := stamps.get(path.rpartition("/")[0]):
            text = stamp.start().decode(errors="replace").strip()
            try:
                senders[path] = replace(upload, time=from_nbgrader(text))
            except (ValueError, OverflowError):
                senders[path] = replace(upload, unread_time=text[:80])
    return [entry for entry in entries if not entry.path.endswith(f"/{_TIMESTAMP}")], senders


def _by_layout(
    source: Path, entries: Sequence[Entry], lessons: Collection[str]
) -> dict[str, Upload]:
    # What Jupyter, Colab and a browser call a lesson's file and its copies: no student's name.
    names = "|".join(map(re.escape, [*lessons, "untitled", "lesson"]))
    copy_of_lesson = re.compile(rf"(?i)(copy of )?({names})([\W\d_]|copy|checkpoint|final)*")

    def is_lesson(name: str) -> bool:
        return bool(copy_of_lesson.fullmatch(_ENDING.sub("", name)))

    source_name = _ENDING.sub("", source.resolve().name)
    inside = [entry for entry in entries if not re.match(r"/|\.\./|[A-Za-z]:/", entry.path)]
    work = [e.path.split("/") for e in inside if e.may_be_work and ".." not in e.path.split("/")]
    root = [] if source_name.lower() == _SUBMITTED else _class_root(source, work, is_lesson)
    below_root = [parts[len(root) :] for parts in work if parts[: len(root)] == root]
    owner = root[-1] if root else source_name
    by_lesson = (
        owner.lower() != _SUBMITTED
        and (source.is_dir() or source.suffix.lower() == ".zip")
        and all(_ENDING.sub("", parts[0]) in lessons for parts in below_root)
    )
    is_workspace = (
        by_lesson and bool(work) and all(is_lesson(parts[1]) for parts in below_root if parts[1:])
    )

    senders = {}
    for entry in inside:
        parts = entry.path.split("/")
        if parts[: len(root)] != root or not (parts := parts[len(root) :]):
            continue
        if is_workspace:
            parts = [owner, *parts]
        elif by_lesson and parts[1:] and parts[0] in lessons:  # LESSON/STUDENT.ipynb
            parts = parts[1:]
        student, *below = parts
        if below or entry.may_be_work:
            name = student if below else _ENDING.sub("", student)
            filename = "/".join(below) or student
            key = f"name:{name}"
            if source.is_file() and source.suffix.lower() != ".zip" and is_lesson(name):
                # Everyone's file has this name, so only its folder tells two students apart.
                key = f"folder:{zlib.crc32(os.fsencode(source.resolve().parent))}"
            senders[entry.path] = Upload(Account(key, name), filename)
    return {path: upload for path, upload in senders.items() if upload.account.label}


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
        children = {_ENDING.sub("", parts[0]) for parts in work}
        are_folders = all(len(parts) > 1 for parts in work)
        # One student's folder has lessons in it, where a class's folder has students.
        named = [child for child in children if not is_lesson(child)]
        is_source = folder in (source.resolve().stem, _SUBMITTED) and len(shared) == 1
        is_class = len(named) > max(1, len(children) / 2) and (are_folders or source.is_file())
        if is_class or (is_source and (are_folders or len(named) > 1)):
            root = list(shared)
    return root
