"""Read and write linreg's own tables. The caller holds the transaction."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from datetime import datetime
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from linreg_grader.model import (
    Account,
    Download,
    LessonInfo,
    ManualMark,
    PolicyEntry,
    Record,
    RosterEntry,
    Setting,
    TaskInfo,
    Term,
    Upload,
)
from linreg_grader.names import unique_id
from linreg_grader.store import gradebook
from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.verdict import Status, Verdict

T = TypeVar("T")

# Keys of `linreg_state`. Each is false while the work of its stage is unfinished.
IS_GRADED, IS_PUBLISHED = "is graded", "is published"

# How to restore the fields that JSON has no type for.
_DECODERS: dict[str, Any] = {
    **dict.fromkeys(("time", "taken"), datetime.fromisoformat),
    **dict.fromkeys(("member", "lessons", "other_ids", "ticked"), tuple),
    "setting": Setting,
    "status": Status,
    "tasks": lambda tasks: tuple(TaskInfo(**task) for task in tasks),
    "verdicts": lambda verdicts: {name: _build(Verdict, one) for name, one in verdicts.items()},
}


class RecordKey(NamedTuple):
    account: str
    sha: str
    lesson: str

    @classmethod
    def of(cls, upload: Upload, lesson: str) -> "RecordKey":
        return cls(upload.account.key, upload.digest, lesson)


def encode(value: Any, *without: str) -> str:
    """JSON of the fields that differ from their defaults, so that new fields need no migration."""

    def plain(one: Any) -> Any:
        if not is_dataclass(one):
            return str(one)
        pairs = ((field, getattr(one, field.name)) for field in fields(one))
        return {f.name: own for f, own in pairs if own != f.default and f.name not in without}

    return json.dumps(value, default=plain)


def decode(kind: type[T], facts: str, **others: Any) -> T:
    return _build(kind, json.loads(facts), **others)


def _build(kind: type[T], facts: dict[str, Any], **others: Any) -> T:
    for name in facts.keys() & _DECODERS.keys():
        facts[name] = _DECODERS[name](facts[name])
    return kind(**facts | others)


def state(db: Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM linreg_state WHERE key = ?", (key,)).fetchone()
    return row and row[0]


def set_state(db: Connection, key: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO linreg_state VALUES (?, ?)", (key, value))


def load_term(db: Connection) -> Term:
    accounts, uploads = _accounts(db), defaultdict(list)
    for number, key, facts in db.execute(
        "SELECT download, account, facts FROM linreg_upload ORDER BY download, position"
    ):
        uploads[number].append(decode(Upload, facts, account=accounts[key]))
    downloads = [
        decode(Download, facts, number=number, uploads=uploads[number])
        for number, facts in db.execute("SELECT number, facts FROM linreg_download ORDER BY 1")
    ]
    return Term(downloads, load_policy(db), load_roster(db))


def _accounts(db: Connection) -> dict[str, Account]:
    rows = db.execute("SELECT key, facts FROM linreg_account")
    return {key: decode(Account, facts) for key, facts in rows}


def add_download(db: Connection, download: Download) -> Download:
    """Store a download, and return it with its number and an id for each account."""
    accounts = _accounts(db)
    taken = {account.id.casefold() for account in accounts.values()}
    for key, new in {upload.account.key: upload.account for upload in download.uploads}.items():
        if known := accounts.get(key):
            account = replace(known, username=new.username or known.username)
        else:
            account = replace(new, id=new.id or unique_id(new.label, key, taken))
        if account != known:
            accounts[key] = account
            taken.add(account.id.casefold())
            db.execute(
                "INSERT OR REPLACE INTO linreg_account VALUES (?, ?)", (key, encode(account))
            )
    (number,) = db.execute("SELECT count(*) + 1 FROM linreg_download").fetchone()
    uploads = [replace(upload, account=accounts[upload.account.key]) for upload in download.uploads]
    now = datetime.now().replace(microsecond=0) if download.source else None
    download = replace(download, number=number, uploads=uploads, taken=now)
    update_download(db, download)
    return download


def update_download(db: Connection, download: Download) -> None:
    """A download's files never change, but it may be withdrawn or its lessons identified again."""
    number, facts = download.number, encode(download, "uploads", "number")
    db.execute("INSERT OR REPLACE INTO linreg_download VALUES (?, ?)", (number, facts))
    db.executemany(
        "INSERT OR REPLACE INTO linreg_upload VALUES (?, ?, ?, ?)",
        ((number, n, u.account.key, encode(u, "account")) for n, u in enumerate(download.uploads)),
    )


def load_roster(db: Connection) -> list[RosterEntry]:
    rows = db.execute("SELECT facts FROM linreg_roster ORDER BY rowid")
    return [decode(RosterEntry, facts) for (facts,) in rows]


def save_rosters(db: Connection, sheets: Sequence[Sequence[RosterEntry]]) -> None:
    """Earlier rows are kept, since they still tell who is who."""
    entries = [replace(entry, is_current=False) for entry in load_roster(db)]
    first = max((entry.sheet for entry in entries), default=0) + 1
    for number, sheet in enumerate(sheets, first):
        entries += [replace(entry, sheet=number) for entry in sheet]
    rows = ((entry.lms, entry.id, encode(entry)) for entry in entries)
    db.executemany("INSERT OR REPLACE INTO linreg_roster VALUES (?, ?, ?)", rows)


def load_policy(db: Connection) -> list[PolicyEntry]:
    rows = db.execute("SELECT lesson, facts FROM linreg_policy ORDER BY id")
    return [decode(PolicyEntry, facts, lesson=lesson) for lesson, facts in rows]


def add_policy(db: Connection, entries: Iterable[PolicyEntry]) -> None:
    rows = ((entry.lesson, encode(entry, "lesson")) for entry in entries)
    db.executemany("INSERT INTO linreg_policy (lesson, facts) VALUES (?, ?)", rows)


def load_marks(db: Connection, accounts: Collection[str]) -> list[ManualMark]:
    """In the order given."""
    places = ", ".join("?" * len(accounts))
    query = f"SELECT lesson, facts FROM linreg_mark WHERE account IN ({places}) ORDER BY id"
    return [
        decode(ManualMark, facts, lesson=name) for name, facts in db.execute(query, [*accounts])
    ]


def add_marks(db: Connection, marks: Iterable[ManualMark]) -> None:
    rows = [(mark.account, mark.lesson, encode(mark, "lesson")) for mark in marks]
    db.executemany("INSERT INTO linreg_mark (account, lesson, facts) VALUES (?, ?, ?)", rows)
    if rows:
        set_state(db, IS_PUBLISHED, False)


def last_mark(db: Connection) -> int:
    """A number that grows with each manual mark."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM linreg_mark").fetchone()[0])


def term_stamp(db: Connection) -> list[Any]:
    """A cheap cache key that changes whenever the selection or a lesson may have."""
    return db.execute(
        "SELECT facts FROM linreg_download UNION ALL SELECT facts FROM linreg_lesson "
        "UNION ALL SELECT max(id) FROM linreg_policy UNION ALL SELECT max(rowid) FROM linreg_roster"
    ).fetchall()


def load_lessons(db: Connection) -> dict[str, LessonInfo]:
    rows = db.execute("SELECT name, facts FROM linreg_lesson ORDER BY name")
    return {name: decode(LessonInfo, facts) for name, facts in rows}


def save_lesson(db: Connection, info: LessonInfo, lesson: Lesson) -> None:
    db.execute(
        "INSERT INTO linreg_lesson (name, facts) VALUES (?, ?) "
        "ON CONFLICT (name) DO UPDATE SET facts = excluded.facts",
        (info.name, encode(info)),
    )
    gradebook.sync_lesson(db, lesson)


def rename_lesson(db: Connection, old: str, new: str) -> None:
    for table in ("linreg_policy", "linreg_mark"):
        db.execute(f"UPDATE {table} SET lesson = ? WHERE lesson = ?", (new, old))


def record_stamps(db: Connection, lesson: str = "") -> dict[RecordKey, tuple[str, list[float]]]:
    """The fingerprint that each record was made with, and the limits that it ran into."""
    query = "SELECT fingerprint, limits, account, sha, lesson FROM linreg_record"
    rows = db.execute(f"{query} WHERE ? IN ('', lesson)", (lesson,))
    return {RecordKey(*key): (stamp, json.loads(limits or "[]")) for stamp, limits, *key in rows}


def load_record(db: Connection, key: RecordKey) -> Record | None:
    query = "SELECT facts FROM linreg_record WHERE account = ? AND sha = ? AND lesson = ?"
    row = db.execute(query, key).fetchone()
    return decode(Record, row[0]) if row else None


def save_record(
    db: Connection, key: RecordKey, record: Record, fingerprint: str, limits: Sequence[float]
) -> None:
    values = *key, fingerprint, json.dumps(limits) if limits else None, encode(record, "printed")
    db.execute("INSERT OR REPLACE INTO linreg_record VALUES (?, ?, ?, ?, ?, ?)", values)
