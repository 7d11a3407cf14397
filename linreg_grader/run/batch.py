"""Grade each chosen notebook whose stored record is out of date, and store the new ones."""

import pickle
import time
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from linreg_grader.limits import MEGABYTE
from linreg_grader.model import Record, Upload
from linreg_grader.pool import Pool
from linreg_grader.run.copies import notebook_copies
from linreg_grader.run.job import Settings, grade_notebook
from linreg_grader.selection.choices import Selection
from linreg_grader.store import files, records
from linreg_grader.store.files import Copies, read_original
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.records import RecordKey
from linreg_grader.store.results import ungraded_verdict
from linreg_helpers.errors import LinregError, describe
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.verdict import Status, Verdict

ERROR_LOG = "errors.log"
_LEFT_OUT = "It ran without {}: broken, or larger in all than --max-file-mb."
_COMMIT_SECONDS = 1.0
# A record is graded again once the limits pass those that it hit, and every limit passes this.
_ALWAYS_STALE = [0.0]


class RunCounts(NamedTuple):
    graded: int
    unchanged: int
    errors: int  # notebooks on which the grader itself failed


@dataclass
class _Job:
    upload: Upload
    lesson: str
    stamp: str  # for its copies
    students: list[str] = field(default_factory=list)  # whose copies it gives; several for a team

    def write(self, folder: Path, copies: Copies) -> None:
        for student in self.students:
            files.write_copies(folder, student, self.lesson, copies)


def run_notebooks(
    folder: GradingFolder,
    course: Mapping[str, Lesson],
    selection: Selection,
    settings: Settings,
    pool: Pool,
) -> RunCounts:
    batch = _Batch(folder, course, settings)
    graded = unchanged = 0
    for choice in selection.handed_in():
        lesson = course.get(choice.lesson)
        if lesson and choice.on_time:
            batch.add_if_stale(choice.on_time, lesson)
        if lesson and batch.add_counted(choice.upload, lesson, choice.person.id):
            graded += 1
        else:
            unchanged += 1
    errors = batch.run(pool)
    with folder.transaction():
        records.set_state(folder.db, records.IS_GRADED, True)
    return RunCounts(graded, unchanged, errors)


class _Batch:
    def __init__(
        self, folder: GradingFolder, course: Mapping[str, Lesson], settings: Settings
    ) -> None:
        self._folder, self._course, self._settings = folder, course, settings
        limits = settings.limits
        self._limits = [limits.timeout, limits.memory_mb, limits.output_mb]
        self._lessons = records.load_lessons(folder.db)
        self._stamps = records.record_stamps(folder.db)
        self._jobs: dict[RecordKey, _Job] = {}

    def add_if_stale(self, upload: Upload, lesson: Lesson) -> bool:
        key = RecordKey.of(upload, lesson.name)
        fingerprint, limits = self._stamps.get(key, ("", []))
        is_raised = any(now > then for now, then in zip(self._limits, limits, strict=False))
        if is_raised or fingerprint != self._lessons[lesson.name].fingerprint:
            self._job(upload, lesson)
        return key in self._jobs

    def add_counted(self, upload: Upload | None, lesson: Lesson, student: str) -> bool:
        """Queue the file that counts. Returns False if its record and copies are up to date."""
        verdict, path = ungraded_verdict(upload), self._folder.path
        stamp = self._copy_stamp(upload, lesson)
        has_copies = files.has_copies(path, student, lesson.name, stamp, is_readable=not verdict)
        if verdict and not has_copies:
            files.write_copies(path, student, lesson.name, _blank(lesson, verdict, stamp)[1])
        if verdict or upload is None:
            return not has_copies
        if has_copies and not self.add_if_stale(upload, lesson):
            return False
        self._job(upload, lesson).students.append(student)
        return True

    def run(self, pool: Pool) -> int:
        """Returns the number of notebooks on which the grader failed."""
        if not self._jobs:
            return 0
        # Forks are slower after Matplotlib loads, so notebooks that plot run last.
        jobs = sorted(self._jobs.values(), key=lambda job: job.upload.plots)
        # One of each lesson goes first, so that a model notebook that cannot run stops all at once.
        firsts = {job.lesson: job for job in reversed(jobs) if self._course[job.lesson].place}
        jobs.sort(key=lambda job: firsts.get(job.lesson) is not job)
        lessons = {name: pickle.dumps(self._course[name]) for name in {job.lesson for job in jobs}}
        results = pool.run(_Grader(self._folder.path, lessons, self._settings), jobs)
        finished: list[tuple[_Job, Record, list[float]]] = []
        errors, last_commit = 0, time.monotonic()
        for job, result in _with_progress_bar(results, len(jobs)):
            if isinstance(result, Exception):
                errors += 1
                finished.append((job, self._failure(job, result), _ALWAYS_STALE))
            else:
                record, is_whole = result
                limits = self._limits if record.hit_limit else []
                finished.append((job, record, limits if is_whole else _ALWAYS_STALE))
            if time.monotonic() - last_commit > _COMMIT_SECONDS:
                self._store(finished)
                last_commit = time.monotonic()
        self._store(finished)
        return errors

    def _job(self, upload: Upload, lesson: Lesson) -> _Job:
        job = _Job(upload, lesson.name, self._copy_stamp(upload, lesson))
        return self._jobs.setdefault(RecordKey.of(upload, lesson.name), job)

    def _copy_stamp(self, upload: Upload | None, lesson: Lesson) -> str:
        return (upload.digest if upload else "") + self._lessons[lesson.name].fingerprint[:16]

    def _failure(self, job: _Job, error: Exception) -> Record:
        with (self._folder.path / ERROR_LOG).open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M} {job.lesson} {job.upload.original}\n")
            traceback.print_exception(error, file=log)
        message = f"The grader failed on this file ({type(error).__name__})."
        verdict = Verdict(Status.NEEDS_REVIEW, message)
        record, copies = _blank(self._course[job.lesson], verdict, job.stamp)
        job.write(self._folder.path, copies)
        return record

    def _store(self, finished: list[tuple[_Job, Record, list[float]]]) -> None:
        with self._folder.transaction():
            for job, record, limits in finished:
                key, lesson = RecordKey.of(job.upload, job.lesson), self._lessons[job.lesson]
                records.save_record(self._folder.db, key, record, lesson.fingerprint, limits)
        finished.clear()


@dataclass(frozen=True)
class _Grader:
    """A worker's part: read a notebook, grade it, and write its copies."""

    folder: Path
    lessons: Mapping[str, bytes]  # pickled
    settings: Settings

    def __call__(self, job: _Job) -> tuple[Record, bool]:
        """The record, and whether all of the notebook's files and tests could be used."""
        try:
            notebook = read_original(self.folder, job.upload)
            max_bytes = self.settings.limits.file_mb * MEGABYTE
            own_files = files.read_companions(self.folder, job.upload, max_bytes)
        except FileNotFoundError as error:
            raise LinregError(
                f"{error.filename} is gone. Restore it from a backup, or grade its download again."
            ) from None
        lesson = self.lessons[job.lesson]
        record, copies = grade_notebook(lesson, notebook, own_files, self.settings, job.stamp)
        try:
            job.write(self.folder, copies)
        except OSError as error:  # a full disk concerns the whole run
            raise LinregError(describe(error)) from None
        if left_out := [name for name, _ in job.upload.companions if name not in own_files]:
            record.notes = [*record.notes, _LEFT_OUT.format(", ".join(left_out))]
        statuses = {verdict.status for verdict in record.verdicts.values()}
        return record, not left_out and Status.COURSE_ERROR not in statuses


def _blank(lesson: Lesson, verdict: Verdict, stamp: str) -> tuple[Record, Copies]:
    """A record and copies for a submission with no notebook, so that Formgrader can mark it."""
    record = Record({task.name: verdict for task in lesson.tasks})
    copies = notebook_copies(lesson, rebuild(lesson, []), record, stamp)
    return record, copies._replace(submitted=None)


def _with_progress_bar(results: Iterable[Any], total: int) -> Iterable[Any]:
    from tqdm import tqdm

    bar: Iterable[Any] = tqdm(
        results, "Grading", total, leave=False, unit=" notebooks", disable=None
    )
    return bar
