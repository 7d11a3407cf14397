"""The identities and the numbers in lesson 06's prose, and the facts of its data."""

import itertools
import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import datasets
from linreg_helpers.checking.calls import try_case
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.exercises import all_exercises
from tests.course import LESSONS, prose, run_cell, solved
from tests.students import definition, right_bodies, wrong_bodies

LESSON = "06_normal_equation"
PROSE, MODEL = prose(LESSON), solved(LESSON)
SMALL_X, SMALL_Y = np.array([[1, 1], [1, 2], [1, 3]]), np.array([2, 3, 7])
PENGUINS = datasets.penguins()
MASS, FLIPPER = PENGUINS.body_mass, PENGUINS.flipper_length
PENGUIN_X = np.column_stack([np.ones_like(MASS), FLIPPER])
QR_CHECK = all_exercises()["qr_least_squares"]
DELICATE = QR_CHECK.examples[2:]
ACCURATE = right_bodies(QR_CHECK.name)
THROUGH_THE_NORMAL_MATRIX = [
    body for id, body in wrong_bodies(QR_CHECK.name) if id == "normal_matrix_formed"
]


def symbols(name, rows, columns=1):
    return sp.Matrix(rows, columns, lambda i, j: sp.Symbol(f"{name}{i}{j}"))


def gradient(scalar, variables):
    return sp.Matrix([scalar]).jacobian(variables).T


def all_equal(first, *others):
    return all((first - other).expand().is_zero_matrix for other in others)


def printed_by(cell_id):
    (cell,) = (cell for cell in LESSONS[LESSON].cells if cell.id == cell_id)
    return run_cell(cell.source, dict(MODEL)).splitlines()


def qr_answer(body):
    namespace = {"np": np}
    run_cell(definition("qr_least_squares", body), namespace)
    return namespace["qr_least_squares"]


def test_the_three_moves_on_one_weight():
    w = sp.Symbol("w")
    total = sp.expand((w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2)
    (best,) = sp.solve(total.diff(w))
    assert f"S(w) = {sp.latex(total)}".replace(" w", "w").replace("^{2}", "^2") in PROSE
    assert total.diff(w) == 28 * w - 58
    assert rf"w = {best} \approx {float(best):.2f}" in PROSE
    x, y = SMALL_X[:, 1], SMALL_Y
    assert f"$A = {x @ x}$, $b = {x @ y}$ and $c = {y @ y}$" in PROSE
    assert MODEL["projection_weight"](x, y) == pytest.approx(float(best))


def test_each_line_from_the_sum_to_the_gradient():
    m, X, y, w = 3, symbols("X", 3, 2), symbols("y", 3), symbols("w", 2)
    r, A, b, c = X * w - y, X.T * X, X.T * y, y.T * y
    total = sp.Matrix([sum(entry**2 for entry in r)])
    assert all_equal(
        total,
        r.T * r,
        ((X * w).T - y.T) * r,
        (w.T * X.T - y.T) * r,
        w.T * X.T * X * w - w.T * X.T * y - y.T * X * w + y.T * y,
        w.T * A * w - 2 * w.T * b + c,
    )
    assert all_equal(y.T * X * w, (y.T * X * w).T, w.T * X.T * y)
    assert all_equal(A, A.T)
    assert all_equal(gradient(total, w), (A + A.T) * w - 2 * b, 2 * A * w - 2 * b)
    assert all_equal(gradient(total / (2 * m), w), (A * w - b) / m, X.T * r / m)
    assert all_equal(w.T * A * w, (X * w).T * (X * w))


@pytest.mark.parametrize("n", [2, 3])
def test_the_two_rules(n):
    A, b, x = symbols("A", n, n), symbols("b", n), symbols("x", n)
    form, indices = x.T * A * x, range(n)
    terms = sum(A[j, k] * x[j] * x[k] for j in indices for k in indices)
    partials = [sum(A[k, j] * x[j] + A[j, k] * x[j] for j in indices) for k in indices]
    assert all_equal(gradient(x.T * b, x), b)
    assert all_equal(form, sp.Matrix([terms]))
    assert all_equal(gradient(form, x), sp.Matrix(partials), (A + A.T) * x)
    assert not all_equal(gradient(form, x), 2 * A * x)


def test_the_chord_from_a_solution_starts_flat_and_ends_higher():
    X, y, v = sp.Matrix(SMALL_X), sp.Matrix(SMALL_Y), symbols("v", 2)
    w, lam = (X.T * X).solve(X.T * y), sp.Symbol("lam")

    def loss(weights):
        return (X * weights - y).dot(X * weights - y) / 6

    rise = sp.expand((X * (v - w)).dot(X * (v - w)) / 6)
    assert sp.expand(loss(v) - loss(w) - rise) == 0
    assert sp.expand((loss(w + lam * (v - w)) - loss(w)) / lam - lam * rise) == 0


def test_the_small_case_with_a_bias():
    ((a, b), (c, d)), (e, f) = MODEL["normal_system"](SMALL_X, SMALL_Y)
    assert rf"{a} & {b} \\ {c} & {d}" in PROSE
    assert rf"{e} \\ {f}" in PROSE
    w = MODEL["normal_equation"](SMALL_X, SMALL_Y)
    r = SMALL_X @ w - SMALL_Y
    assert f"so $w_1 = {w[1]:g}$" in PROSE
    assert f"so $w_0 = {w[0]:g}$" in PROSE
    assert f"$r = ({r[0]:g}, {r[1]:g}, {r[2]:g})$" in PROSE
    assert SMALL_X.T @ r == pytest.approx([0, 0], abs=1e-12)


def test_the_penguin_line():
    w = MODEL["normal_equation"](PENGUIN_X, MASS)
    r = PENGUIN_X @ w - MASS
    assert len(MASS) == 342
    assert f"{w[0]:.2f} {w[1]:.4f}" == "-5780.83 49.6856"
    assert rf"{w[0]:.2f} + {w[1]:.4f} \times" in PROSE
    assert f"about {w[0] + 200 * w[1]:.1f} + {10 * w[1]:.1f} ×" in PROSE
    assert f"{1 - np.mean(r**2) / MASS.var():.4f}" == "0.7590"
    best = f"{np.mean(r**2) / 2:,.0f}"
    assert f"the last one, {best}" in PROSE
    assert printed_by("l06-silent-demo")[-1].endswith(f"loss {best}")


def test_the_unscaled_penguins_are_ill_conditioned():
    flattest, steepest = np.linalg.eigvalsh(PENGUIN_X.T @ PENGUIN_X / len(MASS))
    assert f"{2 / steepest:.3e} {steepest / flattest:.1e}" == "4.930e-05 8.3e+06"


def test_centimetres_add_a_direction_that_changes_no_prediction():
    X = np.column_stack([PENGUIN_X, FLIPPER / 10])
    assert "$v = (0, 1, -10)$" in PROSE
    assert pytest.approx(0, abs=1e-10) == X @ [0, 1, -10]
    assert MODEL["has_unique_solution"](PENGUIN_X)
    assert not MODEL["has_unique_solution"](X)


@pytest.mark.parametrize("redundant", [False, True])
def test_descent_shares_the_predictions_and_only_at_full_rank_the_weights(redundant):
    x = (FLIPPER - 200) / 10
    X = np.column_stack([np.ones_like(x), x, *[x / 10] * redundant])
    ends = []
    for w in np.random.default_rng(6).normal(scale=100, size=(2, X.shape[1])):
        for _ in range(200):
            w = w - 0.3 * X.T @ (X @ w - MASS) / len(MASS)
        assert X @ w == pytest.approx(PENGUIN_X @ MODEL["normal_equation"](PENGUIN_X, MASS))
        ends.append(w)
    assert np.allclose(*ends) != redundant


def test_each_line_from_the_factors_to_the_triangular_system():
    X = sp.Matrix([[1, 2, -1], [1, 0, 3], [1, -2, 2], [1, 4, 0]])
    y, w = symbols("y", 4), symbols("w", 3)
    Q, R = X.QRdecomposition()
    assert all_equal(Q.T * Q, sp.eye(3))
    assert all_equal(X.T * X * w, (Q * R).T * Q * R * w, R.T * Q.T * Q * R * w, R.T * R * w)
    assert all_equal(X.T * y, (Q * R).T * y, R.T * Q.T * y)
    assert all_equal(R * (X.T * X).inv() * X.T * y, Q.T * y)


def test_the_rounding_and_the_storage():
    kept, lost = (float(line.split()[-1]) for line in printed_by("l06-rounding-demo"))
    assert kept > lost == 1
    n = int(re.search(r"With \$n = ([\d{},]+)\$", PROSE)[1].replace("{,}", ""))
    assert f"{n**2 * np.dtype(float).itemsize / 1e9:g} GB" in PROSE


@pytest.mark.parametrize(
    ("problem", "about"), [(datasets.longley(), [7, 7, 11]), (datasets.wampler1(), [4, 6, 9])]
)
def test_the_digits_of_inverse_solve_and_qr(problem, about):
    X, y = problem.X, problem.y
    found = [
        np.linalg.inv(X.T @ X) @ X.T @ y,
        np.linalg.solve(X.T @ X, X.T @ y),
        MODEL["qr_least_squares"](X, y),
    ]
    digits = -np.log10(np.abs(np.array(found) / problem.w - 1).max(axis=1))
    assert digits == pytest.approx(about, abs=2.5)
    assert digits[2] > digits[0] + 1.5


def reordered(case):
    """Other orders of the rows round differently, as other machines do."""
    rng = np.random.default_rng(6)
    X, y = case.args
    orders = (rng.permutation(len(y)) for _ in range(40))
    return [type(case)(X[order], y[order], expected=case.expected) for order in orders]


def error(answer, case):
    tried = try_case(answer, case)
    return np.inf if tried.raised else np.abs(tried.value / case.expected - 1).max()


@pytest.mark.parametrize("body", ACCURATE)
def test_accurate_methods_pass_the_visible_check_with_room_to_spare(body):
    answer = qr_answer(body)
    errors = [error(answer, other) for case in DELICATE for other in reordered(case)]
    assert max(errors) < QR_CHECK.rtol / 100


@pytest.mark.parametrize("body", THROUGH_THE_NORMAL_MATRIX)
def test_the_visible_check_names_the_normal_matrix_with_room_to_spare(body):
    answer = qr_answer(body)
    assert diagnose(QR_CHECK, answer).mistake == "normal_matrix_formed"
    for cases in zip(*map(reordered, DELICATE), strict=True):
        assert max(error(answer, case) for case in cases) > QR_CHECK.rtol * 100


@pytest.mark.parametrize("case", DELICATE)
def test_no_order_of_summation_keeps_the_gap_in_the_normal_matrix(case):
    _, plain, nudged = case.args[0].T
    true_gap = sum(Fraction(b) ** 2 - Fraction(a) ** 2 for a, b in zip(plain, nudged, strict=True))
    # Not only these orders: no float at all is near enough to the true entry.
    nearest = Fraction(float(Fraction(plain @ plain) + true_gap))
    sums = [np.cumsum(order)[-1] for order in itertools.permutations(nudged**2)]
    for entry in {nearest, *map(Fraction, sums)}:
        assert abs((entry - Fraction(plain @ plain)) / true_gap - 1) > 0.25
