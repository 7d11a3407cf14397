"""What a workspace remembers of each lesson, in its hidden folder."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from linreg_helpers.files import write_atomically
from linreg_helpers.kept import FOLDER

# Beside a handout's lessons: when it was written, as text that sorts by time.
DATE_FILE = "released.txt"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def remembered_lessons(workspace: Path) -> dict[str, Path]:
    """The newest release that the workspace has had of each lesson, untouched."""
    return {path.stem: path for path in sorted((workspace / FOLDER).glob("*.ipynb"))}


@dataclass
class History:
    releases: list[str] = field(default_factory=list)  # digests, the current one last
    date: str = ""  # of the newest handout that held the current release
    texts: list[str] = field(default_factory=list)  # the student's files at the last correction

    @classmethod
    def load(cls, workspace: Path, name: str) -> "History":
        try:
            return cls(**json.loads((workspace / FOLDER / f"{name}.json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return cls()

    def is_current(self, release: bytes) -> bool:
        return self.releases[-1:] == [digest(release)]

    def is_superseded(self, release: bytes, date: str) -> bool:
        """Dates decide where there are two, since a correction may undo an earlier one."""
        if self.is_current(release):
            return False
        return date < self.date if date and self.date else digest(release) in self.releases

    def save(self, workspace: Path, name: str, release: bytes, date: str) -> None:
        if not self.is_current(release):
            self.releases.append(digest(release))
        elif date <= self.date and name in remembered_lessons(workspace):
            return
        self.date = max(date, self.date) if date else ""
        write_atomically(workspace / FOLDER / f"{name}.ipynb", release)
        write_atomically(workspace / FOLDER / f"{name}.json", json.dumps(asdict(self)).encode())
