"""Work done in the lessons of release 0.1.0, whose text has since been reworded."""

import json
import shutil
import tarfile

import pytest

from linreg_helpers.notebook.matching import identify_all
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.workspace.start import start_workspace
from tests import damage
from tests.course import LESSONS, ROOT
from tests.students import as_bytes, linreg, read_csv
from tests.workspace.releases import visible_files

STUDENTS = ("intact", "no-metadata", "bare", "bare-unwritten")
OLD = [name for name in LESSONS if name < "08"]
NOTES = ["print('my own scratch work', 6 * 7)", "My own note: ask about this on Tuesday."]


@pytest.fixture
def old(tmp_path):
    with tarfile.open(ROOT / "tests/formats/class-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def opened(path):
    notebook = json.loads(path.read_bytes())
    for one in notebook["cells"]:
        one["source"] = "".join(one["source"])
    return notebook


def sources(path):
    return [one["source"] for one in opened(path)["cells"]]


def own_text(name, notebook):
    rebuilt = rebuild(LESSONS[name], read_cells(as_bytes(notebook)))
    return [placed.own.source for placed in rebuilt.cells if placed.own], rebuilt.answers


@pytest.mark.parametrize("remembers", [True, False], ids=["workspace", "files alone"])
@pytest.mark.parametrize("student", STUDENTS)
def test_the_new_lessons_hold_all_the_work_and_none_of_the_old_text(old, student, remembers):
    workspace = old / "class" / student
    given = {name: sources(workspace / ".linreg" / f"{name}.ipynb") for name in OLD}
    if not remembers:
        shutil.rmtree(workspace / ".linreg")
    before = visible_files(workspace)
    start_workspace(workspace)

    assert visible_files(workspace).items() >= before.items()
    for name in OLD:
        work = [one for one in sources(workspace / f"{name}.ipynb") if one not in given[name]]
        new = sources(workspace / f"{name}_corrected_01.ipynb")
        course = [cell.source for cell in LESSONS[name].cells]
        assert set(NOTES) < set(work)
        assert [one for one in new if one not in course] == work
        text = [cell.source for cell in LESSONS[name].cells if not cell.is_answer]
        assert [one for one in new if one in text] == text
    assert "up to date" in start_workspace(workspace)[-1]


def test_old_notebooks_earn_the_marks_that_the_old_grader_gave(old):
    for hidden in old.glob("class/*/.linreg"):
        shutil.rmtree(hidden)
    printed = linreg("grade", old / "class", "--dir", old / "now", "--no-sandbox")

    def marks(folder):
        rows = read_csv(old / folder / "scores.csv")
        return {(r["student"], r["exercise"]): (r["score"], r["status"]) for r in rows}

    assert len(marks("grading")) == 4 * (52 + 7)
    assert marks("now") == marks("grading")
    assert "14 written answers to mark" in printed


@pytest.mark.parametrize("name", OLD)
def test_old_text_is_the_courses_however_it_is_stripped_split_or_merged(old, name):
    path = old / "class/bare-unwritten" / f"{name}.ipynb"
    expected = own_text(name, opened(old / "class/no-metadata" / path.name))
    assert not any(expected[1][task.name] for task in LESSONS[name].tasks if task.written)
    assert identify_all(read_cells(path.read_bytes()), LESSONS.values()) == [LESSONS[name]]
    assert own_text(name, opened(path)) == expected

    labelled = old / "class/no-metadata" / path.name
    for at, one in enumerate(opened(path)["cells"][:-1]):
        if one["cell_type"] != "markdown" or "\n\n" not in one["source"]:
            continue
        merged, split = opened(path), opened(labelled)
        damage.merge(merged, at)
        damage.split(split, at, one["source"].index("\n\n"), "vscode")
        assert own_text(name, merged) == expected
        assert own_text(name, split) == expected


def test_an_answer_typed_into_the_old_question_is_kept_without_the_question(old):
    notebook = opened(old / "class/bare-unwritten/01_mse.ipynb")
    [question] = [one for one in notebook["cells"] if "In your own words" in one["source"]]
    question["source"] += "\n\nThe misses cancel."
    assert own_text("01_mse", notebook)[1]["why_squares"] == "The misses cancel."
