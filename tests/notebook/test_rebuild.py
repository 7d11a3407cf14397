"""Matching and rebuilding, with nothing run."""

import nbformat
import pytest

from linreg_helpers.notebook.matching import identify_all, match
from linreg_helpers.notebook.rebuild import rebuild
from linreg_helpers.notebook.saved import SavedCell, Unreadable, read_cells
from tests import damage
from tests.course import LESSONS, identify
from tests.damage import position as at
from tests.students import PROSE, as_bytes, cell, right, untouched, worked

LESSON = LESSONS["01_mse"]


def cells_of(notebook):
    return read_cells(as_bytes(notebook))


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("save", [damage.change_kernel, damage.save_in_colab, damage.use_crlf])
def test_an_honest_save_needs_no_repair(name, save):
    save(notebook := worked(name))
    rebuilt = rebuild(LESSONS[name], cells_of(notebook))
    assert (rebuilt.repairs, rebuilt.untraced) == ([], set())
    assert tuple(placed.course for placed in rebuilt.cells) == LESSONS[name].cells


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_with_no_labels_is_known_by_its_text(name):
    damage.lose_metadata(notebook := untouched(name))
    damage.lose_ids(notebook)
    cells = cells_of(notebook)
    assert identify_all(cells, LESSONS.values()) == [LESSONS[name]]
    pieces = match(LESSONS[name], cells)
    assert [(p.slot, p.own) for p in pieces] == [(slot, None) for slot in range(len(cells))]


def test_imports_alone_are_no_lesson_but_one_answer_is():
    assert identify([SavedCell("code", "import numpy as np")], LESSONS.values()) is None
    assert identify([SavedCell("code", right("add_bias"))], LESSONS.values()) is LESSON


def test_borrowed_functions_are_not_a_second_lesson():
    borrowed = [SavedCell("code", right(task.name)) for task in LESSON.exercises]
    cells = cells_of(worked("02_chain_rule")) + borrowed
    assert identify_all(cells, LESSONS.values()) == [LESSONS["02_chain_rule"]]


def test_a_merge_gives_back_each_answer_exactly():
    damage.merge(notebook := worked(), 0, 99)
    expected = {task.name: PROSE if task.written else right(task.name) for task in LESSON.tasks}
    assert rebuild(LESSON, cells_of(notebook)).answers == expected


def test_an_indented_scratch_line_is_not_joined_to_the_answer():
    notebook = worked()
    damage.insert(notebook, at(notebook, "mse") + 1, " print(1)")
    assert rebuild(LESSON, cells_of(notebook)).answers["mse"] == right("mse")


def test_a_quoted_question_stays_in_the_written_answer():
    answer = f"{cell(untouched(), 'l01-question')['source']}\n\n{PROSE}"
    assert rebuild(LESSON, cells_of(worked(why_squares=answer))).answers["why_squares"] == answer


@pytest.mark.parametrize("cell_id", ["l01-title", "l01-setup", "mse_test", "l01-question"])
@pytest.mark.parametrize("template", ["{}\nmy own words", "my own words\n{}", "my own words"])
def test_text_typed_into_a_locked_cell_is_kept(cell_id, template):
    edited = cell(notebook := untouched(), cell_id)
    edited["source"] = template.format(edited["source"])
    rebuilt = rebuild(LESSON, cells_of(notebook))
    assert [placed.own.source for placed in rebuilt.cells if placed.own] == ["my own words"]
    assert tuple(placed.course for placed in rebuilt.cells if placed.course) == LESSON.cells


def test_an_empty_notebook_has_no_trace_of_any_task():
    assert rebuild(LESSON, []).untraced == {task.name for task in LESSON.tasks}


def test_an_nbformat_3_notebook_holds_the_same_answers():
    old = nbformat.writes(nbformat.from_dict(worked()), version=3).encode()
    assert b'"worksheets"' in old
    assert identify_all(read_cells(old), LESSONS.values()) == [LESSON]
    assert rebuild(LESSON, read_cells(old)).answers == rebuild(LESSON, cells_of(worked())).answers


def test_a_damaged_nbformat_3_notebook_is_called_old():
    with pytest.raises(Unreadable, match="old notebook format"):
        cells_of({"nbformat": 3, "worksheets": 7})
