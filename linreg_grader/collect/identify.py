"""Know which lessons a notebook holds, as the course stands today."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from linreg_grader.model import Term, Upload
from linreg_grader.selection.assignments import find_assignments
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.matching import identify_all
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells


class Identifier:
    def __init__(self, lessons: Mapping[str, Lesson], fingerprints: Mapping[str, str]) -> None:
        self._lessons, self._fingerprints = lessons, fingerprints

    def identify(self, upload: Upload, content: bytes) -> Upload:
        cells = read_cells(content)
        held = identify_all(cells, self._lessons.values())
        answered = {lesson.name: rebuild(lesson, cells).answered for lesson in held}
        plots = any("matplotlib" in cell.source for cell in cells)
        return replace(upload, answered=answered, plots=plots, course_stamp=self._stamp(answered))

    def follow_course(
        self, term: Term, read: Callable[[Upload], bytes]
    ) -> tuple[Term, dict[str, str]]:
        """Identify again what the course's changes may affect, and find the renamed lessons.

        A lesson was renamed if it is gone, and most of its files are now one ungraded lesson.
        """
        successors: dict[str, Counter[str]] = defaultdict(Counter)
        again: dict[str, Upload] = {}

        def refreshed(upload: Upload) -> Upload:
            is_fresh = upload.course_stamp == self._stamp(upload.answered)
            if is_fresh or upload.problem or not upload.original:
                return upload
            with suppress(Unreadable, FileNotFoundError):
                now = again[upload.sha] = again.get(upload.sha) or self.identify(
                    upload, read(upload)
                )
                gone = {n: count for n, count in upload.answered.items() if n not in self._lessons}
                for name in gone:
                    successors[name].update(now.answered.keys() - upload.answered.keys() or [""])
                answered = {**now.answered, **gone}
                return replace(upload, answered=answered, course_stamp=self._stamp(answered))
            return upload

        downloads = [replace(d, uploads=[refreshed(u) for u in d.uploads]) for d in term.downloads]
        graded = {name for one in find_assignments(term.standing) for name in one.lessons}
        renamed: dict[str, str] = {}
        for old, counts in successors.items():
            ((new, count),) = counts.most_common(1)
            if new and 2 * count > counts.total() and new not in {*graded, *renamed.values()}:
                renamed[old] = new

        def under_new_names(upload: Upload) -> Upload:
            if renamed.keys().isdisjoint(upload.answered):
                return upload
            answered = {renamed.get(name, name): n for name, n in upload.answered.items()}
            return replace(upload, answered=answered, course_stamp=self._stamp(answered))

        for number, download in enumerate(downloads if renamed else ()):
            lessons = tuple(sorted(renamed.get(name, name) for name in download.lessons))
            uploads = [under_new_names(upload) for upload in download.uploads]
            downloads[number] = replace(download, lessons=lessons, uploads=uploads)
        return replace(term, downloads=downloads), renamed

    def _stamp(self, held: Iterable[str]) -> str:
        """Changes with the course's list of lessons, and with those that the file holds."""
        facts = [*self._lessons, *(self._fingerprints.get(name, "") for name in sorted(held))]
        return hashlib.sha256(" ".join(facts).encode()).hexdigest()[:16]
