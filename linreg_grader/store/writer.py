"""The one writer of results. Each lands whole, in the same transaction as its marks."""

import hashlib
import json
import time
from collections.abc import Mapping

from linreg_grader.limits import Limits
from linreg_grader.model import Move
from linreg_grader.plan import Job, running_limits
from linreg_grader.run.record import Record, applied_record, score
from linreg_grader.store import gradebook
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.shelf import shelve, unshelve
from linreg_helpers.files import write_atomically
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import Unreadable, read_cells
from linreg_helpers.verdict import Status

_BATCH_SECONDS = 1.0


class Writer:
    def __init__(self, folder: GradingFolder, lessons: Mapping[str, Lesson], limits: Limits):
        self._folder, self._db, self._lessons, self._limits = folder, folder.db, lessons, limits
        self._waiting: list[tuple[Job, Record, bool]] = []
        self._last_flush = time.monotonic()
        self.moves: list[Move] = []

    def store(self, job: Job, record: Record, autograded: bytes, retry: bool = False) -> None:
        """`retry` has the next run grade it again, whatever has changed."""
        if job.counts:
            write_atomically(self._folder.autograded(job.student, job.lesson), autograded)
            self._submit(job)
        self._waiting.append((job, record, retry))
        if time.monotonic() - self._last_flush > _BATCH_SECONDS:
            self.flush()

    def flush(self) -> None:
        # The write lock comes first, so that a mark being saved in Formgrader is not overwritten.
        self._db.commit()
        self._db.execute("BEGIN IMMEDIATE")
        for job, record, retry in self._waiting:
            if job.counts:
                self._apply(job, record)
            retry |= any(o.status is Status.COURSE_ERROR for o in record.verdicts.values())
            limits = [0] if retry else running_limits(self._limits) if record.hit_limit else None
            self._db.execute(
                "UPDATE linreg_file SET record = ?, limits = ?, fingerprint = "
                "(SELECT fingerprint FROM linreg_lesson WHERE name = lesson) WHERE id = ?",
                (record.to_json(), limits and json.dumps(limits), job.file),
            )
        self._db.commit()
        self._waiting.clear()
        self._last_flush = time.monotonic()

    def _submit(self, job: Job) -> None:
        if not job.original:
            return
        content = (self._folder.path / job.original).read_bytes()
        path = self._folder.submitted(job.student, job.lesson)
        if job.time:  # Formgrader calls a submission ungraded unless this agrees with the gradebook
            write_atomically(path.with_name("timestamp.txt"), job.time.encode())
        if path.exists():
            if (present := path.read_bytes()) == content:
                return
            # Stock nbgrader, or a person, may have put it there.
            sha = hashlib.sha256(present).hexdigest()
            if not self._folder.has_file(job.student, sha):
                self._folder.keep_original(job.student, path.name, present, sha)
                if not applied_record(self._db, job.student, job.lesson)[0]:
                    self._shelve_stock_marks(job, present)
        write_atomically(path, content)

    def _shelve_stock_marks(self, job: Job, marked: bytes) -> None:
        """A person's marks on a file that only stock graded. Unchanged answers get theirs back."""
        lesson, notebook = (
            self._lessons[job.lesson],
            gradebook.notebook_id(self._db, job.student, job.lesson),
        )
        try:
            answers = rebuild(lesson, read_cells(marked)).answers
        except Unreadable:
            answers = {}
        cells = lesson.graded_cells
        rows = gradebook.read_rows(self._db, notebook, cells)
        for task in lesson.tasks:
            key = job.student, job.lesson, task.name, answers.get(task.name, "")
            shelve(self._db, key, rows[task.name], task.points)
            gradebook.write_row(self._db, notebook, task.name, cells[task.name], rows[task.name])
        self._db.commit()

    def _apply(self, job: Job, record: Record) -> None:
        lesson, key = self._lessons[job.lesson], (job.student, job.lesson)
        previous, before = applied_record(self._db, *key)
        notebook = gradebook.notebook_id(self._db, *key)
        cells = lesson.graded_cells
        rows = gradebook.read_rows(self._db, notebook, cells)
        for task in lesson.tasks:
            row, verdict, old = rows[task.name], record.verdicts[task.name], before.get(task.name)
            old_score = row.score
            row.auto_score = score(verdict, task.points)
            if old and previous != job.file and old.answer != verdict.answer:
                shelve(self._db, (*key, task.name, old.answer), row, task.points)
            unshelve(self._db, (*key, task.name, verdict.answer), row, task.points)
            # With no `previous`, a score is one that stock nbgrader gave.
            if row.score != old_score and task.points and (previous or old_score is not None):
                self.moves.append(Move(*key, task.name, old_score, row.score))
            gradebook.write_row(self._db, notebook, task.name, cells[task.name], row)
        self._db.execute(
            "UPDATE linreg_submission SET file = ? WHERE student = ? AND lesson = ?",
            (job.file, *key),
        )
