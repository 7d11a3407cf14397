"""Pack one assignment's feedback pages, so that nobody returns them one by one."""

import zipfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from linreg_grader.lms import LMSS
from linreg_grader.lms.base import Page
from linreg_grader.marks import total
from linreg_grader.tables import write_csv
from linreg_helpers.files import replacing

MAIL_MERGE = "mail_merge.csv"


def write_returns(folder: Path, people: Iterable[Sequence[Page]]) -> list[Path]:
    """Write the LMS's feedback zip, and a mail-merge sheet for those whom no zip can reach."""
    archives: dict[Path, zipfile.ZipFile] = {}
    letters: list[dict[str, object]] = []
    packed: set[str] = set()  # a team's members share an account
    with ExitStack() as stack:
        for pages in people:
            if (account := pages[0][0].account) is None or account.key in packed:
                continue
            lms = LMSS.get(account.lms)
            if not (files := list(lms.feedback_files(account, pages)) if lms else []):
                letters.append(_letter(pages))
                continue
            packed.add(account.key)
            path = folder / f"{account.lms}_feedback.zip"
            if path not in archives:
                draft = stack.enter_context(replacing(path))
                archives[path] = stack.enter_context(
                    zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
                )
            for name, content in files:
                archives[path].writestr(name, content)
    written = list(archives)
    if letters:
        written.append(folder / MAIL_MERGE)
        write_csv(written[-1], list(letters[0]), (list(one.values()) for one in letters), bom=True)
    for outdated in {*folder.glob("*_feedback.zip"), *folder.glob(MAIL_MERGE)}.difference(written):
        outdated.unlink()
    return written


def _letter(pages: Sequence[Page]) -> dict[str, object]:
    person, own = pages[0][0].person, total(submission for submission, _ in pages)
    return {
        "student": person.label,
        "name": person.name,
        "lms_id": person.lms_id,
        "score": None if own.undecided else own.score,
        "max_score": own.max_score,
        **{f"feedback_{submission.lesson}": str(path.absolute()) for submission, path in pages},
    }
