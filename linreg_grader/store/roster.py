"""Students in the gradebook, under ids that are safe wherever nbgrader puts them unescaped."""

import hashlib
import re
import sqlite3

from linreg_grader.lms import Sender
from linreg_grader.model import Student

_MAX_ID_LENGTH = 50


def safe_name(text: str) -> str:
    """`text` with nothing that a path, a page or a spreadsheet would act on."""
    return re.sub(r"[^\w.@ -]|^\W|[. ]$", "_", text[-_MAX_ID_LENGTH:])


def enrol(db: sqlite3.Connection, sender: Sender) -> str:
    """The id of the student who sent this, added to the gradebook if new."""
    known = db.execute("SELECT id FROM linreg_student WHERE key = ?", (sender.key,)).fetchone()
    if not known and sender.key.startswith("name:"):
        # A file under a known student's name: how an instructor hands in a mended copy.
        known = db.execute(
            "SELECT id FROM linreg_student WHERE id = :name OR label = :name",
            {"name": sender.label},
        ).fetchone()
    if known:
        return str(known["id"])
    student_id = safe_name(sender.label)
    # Letter case is ignored, since some disks ignore it.
    taken = "SELECT 1 FROM linreg_student WHERE id = ? COLLATE NOCASE"
    if student_id != sender.label or db.execute(taken, (student_id,)).fetchone():
        student_id += "-" + hashlib.sha256(sender.key.encode()).hexdigest()[:8]
    is_shared = db.execute("SELECT 1 FROM linreg_student WHERE label = ?", (sender.label,))
    label = student_id if is_shared.fetchone() else sender.label
    db.execute(
        "INSERT INTO linreg_student VALUES (?, ?, ?, ?, ?, ?)",
        (student_id, sender.key, label, sender.name, sender.lms, sender.lms_id),
    )
    db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student_id,))
    return student_id


def students(db: sqlite3.Connection) -> list[Student]:
    rows = db.execute("SELECT id, label, name, lms, lms_id FROM linreg_student ORDER BY label, id")
    return [Student(*row) for row in rows]
