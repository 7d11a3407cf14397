"""The warm process that students' processes are forked from.

It starts afresh and is only ever sent a socket to pass on, so its memory holds no solution, no
hidden test and no student's work.
"""

import gc
import itertools
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from inspect import getmembers, isfunction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linreg_grader.run.sandbox import originals, selftest
from linreg_grader.run.sandbox.kernel import use_inline_figures
from linreg_grader.run.sandbox.server import CallServer
from linreg_helpers import datasets
from linreg_helpers.exercises import all_exercises
from linreg_helpers.notebook.interpreter import InProcess
from linreg_helpers.notebook.process.lifetime import die_with
from linreg_helpers.notebook.process.server import preload_modules
from linreg_helpers.notebook.process.shell import (
    new_shell,
    seed_randomness,
    silence_standard_streams,
)
from linreg_helpers.notebook.protocol import Request

if TYPE_CHECKING:
    from linreg_grader.run.sandbox.confine import Confinement

_MAX_SELF_TESTS = 10
_SELF_TEST_SECONDS = 60
_MAX_REQUEST_BYTES = 200_000
_FORK_NUMBERS = itertools.count()


def main(control: socket.socket, memory_mb: int, output_mb: int) -> None:
    use_inline_figures()
    names = new_shell().user_ns
    _warm_up()
    try:
        # This import fails where libseccomp is missing.
        from linreg_grader.run.sandbox.confine import Confinement, readable_paths

        confinement, readable = Confinement(memory_mb, output_mb), readable_paths()
        _self_test(confinement, readable, control)
    except Exception as error:
        control.send(json.dumps({"error": str(error) or type(error).__name__}).encode())
        return
    control.send(json.dumps({"readable": [str(path) for path in readable]}).encode())
    seed_randomness()
    while True:
        request, sockets, _, _ = socket.recv_fds(control, _MAX_REQUEST_BYTES, 1)
        if not sockets:
            return
        # These load only once a notebook needs them, since they make every later fork slower.
        if preload_modules(modules := json.loads(request)):
            _warm_up_figures()
            seed_randomness()  # in case an import drew numbers
        if originals.__name__ in modules:
            originals.record_new_modules()
        with _scratch_folder() as scratch:
            confinement.measure()
            child = _fork(control, scratch, partial(_serve, confinement, names, sockets[0]))
            os.close(sockets[0])
            try:
                control.recv(1)  # the order to stop, or the judge's own end
            finally:
                os.kill(child, signal.SIGKILL)
                status = _wait(child)
        control.send(json.dumps(status).encode())


def _warm_up() -> None:
    """Load and compile here what each fork would otherwise load and compile for itself."""
    for name, load in getmembers(datasets, isfunction):
        if load.__module__ == datasets.__name__ and not name.startswith("_"):
            load()
    name = next(iter(all_exercises()))
    for result in ("np.median(args[0]) + 0.123", "1 / 0"):
        cell = f"import numpy as np\ndef {name}(*args):\n    return {result}\n%magic"
        requests: list[Request] = [["begin", [name]], ["run", [], cell, False, 0], ["end", [name]]]
        list(InProcess().send([*requests, ["diagnose", name, name, False]]))


def _warm_up_figures() -> None:
    """The first figure loads fonts and a backend, and costs several times as much as the next."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.plot([0, 1])
        pyplot.scatter([0], [1])
        pyplot.title("warm")
        pyplot.close()


def _serve(confinement: "Confinement", names: dict[str, Any], connection: int) -> None:
    server = CallServer(names, connection, connection)
    confinement.enter(Path.cwd())
    server.serve()


def _self_test(confinement: "Confinement", readable: list[Path], control: socket.socket) -> None:
    """Raises RuntimeError unless a confined fork can do all that it should, and no more."""
    private_file = Path("private").absolute()
    private_file.write_text("x")
    actions = selftest.allowed_actions(readable), selftest.forbidden_actions(private_file)

    def report(pipe: int) -> None:
        signal.alarm(_SELF_TEST_SECONDS)
        with os.fdopen(pipe, "w", buffering=1) as lines:
            try:
                confinement.enter(Path.cwd())
            except Exception as error:
                print(" ".join(str(error).split()) or type(error).__name__, file=lines)
                return
            for complaint in selftest.run(*actions):
                print(complaint, file=lines)

    confinement.measure()
    for _ in range(_MAX_SELF_TESTS):
        ours, theirs = os.pipe()
        with _scratch_folder() as scratch, os.fdopen(ours) as lines:
            child = _fork(control, scratch, partial(report, theirs))
            os.close(theirs)
            *_, complaint = ["its self-test did not start", *lines.read().splitlines()]
            was_killed = -_wait(child) in (signal.SIGKILL, signal.SIGTERM)
        if not was_killed:
            break
    private_file.unlink()
    if complaint:
        raise RuntimeError(complaint)


def _fork(control: socket.socket, scratch: Path, work: Callable[[], None]) -> int:
    """Run `work` in a child whose home is `scratch`, and return the child's id."""
    template = os.getpid()
    # The collector would otherwise write to, and so copy, every page that the fork shares.
    gc.freeze()
    if child := os.fork():
        return child
    try:
        die_with(template)
        control.close()
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
        random.seed(0)  # Python reseeds it in a fork
        silence_standard_streams()
        work()
    finally:
        os._exit(1)


def _wait(child: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    scratch = Path.cwd() / f"scratch-{next(_FORK_NUMBERS)}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        try:
            scratch.rmdir()
        except OSError:
            # Folders may be nested deeper than shutil.rmtree can recurse.
            subprocess.run(["rm", "-rf", scratch], stderr=subprocess.DEVNULL)


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3]))
    shutil.rmtree(Path.cwd(), ignore_errors=True)
    os._exit(0)
