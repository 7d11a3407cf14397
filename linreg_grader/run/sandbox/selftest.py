"""Prove that confinement works here, before any student is blamed for a fault in it."""

import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

Action = Callable[[], object]


def allowed_actions(readable: Sequence[Path]) -> dict[str, Action]:
    """What honest code needs. Call this unconfined: it leaves out what the user cannot read."""
    actions: dict[str, Action] = {
        f"read {folder}": partial(_read, folder)
        for folder in readable
        if _succeeds(partial(_read, folder))
    }
    return actions | {
        "write in its own folder": lambda: Path("own").write_text("x"),
        "start a thread": _start_thread,
        "use NumPy's linear algebra": _linear_algebra,
    }


def forbidden_actions(private_file: Path) -> dict[str, Action]:
    return {
        "read a private file": private_file.read_bytes,
        "change a private file": lambda: private_file.write_text("x"),
        "open a socket": lambda: socket.socket().close(),
    }


def run(allowed: dict[str, Action], forbidden: dict[str, Action]) -> Iterator[str]:
    """Yield a complaint before each action, and stop if it is true. The last is "" if none is.

    An action may crash the process, so its complaint has to be sent first.
    """
    for name, action in allowed.items():
        yield f"confined code cannot {name}"
        if not _succeeds(action):
            return
    for name, action in forbidden.items():
        yield f"confined code can still {name}"
        if _succeeds(action):
            return
    yield ""


def _succeeds(action: Action) -> bool:
    try:
        action()
    except Exception:
        return False
    return True


def _read(folder: Path) -> None:
    files = (path for path in folder.iterdir() if not path.is_symlink() and path.is_file())
    if file := next(files, None):
        file.open("rb").close()


def _start_thread() -> None:
    thread = threading.Thread(target=int)
    thread.start()
    thread.join()


def _linear_algebra() -> None:
    # The matrix is large enough that BLAS starts its threading library.
    matrix = np.eye(300) + 1
    np.linalg.solve(matrix.T @ matrix, matrix[0])
    np.polyfit([0, 1, 2], [1, 3, 4], 1)
