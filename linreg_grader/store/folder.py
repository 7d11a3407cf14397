"""Open a grading folder: its lock, its database and its transactions."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from linreg_grader.store import records
from linreg_grader.store.migrate import from_format_1
from linreg_helpers.errors import LinregError

FORMAT = 2


@dataclass(frozen=True)
class GradingFolder:
    path: Path
    db: sqlite3.Connection
    options: str = ""  # what a suggested command needs in order to find this folder
    is_read_only: bool = False  # then `db` is a copy in memory

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The write lock comes first, so that a mark being saved in Formgrader is not missed."""
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def refuse_overwriting(self, path: Path) -> None:
        """The gradebook and the originals are all that cannot be written again."""
        if any(path.resolve().is_relative_to(self.path / p) for p in ("gradebook.db", "originals")):
            raise LinregError(f"{path} holds the stored grades. Choose another place to write to.")


@contextmanager
def open_folder(
    path: Path,
    options: str = "",
    *,
    create: bool = False,
    wait: bool = True,
    may_be_read_only: bool = False,
    lock: bool = True,
) -> Iterator[GradingFolder]:
    """Hold the folder's lock, and bring its format up to date.

    Without `lock`, only read or add manual marks: another command may be at work.
    """
    file = path.resolve() / "gradebook.db"
    if not create and not file.exists():
        raise LinregError(
            f"Nothing has been graded in {path}: run `linreg grade SOURCE` first, or name another "
            "grading folder with --dir."
        )
    is_read_only = may_be_read_only and not all(os.access(p, os.W_OK) for p in (path, file))
    try:
        with ExitStack() as stack:
            if lock and not is_read_only:
                path.mkdir(parents=True, exist_ok=True)
                stack.enter_context(_locked(path, wait))
            db = sqlite3.connect(":memory:" if is_read_only else file, 30, isolation_level=None)
            stack.enter_context(closing(db))
            if is_read_only:
                with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as archive:
                    archive.backup(db)
            folder = GradingFolder(file.parent, db, options, is_read_only)
            _prepare(folder)
            yield folder
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise  # our own bug, so it keeps its traceback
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
    db = folder.db
    is_ours = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'linreg_state'").fetchone()
    stored = records.state(db, "format") if is_ours else 0
    if stored > FORMAT:
        raise LinregError(f"{folder.path} was written by a newer linreg. Upgrade to open it.")
    if stored < FORMAT:
        with folder.transaction():
            if stored == 1:
                from_format_1(db, lambda: _create_tables(db))
            else:
                _create_tables(db)
            records.set_state(db, "format", FORMAT)


def _create_tables(db: sqlite3.Connection) -> None:
    # One statement at a time, since `executescript` would end the transaction.
    for name in ("gradebook.sql", "records.sql"):
        for statement in Path(__file__).with_name(name).read_text(encoding="utf-8").split(";\n"):
            db.execute(statement)
