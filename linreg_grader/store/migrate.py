"""Bring a grading folder of an earlier format up to date. The caller holds the transaction."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any

from linreg_grader.model import (
    Account,
    Download,
    LessonInfo,
    ManualMark,
    PolicyEntry,
    Record,
    Setting,
    TaskInfo,
    Upload,
)
from linreg_grader.store import gradebook, mirror, records
from linreg_grader.store.records import RecordKey
from linreg_helpers.verdict import Status, Verdict

_TABLES = ("student", "lesson", "file", "submission", "seen", "note", "extension", "shelved")
_Rows = Mapping[str, list[dict[str, Any]]]  # by table


def from_format_1(db: sqlite3.Connection, create_tables: Callable[[], None]) -> None:
    old: dict[str, list[dict[str, Any]]] = {}
    for table in _TABLES:
        cursor = db.execute(f"SELECT * FROM linreg_{table} ORDER BY rowid")
        names = [column[0] for column in cursor.description]
        old[table] = [dict(zip(names, row, strict=True)) for row in cursor]
        db.execute(f"DROP TABLE linreg_{table}")
    db.execute("DELETE FROM linreg_state")
    create_tables()

    accounts = {row["id"]: Account(**row) for row in old["student"]}
    for download in _downloads(db, old, accounts):
        records.add_download(db, download)
    for row in old["lesson"]:
        tasks = tuple(TaskInfo(*task) for task in json.loads(row["tasks"]))
        info = LessonInfo(row["name"], row["title"], tasks, row["fingerprint"])
        db.execute(
            "INSERT INTO linreg_lesson "
            "VALUES (?1, ?2, (SELECT duedate FROM assignment WHERE name = ?1))",
            (info.name, records.encode(info)),
        )
    for file in old["file"]:
        if file["record"] and file["original"] and not file["problem"]:
            key = RecordKey(accounts[file["student"]].key, file["sha"], file["lesson"])
            limits = json.loads(file["limits"] or "[]")
            records.save_record(db, key, _record(file), file["fingerprint"] or "", limits)
    records.add_policy(db, _policy(db, old))
    _move_marks(db, old, accounts)
    fingerprints = {row["name"]: row["fingerprint"] for row in old["lesson"]}
    is_fresh = {f["id"]: f["fingerprint"] == fingerprints[f["lesson"]] for f in old["file"]}
    is_graded = all(
        row["file"] == row["wanted"] and is_fresh[row["file"]] for row in old["submission"]
    )
    records.set_state(db, records.IS_GRADED, is_graded)


def _downloads(
    db: sqlite3.Connection, old: _Rows, accounts: Mapping[str, Account]
) -> Iterator[Download]:
    """Format 1 knew only the last batch that held each file, and each lesson's assignment."""
    lessons = {row["name"]: row for row in old["lesson"]}
    counted = {row["wanted"] for row in old["submission"]}
    batches: dict[tuple[int, str, bool], list[Upload]] = defaultdict(list)
    for file in old["file"]:
        entry = gradebook.find_submission(db, file["student"], file["lesson"])
        # A time that stock nbgrader collected stood only in its own table.
        time = file["time"] or (entry.timestamp if entry and file["id"] in counted else None)
        upload = Upload(
            accounts[file["student"]],
            file["filename"],
            time=datetime.fromisoformat(time) if time else None,
            order=file["own_order"],
            late=bool(file["late"]),
            answered={file["lesson"]: file["attempted"]} if file["filename"] else {},
            **{k: file[k] for k in ("return_as", "lms_assignment", "sha", "original", "problem")},
        )
        batches[file["batch"], lessons[file["lesson"]]["assignment"], file["from_lms"]].append(
            upload
        )
    for (_, assignment, from_lms), uploads in sorted(batches.items(), key=lambda item: item[0]):
        own = [row for row in lessons.values() if row["assignment"] == assignment]
        names, lms = tuple(sorted(row["name"] for row in own)), uploads[0].account.lms * from_lms
        yield Download("", lms, uploads, lessons=names, is_assignment=bool(own[0]["from_lms"]))
    if noted := [(accounts.get(row["student"]), row["text"]) for row in old["note"]]:
        uploads = [Upload(account, "") for account in dict(noted) if account]
        yield Download("", "", uploads, [(one.key if one else "", text) for one, text in noted])


def _record(file: Mapping[str, Any]) -> Record:
    stored = json.loads(file["record"])
    verdicts = {
        name: Verdict(Status(status), message, advice, mistake, answer=answer)
        for name, (status, answer, mistake, message, advice) in stored["outcomes"].items()
    }
    return Record(verdicts, stored["repairs"], stored["limit"])


def _policy(db: sqlite3.Connection, old: _Rows) -> Iterator[PolicyEntry]:
    """Format 1 kept due times in nbgrader's tables, but on the LMS's clock."""
    dues = dict(db.execute("SELECT name, duedate FROM assignment"))
    for row in old["lesson"]:
        if due := dues.get(row["name"]):
            yield PolicyEntry(row["name"], Setting.DUE, due)
        if row["penalty_percent"] is not None:
            yield PolicyEntry(row["name"], Setting.PENALTY, str(row["penalty_percent"]))
    for (student, lesson), (span, own_due) in gradebook.extensions(db).items():
        if span and own_due:
            yield PolicyEntry(lesson, Setting.EXTENSION, own_due, student)
    for row in old["extension"]:
        yield PolicyEntry(row["lesson"], Setting.EXTENSION, row["due"], row["who"])


def _move_marks(db: sqlite3.Connection, old: _Rows, accounts: Mapping[str, Account]) -> None:
    archived = [
        ManualMark(
            accounts[row["student"]].key,
            sha="",
            comment=row["comment"] or "",
            **{
                k: row[k]
                for k in ("lesson", "task", "answer", "max_score", "score", "extra_credit")
            },
        )
        for row in old["shelved"]
    ]
    records.add_marks(db, archived)
    files, extensions = {row["id"]: row for row in old["file"]}, gradebook.extensions(db)
    tasks = {row["name"]: [task[0] for task in json.loads(row["tasks"])] for row in old["lesson"]}
    for row in old["submission"]:
        key, file = (row["student"], row["lesson"]), files[row["file"] or row["wanted"]]
        verdicts = _record(file).verdicts if file["record"] else {}
        answers = {
            name: verdicts[name].answer if name in verdicts and not file["problem"] else None
            for name in tasks[row["lesson"]]
        }
        extension, _ = extensions.get(key, (None, ""))
        account = accounts[row["student"]].key
        mirror.save(db, *key, mirror.Mirrored(account, file["sha"], answers, extension=extension))
    mirror.import_edits(db, marker="")
