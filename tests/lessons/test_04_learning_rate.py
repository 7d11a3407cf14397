"""The identities and the numbers in lesson 04's prose."""

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import datasets
from tests.course import prose, solved

PROSE = prose("04_learning_rate").replace("−", "-")
MODEL = solved("04_learning_rate")
PENGUINS = datasets.penguins()
LENGTHS, Y = PENGUINS.flipper_length, PENGUINS.body_mass
gamma, t = sp.symbols("gamma t", real=True)


def with_ones(feature):
    return np.column_stack([np.ones(len(feature)), feature])


RAW, CENTIMETRES = with_ones(LENGTHS), with_ones((LENGTHS - 200) / 10)


def descend(X, lr, steps, w=(0, 0)):
    for _ in range(steps):
        w = w - lr * X.T @ (X @ w - Y) / len(Y)
    return w


def loss(X, w):
    return np.mean((X @ w - Y) ** 2) / 2


def best(X):
    return np.linalg.lstsq(X, Y, rcond=None)[0]


def curvatures(X):
    return np.linalg.eigvalsh(X.T @ X / len(X))


def small_case(lr):
    ws = [1]
    for _ in range(3):
        ws.append(ws[-1] - lr * (4 * ws[-1] - 12))
    return [float(w) for w in ws]


@pytest.mark.parametrize(("rate", "factor"), [("1/8", "1/2"), ("3/8", "-1/2"), ("1", "-3")])
def test_the_small_case(rate, factor):
    lr = sp.Rational(rate)
    ws = small_case(lr)
    errors = [float(MODEL["error_after"](-2, 4, lr, k)) for k in range(4)]
    assert errors == [w - 3 for w in ws]
    columns = [", ".join(f"{value:g}" for value in column) for column in (ws, errors)]
    assert f"| {rate} | {columns[0]} | {columns[1]} |" in PROSE
    assert str(MODEL["error_factor"](4, lr)) == factor
    assert f"${factor}$" in PROSE


def test_one_weight():
    w, star, floor = sp.symbols("w star floor")
    a = sp.Symbol("a", positive=True)
    J = a / 2 * (w - star) ** 2 + floor
    assert sp.expand(J.diff(w) - a * (w - star)) == 0
    assert J.diff(w, 2) == a
    assert sp.expand(J.subs({a: 4, star: 3, floor: 0}) - (2 * w - 6) ** 2 / 2) == 0
    q = MODEL["error_factor"](a, gamma)
    assert sp.expand(w - gamma * J.diff(w) - star - q * (w - star)) == 0
    assert [sp.solve(q - edge, gamma) for edge in (1, 0, -1)] == [[0], [1 / a], [2 / a]]
    assert small_case(0.5) == [1, 5, 1, 5]


def test_a_slice_and_the_gradient_in_terms_of_h():
    X = sp.Matrix([[1, x] for x in sp.symbols("x1:4")])
    y, w, d = (sp.Matrix(sp.symbols(names)) for names in ("y1:4", "w0:2", "d0:2"))
    r, u, H = X * w - y, X * d, X.T * X / 3
    moved = X * (w + t * d) - y
    assert sp.expand(moved - r - t * u).is_zero_matrix
    J = moved.dot(moved) / 6
    assert sp.expand(J - (r.dot(r) + 2 * t * r.dot(u) + t**2 * u.dot(u)) / 6) == 0
    assert sp.expand(J.diff(t, 2) - u.dot(u) / 3) == 0
    assert sp.expand(J.diff(t, 2) - d.dot(H * d)) == 0
    e = np.array([30, -70])
    gradient = CENTIMETRES.T @ (CENTIMETRES @ (best(CENTIMETRES) + e) - Y) / len(Y)
    assert gradient == pytest.approx(CENTIMETRES.T @ CENTIMETRES @ e / len(Y))


def test_the_parts_along_the_eigenvectors():
    a1, a2, c1, c2 = sp.symbols("a1 a2 c1 c2")
    v1, v2 = sp.Matrix([sp.cos(t), sp.sin(t)]), sp.Matrix([-sp.sin(t), sp.cos(t)])
    H, mix = a1 * v1 * v1.T + a2 * v2 * v2.T, c1 * v1 + c2 * v2
    parts = (1 - gamma * a1) * c1 * v1 + (1 - gamma * a2) * c2 * v2
    gaps = [mix.dot(H * mix) - c1**2 * a1 - c2**2 * a2, *(mix - gamma * H * mix - parts)]
    assert [sp.expand(sp.expand(g).subs(sp.sin(t), sp.sqrt(1 - sp.cos(t) ** 2))) for g in gaps] == [
        0,
        0,
        0,
    ]


def test_the_bound_on_the_penguins_is_sharp():
    X = CENTIMETRES
    (least, greatest), bound = curvatures(X), MODEL["max_learning_rate"](X)
    assert f"$L = {greatest:.3f}$ and $\\ell = {least:.3f}$" in PROSE
    assert f"$2/{greatest:.3f} = {bound:.3f}$" in PROSE
    inside, outside = (1 - share * bound * greatest for share in (0.99, 1.01))
    assert f"${inside:.2f}$ and ${outside:.2f}$" in PROSE
    assert descend(X, 0.99 * bound, 1000) == pytest.approx(best(X))
    assert loss(X, descend(X, 1.01 * bound, 1000)) > 1e15
    fastest = min(np.arange(1, 101) / 100, key=lambda lr: abs(1 - lr * curvatures(X)).max())
    assert f"The fastest rate here is about {fastest}" in PROSE


def test_the_unscaled_bound_and_condition_number():
    assert f"{MODEL['max_learning_rate'](RAW):.3e}" == "4.930e-05"
    assert f"{MODEL['condition_number'](RAW):.1e}" == "8.3e+06"
    assert MODEL["condition_number"](RAW) == pytest.approx(np.linalg.cond(RAW.T @ RAW))


def test_the_table_of_units_and_the_19_million_steps():
    least, L = curvatures(CENTIMETRES)
    assert f"| {L:.3f} | {least:.3f} | {2 / L:.3f} | {L / least:.1f} |" in PROSE
    least, L = curvatures(RAW)
    kappa = L / least
    assert f"| {L:,.0f} | {least:.5f} | {2 / L:.7f} | {kappa / 1e6:.1f} million |" in PROSE
    assert f"one part in {kappa / 2e6:.0f} million" in PROSE
    steps = f"{np.log(0.01) / np.log(1 - 2 / kappa) / 1e6:.0f} million steps"
    assert steps in PROSE
    assert steps in prose("03_gradient_descent")


def test_standardising_and_back():
    mean, std = LENGTHS.mean(), LENGTHS.std()
    assert f"Subtracting about {mean:.0f}" in PROSE
    assert f"dividing by about {std:.0f}" in PROSE
    assert f"mean {mean:.2f} mm and standard deviation {std:.2f} mm" in PROSE
    Z = with_ones(MODEL["standardize"](LENGTHS[:, None], LENGTHS[:, None]))
    assert np.allclose(Z.T @ Z / len(Z), np.eye(2))
    w = descend(Z, lr=1, steps=1)
    assert f"$({w[0]:.2f}, {w[1]:.2f})$" in PROSE
    raw = MODEL["original_weights"](w, np.array([mean]), np.array([std]))
    assert raw == pytest.approx(best(RAW))
    assert f"= {raw[0]:.2f} + {raw[1]:.4f} \\times" in PROSE


def test_the_original_weights_predict_the_same():
    w, x, means, stds = (np.array(sp.symbols(s)) for s in ("w0:3", "x1:3", "mean1:3", "s1:3"))
    raw = MODEL["original_weights"](w, means, stds)
    assert sp.expand(raw[0] + raw[1:] @ x - w[0] - w[1:] @ ((x - means) / stds)) == 0


def test_the_friends_two_runs():
    start = loss(RAW, np.zeros(2))
    assert loss(RAW, descend(RAW, 0.001, 10)) > 1e10 * start
    early, late = (loss(RAW, descend(RAW, 0.00001, steps)) for steps in (20, 1000))
    assert early < start / 20
    assert late == pytest.approx(early, rel=1e-3)
    assert late > 2 * loss(RAW, best(RAW))


def test_the_small_eigenvectors():
    X = with_ones([1, 1, 1, -1])
    H = X.T @ X / 4
    assert r"{:g} & {:g} \\ {:g} & {:g}".format(*H.ravel()) in PROSE
    for v, a in zip(([1, -1], [1, 1]), curvatures(X), strict=True):
        assert H @ v == pytest.approx(a * np.array(v))
        assert rf"= {a:g} \begin{{bmatrix}} {v[0]} \\ {v[1]} \end" in PROSE
    assert f"the bound is ${sp.nsimplify(MODEL['max_learning_rate'](X))}$" in PROSE


def test_the_fastest_rate_balances_the_two_factors():
    assert 1 - 0.67 * curvatures(CENTIMETRES) == pytest.approx([1 / 3, -1 / 3], abs=0.005)
    assert "$+1/3$ and $-1/3$" in PROSE


def test_the_factors_of_the_four_rates():
    rates = (0.02, 0.2, 0.45, 0.53)
    assert "\\gamma = {}$, ${}$, ${}$ and ${}$".format(*rates) in PROSE
    factors = [(small_case(lr)[1] - 3) / (1 - 3) for lr in rates]
    assert "The factors are ${:g}$, ${:g}$, ${:g}$ and ${:g}$".format(*factors) in PROSE
    assert f"$\\gamma = {rates[np.abs(factors).argmin()]}$ ends nearest" in PROSE
