"""What editors and hands do to a notebook. Each function changes a notebook dict in place.

In JupyterLab, every piece of a split or a copy gets a new id and all the metadata; a merge joins
with a blank line, and keeps the type and metadata of the selected cell; a change of type keeps
both id and metadata. In VS Code and Colab, the lower piece of a split is a new, bare cell.
"""

import copy
import json
import re
import uuid

from linreg_helpers.notebook.lesson import checksum


def _new_id(notebook, source):
    ids = [one.get("id") for one in notebook["cells"]]
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{ids}{source}"))


def _made(notebook, source, cell_type, metadata):
    new = {"id": _new_id(notebook, source), "metadata": copy.deepcopy(metadata), "source": source}
    return _typed(new, cell_type)


def _typed(one, cell_type):
    one.pop("outputs", None), one.pop("execution_count", None)
    one["cell_type"] = cell_type
    if cell_type == "code":
        one |= {"execution_count": None, "outputs": []}
    return one


def position(notebook, cell_id):
    return next(at for at, one in enumerate(notebook["cells"]) if one.get("id") == cell_id)


def insert(notebook, at, source, cell_type="code"):
    notebook["cells"].insert(at, _made(notebook, source, cell_type, {}))


def duplicate(notebook, at, source=None, to=None):
    one = notebook["cells"][at]
    new = _made(notebook, source or one["source"], one["cell_type"], one["metadata"])
    new["metadata"].pop("deletable", None)
    notebook["cells"].insert(at + 1 if to is None else to, new)


def split(notebook, at, offset, editor="jupyterlab"):
    one = notebook["cells"][at]
    upper, lower = one["source"][:offset].strip("\n"), one["source"][offset:].strip("\n")
    if editor == "jupyterlab":
        parts = [
            _made(notebook, part, one["cell_type"], one["metadata"]) for part in (upper, lower)
        ]
    else:
        parts = [{**one, "source": upper}, _made(notebook, lower, one["cell_type"], {})]
    notebook["cells"][at : at + 1] = parts


def line_starts(source):
    return [newline.end() for newline in re.finditer("\n", source)]


def merge(notebook, at, count=2, selected=0, editor="jupyterlab"):
    group = notebook["cells"][at : at + count]
    kept = group[min(selected, len(group) - 1)]
    source = ("\n\n" if editor == "jupyterlab" else "\n").join(one["source"] for one in group)
    notebook["cells"][at : at + count] = [
        _made(notebook, source, kept["cell_type"], kept["metadata"])
    ]


def retype(notebook, at, cell_type):
    _typed(notebook["cells"][at], cell_type)


def delete(notebook, at):
    del notebook["cells"][at]


def move(notebook, at, to):
    notebook["cells"].insert(to, notebook["cells"].pop(at))


def cut_and_paste(notebook, at):
    one = notebook["cells"][at]
    notebook["cells"][at] = _made(notebook, one["source"], one["cell_type"], {})


def lose_metadata(notebook):
    for one in notebook["cells"]:
        one["metadata"] = {}


def lose_ids(notebook):
    notebook["nbformat_minor"] = 4
    for one in notebook["cells"]:
        one.pop("id", None)


def save_in_colab(notebook):
    notebook["nbformat_minor"] = 0
    notebook["metadata"] = {"colab": {"provenance": []}, "kernelspec": {"name": "python3"}}
    for number, one in enumerate(notebook["cells"]):
        one["metadata"]["id"] = one.pop("id", f"Xq{number:010}")
        one["source"] = re.sub(r"(?m)[ \t]+$", "", one["source"])


def change_kernel(notebook):
    notebook["metadata"]["kernelspec"] = {"name": "conda-base-py", "display_name": "base"}


def use_crlf(notebook):
    for one in notebook["cells"]:
        one["source"] = re.sub(r"\r?\n", "\r\n", one["source"])


def raise_points(notebook):
    for one in notebook["cells"]:
        if "points" in one["metadata"].get("nbgrader", {}):
            one["metadata"]["nbgrader"]["points"] = 100


def add_output(notebook, characters=1000):
    one = next((one for one in notebook["cells"] if one["cell_type"] == "code"), {})
    one["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓" + "x" * characters}]


def release_as(notebook, at, source):
    """The cell as another release of the lesson had it."""
    one = notebook["cells"][at]
    one["source"], nbgrader = source, one["metadata"]["nbgrader"]
    nbgrader["checksum"] = checksum(source, one["cell_type"], nbgrader)


def saved(notebook, encoding="utf-8", newline="\n"):
    """The file's bytes, with each source as a list of lines."""
    cells = [{**one, "source": one["source"].splitlines(True)} for one in notebook["cells"]]
    text = json.dumps({**notebook, "cells": cells}, indent=1, ensure_ascii=False)
    return text.replace("\n", newline).encode(encoding)


WHOLE_FILE = (
    lose_metadata,
    lose_ids,
    change_kernel,
    raise_points,
    add_output,
    save_in_colab,
    use_crlf,
)
_SCRATCH = ("1 + 1", "print(np.ones(3))", "", "x = 3\nx", "undefined_name", "%pwd", "print(")


def random_mix(notebook, lesson, random):
    """Damage that deletes nothing of the student's. Returns the file and the steps taken."""
    cells, steps = notebook["cells"], []
    course = {one.source for one in lesson.cells if not one.is_answer}
    prose = {one.source for one in lesson.cells if one.cell_type == "markdown"}

    def do(damage, *arguments):
        steps.append((damage.__name__, *arguments))
        damage(notebook, *arguments)

    def editor():
        return random.choice(["jupyterlab", "vscode"])

    for _ in range(random.randint(1, 12)):
        at, other = random.randrange(len(cells)), random.randrange(len(cells))
        source = cells[at]["source"]
        match random.randrange(9):
            case 0:
                do(duplicate, at, None, random.choice([None, other]))
            case 1 if source in prose and "\n" in source:
                do(split, at, random.choice(line_starts(source)), editor())
            case 2 | 3:
                do(merge, at, random.randint(2, 4), random.randrange(4), editor())
            case 4:
                do(retype, at, random.choice(["code", "markdown", "raw"]))
            case 5 if source in course and len(cells) > 1:
                do(delete, at)
            case 6:
                do(move, at, other)
            case 7:
                do(cut_and_paste, at)
            case 8:
                do(insert, at, random.choice(_SCRATCH))
    # Last, since the halves of a function mean something only while they stay together.
    functions = [
        at for at, one in enumerate(cells) if re.fullmatch(r"def .*(\n( .*)?)+", one["source"])
    ]
    if functions and random.random() < 0.5:
        at = random.choice(functions)
        do(split, at, random.choice(line_starts(cells[at]["source"])), editor())
    for damage in WHOLE_FILE:
        if random.random() < 0.25:
            do(damage)
    return saved(
        notebook, random.choice(["utf-8", "utf-8-sig"]), random.choice(["\n", "\r\n"])
    ), steps
