"""One notebook carries its lesson's checks and no secret, and is graded like the plain one."""

import json
import zipfile

import nbformat
import pytest

from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook import loader
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.workspace.in_browser import update
from tests.course import LESSON_OF, LESSONS
from tests.kernel import kernel
from tests.single_files import run_solved, single_file
from tests.students import as_bytes, cell, linreg, scores, write_files
from tests.workspace.releases import leaks, reworded

LESSON = LESSONS["01_mse"]


def unpacked(name, content):
    """A single file, and each file inside it."""
    packed = loader.unpack(json.loads(content)["cells"][0]["source"])
    assert packed
    return {name: content, **{path: text.encode() for path, text in packed.items()}}


def lessons_in(files):
    """The lessons whose checks or notebooks are among `files`."""
    text = b"\n".join(files.values()).decode(errors="replace")
    checks = {LESSON_OF[name] for name in all_exercises() if f'"name":"{name}"' in text}
    return checks | {name for name, lesson in LESSONS.items() if lesson.title in text}


@pytest.mark.parametrize("name", LESSONS)
def test_it_is_small_valid_and_holds_no_secret_and_no_other_lesson(name):
    content = as_bytes(single_file(name))
    nbformat.validate(json.loads(content))
    assert len(content) < 300_000
    files = unpacked(f"{name}.ipynb", content)
    assert leaks(files) == []
    assert lessons_in(files) == {name}
    assert any(b"def hidden_bump(" in one for one in files.values()) == (name == "05_convexity")


def test_a_site_holds_no_secret_and_no_unreleased_lesson(tmp_path):
    site = write_files(tmp_path, {"CNAME": b"example.edu", "files/05_convexity.ipynb": b""})
    assert "holds other files" in linreg("handout", "--format", "site", "-o", site, succeeds=False)
    (site / "linreg-site.json").write_text('{"entries": ["files"], "lessons": ["05_convexity"]}')
    printed = linreg("handout", "--format", "site", "--lesson", "1", "-o", site)
    assert "no longer has 05_convexity" in printed
    assert (site / "CNAME").is_file()

    files = {}
    for path in [path for path in site.rglob("*") if path.is_file()]:
        if path.parent.name == "files":
            files |= unpacked(path.name, path.read_bytes())
        elif path.suffix == ".whl":
            with zipfile.ZipFile(path) as wheel:
                files |= {f"{path}/{name}": wheel.read(name) for name in wheel.namelist()}
        else:
            files[str(path)] = path.read_bytes()
    assert leaks(files) == []
    assert lessons_in(files) == {"00_start", "01_mse"}
    assert not [name for name in files if "nbgrader" in name or name.endswith("checks.py")]


def test_the_command_writes_the_named_lessons_and_overwrites_no_work(tmp_path):
    command = ("handout", "--format", "notebooks", "--lesson", "1", "-o", tmp_path)
    write_files(tmp_path, {"01_mse.ipynb": single_file()})
    linreg(*command)
    assert [path.name for path in tmp_path.iterdir()] == ["01_mse.ipynb"]
    write_files(tmp_path, {"01_mse.ipynb": (work := as_bytes(single_file(solved=True)))})
    assert "another folder" in linreg(*command, succeeds=False)
    assert (tmp_path / "01_mse.ipynb").read_bytes() == work


def test_it_runs_on_its_own_copy_and_says_what_to_do_when_it_cannot(tmp_path):
    first = single_file("00_start")["cells"][0]["source"]
    imports = cell(single_file("00_start"), "l00-setup")["source"]
    with kernel(tmp_path) as execute:

        def sentence(code):
            (line,) = execute(code, fails=True).splitlines()
            return line

        assert "Run the top cell first" in sentence(imports)
        execute("import sys, linreg_helpers.exercises; real = sys.version_info")
        execute("sys.version_info = (3, 10, 4)")
        assert "Python 3.10, and the lesson needs 3.11" in sentence(first)
        execute("sys.version_info = real; sys.modules['ipywidgets'] = None")
        assert "%pip install ipywidgets " in sentence(first)
        execute("del sys.modules['ipywidgets']")
        assert "This cell was changed" in sentence(first[:-2000] + first[-1000:])
        assert "Run the top cell first" in sentence(imports)

        assert run_solved("00_start", execute) > 0
        assert "linreg-" in execute("print(sys.modules['linreg_helpers.exercises'].__file__)")
        assert "no exercise called mse" in sentence("check.mse")


def first_cell(edit):
    return lambda cells: [{**cells[0], "source": edit(cells[0]["source"])}, *cells[1:]]


DAMAGE = {
    "intact": lambda cells: cells,
    "deleted": lambda cells: cells[1:],
    "emptied": first_cell(lambda source: ""),
    "cut": first_cell(lambda source: source[: len(source) // 2]),
    "beheaded": first_cell(lambda source: source[len(source) // 2 :]),
    "endless": first_cell(lambda source: f"while True: pass\n{source}\nraise SystemExit"),
    "replaced": first_cell(lambda source: "!pip install linreg"),
    "crlf": lambda cells: [{**c, "source": c["source"].replace("\n", "\r\n")} for c in cells],
    "markdown": lambda cells: [{**cells[0], "cell_type": "markdown"}, *cells[1:]],
    "unlabelled": lambda cells: [{**cells[0], "id": "x", "metadata": {}}, *cells[1:]],
    "twice": lambda cells: [*cells, {**cells[0], "id": "copy"}],
}


def damaged(how):
    notebook = single_file(solved=True)
    return {**notebook, "cells": DAMAGE[how](notebook["cells"])}


@pytest.mark.parametrize("how", DAMAGE)
def test_no_reader_sees_the_first_cell_whatever_became_of_it(how):
    rebuilt = rebuild(LESSON, read_cells(as_bytes(damaged(how))))
    assert rebuilt.repairs == []
    assert [placed.course for placed in rebuilt.cells] == list(LESSON.cells)
    assert [p.course.grade_id for p in rebuilt.cells if p.own] == [t.name for t in LESSON.tasks]


def test_it_earns_its_marks_also_with_an_import_added_to_the_first_cell(tmp_path):
    answer = "def mse(y_hat, y):\n    return math.fsum((y_hat - y) ** 2) / len(y)"
    added = single_file(solved=True, mse=answer)
    added["cells"][0]["source"] += "\nimport math"
    notebooks = {"added": added, **{how: damaged(how) for how in ("intact", "deleted", "endless")}}
    write_files(tmp_path / "class", {f"{k}/01_mse.ipynb": one for k, one in notebooks.items()})
    linreg("grade", tmp_path / "class", "--dir", tmp_path / "grading", "--no-sandbox")
    marks = scores(tmp_path / "grading")
    assert {marks[k][task.name]["status"] for k in notebooks for task in LESSON.exercises} == {
        "passed"
    }
    assert "nothing is left to do" in linreg("check", tmp_path / "class/endless/01_mse.ipynb")


def test_a_correction_in_a_browser_keeps_the_work_and_names_the_change():
    plain = json.dumps(reworded("An erratum."))
    packed = loader.pack({loader.lesson_file(LESSON.name): plain})
    newer = {**single_file()["cells"][0], "source": f'await _linreg_file("""{packed}""")'}
    saved = single_file(solved=True)
    result = update(saved, newer)
    assert result["changes"] == ['The text or code changed in "Summary".']
    assert result["cells"][0] == newer
    for name in ("l01-setup", *(task.name for task in LESSON.tasks)):
        assert cell(result, name)["source"] == cell(saved, name)["source"]
    assert "An erratum." in cell(result, "l01-summary")["source"]
    assert "has been put back" in update(damaged("deleted"), newer)["changes"][0]
