"""The identities and the numbers in lesson 03's prose."""

import re
from itertools import pairwise

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import datasets
from linreg_helpers.checking.diagnose import diagnose
from linreg_helpers.exercises import all_exercises
from linreg_helpers.plots.bowl import START, penguin_bowl
from tests.course import prose, run_cell, solved

PROSE = prose("03_gradient_descent").replace("−", "-")
MODEL = solved("03_gradient_descent")
PENGUINS = datasets.penguins()
Y = PENGUINS.body_mass
X = np.column_stack([np.ones(len(Y)), (PENGUINS.flipper_length - 200) / 10])
w, gamma = sp.symbols("w gamma")


def gradient(weights, X=X):
    return X.T @ (X @ weights - Y) / len(Y)


def loss(weights, X=X):
    return np.mean((X @ weights - Y) ** 2) / 2


def test_the_small_case():
    J = (2 * w - 6) ** 2 / 2
    assert sp.expand(J.diff(w)) == 4 * w - 12
    path = MODEL["gradient_descent"](lambda at: 4 * at - 12, np.array([1]), 1 / 8, 3)[:, 0]
    for old, new in pairwise(path):
        height = float(J.subs(w, old))
        assert f"| {old:g} | {height:g} | {4 * old - 12:g} | {new - old:+g} | {new:g} |" in PROSE
    assert f"`[{', '.join(f'[{at:g}]' for at in path)}]`" in PROSE
    jump = 1 - J.diff(w).subs(w, 1)
    assert f"= {jump}$, far past 3, and the loss would rise from 8 to {J.subs(w, jump)}" in PROSE


@pytest.mark.parametrize(("x", "y"), [("0.1", "0.3"), ("2", "6"), ("10", "30")])
def test_the_same_distance_with_any_steepness(x, y):
    slope = ((sp.Rational(x) * w - sp.Rational(y)) ** 2 / 2).diff(w)
    (best,) = sp.solve(slope)
    assert f"({x}w - {y})^2$ | {float(slope.subs(w, 1)):g} | {best - 1} |" in PROSE


def test_one_step_on_the_three_examples():
    x, y = np.array([1, 2, 3]), np.array([2, 3, 7])
    rates = np.arange(1, 61) / 100
    losses = np.array([np.mean((MODEL["weight_update"](1, x, y, r) * x - y) ** 2) for r in rates])
    assert f"$\\gamma = {rates[losses.argmin()]}$ lands almost at the bottom" in PROSE
    assert f"from $\\gamma = {rates[losses > np.mean((x - y) ** 2)][0]}$ on" in PROSE
    slope, bottom = np.mean((x - y) * x), x @ y / (x @ x)
    assert f"is ${slope:g}$, and the bottom is near $w = {bottom:.2f}$" in PROSE
    assert f"by ${-slope:g}\\gamma$, and it has {bottom - 1:.2f} to go" in PROSE


def test_the_update_rule_and_its_first_order_fall():
    table = sp.Matrix(3, 1, [1, 1, 1]).row_join(sp.Matrix(3, 1, sp.symbols("x1:4")))
    targets, weights = sp.Matrix(sp.symbols("y1:4")), sp.Matrix(sp.symbols("w0:2"))
    r = table * weights - targets
    J = r.dot(r) / 6
    grad = sp.Matrix([J.diff(weight) for weight in weights])
    assert sp.expand(grad - table.T * r / 3).is_zero_matrix
    assert sp.expand(grad[1] - sum(r[i] * table[i, 1] for i in range(3)) / 3) == 0
    after = J.subs(dict(zip(weights, weights - gamma * grad, strict=True)), simultaneous=True)
    assert sp.expand(after.diff(gamma).subs(gamma, 0) + grad.dot(grad)) == 0


def test_the_friends_code_lowers_the_loss_and_has_the_named_bug():
    namespace = {}
    run_cell(re.search(r"```python\n(.*?)```", PROSE, re.S)[1], namespace)
    buggy = namespace["simultaneous_step"]
    assert loss(buggy(X, Y, START, 0.2)) < loss(START)
    assert diagnose(all_exercises()["simultaneous_step"], buggy).mistake == "updated_one_at_a_time"


def test_the_signs_above_and_left_of_the_star():
    assert MODEL["downhill_direction"](gradient(np.array([3000, 1400]))).tolist() == [1, -1]


def test_descent_on_the_penguins():
    assert f"$w = ({START[0]:g}, {START[1]:g})$" in PROSE
    end = MODEL["gradient_descent"](gradient, START, 0.2, 30)[-1]
    assert (
        f"$({end[0]:.0f}, {end[1]:.0f})$, and the loss is about {round(loss(end), -3):,.0f}"
        in PROSE
    )
    assert f"{end[1] / 10:.1f} g per millimetre" in PROSE


def test_the_steps_for_each_tolerance():
    counts = [MODEL["steps_until_converged"](gradient, START, 0.2, 10.0**-p, 80) for p in range(4)]
    assert f"A tolerance of 1 takes {counts[0]} steps" in PROSE
    assert f"It takes only {counts[1]}." in PROSE
    assert np.diff(counts) == pytest.approx(10, abs=1)


def test_the_same_rate_diverges_in_millimetres():
    raw = np.column_stack([np.ones(len(Y)), PENGUINS.flipper_length])
    path = MODEL["gradient_descent"](lambda at: gradient(at, raw), START, 0.2, 10)
    assert loss(path[-1], raw) > 1e50


def test_the_figures_bowl_is_the_penguins_loss():
    bowl = penguin_bowl()
    path = MODEL["gradient_descent"](gradient, START, 0.9, 8)
    assert bowl.path(START, 0.9, 8) == pytest.approx(path)
    assert bowl.height(path) == pytest.approx([loss(at) for at in path])
    assert bowl.slopes(START) == pytest.approx(gradient(START))
    for ring in bowl.rings(250, 3):
        assert [loss(at) for at in ring] == pytest.approx([loss(ring[0])] * len(ring))
