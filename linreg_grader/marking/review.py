"""`linreg review` with marking sheets."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from linreg_grader.marking.sheets import distribute, read_marks
from linreg_grader.publish.outputs import current_results
from linreg_grader.store import mirror, records
from linreg_grader.store.folder import GradingFolder
from linreg_helpers.notebook.lesson import Lesson


def write_sheets(
    folder: GradingFolder, course: Mapping[str, Lesson], sheets: Path, markers: int
) -> list[str]:
    rubrics = {
        (name, task.name): task.answer.secret
        for name, lesson in course.items()
        for task in lesson.tasks
        if task.written
    }
    return distribute(current_results(folder).handed_in(), rubrics, sheets, markers)


def import_sheets(folder: GradingFolder, sheets: Sequence[Path]) -> Iterator[str]:
    results = current_results(folder)
    try:
        for sheet in sheets:
            with folder.transaction():
                mirror.import_edits(folder.db)
                given, refused = read_marks(sheet, results.handed_in())
                records.add_marks(folder.db, given)
            yield from [f"{sheet}: stored {len(given)}, refused {len(refused)}.", *refused]
    finally:
        # The sheets before one that is refused are stored, so they are published too.
        current_results(folder)
