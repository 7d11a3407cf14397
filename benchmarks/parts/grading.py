"""A class and one notebook against stock nbgrader, and a second run."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.classes import students_work, write_class
from benchmarks.costs import cost_row, cost_table
from benchmarks.stock import Stock
from benchmarks.tables import Target, figure, table
from linreg_grader.pool import usable_cores

CLASS = Target(120, 200, "×", higher_is_better=True)
EVERY_CORE = Target(None, 100, "×", higher_is_better=True)
ONE = Target(2, 4, "×", higher_is_better=True)
SECOND_RUN = Target(20, 5, "%")


def run(bench: Bench) -> Iterator[str]:
    size, cores = bench.sizes.students, usable_cores()
    class_rows, one_rows, cost_rows = [], [], []
    crowding = 0.0
    for lesson in sorted(bench.lessons, key=lambda name: name != bench.main_lesson):
        folder = bench.scratch / lesson
        whole = write_class(folder, lesson, size, bench.seed)
        one = write_class(folder, lesson, 1, bench.seed).grade(folder / "one")
        stock = Stock(folder / "stock", lesson)
        sample = [students_work(lesson, n, bench.seed) for n in range(bench.sizes.stock_sample)]

        # A machine's speed drifts, so our three runs surround stock's two, and the median counts.
        runs = [whole.grade(folder / "whole")]
        second = whole.grade(folder / "whole")
        stock_one = stock.time(sample[:1]).seconds
        runs.append(whole.grade(folder / "between"))
        each = stock.time(sample).each_further
        runs.append(whole.grade(folder / "after"))
        first = sorted(runs, key=lambda run: run.seconds)[1]

        crowding = crowding or stock.time(sample, processes=cores).each_further / each
        stock_whole = stock_one + (size - 1) * each
        stock_shared = crowding * (stock_one + max(size / cores - 1, 0) * each)
        shutil.rmtree(folder)

        class_rows.append(
            [
                lesson,
                figure(whole.megabytes, "MB"),
                *(figure(seconds, "s") for seconds in (first.seconds, stock_whole, stock_shared)),
                CLASS.judge(stock_whole / first.seconds),
                EVERY_CORE.judge(stock_shared / first.seconds),
                figure(second.seconds, "s"),
                SECOND_RUN.judge(100 * second.seconds / first.seconds),
            ]
        )
        times = (figure(seconds, "s") for seconds in (one.seconds, stock_one, each))
        one_rows.append([lesson, ONE.judge(stock_one / one.seconds), *times])
        cost_rows.append(cost_row(lesson, one, first, size - 1))

    columns = [
        *("Lesson", "Notebooks", "`linreg grade`", "Stock, scaled", "Stock on every core, scaled"),
        *(CLASS.heading("Against stock"), EVERY_CORE.heading("Against every core")),
        *("Second run", SECOND_RUN.heading("Of the first")),
    ]
    note = (
        f"Stock graded 1 notebook and then {bench.sizes.stock_sample}. Its time is the first run "
        f"plus the cost of each further notebook, so its start-up counts once. On every core it "
        f"is the time for one share of {cores}, times {crowding:.2f}: how much longer a notebook "
        f"of {bench.main_lesson} took with {cores} processes at once."
    )
    yield table(f"{size} notebooks, from zip to feedback", columns, sorted(class_rows), note)
    columns = [
        *("Lesson", ONE.heading("Against stock"), "`linreg grade`", "Stock"),
        "Each further notebook under stock",
    ]
    yield table("One notebook, start-up included", columns, sorted(one_rows))
    yield cost_table(f"Each further notebook, from 1 to {size}", sorted(cost_rows))
