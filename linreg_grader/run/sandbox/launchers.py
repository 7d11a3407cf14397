"""Two ways to start a student's process: a confined fork, or a plain subprocess."""

import json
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

from linreg_grader.limits import Limits
from linreg_helpers.errors import LinregError
from linreg_helpers.plots import NO_FIGURES

KILLED = -9
_PACKAGE = "linreg_grader.run.sandbox"


class NoConfinement(LinregError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here ({cause}). Grade on Linux 5.13 or later with "
            "libseccomp, in WSL 2, or in the container of docs/confinement.md. If you trust every "
            "notebook, --no-sandbox runs them with all your rights."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return LinregError, self.args


@dataclass(frozen=True)
class Launched:
    connection: socket.socket
    folder: Path  # holds all that the process writes
    stop: Callable[[], int]  # ends the process, and returns its exit status


class Launcher(Protocol):
    def launch(self, preload: Sequence[str]) -> Launched: ...


def _environment(home: Path) -> dict[str, str]:
    """None of the instructor's variables but those that Python and BLAS need to start."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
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


def _start(module: str, *args: object, **options: Any) -> tuple[subprocess.Popen[bytes], Path]:
    home = Path(tempfile.mkdtemp(prefix="linreg-"))
    command = [sys.executable, "-P", "-m", f"{_PACKAGE}.{module}", *map(str, args)]
    return subprocess.Popen(command, cwd=home, env=_environment(home), **options), home


class ConfinedLauncher:
    def __init__(self, limits: Limits, secrets: Sequence[Path] = ()) -> None:
        """`secrets` are folders that the student's process must not be able to read."""
        if sys.platform != "linux":
            raise NoConfinement("this is not Linux")
        self._limits = limits
        self._secrets = [path.resolve() for path in secrets]
        self._start_template()

    def _start_template(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            # In a session of its own, it outlives a Ctrl+C for long enough to clean up.
            self._template, self._home = _start(
                "template",
                *(theirs.fileno(), self._limits.memory_mb, self._limits.output_mb),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._is_ready = False

    def _await_template(self, may_retry: bool = True) -> None:
        if not (reply := self._control.recv(1 << 16)):
            raise ConnectionError("the template ended as it started")
        greeting = json.loads(reply)
        if "error" in greeting:
            if not may_retry:
                raise NoConfinement(greeting["error"])
            # Finding libseccomp takes a helper program, which may have been killed.
            self._replace_template()
            self._await_template(may_retry=False)
            return
        for secret in self._secrets:
            if root := next((r for r in greeting["readable"] if secret.is_relative_to(r)), None):
                raise LinregError(f"Move {secret} out of {root}, which students' code can read.")
        self._is_ready = True

    def launch(self, preload: Sequence[str]) -> Launched:
        """Raises ConnectionError if the template has died. The next launch has a new one."""
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                if not self._is_ready:
                    self._await_template()
                socket.send_fds(self._control, [json.dumps(preload).encode()], [theirs.fileno()])
            except ConnectionError:
                ours.close()
                self._replace_template()
                raise
        return Launched(ours, self._home, self._stop)

    def _stop(self) -> int:
        with suppress(ConnectionError):
            self._control.send(b".")
            if reply := self._control.recv(100):
                return int(reply)
        self._replace_template()
        return KILLED

    def _replace_template(self) -> None:
        self.close()
        self._start_template()

    def close(self) -> None:
        self._control.close()
        self._template.wait()
        shutil.rmtree(self._home, ignore_errors=True)


class PlainLauncher:
    """No confinement and no fork, so it works on any system."""

    def launch(self, preload: Sequence[str]) -> Launched:
        process, home = _start(
            "server", os.getpid(), *preload, stdin=subprocess.PIPE, stdout=subprocess.PIPE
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
