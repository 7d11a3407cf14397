"""The site, from a cold browser: the lesson's text, and the first verdict."""

import time
from collections.abc import Iterator
from statistics import median

import psutil

from benchmarks.bench import Bench
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from linreg_grader.authoring.site import write_site
from linreg_helpers.notebook.lesson import Lesson, Role
from tests.browser import chromium_page
from tests.browser.pyodide import serve_pyodide_from
from tests.browser.site import SiteNotebook, serving
from tests.course import LESSONS, ROOT

TEXT = Target(3, None, "s")
VERDICT = Target(10, None, "s")


def run(bench: Bench) -> Iterator[str]:
    lesson = LESSONS[bench.main_lesson]
    write_site(ROOT, bench.scratch, [lesson.name])
    serve_pyodide_from(bench.scratch)
    with serving(bench.scratch) as address:
        visits = [_visit(address, lesson) for _ in range(bench.sizes.repeats)]
    text, verdict, cpu = map(median, zip(*visits, strict=True))
    rows = [
        TEXT.row("The lesson's text", text),
        VERDICT.row("The first verdict", verdict),
        untargeted("The browser's CPU time until then", cpu, "s"),
    ]
    note = (
        f"The median of {bench.sizes.repeats} first visits to {lesson.name}, from the front page. "
        "Pyodide comes from the same local server, without Matplotlib."
    )
    yield table("The site", TARGET_COLUMNS, rows, note)


def _visit(address: str, lesson: Lesson) -> tuple[float, float, float]:
    task = lesson.exercises[0]
    imports = next(cell for cell in lesson.cells if cell.role is Role.SETUP)
    with chromium_page() as page:
        start = time.perf_counter()
        notebook = SiteNotebook.show(page, address, lesson.title)
        text = time.perf_counter() - start
        notebook.wait_for_python()
        # Sent at once, since a student's reading and typing are no part of the wait.
        cells = (imports.source, task.answer.full_source, task.graded.source)
        assert "is right" in notebook.python("\n".join(cells))
        verdict = time.perf_counter() - start
        browser = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
        return text, verdict, sum(p.cpu_times().user + p.cpu_times().system for p in browser)
