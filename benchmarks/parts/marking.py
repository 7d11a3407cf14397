"""The marking page in Chromium, for a large class: from Enter to the next answer."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks import variation
from benchmarks.bench import Bench
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from tests.browser import chromium_page
from tests.browser.marking import answer, press, reviewing, wait_until_saved
from tests.lms.downloads import HandIn, people
from tests.marking.classes import graded
from tests.students import as_bytes, cell, linreg, read_csv, untouched

NEXT_ANSWER = Target(50, None, "ms")
_MARKED = 100
_READING_MS = 250  # between answers
# The clock stops after the browser has drawn the frame that holds the next answer.
_STOPWATCH = """() => {
  window.delays = [];
  let start;
  addEventListener("keydown", (event) => { start = event.timeStamp; }, true);
  new MutationObserver(() => document.querySelector("#answer .loading") ||
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)))
  ).observe(document.getElementById("answer"), { childList: true });
}"""


def run(bench: Bench) -> Iterator[str]:
    size = bench.sizes.large_class
    folder = graded(bench.scratch / "grading", _hand_ins(size, Random(bench.seed)))
    yield table(f"Marking a class of {size:,}", TARGET_COLUMNS, measure(folder, bench.scratch))


def measure(folder: Path, scratch: Path) -> Iterator[list[str]]:
    linreg("review", "--dir", folder, "--sheets", scratch / "sheets")
    with chromium_page() as page:
        page.set_default_timeout(120_000)
        yield from _mark(page, "A marker's file", (scratch / "sheets" / "marker_1.html").as_uri())
        with reviewing(folder) as address:
            yield from _mark(page, "The server", address)
            wait_until_saved(page)
            saves = page.evaluate(
                "performance.getEntriesByName(`${origin}/api/mark`).map((one) => one.duration)"
            )
    assert sum(row["status"] == "marked" for row in read_csv(folder / "scores.csv")) == _MARKED
    yield untargeted("The server: a save, in the background, median", median(saves), "ms")
    yield untargeted("The server: the slowest save", max(saves), "ms")


def _hand_ins(size: int, random: Random) -> Iterator[HandIn]:
    """All answers differ and hold a formula. The code is left blank, since it is not shown."""
    notebook = untouched()
    for person in people(size):
        formula = f"$\\frac{{1}}{{{person.number}}} \\sum_i r_i = 0$"
        cell(notebook, "why_squares")["source"] = f"{variation.written_answer(random)} {formula}"
        yield HandIn(person, {"01_mse.ipynb": as_bytes(notebook)})


def _mark(page: Any, route: str, address: str) -> Iterator[list[str]]:
    start = time.perf_counter()
    page.goto(address)
    answer(page)
    yield untargeted(f"{route}: opening the page", time.perf_counter() - start, "s")
    page.evaluate(_STOPWATCH)
    devtools, costs = page.context.new_cdp_session(page), []
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    for count in range(1, _MARKED + 1):
        press(page, "1", "3")
        page.wait_for_timeout(_READING_MS)
        before = _cpu_ms(devtools)
        press(page, "Enter")
        while page.evaluate("delays.length") < count:
            page.wait_for_timeout(50)
        costs.append(_cpu_ms(devtools) - before)
    delays = page.evaluate("delays")
    yield NEXT_ANSWER.row(f"{route}: the next answer, median of {_MARKED}", median(delays))
    yield NEXT_ANSWER.row(f"{route}: the slowest", max(delays))
    yield untargeted(f"{route}: the page's CPU time for it, median", median(costs), "ms")
    yield untargeted(f"{route}: the most CPU time", max(costs), "ms")


def _cpu_ms(devtools: Any) -> float:
    """Of the page's main thread. Unlike the clock, it holds on a busy machine."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")
