"""The process boundary changes no verdict, and nothing sent across it can stop a run."""

import os
import random
from contextlib import closing
from dataclasses import replace

import msgpack
import numpy as np
import pytest

from linreg_grader.limits import Limits
from linreg_grader.run.judge import judge
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_grader.run.sandbox.wire import encode
from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from tests.confinement import needs_confinement
from tests.course import LESSONS, blank, run_cell
from tests.students import (
    add_cell,
    as_bytes,
    definition,
    linreg,
    right,
    right_bodies,
    scores,
    worked,
    write_files,
    wrong,
    wrong_bodies,
)

pytestmark = needs_confinement


@pytest.fixture(scope="module")
def launcher():
    with closing(ConfinedLauncher(Limits())) as launcher:
        yield launcher


def verdicts(launcher, lesson, notebook):
    rebuilt = rebuild(LESSONS[lesson], read_cells(as_bytes(notebook)))
    return judge(LESSONS[lesson], rebuilt, launcher, Limits()).verdicts


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_known_answer_gets_the_verdict_that_it_gets_in_process(launcher, lesson):
    """tests/exercises/ holds the checks, in process, to these same verdicts."""
    expected = {
        task.name: [("passed", "", body) for body in right_bodies(task.name)]
        # The cause for one that calls `mse` depends on the answer to `mse` in that round.
        + [("failed", id, body) for id, body in wrong_bodies(task.name) if "mse(X" not in body]
        for task in LESSONS[lesson].exercises
    }
    for number in range(max(map(len, expected.values()))):
        chosen = {name: known[number % len(known)] for name, known in expected.items()}
        answers = {name: definition(name, body) for name, (_, _, body) in chosen.items()}
        found = verdicts(launcher, lesson, worked(lesson, **answers))
        for name, (status, mistake, body) in chosen.items():
            assert (found[name].status, found[name].mistake) == (status, mistake), body
    assert "NBGRADER_EXECUTION" not in os.environ


# With MKL or an OpenMP build of OpenBLAS, a product this large starts the OpenMP runtime.
LARGE_PRODUCT = "big = np.ones((300, 300))\nbig.T @ big\nnp.polyfit([0, 1, 2], [1, 3, 4], 1)"


@pytest.mark.parametrize("lesson", LESSONS)
def test_right_answers_get_the_same_marks_confined_and_free(launcher, lesson):
    """docs/confinement.md says how to run this on other builds of NumPy."""
    known = {task.name: right_bodies(task.name) for task in LESSONS[lesson].exercises}
    free = PlainLauncher("linreg_grader.run.sandbox.server")
    rounds = max(map(len, known.values())) if os.environ.get("LINREG_ALL_ANSWERS") else 1
    for number in range(rounds):
        answers = {name: right(name, number) for name in known}
        notebook = worked(lesson, **answers)
        confined = verdicts(launcher, lesson, notebook)
        assert {confined[name].status for name in known} == {"passed"}
        assert confined == verdicts(free, lesson, notebook)


def test_an_answer_may_use_threaded_linear_algebra(launcher):
    body = f"{LARGE_PRODUCT}\nreturn np.mean((y_hat - y) ** 2)"
    found = verdicts(launcher, "01_mse", worked(mse=definition("mse", body)))
    assert found["mse"].status == "passed"


def test_an_answer_may_call_back_from_several_threads(launcher):
    (name,) = [task.name for task in LESSONS["02_chain_rule"].exercises if "numerical" in task.name]
    notebook = worked("02_chain_rule")
    threaded = f"""
from concurrent.futures import ThreadPoolExecutor
def {name}(f, w, *rest, plain={name}):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda _: plain(f, w.copy(), *rest), range(8)))[0]
"""
    add_cell(notebook, threaded, name)
    assert verdicts(launcher, "02_chain_rule", notebook)[name].status == "passed"


def junk(rng, depth=0):
    leaves = [
        None,
        True,
        -1,
        0,
        10**30,
        float("nan"),
        "",
        "returned",
        "a\0b\ud800",
        b"\xff",
        1j,
        {},
    ]
    leaves += [np.ones((2, 0)), np.arange(3), np.float32(2), "Exception", "SystemExit"]
    if depth > 2 or rng.random() < 0.6:
        return rng.choice(leaves)
    parts = [junk(rng, depth + 1) for _ in range(rng.randrange(6))]
    return rng.choice([parts, tuple(parts), {"key": parts}])


def malformed(rng):
    def damaged(reply):
        return [junk(rng) if rng.random() < 0.4 else part for part in reply]

    result = [1.0, damaged(["ValueError", "text", "line", "mse"]), None]
    return rng.choice(
        [
            rng.randbytes(rng.randrange(1, 40)),
            encode(junk(rng)),
            encode([damaged(result), damaged(result)]),
            encode([[junk(rng), None, None], [junk(rng), None, None]]),
            encode(damaged(["passed", "message", "advice", "mistake"])),
            encode(damaged(["callback", 0, []])),
            encode([result, result])[: -rng.randrange(1, 9)],
            msgpack.packb([[msgpack.ExtType(rng.randrange(9), encode(junk(rng))), None, None]] * 2),
        ]
    )


# Sends `data` in place of the reply to one kind of request.
FORGER = """
import sys
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "_outgoing"):
    frame = frame.f_back
server = frame.f_locals["self"]
def encode(message):
    del server.wire.encode
    return {data!r}
def forge(*arguments, honest=server.on_{verb}):
    if "mse" in arguments[:2] or "{verb}" in ("run", "end"):
        server.wire.encode = encode
    return honest(*arguments)
server.on_{verb} = forge
"""


def test_malformed_replies_end_in_a_clear_status(tmp_path):
    rng = random.Random(0)
    verbs = ["call_each"] * 6 + ["diagnose", "diagnose", "end", "run"]
    files, forged = {"honest.ipynb": worked()}, {}
    for number in range(120):
        student, verb = f"forger-{number}", verbs[number % len(verbs)]
        forged[student] = verb
        notebook = worked(mse="def mse(y_hat, y):\n    return 0")
        forger = FORGER.format(verb=verb, data=malformed(rng))
        files[f"{student}.ipynb"] = add_cell(notebook, forger, "residuals_test")
    source = write_files(tmp_path / "in", files)
    linreg("grade", source, "--dir", tmp_path / "grading", "--timeout", 0.5, "--jobs", 4)

    rows = scores(tmp_path / "grading")
    assert {row["status"] for row in rows["honest"].values()} == {"passed", "needs_review"}
    statuses = {student: rows[student]["mse"]["status"] for student in forged}
    assert set(statuses.values()) == {"failed", "crashed", "timed_out"}, statuses
    # The answer itself merely fails, so this shows that its forged results were sent.
    assert "crashed" in {statuses[one] for one, verb in forged.items() if verb == "call_each"}
    for student in forged:
        assert rows[student]["mse"]["message"]
        assert float(rows[student]["mse"]["score"]) == 0


def test_the_judge_holds_an_answer_to_a_ruled_out_call(launcher, monkeypatch):
    lesson, name = "06_normal_equation", "qr_least_squares"
    monkeypatch.setitem(all_exercises(), name, replace(all_exercises()[name], forbids=["lstsq"]))
    assert verdicts(launcher, lesson, worked(lesson))[name].status == "passed"
    skipping = worked(lesson, **{name: definition(name, "return np.linalg.lstsq(X, y)[0]")})
    assert verdicts(launcher, lesson, skipping)[name].status == "failed"


def test_the_card_the_command_and_the_judge_give_one_cause_first(launcher, tmp_path):
    answers = {"mse": wrong("mse"), "loss": definition("loss", "return mse(X @ w, y) / 2")}
    namespace = blank("01_mse")
    card = run_cell("\n".join([*answers.values(), "check.loss(loss)"]), namespace).splitlines()[1]
    assert "`mse`, which fails its own check" in card
    assert verdicts(launcher, "01_mse", worked(**answers))["loss"].advice == card
    lines = linreg("check", write_files(tmp_path, {"a.ipynb": worked(**answers)})).splitlines()
    assert lines[[line.split()[:1] for line in lines].index(["loss"]) + 1].strip() == card
