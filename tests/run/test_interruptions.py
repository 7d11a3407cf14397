"""Kills, pauses and Ctrl+C cost time, never a mark. Only a run's own processes are signalled."""

import itertools
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.students import add_cell, linreg, read_csv, worked, write_files, wrong
from tests.waiting import PATIENCE, wait_for

pytestmark = needs_confinement

DEPTH = {"worker": 1, "template": 2, "student": 3}
SLOW = "def mse(y_hat, y):\n    sum(range(10**6))\n    return np.mean((y_hat - y) ** 2)"


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def below(process, depth):
    found = [process]
    with suppress(psutil.NoSuchProcess):
        for _ in range(depth):
            found = [child for parent in found for child in parent.children() if is_alive(child)]
        # Not the `ldconfig` with which a template looks for its libraries.
        return [one for one in found if "linreg_grader" in " ".join(one.cmdline())]
    return []


def send(process, number):
    with suppress(psutil.NoSuchProcess):
        process.send_signal(number)


def working_in(folder):
    """Every process of a run has its temporary folder, or one inside it, as TMPDIR."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("TMPDIR", "").startswith(str(folder)) and is_alive(process):
                found.append(process)
    return found


@contextmanager
def running(folder, *args):
    """Start the command. On the way out, require that it has left no process behind."""
    temporary = folder / "tmp"
    temporary.mkdir(exist_ok=True)
    with (folder / "printed").open("w") as printed:
        run = psutil.Popen(
            [sys.executable, "-m", "linreg_grader", *map(str, args)],
            cwd=ROOT,
            env={**os.environ, "TMPDIR": str(temporary)},
            stdout=printed,
            stderr=printed,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield run
        run.wait(PATIENCE)
        wait_for(lambda: not working_in(temporary))
    finally:
        for process in working_in(temporary):
            send(process, signal.SIGKILL)
    assert "Traceback" not in (folder / "printed").read_text()


def grading(folder, source, *options):
    return running(folder, "grade", source, "--dir", folder / "grading", "--jobs", 2, *options)


def has_started(folder):
    return any("started" in files for *_, files in os.walk(folder / "tmp"))


def marks(folder):
    return read_csv(folder / "grading/scores.csv")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    kinds = [worked(), worked(mse=wrong("mse")), worked(loss=None), worked(mse=SLOW)]
    files = {f"student-{number}.ipynb": kinds[number % 4] for number in range(40)}
    return write_files(tmp_path_factory.mktemp("class"), files)


@pytest.fixture(scope="module")
def undisturbed(source, tmp_path_factory):
    """The marks, and how long they took."""
    folder, start = tmp_path_factory.mktemp("undisturbed"), time.monotonic()
    with grading(folder, source):
        pass
    assert {"passed", "failed", "not_attempted"} <= {row["status"] for row in marks(folder)}
    assert list((folder / "tmp").iterdir()) == []
    return marks(folder), time.monotonic() - start


def test_killed_at_twenty_random_moments(source, undisturbed, tmp_path):
    expected, seconds = undisturbed
    rng, kills = random.Random(0), 0
    for number in itertools.count():
        folder = tmp_path / str(number)
        folder.mkdir()
        while True:
            with grading(folder, source) as run:
                with suppress(psutil.TimeoutExpired):
                    run.wait(rng.uniform(0, seconds) if kills < 20 else PATIENCE)
                send(run, signal.SIGKILL)
            if run.returncode != -signal.SIGKILL:
                break
            kills += 1
        assert run.returncode == 0, (folder / "printed").read_text()
        assert marks(folder) == expected
        if kills >= 20:
            break
        seconds *= 0.9  # in case the machine was busier when that was measured


@pytest.mark.parametrize("early", [True, False], ids=["from the start", "under way"])
@pytest.mark.parametrize("victim", DEPTH)
def test_killing_a_part_of_the_run_costs_no_mark(source, undisturbed, tmp_path, victim, early):
    rng, kills = random.Random(0), 0
    with grading(tmp_path, source) as run:
        while kills < 6 and is_alive(run):
            if (early or below(run, DEPTH["student"])) and (found := below(run, DEPTH[victim])):
                send(found[0], signal.SIGKILL if early else rng.choice([9, 15]))
                kills += 1
                time.sleep(0 if early else rng.uniform(0, 0.1))
    assert kills > 1
    assert run.returncode == 0, (tmp_path / "printed").read_text()
    assert marks(tmp_path) == undisturbed[0]


@pytest.mark.parametrize("paused", [["student"], ["worker"], list(DEPTH)], ids=" and ".join)
def test_a_starved_process_is_not_timed_out(tmp_path, paused):
    signalling = SLOW.replace(":\n", ":\n    open('started', 'w').close()\n", 1)
    source = write_files(tmp_path / "in", {"ana.ipynb": worked(mse=signalling)})
    with grading(tmp_path, source, "--timeout", 1) as run:
        wait_for(lambda: has_started(tmp_path))
        processes = [process for part in paused for process in below(run, DEPTH[part])]
        for process in processes:
            send(process, signal.SIGSTOP)
        time.sleep(2)
        for process in processes:
            send(process, signal.SIGCONT)
    assert {row["status"] for row in marks(tmp_path)} == {"passed", "needs_review"}
    assert [row["exercise"] for row in marks(tmp_path) if not row["score"]] == ["why_squares"]


@pytest.mark.parametrize("awaited", DEPTH)
def test_ctrl_c_ends_cleanly(source, undisturbed, tmp_path, awaited):
    with grading(tmp_path, source) as run:
        wait_for(lambda: below(run, DEPTH[awaited]))
        os.killpg(run.pid, signal.SIGINT)
    # Python ends by the signal if that came during an `exec`, as when a dataclass is imported.
    assert run.returncode in (1, -signal.SIGINT)
    assert (tmp_path / "printed").read_text().strip() == "Aborted!"
    linreg("grade", source, "--dir", tmp_path / "grading")
    assert marks(tmp_path) == undisturbed[0]


@pytest.mark.parametrize("command", [["check"], ["grade"], ["grade", "--no-sandbox"]], ids=" ".join)
def test_no_endless_loop_outlives_the_command(tmp_path, command):
    # This loop runs in C, where no Python thread could interrupt it.
    spinning = "open('started', 'w').close()\nsum(range(10**15))"
    write_files(tmp_path, {"ana.ipynb": add_cell(worked(), spinning, "mse_test")})
    options = ["--dir", tmp_path / "grading"] if "grade" in command else []
    with running(tmp_path, *command, tmp_path / "ana.ipynb", "--timeout", 999, *options) as run:
        wait_for(lambda: has_started(tmp_path))
        assert len(working_in(tmp_path / "tmp")) > 1
        run.kill()


def test_off_linux_a_thread_watches_the_parent():
    script = (
        "import sys, time\nfrom linreg_helpers.notebook.process import lifetime\n"
        "lifetime._LIBC = None\nlifetime.die_with(int(sys.argv[1]))\n"
        f"print(flush=True)\ntime.sleep({PATIENCE})"
    )
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as parent:
        command = [sys.executable, "-c", script, str(parent.pid)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as child:
            assert child.stdout.readline()
            assert child.poll() is None
            parent.kill()
    assert child.returncode == 1
