"""Run jobs on every core, and outlive a worker's death. Run as a module, it is a worker.

Each worker has pipes of its own. With the shared queues of a ProcessPoolExecutor, one death
fails every job in flight, and a death in the middle of a result hangs the run.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from typing import Any, TypeVar

from linreg_helpers.errors import LinregError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_DEATHS = 10  # of workers, over one job
_MAX_ERRORS = 2
_QUEUED_PER_WORKER = 3


class WorkerDied(Exception):
    pass


def usable_cores() -> int:
    return len(_own_cores()) or os.cpu_count() or 1


def _own_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def run_jobs(
    function: Callable[..., Result],
    items: Iterable[Item],
    arguments: Callable[[Item], tuple[Any, ...]],
    workers: int,
) -> Generator[tuple[Item, Result | Exception]]:
    """Yield each item with `function(*arguments(item))` as it ends, or with its lasting error.

    An error has its traceback in `__notes__`. A LinregError concerns the whole run, and is raised.
    """
    # A worker and its student's process take turns, which is quickest on one core. With fewer
    # workers than cores, the system knows best which are free.
    cores = _own_cores()
    pool = [_Worker(cores[n] if workers == len(cores) else None) for n in range(workers)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in pool:
        idle.put(worker)

    def run(args: tuple[Any, ...]) -> Any:
        worker = idle.get()
        try:
            return worker.run(function, args)
        finally:
            idle.put(worker)

    waiting = iter(items)
    running: dict[Future[Any], Item] = {}
    threads = ThreadPoolExecutor(workers)
    try:
        while True:
            for item in islice(waiting, workers * _QUEUED_PER_WORKER - len(running)):
                running[threads.submit(run, arguments(item))] = item
            if not running:
                return
            # Without a timeout, Windows would not notice Ctrl+C.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        for worker in pool:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in pool:
            worker.reap()


class _Worker:
    """A process that starts with its first job, and again whenever it has died."""

    def __init__(self, core: int | None) -> None:
        self._core = core
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._is_killed = False

    def run(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        deaths = errors = 0
        while deaths < _MAX_DEATHS and errors < _MAX_ERRORS:
            with self._lock:
                if self._is_killed:
                    return WorkerDied()
                process = self._process = self._process or _start_worker(self._core)
            assert process.stdin is not None
            assert process.stdout is not None
            try:
                pickle.dump((function, args), process.stdin)
                process.stdin.flush()
                result = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                result = WorkerDied()
                deaths += 1
            else:
                if isinstance(result, LinregError):
                    raise result
                if not isinstance(result, Exception):
                    break
                errors += 1
            # Whatever state a failure left behind must not reach the next job.
            self.reap()
        return result

    def kill(self) -> None:
        with self._lock:
            self._is_killed = True
            if self._process:
                self._process.kill()

    def reap(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start_worker(core: int | None) -> subprocess.Popen[bytes]:
    # A fresh process inherits neither the gradebook's connection nor the folder's lock. In a
    # group of its own, it leaves Ctrl+C to the main process.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    if core is not None:
        with suppress(OSError):
            os.sched_setaffinity(process.pid, {core})
    return process


def _with_traceback(error: Exception) -> Exception:
    """Pickling drops a traceback, so its text travels as a note."""
    text = "".join(traceback.format_exception(error)).rstrip()
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        kind = LinregError if isinstance(error, LinregError) else RuntimeError
        error = kind(str(error))
    error.add_note(text)
    return error


def _work(parent: int) -> None:
    from linreg_helpers.notebook.process.lifetime import die_with

    die_with(parent)
    with os.fdopen(os.dup(0), "rb") as jobs, os.fdopen(os.dup(1), "wb") as results:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        while True:
            function, args = pickle.load(jobs)
            try:
                result = function(*args)
            except Exception as error:
                result = _with_traceback(error)
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _work(int(sys.argv[1]))
