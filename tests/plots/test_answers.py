"""What a figure says about an answer that is mended, endless or interrupted."""

import sys
import threading
from functools import cache

import pytest

from linreg_helpers import timeout
from tests.course import run_cell, solved

FIGURE = "plots.line_by_eye(predict)"
RIGHT = "def predict(X, w):\n    return X @ w"
# Right until the bias slider reaches its low end.
LATER = "def predict(X, w):\n    while w[0] == -8000:\n        {}\n    return X @ w"


def lesson_with(source):
    run_cell(source, namespace := solved("01_mse"))
    return namespace


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(timeout, "SECONDS", 0.5)


def test_an_answer_that_fails_its_check_is_noted_though_it_draws_the_right_line(show):
    namespace = lesson_with("def predict(X, w):\n    return w[0] + w[1] * X[:, 1]")
    assert "<code>predict</code> is not right yet" in show(FIGURE, namespace).still


@pytest.mark.parametrize(
    ("wrong", "mended", "name"),
    [
        ("def predict(X, w):\n    return X @ w + 1", RIGHT, "predict"),
        (
            "def row(x, w):\n    return x[0]\ndef predict(X, w):\n"
            "    return np.array([row(x, w) for x in X])",
            "def row(x, w):\n    return x @ w",
            "row",
        ),
    ],
)
def test_a_slider_tells_of_a_mended_function_and_stops_complaining(show, wrong, mended, name):
    figure = show(FIGURE, namespace := lesson_with(wrong))
    assert "is not right yet" in figure.still
    run_cell(mended, namespace)
    frame = figure.move(figure.sliders[0], 0)
    assert f"You have changed <code>{name}</code>" in frame
    assert "is not right yet" not in frame
    assert "linreg-note" not in show(FIGURE, namespace).still


def test_running_the_same_definition_again_is_no_change(show):
    figure = show(FIGURE, namespace := lesson_with(RIGHT))
    run_cell(RIGHT, namespace)
    assert "linreg-note" not in figure.move(figure.sliders[0], 0)


def test_an_interrupted_figure_ends_in_two_lines(show):
    with pytest.raises(KeyboardInterrupt) as caught:
        show(FIGURE, lesson_with("def predict(X, w):\n    raise KeyboardInterrupt"))
    assert caught.value._render_traceback_() == [
        "predict was stopped before it ended.\nLook for a loop whose condition never becomes false."
    ]


def test_an_interrupted_slider_leaves_a_note(show):
    figure = show(FIGURE, lesson_with(LATER.format("raise KeyboardInterrupt")))
    assert "was stopped before it ended" in figure.move(figure.sliders[0], -8000)


def test_an_endless_answer_is_stopped_on_a_subshells_thread(show, short_limit):
    figure = show(FIGURE, lesson_with(LATER.format("pass")))
    subshell = threading.Thread(target=figure.move, args=(figure.sliders[0], -8000), daemon=True)
    subshell.start()
    subshell.join(60)
    assert "passes its check, but on this figure's data it never ended" in figure.picture.value


def test_an_endless_answer_is_stopped_where_no_thread_can_start(show, short_limit, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(timeout, "_timer", cache(timeout._timer.__wrapped__))
    tracer = sys.gettrace()
    figure = show(FIGURE, lesson_with(LATER.format("pass")))
    assert "linreg-note" not in figure.move(figure.sliders[0], 0)
    assert "never ended" in figure.move(figure.sliders[0], -8000)
    assert sys.gettrace() is tracer


def test_an_endless_wiring_is_stopped_though_the_stages_that_it_calls_end(show, short_limit):
    namespace = solved("07_capstone")
    model = namespace["held_out_score"]

    def wiring(table, y, split, *stages):
        while y[0] == namespace["mass"][0]:
            split(y)
        return model(table, y, split, *stages)

    figure = show(
        "plots.compare_features({'all': measurements}, wiring, split_rows, design_matrix, "
        "fit_by_descent, r_squared)",
        {**namespace, "wiring": wiring},
    )
    assert figure.still.count("never ended") == 1
    assert "<code>held_out_score</code>" in figure.still
