"""Identify the lessons that a notebook holds, and do so again when the course changes."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from linreg_grader.model import Download, Term, Upload
from linreg_grader.pool import Pool
from linreg_grader.selection.assignments import find_assignments
from linreg_grader.store.files import read_original
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson, assignment_of
from linreg_helpers.notebook.matching import best_matches, identify_all
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells


def identify(lessons: Mapping[str, Lesson], upload: Upload, content: bytes) -> Upload:
    cells = read_cells(content)
    held = identify_all(cells, lessons.values())
    identical = best_matches(cells, held) if held[1:] else []
    if is_ambiguous := len(identical) > 1:
        held = _likeliest(identical, upload)
    return replace(
        upload,
        answered={lesson.name: rebuild(lesson, cells).answered for lesson in held},
        plots=any("matplotlib" in cell.source for cell in cells),
        is_ambiguous=is_ambiguous and len(held) > 1,
        takes_files=any(lesson.place for lesson in held),
    )


def _identify_stored(lessons: Mapping[str, Lesson], folder: Path, upload: Upload) -> Upload | None:
    with suppress(Unreadable, FileNotFoundError):
        return identify(lessons, upload, read_original(folder, upload))
    return None


class LessonIdentifier:
    def __init__(self, lessons: Mapping[str, Lesson], fingerprint: Callable[[str], str]) -> None:
        self.lessons, self._fingerprint = lessons, fingerprint

    def stamped(self, upload: Upload) -> Upload:
        """Record under which course it was identified."""
        return replace(upload, course_stamp=self._stamp(upload.answered))

    def resolve_ambiguous(self, download: Download, chosen: Iterable[str]) -> Download:
        """A notebook that two assignments share is for the one that was named, or came with it."""
        sure = (name for one in download.uploads if not one.is_ambiguous for name in one.answered)
        meant = {assignment_of(name) for name in chosen or sure}

        def resolved(upload: Upload) -> Upload:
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

        return replace(download, uploads=[resolved(upload) for upload in download.uploads])

    def follow_course(self, term: Term, folder: Path, pool: Pool) -> tuple[Term, dict[str, str]]:
        """Identify again what the course's changes may affect, and find the renamed lessons.

        A lesson was renamed if it is gone, and most of its files are now one ungraded lesson.
        """

        def stale_key(upload: Upload) -> tuple[str, ...]:
            is_fresh = upload.course_stamp == self._stamp(upload.answered)
            if is_fresh or upload.problem or not upload.original:
                return ()
            return upload.sha, upload.filename, *upload.answered

        stale = {key: u for d in term.downloads for u in d.uploads if (key := stale_key(u))}
        found = pool.map(partial(_identify_stored, self.lessons, folder), stale.values())
        again = dict(zip(stale, found, strict=True))
        successors: dict[str, Counter[str]] = defaultdict(Counter)

        def refreshed(upload: Upload) -> Upload:
            if not (again and (now := again.get(stale_key(upload)))):
                return upload
            gone = {n: count for n, count in upload.answered.items() if n not in self.lessons}
            for name in gone:
                successors[name].update(now.answered.keys() - upload.answered.keys() or [""])
            return self.stamped(replace(upload, answered={**now.answered, **gone}))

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
            return self.stamped(replace(upload, answered=answered))

        for number, download in enumerate(downloads if renamed else ()):
            lessons = tuple(sorted(renamed.get(name, name) for name in download.lessons))
            uploads = [under_new_names(upload) for upload in download.uploads]
            downloads[number] = replace(download, lessons=lessons, uploads=uploads)
        return replace(term, downloads=downloads), renamed

    def _stamp(self, held: Iterable[str]) -> str:
        """Changes with the course's list of lessons, and with those that the file holds."""
        facts = [
            *self.lessons,
            *(self._fingerprint(n) for n in sorted(held) if n in self.lessons),
        ]
        return hashlib.sha256(" ".join(facts).encode()).hexdigest()[:16]


def _likeliest(identical: list[Lesson], upload: Upload) -> list[Lesson]:
    """Among identical lessons, prefer the upload's earlier one, then those that its path names."""
    path = f"/{upload.filename}".lower()

    def fit(lesson: Lesson) -> tuple[bool, bool, bool]:
        assignment, _, file = lesson.place.lower().partition("/")
        return lesson.name in upload.answered, f"/{assignment}/" in path, path.endswith(f"/{file}")

    return [lesson for lesson in identical if fit(lesson) == max(map(fit, identical))]
