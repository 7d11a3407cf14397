"""`linreg grade`: collect, select, run, store, publish."""

from collections.abc import Iterator, Mapping

from linreg_grader.collect.intake import Request, collect
from linreg_grader.pool import Pool
from linreg_grader.publish.outputs import publish
from linreg_grader.publish.sheets import write_changes
from linreg_grader.run.batch import ERROR_LOG, run_notebooks
from linreg_grader.run.job import Settings
from linreg_grader.selection.choices import select
from linreg_grader.store.folder import GradingFolder
from linreg_grader.store.results import store_marks
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson


def grade(
    folder: GradingFolder,
    course: Mapping[str, Lesson],
    request: Request,
    settings: Settings,
    pool: Pool,
) -> Iterator[str]:
    """Yields the lines to print."""
    term, notices = collect(folder, course, request, settings.limits, pool)
    selection = select(term)
    yield from [*notices, *selection.assumptions]
    counts = run_notebooks(folder, course, selection, settings, pool)
    results, changes = store_marks(folder, selection)
    yield f"Graded {counts.graded}; {counts.unchanged} unchanged."
    yield from write_changes(folder.path, changes)
    yield from publish(results, pool)
    yield f"\nreport.html, the sheets and the feedback are in {folder.path}"
    if counts.errors:
        raise LinregError(
            f"The grader itself failed on {counts.errors} of the notebooks, which have no marks "
            f"yet. {folder.path / ERROR_LOG} has the tracebacks."
        )
