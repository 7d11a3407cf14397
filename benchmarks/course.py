"""Grade any nbgrader course with linreg and with stock nbgrader, and compare marks and time.

Run as `python -m benchmarks.course COURSE [ASSIGNMENT]...`. It works on copies of COURSE. Stock
runs the course's code unconfined, so read a course before you give it to this.
"""

import json
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks.measure import PROGRAMS, Run, linreg, measure
from benchmarks.tables import figure, hardware, table
from linreg_grader.course import load_course
from linreg_helpers.notebook.lesson import CourseCell, Lesson, assignment_of
from tests.students import read_csv, write_files

KINDS = ("right", "half", "wrong", "blank")
COLUMNS = (
    *("Assignment", "Right, half, wrong, blank; of", "Marks equal", "Stock", "linreg"),
    *("Faster", "Less CPU", "CPU for a student: stock, linreg, cells alone"),
)
# The course's own configuration may point anywhere, and name a kernel that is not installed.
_STOCK_SETTINGS = """
c = get_config()
c.CourseDirectory.root = {root!r}
c.CourseDirectory.db_url = "sqlite:///" + {root!r} + "/benchmark.db"
c.CourseDirectory.release_directory = "benchmark-release"
c.CourseDirectory.submitted_directory = "benchmark-submitted"
c.CourseDirectory.autograded_directory = "benchmark-autograded"
c.CourseDirectory.feedback_directory = "benchmark-feedback"
c.ExecutePreprocessor.kernel_name = "python3"
"""
_STOCK_MARKS = """
    SELECT sa.student_id, n.name, c.name, g.auto_score FROM grade g
    JOIN base_cell c ON c.id = g.cell_id JOIN notebook n ON n.id = c.notebook_id
    JOIN submitted_notebook sn ON sn.id = g.notebook_id
    JOIN submitted_assignment sa ON sa.id = sn.assignment_id
    JOIN assignment a ON a.id = sa.assignment_id WHERE a.name = ?
"""


@dataclass(frozen=True)
class Difference:
    student: str
    notebook: str
    cell: str
    stock: float | None
    ours: float | None
    cause: str  # empty unless it is one that docs/any-course.md states


@dataclass(frozen=True)
class Comparison:
    totals: list[float]  # ours, for each of KINDS, and then the maximum
    cells: int
    differences: list[Difference]
    row: list[str]


def answer(cell: CourseCell, kind: str, number: int) -> str | None:
    """What a student of this kind writes in the `number`th answer cell. None leaves it blank."""
    if kind == "blank" or (kind == "half" and number % 2):
        return None
    lines = cell.full_source.split("\n")
    if kind == "wrong" and cell.cell_type == "code":
        for at in cell.secret_lines:
            lines[at - 1] = _spoilt(lines[at - 1])
    return "\n".join(lines)


def _spoilt(line: str) -> str:
    shifted = re.sub(r"(?<![\w.])\d+\b", lambda number: str(int(number[0]) + 1), line)
    return shifted if shifted != line else re.sub(r"\breturn (?=\S)", "return None and ", line)


def student_notebook(lesson: Lesson, released: bytes, kind: str) -> dict:
    """Stock's own release of the lesson, filled in."""
    notebook, number = json.loads(released), 0
    for cell, course in zip(notebook["cells"], lesson.cells, strict=True):
        cell["source"] = "".join(cell["source"])
        assert cell["source"] == course.source, f"We release {course.grade_id} unlike stock."
        if course.is_answer:
            cell["source"] = answer(course, kind, number) or cell["source"]
            number += 1
    return notebook


class Bench:
    def __init__(self, course: Path, scratch: Path) -> None:
        self._course, self._stock, self._scratch = scratch / "ours", scratch / "stock", scratch
        for copy in (self._course, self._stock):
            shutil.copytree(course, copy, symlinks=True)
        self.lessons = load_course(self._course).lessons
        self._source = self._stock / load_course(self._course).source.relative_to(self._course)
        with (self._stock / "nbgrader_config.py").open("a", encoding="utf-8") as config:
            config.write(_STOCK_SETTINGS.format(root=str(self._stock)))

    def compare(self, assignment: str, students: int) -> Comparison:
        lessons = [one for name, one in self.lessons.items() if assignment_of(name) == assignment]
        work = self._students(assignment, lessons)
        write_files(self._stock / "benchmark-submitted", work)
        stock = [self._nbgrader(step, assignment) for step in ("autograde", "generate_feedback")]
        # With nothing left to do, the same commands cost only their start.
        start = [self._nbgrader(step, assignment) for step in ("autograde", "generate_feedback")]

        copies = range(students // len(KINDS))
        files = {f"{n or ''}{path}": content for n in copies for path, content in work.items()}
        source = write_files(self._scratch / assignment / "submitted", files)
        folder = self._scratch / assignment / "grading"
        ours = linreg("grade", source, "--course", self._course, "--dir", folder)

        rows = [row for row in read_csv(folder / "scores.csv") if row["student"] in KINDS]
        totals = [sum(float(r["score"] or 0) for r in rows if r["student"] == k) for k in KINDS]
        totals.append(sum(task.points for lesson in lessons for task in lesson.tasks))
        differences = list(self._differences(assignment, rows))

        def scaled(of: str) -> float:
            whole, idle = (sum(_cost(run, of) for run in runs) for runs in (stock, start))
            return idle + (whole - idle) * len(copies)

        cpus = [one / students for one in (scaled("cpu"), _cost(ours, "cpu"))]
        cpus.append(self._cells_alone(assignment))
        row = [
            assignment,
            f"{', '.join(f'{total:g}' for total in totals[:-1])}; {totals[-1]:g}",
            f"{len(rows) - len(differences)} of {len(rows)}",
            *(figure(seconds, "s") for seconds in (scaled("wall"), ours.seconds)),
            *(figure(scaled(of) / _cost(ours, of), "×") for of in ("wall", "cpu")),
            ", ".join(figure(cpu * 1000, "ms") for cpu in cpus),
        ]
        return Comparison(totals, len(rows), differences, row)

    def _students(self, assignment: str, lessons: list[Lesson]) -> dict:
        notebooks = [*self._source.glob("*.ipynb"), *(self._source / assignment).glob("*.ipynb")]
        if any(_has_old_metadata(path) for path in notebooks):
            self._nbgrader("update", *notebooks)
        self._nbgrader("generate_assignment", assignment, "--force")
        release = self._stock / "benchmark-release"
        return {
            f"{kind}/{one.place}": student_notebook(one, (release / one.place).read_bytes(), kind)
            for kind in KINDS
            for one in lessons
        }

    def _nbgrader(self, *words: object) -> Run:
        return measure([PROGRAMS / "nbgrader", *words], self._stock)

    def _differences(self, assignment: str, rows: list[dict]) -> Iterator[Difference]:
        with closing(sqlite3.connect(self._stock / "benchmark.db")) as db:
            stock = {tuple(key): score for *key, score in db.execute(_STOCK_MARKS, (assignment,))}
        assert len(stock) == len(rows), f"Stock has {len(stock)} marks, and we have {len(rows)}."
        for row in rows:
            place = self.lessons[row["lesson"]].place
            key = row["student"], Path(place).stem, row["exercise"]
            ours = float(row["score"]) if row["score"] else None
            if ours != stock[key] and float(row["max_score"]):
                cause = _stated_cause(row, self._stock_outputs(place, row))
                yield Difference(*key, stock[key], ours, cause)

    def _stock_outputs(self, place: str, row: dict) -> list[dict]:
        path = self._stock / "benchmark-autograded" / row["student"] / place
        cells = json.loads(path.read_bytes())["cells"]
        by_id = {cell["metadata"].get("nbgrader", {}).get("grade_id"): cell for cell in cells}
        return by_id[row["exercise"]].get("outputs", [])

    def _cells_alone(self, assignment: str) -> float:
        paths = sorted(self._stock.glob(f"benchmark-autograded/*/{assignment}/*.ipynb"))
        printed = measure(
            [sys.executable, Path(__file__).with_name("cells.py"), *paths], paths[0].parent
        ).printed
        return float(printed.split()[-1]) / len(KINDS)


def _has_old_metadata(path: Path) -> bool:
    cells = json.loads(path.read_bytes())["cells"]
    return any(
        c["metadata"].get("nbgrader", {"schema_version": 3}).get("schema_version") != 3
        for c in cells
    )


def _cost(run: Run, of: str) -> float:
    return run.seconds if of == "wall" else run.main_cpu + run.worker_cpu


def _stated_cause(row: dict, stock_outputs: list[dict]) -> str:
    if row["status"] == "course_error":
        return "the model answer fails this test"
    if "The test ended on" in row["message"]:
        return "a plain failure earns no mark"
    if any(output["output_type"] == "error" for output in stock_outputs):
        return ""
    results = [
        "".join(one["data"]["text/plain"]) for one in stock_outputs if "execution_count" in one
    ]
    if row["message"].startswith("The test gave") and any(
        text.startswith("np.") for text in results
    ):
        return "stock gives full marks for any NumPy scalar"
    is_noisy = any(output.get("name") == "stderr" for output in stock_outputs)
    return "stock scores any stderr 0" if is_noisy else ""


@click.command(help=__doc__)
@click.argument("course", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("assignments", nargs=-1)
@click.option("--students", type=click.IntRange(min=4), default=100, show_default=True)
def main(course: Path, assignments: tuple[str, ...], students: int) -> None:
    students -= students % len(KINDS)
    with tempfile.TemporaryDirectory(prefix="benchmark-") as scratch:
        bench = Bench(course, Path(scratch).resolve())
        gradable = (assignment_of(name) for name, one in bench.lessons.items() if not one.refusal)
        compared = [bench.compare(one, students) for one in assignments or dict.fromkeys(gradable)]
    note = f"Stock graded {len(KINDS)} students, and its time is scaled from those. {hardware()}"
    click.echo(table(f"{students} students", COLUMNS, [one.row for one in compared], note))
    differences = [difference for one in compared for difference in one.differences]
    for one in differences:
        marks = f"stock {one.stock}, linreg {one.ours}"
        click.echo(f"- {one.student}, {one.notebook}, {one.cell}: {marks}: {one.cause or 'WHY?'}")
    if not all(one.cause for one in differences):
        raise click.ClickException("Some marks differ from stock's for no stated cause.")


if __name__ == "__main__":
    main()
