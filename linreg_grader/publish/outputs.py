"""Write all that people read from the stored marks. Nothing here runs a notebook."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from linreg_grader.fingerprint import code_digest
from linreg_grader.lms.base import Page
from linreg_grader.marks import Submission
from linreg_grader.pool import Pool
from linreg_grader.publish import sheets
from linreg_grader.publish.pages.feedback import feedback_page
from linreg_grader.publish.pages.report import Report
from linreg_grader.publish.returns import write_returns
from linreg_grader.publish.similar import publish_similar
from linreg_grader.store import mirror, records
from linreg_grader.store.files import feedback_path, read_original
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.results import Results, store_marks
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.saved import SavedCell, read_cells


def current_results(folder: GradingFolder) -> Results:
    """Import any new marks, and publish them unless the folder is read-only."""
    with folder.transaction():
        mirror.import_edits(folder.db)
    if folder.is_read_only or records.state(folder.db, records.IS_PUBLISHED):
        return Results(folder)
    results, _ = store_marks(folder)
    with Pool() as pool:
        publish(results, pool)
    return results


def publish(results: Results, pool: Pool) -> list[str]:
    """Write the pages, sheets and zips, and return the summary."""
    folder, selection = results.folder, results.selection
    report = Report({name: info.title for name, info in results.lessons.items()}, folder.options)
    report.describe(selection)
    report.similar = publish_similar(results)
    pages = _PageCache(results)
    with sheets.class_sheets(folder.path, selection) as add_rows:

        def outdated_pages() -> Iterator[_PageJob]:
            for person, submissions in zip(selection.choices, results.by_person(), strict=True):
                add_rows(person, submissions)
                report.add_person(person, submissions)
                yield from pages.outdated(submissions)

        new_stamps = dict(pool.map(partial(_write_page, folder.path), outdated_pages()))
    write_atomically(folder.path / "report.html", report.html().encode())
    stamps = _write_returns(results, pages.digests)
    # Last, so that a run which is cut short writes all of the above again.
    with folder.transaction():
        mirror.save_page_stamps(folder.db, new_stamps)
        records.set_state(folder.db, "returns", " ".join(stamps))
        # The marking page may have saved a mark meanwhile.
        is_current = records.last_mark(folder.db) == results.last_mark
        records.set_state(folder.db, records.IS_PUBLISHED, is_current)
    return report.summary()


class _PageJob(NamedTuple):
    submission: Submission
    title: str
    digest: str  # of the page's content


class _PageCache:
    """Knows which feedback pages have changed."""

    def __init__(self, results: Results) -> None:
        self._results, self._folder = results, results.folder
        self._stamps, self._code = mirror.page_stamps(self._folder.db), code_digest()
        self.digests = {name: hashlib.sha256() for name in results.lessons}  # of all their pages

    def outdated(self, submissions: Sequence[Submission]) -> Iterator[_PageJob]:
        for submission in (one for one in submissions if not one.is_absent):
            key = submission.person.id, submission.lesson
            title = self._results.lessons[submission.lesson].title
            digest = hashlib.sha256(f"{self._code}{title}{submission}".encode(errors="replace"))
            self.digests[submission.lesson].update(digest.digest())
            page = _PageJob(submission, title, digest.hexdigest())
            path = feedback_path(self._folder.path, *key)
            if not path.exists() or self._stamps.get(key) != _stamp(page, path):
                yield page


def _stamp(page: _PageJob, path: Path) -> str:
    # The time shows whether stock nbgrader has since put its own page there.
    return f"{page.digest} {path.stat().st_mtime_ns}"


def _write_page(folder: Path, page: _PageJob) -> tuple[tuple[str, str], str]:
    """Returns the student and the lesson, and the page's stamp."""
    submission = page.submission
    key = submission.person.id, submission.lesson
    html = feedback_page(submission, page.title, _cells_with_pictures(folder, submission))
    write_atomically(path := feedback_path(folder, *key), html.encode())
    return key, _stamp(page, path)


def _cells_with_pictures(folder: Path, submission: Submission) -> Sequence[SavedCell]:
    if submission.upload and any("attachment:" in m.tested.answer for m in submission.marks):
        with suppress(FileNotFoundError):
            return read_cells(read_original(folder, submission.upload))
    return ()


def _write_returns(results: Results, digests: "dict[str, hashlib._Hash]") -> list[str]:
    """Pack each assignment whose pages have changed. Returns a stamp for each."""
    folder, stamps = results.folder, []
    packed = records.state(folder.db, "returns") or ""
    places = {
        folder.path / "returns" / a.name.replace(" + ", "+"): a
        for a in results.selection.assignments
    }
    for place, assignment in places.items():
        stamp = hashlib.sha256(bytes(place))
        stamp.update(b"".join(digests[lesson].digest() for lesson in assignment.lessons))
        stamps.append(stamp.hexdigest())
        if stamps[-1] not in packed or not place.exists():
            write_returns(place, _with_pages(results, assignment.lessons))
    for place in set(folder.path.glob("returns/*/")) - places.keys():
        shutil.rmtree(place, ignore_errors=True)
    return stamps


def _with_pages(results: Results, lessons: Sequence[str]) -> Iterator[list[Page]]:
    path = results.folder.path
    for own in results.by_person(lessons):
        yield [(one, feedback_path(path, one.person.id, one.lesson)) for one in own]
