"""Grading one notebook: a plain function of bytes, which any executor can run."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from linreg_grader.limits import Limits
from linreg_grader.model import Record
from linreg_grader.run.copies import notebook_copies
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_grader.similarity.traces import find_traces
from linreg_grader.store.files import Copies
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.notebook.process.launcher import Launcher, PlainLauncher
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells

if TYPE_CHECKING:
    from linreg_grader.run.live import ModelRun


@dataclass(frozen=True)
class Settings:
    limits: Limits
    confined: bool = True
    secrets: tuple[Path, ...] = ()  # folders that students' code must not be able to read


def grade_notebook(
    pickled_lesson: bytes,
    notebook: bytes,
    files: Mapping[str, bytes],
    settings: Settings,
    stamp: str = "",
) -> tuple[Record, Copies]:
    """The record of a readable `notebook` that came with `files`, and its copies for nbgrader."""
    launcher = _launcher(settings)
    # Imported here, so that NumPy loads while the template does, and never in the writer.
    from linreg_grader.run.judge import judge

    lesson, model = _proven_lesson(pickled_lesson, settings)
    saved = read_cells(notebook)
    rebuilt = rebuild(lesson, saved)
    record = judge(lesson, rebuilt, launcher, settings.limits, model, files)
    record.traces = find_traces(lesson, saved, rebuilt, record.verdicts).dump()
    return record, notebook_copies(lesson, rebuilt, record, stamp)


@lru_cache(maxsize=1)
def _launcher(settings: Settings) -> Launcher:
    if settings.confined:
        return ConfinedLauncher(settings.limits, settings.secrets)
    return PlainLauncher("linreg_grader.run.sandbox.server")


@lru_cache(maxsize=64)
def _proven_lesson(pickled_lesson: bytes, settings: Settings) -> "tuple[Lesson, ModelRun]":
    from linreg_grader.run.judge import prove_lesson

    lesson = pickle.loads(pickled_lesson)
    return lesson, prove_lesson(lesson, _launcher(settings), settings.limits)
