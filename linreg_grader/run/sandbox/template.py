"""The warm process that students' processes are forked from.

It is started afresh and is only ever sent a socket to pass on, so its memory holds no solution,
no hidden test and no student's work.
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
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from linreg_grader.run.sandbox.cells import new_shell, seed_randomness
from linreg_grader.run.sandbox.lifetime import die_with
from linreg_grader.run.sandbox.server import Server, silence_standard_streams
from linreg_helpers.exercises import all_exercises


def main(control: socket.socket, memory_mb: int, output_mb: int) -> None:
    home, template = Path.cwd(), os.getpid()
    try:
        from linreg_grader.run.sandbox.confine import Confinement, readable_paths

        confinement = Confinement(memory_mb, output_mb)
    except Exception as error:
        control.send(json.dumps({"error": str(error) or type(error).__name__}).encode())
        return
    shell = new_shell()
    all_exercises()
    import_module("linreg_helpers.plots")
    import_module("linreg_helpers.datasets").penguins()
    control.send(json.dumps({"readable": [str(path) for path in readable_paths()]}).encode())
    seed_randomness()
    for number in itertools.count():
        request, sockets, _, _ = socket.recv_fds(control, 1000, 1)
        if not sockets:
            return
        for module in json.loads(request):
            if module not in sys.modules:
                import_module(module)
                seed_randomness()  # in case the import drew numbers
        confinement.measure()
        # The collector would otherwise write to, and so copy, every page that the fork shares.
        gc.freeze()
        scratch = home / f"scratch-{number}"
        scratch.mkdir()
        if (child := os.fork()) == 0:
            try:
                die_with(template)
                control.close()
                os.chdir(scratch)
                os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
                random.seed(0)  # Python reseeds it in a fork
                silence_standard_streams()
                server = Server(shell, sockets[0], sockets[0])
                try:
                    confinement.enter(scratch)
                except Exception as error:
                    server.refuse(str(error) or type(error).__name__)
                else:
                    server.serve()
            finally:
                os._exit(1)
        os.close(sockets[0])
        try:
            control.recv(1)  # the order to stop, or the judge's own end
        finally:
            os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            _remove(scratch)
        control.send(json.dumps(status).encode())


def _remove(scratch: Path) -> None:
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
