"""Grade each chosen notebook whose stored record is out of date, and store the new ones."""

import pickle
import time
import traceback
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from linreg_grader.limits import MEGABYTE
from linreg_grader.model import Record, Upload
from linreg_grader.run.copies import notebook_copies
from linreg_grader.run.job import Settings, grade_notebook
from linreg_grader.run.pool import run_jobs
from linreg_grader.selection.choices import Selection
from linreg_grader.store import files, records
from linreg_grader.store.files import Copies, read_original
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.records import RecordKey
from linreg_grader.store.results import ungraded_verdict
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.verdict import Status, Verdict

ERROR_LOG = "errors.log"
_LEFT_OUT = "It ran without {}: broken, or larger in all than --max-file-mb."
_COMMIT_SECONDS = 1.0
_ALWAYS_AGAIN = [0.0]  # as the limits that a record ran into: any limit is higher


class Tally(NamedTuple):
    graded: int
    unchanged: int
    errors: int  # notebooks on which the grader itself failed


@dataclass
class _Job:
    upload: Upload
    lesson: Lesson
    students: list[str] = field(default_factory=list)  # whose copies it gives; several for a team
    left_out: list[str] = field(default_factory=list)  # companions that could not be read


def run_notebooks(
    folder: GradingFolder,
    course: Mapping[str, Lesson],
    selection: Selection,
    settings: Settings,
    workers: int,
) -> Tally:
    batch = _Batch(folder, settings)
    graded = unchanged = 0
    for choice in selection.handed_in():
        lesson = course.get(choice.lesson)
        if lesson and choice.on_time:
            batch.add_if_stale(choice.on_time, lesson)
        if lesson and batch.add_counted(choice.upload, lesson, choice.person.id):
            graded += 1
        else:
            unchanged += 1
    errors = batch.run(workers)
    with folder.transaction():
        records.set_state(folder.db, "is graded", True)
    return Tally(graded, unchanged, errors)


class _Batch:
    def __init__(self, folder: GradingFolder, settings: Settings) -> None:
        self._folder, self._settings = folder, settings
        limits = settings.limits
        self._limits = [limits.timeout, limits.memory_mb, limits.output_mb]
        self._lessons = records.load_lessons(folder.db)
        self._stamps = records.record_stamps(folder.db)
        self._jobs: dict[RecordKey, _Job] = {}
        self._pickled = cache(pickle.dumps)

    def add_if_stale(self, upload: Upload, lesson: Lesson) -> bool:
        key = RecordKey.of(upload, lesson.name)
        fingerprint, limits = self._stamps.get(key, ("", []))
        is_raised = any(now > then for now, then in zip(self._limits, limits, strict=False))
        if is_raised or fingerprint != self._lessons[lesson.name].fingerprint:
            self._jobs.setdefault(key, _Job(upload, lesson))
        return key in self._jobs

    def add_counted(self, upload: Upload | None, lesson: Lesson, student: str) -> bool:
        """Whether there was anything to do for the file that counts."""
        verdict, path = ungraded_verdict(upload), self._folder.path
        stamp = self._copy_stamp(upload, lesson)
        has_copies = files.has_copies(path, student, lesson.name, stamp, is_readable=not verdict)
        if verdict and not has_copies:
            files.write_copies(path, student, lesson.name, _blank(lesson, verdict, stamp)[1])
        if verdict or upload is None:
            return not has_copies
        if has_copies and not self.add_if_stale(upload, lesson):
            return False
        job = self._jobs.setdefault(RecordKey.of(upload, lesson.name), _Job(upload, lesson))
        job.students.append(student)
        return True

    def run(self, workers: int) -> int:
        """Returns the number of notebooks on which the grader failed."""
        if not self._jobs:
            return 0
        # Forks are slower after Matplotlib loads, so notebooks that plot run last.
        jobs = sorted(self._jobs.values(), key=lambda job: job.upload.plots)
        # One of each lesson goes first, so that a model notebook that cannot run stops all at once.
        firsts = {job.lesson.name: job for job in reversed(jobs) if job.lesson.place}
        jobs.sort(key=lambda job: firsts.get(job.lesson.name) is not job)
        finished: list[tuple[_Job, Record, list[float]]] = []
        errors, last_commit = 0, time.monotonic()
        results = run_jobs(grade_notebook, jobs, self._arguments, min(workers, len(jobs)))
        with closing(results):
            for job, result in _with_progress_bar(results, len(jobs)):
                errors += isinstance(result, Exception)
                record, copies = (
                    self._failure(job, result) if isinstance(result, Exception) else result
                )
                if job.left_out:
                    record.notes = [*record.notes, _LEFT_OUT.format(", ".join(job.left_out))]
                for student in job.students:
                    files.write_copies(self._folder.path, student, job.lesson.name, copies)
                statuses = {verdict.status for verdict in record.verdicts.values()}
                is_our_fault = (
                    isinstance(result, Exception) or job.left_out or Status.COURSE_ERROR in statuses
                )
                limits = self._limits if record.hit_limit else []
                finished.append((job, record, _ALWAYS_AGAIN if is_our_fault else limits))
                if time.monotonic() - last_commit > _COMMIT_SECONDS:
                    self._store(finished)
                    last_commit = time.monotonic()
        self._store(finished)
        return errors

    def _copy_stamp(self, upload: Upload | None, lesson: Lesson) -> str:
        return (upload.digest if upload else "") + self._lessons[lesson.name].fingerprint[:16]

    def _arguments(self, job: _Job) -> tuple[Any, ...]:
        try:
            notebook = read_original(self._folder.path, job.upload)
            max_bytes = self._settings.limits.file_mb * MEGABYTE
            own_files = files.read_companions(self._folder.path, job.upload, max_bytes)
        except FileNotFoundError as error:
            raise LinregError(
                f"{error.filename} is gone. Restore it from a backup, or grade its download again."
            ) from None
        stamp = self._copy_stamp(job.upload, job.lesson)
        job.left_out = [name for name, _ in job.upload.companions if name not in own_files]
        return self._pickled(job.lesson), notebook, own_files, self._settings, stamp

    def _failure(self, job: _Job, error: Exception) -> tuple[Record, Copies]:
        with (self._folder.path / ERROR_LOG).open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M} {job.lesson.name} {job.upload.original}\n")
            traceback.print_exception(error, file=log)
        message = f"The grader failed on this file ({type(error).__name__})."
        stamp = self._copy_stamp(job.upload, job.lesson)
        return _blank(job.lesson, Verdict(Status.NEEDS_REVIEW, message), stamp)

    def _store(self, finished: list[tuple[_Job, Record, list[float]]]) -> None:
        with self._folder.transaction():
            for job, record, limits in finished:
                key, lesson = (
                    RecordKey.of(job.upload, job.lesson.name),
                    self._lessons[job.lesson.name],
                )
                records.save_record(self._folder.db, key, record, lesson.fingerprint, limits)
        finished.clear()


def _blank(lesson: Lesson, verdict: Verdict, stamp: str) -> tuple[Record, Copies]:
    """For a submission with no notebook to show, which a person can still mark in Formgrader."""
    record = Record({task.name: verdict for task in lesson.tasks})
    copies = notebook_copies(lesson, rebuild(lesson, []), record, stamp)
    return record, copies._replace(submitted=None)


def _with_progress_bar(results: Iterable[Any], total: int) -> Iterable[Any]:
    from tqdm import tqdm

    bar: Iterable[Any] = tqdm(results, "Grading", total, False, unit=" notebooks", disable=None)
    return bar
