"""A cell is left out only if no answer can tell."""

import pytest

from linreg_helpers.notebook import session
from linreg_helpers.notebook.pruning import skippable_cells
from tests.course import LESSONS
from tests.notebook.test_runner import in_process, rebuilt
from tests.students import add_cell, worked, wrong

IMPORTS = "import numpy as np"
PLAIN = "def f(x, w):\n    return np.sum(helper(x) * w) / len(x)"
WITH_DATA = "ys = [2]\ndef f(x):\n    return x * ys[0]"


def skipped(answer, *others):
    sources = [IMPORTS, answer, *others]
    return [sources[at] for at in sorted(skippable_cells(sources, [0, 1], ["f", "g"]))]


@pytest.mark.parametrize(
    "scratch",
    [
        "x, w = np.ones(3), np.zeros(3)\nprint(f(x, w))",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([f(1, w) for w in (1, 2)])",
        "import matplotlib.pyplot as plt\nax = plt.gca()\nax.set_xlabel('w')",
        "!pip install scikit-learn\nfrom sklearn.linear_model import LinearRegression",
        "def other(x):\n    return f(x, x)",
        "while True:\n    pass",
    ],
)
def test_scratch_work_is_skipped(scratch):
    assert skipped(PLAIN, scratch) == [scratch]


@pytest.mark.parametrize(
    "cell",
    [
        "def helper(x):\n    return x",
        "helper = lambda x: x",
        "from math import sqrt as helper",
        "for helper in [abs]:\n    pass",
        "[helper := abs for _ in range(1)]",
        "def g(x):\n    return x",
        "del f",
        "len = 3",
        "np = None",
        "def make():\n    global helper\n    helper = abs\nmake()",
        "from numpy import *",
        "import numpy.matlib",
        "from __future__ import annotations",
        "np.float = float",
        "alias = np\nalias.sum, k = max, 1",
        "np.__dict__.update(sum=max)",
        "from pathlib import Path\nPath('mine.py').write_text('TWO = 2')",
        "np.set_printoptions(precision=1)",
        "setattr(np, 'sum', max)",
        "exec('helper = abs')",
        "globals()['helper'] = abs",
        "from sys import setrecursionlimit as limit\nlimit(9999)",
        "open('mine.py', 'w').write('TWO = 2')",
        "@f.register(list)\ndef _(x):\n    return x",
        "%run helpers.py",
        "%%time\nhelper = abs",
        "my notes\ndef helper(x):\n    return x",
    ],
)
def test_a_cell_that_an_answer_may_depend_on_runs(cell):
    assert skipped(PLAIN, cell) == []


@pytest.mark.parametrize("cell", ["ys.append(1)", "ys += [1]", "zs = ys", "ys[0] = 3", "f(1)"])
def test_a_cell_that_can_reach_an_answers_data_runs(cell):
    assert skipped(WITH_DATA, cell, "print(1)") == ["print(1)"]


def test_what_a_needed_cell_needs_runs_too():
    chain = ["k = 2", "box = [k]", "alias = box", "alias[0] += 1", "helper = lambda x: box[0]"]
    assert skipped(PLAIN, *chain, "other = 1") == ["other = 1"]


@pytest.mark.parametrize(
    "answer",
    [
        "def f(x, rate=lr):\n    return x",
        "lr *= 2\ndef f(x):\n    return x",
        "def f(x):\n    return [lr for _ in x]",
        "def f(x):\n    return eval('lr')",
        "def f(x):\n    lr = lr(x)",
        "def f(x):\n    r = [lr for lr in x]\n    return [v**lr for v in r]",
        "class C:\n    lr = lr\nf = lambda x: C.lr",
    ],
)
def test_each_way_to_read_a_global_counts(answer):
    assert skipped(answer, "lr = 0.1") == []


@pytest.mark.parametrize(
    ("answer", "cell"),
    [
        ("p = np.loadtxt('p.txt')", "np.savetxt('p.txt', [2])"),
        ("def f():\n    return np.random.rand()", "np.random.seed(1)"),
        ("from numpy.random import rand\nf = lambda: rand()", "np.random.rand(3)"),
    ],
)
def test_files_and_random_numbers_link_cells(answer, cell):
    assert skipped(answer, cell) == []


def test_a_skipped_cell_is_not_run(tmp_path):
    def leaving(name):
        return f"from pathlib import Path\nPath({str(tmp_path / name)!r}).touch()"

    notebook = add_cell(worked(), leaving("spare"), "mse")
    assert in_process(notebook)["mse"].status == "passed"
    notebook = add_cell(worked(), f"{leaving('needed')}\n{IMPORTS}", "mse")
    assert in_process(notebook)["mse"].status == "passed"
    assert [path.name for path in tmp_path.iterdir()] == ["needed"]


def test_the_verdicts_are_those_of_running_every_cell(monkeypatch):
    uses_global = "def residuals(y_hat, y):\n    return y_hat - truth"
    notebook = worked(predict=wrong("predict"), residuals=uses_global)
    for scratch in ("truth = np.ones(3)", "x = 1 / 0", "w = np.ones(2)\nprint(w)"):
        add_cell(notebook, scratch, "predict_test")

    def count_steps():
        return len(session.Session(LESSONS["01_mse"], rebuilt(notebook), None).steps)

    verdicts, steps = in_process(notebook), count_steps()
    monkeypatch.setattr(session, "skippable_cells", lambda *args: set())
    assert count_steps() >= steps + 2
    assert in_process(notebook) == verdicts
    assert "truth" in verdicts["residuals"].advice
