"""The files of a notebook, a folder or a zip, read one at a time and within the limits."""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import IO, Any

from isal import isal_zlib

from linreg_grader.limits import MEGABYTE, Limits
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.saved import Unreadable

MAX_ZIP_DEPTH = 3
MAX_NOTEBOOKS_IN_ZIP = 200
_MAX_OTHER_FILES = 200

_IGNORED = re.compile(
    r"(^|/)(__MACOSX|__pycache__|site-packages|\.ipynb_checkpoints|\.virtual_documents|\.venv"
    r"|\.git|\.linreg|\.Trash[^/]*|\.DS_Store|\._[^/]*|\.~[^/]*|Thumbs\.db|desktop\.ini)(/|$)"
)
_BACKUPS = ("~", ".bak", ".orig", ".part", ".tmp")
_UTF8_NAMES = 0x800
_NOTEBOOK_START = re.compile(
    rb'\W*\{\s*"(cells"\s*:\s*\[|nbformat"|metadata".*"(cells|nbformat)")', re.S
)


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    size: int
    open: Callable[[], IO[bytes]]
    escapes: bool = False  # it points outside the archive or the folder
    is_notebook: bool = False
    stamp: str = ""  # its checksum, size and path in a zip's index, used as a cache key
    position: int = 0  # in that index

    @property
    def is_zip(self) -> bool:
        return self.path.lower().endswith(".zip")

    @property
    def may_be_work(self) -> bool:
        return self.is_notebook or self.is_zip

    def start(self) -> bytes:
        """Enough of it to read a receipt or a timestamp. Empty if it cannot be opened."""
        with suppress(Unreadable):
            return b"" if self.escapes else _first_bytes(self.open, 1000)
        return b""

    def refusal(self, limits: Limits) -> str:
        """The reason not to open it, or an empty string."""
        if self.escapes:
            return "points outside the archive or folder, and was not opened"
        limit = limits.archive_mb if self.is_zip else limits.file_mb
        if self.size > limit * MEGABYTE:
            option = "--max-archive-mb" if self.is_zip else "--max-file-mb"
            return f"is larger than the limit of {limit} MB ({option})"
        return ""

    def read(self, limits: Limits) -> bytes:
        if refusal := self.refusal(limits):
            raise Unreadable(refusal)
        # Bounded, since the size in a zip's index may be a lie.
        return _first_bytes(self.open, self.size + 1)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    member = archive.open(info)
    if info.compress_type == zipfile.ZIP_DEFLATED:
        # ISA-L is twice as fast as zlib, and zipfile has no option for it.
        vars(member)["_decompressor"] = isal_zlib.decompressobj(-isal_zlib.MAX_WBITS)
    return member


def _first_bytes(opener: Callable[[], IO[bytes]], count: int) -> bytes:
    try:
        with opener() as file:
            return file.read(count)
    except Exception as error:  # each compression method has errors of its own
        cause = "it has a password" if "encrypted" in str(error) else type(error).__name__
        raise Unreadable(f"cannot be opened ({cause})") from None


def _entry(name: str, size: int, opener: Callable[[], IO[bytes]], escapes: bool = False) -> Entry:
    """Browsers, mail programs and Google Drive add to a notebook's ending, or drop it."""
    path = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    entry = Entry(path, size, opener, escapes, is_notebook=True)
    if re.search(r"(?i)\.ipynb(\.txt|\.json)?$", path):
        return entry
    looks_like_one = not path.endswith(_BACKUPS) and _NOTEBOOK_START.match(entry.start())
    return replace(entry, is_notebook=bool(looks_like_one))


class _Archive(zipfile.ZipFile):
    """A zip on disk that pickles as its path, so that its entries can be sent to a worker."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _opened_once, (self.filename,)


@cache
def _opened_once(path: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


@contextmanager
def open_source(source: Path, skip: Path | None = None) -> Iterator[list[Entry]]:
    """List every file, except editors' and systems' own files and those in the folder `skip`."""
    if source.is_dir():
        yield sorted(_folder_entries(source.resolve(), skip), key=lambda entry: entry.path)
    elif not source.is_file():
        raise LinregError(f"{source} does not exist.")
    elif source.suffix.lower() != ".zip":
        yield [_entry(source.name, source.stat().st_size, partial(_open, source))]
    else:
        try:
            archive = _Archive(source)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise LinregError(f"{source} is not a whole zip file: download it again.") from None
        with archive:
            yield _zip_entries(archive)


class Unpacker:
    """Opens one zip of a student's, and the zips inside it, within one allowance for them all."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._bytes, self._count = limits, 0, 0

    def entries(self, content: bytes) -> list[Entry]:
        """The notebooks and zips inside, and the first of the other files."""
        try:
            entries = _zip_entries(zipfile.ZipFile(io.BytesIO(content)))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Unreadable("is not a whole zip file") from None
        wanted = [entry for entry in entries if entry.may_be_work]
        size = self._bytes + sum(e.size for e in wanted if not e.refusal(self._limits))
        if size > (limit := self._limits.archive_mb) * MEGABYTE:
            raise Unreadable(f"unpacks to more than {limit} MB (--max-archive-mb)")
        if self._count + len(wanted) > MAX_NOTEBOOKS_IN_ZIP:
            raise Unreadable(f"holds more than {MAX_NOTEBOOKS_IN_ZIP} notebooks")
        self._bytes, self._count = size, self._count + len(wanted)
        return wanted + [entry for entry in entries if not entry.may_be_work][:_MAX_OTHER_FILES]


def _folder_entries(root: Path, skip: Path | None) -> Iterator[Entry]:
    def refuse(error: OSError) -> None:
        raise error  # os.walk would leave that student out without a word

    for parent, folders, files in os.walk(root, onerror=refuse):
        folders[:] = [f for f in folders if not _IGNORED.search(f) and Path(parent, f) != skip]
        for name in [*files, *folders]:
            path = Path(parent, name)
            escapes = path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root)
            if (escapes or path.is_file()) and not _IGNORED.search(name):
                relative, size = path.relative_to(root), 0 if escapes else path.stat().st_size
                yield _entry(relative.as_posix(), size, partial(_open, path), escapes)


def _zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    entries = []
    for position, info in enumerate(archive.infolist()):
        path = _zipped_name(info).replace("\\", "/").removeprefix("./")
        if path and not path.endswith("/") and not _IGNORED.search(path):
            escapes = ".." in path.split("/") or bool(re.match(r"/|[A-Za-z]:/", path))
            escapes |= stat.S_ISLNK(info.external_attr >> 16)
            entry = _entry(path, info.file_size, partial(_open_member, archive, info), escapes)
            stamp = f"{info.CRC} {info.file_size} {path}"
            entries.append(replace(entry, stamp=stamp, position=position))
    return entries


def _zipped_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_NAMES or info.filename.isascii():
        return info.filename
    from charset_normalizer import from_bytes

    # macOS writes UTF-8 names without saying so.
    raw = info.filename.encode("cp437", errors="replace")
    return str(from_bytes(raw, cp_isolation=["utf_8", "cp437"], threshold=99).best())
