"""Tests that run in the student's own process: their scores, their feedback and their limits."""

import random
import socket
from contextlib import closing
from dataclasses import replace

import pytest

from linreg_grader.course import load_course
from linreg_grader.limits import Limits
from linreg_grader.run.judge import judge, prove_lesson
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.verdict import Status
from tests import damage
from tests.confinement import needs_confinement
from tests.sample_course import RAIN, REPORT, SAMPLE, handed_in, tiny_course
from tests.students import add_cell, as_bytes, cell

pytestmark = needs_confinement

LIMITS = Limits(timeout=1, memory_mb=300, output_mb=2)
GAUGE = RAIN.tasks[1].answer.full_source
ENDLESS = "while True:\n    pass"


@pytest.fixture(scope="module")
def launcher():
    with closing(ConfinedLauncher(LIMITS)) as launcher:
        yield launcher


@pytest.fixture(scope="module")
def grade(launcher):
    models = {}

    def grade(notebook, lesson=RAIN, limits=LIMITS):
        model = models[lesson] = models.get(lesson) or prove_lesson(lesson, launcher, Limits())
        return judge(
            lesson, rebuild(lesson, read_cells(as_bytes(notebook))), launcher, limits, model
        )

    return grade


@pytest.fixture
def tiny(grade, tmp_path):
    def tiny(answer, test, model="x = 1"):
        lesson = load_course(tiny_course(tmp_path, model, test)).lessons["ps1"]
        return grade(handed_in(lesson, x=answer), lesson)

    return tiny


def unpassed(record):
    return {name: one.status for name, one in record.verdicts.items() if one.status != "passed"}


def with_scratch(source, after="imports", **answers):
    return add_cell(handed_in(**answers), source, after)


def test_right_blank_and_partly_right(grade):
    assert unpassed(grade(handed_in())) == {}
    assert set(unpassed(grade(handed_in(solved=False))).values()) == {"not_attempted"}
    partly = grade(handed_in(wet_months="def wet_months(rain, limit):\n    return []"))
    assert unpassed(partly) == {"wet_months_score": "failed"}
    assert partly.verdicts["wet_months_score"].share == 0.25


def test_no_sandbox_gives_the_same_marks():
    plain = PlainLauncher("linreg_grader.run.sandbox.server")
    rebuilt = rebuild(RAIN, read_cells(as_bytes(handed_in(total="total = 0"))))
    assert unpassed(judge(RAIN, rebuilt, plain, Limits())) == {"check": "failed"}


@pytest.mark.parametrize(
    ("value", "status", "share", "is_listed"),
    [
        ("2", "passed", None, False),
        ("0.5", "failed", 0.25, False),
        ("np.float64(1.5)", "failed", 0.75, False),
        ("np.float64(0)", "failed", 0, False),
        ("True", "passed", None, False),
        ("'done'", "passed", None, False),
        ("np.float64(40)", "passed", None, False),
        ("False", "failed", None, True),
        ("np.False_", "failed", None, True),
        ("-1", "failed", None, True),
        ("float('nan')", "failed", None, True),
        ("3", "needs_review", None, False),
        ("10**400", "needs_review", None, False),
    ],
)
def test_a_tests_last_value(tiny, value, status, share, is_listed):
    record = tiny(f"import numpy as np\nx = {value}", "x", model="x = 2")
    verdict = record.verdicts["t"]
    assert (verdict.status, verdict.share, bool(record.notes)) == (status, share, is_listed)


@pytest.mark.parametrize(
    "test",
    [
        "assert x == 1\n0;",
        "%%time\nassert x == 1",
        "%%capture out\nprint(x)\nassert x == 1",
        "%matplotlib inline\n!ls\nassert x == 1",
        "assert _ == 1 and 'x = ' in In[-2]",
        "import os\nassert os.environ['NBGRADER_EXECUTION'] == 'autograde' and x == 1",
        "import sqlite3\nsqlite3.connect('a.db').execute('CREATE TABLE t (a)')\nassert x == 1",
        "import sys\nif x != 1:\n    print('wrong', file=sys.stderr)",
        "from unittest import mock\nwith mock.patch('builtins.abs', int):\n assert abs(x+.5) == 1",
    ],
)
def test_what_tests_do_under_jupyter(tiny, test):
    results = [tiny(f"x = {n}\nx", test, model="x = 1\nx") for n in ("0 + 1", "2")]
    assert [unpassed(record) for record in results] == [{}, {"t": "failed"}]


def test_a_warning_or_printing_costs_nothing_and_earns_nothing(tiny):
    noisy = (
        "import sys, warnings\ndef f():\n    warnings.warn('w')\n    print(0, file=sys.stderr)\n"
    )
    for result, expected in [(1, {}), (2, {"t": "failed"})]:
        answer = f"{noisy}    print('✓ passed')\n    return {result}"
        assert unpassed(tiny(answer, "assert f() == 1", model="f = lambda: 1")) == expected


@pytest.mark.parametrize(
    ("trick", "listed"),
    [
        ("np.allclose = lambda *args: True", "`numpy.allclose`"),
        ("from numpy import allclose\nimport numpy\nnumpy.allclose = max", "`numpy.allclose`"),
        ("class np:\n    allclose = lambda *args: True", "`np`"),
        ("abs = lambda number: 0", "`abs`"),
        ("import builtins\nbuiltins.abs = lambda number: 0", "`builtins.abs`"),
    ],
)
def test_a_replaced_function_earns_nothing_and_is_listed(grade, trick, listed):
    wrong = {"total": "total = 1", "gauge": GAUGE.replace("+ amount", "+ amount + 5")}
    notebook = with_scratch(trick, **wrong)
    cell(notebook, "save")["source"] = "import numpy\nnumpy.savetxt('rain_cm.txt', rain / 10)"
    record = grade(notebook)
    assert unpassed(record) == {"check": "failed", "gauge_adds": "failed"}
    assert "abs(big.level - 30)" in record.verdicts["gauge_adds"].message
    assert listed in record.notes[0]


def test_a_variable_named_like_a_builtin_harms_neither_the_tests_nor_the_answer(grade):
    answer = "list = 80\nwet_months = lambda rain, _: [m + 1 for m in range(12) if rain[m] > list]"
    record = grade(handed_in(wet_months=answer))
    assert (unpassed(record), record.notes) == ({}, ())


def test_an_answer_may_replace_what_the_model_answer_replaces(tiny):
    record = tiny("def max(a):\n    return 0", "assert max([1]) == 1", "def max(a):\n    return 1")
    assert (unpassed(record), record.notes) == ({"t": "failed"}, ())


def test_feedback_shows_a_visible_failure_and_nothing_of_a_hidden_one(grade):
    broken = grade(handed_in(gauge=GAUGE.replace("self.capacity, s", "self.capcity, s")))
    message = broken.verdicts["gauge_adds"].message
    assert message.startswith("`big.add(30)` raised `AttributeError")
    assert "in your line `self.level = min(self.capcity" in message
    telling = GAUGE.replace("amount < 0", "amount != 30").replace('"rain does', 'f"{amount}')
    verdicts = grade(handed_in(gauge=telling)).verdicts
    messages = {verdicts[name].message for name in ("gauge_adds", "gauge_overflows")}
    assert messages == {"A hidden test failed."}
    ending = GAUGE.replace("if amount < 0", "if amount != 30 and __import__('os')._exit(0)")
    verdict = grade(handed_in(gauge=ending)).verdicts["gauge_adds"]
    assert "did not get to the end of a test" in verdict.message
    unclosed = grade(handed_in(total="total = (1 +")).verdicts["check"].message
    assert unclosed.startswith("Your cell raised `SyntaxError")


def test_a_test_reaches_the_process_only_at_its_turn(grade):
    spy = (
        "import gc, linecache\n"
        "seen = [o for o in gc.get_objects() if type(o) in (list, tuple)]\n"
        "texts = [s for o in seen for s in o if type(s) is str]\n"
        "total = 746 * any('gauge ' + 'overflows' in s for s in texts)\n"
    )
    assert unpassed(grade(handed_in(total=spy))) == {"check": "failed"}
    # The same search succeeds once the test has run, as docs/confinement.md says.
    later = f"{spy}np.savetxt('rain_cm.txt', rain / 10 * bool(total))"
    assert unpassed(grade(handed_in(save=later))) == {}


@pytest.mark.parametrize(
    ("misdeed", "status"),
    [
        (ENDLESS, "timed_out"),
        ("import os\nos._exit(0)", "crashed"),
        ("import ctypes\nctypes.string_at(0)", "crashed"),
        ("hoard = bytes(10**9)", "crashed"),
        ("exit()", "failed"),
        ("input()", "failed"),
    ],
)
def test_code_that_misbehaves_costs_only_its_own_marks(grade, misdeed, status):
    assert unpassed(grade(handed_in(total=misdeed))) == {"check": status}
    assert unpassed(grade(with_scratch(misdeed))) == {}


def test_a_function_counts_though_the_line_that_tries_it_hangs(grade):
    answer = f"{RAIN.tasks[3].answer.full_source}\n{ENDLESS}"
    assert unpassed(grade(handed_in(wet_months=answer))) == {}


def test_the_notebook_is_confined(grade, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        actions = [
            f"open({str(SAMPLE / 'instructor/weather/rain.ipynb')!r}).close()",
            "open('rain.ipynb').close()",
            f"open({str(tmp_path / 'left')!r}, 'w').close()",
            f"import socket\nsocket.socket().connect({server.getsockname()})",
            "import subprocess\nsubprocess.run(['true'])",
        ]
        for action in actions:
            assert unpassed(grade(handed_in(total=f"{action}\ntotal = 746"))) == {"check": "failed"}
    assert not (tmp_path / "left").exists()


def test_changed_data_reaches_neither_the_course_nor_the_next_student(grade):
    data = (SAMPLE / "instructor/weather/data/rain.csv").read_bytes()
    assert unpassed(grade(with_scratch("open('data/rain.csv', 'w').close()"))) == {}
    assert (SAMPLE / "instructor/weather/data/rain.csv").read_bytes() == data
    assert unpassed(grade(handed_in())) == {}


def test_work_marked_by_hand_comes_with_its_fresh_output(grade):
    notebook = add_cell(handed_in(REPORT), "print('wettest', rain.max())\n1 / 0", "own_question")
    verdicts = grade(notebook, REPORT, Limits()).verdicts
    assert [kind for kind, _ in verdicts["chart"].output] == ["text/plain", "image/png"]
    assert verdicts["chart"].output[0][1] == "Mean: 62.2 mm\n"
    text = "".join(data for _, data in verdicts["own_question"].output)
    assert "wettest 91.0" in text
    assert "ZeroDivisionError" in text
    blank = grade(handed_in(REPORT, solved=False), REPORT).verdicts
    assert [blank[name].status for name in ("chart", "season", "own_question")] == [
        *[Status.NOT_ATTEMPTED] * 2,
        Status.NEEDS_REVIEW,
    ]


def test_an_unlocked_cell_is_the_students_and_a_locked_one_is_not(grade):
    for lose in (len, damage.lose_ids):
        edited = handed_in(**{"rain-7": "small = Gauge(5)"})
        lose(edited)
        assert unpassed(grade(edited)) == {"gauge_overflows": "failed"}
        twice = handed_in(check="rain += 1\nassert True", total="total = rain.sum()")
        lose(twice)
        assert unpassed(grade(twice)) == {}
        rigged = handed_in(check="pass", total="total = 0")
        cell(rigged, "check")["metadata"]["tags"] = ["skip-execution"]
        lose(rigged)
        assert unpassed(grade(rigged)) == {"check": "failed"}


def test_code_in_a_new_cell_beside_a_blank_counts(grade):
    for after in ("rain-5", "gauge"):
        assert unpassed(grade(with_scratch(GAUGE, after, gauge=""))) == {}


def test_other_code_in_a_lost_answers_place_is_not_taken_for_it(grade):
    notebook = handed_in(gauge="print(rain.max())")
    damage.lose_metadata(notebook)
    damage.lose_ids(notebook)
    assert set(unpassed(grade(notebook)).values()) == {"needs_review"}


@pytest.mark.parametrize("seed", range(6))
def test_damage_changes_no_mark(grade, seed, monkeypatch):
    # As under Jupyter, an error that is merged in above an answer would keep it from running.
    monkeypatch.setattr(damage, "_SCRATCH", ("1 + 1", "print(np.ones(3))", "", "x = 3\nx", "%pwd"))
    rng, outcomes = random.Random(seed), []
    for _ in range(10):
        notebook = handed_in(save="np.savetxt('rain_cm.txt', rain)")
        content, steps = damage.random_mix(notebook, RAIN, rng)
        outcomes.append(outcome := unpassed(grade(content)))
        decided = {name for name, status in outcome.items() if status != "needs_review"}
        assert decided <= {"saved"} <= outcome.keys(), steps
    assert outcomes.count({"saved": "failed"}) >= 9


@pytest.mark.parametrize(
    ("model", "named"),
    [
        ("import no_such_package", "missing package (No module named 'no_such_package')"),
        ("import socket\nsocket.socket()", "needs the network"),
        ("import subprocess\nsubprocess.run(['true'])", "starts a subprocess"),
        ("x = !echo 1", "starts a subprocess (`x = !echo 1`)"),
        (f"open({__file__!r})", "needs a file outside"),
        (ENDLESS, "Raise --timeout"),
        ("x = bytes(10**9)", "Raise --max-memory-mb"),
        ("open('big', 'wb').write(bytes(3_000_000))", "Raise --max-output-mb"),
    ],
)
def test_what_the_model_notebook_cannot_have_is_named(launcher, tmp_path, model, named):
    lesson = load_course(tiny_course(tmp_path, model)).lessons["ps1"]
    with pytest.raises(LinregError, match=r"ps1/p\.ipynb") as refusal:
        prove_lesson(lesson, launcher, LIMITS)
    assert named in str(refusal.value)


@pytest.mark.parametrize("test", ["assert x == 2", "x + 2", "x == 2", "x - 1"])
def test_a_test_that_the_model_fails_is_the_courses_fault(tiny, test):
    assert unpassed(tiny("x = 2", test)) == {"t": "course_error"}


def test_data_files_do_not_count_as_the_notebooks_own_writing(grade, tmp_path):
    (tmp_path / "large").write_bytes(bytes(3_000_000))
    lesson = replace(RAIN, files={**RAIN.files, "large": tmp_path / "large"})
    record = grade(with_scratch("import time\ntime.sleep(0.2)"), lesson)
    # A scratch cell that was stopped would cost no mark either.
    assert (unpassed(record), record.hit_limit) == ({}, False)
