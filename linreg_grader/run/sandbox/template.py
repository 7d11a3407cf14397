"""The warm process that students' processes are forked from.

It starts afresh and is only ever sent a socket to pass on, so its memory holds no solution, no
hidden test and no student's work.
"""

import gc
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from linreg_grader.run.sandbox import originals, selftest
from linreg_grader.run.sandbox.kernel import use_inline_figures
from linreg_grader.run.sandbox.server import CallServer
from linreg_grader.run.sandbox.warm_up import warm_up, warm_up_figures
from linreg_helpers.notebook.process.lifetime import die_with
from linreg_helpers.notebook.process.server import preload_modules
from linreg_helpers.notebook.process.shell import (
    new_shell,
    seed_randomness,
    silence_standard_streams,
)

if TYPE_CHECKING:
    from linreg_grader.run.sandbox.confine import Confinement

_MAX_SELF_TESTS = 10
_SELF_TEST_SECONDS = 60
_MAX_REQUEST_BYTES = 200_000
_OWN_FOLDER = Path.cwd()
_SCRATCH = _OWN_FOLDER / "scratch"


def main(control: socket.socket, memory_mb: int, output_mb: int) -> None:
    use_inline_figures()
    server = CallServer(new_shell().user_ns)
    warm_up()
    try:
        # This import fails where libseccomp is missing.
        from linreg_grader.run.sandbox.confine import Confinement, readable_paths

        confinement, readable = Confinement(memory_mb, output_mb), readable_paths()
        _new_scratch_folder(confinement)
        _self_test(confinement, readable, control)
    except Exception as error:
        control.send(json.dumps({"error": str(error) or type(error).__name__}).encode())
        return
    control.send(json.dumps({"readable": [str(path) for path in readable]}).encode())
    seed_randomness()
    last_request = b"[]"
    while True:
        request, sockets, _, _ = socket.recv_fds(control, _MAX_REQUEST_BYTES, 1)
        if not sockets:
            return
        if request != last_request:
            _preload(json.loads(last_request := request), confinement)
        child = _fork(control, partial(_serve, confinement, server, sockets[0]))
        os.close(sockets[0])
        try:
            control.recv(1)  # the order to stop, or the judge's own end
        finally:
            os.kill(child, signal.SIGKILL)
            status = _wait(child)
        # One folder serves fork after fork, for as long as they leave it empty.
        if any(_SCRATCH.iterdir()):
            _new_scratch_folder(confinement)
        control.send(b"%d" % status)


def _preload(modules: list[str], confinement: "Confinement") -> None:
    """These load only once a notebook needs them, since they make every later fork slower."""
    _move_to(_OWN_FOLDER)  # for the files that a library writes as it loads
    if preload_modules(modules):
        warm_up_figures()
        seed_randomness()  # in case an import drew numbers
    if originals.__name__ in modules:
        originals.record_new_modules()
    _move_to(_SCRATCH)
    confinement.prepare(_SCRATCH)


def _new_scratch_folder(confinement: "Confinement") -> None:
    _remove_scratch_folder()
    _SCRATCH.mkdir()
    _move_to(_SCRATCH)
    confinement.prepare(_SCRATCH)


def _remove_scratch_folder() -> None:
    if _SCRATCH.exists():
        # Folders may be nested deeper than shutil.rmtree can recurse.
        subprocess.run(["rm", "-rf", _SCRATCH], cwd=_OWN_FOLDER, stderr=subprocess.DEVNULL)


def _move_to(folder: Path) -> None:
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)


def _serve(confinement: "Confinement", server: CallServer, connection: int) -> None:
    confinement.enter()
    server.serve(connection, connection)


def _self_test(confinement: "Confinement", readable: list[Path], control: socket.socket) -> None:
    """Raises RuntimeError unless a confined fork can do all that it should, and no more."""
    private_file = _OWN_FOLDER / "private"
    private_file.write_text("x")
    actions = selftest.allowed_actions(readable), selftest.forbidden_actions(private_file)

    def report(pipe: int) -> None:
        signal.alarm(_SELF_TEST_SECONDS)
        with os.fdopen(pipe, "w", buffering=1) as lines:
            try:
                confinement.enter()
            except Exception as error:
                print(" ".join(str(error).split()) or type(error).__name__, file=lines)
                return
            for complaint in selftest.run(*actions):
                print(complaint, file=lines)

    for _ in range(_MAX_SELF_TESTS):
        ours, theirs = os.pipe()
        with os.fdopen(ours) as lines:
            child = _fork(control, partial(report, theirs))
            os.close(theirs)
            *_, complaint = ["its self-test did not start", *lines.read().splitlines()]
            was_killed = -_wait(child) in (signal.SIGKILL, signal.SIGTERM)
        _new_scratch_folder(confinement)
        if not was_killed:
            break
    private_file.unlink()
    if complaint:
        raise RuntimeError(complaint)


def _fork(control: socket.socket, work: Callable[[], None]) -> int:
    """Run `work` in a child, and return the child's id."""
    template = os.getpid()
    # The collector would otherwise write to, and so copy, every page that the fork shares.
    gc.freeze()
    if child := os.fork():
        return child
    try:
        die_with(template)
        control.close()
        random.seed(0)  # Python reseeds it in a fork
        silence_standard_streams()
        work()
    finally:
        os._exit(1)


def _wait(child: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3]))
    _remove_scratch_folder()
    shutil.rmtree(_OWN_FOLDER, ignore_errors=True)
    os._exit(0)
