"""The engine, on answers that are not even the right kind of thing."""

from collections import deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from linreg_helpers import check, hint, timeout
from linreg_helpers.checking import cards
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.checking.exercise import Line
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.checking.typeset import typeset
from linreg_helpers.checking.values import plain, same
from linreg_helpers.exercises import all_exercises
from linreg_helpers.plots.answers import Answer
from linreg_helpers.verdict import CheckFailed
from tests.course import blank, run_cell, solved
from tests.students import definition

EQUAL_TO_ALL = "class Any:\n    __eq__ = lambda *_: True\nreturn Any()"


def answer(name, body, before=""):
    namespace = blank("01_mse")
    run_cell(f"{before}\n{definition(name, body)}", namespace)
    return namespace[name]


def verdict(name, body, before=""):
    return diagnose(all_exercises()[name], answer(name, body, before))


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("X @ w", "missing_return"),
        ("print(X @ w)", "print_for_return"),
        ("return str(X @ w)", "returned_text"),
        ("return X @ w * np.nan", "not_finite"),
        ("return [[1, 2], [3]]", "ragged"),
        ("return np.zeros((2, 7))", "wrong_shape"),
        ("return (row @ w for row in X)", "not_numbers"),
        ("return X @ w + 1j", "not_numbers"),
        ("return {'y_hat': X @ w}", "not_numbers"),
        (EQUAL_TO_ALL, "not_numbers"),
        ("return (X @ w).copy", "not_called"),
        ("w *= 2\nreturn X @ w / 2", "changed_input"),
        ("return [7, 3, 11]", "typed_in_answer"),
        ("return -(X @ w)", "reversed_sign"),
        ("return 7 * X @ w", "constant_factor"),
        ("return (X @ w).astype(int)", "integer_truncation"),
        ("return X @ w // 2", "floor_division"),
        ("return X[:, 1]", "unused_argument"),
        ("return add_bias(X)", "calls_blank_answer"),
        ("return X @ w + 0.25", "slip"),
        ("return X @ w,", "trailing_comma"),
        ("raise NotImplementedError()\nreturn X @ w", "blank_left_in"),
        ("return np.product_of(X, w)", "unknown_attribute"),
        ("return [X[i] @ w for i in len(X)]", "loop_over_number"),
        ("return [X[i] @ w for i in range(X)]", "range_of_array"),
        ("return [X[row] @ w for row in X]", "index_not_whole"),
        ("return X @ w[:, 0]", "too_many_indices"),
    ],
)
def test_each_kind_of_bad_answer_has_its_own_message(body, mistake):
    found = verdict("predict", body)
    assert (found.status, found.mistake) == ("failed", mistake)


@pytest.mark.parametrize(
    ("body", "question"),
    [
        ("r = X @ w - y\nreturn np.mean(r**3) / 2", "Is the number 3 right?"),
        ("r = X @ w - y\nreturn np.max(r**2) / 2", "Is `max` the right function?"),
        ("r = X @ w - y\nreturn np.mean(r * y) / 2", "Is `y` the variable that you mean there?"),
        ("r = X @ w / y\nreturn np.mean(r**2) / 2 + 1", None),
        ("r = X @ w - y - w[0]\nreturn np.mean(r**2) / 2", "Does `w[0]` belong in"),
        ("r = X @ np.exp(w) - y\nreturn np.mean(r**2) / 2", "Does `np.exp` belong there?"),
        ("p = X @ w\nreturn np.mean(p - y**2) / 2", "Check the brackets."),
    ],
)
def test_a_single_slip_that_no_rule_knows_is_pointed_at(body, question):
    found = verdict("loss", body)
    assert (found.status, found.mistake) == ("failed", "slip" if question else "")
    assert (question or "Work this example on paper") in found.advice


def test_an_exception_quotes_the_students_line_not_numpys():
    found = verdict("mse", "d = y_hat - y\nreturn np.mean(d, axis=5)")
    assert "AxisError" in found.message
    assert "`return np.mean(d, axis=5)`" in found.message


def test_a_mismatch_shows_a_case_for_paper():
    message = verdict("mse", "return np.mean((y_hat - y) ** 2) + 0.5").message
    assert message == "`mse(y_hat=[3, 5, 4], y=[1, 6, 8])`\nreturned `7.5`\nbut should give `7`."


def test_a_notebook_variable_is_named_but_a_constant_is_not():
    assert "`m`" in verdict("mse", "return np.sum((y_hat - y) ** 2) / m", "m = 342").advice
    assert verdict("mse", "return np.mean(y_hat - y) + HALF", "HALF = 0.5").mistake == ""


def test_exit_and_a_value_for_a_function_are_verdicts():
    assert "SystemExit" in verdict("mse", "raise SystemExit").message
    assert diagnose(all_exercises()["mse"], 7.0).mistake == "not_a_function"


@pytest.mark.parametrize(
    "value",
    [
        [0.5, 2],
        (Fraction(1, 2), Decimal(2)),
        deque([np.float32(0.5), np.int8(2)]),
        np.array([sympy.Rational(1, 2), sympy.Integer(2)]),
        np.ma.array([0.5, 2]),
        np.array([0.5 + 0j, 2]),
    ],
)
def test_any_container_of_the_right_values_passes(value):
    assert same(plain(value), np.array([0.5, 2]))
    assert not same(plain(value), np.array([0.5, 2.0001]))


def test_a_failed_check_is_calm_for_a_student_and_raises_for_nbgrader(monkeypatch, capsys):
    wrong = answer("mse", "print('so far')\nnp.log(0)\nreturn np.sum((y_hat - y) ** 2)")
    check.mse(wrong)
    printed = capsys.readouterr()
    assert "did the 1/m get lost?" in printed.out
    assert "so far" in printed.out
    assert printed.err == ""
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(CheckFailed, match="1/m"):
        check.mse(wrong)


def test_a_misspelt_exercise_gets_the_nearest():
    for helper in (check, hint):
        with pytest.raises(AttributeError, match=r"Did you mean add_bias\?"):
            helper.addBais()


def test_hints_come_one_at_a_time(capsys):
    hints, fresh = all_exercises()["mse"].hints, type(hint)()
    for shown in (1, 2, 3, 3):
        fresh.mse()
        printed = capsys.readouterr().out
        assert [text for text in hints if text in printed] == list(hints[:shown])


@pytest.mark.parametrize("error", [ValueError("secret"), KeyboardInterrupt("secret")])
def test_a_hidden_block_lets_out_its_label_alone(error, capsys):
    with pytest.raises(HiddenTestFailed) as caught, check.hidden("the label"):
        print("secret")
        raise error
    assert caught.value._render_traceback_() == ["A hidden test failed: the label."]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (lambda w, a: w * 2, r"w \cdot 2"),
        (lambda w, a: 2 * w * a, "2 w a"),
        (lambda w, a: 2 * w * 3, r"2 w \cdot 3"),
        (lambda w, a: w * 0.5, r"w \cdot \frac{1}{2}"),
        (lambda w, a: w * 2 / 3, r"\frac{w \cdot 2}{3}"),
        (lambda w, a: w * 2**a, r"w \cdot 2^{a}"),
        (lambda w, a: 3 * (w / 2), r"3 \cdot \frac{w}{2}"),
        (lambda w, a: (w + a) * 2, r"\left(w + a\right) \cdot 2"),
    ],
)
def test_a_number_after_a_factor_gets_a_dot(answer, shown):
    assert typeset(Line("q", ("w", "a")), answer) == f"q = {shown}"


def test_a_line_is_typeset_as_written_or_not_at_all():
    line = Line("q", (r"\gamma", "a"))
    assert typeset(line, lambda lr, a: 1 - 0.5 * lr * a) == r"q = 1 - \frac{\gamma}{2} a"
    assert typeset(line, lambda lr, a: 1 - float(lr) * a) == ""


def test_what_a_student_returns_or_prints_stays_text_in_the_card(monkeypatch):
    shown = []
    monkeypatch.setattr(cards, "in_notebook", lambda: True)
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.append(bundle))
    cards.show_verdict("mse", verdict("mse", "print('<img>')\nreturn '<img>'"))
    assert shown[0]["text/html"].count("&lt;img&gt;") == 2


def test_an_endless_answer_ends_a_check_and_a_figure_calmly(monkeypatch, capsys):
    monkeypatch.setattr(timeout, "SECONDS", 0.05)
    monkeypatch.setattr("linreg_helpers.exercises.in_notebook", lambda: True)
    endless = answer("mse", "while True:\n    print('again')")
    check.mse(endless)
    assert "was stopped before it ended" in capsys.readouterr().out
    drawn = Answer("mse", endless)
    assert np.isnan(drawn(1, 2))
    assert "never ended" in drawn.note
    monkeypatch.undo()
    check.mse(solved("01_mse")["mse"])
    assert "is right" in capsys.readouterr().out
