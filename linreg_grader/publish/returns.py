"""Packing one assignment's feedback pages, so that nobody returns them one by one."""

import zipfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

from linreg_grader.lms import LMSS
from linreg_grader.lms.base import Page
from linreg_grader.model import Submission
from linreg_grader.tables import write_csv
from linreg_helpers.files import replacing

MAIL_MERGE = "mail_merge.csv"


def write_returns(folder: Path, pages: Iterable[tuple[Submission, Path]]) -> list[Path]:
    """Write the LMS's feedback zip, and a mail-merge sheet for those whom no zip can reach."""
    archives: dict[Path, zipfile.ZipFile] = {}
    letters: list[dict[str, object]] = []
    with ExitStack() as stack:
        for student, group in groupby(pages, key=lambda page: page[0].student):
            own = list(group)
            files = list(LMSS[student.lms].feedback_files(own)) if student.lms in LMSS else []
            if not files:
                letters.append(_letter(own))
                continue
            path = folder / f"{student.lms}_feedback.zip"
            if path not in archives:
                draft = stack.enter_context(replacing(path))
                archives[path] = stack.enter_context(
                    zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
                )
            for name, content in files:
                archives[path].writestr(name, content)
    if not letters:
        return list(archives)
    header = list(dict.fromkeys(column for letter in letters for column in letter))
    rows = ([letter.get(column) for column in header] for letter in letters)
    write_csv(folder / MAIL_MERGE, header, rows, bom=True)
    return [*archives, folder / MAIL_MERGE]


def _letter(pages: Sequence[Page]) -> dict[str, object]:
    submissions = [submission for submission, _ in pages]
    student = submissions[0].student
    decided = not any(submission.undecided for submission in submissions)
    return {
        "student": student.label,
        "name": student.name,
        "lms_id": student.lms_id,
        "score": sum(submission.score for submission in submissions) if decided else None,
        "max_score": sum(submission.max_score for submission in submissions),
        **{f"feedback_{submission.lesson}": str(path.absolute()) for submission, path in pages},
    }
