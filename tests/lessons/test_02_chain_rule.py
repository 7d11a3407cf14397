"""The identities and the numbers in lesson 02, read from its own LaTeX."""

import html
import itertools
import re

import numpy as np
import pytest
import sympy as sp
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from linreg_helpers import datasets
from linreg_helpers.plots.expansion import _view
from tests.course import prose, solved

PROSE = prose("02_chain_rule")
MODEL = solved("02_chain_rule")

X = sp.Matrix(3, 5, lambda i, j: sp.Symbol(f"x{i + 1}{j}"))
W, Y = sp.Matrix(sp.symbols("w0:5")), sp.Matrix(sp.symbols("y1:4"))
R = X * W - Y
J = R.dot(R) / 6
GRADIENT = sp.Matrix([J.diff(w) for w in W])
NAMES = {"J": J, "X": X, "w": W, "y": Y, "r": R, "G": GRADIENT, "m": 3, "D": sp.diff}
NAMES |= {f"r{i + 1}": R[i] for i in range(3)} | {f"h{i + 1}": (X * W)[i] for i in range(3)}

TO_PYTHON = [
    (r"\\[Bb]ig|\\left|\\right|\\[;,]|\{\}| \.$|&", " "),
    (r"\[", "("),
    (r"\]", ")"),
    (r"\\hat y", "h"),
    (r"\^\{\((\d)\)\}_?", r"\1"),
    (r"w_", "w"),
    (r"\\frac\{\\partial (\w+)\}\{\\partial (\w+)\}", r"D(\1, \2)"),
    (r"\\partial (\w+) / \\partial (\w+)", r"D(\1, \2)"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\boxed\{(\w+)\}", r"\1"),
    (r"\\cdot", "*"),
    (r"\\nabla J", "G"),
    (r"X\^\\top", "(X.T)*"),
    (r"Xw", "X*w"),
    (r"\^", "**"),
]


def value(latex, names=NAMES):
    """The little LaTeX that the expansion uses, as a SymPy expression or matrix."""

    def matrix(found):
        rows = [[value(entry) for entry in row.split("&")] for row in found[1].split(r"\\")]
        names[name := f"M{len(names)}"] = sp.Matrix(rows)
        return f" ({name}) "

    names = dict(names)
    text = re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", matrix, latex)
    for pattern, replacement in TO_PYTHON:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=[\w)])\s+(?=[\w(])", "*", text.strip())
    return parse_expr(text, names, (*standard_transformations, implicit_multiplication))


def equations(start, end):
    """Each displayed equation between two phrases of the prose, as a list of its sides."""
    found = []
    for block in re.findall(r"\$\$(.*?)\$\$", PROSE.split(start)[1].split(end)[0], re.DOTALL):
        block = re.sub(r"\\(begin|end)\{aligned\}|\\small", "", block)
        block = re.sub(r"\{([+-])\}", r"\1", block)  # a sign set without its spaces
        block = re.sub(r"\\\\\n(?=&=|\{\})", "", block)  # a line that carries on the one above
        for line in re.split(r"\\\\(?:\[6pt])?\n|, \\qquad", block):
            found.append(re.split(r"(?<!\{i)=", line.replace("\n", " ")))
    return found


def is_zero(difference):
    return not any(sp.Matrix([difference]).expand())


def assert_hold(chains, numbers=()):
    for chain in chains:
        first, *others = (sp.sympify(value(side)).xreplace(dict(numbers)) for side in chain)
        assert others
        assert all(is_zero(first - other) for other in others), chain


def integers():
    given = equations("### All five, in numbers", "Each prediction runs")
    return {s: v for name, data in given for s, v in zip(value(name), value(data), strict=True)}


def test_the_small_case():
    assert f"| before | 4 | {3 * 4 - 7} | {(3 * 4 - 7) ** 2} |" in PROSE
    assert f"| after | 4.01 | {3 * 4.01 - 7:.2f} | {(3 * 4.01 - 7) ** 2:.4f} |" in PROSE
    outer, inner = MODEL["outer_derivative"](5), MODEL["inner_derivative"](4, 3, 7)
    assert rf"${outer} \times {inner} = {MODEL['example_derivative'](4, 3, 7)}$" in PROSE


def test_each_line_for_one_weight():
    w, r = sp.symbols("w r")
    x, y = np.array(sp.symbols("x1:5")), np.array(sp.symbols("y1:5"))
    squares = (w * x - y) ** 2
    assert MODEL["outer_derivative"](r) == (r**2).diff(r)
    assert MODEL["inner_derivative"](w, x[0], y[0]) == (w * x[0] - y[0]).diff(w)
    assert is_zero(MODEL["example_derivative"](w, x[0], y[0]) - squares[0].diff(w))
    ((_, total),) = equations("Call the sum of their squared residuals", "A nudge")
    assert is_zero(MODEL["sum_derivative"](w) - value(total, {}).diff(w))

    lines = re.findall(
        r"&= (\\frac\{\d\}\{2?m\}) \\sum_\{i=1\}\^\{m\} (\\frac\{d\}\{dw\})?(.*) &&", PROSE
    )
    assert len(lines) == 4
    for factor, derivative, term in lines:
        terms = sum(value(term.replace("(i)", f"({i})"), {}) for i in range(1, 5))
        line = value(factor, {"m": 4}) * (terms.diff(w) if derivative else terms)
        assert is_zero(line - (squares.sum() / 8).diff(w))
        assert is_zero(line - MODEL["slope_derivative"](w, x, y))


def test_the_tangent_numbers():
    w = sp.Symbol("w")
    slope = MODEL["slope_derivative"](w, np.array([1, 2, 3]), np.array([2, 3, 7]))
    assert f"$dJ/dw = {slope.subs(w, 1)}$" in PROSE
    assert f"near $w = {float(sp.solve(slope)[0]):.2f}$" in PROSE


def test_the_expansion_in_symbols():
    steps = equations("## 3. Five weights", "### All five, in symbols")
    partials = equations("### All five, in symbols", "### All five, in numbers")
    assert len(steps) == 8
    assert [value(left) for left, _ in partials] == list(GRADIENT)
    assert_hold(steps + partials)
    for j, (_, right) in enumerate(partials):
        assert [value(box) for box in re.findall(r"\\boxed\{(.*?_\d)\}", right)] == list(X[:, j])


def test_the_expansion_in_integers():
    lines = equations("Each prediction runs", "Of the five, only")
    assert len(lines) == 3 + 3 + 1 + 5
    assert_hold(lines, integers())
    assert [slope < 0 for slope in GRADIENT.xreplace(integers())] == [j == 2 for j in range(5)]


def test_the_fold_into_a_sum_and_a_matrix_product():
    ((_, _, folded),) = equations("## 4. Folding", "It is still")
    factor, term = folded.split(r"\sum_{i=1}^{m}")
    for j in range(5):
        terms = (value(term.replace("(i)", f"({i})").replace("_j", f"_{j}")) for i in (1, 2, 3))
        assert is_zero(value(factor) * sum(terms) - GRADIENT[j])
    *in_symbols, in_integers = equations("### One more fold", "### Exercise")
    assert len(in_symbols) == 3
    assert_hold(in_symbols)
    assert_hold([in_integers], integers())


def read_view(m, n, j):
    """The table's rows, the boxed texts and the last two lines of the live expansion."""
    page = html.unescape(_view(m, n, j)).replace("−", "-")
    # The only stacked pairs with a rule between them are fractions.
    page = re.sub(r'<span style="border-top:1px solid">', "/", page)

    def text(markup):
        return re.sub("<[^>]*>", "", markup)

    rows = [re.findall("<td.*?</td>", row) for row in re.findall("<tr.*?</tr>", page)[1:]]
    boxes = [text(box) for box in re.findall("<b .*?</b>", page)]
    *_, products, terms, result = text(page).replace("·", "*").split("=")
    sides = [f"({side.removeprefix(f'1/{m}')})/{m}" for side in (products, terms)] + [result]
    return [[int(text(cell)) for cell in row] for row in rows], boxes, sides


@pytest.mark.parametrize(("m", "n"), list(itertools.product(range(1, 7), range(2, 7))))
def test_the_live_expansion_is_right_at_every_setting(m, n):
    for j in range(n):
        (*examples, weights), boxes, sides = read_view(m, n, j)
        table, (y_hat, y, r) = np.array(examples)[:, :n], np.array(examples)[:, n:].T
        assert table.shape == (m, n)
        assert [*y_hat, *r] == [*(table @ weights), *(y_hat - y)]
        above, below = (((r + nudge * table[:, j]) ** 2).sum() for nudge in (1, -1))
        assert {sp.sympify(side) for side in sides} == {sp.Rational(above - below, 4 * m)}
        numbers, symbols = list(map(str, table[:, j])), [f"x({i + 1}){j}" for i in range(m)]
        assert boxes == [*numbers, *np.repeat(symbols, 2), *symbols, *numbers]


def test_the_live_expansion_starts_from_the_case_in_the_prose():
    (*examples, weights), _, _ = read_view(3, 5, 2)
    assert examples == sp.Matrix.hstack(X, X * W, Y, R).xreplace(integers()).tolist()
    assert weights == list(W.xreplace(integers()))


def test_a_column_that_does_not_exist_gives_the_last_and_says_so():
    assert read_view(3, 2, 4) == read_view(3, 2, 1)
    assert "There is no column 4" in _view(3, 2, 4)
    assert "There is no column" not in _view(3, 2, 1)


def test_the_errors_of_the_two_differences():
    one_sided = [((1 + eps) ** 3 - 1) / eps - 3 for eps in (0.5, 0.05)]
    cube, start = (lambda w: w[0] ** 3), np.array([1])
    central = [MODEL["numerical_gradient"](cube, start, eps)[0] - 3 for eps in (0.5, 0.05)]
    assert "about tenfold, from {:g} to {:g}".format(*one_sided) in PROSE
    assert "a hundredfold, from {:g} to {:g}".format(*central) in PROSE


def test_the_penguin_numbers():
    penguins = datasets.penguins()
    y, x = penguins.body_mass, penguins.flipper_length
    table, w = np.column_stack([np.ones_like(x), x]), np.array([-5800, 46])
    for_bias, for_slope = MODEL["gradient"](table, y, w)
    assert np.mean(table @ w < y) > 0.9
    assert for_bias < 0
    assert f"about {round(for_slope / for_bias, -1):.0f} times as large" in PROSE
    assert f"lengths of about {round(x.mean(), -1):.0f} mm" in PROSE
    assert f"would be {len(y)} times as long" in PROSE
    assert f"about −{round(-for_slope, -3):,.0f}, yet" in PROSE
    assert f"rise by less than {np.ceil(np.polyfit(x, y, 1)[0] - w[1]):.0f}." in PROSE
