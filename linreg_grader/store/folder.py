"""The grading folder: its layout, its lock and its database."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from linreg_grader.store.roster import safe_name
from linreg_helpers.errors import LinregError
from linreg_helpers.files import write_atomically

FORMAT = 1


class GradingFolder:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self.db = db

    def submitted(self, student: str, lesson: str) -> Path:
        return Path(self.path, f"submitted/{student}/{lesson}/{lesson}.ipynb")

    def autograded(self, student: str, lesson: str) -> Path:
        return Path(self.path, f"autograded/{student}/{lesson}/{lesson}.ipynb")

    def feedback(self, student: str, lesson: str) -> Path:
        return Path(self.path, f"feedback/{student}/{lesson}/{lesson}.html")

    def original_place(self, student: str, filename: str, sha: str) -> str:
        return f"originals/{student}/{sha[:16]}_{safe_name(filename.rpartition('/')[2])}"

    def keep_original(self, student: str, filename: str, content: bytes, sha: str) -> str:
        """Store a file as it was handed in, for good. Returns its place in the folder."""
        place = self.original_place(student, filename, sha)
        if not (self.path / place).exists():
            write_atomically(self.path / place, content)
        return place

    def has_file(self, student: str, sha: str) -> bool:
        query = "SELECT 1 FROM linreg_file WHERE student = ? AND sha = ?"
        return bool(self.db.execute(query, (student, sha)).fetchone())

    def refuse_overwriting(self, path: Path) -> None:
        """The gradebook and the originals are all that cannot be written again."""
        if any(path.resolve().is_relative_to(self.path / p) for p in ("gradebook.db", "originals")):
            raise LinregError(f"{path} holds the stored grades. Choose another place to write to.")

    def state(self, key: str) -> Any:
        row = self.db.execute("SELECT value FROM linreg_state WHERE key = ?", (key,)).fetchone()
        return row and row["value"]

    def set_state(self, key: str, value: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO linreg_state VALUES (?, ?)", (key, value))


@contextmanager
def open_folder(path: Path, create: bool = False, wait: bool = True) -> Iterator[GradingFolder]:
    """Hold the folder's lock. What is not committed when an error ends the block is undone."""
    if not create and not (path / "gradebook.db").exists():
        raise LinregError(
            f"Nothing has been graded in {path}: run `linreg grade SOURCE` first, or name another "
            "grading folder with --dir."
        )
    path.mkdir(parents=True, exist_ok=True)
    try:
        with (
            _locked(path, wait),
            closing(sqlite3.connect(path / "gradebook.db", timeout=30)) as db,
        ):
            db.row_factory = sqlite3.Row
            folder = GradingFolder(path.resolve(), db)
            _prepare(folder)
            yield folder
            db.commit()
    except sqlite3.DatabaseError as error:
        raise LinregError(f"{path / 'gradebook.db'} cannot be used: {error}.") from error


def _locked(path: Path, wait: bool) -> AbstractContextManager[object]:
    lock = FileLock(path / ".lock")
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        busy = f"Another linreg command is using {path}."
        if not wait:
            raise LinregError(busy) from None
        logging.getLogger(__name__).warning("%s Waiting for it to end.", busy)
        return lock.acquire()


def _prepare(folder: GradingFolder) -> None:
    if not folder.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'linreg_state'").fetchone():
        schemas = [Path(__file__).with_name(name) for name in ("gradebook.sql", "records.sql")]
        statements = "".join(schema.read_text(encoding="utf-8") for schema in schemas)
        folder.db.executescript(f"BEGIN; {statements}")
        folder.set_state("format", FORMAT)
        folder.db.commit()
    if folder.state("format") > FORMAT:
        raise LinregError(f"{folder.path} was written by a newer linreg. Upgrade to open it.")
