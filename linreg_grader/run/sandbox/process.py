"""The judge's end of one student's process: requests, replies, and the limits on both."""

import errno
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any, NoReturn

import psutil

from linreg_grader.limits import MEGABYTE, Limits
from linreg_grader.run.sandbox.launchers import KILLED, Launcher, NoConfinement
from linreg_grader.run.sandbox.wire import OUT_OF_MEMORY, Decoder, encode
from linreg_helpers.checking.attempt import Raised
from linreg_helpers.checking.hidden import Stop
from linreg_helpers.verdict import Status

_TICK = 0.05
# Where the system cannot say that a process sleeps, waiting still counts for this much.
_SHARE_OF_WAITING = 0.05
_MAX_SCRATCH_FILES = 2_000
_MAX_THREADS = 200


class Gone(Stop):
    """The process was stopped or died. The message completes "Your code …"."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class Killed(Stop):
    """Something else killed the process, which says nothing about the notebook."""


class StudentProcess:
    def __init__(self, launcher: Launcher, limits: Limits, preload: Sequence[str]) -> None:
        self._limits = limits
        self._launched = launcher.launch(preload)
        self._socket = self._launched.connection
        self._socket.settimeout(_TICK)
        self._decoder = Decoder(limits.output_mb * MEGABYTE)
        self._inbox: deque[Any] = deque()
        self._exit_status: int | None = None
        self._pid: int | None = None
        self._memory_at_start = 0
        try:
            # Sent before any of the student's code has run, so it can be believed.
            greeting, detail = self._receive()
        except Gone as gone:
            raise ConnectionError(f"it {gone} before any notebook was run") from None
        if greeting == "refused":
            self.stop()
            raise NoConfinement(detail)
        self._pid = detail
        self.restart_clock()

    def restart_clock(self) -> None:
        self._spent = 0.0
        self._last_tick = time.monotonic()
        self._last_cpu: float | None = None

    def ask(self, *request: Any, callbacks: Sequence[Callable[..., Any]] = ()) -> Any:
        self._send(list(request))
        while True:
            match self._receive():
                case ["done", result]:
                    return result
                case ["callback", int(index), list(args)] if 0 <= index < len(callbacks):
                    self._send(_call_back(callbacks[index], args))
                case _:
                    self.reject()

    def reject(self) -> NoReturn:
        self._end(Status.CRASHED, "sent the grader something that is not a result")

    def stop(self) -> int:
        if self._exit_status is None:
            self._exit_status = self._launched.stop()
            self._socket.close()
        return self._exit_status

    def _end(self, status: Status, message: str) -> NoReturn:
        self.stop()
        raise Gone(status, message)

    def _send(self, message: Any) -> None:
        data = memoryview(encode(message))
        while data:
            with suppress(TimeoutError):
                try:
                    data = data[self._socket.send(data) :]
                except ConnectionError:
                    self._died()
            self._watch()

    def _receive(self) -> Any:
        while not self._inbox:
            with suppress(TimeoutError):
                try:
                    self._inbox += self._decoder.feed(self._socket.recv(1 << 16) or self._died())
                except ConnectionError:
                    self._died()
                except ValueError:
                    self._end(Status.CRASHED, "gave a result that is too large or not readable")
            self._watch()
        return self._inbox.popleft()

    def _died(self) -> NoReturn:
        status = self.stop()
        if status == OUT_OF_MEMORY:
            self._out_of_memory()
        if status in (KILLED, -signal.SIGTERM):
            raise Killed("its process was killed from outside")
        how = " with a segmentation fault" if status == -signal.SIGSEGV else ""
        raise Gone(Status.CRASHED, f"ended Python itself{how}")

    def _out_of_memory(self) -> NoReturn:
        self._end(Status.CRASHED, f"needed more than {self._limits.memory_mb:,} MB of memory")

    def _watch(self) -> None:
        """Charge for time spent computing or asleep, never for waiting on a busy machine."""
        if self._pid is None or (elapsed := time.monotonic() - self._last_tick) < _TICK:
            return
        self._last_tick += elapsed
        try:
            process = psutil.Process(self._pid)
            # The judge's own time counts, or endless callbacks would be nearly free.
            cpu = sum(process.cpu_times()[:2]) + time.process_time()
            is_asleep = process.status() == psutil.STATUS_SLEEPING and not self._inbox
            memory, threads = process.memory_info().rss, process.num_threads()
        except psutil.Error:
            return
        waited = min(elapsed, 2 * _TICK) * (1 if is_asleep else _SHARE_OF_WAITING)
        self._spent += max(waited, cpu - (self._last_cpu or cpu))
        self._last_cpu = cpu
        self._memory_at_start = self._memory_at_start or memory
        # The first tick goes uncharged and the next would come too late: end within the limit.
        if self._spent > self._limits.timeout - min(4 * _TICK, self._limits.timeout / 20):
            self._end(Status.TIMED_OUT, f"was still running after {self._limits.timeout:g} s")
        if memory - self._memory_at_start > self._limits.memory_mb * MEGABYTE:
            self._out_of_memory()
        if threads > _MAX_THREADS:
            self._end(Status.CRASHED, f"started more than {_MAX_THREADS} threads")
        if _overflows(self._launched.folder, self._limits.output_mb * MEGABYTE):
            self._end(Status.CRASHED, f"wrote more than {self._limits.output_mb} MB of files")


def _call_back(function: Callable[..., Any], args: list[Any]) -> list[Any]:
    try:
        return [function(*args), None]
    except Exception as error:
        # Without its line, which belongs to the test.
        return [None, astuple(Raised(type(error).__name__, str(error)[:300]))]


def _overflows(folder: Path, max_bytes: int) -> bool:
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
                    if size > max_bytes or count > _MAX_SCRATCH_FILES:
                        return True
        except OSError as error:
            if error.errno == errno.ENAMETOOLONG:  # too deep to measure
                return True
    return False
