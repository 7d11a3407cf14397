"""Canvas: `doejane_LATE_4821_99310_01_mse.ipynb`, and the gradebook's export."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from linreg_grader.lms.base import Clues, GradeColumn, Lms, Page, share_students
from linreg_grader.model import Account, RosterEntry, Upload
from linreg_grader.names import name_words
from linreg_grader.tables import Row, Table, first_row, heading, parse_number

_UPLOAD = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+)" + _UPLOAD)
_NAMED = re.compile(r"(?P<name>[^\sA-Z/.]*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)" + _UPLOAD)
_ASSIGNMENT = re.compile(r"(?P<title>.+?)\s*\((?P<id>\d+)\)", re.DOTALL)
_YEAR = re.compile(r"20\d\d")
_PREFACE = (
    "# This is your feedback. Do not save it over your own notebook, and do not run it.\n"
    "# To see maths typeset, choose Trust Notebook in the command palette."
)


class Canvas(Lms):
    name = "canvas"
    title = "Canvas"
    match_note = "An anonymous download matches nobody: it does not hold Canvas's user ids."

    def uploads(self, paths: Sequence[str], clues: Clues) -> dict[str, Upload]:
        uploads = {}
        for path in paths:
            if found := _ANONYMOUS.fullmatch(path) or _NAMED.fullmatch(path):
                id_, name = found["id"], found["name"]
                uploads[path] = Upload(
                    Account(f"canvas:{id_}", f"{name}_{id_}".lstrip("_"), name, self.name, id_),
                    filename=found["file"] or "",
                    order=int(found["attachment"] or 0),
                    late=bool(found["late"]),
                    return_as=path.partition("/")[0] if found["attachment"] else "",
                )
        return {} if _typed_by_students(list(uploads.values())) else uploads

    def is_same_assignment(self, new: Sequence[Upload], old: Sequence[Upload]) -> bool | None:
        """Canvas names no assignment, but it numbers each file and sends the whole class."""
        if {upload.order for upload in new} & {upload.order for upload in old} - {0}:
            return True
        has_everyone = {one.account.key for one in old} <= {one.account.key for one in new}
        return False if share_students(new, old) and not has_everyone else None

    def anonymous(self, accounts: Sequence[Account]) -> set[str]:
        return {account.key for account in accounts if account.lms_id.startswith("anon_")}

    def hand_in_number(self, upload: Upload) -> str:
        return str(upload.order or "")

    def find_header(self, rows: Sequence[list[str]]) -> int | None:
        def is_header(row: list[str]) -> bool:
            names = set(map(heading, row))
            return "id" in names and (
                {"student", "section"} <= names or any(map(_ASSIGNMENT.fullmatch, row))
            )

        return first_row(rows, is_header)

    def columns(self, table: Table) -> list[GradeColumn]:
        points = _points_row(table)
        return [
            GradeColumn(index, found["title"], points[index], found["id"])
            for index, cell in enumerate(table.header.cells)
            # A total says "(read only)" where an assignment has its points.
            if (found := _ASSIGNMENT.fullmatch(cell)) and not points[index].startswith("(")
        ]

    def entries(self, table: Table) -> list[tuple[RosterEntry, Row]]:
        id_ = table.column("ID")
        names = [table.column(name) for name in ("Student", "FirstName", "LastName")]
        others = [table.column(name) for name in ("SIS User ID", "SIS Login ID")]
        entries = []
        for row in table.rows:
            name = " ".join(row[column] for column in names).strip()
            other_ids = tuple(row[column] for column in others)
            if row[id_]:
                entries.append((RosterEntry(self.name, row[id_], name, other_ids), row))
        return entries

    def account_of(self, entry: RosterEntry) -> Account:
        label = f"{''.join(name_words(entry.name))}_{entry.id}"
        return replace(super().account_of(entry), label=label)

    def feedback_files(
        self, account: Account, pages: Sequence[Page]
    ) -> Iterator[tuple[str, bytes]]:
        """Canvas shows a returned file under the name of the upload, so it must be of that kind."""
        uploads = [submission.return_as for submission, _ in pages if submission.return_as]
        if not uploads:
            return
        by_upload: dict[str, list[Page]] = defaultdict(list)
        for page in pages:
            by_upload[page[0].return_as or uploads[0]].append(page)
        for upload, its_pages in by_upload.items():
            pack = _as_zip if upload.lower().endswith(".zip") else _as_notebook
            yield upload.replace("\\", "_"), pack(its_pages)


def _typed_by_students(uploads: Sequence[Upload]) -> bool:
    """Whether the numbers are a date or a course's code, as in `jane_2024_10_mse.ipynb`."""
    accounts = {upload.account for upload in uploads}
    shared_id = len(accounts) > len({account.key for account in accounts})
    dated = all(_YEAR.fullmatch(one.account.lms_id) and 0 < one.order <= 12 for one in uploads)
    attachments = {str(upload.order) for upload in uploads}
    return (
        shared_id or dated or (len(attachments) == 1 and bool(_YEAR.fullmatch(attachments.pop())))
    )


def _points_row(table: Table) -> Row:
    """Points Possible, in any language: the row of numbers that belongs to no student."""
    id_ = table.column("ID")
    unowned = [row for row in table.rows if not row[id_]]
    named = (row for row in unowned if "pointspossible" in map(heading, row.cells))
    on_top = (
        row
        for row in table.rows[:2]
        if not row[id_] and any(parse_number(cell) is not None for cell in row.cells)
    )
    return next(named, None) or next(on_top, Row(0, [], ""))


def _as_zip(pages: Sequence[Page]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for submission, path in pages:
            archive.writestr(f"{submission.lesson}_feedback.html", path.read_bytes())
    return buffer.getvalue()


def _as_notebook(pages: Sequence[Page]) -> bytes:
    cells = []
    for _, path in pages:
        page = path.read_text(encoding="utf-8")
        # Only the body: the page's styles would restyle all of JupyterLab.
        body = re.split(r"<body[^>]*>", page, maxsplit=1)[-1].rsplit("</body>", 1)[0]
        output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
        cells.append(
            {
                "cell_type": "code",
                "execution_count": None,
                "metadata": {"editable": False},
                "source": _PREFACE,
                "outputs": [output],
            }
        )
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # or Jupyter asks
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()
