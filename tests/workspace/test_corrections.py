import json
import shutil

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_helpers.notebook.lesson import parse_lesson
from linreg_helpers.notebook.saved import read_cells
from linreg_helpers.workspace.corrections import carry_over
from linreg_helpers.workspace.start import start_workspace
from tests import damage
from tests.course import LESSONS
from tests.students import add_cell, as_bytes, cell, right, untouched, worked, write_files, wrong
from tests.workspace.releases import installed, reworded, visible_files, without

OWN, FIRST, SECOND = "01_mse.ipynb", "01_mse_corrected_01.ipynb", "01_mse_corrected_02.ipynb"


@pytest.fixture
def start(tmp_path, home):
    def start(notebook, date=None):
        with installed(tmp_path / "course", {"01_mse": notebook}, date):
            return "\n".join(start_workspace(home))

    return start


def load(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return notebook


def answer(path, source):
    notebook = load(path)
    cell(notebook, "mse")["source"] = source
    nbformat.write(notebook, path)


def test_the_corrected_copy_has_the_new_text_and_the_students_work(start, home):
    start(untouched())
    mine = add_cell(worked(), "![sketch](attachment:a.png)", "mse_test", "markdown")
    note = next(one for one in mine["cells"] if one["id"].startswith("new-"))
    note["attachments"] = {"a.png": {"image/png": "AAAA"}}
    write_files(home, {OWN: mine})

    printed = start(reworded("A new sentence."))

    assert (home / OWN).read_bytes() == as_bytes(mine)
    corrected = load(home / FIRST)
    expected = [one["source"] for one in reworded("A new sentence.", mine)["cells"]]
    assert [one.source for one in corrected.cells] == expected
    assert [one.metadata for one in corrected.cells] == [one["metadata"] for one in mine["cells"]]
    assert corrected.cells[mine["cells"].index(note)].attachments == note["attachments"]
    assert f"Go on in {FIRST}" in printed
    assert printed.count("changed in") == 1
    assert FIRST.removesuffix(".ipynb") > OWN.removesuffix(".ipynb")


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (without("mse"), untouched(), "mse is new."),
        (untouched(), without("mse"), "mse is no longer asked for."),
        (untouched(), reworded("    # flat", cell_id="mse"), "mse has a new starting point."),
        (untouched(), reworded("# more", cell_id="mse_test"), "mse has a new check."),
        (untouched(), reworded("## Errata\nNone."), 'changed in "Errata"'),
    ],
)
def test_what_changed_is_said(start, before, after, said):
    start(before)
    assert said in start(after)


def test_a_correction_is_made_once_even_if_its_copy_is_deleted(start, home):
    start(untouched())
    start(reworded("One."))
    files = visible_files(home)
    assert set(files) == {OWN, FIRST}
    assert "nothing was added" in start(reworded("One."))
    assert visible_files(home) == files
    (home / FIRST).unlink()
    assert "nothing was added" in start(reworded("One."))


def test_a_deleted_original_does_not_come_back_beside_its_correction(start, home):
    start(untouched())
    start(reworded("One."))
    (home / OWN).unlink()
    assert "nothing was added" in start(reworded("One."))


def test_a_change_that_no_student_could_see_is_no_correction(start):
    start(untouched())
    assert "nothing was added" in start(json.dumps(untouched(), indent=4).encode())


@pytest.mark.parametrize(
    ("edited", "source"), [([], FIRST), ([FIRST], FIRST), ([OWN], OWN), ([OWN, FIRST], FIRST)]
)
def test_a_second_correction_takes_the_work_from_where_it_went_on(start, home, edited, source):
    start(untouched())
    answer(home / OWN, wrong("mse"))
    start(reworded("One."))
    for number, name in enumerate(edited):
        answer(home / name, right("mse", number))

    printed = start(reworded("Two."))

    second = load(home / SECOND)
    assert cell(second, "mse").source == cell(load(home / source), "mse").source
    assert second.cells[-3].source == reworded("Two.")["cells"][-3]["source"]
    assert len(second.cells) == len(untouched()["cells"])
    assert f"copied in from {source}" in printed
    assert (f"{OWN} also holds work" in printed) == (len(edited) == 2)


def test_a_stray_edit_in_the_original_does_not_displace_later_work(start, home):
    start(untouched())
    start(reworded("One."))
    write_files(home, {FIRST: reworded("One.", worked())})
    start(reworded("Two."))
    answer(home / OWN, wrong("mse"))
    printed = start(reworded("Three."))
    assert f"copied in from {SECOND}" in printed
    assert f"{OWN} also holds work" in printed


def test_a_scratch_notebook_is_not_taken_for_the_lesson(start, home):
    write_files(home, {"Untitled.ipynb": {"cells": [{"source": right("mse")}]}})
    start(untouched())
    start(reworded("One."))
    assert set(visible_files(home)) == {"Untitled.ipynb", OWN, FIRST}


@pytest.mark.parametrize("dates", [(None, None), ("2026-09-01", "2026-09-08")])
def test_an_older_handout_does_not_undo_a_correction(start, home, dates):
    start(untouched(), dates[0])
    start(reworded("One."), dates[1])
    assert "newer version of 01_mse" in start(untouched(), dates[0])
    assert "nothing was added" in start(reworded("One."), dates[1])
    assert set(visible_files(home)) == {OWN, FIRST}


def test_an_older_handout_that_was_never_started_is_known_by_its_date(start, home):
    start(reworded("One."), "2026-09-08")
    (home / OWN).unlink()
    assert "newer version of 01_mse" in start(untouched(), "2026-09-01")
    assert visible_files(home) == {OWN: as_bytes(reworded("One."))}


def test_a_later_handout_may_take_a_correction_back(start):
    start(untouched(), "2026-09-01")
    start(reworded("One."), "2026-09-08")
    assert f"Go on in {SECOND}" in start(untouched(), "2026-09-15")


@pytest.mark.parametrize("started_in_between", [False, True])
def test_renamed_work_is_found_by_its_content(start, home, started_in_between):
    start(untouched())
    answer(home / OWN, right("mse"))
    (home / OWN).rename(home / "Zoë's [1].ipynb")
    if started_in_between:
        start(untouched())
    assert "copied in from Zoë's [1].ipynb" in start(reworded("One."))
    assert cell(load(home / "Zoë's [1]_corrected_01.ipynb"), "mse").source == right("mse")


def test_an_unreadable_file_is_named_and_left_alone(start, home):
    start(untouched())
    damaged = as_bytes(worked())[:5000]
    write_files(home, {OWN: damaged})
    assert f"{OWN} is cut short or damaged" in start(reworded("One."))
    assert visible_files(home) == {OWN: damaged, FIRST: as_bytes(reworded("One."))}


def test_a_workspace_that_lost_its_hidden_folder_is_still_corrected(start, home):
    start(untouched())
    answer(home / OWN, right("mse"))
    shutil.rmtree(home / ".linreg")
    assert f"Go on in {FIRST}" in start(reworded("One."))
    assert cell(load(home / FIRST), "mse").source == right("mse")
    shutil.rmtree(home / ".linreg")
    assert "nothing was added" in start(reworded("One."))


def test_old_text_that_lost_its_labels_is_not_taken_for_the_students(start, home):
    old = untouched()
    old["cells"][-3]["source"] = "A slip."
    start(old)
    for number, one in enumerate(old["cells"]):
        one |= {"id": f"pasted-{number}", "metadata": {}}
    write_files(home, {OWN: add_cell(old, "mine = 1", "pasted-1")})
    start(untouched())
    sources = [one.source for one in load(home / FIRST).cells]
    assert "mine = 1" in sources
    assert "A slip." not in sources


EXERCISES = [task.name for task in LESSONS["01_mse"].exercises]
places = st.integers(0, 999)
edits = st.tuples(
    st.sampled_from(["add", "answer", "append", "copy", "move", "delete", "unlabel", "retype"]),
    places,
    places,
    st.sampled_from(["code", "markdown", "raw"]),
    st.sampled_from(["{}", "    {}", "# {} é", "def mse(y_hat, y):\n    return {}", "a\n\n{}\n"]),
)


def edit(cells, marker, action, at, to, kind, form):
    text, one = form.format(marker), cells[at % len(cells)]
    if action == "add":
        new = {"id": marker, "cell_type": kind, "metadata": {}, "source": text}
        cells.insert(to % (len(cells) + 1), new)
    elif action == "answer":
        answers = [c for c in cells if c["metadata"].get("nbgrader", {}).get("solution")] or cells
        answers[at % len(answers)]["source"] = text
    elif action == "append":
        one["source"] += f"\n{text}"
    elif action == "copy":
        cells.insert(to % len(cells), {**one, "id": marker, "source": text})
    elif action == "move":
        cells.insert(to % len(cells), cells.pop(at % len(cells)))
    elif action == "delete":
        del cells[at % len(cells)]
    elif action == "unlabel":
        one |= {"id": marker, "metadata": {}}
    else:
        one["cell_type"] = kind


@settings(max_examples=150)
@given(st.lists(edits, min_size=1, max_size=15), st.sampled_from(EXERCISES), places)
def test_a_correction_loses_nothing_that_the_student_wrote(steps, exercise, place):
    mine = untouched()
    for number, step in enumerate(steps):
        edit(mine["cells"], f"mine_{number}_", *step)
    given_lines = {line for one in untouched()["cells"] for line in one["source"].split("\n")}
    written = {line for one in mine["cells"] for line in one["source"].split("\n")} - given_lines

    before, content = parse_lesson("01_mse", as_bytes(untouched())), as_bytes(mine)
    fewer = without(exercise)
    changed = fewer["cells"][place % len(fewer["cells"])]["id"]
    for release in (reworded("# Corrected.", fewer, changed), untouched()):
        lesson = parse_lesson("01_mse", as_bytes(release))
        before, content = lesson, carry_over(lesson, read_cells(content), before)
        cells = json.loads(content)["cells"]
        assert written <= {line for one in cells for line in one["source"].split("\n")}
        ids = [one["id"] for one in cells]
        assert len(set(ids)) == len(ids)
        assert [id for id in ids if not id.startswith("own-")] == [c.id for c in lesson.cells]


def test_unlabelled_text_of_an_unrecorded_release_is_dropped_and_the_note_below_it_stays_put():
    notebook = reworded("An old sentence that no release has recorded.", cell_id="l01-squares")
    before = parse_lesson("01_mse", as_bytes(notebook))
    add_cell(notebook, "My own note.", "l01-squares", "markdown")
    damage.lose_metadata(notebook)
    damage.lose_ids(notebook)
    new = read_cells(carry_over(LESSONS["01_mse"], read_cells(as_bytes(notebook)), before))

    expected = [one.source for one in LESSONS["01_mse"].cells]
    expected.insert(damage.position(untouched(), "l01-squares") + 1, "My own note.")
    assert [one.source for one in new] == expected
