"""A seeded class of different notebooks, as an LMS's download, with the marks that it earns."""

import json
import subprocess
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import nbformat
from nbclient import NotebookClient

from benchmarks import variation
from benchmarks.measure import Run, linreg
from tests.course import LESSONS
from tests.lms.downloads import HandIn, Person, download_files, people
from tests.students import (
    add_cell,
    as_bytes,
    cell,
    read_csv,
    right_bodies,
    scores,
    untouched,
    worked,
    wrong_bodies,
)

LMS = "canvas"
PLOTS, SAVES_WIDGETS = 0.15, 0.25  # shares of the class; JupyterLab saves widgets only if asked
_ENDLESS = "count = 0\nwhile count < 10:\n    count = count * 2\nreturn count"


@dataclass(frozen=True)
class Work:
    notebook: bytes
    statuses: dict[str, str]  # what each exercise should get


@dataclass(frozen=True)
class Class:
    lesson: str
    download: Path
    statuses: dict[Person, dict[str, str]]
    megabytes: float  # of notebooks, unpacked

    def grade(self, folder: Path, memory: bool = False) -> Run:
        """Time `linreg grade`, then make sure that it did all of its work, and did it right."""
        run = linreg("grade", self.download, "--dir", folder, memory=memory)
        rows = scores(folder, self.lesson)
        ids = {row["lms_id"]: row["student"] for row in read_csv(folder / "grades.csv")}
        for person, statuses in self.statuses.items():
            for name, status in statuses.items():
                row = rows[ids[str(person.number)]][name]
                assert row["status"] == status, f"Expected {status}: {row}"
        assert len(list(folder.glob("feedback/*/*/*.html"))) == len(self.statuses)
        assert (folder / "report.html").is_file()
        return run


def write_class(folder: Path, lesson: str, size: int, seed: int, loop_every: int = 0) -> Class:
    """A larger class begins with the students of a smaller one."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{lesson}-{size}.zip"
    statuses, total = {}, 0
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, person in enumerate(people(size)):
            loops = bool(loop_every) and number % loop_every == 0
            work = students_work(lesson, number, seed, loops)
            hand_in = HandIn(person, {f"{lesson}.ipynb": work.notebook})
            for name, content in download_files(LMS, [hand_in]).items():
                archive.writestr(name, content)
            statuses[person] = work.statuses
            total += len(work.notebook)
    return Class(lesson, path, statuses, total / 1e6)


def students_work(lesson: str, number: int, seed: int, loops: bool = False) -> Work:
    random = Random(f"{seed} {lesson} {number}")
    saved, widgets, plot = _saved_outputs(lesson)
    notebook = untouched(lesson)
    for one in notebook["cells"]:
        one |= saved.get(one["id"], {})

    skill = random.betavariate(6, 2)
    exercises = LESSONS[lesson].exercises
    endless = random.choice(exercises) if loops else None
    statuses = {}
    for task in exercises:
        if task is endless:
            status, body = "timed_out", _ENDLESS
        elif random.random() < skill:
            status, body = "passed", random.choice(right_bodies(task.name))
        elif random.random() < 0.75:
            # A few mistakes are common and most are rare.
            bodies = [body for _, body in wrong_bodies(task.name)]
            weights = [1 / rank for rank in range(1, len(bodies) + 1)]
            status, (body,) = "failed", random.choices(bodies, weights)
        else:
            status, body = "not_attempted", ""
        statuses[task.name] = status
        if body:
            cell(notebook, task.answer.id)["source"] = variation.code_answer(task, body, random)
    for task in LESSONS[lesson].tasks:
        if task.written and random.random() < 0.9:
            cell(notebook, task.answer.id)["source"] = variation.written_answer(random)

    for _ in range(random.choice((0, 1, 1, 2, 3, 5))):
        add_cell(notebook, variation.scratch_cell(random), random.choice(exercises).graded.id)
    if random.random() < PLOTS:
        add_cell(notebook, variation.plotting_cell(random), random.choice(exercises).graded.id)
        next(one for one in notebook["cells"] if "plt.show" in one["source"]).update(plot)
    if random.random() < SAVES_WIDGETS:
        notebook["metadata"]["widgets"] = widgets
    name = {"id": "my-name", "cell_type": "markdown", "metadata": {}}
    notebook["cells"].insert(0, name | {"source": f"Student number {number}"})
    for one in notebook["cells"]:
        one["source"] = one["source"].splitlines(keepends=True)  # as Jupyter saves it
    return Work(as_bytes(notebook), statuses)


@cache
def _saved_outputs(lesson: str) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """From one real run: each code cell's outputs, the widgets' state, and a plot's outputs."""
    notebook = worked(lesson)
    add_cell(notebook, variation.plotting_cell(Random(0)), notebook["cells"][-1]["id"])
    client = NotebookClient(nbformat.from_dict(notebook), record_timing=False)
    executed = client.execute(stderr=subprocess.DEVNULL)
    plain = json.loads(nbformat.writes(executed))
    outputs = {
        one["id"]: {key: one[key] for key in ("outputs", "execution_count")}
        for one in plain["cells"]
        if one["cell_type"] == "code"
    }
    return outputs, plain["metadata"]["widgets"], outputs[plain["cells"][-1]["id"]]
