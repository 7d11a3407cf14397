"""`linreg grade`, from the source to the summary."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from linreg_grader.collect.assignments import file_download, stored_assignments
from linreg_grader.collect.intake import Intake
from linreg_grader.collect.source import open_source
from linreg_grader.lms import TITLES
from linreg_grader.model import Move
from linreg_grader.plan import Job, plan
from linreg_grader.publish.outputs import publish
from linreg_grader.run.autograded import autograded_notebook
from linreg_grader.run.job import Settings, grade_notebook
from linreg_grader.run.pool import run_jobs
from linreg_grader.run.record import Record
from linreg_grader.store.folder import GradingFolder, open_folder
from linreg_grader.store.lateness import LatePolicy, has_times, store_policy, unused_extensions
from linreg_grader.store.lesson_changes import sync_lessons
from linreg_grader.store.writer import Writer
from linreg_grader.tables import write_csv
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.catalogue import load_course, select_lessons
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.verdict import Status

_MOVES_SHOWN = 10
_NO_TIMES = (
    "These files come with no hand-in times, so no late penalty was taken. Canvas and Moodle do "
    "not put times in a download: use the LMS's own late policy."
)

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def grade(
    source: Path | None,
    course: Path,
    path: Path,
    *,
    settings: Settings,
    workers: int,
    wanted: Sequence[str],
    policy: LatePolicy,
    progress: Progress,
) -> Iterator[str]:
    """Grade `source`, or what is stored in the folder `path`. Yields the lines to print."""
    lessons = load_course(course)
    chosen = select_lessons(wanted, lessons)
    with ExitStack() as stack:
        if source is not None:
            if (course / "solutions").resolve().is_relative_to(source.resolve()):
                raise LinregError(f"{source} holds the course's own solutions, not a class's work.")
            entries = stack.enter_context(open_source(source, skip=path.resolve()))
            if not any(entry.is_notebook or entry.is_zip for entry in entries):
                raise LinregError(f"{source} holds no notebook.")
        submitted = path / "submitted"
        folder = stack.enter_context(open_folder(path, create=bool(source) or submitted.is_dir()))
        intake = Intake(folder, lessons, settings.limits)
        if source is not None:
            download = intake.read(source, entries)
            chosen = file_download(folder, download, chosen, lessons)
            if download.lms:
                yield f"A {TITLES[download.lms]} download, for {', '.join(chosen)}."
        elif submitted.is_dir():
            entries = stack.enter_context(open_source(submitted))
            download = intake.read(submitted, entries, only_new=True)
            download.others.clear()
            if any(download.files.values()):
                file_download(folder, download, (), lessons)

        writer = Writer(folder, lessons, settings.limits)
        notices = sync_lessons(folder.db, lessons, writer.moves)
        if policy:
            assigned = _assignment_meant(folder, chosen)
            notices += store_policy(folder.db, policy, assigned)
        jobs = plan(folder, lessons, settings.limits)
        if policy and not has_times(folder.db, assigned):
            notices.append(_NO_TIMES)
        folder.db.commit()
        yield from [*notices, *unused_extensions(folder.db)]
        _run(folder, lessons, jobs, writer, settings, workers, progress)
        summary = publish(folder)
        graded = sum(job.counts for job in jobs)
        (total,) = folder.db.execute("SELECT count(*) FROM linreg_submission").fetchone()
        yield f"Graded {graded}; {total - graded} unchanged."
        yield from _list_moves(folder, writer.moves)
        yield from summary
        yield f"\nreport.html, the sheets and the feedback are in {folder.path}"


def _assignment_meant(folder: GradingFolder, chosen: Sequence[str]) -> list[str]:
    assignments = stored_assignments(folder.db)
    meant = [group for group in assignments if not chosen or set(group) & set(chosen)]
    if not meant or (not chosen and len(meant) > 1):
        choices = "; ".join(" + ".join(group) for group in assignments) or "none yet"
        raise LinregError(
            f"Say with --lesson which graded assignment the due time is for: {choices}."
        )
    return [lesson for group in meant for lesson in group]


def _run(
    folder: GradingFolder,
    lessons: Mapping[str, Lesson],
    jobs: Sequence[Job],
    writer: Writer,
    settings: Settings,
    workers: int,
    progress: Progress,
) -> None:
    def store_ungraded(job: Job, status: Status, message: str, retry: bool = False) -> None:
        lesson = lessons[job.lesson]
        record = Record.uniform(lesson, status, message)
        writer.store(job, record, autograded_notebook(lesson, rebuild(lesson, []), record), retry)

    def arguments(job: Job) -> tuple[Any, ...]:
        notebook = (folder.path / job.original).read_bytes()
        return job.lesson, lessons[job.lesson].content, notebook, settings

    runnable = []
    for job in jobs:
        if job.problem:
            store_ungraded(job, Status.UNREADABLE, job.problem)
        elif not job.original:
            store_ungraded(job, Status.NOT_ATTEMPTED, "This lesson was not handed in.")
        else:
            runnable.append(job)
    # Every fork is dearer once the template has loaded Matplotlib, so those who plot go last.
    runnable.sort(key=lambda job: b"matplotlib" in (folder.path / job.original).read_bytes())
    if runnable:
        workers = min(workers, len(runnable))
        with closing(run_jobs(grade_notebook, runnable, arguments, workers)) as finished:
            for job, result in progress(finished, len(runnable)):
                if isinstance(result, Exception):
                    message = f"The grader failed on this file ({type(result).__name__})."
                    store_ungraded(job, Status.NEEDS_REVIEW, message, retry=True)
                else:
                    writer.store(job, *result)
    writer.flush()


def _list_moves(folder: GradingFolder, moves: Sequence[Move]) -> Iterator[str]:
    if not moves:
        return
    rows = sorted(
        ((m.student, m.lesson, m.exercise, m.before, m.after) for m in moves), key=lambda r: r[:3]
    )
    write_csv(folder.path / "moved.csv", ("student", "lesson", "exercise", "before", "after"), rows)
    yield f"Marks that moved: {len(rows)}, all in moved.csv"
    for *names, before, after in rows[:_MOVES_SHOWN]:
        old, new = ("none" if score is None else f"{score:g}" for score in (before, after))
        yield f"  {' '.join(map(str, names))}: {old} → {new}"
