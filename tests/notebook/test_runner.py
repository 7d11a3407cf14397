"""The runner gives the same verdicts in this process, in a fresh one, and in the grader."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from linreg_grader.run.judge import judge
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_helpers.notebook.interpreter import InProcess
from linreg_helpers.notebook.process.client import StudentProcess
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.process.limits import RunLimits
from linreg_helpers.notebook.process.wire import JsonLines
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.runner import Runner
from linreg_helpers.notebook.saved import read_cells
from tests.confinement import needs_confinement
from tests.course import LESSONS, ROOT
from tests.students import add_cell, as_bytes, worked, wrong

LESSON = LESSONS["01_mse"]
LIMITS = RunLimits(timeout=1)


def rebuilt(notebook):
    return rebuild(LESSON, read_cells(as_bytes(notebook)))


def in_process(notebook):
    return Runner(LESSON, rebuilt(notebook), InProcess).run()


def in_a_fresh_process(notebook):
    def connect(preload):
        return StudentProcess(PlainLauncher(), JsonLines(), LIMITS, preload)

    return Runner(LESSON, rebuilt(notebook), connect).run()


@pytest.fixture(scope="module")
def graded():
    with closing(ConfinedLauncher(LIMITS)) as launcher:
        yield lambda notebook: judge(LESSON, rebuilt(notebook), launcher, LIMITS).verdicts


def powered(setup, power, change, signature="y_hat, y"):
    """`mse` takes its exponent from the notebook, and a cell below its test changes that."""
    answer = f"{setup}\ndef mse({signature}):\n    return np.mean((y_hat - y) ** {power})"
    return add_cell(worked(mse=answer), change, "mse_test")


CLOSURE = "def hold(p):\n    return (lambda: p[0]), p\nget, box = hold([2])"
CHANGED_BELOW = {
    "list": powered("ys = [0, 1, 2]", "ys[2]", "ys[2] = 70"),
    "method call": powered("ys = [2]", "ys[-1]", "ys.append(70)"),
    "array": powered("p = np.array(2.0)", "p", "p += 1"),
    "alias": powered("p = {'k': [2]}\nq = p['k']", "p['k'][0]", "q[0] = 3"),
    "class": powered("class C:\n    p = 2", "C.p", "C.p = 3"),
    "helper": powered("p = [2]\ndef get():\n    return p[0]", "get()", "p[0] = 3"),
    "closure": powered(CLOSURE, "get()", "box[0] = 3"),
    "default": powered("p = [2]", "q[0]", "p[0] = 3", "y_hat, y, q=p"),
    "iterator": powered("it = iter([2] * 9999)", "next(it)", "list(it)"),
    "module": powered("", "np.abs(2)", "np.abs = np.negative"),
}


@needs_confinement
@pytest.mark.parametrize("case", CHANGED_BELOW)
def test_the_state_at_the_test_cell_counts(graded, case):
    assert {verdict.status for verdict in graded(CHANGED_BELOW[case]).values()} == {
        "passed",
        "needs_review",
    }


@needs_confinement
def test_a_change_below_the_test_mends_nothing(graded):
    assert graded(powered("p = [4]", "p[0]", "p[0] = 2"))["mse"].status == "failed"


@needs_confinement
def test_an_answer_that_reads_data_may_still_have_its_helper_below(graded):
    notebook = powered("p = [2]", "same(p[0])", "def same(x):\n    return x\nprint(p)")
    assert graded(notebook)["mse"].status == "passed"


@needs_confinement
def test_all_three_routes_agree(graded):
    notebook = worked(predict=wrong("predict"), loss=None, residuals="def residuals(:")
    variables = dict(os.environ)
    verdicts = in_process(notebook)
    assert dict(os.environ) == variables
    assert {"passed", "failed", "not_attempted"} <= {one.status for one in verdicts.values()}
    assert verdicts["predict"].mistake
    assert verdicts == in_a_fresh_process(notebook) == graded(notebook)


def test_the_state_at_the_test_cell_counts_in_process():
    assert in_process(CHANGED_BELOW["list"])["mse"].status == "passed"


# Wrong in a way that no rule knows, and so slow that trying edits of it passes the time limit.
SLOW_AND_WRONG = """
import time
def mse(y_hat, y):
    time.sleep(0.02)
    r = y_hat - y
    return (r[0] + 1) * (r[0] + 2) * (r[0] + 3) * (r[0] + 4) - 5 * r[-1] + 6 * len(y) + 7.25
"""


@needs_confinement
def test_the_search_for_a_cause_never_turns_a_failure_into_a_timeout(graded):
    notebook = worked(mse=SLOW_AND_WRONG)
    for verdicts in (graded(notebook), in_a_fresh_process(notebook)):
        assert verdicts["mse"].status == "failed"
        assert "should give" in verdicts["mse"].message
        assert verdicts["baseline_loss"].status == "passed"


@needs_confinement
@pytest.mark.parametrize(
    "diagnosis",
    [
        "os._exit(0)",
        "Verdict(Status.PASSED, 'right')",
        "Verdict(Status.NEEDS_REVIEW, 'ask a person')",
        "Verdict(Status.FAILED, 'x' * 10**5, 'y' * 10**5, '=1+1')",
    ],
)
def test_a_diagnosis_supplies_only_bounded_words(graded, diagnosis):
    replace = (
        "import os, linreg_helpers.notebook.interpreter as interpreter\n"
        "from linreg_helpers.verdict import Status, Verdict\n"
        f"interpreter.diagnose = lambda *args: {diagnosis}"
    )
    verdict = graded(add_cell(worked(mse=wrong("mse")), replace, "predict_test"))["mse"]
    assert (verdict.status, verdict.mistake) == ("failed", "")
    # A forged pass that was believed would only fail later, in the hidden test.
    assert "hidden test" not in verdict.message
    assert 0 < len(verdict.message + verdict.advice) <= 4000


def test_in_process_it_starts_no_thread_and_no_process():
    script = """
import _thread, sys, threading
from tests.students import as_bytes, worked, wrong
from tests.course import LESSONS
def refuse(*args):
    raise SystemError
threading.Thread.start = _thread.start_new_thread = refuse
sys.modules["linreg_helpers.notebook.process"] = None
from linreg_helpers.notebook import interpreter, rebuild, runner, saved
lesson, cells = LESSONS["01_mse"], saved.read_cells(as_bytes(worked(mse=wrong("mse"))))
verdicts = runner.Runner(lesson, rebuild.rebuild(lesson, cells), interpreter.InProcess).run()
print(verdicts["predict"].status, verdicts["mse"].status)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["passed", "failed"]
