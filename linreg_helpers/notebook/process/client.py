"""The runner's end of the connection to a student's process, which enforces the limits."""

import errno
import os
import shutil
import signal
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import psutil

from linreg_helpers.notebook.process.launcher import KILLED, Launcher
from linreg_helpers.notebook.process.limits import MEGABYTE, OUT_OF_MEMORY, RunLimits
from linreg_helpers.notebook.process.wire import Wire
from linreg_helpers.notebook.protocol import ProcessKilled, ProcessLost, Request
from linreg_helpers.verdict import Status

_TICK = 0.05  # seconds between two measurements of the process
# Some systems cannot tell that a process sleeps, so this share of all waiting is charged.
_SHARE_OF_WAITING = 0.05
_MAX_SCRATCH_FILES = 2_000
_MAX_THREADS = 200


class StudentProcess:
    def __init__(
        self, launcher: Launcher, wire: Wire, limits: RunLimits, preload: Sequence[str]
    ) -> None:
        self._wire, self._limits = wire, limits
        self._launched = launcher.launch(preload)
        self._socket = self._launched.connection
        self._socket.settimeout(_TICK)
        self._inbox: deque[Any] = deque()
        self._exit_status: int | None = None
        self._pid: int | None = None
        self._memory_at_start = 0
        self._given_bytes = self._given_files = 0
        try:
            # No student's code has run yet, so this message can be trusted.
            self._pid = self._receive()
        except ProcessLost as loss:
            raise ConnectionError(f"it {loss} before any notebook was run") from None
        self.restart_clock()

    def give(self, files: Mapping[str, Path | bytes]) -> None:
        """Put files in the process's own folder, before any of the student's code has run."""
        folder = Path(psutil.Process(self._pid).cwd()) if files else Path()
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, path)
            else:
                path.write_bytes(content)
            self._given_bytes += path.stat().st_size
            self._given_files += len(Path(name).parts)

    def restart_clock(self) -> None:
        self._spent = 0.0
        self._last_tick = time.monotonic()
        self._last_cpu: float | None = None

    def send(self, requests: Sequence[Request]) -> Iterator[Any]:
        data = memoryview(self._wire.encode(requests))
        while data:
            try:
                data = data[self._socket.send(data) :]
            except TimeoutError:
                self._enforce_limits(is_silent=True)
            except ConnectionError:
                self._died()
            self._enforce_limits()
        for _ in requests:
            yield self._receive()

    def stop(self) -> int:
        if self._exit_status is None:
            self._exit_status = self._launched.stop()
            self._socket.close()
        return self._exit_status

    def _end(self, status: Status, message: str) -> NoReturn:
        self.stop()
        raise ProcessLost(status, message)

    def _receive(self) -> Any:
        while not self._inbox:
            try:
                self._inbox += self._wire.feed(self._socket.recv(1 << 16) or self._died())
            except TimeoutError:
                self._enforce_limits(is_silent=True)
            except ConnectionError:
                self._died()
            except ValueError:
                self._end(Status.CRASHED, "gave a result that is too large or not readable")
            # Once a reply is in, the process is at its next request, which must take the blame.
            if not self._inbox:
                self._enforce_limits()
        return self._inbox.popleft()

    def _died(self) -> NoReturn:
        status = self.stop()
        if status == OUT_OF_MEMORY:
            self._out_of_memory()
        if status in (KILLED, -signal.SIGTERM):
            raise ProcessKilled("its process was killed from outside")
        how = " with a segmentation fault" if status == -signal.SIGSEGV else ""
        raise ProcessLost(Status.CRASHED, f"ended Python itself{how}")

    def _out_of_memory(self) -> NoReturn:
        self._end(Status.CRASHED, f"needed more than {self._limits.memory_mb:,} MB of memory")

    def _enforce_limits(self, is_silent: bool = False) -> None:
        """Charge for time spent computing or asleep, never for waiting on a busy machine."""
        if self._pid is None or (elapsed := time.monotonic() - self._last_tick) < _TICK:
            return
        self._last_tick += elapsed
        try:
            process = psutil.Process(self._pid)
            # This process's own time counts, or endless callbacks would be nearly free.
            cpu = sum(process.cpu_times()[:2]) + time.process_time()
            is_asleep = is_silent and process.status() == psutil.STATUS_SLEEPING
            memory, threads = process.memory_info().rss, process.num_threads()
        except psutil.Error:
            return
        waited = min(elapsed, 2 * _TICK) * (1 if is_asleep else _SHARE_OF_WAITING)
        self._spent += max(waited, cpu - (self._last_cpu or cpu))
        self._last_cpu = cpu
        self._memory_at_start = self._memory_at_start or memory
        # The first tick is not charged and the next may be late, so stop a little early.
        if self._spent > self._limits.timeout - min(4 * _TICK, self._limits.timeout / 20):
            self._end(Status.TIMED_OUT, f"was still running after {self._limits.timeout:g} s")
        if memory - self._memory_at_start > self._limits.memory_mb * MEGABYTE:
            self._out_of_memory()
        if threads > _MAX_THREADS:
            self._end(Status.CRASHED, f"started more than {_MAX_THREADS} threads")
        max_bytes = self._given_bytes + self._limits.output_mb * MEGABYTE
        if _overflows(self._launched.folder, max_bytes, self._given_files + _MAX_SCRATCH_FILES):
            self._end(Status.CRASHED, f"wrote more than {self._limits.output_mb} MB of files")


def _overflows(folder: Path, max_bytes: int, max_files: int) -> bool:
    size = count = 0
    unvisited = [str(folder)]
    while unvisited:
        try:
            with os.scandir(unvisited.pop()) as entries:
                for entry in entries:
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        unvisited.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
                    if size > max_bytes or count > max_files:
                        return True
        except OSError as error:
            if error.errno == errno.ENAMETOOLONG:  # too deep to measure
                return True
    return False
