import re
import sys

import pytest

from linreg_helpers.notebook.process.limits import RunLimits
from linreg_helpers.workspace.check import check
from linreg_helpers.workspace.start import start_workspace
from tests.course import LESSONS
from tests.students import (
    add_cell,
    definition,
    linreg,
    right,
    scores,
    untouched,
    worked,
    write_files,
    wrong,
)
from tests.workspace.releases import installed

STATUSES = {
    "✓ passes": "passed",
    "✗ not right yet": "failed",
    "○ not attempted": "not_attempted",
    "✗ did not finish": "timed_out",
    "✗ crashed": "crashed",
    "✎ written; a person will mark it": "needs_review",
    "? its cell is missing from this file": "needs_review",
}


def run(path):
    return "\n".join(check(path, RunLimits(timeout=1)))


def states(printed):
    return {name: STATUSES[state] for name, state in re.findall(r"(?m)^  (\w+) +(.+)$", printed)}


def handed_in(printed):
    return printed.partition("Hand in:\n")[2].splitlines()


def without_cells(notebook, *ids):
    notebook["cells"] = [one for one in notebook["cells"] if one["id"] not in ids]
    return notebook


@pytest.mark.parametrize("name", LESSONS)
def test_a_finished_lesson_passes_and_ends_with_its_full_path(home, name):
    write_files(home, {"mon devoir é.ipynb": worked(name)})
    printed = linreg("check", "mon devoir é.ipynb", cwd=home)
    assert states(printed) == {
        task.name: "needs_review" if task.written else "passed" for task in LESSONS[name].tasks
    }
    assert "nothing is left to do" in printed
    assert printed.splitlines()[-1] == str(home.resolve() / "mon devoir é.ipynb")


def test_an_untouched_workspace_has_nothing_to_hand_in(home):
    linreg("start", cwd=home)
    printed = linreg("check", cwd=home)
    assert handed_in(printed) == []
    assert "No answer is saved yet" in printed


CASES = {
    "mistake": (worked(mse=wrong("mse", "missing_mean")), "failed"),
    "blank": (worked(mse=None), "not_attempted"),
    "deleted_helper": (worked(mse=definition("mse", "return helper(y_hat, y)")), "failed"),
    "syntax": (worked(mse=definition("mse", "return (")), "failed"),
    "endless": (worked(mse=definition("mse", "while True: pass")), "timed_out"),
    "exits": (worked(mse=definition("mse", "import os; os._exit(3)")), "crashed"),
    "missing": (without_cells(worked(), "mse", "mse_test"), "needs_review"),
    "new_cell": (add_cell(worked(mse=None), right("mse"), "mse"), "passed"),
    "endless_scratch": (add_cell(worked(), "np = np\nwhile True: pass", "predict_test"), "passed"),
    "alias": (
        add_cell(untouched(), "def f(a, b): return np.mean((a - b) ** 2)\nmse = f", "mse"),
        "passed",
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    files = {f"{case}/01_mse.ipynb": notebook for case, (notebook, _) in CASES.items()}
    options = [] if sys.platform == "linux" else ["--no-sandbox"]
    source = write_files(folder / "in", files)
    linreg("grade", source, "--dir", folder / "out", "--timeout", 1, *options, errors="replace")
    return source, scores(folder / "out")


@pytest.mark.parametrize("case", CASES)
def test_it_agrees_with_the_grader_and_goes_on_after_a_failure(graded, case):
    source, rows = graded
    printed = run(source / case / "01_mse.ipynb")
    assert states(printed) == {name: row["status"] for name, row in rows[case].items()}
    assert states(printed)["mse"] == CASES[case][1]
    assert states(printed)["baseline_loss"] == ("not_attempted" if case == "alias" else "passed")
    assert ("Next: mse, under" in printed) == (CASES[case][1] != "passed")


@pytest.mark.parametrize(("case", "cause"), [("mistake", "1/m"), ("deleted_helper", "helper")])
def test_the_cause_is_named(home, case, cause):
    assert cause in run(write_files(home, {"a.ipynb": CASES[case][0]}))


def test_a_saved_pass_is_not_believed(home):
    notebook = untouched()
    for one in notebook["cells"]:
        if one["cell_type"] == "code":
            one["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Correct"}]
    write_files(home, {"a.ipynb": notebook})
    assert set(states(run(home / "a.ipynb")).values()) == {"not_attempted"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b'{"cells": [{"cell_ty', "is cut short"),
        ({"cells": [{"cell_type": "code", "source": "print(1)"}]}, "is not a lesson"),
    ],
)
def test_a_file_that_is_no_lesson_is_named(home, content, said):
    write_files(home, {"other.ipynb": content, "01_mse.ipynb": untouched()})
    assert f"other.ipynb {said}" in linreg("check", home / "other.ipynb", succeeds=False)
    printed = run(home)
    assert f"other.ipynb {said}" in printed
    assert "01_mse.ipynb: not started" in printed


def test_a_wrong_path_is_named(home):
    assert "nowhere does not exist" in linreg("check", home / "nowhere", succeeds=False)
    assert "holds no lesson" in linreg("check", cwd=home, succeeds=False)


def test_from_another_folder_it_checks_the_workspace(home):
    linreg("start")
    workspace = write_files(home / "linreg-lessons", {"01_mse.ipynb": worked(loss=None)})
    write_files(workspace, {".ipynb_checkpoints/01_mse-checkpoint.ipynb": worked()})
    printed = linreg("check", cwd=home)
    assert "Next: loss," in printed
    assert printed.count(": not started") == len(LESSONS) - 1
    assert handed_in(printed) == [str(workspace.resolve() / "01_mse.ipynb")]


@pytest.mark.parametrize(
    ("original", "corrected", "chosen"),
    [
        (worked(), worked(), "01_mse_corrected_01.ipynb"),
        (worked(), worked(mse=wrong("mse")), "01_mse.ipynb"),
        (worked(loss=None), worked(mse=None), "01_mse_corrected_01.ipynb"),
    ],
)
def test_of_two_copies_one_is_to_be_handed_in(home, original, corrected, chosen):
    write_files(home, {"01_mse.ipynb": original, "01_mse_corrected_01.ipynb": corrected})
    printed = run(home)
    assert handed_in(printed) == [str(home.resolve() / chosen)]
    assert ("Copy these over from it: mse." in printed) == (original != worked())


def test_last_weeks_lesson_is_checked_by_this_weeks_handout(tmp_path, home):
    for name in ("01_mse", "02_chain_rule"):
        with installed(tmp_path / "course", {name: untouched(name)}):
            start_workspace(home)
            write_files(home, {"01_mse.ipynb": worked()})
            printed = run(home)
    assert states(printed)["mse"] == "passed"
    assert "02_chain_rule.ipynb: not started" in printed
