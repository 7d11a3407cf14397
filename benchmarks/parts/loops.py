"""A class in which one student in ten has an endless loop."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.classes import write_class
from benchmarks.tables import TARGET_COLUMNS, Target, table, untargeted
from linreg_grader.limits import Limits
from linreg_grader.pool import usable_cores


def run(bench: Bench) -> Iterator[str]:
    lesson, size = bench.main_lesson, bench.sizes.looping_class
    plain = write_class(bench.scratch, lesson, size, bench.seed).grade(bench.scratch / "plain")
    looping = write_class(bench.scratch, lesson, size, bench.seed, loop_every=10)
    seconds = looping.grade(bench.scratch / "looping").seconds
    loops = sum("timed_out" in statuses.values() for statuses in looping.statuses.values())
    rounds = -(-loops // usable_cores())
    allowed = Target(rounds * Limits.timeout, None, "s")
    rows = [
        untargeted(f"{size} notebooks, no loop", plain.seconds, "s"),
        untargeted(f"{size} notebooks, {loops} with a loop", seconds, "s"),
        allowed.row("What the loops added", seconds - plain.seconds),
    ]
    note = f"Must is the loops' time limits, of {Limits.timeout:g} s each, shared over the cores."
    yield table(f"Endless loops, in {lesson}", TARGET_COLUMNS, rows, note)
