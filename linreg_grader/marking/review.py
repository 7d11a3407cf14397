"""`linreg review` with marking sheets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from linreg_grader.marking.page import markers_file
from linreg_grader.marking.sheet_import import read_marks
from linreg_grader.marking.sheets import distribute
from linreg_grader.publish.outputs import current_results
from linreg_grader.store import mirror, records
from linreg_grader.store.folder import GradingFolder
from linreg_helpers.notebook.catalogue import select_lessons
from linreg_helpers.notebook.lesson import Lesson


def write_sheets(
    folder: GradingFolder,
    course: Mapping[str, Lesson],
    wanted: Sequence[str],
    sheets: Path,
    markers: int,
) -> list[str]:
    rubrics = {
        (name, task.name): task.answer.secret
        for name, lesson in course.items()
        for task in lesson.tasks
        if task.written
    }
    results = current_results(folder)
    lessons = select_lessons(wanted, results.lessons) or results.lessons
    submissions = (one for one in results.handed_in() if one.lesson in lessons)
    return distribute(submissions, rubrics, sheets, markers, partial(markers_file, results, course))


def import_sheets(
    folder: GradingFolder, sheets: Sequence[Path], marker: str | None, overwrite: bool
) -> Iterator[str]:
    results = current_results(folder)
    try:
        for sheet in sheets:
            with folder.transaction():
                mirror.import_edits(folder.db)
                given, refused = read_marks(sheet, results.handed_in(), marker, overwrite)
                records.add_marks(folder.db, given)
            yield from [f"{sheet}: stored {len(given)}, refused {len(refused)}.", *refused]
    finally:
        # The sheets before one that is refused are stored, so they are published too.
        current_results(folder)
