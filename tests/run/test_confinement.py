"""What the confinement stops, each time beside a control that is not confined."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from linreg_grader.limits import Limits
from linreg_grader.run.judge import connect
from linreg_grader.run.sandbox.launcher import ConfinedLauncher
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.process.launcher import PlainLauncher
from linreg_helpers.notebook.protocol import ProcessLost
from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.students import scores, worked, write_files

pytestmark = needs_confinement

NOBODY = 65534
ALLOWED = {"read a library", "write in its folder", "start a thread"}
LIMITS = Limits(output_mb=1)
WAYS_OUT = ("WSL 2", "container", "--no-sandbox")


@pytest.mark.parametrize("abi", [0, 1], ids=["this kernel", "as on Linux 5.13"])
@pytest.mark.parametrize("user", ["this user", "unprivileged"])
def test_actions_that_succeed_when_free_are_denied(user, abi):
    uid = NOBODY if user == "unprivileged" and os.getuid() == 0 else os.getuid()
    command = [sys.executable, "-m", "tests.run.probe", str(uid), str(abi)]
    results = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert results.pop("uid") == uid
    assert [action for action, result in results.items() if not result["free"]] == []
    assert {action for action, result in results.items() if result["confined"]} == ALLOWED
    assert len(results) > 2 * len(ALLOWED)


@pytest.fixture
def launcher(monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "made up")
    with closing(ConfinedLauncher(LIMITS)) as launcher:
        yield launcher


def value_of(launcher, expression, code=""):
    process = connect(launcher, LIMITS)
    try:
        source = f"import os, time\n{code}\nf = lambda: {expression}"
        cells = [["begin", ["f"]], ["run", [], source, False, 0], ["end", ["f"]]]
        assert list(process.send(cells)) == [None, None, {"f": "defined"}]
        [[_, value, raised, _]] = process.send([["call", "f", "f", [], {}]])
        assert raised is None
        return value
    finally:
        process.stop()


def test_the_instructors_variables_and_open_files_stay_behind(launcher):
    assert b"LMS_TOKEN" in subprocess.check_output(["env"])
    for either in (launcher, PlainLauncher("linreg_grader.run.sandbox.server")):
        assert "LMS_TOKEN" not in value_of(either, "list(os.environ)")
    is_open = """
def is_open(number):
    try:
        return bool(os.fstat(number))
    except OSError:
        return False
"""
    # Three standard streams, which lead nowhere, and the socket to the judge.
    assert value_of(launcher, "sum(map(is_open, range(256)))", is_open) == 4


def test_nothing_passes_from_one_student_to_the_next(launcher):
    leave = "import numpy\nnumpy.note = 1\nos.mkdir('a')\nopen('a/note', 'w').close()"
    look = "[os.getcwd(), os.listdir(), hasattr(__import__('numpy'), 'note')]"
    folder, *traces = value_of(launcher, look, leave)
    assert traces == [["a"], True]
    assert not Path(folder, "a").exists()
    assert value_of(launcher, look)[1:] == [[], False]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("for n in range(3):\n    open(f'{n}', 'wb').write(bytes(600_000))", "MB of files"),
        ("for n in range(2500):\n    open(f'{n}', 'w').close()", "MB of files"),
        ("for n in range(1500):\n    os.mkdir('deep')\n    os.chdir('deep')", "MB of files"),
        (
            "import threading\nthreading.stack_size(2**18)\n"
            "for n in range(300):\n    threading.Thread(target=time.sleep, args=[99]).start()",
            "threads",
        ),
    ],
    ids=["large files", "many files", "deep folders", "many threads"],
)
def test_a_hoard_is_stopped_and_cleared_away(launcher, code, cause):
    home = Path(value_of(launcher, "os.getcwd()")).parent
    before = set(home.iterdir())
    with pytest.raises(ProcessLost, match=cause):
        value_of(launcher, "1", f"{code}\ntime.sleep(99)")
    assert set(home.iterdir()) == before
    assert value_of(launcher, "1") == 1


def test_the_next_notebook_finds_an_empty_folder_that_it_can_write_in(launcher):
    write = "open('mine', 'w').write('x')"
    for _ in range(2):
        assert value_of(launcher, "os.listdir()") == []
        assert value_of(launcher, "os.listdir()", write) == ["mine"]


def test_no_notebook_holds_the_rules_that_later_ones_share(launcher):
    def holds_rules(pid):
        return any("landlock" in str(fd.readlink()) for fd in Path(f"/proc/{pid}/fd").iterdir())

    process = connect(launcher, LIMITS)
    try:
        assert not holds_rules(process._pid)
    finally:
        process.stop()
    assert holds_rules(launcher._template.pid)


def test_a_secret_in_a_readable_folder_is_refused():
    launcher = ConfinedLauncher(LIMITS, [Path(np.__file__).parent / "grading"])
    with closing(launcher), pytest.raises(LinregError, match="which students' code can read"):
        launcher.launch([])


def test_a_system_without_a_linker_cache(monkeypatch, tmp_path):
    from linreg_grader.run.sandbox import confine

    monkeypatch.setattr(confine, "_READABLE_FILES", [tmp_path / "ld.so.cache"])
    assert confine.Confinement(100, 1)


def test_other_systems_are_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(LinregError, match="not Linux") as refusal:
        ConfinedLauncher(LIMITS)
    assert all(way in str(refusal.value) for way in WAYS_OUT)


# The command, on a kernel that seems to lack one system call.
WITHOUT = """
import errno, sys, pyseccomp
from linreg_grader.cli import main
lacking = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
lacking.add_rule(pyseccomp.ERRNO(errno.ENOSYS), sys.argv.pop(1))
lacking.load()
main()
"""


@pytest.mark.parametrize("call", ["landlock_create_ruleset", "landlock_restrict_self"])
def test_without_landlock_the_run_is_refused_and_the_ways_out_are_named(tmp_path, call):
    source = write_files(tmp_path / "in", {"ana.ipynb": worked()})
    command = [sys.executable, "-c", WITHOUT, call, "grade", source, "--dir", tmp_path / "grading"]
    refused = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert refused.returncode == 1
    assert len(refused.stderr.splitlines()) == 1
    assert all(way in refused.stderr for way in WAYS_OUT)
    assert not (tmp_path / "grading/scores.csv").exists()
    subprocess.run([*command, "--no-sandbox"], cwd=ROOT, capture_output=True, check=True)
    assert scores(tmp_path / "grading")["ana"]["mse"]["status"] == "passed"


@pytest.mark.parametrize(
    ("call", "cause"),
    [("landlock_add_rule", "cannot read /"), ("landlock_restrict_self", "can still read")],
)
def test_landlock_that_reports_success_and_does_nothing_is_refused(tmp_path, call, cause):
    source = write_files(tmp_path / "in", {"ana.ipynb": worked()})
    script = WITHOUT.replace("errno.ENOSYS", "0")
    command = [sys.executable, "-c", script, call, "grade", source, "--dir", tmp_path / "grading"]
    refused = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert refused.returncode == 1
    assert cause in refused.stderr
    assert not (tmp_path / "grading/scores.csv").exists()
