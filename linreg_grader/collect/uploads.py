"""Read a source into a download: keep each original, and know each notebook by its content."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from linreg_grader.collect.identify import LessonIdentifier, identify
from linreg_grader.collect.source import MAX_ZIP_DEPTH, Entry, Unpacker
from linreg_grader.limits import Limits
from linreg_grader.model import Download, Term, Upload
from linreg_grader.pool import Pool
from linreg_grader.selection.companions import NOT_A_NOTEBOOK
from linreg_grader.store.files import keep_original
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.saved import Unreadable


class DownloadReader:
    def __init__(
        self, folder: Path, identifier: LessonIdentifier, limits: Limits, term: Term, pool: Pool
    ) -> None:
        self._folder, self._identifier, self._limits, self._pool = folder, identifier, limits, pool
        # A class is often downloaded again for its late work, so unpacked zip entries are cached.
        self._cache: dict[tuple[str, str], list[Upload]] = {}
        for download in term.downloads:
            by_entry = defaultdict(list)
            for upload in download.uploads:
                if upload.zip_stamp:
                    by_entry[upload.account.key, upload.zip_stamp].append(upload)
            self._cache |= by_entry

    def read(
        self, source: Path, entries: Sequence[Entry], senders: Mapping[str, Upload]
    ) -> Download:
        """`senders` has what each entry's path tells of its upload."""
        with_files = {(u.account.key, u.time) for u in senders.values() if u.filename}
        uploads: list[Upload] = []
        unread: list[tuple[Upload, Entry]] = []
        for entry in entries:
            if (upload := senders.get(entry.path)) is None:
                continue
            if not upload.filename and (upload.account.key, upload.time) in with_files:
                continue  # a receipt, or a remark beside the files
            filename = upload.filename or "An entry made in the LMS"
            upload = replace(upload, filename=filename, zip_stamp=entry.stamp)
            if known := self._cached(upload, entry):
                uploads += known
            else:
                unread.append((upload, entry))
        opener = _Opener(self._folder, self._identifier.lessons, self._limits)
        for opened in self._pool.map(opener.uploads_in, unread):
            uploads += [one if one.problem else self._identifier.stamped(one) for one in opened]
        lms = next((upload.account.lms for upload in senders.values()), "")
        notes = [_note_on_unowned(entry, lms) for entry in entries if entry.path not in senders]
        uploads.sort(key=lambda upload: upload.account.key)
        return Download(str(source.resolve()), lms, uploads, [("", note) for note in notes if note])

    def _cached(self, upload: Upload, entry: Entry) -> list[Upload]:
        known = self._cache.get((upload.account.key, upload.zip_stamp), [])
        is_usable = not entry.refusal(self._limits) and all(
            one.problem in ("", NOT_A_NOTEBOOK)
            and (one.time, one.lms_assignment) == (upload.time, upload.lms_assignment)
            and (self._folder / one.original).exists()
            for one in known
        )
        return known if is_usable else []


@dataclass(frozen=True)
class _Opener:
    """Runs in a worker: it stores an entry's original, unzips it and identifies its notebooks."""

    folder: Path
    lessons: Mapping[str, Lesson]
    limits: Limits

    def uploads_in(self, unread: tuple[Upload, Entry]) -> list[Upload]:
        upload, entry = unread
        return list(self._open(*self._load(upload, entry), entry, Unpacker(self.limits)))

    def _load(self, upload: Upload, entry: Entry) -> tuple[Upload, bytes]:
        try:
            content = entry.read(self.limits)
        except Unreadable as error:
            return replace(upload, problem=str(error)), b""
        sha = hashlib.sha256(content).hexdigest()
        original = upload.original or keep_original(
            self.folder, upload.account.label, upload.filename, content, sha
        )
        return replace(upload, sha=sha, original=original), content

    def _open(
        self, upload: Upload, content: bytes, entry: Entry, unpacker: Unpacker
    ) -> Iterator[Upload]:
        try:
            if upload.problem:
                yield upload
            # A zip is renamed to get past an LMS that takes only notebooks.
            elif entry.is_zip or (entry.is_notebook and content.startswith(b"PK\x03\x04")):
                yield from self._unzip(upload, content, entry, unpacker)
            elif entry.is_notebook:
                yield identify(self.lessons, upload, content)
            else:
                raise Unreadable(NOT_A_NOTEBOOK)
        except Unreadable as error:
            yield replace(upload, problem=str(error))

    def _unzip(
        self, upload: Upload, content: bytes, entry: Entry, unpacker: Unpacker
    ) -> Iterator[Upload]:
        if len(upload.member) == MAX_ZIP_DEPTH:
            raise Unreadable(f"is a zip inside {MAX_ZIP_DEPTH} other zips")
        entries = unpacker.entries(content)
        if not any(inner.may_be_work for inner in entries):
            raise Unreadable(
                f"{'' if entry.is_zip else 'is a zip or Word file that '}holds no notebook"
            )
        for inner in entries:
            filename, member = f"{upload.filename}/{inner.path}", (*upload.member, inner.position)
            nested = replace(upload, filename=filename, member=member)
            if inner.may_be_work:
                yield from self._open(*self._load(nested, inner), inner, unpacker)
            else:
                yield replace(nested, problem=NOT_A_NOTEBOOK)


def _note_on_unowned(entry: Entry, lms: str) -> str:
    if entry.escapes:
        return f"{entry.path} points outside the archive or folder. Not opened."
    if entry.may_be_work:
        return f"{entry.path} has no student's name. Not graded."
    is_index = lms == "brightspace" and entry.path.rpartition("/")[2] == "index.html"
    return "" if is_index else f"{entry.path} {NOT_A_NOTEBOOK}. Not graded."
