"""A person's marks, put by while the answer that they were given for is gone."""

import sqlite3

from linreg_grader.store import gradebook


def shelve(db: sqlite3.Connection, key: tuple[str, ...], row: gradebook.Row, points: float) -> None:
    score, extra_credit, comment = row.by_hand
    if row.by_hand != (None, None, None):
        db.execute(
            "INSERT OR REPLACE INTO linreg_shelved VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, score, extra_credit, points, comment),
        )
        row.manual_score = row.extra_credit = row.comment = None


def unshelve(
    db: sqlite3.Connection, key: tuple[str, ...], row: gradebook.Row, points: float
) -> None:
    """An answer or an exercise that comes back gets its mark back."""
    if row.by_hand != (None, None, None) or not points:
        return
    shelved = db.execute(
        "DELETE FROM linreg_shelved WHERE student = ? AND lesson = ? AND task = ? "
        "AND answer = ? RETURNING score * ? / max_score, extra_credit * ? / max_score, comment",
        (*key, points, points),
    ).fetchall()
    if shelved:
        row.manual_score, row.extra_credit, row.comment = shelved[0]
