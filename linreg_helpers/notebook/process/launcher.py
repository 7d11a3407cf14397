"""Start a student's process, in a temporary folder and a clean environment."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import psutil

from linreg_helpers.kept import WORKSPACE
from linreg_helpers.plots import NO_FIGURES

KILLED = -9  # the exit status after SIGKILL, which Windows does not define


@dataclass(frozen=True)
class Launched:
    connection: socket.socket
    folder: Path  # holds all that the process writes
    stop: Callable[[], int]  # ends the process, and returns its exit status


class Launcher(Protocol):
    def launch(self, preload: Sequence[str]) -> Launched: ...


def _environment(home: Path) -> dict[str, str]:
    """Keep only those of the user's variables that Python, BLAS and the checks need."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", WORKSPACE)
    import_path = [str(Path(__file__).parents[3]), *(p for p in sys.path if "site-packages" in p)]
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"), str(home)),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "PYTHONPATH": os.pathsep.join(import_path),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",
        "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
        "PIP_NO_INDEX": "1",
        "MPLBACKEND": "agg",
        "PATH": os.defpath + os.pathsep + "/sbin",
        NO_FIGURES: "1",
    }


def start_module(
    module: str, *args: object, **options: Any
) -> tuple[subprocess.Popen[bytes], Path]:
    """The new process, and the temporary folder that is its home."""
    home = Path(tempfile.mkdtemp(prefix="linreg-"))
    command = [sys.executable, "-P", "-m", module, *map(str, args)]
    return subprocess.Popen(command, cwd=home, env=_environment(home), **options), home


class PlainLauncher:
    """Neither confines nor forks, so it works on any system."""

    def __init__(self, server: str = "linreg_helpers.notebook.process.server") -> None:
        self._server = server

    def launch(self, preload: Sequence[str]) -> Launched:
        process, home = start_module(
            self._server, os.getpid(), *preload, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert process.stdin is not None
        assert process.stdout is not None
        stdin, stdout = process.stdin, process.stdout
        # Windows cannot wait on a pipe with a time limit, so threads join the pipes to a socket.
        ours, theirs = socket.socketpair()

        def pass_requests() -> None:
            with suppress(OSError), stdin:
                while data := theirs.recv(1 << 16):
                    stdin.write(data)
                    stdin.flush()

        def pass_replies() -> None:
            with suppress(OSError), stdout, theirs:
                while data := os.read(stdout.fileno(), 1 << 16):
                    theirs.sendall(data)
                theirs.shutdown(socket.SHUT_RDWR)

        for pump in (pass_requests, pass_replies):
            threading.Thread(target=pump, daemon=True).start()

        def stop() -> int:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            status = process.wait()
            shutil.rmtree(home, ignore_errors=True)
            return status

        return Launched(ours, home, stop)
