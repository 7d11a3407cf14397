"""What an instructor does by hand: edit a lesson, fill in a marking sheet, run stock nbgrader."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.students import cell, linreg, read_csv, untouched

NBGRADER = Path(sys.executable).with_name("nbgrader")


def nbgrader(*args, cwd):
    """Run it by its full path, with no environment active. Returns all that it printed."""
    active = ("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if name not in active}
    done = subprocess.run(
        [NBGRADER, *args], cwd=cwd, env=env | {"PATH": os.defpath}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def stock_export(course):
    """The raw score, the penalty and the score, by student and lesson."""
    nbgrader("export", "--to", "grading/stock.csv", cwd=course)
    return {
        (row["student_id"], row["assignment"]): tuple(
            round(float(row[key]), 6) for key in ("raw_score", "late_submission_penalty", "score")
        )
        for row in read_csv(course / "grading" / "stock.csv")
    }


@contextmanager
def editing(course, lesson="01_mse"):
    """Yield the lesson's solution notebook, and save it afterwards."""
    path = course / "solutions" / lesson / f"{lesson}.ipynb"
    notebook = json.loads(path.read_bytes())
    for one in notebook["cells"]:
        one["source"] = "".join(one["source"])
    yield notebook
    path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")


def set_hidden_test(notebook, exercise, line):
    cell(notebook, f"{exercise}_test")["source"] = (
        f"check.{exercise}({exercise})\n### BEGIN HIDDEN TESTS\n"
        f'with check.hidden("other data") as test:\n    {line}\n### END HIDDEN TESTS'
    )


def set_points(notebook, cell_id, points):
    cell(notebook, cell_id)["metadata"]["nbgrader"]["points"] = points


def add_exercise(notebook):
    """A new exercise, `double`, worth 2."""
    sources = {
        "double": "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION",
        "double_test": "assert double(1) == 2\n### BEGIN HIDDEN TESTS\n"
        'with check.hidden("other numbers") as test:\n    test.expect(double, 8, gives=16)\n'
        "### END HIDDEN TESTS",
    }
    for name, source in sources.items():
        is_test = name.endswith("_test")
        flags = {"grade": is_test, "locked": is_test, "solution": not is_test, "task": False}
        marks = {"grade_id": name, "schema_version": 3} | ({"points": 2} if is_test else {})
        like = cell(untouched(), "mse")
        notebook["cells"].append(
            like | {"id": name, "source": source, "metadata": {"nbgrader": flags | marks}}
        )


def remove_cells(notebook, *ids):
    notebook["cells"] = [one for one in notebook["cells"] if one.get("id") not in ids]
    return notebook


def write_rows(path, rows, separator=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return path


def mark(folder, scores, comment="", lessons=("01_mse",)):
    """Mark every waiting answer of the students in `scores`, through a marking sheet."""
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch, "marker_1.csv")
        linreg("review", "--dir", folder, "--sheets", scratch)
        rows = [
            row for row in read_csv(sheet) if row["student"] in scores and row["lesson"] in lessons
        ]
        write_rows(
            sheet, [row | {"score": scores[row["student"]], "comment": comment} for row in rows]
        )
        assert "refused 0" in linreg("review", "--dir", folder, "--import", sheet)


def grades(folder):
    return {row["student"]: row for row in read_csv(folder / "grades.csv")}
