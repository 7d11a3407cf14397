"""In a real kernel: a lesson's first cell, the whole lesson, and each check."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from jupyter_client.manager import run_kernel

from benchmarks.bench import Bench
from benchmarks.tables import Target, figure, table
from linreg_helpers.notebook.lesson import Task
from tests.course import LESSONS
from tests.students import definition, right_bodies, wrong_bodies

FIRST_CELL = Target(0.3, 0.15, "s")
WHOLE_LESSON = Target(10, 4, "s")
CHECK = Target(10, None, "ms")
SLOWEST_CHECK = Target(100, None, "ms")
_PAUSE = 0.1

Execute = Callable[..., float]


def run(bench: Bench) -> Iterator[str]:
    lesson_rows, check_rows = [], []
    for name in bench.lessons:
        lesson = LESSONS[name]
        code = [cell for cell in lesson.cells if cell.cell_type == "code"]
        with _kernel() as execute:
            times = {code[0].id: execute(code[0].source)}
            # After the first cell the kernel loads SymPy, and a cell that is sent meanwhile waits.
            time.sleep(_PAUSE)
            times["the wait for SymPy"] = _PAUSE + execute("pass")
            times |= {c.id: execute(c.full_source if c.is_answer else c.source) for c in code[1:]}
            for task in lesson.exercises:
                check_rows.append([name, *_check_row(execute, task, times[task.graded.id])])
            empty = median(execute("pass") for _ in range(9))
        slowest = max(times, key=times.__getitem__)
        lesson_rows.append(
            [
                name,
                FIRST_CELL.judge(times[code[0].id]),
                WHOLE_LESSON.judge(sum(times.values())),
                f"{slowest}, {figure(times[slowest], 's')}",
            ]
        )
    columns = [FIRST_CELL.heading("First cell"), WHOLE_LESSON.heading("All cells"), "Slowest"]
    yield table("Solved lessons, each in a new kernel", ["Lesson", *columns], lesson_rows)
    medians = (CHECK.heading(f"{kind}, median") for kind in ("Right", "Wrong"))
    columns = ["First run", *medians, SLOWEST_CHECK.heading("Slowest")]
    note = (
        "Every answer in checks.py, from sending the check's cell to the kernel's reply. "
        f"A cell that does nothing takes {figure(empty * 1000, 'ms')}."
    )
    yield table("Checks", ["Lesson", "Exercise", *columns], check_rows, note)


def _check_row(execute: Execute, task: Task, first: float) -> list[str]:
    def check(body: str, sign: str) -> float:
        execute(definition(task.name, body))
        return execute(task.graded.source, shows=sign)

    right = [check(body, "✓") for body in right_bodies(task.name)]
    wrong = [check(body, task.name) for _, body in wrong_bodies(task.name)]
    return [
        task.name,
        figure(first * 1000, "ms"),
        *(CHECK.judge(median(times) * 1000) for times in (right, wrong)),
        SLOWEST_CHECK.judge(max(first, *right, *wrong) * 1000),
    ]


@contextmanager
def _kernel() -> Iterator[Execute]:
    with run_kernel(stderr=subprocess.DEVNULL) as client:

        def execute(source: str, shows: str = "") -> float:
            messages = []
            start = time.perf_counter()
            reply = client.execute_interactive(source, output_hook=messages.append, timeout=120)
            seconds = time.perf_counter() - start
            assert reply["content"]["status"] == "ok", reply["content"]
            assert not shows or any(shows in str(m["content"].get("data")) for m in messages)
            return seconds

        yield execute
