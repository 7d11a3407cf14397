"""Who handed in each file of a source, by an LMS's naming or by folder and file names."""

import os
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from linreg_grader.collect.source import Entry
from linreg_grader.lms import Sender, recognise

_ENDING = re.compile(r"(?i)(\.(ipynb|txt|json|zip))+$")
_SUBMITTED = "submitted"


def find_senders(
    source: Path, entries: Sequence[Entry], lessons: Collection[str]
) -> dict[str, Sender]:
    """By path. A file that is nobody's is left out."""
    if found := recognise([entry.path for entry in entries]):
        return found
    # What Jupyter, Colab and a browser call a lesson's file and its copies: no student's name.
    names = "|".join(map(re.escape, [*lessons, "untitled", "lesson"]))
    copy_of_lesson = re.compile(rf"(?i)(copy of )?({names})([\W\d_]|copy|checkpoint|final)*")

    def is_lesson(name: str) -> bool:
        return bool(copy_of_lesson.fullmatch(_ENDING.sub("", name)))

    source_name = _ENDING.sub("", source.resolve().name)
    inside = [entry for entry in entries if not re.match(r"/|\.\./|[A-Za-z]:/", entry.path)]
    work = [
        e.path.split("/")
        for e in inside
        if (e.is_notebook or e.is_zip) and ".." not in e.path.split("/")
    ]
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
        if below or entry.is_notebook or entry.is_zip:
            name = student if below else _ENDING.sub("", student)
            filename = "/".join(below) or student
            key = f"name:{name}"
            if source.is_file() and source.suffix.lower() != ".zip" and is_lesson(name):
                # Everyone's file has this name, so only its folder tells two students apart.
                key = f"folder:{zlib.crc32(os.fsencode(source.resolve().parent))}"
            senders[entry.path] = Sender("", "", "", name, key, filename)
    return {path: sender for path, sender in senders.items() if sender.label}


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
