"""What the marking page reads from a grading folder, and the marks that it saves there.

None of this takes the folder's lock, so marking goes on beside `linreg grade` and publishing.
"""

import copy
import getpass
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from linreg_grader.course import load_course
from linreg_grader.marking.items import WHOLE_LESSON, Given, Item, digest, own_items, piles
from linreg_grader.marking.page import Json, listing_json, page_html, person_json
from linreg_grader.marking.shown import item_html
from linreg_grader.model import ManualMark, Person, Upload
from linreg_grader.publish.outputs import current_results
from linreg_grader.store import mirror, records
from linreg_grader.store.files import read_original
from linreg_grader.store.folder import GradingFolder, open_folder
from linreg_grader.store.results import Results
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import select_lessons

MAX_COMMENT = 10_000


class Refused(Exception):
    """Why a mark is not stored, and will not be on another try."""


class Change(NamedTuple):
    """A mark from the page, with what the marker saw when they gave it."""

    lesson: str
    task: str
    people: Sequence[str]
    stamp: str
    before: Given
    after: Given


class Desk:
    def __init__(
        self, course: Path, path: Path, options: str, lessons: Sequence[str], marker: str | None
    ) -> None:
        self.path, self._options, self._course_path = path, options, course
        self._marker = marker or _login()
        self._course = load_course(course).lessons
        self._items: dict[str, Item] = {}  # all that a page has been shown
        with open_folder(path, options, lock=False) as folder:
            is_graded = records.state(folder.db, records.IS_GRADED)
        with open_folder(path, options, lock=not is_graded) as folder, folder.transaction():
            self._select(folder)
        self._lessons = select_lessons(lessons, self._results.lessons) or None

    def page(self) -> str:
        return page_html({"id": digest(self.path.resolve()), "marker": self._marker})

    def listing(self) -> Json:
        # Loaded again, so that a reload shows an edited rubric.
        self._course = load_course(self._course_path).lessons
        with self._open() as results:
            found = piles(one for own in results.by_person(self._lessons) for one in own)
        people = [person_json(person) for person in results.selection.choices]
        return self._listed(found, results) | {"people": people}

    def student(self, student: str) -> Json:
        """Every item of one person, autograded or not."""
        with self._open() as results:
            submissions = results.of(self._person(student), self._lessons)
        own = [item for one in submissions for item in own_items(one) if item.points]
        # The page must show that the rest of a team gets the mark too.
        accounts = {one.lesson: one.account for one in submissions}
        for choice in results.selection.handed_in():
            if choice.account == accounts.get(choice.lesson) and choice.person.id != student:
                for item in own:
                    if item.submission.lesson == choice.lesson:
                        item.people.append(choice.person)
        return self._listed({(one.submission.lesson, one.task): [one] for one in own}, results)

    def body(self, item_id: str) -> Json:
        item = self._item(item_id)
        lesson = self._course.get(item.submission.lesson)
        files = [
            {"name": one.filename, "suffix": PurePosixPath(one.filename).suffix}
            for one in self._files(item)
        ]
        return {"html": item_html(self.path, item, lesson), "files": files}

    def original(self, item_id: str, position: int) -> bytes:
        try:
            return read_original(self.path, self._files(self._item(item_id))[position])
        except (FileNotFoundError, IndexError):
            raise Refused("That file is gone from originals/.") from None

    def save(self, change: Change) -> None:
        """Store the mark for everyone in the change, or refuse it for all."""
        with self._open() as results, results.folder.transaction():
            self._refresh(results.folder)
            results = self._results_in(results.folder)
            marks: dict[tuple[str, str], ManualMark] = {}  # a team's members share one
            for student in change.people:
                item = self._current(results, self._person(student), change)
                # The page repeats a save whose reply it never got.
                if item.given.is_same(change.after) and item.given.ticked == change.after.ticked:
                    continue
                _check(item, change)
                for mark in item.manual_marks(change.after, self._marker):
                    marks[mark.account, mark.task] = mark
            records.add_marks(results.folder.db, marks.values())

    def publish(self, wait: bool) -> None:
        with open_folder(self.path, self._options, wait=wait) as folder:
            current_results(folder)

    @contextmanager
    def _open(self) -> Iterator[Results]:
        with open_folder(self.path, self._options, lock=False) as folder:
            self._refresh(folder)
            yield self._results_in(folder)

    def _results_in(self, folder: GradingFolder) -> Results:
        results = copy.copy(self._results)
        results.folder = folder
        return results

    def _refresh(self, folder: GradingFolder) -> None:
        """Select again if the term has changed, but not until a running `linreg grade` ends."""
        if (
            records.state(folder.db, records.IS_GRADED)
            and records.term_stamp(folder.db) != self._stamp
        ):
            self._select(folder)

    def _select(self, folder: GradingFolder) -> None:
        stamp: list[Any] = records.term_stamp(folder.db)
        self._results, self._stamp = Results(folder), stamp
        self._people = {person.id: person for person in self._results.selection.choices}
        others: dict[str, list[tuple[Sequence[str], Upload]]] = defaultdict(list)
        for download in self._results.selection.term.standing:
            for upload in download.uploads:
                if upload.problem:
                    others[upload.account.key].append((download.lessons, upload))
        self._other_files = dict(others)

    def _listed(self, found: Mapping[tuple[str, str], Sequence[Item]], results: Results) -> Json:
        self._items |= {item.id: item for items in found.values() for item in items}
        return listing_json(found, results.lessons, self._course)

    def _item(self, item_id: str) -> Item:
        if item_id not in self._items:
            raise Refused("This page is out of date. Reload it.")
        return self._items[item_id]

    def _person(self, student: str) -> Person:
        if student not in self._people:
            raise Refused("This student's work has been withdrawn or moved since it was shown.")
        return self._people[student]

    def _files(self, item: Item) -> list[Upload]:
        """The file that counts, then whatever came with it and is no notebook."""
        submission = item.submission
        uploads = [submission.upload] if submission.upload else []
        uploads += [
            upload
            for account in submission.person.accounts
            for lessons, upload in self._other_files.get(account.key, ())
            if submission.lesson in lessons
        ]
        return list({one.sha: one for one in uploads if one.original}.values())

    def _current(self, results: Results, person: Person, change: Change) -> Item:
        if lesson := results.lessons.get(change.lesson):
            # An edit in Formgrader that came first must not be taken for a later one.
            mirror.import_marks_of(results.folder.db, person.id, lesson)
        for submission in results.of(person, [change.lesson]):
            for item in own_items(submission):
                if item.task == change.task and item.stamp == change.stamp:
                    return item
        what = "file" if change.task == WHOLE_LESSON else "answer"
        raise Refused(f"The {what}, or what it is worth, has changed since it was shown.")


def _check(item: Item, change: Change) -> None:
    score, stored = change.after.score, item.given
    if score is not None and not 0 <= score <= item.points + 1e-9:
        raise Refused(f"The score {score:g} is outside 0 to {item.points:g}.")
    if len(change.after.comment) > MAX_COMMENT:
        raise Refused(f"The comment has over {MAX_COMMENT:,} characters.")
    if not stored.is_same(change.before):
        manual = item.marks[0].manual
        who = manual.marker if manual and manual.marker else "Someone"
        did = "changed its mark" if stored.score is None else f"gave it {stored.score:g}"
        raise Refused(f"{who} {did} meanwhile, in another tab or program.")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # as in a container, whose user may have no name
        raise LinregError("Your login has no name. Say who marks with --marker NAME.") from None
