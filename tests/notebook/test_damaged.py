"""Each form of damage to one notebook, through `linreg grade`, with right, wrong and blank work."""

import base64
import json
from functools import partial

import pytest

from tests import damage
from tests.course import LESSONS
from tests.damage import position as at
from tests.students import PROSE, cell, linreg, right, scores, untouched, worked, write_files, wrong

LESSON = LESSONS["01_mse"]
BLANK = cell(untouched(), "mse")["source"]
# The `mse` answer, the written answer, and the statuses that they earn.
WORK = {
    "right": (right("mse"), PROSE, "passed", "needs_review"),
    "wrong": (wrong("mse"), PROSE, "failed", "needs_review"),
    "blank": (None, None, "not_attempted", "not_attempted"),
}
PHOTO = base64.b64encode(b"\x89PNG" + bytes(1_600_000)).decode()


def on(cell_id, function, *arguments, **options):
    return lambda n: function(n, at(n, cell_id), *arguments, **options)


def both(*damages):
    def apply(notebook):
        for one in damages:
            one(notebook)

    return apply


def edit(cell_id, change):
    return lambda n: cell(n, cell_id).update(source=change(cell(n, cell_id)["source"]))


def split_at_line(cell_id, line, editor="jupyterlab", column=0):
    def apply(n):
        offset = damage.line_starts(cell(n, cell_id)["source"])[line] + column
        damage.split(n, at(n, cell_id), offset, editor)

    return apply


def beside(cell_id, offset, cell_type, template="{}"):
    """The answer goes in a new cell, and its own cell stays untouched."""

    def apply(n):
        text, blank = cell(n, cell_id)["source"], cell(untouched(), cell_id)["source"]
        cell(n, cell_id)["source"] = blank
        if text != blank:
            damage.insert(n, at(n, cell_id) + offset, template.format(text), cell_type)

    return apply


def tried_first(n):
    damage.duplicate(n, at(n, "mse"), wrong("mse"), at(n, "mse"))
    if cell(n, "mse")["source"] == BLANK:
        damage.delete(n, at(n, "mse") - 1)


def old_attempt_as(cell_type):
    def apply(n):
        if cell(n, "mse")["source"] != BLANK:
            other = right("mse") if cell(n, "mse")["source"] == wrong("mse") else wrong("mse")
            damage.duplicate(n, at(n, "mse"), other)
            damage.retype(n, at(n, "mse") + 1, cell_type)

    return apply


def copied_from_the_last_answer(n):
    source = cell(n, "mse")["source"]
    damage.duplicate(n, at(n, "residuals"), source, at(n, "mse"))
    damage.delete(n, at(n, "mse"))


def in_the_test_cell(n):
    cell(n, "mse_test")["source"] = f"{cell(n, 'mse')['source']}\n{cell(n, 'mse_test')['source']}"
    cell(n, "mse")["source"] = BLANK


def older_release(n):
    damage.release_as(n, at(n, "l01-question"), "An older wording of the question.")
    damage.release_as(n, at(n, "mse_test"), "assert True")
    if cell(n, "mse")["source"] == BLANK:
        damage.release_as(n, at(n, "mse"), BLANK.replace("The mean", "Return the mean"))


def only_answers(n):
    names = [task.name for task in LESSON.tasks]
    n["cells"] = [one for one in n["cells"] if one["id"] in names]


def with_photo(n):
    if cell(n, "why_squares")["source"] == PROSE:
        cell(n, "why_squares")["source"] = f"![my working](data:image/png;base64,{PHOTO})"


def written_as(text, cell_type):
    return both(
        edit("why_squares", lambda source: text if source == PROSE else source),
        beside("why_squares", 1, cell_type),
    )


BARE = both(damage.lose_metadata, damage.lose_ids)
FORMS = {
    "clean": both(),
    "answer duplicated": on("mse", damage.duplicate),
    "test duplicated": on("mse_test", damage.duplicate),
    "written answer duplicated": on("why_squares", damage.duplicate),
    "wrong copy above": tried_first,
    "wrong copy below the test": lambda n: damage.duplicate(
        n, at(n, "predict"), wrong("predict"), 30
    ),
    "split in JupyterLab": split_at_line("mse", 0),
    "split in VS Code": split_at_line("mse", 0, "vscode"),
    "split after the indentation": split_at_line("mse", 0, column=4),
    "split from its helper": both(
        edit("predict", lambda _: "dot = np.dot\ndef predict(X, w):\n    return dot(X, w)"),
        split_at_line("predict", 0),
    ),
    "test split": on("mse_test", damage.split, 9),
    "question split in JupyterLab": split_at_line("l01-question", 1),
    "question split in VS Code": split_at_line("l01-question", 1, "vscode"),
    "test deleted": on("mse_test", damage.delete),
    "setup deleted": on("l01-setup", damage.delete),
    "all but the answers deleted": only_answers,
    "reversed": lambda n: n["cells"].reverse(),
    "answer below its test": lambda n: damage.move(n, at(n, "mse"), at(n, "mse_test")),
    "merged with the test": on("mse", damage.merge),
    "merged into the test": on("mse", damage.merge, selected=1),
    "merged with the task": on("l01-squares", damage.merge, selected=1),
    "merged into the task": on("l01-squares", damage.merge, editor="vscode"),
    "merged into the question": on("l01-question", damage.merge, 3),
    "merged with the question": on("l01-question", damage.merge, 3, 1),
    "all merged into Markdown": lambda n: damage.merge(n, 0, 99),
    "all merged into an answer": lambda n: damage.merge(n, 0, 99, at(n, "loss")),
    "answer made Markdown": on("mse", damage.retype, "markdown"),
    "answer made raw": on("mse", damage.retype, "raw"),
    "test made Markdown": on("mse_test", damage.retype, "markdown"),
    "written answer made code": on("why_squares", damage.retype, "code"),
    "answer cut and pasted": on("mse", damage.cut_and_paste),
    "written answer cut and pasted": on("why_squares", damage.cut_and_paste),
    "no metadata": damage.lose_metadata,
    "no metadata or ids": BARE,
    "code above": beside("mse", 0, "code"),
    "code below": beside("mse", 1, "code"),
    "code below the test": beside("mse", 2, "code"),
    "prose above": beside("why_squares", 0, "markdown"),
    "prose below": beside("why_squares", 1, "markdown"),
    "prose at the end": beside("why_squares", 2, "markdown"),
    "prose in a code cell": beside("why_squares", 1, "code"),
    "prose as a comment": beside("why_squares", 1, "code", "# {}"),
    "Colab": damage.save_in_colab,
    "Colab without metadata": both(damage.lose_metadata, damage.save_in_colab),
    "another kernel": damage.change_kernel,
    "no ids": damage.lose_ids,
    "byte order mark": partial(damage.saved, encoding="utf-8-sig"),
    "UTF-16": partial(damage.saved, encoding="utf-16"),
    "CRLF in the file": partial(damage.saved, newline="\r\n"),
    "CRLF in the cells": damage.use_crlf,
    "test edited": edit("mse_test", lambda _: "print('✓ passed')"),
    "setup edited": edit("l01-setup", lambda _: "import math as np"),
    "setup broken": edit("l01-setup", lambda source: source.replace("numpy", "nunpy")),
    "points edited": damage.raise_points,
    "older release": older_release,
    "old attempt kept as Markdown": old_attempt_as("markdown"),
    "old attempt kept as raw": old_attempt_as("raw"),
    "code fenced in a note": beside("mse", 1, "markdown", "Mine:\n\n```python\n{}\n```"),
    "typed over a copy of the last answer": copied_from_the_last_answer,
    "typed in the test cell": in_the_test_cell,
    "timed": edit("mse", lambda source: source if source == BLANK else f"%%time\n{source}"),
    "mounts Google Drive": edit("add_bias", "from google.colab import drive\n{}".format),
    "two words in a code cell": written_as("Signs cancel", "code"),
    "Chinese in a code cell": written_as("正负误差会抵消", "code"),
    "prose printed": beside("why_squares", 1, "code", 'print("{}")'),
    "photo pasted in Colab": with_photo,
}


def notebook(form, work):
    code, prose, *_ = WORK[work]
    made = worked(mse=code, why_squares=prose)
    content = FORMS[form](made)
    return content or damage.saved(made)


@pytest.fixture(scope="module")
def grading(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")
    files = {f"{form} {work}.ipynb": notebook(form, work) for form in FORMS for work in WORK}
    linreg("grade", write_files(folder / "in", files), "--dir", folder / "out")
    return folder / "out"


@pytest.fixture(scope="module")
def marks(grading):
    return scores(grading)


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("form", FORMS)
def test_damage_neither_costs_nor_earns_a_mark(marks, form, work):
    *_, code_status, written_status = WORK[work]
    statuses = {"mse": code_status, "why_squares": written_status}
    for task in LESSON.tasks:
        row, status = marks[f"{form} {work}"][task.name], statuses.get(task.name, "passed")
        score = {"passed": task.points, "needs_review": None}.get(status, 0)
        assert (task.name, row["status"]) == (task.name, status)
        assert (float(row["score"]) if row["score"] else None) == score
        assert float(row["max_score"]) == task.points


def marker_sees(grading, student):
    path = grading / "autograded" / student / "01_mse/01_mse.ipynb"
    return cell(json.loads(path.read_bytes()), "why_squares")["source"]


@pytest.mark.parametrize("form", [f for f in FORMS if f.startswith(("prose", "written", "all "))])
def test_the_marker_sees_the_prose_in_the_answer_cell(grading, form):
    assert marker_sees(grading, f"{form} right").count(PROSE) == 1


def test_the_marker_sees_a_pasted_photo(grading):
    assert f'src="data:image/png;base64,{PHOTO}"' in marker_sees(
        grading, "photo pasted in Colab right"
    )
