"""Other releases of a lesson, and ways to look inside what is handed out."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from linreg_helpers.notebook.lesson import checksum
from linreg_helpers.workspace.history import DATE_FILE
from tests.course import LESSONS
from tests.students import cell, untouched, write_files


def reworded(sentence, notebook=None, cell_id="l01-summary"):
    """Lesson 01 with a line added to a cell, by default to the summary."""
    notebook = notebook or untouched()
    changed = cell(notebook, cell_id)
    changed["source"] += f"\n{sentence}"
    label = changed["metadata"]["nbgrader"]
    label["checksum"] = checksum(changed["source"], changed["cell_type"], label)
    return notebook


def without(exercise):
    notebook = untouched()
    gone = (exercise, f"{exercise}_test")
    notebook["cells"] = [one for one in notebook["cells"] if one["id"] not in gone]
    return notebook


@contextmanager
def installed(folder, lessons, date=None):
    """As if the installed course held just `lessons`, a notebook for each name."""
    shutil.rmtree(folder, ignore_errors=True)
    write_files(folder, {f"{name}/{name}.ipynb": one for name, one in lessons.items()})
    if date:
        (folder / DATE_FILE).write_text(date)
    with ExitStack() as stack:
        for module in ("start", "corrections"):
            stack.enter_context(
                patch(f"linreg_helpers.workspace.{module}.released_folder", lambda: folder)
            )
        yield


def visible_files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def leaks(files):
    """The answers, rubrics and hidden tests found in `files`, which maps names to bytes."""
    texts = {name: _text(name, content) for name, content in files.items()}
    found = []
    for lesson in LESSONS.values():
        public = _squeeze("\n".join(one.source for one in lesson.cells))
        for one in lesson.cells:
            secret = _squeeze(one.secret)
            lines = {_squeeze(line) for line in one.secret.splitlines()}
            for name, text in texts.items():
                # Library code shares short lines of NumPy with any test. A notebook may share none.
                shortest = 12 if name.endswith(".ipynb") and lesson.name in name else 60
                parts = {p for p in (*lines, secret) if len(p) >= shortest}
                # A lesson's data may quote a short line in its advice, but no whole answer.
                if name.endswith(f"{lesson.name}.json") and len(secret) >= 12:
                    parts.add(secret)
                found += [(name, one.id, p) for p in parts if p not in public and p in text]
    return found


def _text(name, content):
    if name.endswith(".ipynb"):
        cells = json.loads(content)["cells"]
        assert not any(one.get("outputs") for one in cells), name
        return _squeeze("\n".join("".join(one["source"]) for one in cells))
    text = content.decode(errors="replace")
    if name.endswith(".json"):
        text = text.replace("\\n", "\n").replace('\\"', '"')
    return _squeeze(text)


def _squeeze(text):
    return " ".join(text.split())
