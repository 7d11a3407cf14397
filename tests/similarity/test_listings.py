"""One class with every kind of likeness, through `linreg grade`."""

import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup

from linreg_grader.pool import Pool
from linreg_grader.publish.outputs import publish
from linreg_grader.similarity import listings
from linreg_grader.similarity.traces import find_traces
from linreg_grader.store.folder import open_folder
from linreg_grader.store.results import Results
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.verdict import Status, Verdict
from tests.course import LESSONS
from tests.instructor import grades, mark
from tests.similarity.test_written import filler
from tests.similarity.texts import ENGLISH, LANGUAGES, OTHER
from tests.students import (
    add_cell,
    as_bytes,
    cell,
    linreg,
    read_csv,
    untouched,
    worked,
    write_files,
    zipped,
)

LESSON = LESSONS["01_mse"]
TASKS = {task.name: task for task in LESSON.tasks}
MODEL, _, RUBRIC = TASKS["why_squares"].answer.secret.partition("**Rubric")
QUESTION = LESSON.cells[LESSON.cells.index(TASKS["why_squares"].answer) - 1].source
HOSTILE = f"=1+1 <script>alert(1)</script> {LANGUAGES['Chinese'][0]}"
WIDGET = "application/vnd.jupyter.widget-view+json"
SCRATCH = "trial = np.array([4.5, 1.25, 9.0])\nprint(trial.mean(), trial.std())"
COMMENTED = """def mse(y_hat, y):
    # my grandmother would square these before breakfast
    return np.mean((y_hat - y) ** 2)"""
ODD = """def loss(X, y, w):
    return np.abs(np.tanh(X @ w) - y).max() * 17 + np.cos(y).sum() / 3"""
OWN_NAMES = """def baseline_loss(y):
    middle_bit = np.sum(y) / len(y)
    gaps_sq = (y - middle_bit) ** 2
    return np.sum(gaps_sq) / (2 * len(y))"""


def with_cell(notebook, cell_id, source=SCRATCH):
    add_cell(notebook, source, "mse_test")
    next(one for one in notebook["cells"] if one["source"] == source)["id"] = cell_id
    return notebook


def with_run(notebook):
    data = {WIDGET: {"model_id": "5d1c0ffe" * 4}}
    cell(notebook, "mse_test")["outputs"] = [{"output_type": "display_data", "data": data}]
    return notebook


def the_class():
    with_tests = worked()
    cell(with_tests, "mse_test")["source"] = TASKS["mse"].graded.full_source
    models = {task.name: task.answer.full_source for task in LESSON.exercises}
    pairs = {
        "cells": lambda n: with_cell(worked(mse=COMMENTED, why_squares=filler(n)), "7f3a9c1e"),
        "run": lambda n: with_run(worked(why_squares=OTHER)),
        "code": lambda n: worked(
            loss=ODD,
            baseline_loss=OWN_NAMES,
            mse=COMMENTED.replace("grandmother", "uncle"),
            predict="def predict(X, w):\n    return X @ w  # Priya showed everybody this yesterday",
        ),
        "text": lambda n: worked(why_squares=HOSTILE + "好" * n),
        "model": lambda n: worked(why_squares=MODEL),
        "honest-blank": lambda n: untouched(),
        "honest-right": lambda n: worked(**models),
        "honest-quote": lambda n: worked(why_squares=f"{QUESTION}\n\nThey cancel."),
        "honest-scratch": lambda n: with_cell(worked(), "cell-12", SCRATCH.replace("4.5", "3")),
    }
    notebooks = {f"{name}{n}": make(n) for name, make in pairs.items() for n in (1, 2)}
    notebooks |= {"rubric": worked(why_squares=RUBRIC), "tests": with_tests}
    for n in range(6):
        handed_out = with_cell(worked(), "0b5e77d2", SCRATCH.replace("trial", "first_demo"))
        notebooks[f"honest-lab{n}"] = with_cell(handed_out, "c41d09aa", SCRATCH.replace("9", "8"))
    return {f"{name}/01_mse.ipynb": notebook for name, notebook in notebooks.items()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("similar")
    printed = linreg("grade", write_files(root / "class", the_class()), "--dir", root / "grading")
    assert "Similar work, in 8 groups" in printed
    return root / "grading"


def listed(folder):
    groups = {}
    for row in read_csv(folder / "similar.csv"):
        groups.setdefault((row["group"], row["kind"]), []).append(row["student"])
    return sorted((kind, *students) for (_, kind), students in groups.items())


def test_what_is_listed_and_what_is_not(graded):
    assert listed(graded) == [
        ("hidden tests", "tests"),
        ("model answer", "model1", "model2"),
        ("notebook", "cells1", "cells2"),
        ("notebook", "code1", "code2"),
        ("notebook", "run1", "run2"),
        ("rubric", "rubric"),
        ("written answer", "run1", "run2"),
        ("written answer", "text1", "text2"),
    ]


def test_each_row_holds_both_sides_as_text(graded):
    rows = {(row["student"], row["kind"]): row for row in read_csv(graded / "similar.csv")}
    row = rows["cells1", "notebook"]
    assert row["compared_with"] == "cells2"
    for side in ("text", "other_text"):
        assert all(clue in row[side] for clue in ("7f3a9c1e", SCRATCH, "grandmother"))
    assert "byte for byte" in rows["run1", "notebook"]["in_common"]
    assert "the same wrong code, in loss" in rows["code1", "notebook"]["in_common"]
    assert rows["text1", "written answer"]["text"] == f"'{HOSTILE}好"
    assert rows["model1", "model answer"]["other_text"] == MODEL.strip()


def test_the_report_shows_the_shared_words_in_neutral_terms(graded):
    report = BeautifulSoup((graded / "report.html").read_text("utf-8"), "html.parser")
    section = report.select_one("#similar")
    assert [one.text for one in section.select("mark")].count(OTHER.rstrip(".")) == 4
    assert "<script>" in section.text and not section.select("script")
    assert not any(word in section.text.lower() for word in ("cheat", "plagiar", "copied", "susp"))


def test_a_listing_changes_no_mark_and_reaches_no_student(graded):
    rows = grades(graded)
    assert rows["cells1"] | {"student": "", "name": ""} == (
        rows["honest-right1"] | {"student": "", "name": ""}
    )
    page = (graded / "feedback/cells1/01_mse/01_mse.html").read_text("utf-8")
    assert "cells2" not in page and "imilar" not in page
    for path in graded.glob("returns/**/*.zip"):
        assert not any("similar" in name for name in zipfile.ZipFile(path).namelist())


def test_nothing_is_compared_again_until_a_hand_in_changes(graded, tmp_path, monkeypatch):
    folder = shutil.copytree(graded, tmp_path / "grading")
    written = (folder / "similar.csv").stat().st_mtime_ns
    mark(folder, {"text1": 2})
    assert (folder / "similar.csv").stat().st_mtime_ns == written

    (folder / "similar.csv").unlink()
    monkeypatch.setattr(listings, "written_groups", None)
    with open_folder(folder) as opened:
        publish(Results(opened), Pool(1))
    assert listed(folder) == listed(graded)

    late = write_files(tmp_path / "late", {"late/01_mse.ipynb": worked(why_squares=HOSTILE)})
    linreg("grade", late, "--dir", folder)
    assert ("written answer", "late", "text1", "text2") in listed(folder)
    linreg("grade", "--withdraw", 2, "--dir", folder)
    assert listed(folder) == listed(graded)


def test_a_moodle_teams_file_is_one_hand_in(tmp_path):
    files = {
        "Team A_17": worked(why_squares=ENGLISH),
        "Team B-Ann Ash_31": with_run(worked(why_squares=OTHER)),
        "Team B-Bob Birch_32": with_run(worked(why_squares=OTHER)),
        "Cat Cedar_33": worked(why_squares=HOSTILE),
        "Dan Dale_34": worked(why_squares=HOSTILE),
    }
    download, sheet, folder = tmp_path / "all.zip", tmp_path / "sheet.csv", tmp_path / "grading"
    download.write_bytes(
        zipped({f"{k}_assignsubmission_file/a.ipynb": v for k, v in files.items()})
    )
    linreg("grade", download, "--dir", folder)
    assert listed(folder) == [("written answer", "Cat Cedar_33", "Dan Dale_34")]

    members = ["18,Eve Elm,Team A", "19,Fay Fir,Team A", "33,Cat Cedar,C", "34,Dan Dale,C"]
    rows = [f"Participant {member},-,,10" for member in members]
    sheet.write_text("\n".join(["Identifier,Full name,Group,Status,Grade,Maximum Grade", *rows]))
    linreg("grade", "--roster", sheet, "--dir", folder)
    assert listed(folder) == []


@pytest.mark.parametrize(
    "odd", [None, 7, "text", [], {"data": 7}, {"data": {WIDGET: {"model_id": []}}}]
)
def test_damaged_outputs_and_ids_leave_no_clue_and_raise_nothing(odd):
    notebook = with_cell(worked(), odd, "1 + 1")
    cell(notebook, "mse_test")["outputs"] = [odd]
    saved = read_cells(as_bytes(notebook))
    verdicts = dict.fromkeys(TASKS, Verdict(Status.PASSED))
    assert find_traces(LESSON, saved, rebuild(LESSON, saved), verdicts).clues == []
