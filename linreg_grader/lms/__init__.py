"""The LMSs, each known by the shape of its files."""

import posixpath
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from linreg_grader.lms.base import Clues, Lms
from linreg_grader.lms.blackboard import Blackboard
from linreg_grader.lms.brightspace import Brightspace
from linreg_grader.lms.canvas import Canvas
from linreg_grader.lms.moodle import Moodle
from linreg_grader.model import RosterEntry, Upload
from linreg_grader.tables import Row, Table
from linreg_helpers.errors import LinregError

__all__ = ["LMSS", "read_grade_sheet", "recognise"]

# The loosest patterns are tried last: Canvas's file names, and Moodle's sheet.
_BY_DOWNLOAD = (Moodle(), Blackboard(), Brightspace(), Canvas())
_BY_SHEET = (*_BY_DOWNLOAD[1:], _BY_DOWNLOAD[0])

LMSS: dict[str, Lms] = {lms.name: lms for lms in _BY_DOWNLOAD}


def recognise(paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
    """Who sent each file of a download. Empty if the download is from no LMS."""
    wrapper = posixpath.commonprefix([path.split("/")[:-1] for path in paths])
    for depth in range(len(wrapper) + 1):
        inside = {path: unicodedata.normalize("NFC", path).split("/", depth)[-1] for path in paths}
        own_clues = replace(clues, files={inside[p]: read for p, read in clues.files.items()})
        for lms in _BY_DOWNLOAD:
            uploads = lms.uploads(list(inside.values()), own_clues)
            found = {path: uploads[name] for path, name in inside.items() if name in uploads}
            # One student's file with an LMS's name does not make a class's folder a download.
            others = sum(path not in found and path.lower().endswith(".ipynb") for path in paths)
            if found and len(found) >= others:
                return found
    return {}


class GradeSheet(NamedTuple):
    lms: Lms
    table: Table
    entries: list[tuple[RosterEntry, Row]]


def read_grade_sheet(path: Path) -> GradeSheet:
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
    lms = recognised[0]
    if not (entries := lms.entries(table)):
        raise LinregError(f"{path} has a {lms.title} header, but no row with a student's id.")
    return GradeSheet(lms, table, entries)
