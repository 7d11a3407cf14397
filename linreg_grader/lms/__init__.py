"""The LMSs, each known by the shape of its files."""

import posixpath
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from linreg_grader.lms.base import Lms, Sender
from linreg_grader.lms.blackboard import Blackboard
from linreg_grader.lms.brightspace import Brightspace
from linreg_grader.lms.canvas import Canvas
from linreg_grader.lms.moodle import Moodle
from linreg_grader.tables import Table

__all__ = ["LMSS", "TITLES", "Sender", "read_grade_sheet", "recognise"]

# The less telling a shape, the later it is tried: Canvas's file names, and Moodle's sheet.
_BY_DOWNLOAD = (Moodle(), Blackboard(), Brightspace(), Canvas())
_BY_SHEET = (*_BY_DOWNLOAD[1:], _BY_DOWNLOAD[0])

LMSS: dict[str, Lms] = {lms.name: lms for lms in _BY_DOWNLOAD}
TITLES = {name: lms.title for name, lms in LMSS.items()}


def recognise(paths: Sequence[str]) -> dict[str, Sender]:
    """Who sent each file of a download. Empty if the download is from no LMS."""
    wrapper = posixpath.commonprefix([path.split("/")[:-1] for path in paths])
    for depth in range(len(wrapper) + 1):
        inside = {path: unicodedata.normalize("NFC", path).split("/", depth)[-1] for path in paths}
        for lms in _BY_DOWNLOAD:
            senders = lms.senders(list(inside.values()))
            found = {path: senders[name] for path, name in inside.items() if name in senders}
            # One student's file with an LMS's name does not make a class's folder a download.
            others = sum(path not in found and path.lower().endswith(".ipynb") for path in paths)
            if found and len(found) >= others:
                return found
    return {}


def read_grade_sheet(path: Path) -> tuple[Lms, Table]:
    recognised: list[Lms] = []

    def find_header(rows: Sequence[list[str]]) -> int | None:
        for lms in _BY_SHEET:
            if (position := lms.find_header(rows)) is not None:
                recognised.append(lms)
                return position
        return None

    expected = (
        "a Canvas gradebook, a Moodle grading worksheet, a Blackboard Grade Center download or a "
        "Brightspace grade export: none of their headers is in it. Give the sheet that the LMS "
        "exported"
    )
    table = Table(path, find_header, expected)
    return recognised[0], table
