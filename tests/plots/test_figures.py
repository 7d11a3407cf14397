"""Every figure of every lesson, with its sliders moved, under good and bad answers.

nbval cannot do this: it passes a notebook whose slider callbacks are broken.
"""

import html
import io
import re

import numpy as np
import pytest
from matplotlib.legend import Legend
from PIL import Image

from linreg_helpers import plots
from linreg_helpers.plots import descent, output, style
from tests.course import LESSONS, blank, solved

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
def draw(show):
    """Run a cell. Returns the HTML of its still, then of each slider's ends."""

    def run(cell, namespace):
        figure = show(cell.source, namespace)
        frames = [figure.still]
        for slider in figure.sliders:
            start = slider.value
            frames += [figure.move(slider, end) for end in (slider.min, slider.max)]
            slider.value = start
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


def spoilt(change):
    def wrap(right):
        def answer(*args):
            result = right(*args)
            return tuple(map(change, result)) if isinstance(result, tuple) else change(result)

        return answer

    return wrap


BAD_ANSWERS = {
    "raised ZeroDivisionError": lambda right: lambda *args: 1 / 0,
    "did not return": lambda right: lambda *args: "text",
    "too large to draw": spoilt(lambda part: np.exp(1e4 + 0 * np.abs(part))),
    "is not right yet": spoilt(lambda part: -3e9 * np.array(part) - 1),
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


@pytest.mark.parametrize("name", ["shuffled_epoch", "weight_cloud"])
def test_a_frame_drawn_ahead_is_the_same_and_needs_no_call(name, show, monkeypatch):
    right, calls = solved("08_stochastic_descent")["sgd_epoch"], []
    namespace = {"plots": plots, "counted": lambda *args: calls.append(1) or right(*args)}

    def moved(seconds):
        monkeypatch.setattr(output, "_AHEAD_SECONDS", seconds)
        figure = show(f"plots.{name}(counted)", namespace)
        (slider,) = figure.sliders
        calls.clear()
        values = (slider.max, slider.min, slider.min + 5 * slider.step + 1e-14)
        return [figure.move(slider, value) for value in values], bool(calls)

    frames, was_called = moved(seconds=0)
    assert was_called
    assert moved(seconds=np.inf) == (frames, False)


def test_a_slider_that_moves_back_needs_no_call(show, monkeypatch):
    monkeypatch.setattr(output, "_AHEAD_SECONDS", 0)
    right, calls = solved("08_stochastic_descent")["sgd_epoch"], []
    namespace = {"plots": plots, "counted": lambda *args: calls.append(1) or right(*args)}
    figure = show("plots.weight_cloud(counted)", namespace)
    there, back = (figure.move(*figure.sliders, lr) for lr in (0.2, 0.1))
    calls.clear()
    assert figure.move(*figure.sliders, 0.2) == there != back
    assert not calls


def test_a_wrong_answer_is_not_tried_at_values_that_the_student_has_not_chosen(show):
    def wrong(w, v, grad, lr, beta):
        return w + 1 / int(beta < 0.9), v

    figure = show("plots.momentum_in_valley(wrong)", {"plots": plots, "wrong": wrong})
    assert "ZeroDivisionError" not in figure.move(*figure.sliders, 0.5)
    assert "ZeroDivisionError" in figure.move(*figure.sliders, 0.95)


def test_a_picture_keeps_its_white_and_its_colours():
    fig, (ax,) = style.panels()
    ax.plot([0, 1], color=style.ORANGE, linewidth=9)
    ax.axvspan(0, 0.5, color=style.GREY, alpha=0.15)
    fig.canvas.draw()
    drawn = np.asarray(fig.canvas.buffer_rgba())[..., :3].astype(int)
    shown = np.asarray(Image.open(io.BytesIO(output._png(fig))).convert("RGB"))
    assert (shown[(drawn == 255).all(axis=2)] == 255).all()
    assert np.abs(shown - drawn).max() < 16
    assert np.abs(shown - drawn).mean() < 1


def test_no_caption_shows_a_negative_zero(show):
    figure = show("plots.rate_slider(max_learning_rate)", solved("04_learning_rate"))
    assert "by −1.01 in the narrow direction, and by 0.00 in" in figure.move(*figure.sliders, 1.01)
    caption = output._caption_html("-0, -0.00. -0.001, -0.5, 1e-05, 3-0 and -10.0")
    assert caption == "0, 0.00. −0.001, −0.5, 1e-05, 3-0 and −10.0"


def test_the_condition_number_can_be_brought_down_to_one(show):
    figure = show("plots.valley_shape(condition_number)", solved("04_learning_rate"))
    subtract, divide = figure.sliders
    assert "κ = 1.0." not in figure.move(subtract, 201)
    assert "κ = 1.0." in figure.move(divide, 14)


def test_the_stopping_rules_lines_stay_clear_of_its_legend(monkeypatch):
    figures = []
    monkeypatch.setattr(descent, "live", lambda fig, *rest: figures.append(fig))
    plots.stopping_rule(solved("03_gradient_descent")["steps_until_converged"])
    (fig,) = figures
    fig.canvas.draw()
    (legend,) = fig.findobj(Legend)
    assert not legend.get_window_extent().overlaps(fig.axes[0].get_window_extent())
