"""Figures beside their targets, as Markdown."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

from linreg_grader.pool import usable_cores


def figure(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return digits + (unit if unit in ("×", "%") else f" {unit}")


@dataclass(frozen=True)
class Target:
    must: float | None
    goal: float | None
    unit: str
    higher_is_better: bool = False

    def heading(self, title: str) -> str:
        bounds = {"Must": self.must, "Goal": self.goal}
        shown = (f"{name} {figure(bound, self.unit)}" for name, bound in bounds.items() if bound)
        return f"{title} ({', '.join(shown)})"

    def judge(self, value: float) -> str:
        def meets(bound: float) -> bool:
            return value >= bound if self.higher_is_better else value <= bound

        if self.must and not meets(self.must):
            return f"**{figure(value, self.unit)}, misses Must**"
        misses_goal = self.goal and not meets(self.goal)
        return figure(value, self.unit) + (", misses Goal" if misses_goal else "")

    def row(self, what: str, value: float) -> list[str]:
        """A row under `TARGET_COLUMNS`."""
        bounds = (figure(bound, self.unit) if bound else "" for bound in (self.must, self.goal))
        return [what, self.judge(value), *bounds]


TARGET_COLUMNS = ("What", "Measured", "Must", "Goal")


def untargeted(what: str, value: float, unit: str) -> list[str]:
    return Target(None, None, unit).row(what, value)


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> str:
    lines = [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]
    return "\n\n".join(filter(None, [f"### {title}", "\n".join(lines), note]))


def hardware() -> str:
    named = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return (
        f"{usable_cores()} cores of {named[1] if named else platform.machine()}, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB, Linux {platform.release().split('-')[0]}, "
        f"Python {platform.python_version()}, nbgrader {version('nbgrader')}, "
        f"JupyterLab {version('jupyterlab')}. Load before the run: {os.getloadavg()[0]:.2f}."
    )
