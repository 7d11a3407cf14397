"""The files of the grading folder that belong to one upload or one submission."""

import hashlib
import io
import re
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from linreg_grader.model import Upload
from linreg_grader.names import safe_name
from linreg_grader.times import to_nbgrader
from linreg_helpers.files import write_atomically

# This key in a copy's metadata holds a stamp of its source, and the copy's own SHA-256.
COPY_KEY = "linreg_copy"
_UNSIGNED = "0" * 64
_SIGNATURE = re.compile(rb'"linreg_copy": "(\w*) (\w{64})"')


class Copies(NamedTuple):
    """The notebooks that stock nbgrader and Formgrader read. Neither holds the saved outputs."""

    submitted: bytes | None
    autograded: bytes


def keep_original(folder: Path, student: str, filename: str, content: bytes, sha: str) -> str:
    """Store a file as it was handed in, for good. Returns its path in the folder."""
    place = f"originals/{safe_name(student)}/{sha[:16]}_{safe_name(filename.rpartition('/')[2])}"
    if not (folder / place).exists():
        write_atomically(folder / place, content)
    return place


def read_original(folder: Path, upload: Upload, count: int = -1) -> bytes:
    """Unpacks at most `count` bytes, if it is given."""
    content = (folder / upload.original).read_bytes()
    for depth, position in enumerate(upload.member, start=1):
        archive = zipfile.ZipFile(io.BytesIO(content))
        with archive.open(archive.infolist()[position]) as member:
            content = member.read(count if depth == len(upload.member) else -1)
    return content


def read_companions(folder: Path, upload: Upload, max_bytes: int) -> dict[str, bytes]:
    """The files that came with a notebook, but for those that are broken or pass `max_bytes`."""
    found = {}
    for name, one in upload.companions:
        with suppress(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
            if len(content := read_original(folder, one, max_bytes + 1)) <= max_bytes:
                found[name] = content
                max_bytes -= len(content)
    return found


def feedback_path(folder: Path, student: str, lesson: str) -> Path:
    return Path(folder, f"feedback/{student}/{lesson}/{lesson}.html")


def _copy_path(folder: Path, kind: str, student: str, lesson: str) -> Path:
    return Path(folder, f"{kind}/{student}/{lesson}/{lesson}.ipynb")


def copy_metadata(stamp: str) -> dict[str, str]:
    return {COPY_KEY: f"{stamp} {_UNSIGNED}"}


def stamp_of_copy(content: bytes) -> str | None:
    """The stamp of a copy that we made, unless someone has changed it."""
    if found := _SIGNATURE.search(content, max(0, len(content) - 300)):
        unsigned = content[: found.start(2)] + _UNSIGNED.encode() + content[found.end(2) :]
        if hashlib.sha256(unsigned).hexdigest().encode() == found[2]:
            return found[1].decode()
    return None


def _signed(copy: bytes) -> bytes:
    head, _, tail = copy.rpartition(_UNSIGNED.encode())
    return head + hashlib.sha256(copy).hexdigest().encode() + tail


def _stamp_at(path: Path) -> str | None:
    try:
        return stamp_of_copy(path.read_bytes())
    except FileNotFoundError:
        return None


def has_copies(folder: Path, student: str, lesson: str, stamp: str, is_readable: bool) -> bool:
    kinds = Copies._fields if is_readable else ("autograded",)
    return all(_stamp_at(_copy_path(folder, kind, student, lesson)) == stamp for kind in kinds)


def write_copies(folder: Path, student: str, lesson: str, copies: Copies) -> None:
    write_atomically(_copy_path(folder, "autograded", student, lesson), _signed(copies.autograded))
    path = _copy_path(folder, "submitted", student, lesson)
    _keep_if_foreign(folder, student, path)
    if copies.submitted is None:
        path.unlink(missing_ok=True)
    else:
        write_atomically(path, _signed(copies.submitted))


def _keep_if_foreign(folder: Path, student: str, path: Path) -> None:
    """Keep a file that someone put in `submitted/`, even one that was too large to take in."""
    if path.exists() and stamp_of_copy(content := path.read_bytes()) is None:
        sha = hashlib.sha256(content).hexdigest()
        if not any(Path(folder, "originals", student).glob(f"{sha[:16]}_*")):
            keep_original(folder, student, path.name, content, sha)


def _timestamp_path(folder: Path, student: str, lesson: str) -> Path:
    return Path(folder, f"submitted/{student}/{lesson}/timestamp.txt")


def has_timestamp(folder: Path, student: str, lesson: str) -> bool:
    return _timestamp_path(folder, student, lesson).exists()


def write_timestamp(folder: Path, student: str, lesson: str, time: datetime | None) -> None:
    """Formgrader calls a submission ungraded unless this file agrees with the gradebook."""
    path = _timestamp_path(folder, student, lesson)
    if time:
        write_atomically(path, f"{to_nbgrader(time)} UTC".encode())
    else:
        path.unlink(missing_ok=True)


def remove_outputs(folder: Path, student: str, lesson: str) -> None:
    """For a submission that no longer exists. Its original stays."""
    copies = [_copy_path(folder, kind, student, lesson) for kind in Copies._fields]
    _keep_if_foreign(folder, student, copies[0])
    write_timestamp(folder, student, lesson, None)
    for path in [*copies, feedback_path(folder, student, lesson)]:
        path.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()
            path.parents[1].rmdir()
