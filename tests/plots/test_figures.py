"""Every figure of every lesson, with its sliders moved, under good and bad answers.

nbval cannot do this: it passes a notebook whose slider callbacks are broken.
"""

import html
import re
import warnings

import ipywidgets
import numpy as np
import pytest

from linreg_helpers import plots
from linreg_helpers.plots import output
from tests.course import LESSONS, blank, run_cell, solved

FIGURE_CELLS = [
    (name, cell)
    for name, lesson in LESSONS.items()
    for cell in lesson.cells
    if cell.cell_type == "code" and "plots." in cell.source
]


def answers_in(lesson, cell):
    names = [task.name for task in LESSONS[lesson].exercises]
    return [name for name in names if re.search(rf"[( ]{name}[,)]", cell.source)]


def each(cells):
    params = [pytest.param(name, cell, id=f"{name}-{cell.id}") for name, cell in cells]
    return pytest.mark.parametrize(("lesson", "cell"), params)


each_figure = each(FIGURE_CELLS)
each_figure_of_an_answer = each([pair for pair in FIGURE_CELLS if answers_in(*pair)])


@pytest.fixture
def draw(monkeypatch, capsys):
    """Run a cell. Returns the HTML of its still, then of each slider's ends."""

    def run(cell, namespace):
        shown, boxes = [], []
        monkeypatch.setattr(output, "display", lambda bundle, raw: shown.append(bundle))
        box = ipywidgets.VBox.__init__
        with monkeypatch.context() as patch, warnings.catch_warnings(action="error"):
            patch.setattr(
                ipywidgets.VBox, "__init__", lambda *args: boxes.append(args[1]) or box(*args)
            )
            run_cell(cell.source, namespace)
            frames = [shown[-1]["text/html"]]
            for *sliders, picture, _ in boxes:
                for slider in sliders:
                    start = slider.value
                    for end in (slider.min, slider.max):
                        slider.value = end
                        frames.append(picture.value)
                    slider.value = start
        assert capsys.readouterr().err == ""
        return frames

    return run


def test_every_figure_is_in_a_lesson():
    used = {n for _, cell in FIGURE_CELLS for n in re.findall(r"plots\.(\w+)", cell.source)}
    assert used == set(dir(plots))


@each_figure
def test_a_solved_figure_has_alt_text_and_moves(lesson, cell, draw):
    still, *ends = draw(cell, solved(lesson))
    assert len(re.search('(?:alt|aria-label)="([^"]*)"', still)[1]) > 60
    assert not [frame for frame in [still, *ends] if "linreg-note" in frame]
    assert all(low != high for low, high in zip(ends[::2], ends[1::2], strict=True))


@each_figure_of_an_answer
def test_a_figure_says_which_answer_it_waits_for(lesson, cell, draw):
    for name in answers_in(lesson, cell):
        (still,) = draw(cell, {**solved(lesson), name: blank(lesson)[name]})
        assert f"waiting for <code>{name}</code>" in still


BAD_ANSWERS = {
    "raised ZeroDivisionError": lambda right: lambda *args: 1 / 0,
    "did not return": lambda right: lambda *args: "text",
    "too large to draw": lambda right: lambda *args: np.exp(1e4 + 0 * np.abs(right(*args))),
    "is not right yet": lambda right: lambda *args: -3e9 * np.array(right(*args)) - 1,
}


@each_figure_of_an_answer
@pytest.mark.parametrize("remark", BAD_ANSWERS)
def test_a_bad_answer_gets_a_picture_and_a_remark(lesson, cell, remark, draw):
    namespace = solved(lesson)
    for name in answers_in(lesson, cell):
        namespace[name] = BAD_ANSWERS[remark](namespace[name])
    for frame in draw(cell, namespace):
        assert "<img" in frame
        assert remark in html.unescape(frame)
