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
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain, islice
from queue import LifoQueue
from typing import Any, TypeVar

from linreg_helpers.errors import LinregError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_DEATHS = 10  # worker deaths before a job is given up
_MAX_ERRORS = 2
_QUEUED_PER_WORKER = 3
_BATCH = 16  # quick jobs in one message
_MIN_PARALLEL_JOBS = 50  # fewer quick jobs take less time than starting a worker
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise glibc returns each notebook's buffers to the system, and asks for them again.
    "MALLOC_MMAP_THRESHOLD_": str(8 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
}


class WorkerDied(Exception):
    pass


def usable_cores() -> int:
    return len(_own_cores()) or os.cpu_count() or 1


def _own_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


class Pool:
    """Up to `size` workers. Each starts with its first job, and all end with the block."""

    def __init__(self, size: int | None = None) -> None:
        size = size or usable_cores()
        # A worker and its student's process take turns, which is quickest on one core. With fewer
        # workers than cores, the system knows best which are free.
        cores = _own_cores()
        self._workers = [_Worker(cores[n] if size == len(cores) else None) for n in range(size)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def preload(self, *modules: str) -> None:
        """Let one worker import `modules` on a spare core, while this process does the same."""
        if len(self._workers) > 1:
            self._threads.submit(self._run_one, _import_each, modules)

    def run(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result | Exception]]:
        """Yield each item with `function(item)` as it ends, or with its lasting error.

        `function` travels to each worker once, so it may hold much. An error has its traceback in
        `__notes__`. A LinregError concerns the whole run, and is raised.
        """
        waiting, most = iter(items), len(self._workers) * _QUEUED_PER_WORKER
        running: dict[Future[Any], Item] = {}
        while True:
            for item in islice(waiting, most - len(running)):
                running[self._threads.submit(self._run_one, function, item)] = item
            if not running:
                return
            # Without a timeout, Windows would not notice Ctrl+C.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Run quick jobs in batches. Yield their results in order, or raise the first error."""
        waiting = iter(items)
        first = list(islice(waiting, _MIN_PARALLEL_JOBS))
        if len(first) < _MIN_PARALLEL_JOBS or len(self._workers) == 1:
            yield from map(function, chain(first, waiting))
            return
        waiting, each = chain(first, waiting), partial(_run_batch, function)
        running: deque[Future[Any]] = deque()
        while (batch := list(islice(waiting, _BATCH))) or running:
            if batch:
                running.append(self._threads.submit(self._run_one, each, batch))
            if not batch or len(running) > len(self._workers) * _QUEUED_PER_WORKER:
                if isinstance(results := running.popleft().result(), Exception):
                    raise results
                yield from results

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.reap()

    def _run_one(self, function: Callable[[Any], Any], item: Any) -> Any:
        worker = self._idle.get()
        try:
            return worker.run(function, item)
        finally:
            self._idle.put(worker)


def _import_each(modules: Iterable[str]) -> None:
    for name in modules:
        import_module(name)


def _run_batch(function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return [function(item) for item in items]


class _Worker:
    """A process that starts with its first job, and again whenever it has died."""

    def __init__(self, core: int | None) -> None:
        self._core = core
        self._process: subprocess.Popen[bytes] | None = None
        self._function: object = None  # the one that the process holds
        self._lock = threading.Lock()
        self._is_killed = False

    def run(self, function: Callable[[Any], Any], item: Any) -> Any:
        deaths = errors = 0
        while deaths < _MAX_DEATHS and errors < _MAX_ERRORS:
            with self._lock:
                if self._is_killed:
                    return WorkerDied()
                process = self._process = self._process or _start_worker(self._core)
            assert process.stdin is not None
            assert process.stdout is not None
            try:
                pickle.dump((None if function is self._function else function, item), process.stdin)
                self._function = function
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
            process, self._process, self._function = self._process, None, None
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
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **_ENVIRONMENT},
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
        function: Any = None
        while True:
            new_function, item = pickle.load(jobs)
            function = new_function or function
            try:
                result = function(item)
            except Exception as error:
                result = _with_traceback(error)
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _work(int(sys.argv[1]))
