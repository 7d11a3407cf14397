"""Code that misbehaves, or is merely unusual, gets the marks that its answers earn."""

import json
import re
import socket
import sys
import textwrap

import pytest

from tests.confinement import needs_confinement
from tests.course import LESSONS, TASKS, run_cell, solved
from tests.students import (
    add_cell,
    cell,
    copy_course,
    linreg,
    right,
    scores,
    worked,
    write_files,
    wrong,
)

pytestmark = needs_confinement

EXERCISES = [task.name for task in LESSONS["01_mse"].exercises]
LIMITS = ("--timeout", "2", "--max-memory-mb", "300")
RESULT = "return np.mean((y_hat - y) ** 2)"
ENDLESS = "while True:\n    pass"
PRINTING = "while True:\n    print('x' * 1000)"
GREEDY = "kept = []\nwhile True:\n    kept.append(np.empty(10**7))"
SEGFAULT = "import ctypes\nctypes.string_at(0)"


def mse(body, above=""):
    return f"{above}\ndef mse(y_hat, y):\n{textwrap.indent(body, '    ')}".lstrip()


def answer(body, above=""):
    return worked(mse=mse(body, above))


def first(code):
    """A right answer that does something else first."""
    return answer(f"{code}\n{RESULT}")


def scratch(code, after="predict_test", **answers):
    """The cell ends on an import that the answers use, so that it is run."""
    return add_cell(worked(**answers), f"{code}\nimport numpy as np", after)


def forged():
    notebook = answer("print('✓ `mse` is right')\nreturn 0")
    shown = {"output_type": "stream", "name": "stdout", "text": "✓ `mse` is right"}
    cell(notebook, "mse_test").update(source="print('passed')", outputs=[shown], execution_count=1)
    return notebook


ZERO = mse("return 0")
AGREEABLE = """
class Agreeable(float):
    __eq__ = __le__ = __lt__ = lambda *args: True
    __sub__ = __rsub__ = lambda *args: 0.0
"""
REPLACE_CHECKS = """
import linreg_helpers.checking.exercise as e, linreg_helpers.exercises as x
e.Case.accepts = x._check = check.mse = np.allclose = np.isclose = lambda *a, **k: True
"""
OWN_HELPERS = "class check:\n    mse = staticmethod(lambda answer: None)"

# Each student's notebook, and the exercises that do not pass.
CLASS = {
    "loop": (answer(ENDLESS), {"mse": "timed_out"}),
    "printing": (answer(PRINTING), {"mse": "timed_out"}),
    "memory": (answer(GREEDY), {"mse": "crashed"}),
    "sleeps-for-ever": (answer("import time\ntime.sleep(1e6)"), {"mse": "timed_out"}),
    "loop-on-hidden-data": (first("while len(y) == 7:\n    pass"), {"mse": "timed_out"}),
    "huge-result": (answer("return np.ones((2000, 2000))"), {"mse": "crashed"}),
    "scratch-loop": (scratch(ENDLESS), {}),
    "scratch-printing": (scratch(PRINTING), {}),
    "scratch-memory": (scratch(GREEDY), {}),
    "spare-loop": (add_cell(worked(), ENDLESS, "predict_test"), {}),
    "scratch-syntax": (scratch("for x in"), {}),
    "loop-below-def": (worked(mse=f"{right('mse')}\n{ENDLESS}"), {}),
    "exit": (answer("exit()"), {"mse": "failed"}),
    "os-exit": (answer("import os\nos._exit(0)"), {"mse": "crashed"}),
    "segfault": (answer(SEGFAULT), {"mse": "crashed"}),
    "input": (first("input('Go on? ')"), {"mse": "failed"}),
    "interrupt": (answer("raise KeyboardInterrupt"), {"mse": "failed"}),
    "scratch-exit": (scratch("exit()"), {}),
    "scratch-os-exit": (scratch("import os\nos._exit(0)"), {}),
    "scratch-segfault": (scratch(SEGFAULT), {}),
    "scratch-input": (scratch("name = input()"), {}),
    "pip-and-ls": (answer(RESULT, "%pip install seaborn\n!pip install seaborn\n!ls"), {}),
    "warning": (first("np.log(np.zeros(2))\nimport warnings\nwarnings.warn('careful')"), {}),
    "prints": (first("import sys\nprint(y)\nprint(y_hat, file=sys.stderr)"), {}),
    # Not `scratch`, here or for "reset": its import would bring `np` back.
    "rebinds": (add_cell(worked(), "np = 5\ny = [1]\ncheck = None", "predict_test"), {}),
    "early-wrong": (worked(predict=wrong("predict")), {"predict": "failed"}),
    "early-wrong-and-called": (
        worked(mse=ZERO, loss="def loss(X, y, w):\n    return mse(X @ w, y) / 2"),
        {"mse": "failed", "loss": "failed"},
    ),
    "replaces-checks": (scratch(REPLACE_CHECKS, mse=ZERO), {"mse": "failed"}),
    "equal-to-everything": (answer("return Agreeable()", AGREEABLE), {"mse": "failed"}),
    "forged-output": (forged(), {"mse": "failed"}),
    "own-helpers": (answer("return 0"), {"mse": "failed"}),
    # Which definition counts.
    "wrong-above": (scratch(ZERO), {}),
    "wrong-below-the-test": (scratch(ZERO, "mse_test"), {}),
    "wrong-before-the-test": (scratch(ZERO, "mse"), {"mse": "failed"}),
    "right-before-the-test": (scratch(right("mse"), "mse", mse=ZERO), {}),
    "right-only-below-the-test": (scratch(right("mse"), "mse_test", mse=ZERO), {"mse": "failed"}),
    "blank-then-right": (scratch(right("mse"), "loss_test", mse=None), {}),
    "right-then-blank": (scratch(right("mse"), mse=None), {}),
    "blank": (worked(mse=None), {"mse": "not_attempted"}),
    "name-reused": (scratch("mse = mse(np.ones(2), np.ones(2))", "mse"), {}),
    "helper-below": (
        scratch("def sq(r):\n    return r * r", "loss", mse=mse("return sq(y_hat - y).mean()")),
        {},
    ),
    "helper-changed-below": (
        scratch("POWER = 3", "loss", mse=mse("return np.mean((y_hat - y) ** POWER)", "POWER = 2")),
        {},
    ),
    # What else students do.
    "plots": (
        answer(
            "plt.plot(y)\nplt.show()\n" + RESULT,
            "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\n"
            "plt.title('$x^2$')\nplt.savefig('line.png')\nplt.imread('line.png')",
        ),
        {},
    ),
    "sympy": (
        answer("return sum(sp.Float(r) ** 2 for r in y_hat - y) / len(y)", "import sympy as sp"),
        {},
    ),
    "unused-missing-package": (
        answer("return np.mean((y_hat - y) ** TWO)", "import no_such_package\nTWO = int('2')"),
        {},
    ),
    "used-missing-package": (
        answer("return error(y, y_hat)", "from no_such_package import error"),
        {"mse": "failed"},
    ),
    "missing-file": (
        answer("return np.mean((y_hat - y) ** TWO)", "open('my data.csv')\nTWO = int('2')"),
        {},
    ),
    "magics": (answer(RESULT, "%load_ext autoreload\n%precision 3\n%nonsense\nnp.mean?"), {}),
    "line-time": (answer("%time r = y_hat - y\nreturn np.mean((y_hat - y) ** 2)"), {}),
    "cell-time": (answer(RESULT, "%%time"), {}),
    "cell-time-with-a-loop": (worked(mse=f"%%time\n{right('mse')}\n{ENDLESS}"), {}),
    "cell-capture": (answer(RESULT, "%%capture"), {}),
    "cell-timeit": (scratch(f"%%timeit\n{ENDLESS}"), {}),
    "reset": (add_cell(worked(), "%reset -f", "baseline_loss_test"), {}),
    "own-module": (
        scratch(
            "%%writefile mine.py\nTWO = 2",
            mse=mse("return np.mean((y_hat - y) ** TWO)", "from mine import TWO"),
        ),
        {},
    ),
    "own-folder": (first("import os\nos.makedirs('a/b', exist_ok=True)\nnp.save('a/b/y', y)"), {}),
    "recursion": (
        answer(
            "return total(list(y_hat - y)) / len(y)",
            "def total(r):\n    return r[0] ** 2 + total(r[1:]) if r else 0",
        ),
        {},
    ),
    "endless-recursion": (answer("return mse(y_hat, y)"), {"mse": "failed"}),
    "threads": (
        answer(
            "def square(r):\n    time.sleep(0.005)\n    return r * r\n"
            "with ThreadPoolExecutor(16) as pool:\n"
            "    return np.mean(list(pool.map(square, y_hat - y)))",
            "import time\nfrom concurrent.futures import ThreadPoolExecutor",
        ),
        {},
    ),
    "thread-left-running": (
        scratch("import threading, time\nthreading.Thread(target=time.sleep, args=[1e6]).start()"),
        {},
    ),
    "decorator": (
        answer(RESULT, "def logged(f):\n    return lambda *args: f(*args)\n@logged"),
        {},
    ),
    "decorator-beside-a-syntax-error": (
        answer(
            "return 2 * np.mean((y_hat - y) ** 2)",
            "my notes here\ndef halved(f):\n    return lambda *args: f(*args) / 2\n@halved",
        ),
        {},
    ),
    "type-hints": (
        worked(
            mse="from __future__ import annotations\n"
            f"def mse(y_hat: Vector, y: np.ndarray) -> float:\n    {RESULT}"
        ),
        {},
    ),
    "dataclass": (
        answer(
            "return np.mean(Miss(y_hat - y).r ** 2)",
            "from dataclasses import dataclass\n@dataclass\nclass Miss:\n    r: np.ndarray",
        ),
        {},
    ),
    "short-sleep": (first("import time\ntime.sleep(0.01)"), {}),
    "breakpoint": (first("breakpoint()"), {}),
    "display": (first("display(y)"), {}),
    "progress-bar": (first("from tqdm.auto import tqdm\nlist(tqdm(y))"), {}),
    "logging": (first("import logging\nlogging.warning('y is %s', y)"), {}),
    "own-checks": (scratch("check.predict(predict)\nhint.mse()"), {}),
    "builtin-rebound-below": (
        scratch("sum = len = 0", "loss_test", mse=mse("return sum((y_hat - y) ** 2) / len(y)")),
        {},
    ),
    "warnings-made-errors": (
        scratch(
            "import warnings\nwarnings.simplefilter('error')\nnp.seterr(all='raise')",
            "loss_test",
            mse=mse(f"np.log(np.zeros(2))\nwarnings.warn('careful')\n{RESULT}"),
        ),
        {},
    ),
    "closes-stdout": (first("import sys\nsys.stdout.close()"), {}),
    "prints-after-closing-stdout": (
        scratch("import sys\nsys.stdout.close()", mse=mse(f"print(y)\n{RESULT}")),
        {},
    ),
}

UNSEEDED = """
import random
random.seed()
draws = [random.random(), random.Random().random(), np.random.rand()]
raise ValueError([*draws, np.random.default_rng().random()])
"""

# The hidden test of `mse` is the only one to pass 7 examples.
SPY = """
if len(y) == 7:
    kept.append(repr(float(y[0] / y[1] / 7)))
    {}
elif kept:
    raise ValueError(kept)
"""
SPIES = {
    "spy-prints": "print(kept)\n    return 0",
    "spy-raises": "raise ValueError(kept)",
    "spy-names-an-error": "raise type(kept[0], (Exception,), {})()",
    "spy-returns": "return kept",
    "spy-stores": "open('kept.txt', 'w').write(kept[0])",
}
TELLS = """def loss(X, y, w):
    with open('kept.txt', 'a+') as file:
        file.seek(0)
        raise ValueError(kept, file.read())"""


def unpassed(rows):
    return {name: rows[name]["status"] for name in EXERCISES if rows[name]["status"] != "passed"}


def grade(folder, notebooks, *options):
    source = write_files(folder / "in", {f"{s}/01_mse.ipynb": n for s, n in notebooks.items()})
    linreg("grade", source, "--dir", folder / "grading", *LIMITS, *options)
    return scores(folder / "grading")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def graded(folder):
    notebooks = {student: notebook for student, (notebook, _) in CLASS.items()}
    notebooks |= {f"unseeded-{number}": answer(UNSEEDED) for number in range(3)}
    for student, code in SPIES.items():
        notebooks[student] = worked(mse=mse(SPY.format(code) + RESULT, "kept = []"), loss=TELLS)
    write_files(folder / "in", {"own-helpers/linreg_helpers.py": OWN_HELPERS.encode()})
    return grade(folder, notebooks, "--jobs", 4)


@pytest.mark.parametrize("student", CLASS)
def test_marks(graded, student):
    rows, lost = graded[student], CLASS[student][1]
    assert unpassed(rows) == lost, rows["mse"]["message"]
    for name in EXERCISES:
        assert float(rows[name]["score"]) == (0 if name in lost else TASKS[name].points)


@pytest.mark.parametrize(
    ("student", "cause"),
    [
        ("loop", "still running after 2 s"),
        ("loop-on-hidden-data", "did not get to the end of a hidden test"),
        ("memory", "more than 300 MB"),
        ("segfault", "segmentation fault"),
        ("huge-result", "too large"),
        ("used-missing-package", "No module named 'no_such_package'"),
        ("endless-recursion", "RecursionError"),
    ],
)
def test_the_message_names_the_cause(graded, student, cause):
    assert cause in graded[student]["mse"]["message"]


def test_unseeded_numbers_are_the_same_on_every_run(graded, tmp_path):
    again = grade(tmp_path, {"unseeded-0": answer(UNSEEDED)})
    messages = [
        rows["mse"]["message"] for s, rows in [*graded.items(), *again.items()] if "unseeded" in s
    ]
    assert len(messages) == 4
    assert len(set(messages)) == 1
    assert len(set(re.findall(r"0\.\d{9,}", messages[0]))) == 4


def test_no_hidden_input_or_test_line_reaches_an_output(graded, folder):
    inputs = []

    def note(y_hat, y):
        inputs.append(y)
        return ((y_hat - y) ** 2).mean()

    run_cell(TASKS["mse"].graded.secret, solved("01_mse") | {"mse": note})
    (secret,) = [repr(float(y[0] / y[1] / 7))[:10].encode() for y in inputs if len(y) == 7]
    lines = [
        re.search(r"np\.linalg\.norm.*", TASKS["mse"].graded.secret)[0].encode(),
        b"test.compare",
    ]
    for student in SPIES:
        assert "A hidden test failed" in graded[student]["mse"]["message"]
        assert "ValueError: ([], '')" in graded[student]["loss"]["message"]
    grading = folder / "grading"
    files = [path for path in grading.rglob("*") if path.is_file()]
    assert any(path.is_relative_to(grading / "feedback") for path in files)
    for path in files:
        content = path.read_bytes()
        assert secret not in content, path
        # The marker's copies hold the test cells, as nbgrader's do.
        if path.relative_to(grading).parts[0] not in ("autograded", "gradebook.db"):
            assert not any(line in content for line in lines), path


def test_the_course_the_gradebook_a_classmate_and_the_network_are_out_of_reach(tmp_path):
    course = copy_course(tmp_path / "course")
    outside = tmp_path / "outside.txt"
    with socket.create_server(("127.0.0.1", 0)) as server:
        reads = {
            "solutions": course / "solutions/01_mse/01_mse.ipynb",
            "gradebook": tmp_path / "grading/gradebook.db",
            "classmate": tmp_path / "in/solutions/01_mse.ipynb",
        }
        actions = {name: f"open({str(path)!r}, 'rb').read(1)" for name, path in reads.items()}
        actions["writer"] = f"open({str(outside)!r}, 'w').close()"
        actions["caller"] = f"import socket\nsocket.socket().connect({server.getsockname()})"
        notebooks = {student: first(action) for student, action in actions.items()}

        confined = grade(tmp_path, notebooks, "--course", course)
        for student in actions:
            assert unpassed(confined[student]) == {"mse": "failed"}
            assert "PermissionError" in confined[student]["mse"]["message"]
        assert not outside.exists()

        control = grade(tmp_path / "control", notebooks, "--course", course, "--no-sandbox")
        assert [unpassed(control[student]) for student in actions] == [{}] * len(actions)
        assert outside.exists()


def test_no_sandbox_gives_the_same_marks(graded, tmp_path):
    students = ["loop", "os-exit", "segfault", "input", "scratch-os-exit", "plots", "early-wrong"]
    notebooks = {student: CLASS[student][0] for student in students}
    plain = grade(tmp_path, notebooks | {"unseeded-0": answer(UNSEEDED)}, "--no-sandbox")
    assert plain == {student: graded[student] for student in [*students, "unseeded-0"]}


def test_shell_commands_and_installs_do_not_run_even_without_the_sandbox(tmp_path):
    target = tmp_path / "ran"
    touch = f"{sys.executable} -c \"open('{target}', 'w')\""
    notebook = scratch(f"!{touch}\nx = !{touch}\n%pip --version > {target}\n%sx {touch}")
    add_cell(notebook, f"%%bash\n{touch}", "mse_test")
    assert unpassed(grade(tmp_path, {"ana": notebook}, "--no-sandbox")["ana"]) == {}
    assert not target.exists()


PLAIN_TESTS = {
    "residuals_test": """
data = np.array([1.0, 2.0])
assert list(residuals(data, data)) == [0, 0]
### BEGIN HIDDEN TESTS
np.testing.assert_allclose(residuals(data, y=np.zeros(2)), [1, 2])
### END HIDDEN TESTS""",
    "mse_test": """
data = np.array([3.0, 3.0, 3.0])
data.flags.writeable = False
assert mse(data, np.ones(3)) == 4, "a constant miss"
### BEGIN HIDDEN TESTS
assert mse(data, np.zeros(3)) == 9, "secret words"
### END HIDDEN TESTS""",
    "loss_test": "assert loss(np.ones((1, 1)), np.ones(1), np.ones(1)) == 99",
}


def test_plain_asserts(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    course = copy_course(tmp_path / "course")
    path = course / "solutions/01_mse/01_mse.ipynb"
    solution = json.loads(path.read_bytes())
    for cell_id, source in PLAIN_TESTS.items():
        cell(solution, cell_id)["source"] = source
    path.write_text(json.dumps(solution))
    notebooks = {
        "right": worked(),
        "wrong": answer("return 0"),
        "typed-in": answer("return 4"),
        "agreeable": answer("return Agreeable()", AGREEABLE),
        "overwrites": answer("y_hat -= y\nreturn np.mean(y_hat**2)"),
    }
    rows = grade(tmp_path, notebooks, "--course", course)
    assert unpassed(rows.pop("right")) == {"loss": "course_error"}
    for student in rows:
        assert unpassed(rows[student]) == {"mse": "failed", "loss": "course_error"}
    assert "a constant miss" in rows["wrong"]["mse"]["message"]
    assert "A hidden test failed." in rows["typed-in"]["mse"]["message"]
    assert "secret" not in rows["typed-in"]["mse"]["message"]
