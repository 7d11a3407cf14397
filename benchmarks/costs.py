"""Where a notebook's time goes, and what that means for the largest courses."""

from benchmarks.measure import Run
from benchmarks.tables import Target, figure, table

_NOTEBOOKS, _CORES = 100_000, 32
_SERIAL = Target(3, 1, "ms")
_LARGEST_COURSE = Target(30, None, "min")


def cost_row(label: str, small: Run, large: Run, extra_notebooks: int) -> list[str]:
    """The difference between two runs leaves start-up out."""
    serial = (large.main_cpu - small.main_cpu) / extra_notebooks
    worker = (large.worker_cpu - small.worker_cpu) / extra_notebooks
    minutes = _NOTEBOOKS * (serial + worker / _CORES) / 60
    return [
        label,
        figure((large.seconds - small.seconds) / extra_notebooks * 1000, "ms"),
        figure(worker * 1000, "ms"),
        _SERIAL.judge(serial * 1000),
        _LARGEST_COURSE.judge(minutes),
        "the main process" if serial > worker / _CORES else "the workers",
    ]


def cost_table(title: str, rows: list[list[str]]) -> str:
    columns = [
        *("Lesson", "Elapsed", "Workers' CPU"),
        _SERIAL.heading("Main process's CPU"),
        _LARGEST_COURSE.heading(f"Estimate for {_NOTEBOOKS:,} on {_CORES} cores"),
        "Limited by",
    ]
    note = (
        f"The estimate is {_NOTEBOOKS:,} × (main + workers / {_CORES}). It assumes that the two "
        "never overlap, that each core is as fast as these, and that the disk keeps up."
    )
    return table(title, columns, rows, note)
