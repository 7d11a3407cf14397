"""Know which lessons a notebook holds, as the course stands today."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from linreg_grader.model import Download, Term, Upload
from linreg_grader.selection.assignments import find_assignments
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, assignment_of
from linreg_helpers.notebook.matching import best_matches, identify_all
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells


class Identifier:
    def __init__(self, lessons: Mapping[str, Lesson], fingerprint: Callable[[str], str]) -> None:
        self._lessons, self._fingerprint = lessons, fingerprint

    def identify(self, upload: Upload, content: bytes) -> Upload:
        cells = read_cells(content)
        held = identify_all(cells, self._lessons.values())
        twins = best_matches(cells, held) if held[1:] else []
        if is_ambiguous := len(twins) > 1:
            held = _likeliest(twins, upload)
        answered = {lesson.name: rebuild(lesson, cells).answered for lesson in held}
        plots = any("matplotlib" in cell.source for cell in cells)
        return replace(
            upload,
            answered=answered,
            plots=plots,
            course_stamp=self._stamp(answered),
            is_ambiguous=is_ambiguous and len(held) > 1,
            takes_files=any(lesson.place for lesson in held),
        )

    def settle(self, download: Download, chosen: Iterable[str]) -> Download:
        """A notebook that two assignments share is for the one that was named, or came with it."""
        sure = (
            n for upload in download.uploads if not upload.is_ambiguous for n in upload.answered
        )
        meant = {assignment_of(name) for name in chosen or sure}

        def settled(upload: Upload) -> Upload:
            if not upload.is_ambiguous:
                return upload
            fitting = [name for name in upload.answered if assignment_of(name) in meant]
            either = " or ".join(fitting or upload.answered)
            if not chosen and len(set(map(assignment_of, fitting))) != 1:
                raise LinregError(f"{upload.filename} could be {either}. Name one with --lesson.")
            if len(fitting) != 1:
                return replace(upload, answered={}, problem=f"could be {either}")
            answered = {fitting[0]: upload.answered[fitting[0]]}
            return replace(upload, answered=answered, is_ambiguous=False)

        return replace(download, uploads=[settled(upload) for upload in download.uploads])

    def follow_course(
        self, term: Term, read: Callable[[Upload], bytes]
    ) -> tuple[Term, dict[str, str]]:
        """Identify again what the course's changes may affect, and find the renamed lessons.

        A lesson was renamed if it is gone, and most of its files are now one ungraded lesson.
        """
        successors: dict[str, Counter[str]] = defaultdict(Counter)
        again: dict[tuple[str, ...], Upload] = {}

        def refreshed(upload: Upload) -> Upload:
            is_fresh = upload.course_stamp == self._stamp(upload.answered)
            if is_fresh or upload.problem or not upload.original:
                return upload
            with suppress(Unreadable, FileNotFoundError):
                key = (upload.sha, upload.filename, *upload.answered)
                now = again[key] = again.get(key) or self.identify(upload, read(upload))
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
        facts = [
            *self._lessons,
            *(self._fingerprint(n) for n in sorted(held) if n in self._lessons),
        ]
        return hashlib.sha256(" ".join(facts).encode()).hexdigest()[:16]


def _likeliest(twins: list[Lesson], upload: Upload) -> list[Lesson]:
    """Of lessons with the same content: the one it was before, or those that its path names."""
    path = f"/{upload.filename}".lower()

    def fit(lesson: Lesson) -> tuple[bool, bool, bool]:
        assignment, _, file = lesson.place.lower().partition("/")
        return lesson.name in upload.answered, f"/{assignment}/" in path, path.endswith(f"/{file}")

    return [lesson for lesson in twins if fit(lesson) == max(map(fit, twins))]
