"""The result of grading one file, as it is stored."""

import json
import sqlite3
from dataclasses import dataclass, field

from linreg_helpers.notebook.lesson import Lesson
from linreg_helpers.verdict import Status, Verdict


def score(verdict: Verdict, points: float) -> float | None:
    if not points:
        return 0.0  # nothing to wait for
    if verdict.status in (Status.NEEDS_REVIEW, Status.UNREADABLE, Status.COURSE_ERROR):
        return None
    return points if verdict.status is Status.PASSED else 0.0


@dataclass(slots=True)
class Record:
    verdicts: dict[str, Verdict]  # by task
    repairs: list[str] = field(default_factory=list)
    hit_limit: bool = False  # so higher limits might change it

    @classmethod
    def uniform(cls, lesson: Lesson, status: Status, message: str) -> "Record":
        return cls({task.name: Verdict(status, message=message) for task in lesson.tasks})

    def to_json(self) -> str:
        verdicts = {
            name: [o.status, o.answer, o.mistake, o.message, o.advice]
            for name, o in self.verdicts.items()
        }
        return json.dumps({"outcomes": verdicts, "repairs": self.repairs, "limit": self.hit_limit})

    @classmethod
    def from_json(cls, text: str) -> "Record":
        stored = json.loads(text)
        verdicts = {
            name: Verdict(Status(status), message, advice, mistake, answer=answer)
            for name, (status, answer, mistake, message, advice) in stored["outcomes"].items()
        }
        return cls(verdicts, stored["repairs"], stored["limit"])


def applied_record(
    db: sqlite3.Connection, student: str, lesson: str
) -> tuple[int | None, dict[str, Verdict]]:
    """The file whose marks are in the gradebook, if there is one, and its verdicts."""
    row = db.execute(
        "SELECT f.id, f.record FROM linreg_submission s JOIN linreg_file f ON f.id = s.file "
        "WHERE s.student = ? AND s.lesson = ?",
        (student, lesson),
    ).fetchone()
    return (row["id"], Record.from_json(row["record"]).verdicts) if row else (None, {})
