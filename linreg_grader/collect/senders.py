"""Who handed in each file of a source, and when."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from linreg_grader.collect.layout import senders_by_layout
from linreg_grader.collect.source import Entry
from linreg_grader.lms import recognise
from linreg_grader.lms.base import Clues
from linreg_grader.model import Upload
from linreg_grader.times import from_nbgrader

_TIMESTAMP = "timestamp.txt"  # nbgrader's, beside the notebook


def find_senders(
    source: Path, entries: Sequence[Entry], lessons: Collection[str], clues: Clues
) -> tuple[list[Entry], dict[str, Upload]]:
    """The entries that were handed in, and what the path of each tells. Some may be nobody's."""
    clues = replace(clues, files={entry.path: entry.start for entry in entries})
    if found := recognise([entry.path for entry in entries], clues):
        return list(entries), found
    senders = senders_by_layout(source, entries, lessons)
    stamps = {e.path.rpartition("/")[0]: e for e in entries if e.path.endswith(f"/{_TIMESTAMP}")}
    for path, upload in senders.items():
        if stamp := stamps.get(path.rpartition("/")[0]):
            text = stamp.start().decode(errors="replace").strip()
            try:
                senders[path] = replace(upload, time=from_nbgrader(text))
            except (ValueError, OverflowError):
                senders[path] = replace(upload, unread_time=text[:80])
    return [entry for entry in entries if not entry.path.endswith(f"/{_TIMESTAMP}")], senders
