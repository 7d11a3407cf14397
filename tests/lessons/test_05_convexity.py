"""The identities and the numbers in lesson 05's prose, and the facts that its advice rests on."""

import itertools
import re

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import datasets, plots
from linreg_helpers.checking.hidden import HiddenTestFailed
from linreg_helpers.exercises import all_exercises
from linreg_helpers.plots import convexity, output
from tests.course import TASKS, prose, run_cell, solved

PROSE = prose("05_convexity")
MODEL = solved("05_convexity")
gap = MODEL["chord_gap"]

lam, p, q, t, u = sp.symbols("lambda p q t u")
X = sp.Matrix(4, 3, lambda i, j: sp.Symbol(f"x{i}{j}") if j else 1)
y = sp.Matrix(sp.symbols("y:4"))
a, b, d, w = (sp.Matrix(sp.symbols(f"{name}:3")) for name in "abdw")
m = X.rows
g = u**4 / 4 - u**3 / 3 - u**2


def J(weights):
    return (X * weights - y).dot(X * weights - y) / (2 * m)


def equal(*sides):
    matrices = [sp.Matrix([side]) for side in sides]
    return all(
        (left - right).expand().is_zero_matrix for left, right in itertools.pairwise(matrices)
    )


def bumped(c, s):
    return lambda v: v**2 + np.maximum(0, s - np.abs(v - c))


def in_words(numbers, between):
    return between.join(f"{number:.3g}" for number in numbers).replace("-", "−")


@pytest.fixture
def drawn(monkeypatch):
    """Draw a figure, and return the HTML of its still."""
    shown = []
    monkeypatch.setattr(output, "display", lambda bundle, raw: shown.append(bundle))
    return lambda figure, *answers: figure(*answers) or shown[-1]["text/html"]


def test_the_small_case():
    shares = np.linspace(1, 0, 5)
    mixes = shares * -1 + (1 - shares) * 3
    for row in (
        mixes,
        MODEL["chord_height"](1, 9, shares),
        mixes**2,
        gap(np.square, -1, 3, shares),
    ):
        assert f"| {in_words(row, ' | ')} |" in PROSE
    assert rf"0.75 \cdot (-1) + 0.25 \cdot 3 = {mixes[1]:g}$" in PROSE
    assert rf"0.75 \cdot 0.25 \cdot {(-1 - 3) ** 2} = {gap(np.square, -1, 3, 0.75):g}$" in PROSE


def test_the_ways_to_write_the_mix():
    assert equal(b + lam * (a - b), lam * a + (1 - lam) * b, a + (1 - lam) * (b - a))


def test_the_curve_with_two_dips():
    assert equal(convexity._two_dips(u), g)
    shares = np.linspace(0.05, 0.95, 19)
    assert (gap(convexity._two_dips, 1, 2.5, shares) > 0).all()
    assert "such as $a = 1$ and $b = 2.5$" in PROSE
    near_a = np.linspace(0.7, 0.999, 50)
    assert (gap(convexity._two_dips, -1, 2, near_a) < 0).all()
    assert (convexity._two_dips(2 - 3 * near_a) > convexity._two_dips(-1)).all()


def test_the_sampler_misses_the_bump(drawn):
    c, s = map(float, re.search(r"\$c = ([\d.]+)\$ and \$s = ([\d.]+)\$", PROSE).groups())
    ends = np.array(list(itertools.combinations(np.arange(-20, 21) / 10, 2)))
    tests = ends[:, :1], ends[:, 1:], np.arange(1, 10) / 10
    gaps = gap(bumped(c, s), *tests)
    assert (gaps > 0).all()
    assert (gaps == gap(np.square, *tests)).all()
    assert f"reaches from {c - s:g} to {c + s:g}" in PROSE
    assert f"That makes {gaps.size:,} tests" in PROSE
    assert f"Of {gaps.size:,} gaps, {gaps.size:,} are positive" in drawn(plots.hidden_bump)
    assert gap(bumped(c, s), *MODEL["counterexample"](c, s)) < 0


def test_a_counterexample_spans_the_peak_and_has_its_mix_on_the_bump():
    rng = np.random.default_rng(5)
    case = all_exercises()["counterexample"].cases[0]
    c, s = case.args
    accepted = 0
    for triple in rng.uniform([c - 1, c - 1, 0], [c + 1, c + 1, 1], size=(500, 3)):
        start, end, share = triple
        assert case.accepts(triple) == (gap(bumped(c, s), *triple) < 0)
        if case.accepts(triple):
            accepted += 1
            assert min(start, end) < c < max(start, end)
            assert abs(end + share * (start - end) - c) < s
    assert accepted > 50


@pytest.mark.parametrize("bump", [(-6.5, 0.25), (0.0, 0.5), (41.6, 0.013)])
def test_a_chord_that_suits_one_hidden_bump_fails_the_hidden_tests(bump):
    namespace = {**MODEL, "counterexample": lambda c, s: MODEL["counterexample"](*bump)}
    with pytest.raises(HiddenTestFailed):
        run_cell(TASKS["counterexample"].graded.secret, namespace)


def test_the_figure_accepts_any_counterexample_and_nothing_else(drawn):
    assert "linreg-note" not in drawn(plots.refuting_chord, lambda c, s: (c + s / 2, c - s, 0.6))
    for wrong in [(-1, 1, 0.5), (-1, 1, 2), (0, 0, 0), (0.25, 0.25, 0.3)]:
        assert "is not right yet" in drawn(plots.refuting_chord, lambda c, s, wrong=wrong: wrong)


def test_each_line_of_the_loss_gap():
    x, target = X[0, :], y[0]
    ps, qs = X * a - y, X * b - y
    assert equal(
        (lam * a + (1 - lam) * b).dot(x) - target,
        lam * a.dot(x) + (1 - lam) * b.dot(x) - lam * target - (1 - lam) * target,
        lam * ps[0] + (1 - lam) * qs[0],
    )
    square = (lam * p + (1 - lam) * q) ** 2
    assert equal(square, lam**2 * p**2 + 2 * lam * (1 - lam) * p * q + (1 - lam) ** 2 * q**2)
    A, B, C = MODEL["gap_coefficients"](lam)
    assert equal(A, C, -B / 2, (1 - lam) * (1 - (1 - lam)), lam * (1 - lam))
    one_gap = lam * p**2 + (1 - lam) * q**2 - square
    assert equal(
        one_gap,
        A * p**2 + B * p * q + C * q**2,
        lam * (1 - lam) * (p**2 - 2 * p * q + q**2),
        lam * (1 - lam) * (p - q) ** 2,
    )
    assert equal(ps - qs, X * (a - b))
    assert equal(
        gap(J, a, b, lam),
        sum(one_gap.subs({p: ps[i], q: qs[i]}) for i in range(m)) / (2 * m),
        sum(lam * (1 - lam) * (ps[i] - qs[i]) ** 2 for i in range(m)) / (2 * m),
        lam * (1 - lam) / (2 * m) * (X * (a - b)).dot(X * (a - b)),
    )


def test_each_line_of_the_hessian():
    H = X.T * X / m
    for j, k in itertools.product(range(3), repeat=2):
        assert equal(J(w).diff(w[j]), (X * w - y).dot(X[:, j]) / m)
        assert equal(J(w).diff(w[j], w[k]), X[:, k].dot(X[:, j]) / m, H[j, k])
    assert equal(J(w + t * d).diff(t, 2), (X * d).dot(X * d) / m, d.dot(H * d))
    assert MODEL["hessian"](np.array([[1, -2], [1, 0], [1, -1]])).min() < 0


def test_the_chord_of_the_contradiction():
    chord = MODEL["chord_height"](p, q, lam)
    assert equal(MODEL["chord_height"](p, p, lam), p)
    assert equal(p - chord, (1 - lam) * (p - q))
    assert equal((chord.subs(lam, 1 - t) - p) / t, q - p)
    slope = J(a + t * (b - a)).diff(t).subs(t, 0)
    assert equal(slope, (X.T * (X * a - y) / m).dot(b - a))


def test_the_flat_valley():
    k = sp.Symbol("k")
    example = sp.Matrix([1, u, k * u])
    moved = sp.Matrix(MODEL["valley_weights"](w, k, t))
    assert equal(w.dot(example), w[0] + (w[1] + k * w[2]) * u, moved.dot(example))


@pytest.mark.parametrize(("f", "lr", "start"), [(u**4, 0.1, 3), (u, 1, 0), (u**2 / 2, 3, 1)])
def test_convex_functions_on_which_descent_fails(f, lr, start):
    assert f.diff(u, 2).subs(u, sp.Symbol("real", real=True)).is_nonnegative
    path = [start]
    for _ in range(2):
        path.append(float(path[-1] - lr * f.diff(u).subs(u, path[-1])))
    assert f"| {lr} | {in_words(path, ', ')}, … |" in PROSE


def test_the_lipschitz_constant_of_the_penguins_loss():
    penguins = datasets.penguins()
    table = np.column_stack([np.ones(342), (penguins.flipper_length - 200) / 10])
    L = np.linalg.eigvalsh(MODEL["hessian"](table)).max()
    ends = np.random.default_rng(5).normal(size=(2, 2, 200))
    slopes = table.T @ (table @ ends - penguins.body_mass[:, None]) / 342
    rates = np.linalg.norm(slopes[0] - slopes[1], axis=0) / np.linalg.norm(
        ends[0] - ends[1], axis=0
    )
    assert 0.99 * L < rates.max() <= L * (1 + 1e-9)
    assert 0 < convexity._LEARNING_RATE < 2 / L
    assert rf"Both use $\gamma = {convexity._LEARNING_RATE}$" in PROSE


def test_where_the_drawn_runs_end(drawn, monkeypatch):
    runs, run = [], convexity._runs
    monkeypatch.setattr(convexity, "_runs", lambda *args: runs.append(run(*args)) or runs[-1])
    drawn(plots.many_starts)
    penguins = datasets.penguins()
    slope, bias = np.polyfit((penguins.flipper_length - 200) / 10, penguins.body_mass, 1)
    on_the_loss, on_two_dips = (run[-1].T for run in runs)
    assert on_the_loss == pytest.approx(np.tile([bias, slope], (9, 1)), rel=0.005)
    stationary = np.array([[-1, 0]] * 3 + [[0, 0]] * 2 + [[2, 0]] * 4)
    assert on_two_dips == pytest.approx(stationary, abs=1e-3)
    assert sp.solve(g.diff(u)) == [-1, 0, 2]
    assert [sp.sign(g.diff(u, 2).subs(u, place)) for place in (-1, 0, 2)] == [1, -1, 1]
    assert g.subs(u, 2) < g.subs(u, -1)
    for claim in [
        "Four runs find the global minimum at $(2, 0)$",
        "Three are caught in the local minimum at $(-1, 0)$",
        "The other two end at $(0, 0)$",
    ]:
        assert claim in PROSE
