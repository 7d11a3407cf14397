"""Made-up students' notebooks, and the `linreg` command as its users run it."""

import csv
import io
import json
import shutil
import subprocess
import sys
import textwrap
import zipfile
from functools import cache

from linreg_grader.authoring.exercise import checks_path
from linreg_grader.authoring.exercise_data import lesson_answers
from tests.course import LESSON_OF, LESSONS, ROOT

PROSE = "The flat line at the mean scores zero, because misses of opposite sign cancel."


@cache
def _answers_of(lesson):
    return lesson_answers(LESSONS[lesson], checks_path(ROOT, lesson))


def known_answers(name):
    """What the lesson's checks.py holds for this exercise."""
    return _answers_of(LESSON_OF[name])[name]


@cache
def right_bodies(name):
    known = known_answers(name)
    return [known.body(answer) for answer in known.spec.right]


@cache
def wrong_bodies(name):
    """Pairs of a mistake's id and a body that makes it."""
    known = known_answers(name)
    return [(one.id, known.body(answer)) for one in known.spec.wrong for answer in one.answers]


def definition(name, body):
    """The answer cell that has this body."""
    return known_answers(name).cell(textwrap.dedent(body).strip("\n"))


def right(name, variant=0):
    bodies = right_bodies(name)
    return definition(name, bodies[variant % len(bodies)])


def wrong(name, mistake=None):
    body = next(body for id, body in wrong_bodies(name) if mistake in (None, id))
    return definition(name, body)


def untouched(lesson="01_mse", course=ROOT):
    """The student's copy, as a dict with each cell's source as one string."""
    notebook = json.loads((course / "notebooks" / lesson / f"{lesson}.ipynb").read_bytes())
    for one in notebook["cells"]:
        one["source"] = "".join(one["source"])
    return notebook


def worked(lesson="01_mse", **answers):
    """Every exercise right and the question answered, but for `answers`. None leaves a blank."""
    notebook = untouched(lesson)
    for task in LESSONS[lesson].tasks:
        source = answers.pop(task.name, PROSE if task.written else right(task.name))
        if source is not None:
            cell(notebook, task.name)["source"] = source
    assert not answers
    return notebook


def cell(notebook, cell_id):
    return next(one for one in notebook["cells"] if one.get("id") == cell_id)


def add_cell(notebook, source, after, cell_type="code"):
    """Insert a new cell below the one with the id `after`."""
    cells = notebook["cells"]
    new = {"id": f"new-{len(cells)}", "cell_type": cell_type, "metadata": {}, "source": source}
    if cell_type == "code":
        new |= {"execution_count": None, "outputs": []}
    cells.insert(cells.index(cell(notebook, after)) + 1, new)
    return notebook


def as_bytes(notebook):
    return notebook if isinstance(notebook, bytes) else json.dumps(notebook, indent=1).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def write_files(folder, files):
    """`files` maps a relative path to a notebook or to bytes."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def copy_course(folder):
    """A clone's course files, for a test that edits them or lets nbgrader write there."""
    for name in ("solutions", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    return folder


def linreg(*args, cwd=ROOT, succeeds=True, **options):
    """Run the command, and return all that it printed."""
    package = "linreg_helpers" if args[0] in ("lab", "start", "check") else "linreg_grader"
    command = [sys.executable, "-m", package, *map(str, args)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
    printed = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds, printed
    assert "Traceback" not in printed, printed
    return printed


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(grading, lesson="01_mse"):
    """`scores.csv` for one lesson, as rows by student and then by exercise."""
    rows = {}
    for row in read_csv(grading / "scores.csv"):
        if row["lesson"] == lesson:
            rows.setdefault(row["student"], {})[row["exercise"]] = row
    return rows
