"""Start a student's process as a confined fork of the template."""

import json
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.process.launcher import KILLED, Launched, start_module
from linreg_helpers.notebook.process.limits import RunLimits


def _refusal(cause: str) -> LinregError:
    return LinregError(
        f"Students' code cannot be confined here ({cause}). Grade on Linux 5.13 or later with "
        "libseccomp, in WSL 2, or in the container of docs/confinement.md. If you trust every "
        "notebook, --no-sandbox runs them with all your rights."
    )


class ConfinedLauncher:
    def __init__(self, limits: RunLimits, secrets: Sequence[Path] = ()) -> None:
        """`secrets` are folders that the student's process must not be able to read."""
        if sys.platform != "linux":
            raise _refusal("this is not Linux")
        self._limits = limits
        self._secrets = [path.resolve() for path in secrets]
        self._start_template()

    def _start_template(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            # In a session of its own, it outlives a Ctrl+C for long enough to clean up.
            self._template, self._home = start_module(
                "linreg_grader.run.sandbox.template",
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
                raise _refusal(greeting["error"])
            # The search for libseccomp runs a program, which may have been killed.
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
