"""Give each notebook of an nbgrader course the files that were handed in beside it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from linreg_grader.model import Upload

NOT_A_NOTEBOOK = "is not a notebook"
# One of these may be the work itself, exported, so it is still shown to a person.
_DOCUMENT = re.compile(r"(?i)\.(pdf|html?|docx?|odt|rtf)$")
_CANVAS_REPEAT = re.compile(r"-\d+(?=\.\w+$)")


def with_companions(uploads: Sequence[Upload]) -> Sequence[Upload]:
    """One person's uploads in one download. A companion is no longer listed by itself."""
    if not any(upload.takes_files for upload in uploads):
        return uploads
    files = [one for one in uploads if one.problem == NOT_A_NOTEBOOK and one.original]
    joined = [
        replace(one, companions=tuple(sorted(_beside(one, files).items())))
        if one.takes_files
        else one
        for one in uploads
    ]
    used = {id(file) for one in joined for _, file in one.companions}
    return [one for one in joined if id(one) not in used or _DOCUMENT.search(one.filename)]


def _beside(notebook: Upload, files: Sequence[Upload]) -> dict[str, Upload]:
    """In the notebook's folder or below it, and from the same attempt."""
    folder = "".join(notebook.filename.rpartition("/")[:2])
    found = {}
    for file in files:
        name = file.filename.removeprefix(folder)
        is_inside = file.filename.startswith(folder) and not {"", ".", ".."} & set(name.split("/"))
        if is_inside and file.time == notebook.time and not re.search(r"[\0:]", name):
            found[name] = file
    # Canvas renames a file that is handed in again: `helper.py` becomes `helper-1.py`.
    repeats = [name for name, file in found.items() if file.order and not file.member]
    return {_CANVAS_REPEAT.sub("", name): found[name] for name in repeats} | found
