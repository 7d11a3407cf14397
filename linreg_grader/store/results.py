"""Join the file that counts with its verdicts and manual marks, and store the result."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from linreg_grader.markdown.safe import pasted_pictures
from linreg_grader.marks import Mark, MarkChange, Submission
from linreg_grader.model import LessonInfo, ManualMark, Person, Record, TaskInfo, Upload
from linreg_grader.selection.choices import Choice, Selection, select
from linreg_grader.store import mirror, records
from linreg_grader.store.files import read_original
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.records import RecordKey
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.verdict import Status, Verdict

_NOT_HANDED_IN = Verdict(Status.NOT_ATTEMPTED, "This lesson was not handed in.")
_LESSON_GONE = Verdict(Status.NEEDS_REVIEW, "The lesson left the course before this was graded.")


def store_marks(
    folder: GradingFolder, selection: Selection | None = None
) -> "tuple[Results, list[MarkChange]]":
    """The store stage: import edits from nbgrader's tables, then write our marks to them."""
    with folder.transaction():
        mirror.import_edits(folder.db)
        results = Results(folder, selection)
        assignments = results.selection.assignments
        return results, mirror.write(folder.db, folder.path, assignments, results.handed_in())


def ungraded_verdict(upload: Upload | None) -> Verdict | None:
    """The verdict for every task of a submission that has no notebook to run."""
    if upload is None:
        return _NOT_HANDED_IN
    if upload.problem:
        return Verdict(Status.UNREADABLE, f"{upload.filename} {upload.problem}.")
    return None


class Results:
    """The marks of the whole term, read one person at a time."""

    def __init__(self, folder: GradingFolder, selection: Selection | None = None) -> None:
        self.folder = folder
        if selection is None and not records.state(folder.db, records.IS_GRADED):
            raise LinregError(
                f"The last run did not finish. Run `linreg grade{folder.options}` to complete it."
            )
        self.selection = selection or select(records.load_term(folder.db))
        stored = records.load_lessons(folder.db)
        self.lessons = {name: stored[name] for name in self.selection.lessons}
        self.last_mark = records.last_mark(folder.db)

    def by_person(self, lessons: Collection[str] | None = None) -> Iterator[list[Submission]]:
        """Each person's submissions, in order of label. All have the same lessons."""
        return (self.of(person, lessons) for person in self.selection.choices)

    def of(self, person: Person, lessons: Collection[str] | None = None) -> list[Submission]:
        given: dict[tuple[str, str], list[ManualMark]] = defaultdict(list)
        for mark in records.load_marks(self.folder.db, self.selection.mark_keys[person]):
            given[mark.lesson, mark.task].append(mark)
        choices = self.selection.choices[person]
        wanted = [one for one in choices if lessons is None or one.lesson in lessons]
        return [self._submission(one, self.lessons[one.lesson], given) for one in wanted]

    def handed_in(self) -> Iterator[Submission]:
        return (one for own in self.by_person() for one in own if not one.is_absent)

    def _record(self, upload: Upload | None, lesson: LessonInfo) -> Record:
        verdict = ungraded_verdict(upload)
        if upload and not verdict:
            record = records.load_record(self.folder.db, RecordKey.of(upload, lesson.name))
            if record and all(task.name in record.verdicts for task in lesson.tasks):
                return record
        return Record({task.name: verdict or _LESSON_GONE for task in lesson.tasks})

    def _submission(
        self, choice: Choice, lesson: LessonInfo, given: dict[tuple[str, str], list[ManualMark]]
    ) -> Submission:
        upload, record = choice.upload, self._record(choice.upload, lesson)
        history = {task: given.get((lesson.name, task.name), []) for task in lesson.tasks}
        marks = [
            self._with_manual(Mark(task, record.verdicts[task.name]), upload, history[task])
            for task in lesson.tasks
        ]
        submission = Submission(
            choice.person,
            lesson.name,
            marks,
            choice.account,
            upload,
            repairs=record.repairs,
            return_as=choice.return_as,
            time=upload.time if upload else None,
            due=choice.due,
            flagged_late=bool(upload and upload.late),
            days_late=choice.days_late,
            penalty_rate=choice.penalty_rate,
        )
        if submission.is_missing and not submission.is_absent:
            submission.attention.append("Not handed in, so it counts 0.")
        submission.attention += [*choice.attention, *record.notes, *_why_undecided(marks, history)]
        if choice.on_time:
            submission.attention.append(
                _late_replacement_note(submission, self._record(choice.on_time, lesson))
            )
        return submission

    def _with_manual(self, mark: Mark, upload: Upload | None, history: list[ManualMark]) -> Mark:
        """A manual mark holds for the file that was marked, and for the same answer in others."""
        for manual in reversed(history):
            # A file that was too large to read has no SHA-256, and no answer either.
            is_same_file = (
                upload and upload.sha == manual.sha and (upload.sha or manual.answer is None)
            )
            if is_same_file or self._is_same_answer(manual, mark.marked_answer, upload):
                return replace(mark, manual=manual, history=history)
        return replace(mark, history=history) if history else mark

    def _is_same_answer(
        self, manual: ManualMark, answer: str | None, upload: Upload | None
    ) -> bool:
        if answer is None or answer != manual.answer:
            return False
        if upload is None or "attachment:" not in answer:
            return True
        # Jupyter names every pasted picture image.png, so the text can stay as the picture changes.
        uploads = (one for download in self.selection.term.downloads for one in download.uploads)
        marked = next((one for one in uploads if one.sha == manual.sha), upload)
        try:
            contents = [read_original(self.folder.path, one) for one in (marked, upload)]
        except FileNotFoundError:
            return False
        then, now = (pasted_pictures(read_cells(content), answer) for content in contents)
        return then == now


def _why_undecided(marks: Sequence[Mark], history: dict[TaskInfo, list[ManualMark]]) -> list[str]:
    """Notes on why marks wait for a person. They disappear once the marks are given."""
    undecided = [mark for mark in marks if mark.score is None]
    by_cause = defaultdict(list)
    for mark in undecided:
        if mark.tested.message and mark.tested.status is not Status.COURSE_ERROR:
            by_cause[mark.tested.message].append(mark.task.name)
    lines = [
        cause if len(names) == len(marks) else f"{', '.join(names)}: {cause}"
        for cause, names in by_cause.items()
    ]
    return lines + [
        f"{mark.task.name} has changed since it was given {earlier[-1].score:g}. Mark it again."
        for mark in undecided
        if not mark.manual and (earlier := history[mark.task]) and earlier[-1].score is not None
    ]


def _late_replacement_note(submission: Submission, on_time: Record) -> str:
    def autograded(verdicts: dict[str, Verdict]) -> Submission:
        return replace(
            submission, marks=[Mark(m.task, verdicts[m.task.name]) for m in submission.marks]
        )

    late = autograded({mark.task.name: mark.tested for mark in submission.marks}).total
    penalised = f", or {late.score:g} after the penalty" if late.penalty else ""
    return (
        "A late attempt replaced one that was on time. Autograded marks: "
        f"{autograded(on_time.verdicts).total.earned:g} on time; {late.earned:g} late{penalised}."
    )
