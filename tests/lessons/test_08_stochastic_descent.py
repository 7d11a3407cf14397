"""The identities and the numbers in lesson 08's prose. A claim about SGD is tried on many runs."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import sympy as sp

from linreg_helpers import datasets
from linreg_helpers.plots import stochastic
from tests.course import prose, solved

PROSE = prose("08_stochastic_descent").replace("−", "-")
MODEL = solved("08_stochastic_descent")
PENGUINS = datasets.penguins()
Y, START, RUNS = PENGUINS.body_mass, np.array([2500.0, -600.0]), 200
X = np.column_stack([np.ones(342), (PENGUINS.flipper_length - 200) / 10])
BEST = np.linalg.lstsq(X, Y, rcond=None)[0]
TERMS = X * (X @ [3700, 200] - Y)[:, None]
SMALL_X, SMALL_Y = np.array([[1], [2], [3]]), np.array([2, 3, 7])


def small_terms(w):
    return [(w * x - y) * x for x, y in [(1, 2), (2, 3), (3, 7)]]


def shuffles(seed, m=342):
    return np.random.default_rng(seed).permuted(np.tile(np.arange(m), (RUNS, 1)), axis=1)


def steps_of_epoch(w, lr, orders):
    """All the runs at once, in batches of 8."""
    for start in range(0, orders.shape[1], 8):
        rows = orders[:, start : start + 8]
        table = X[rows]
        r = np.einsum("sbj,sj->sb", table, w) - Y[rows]
        w = w - lr * np.einsum("sbj,sb->sj", table, r) / rows.shape[1]
        yield w


@cache
def distances(lr, pace=np.inf):
    """One row for each of 60 epochs, and one column for each run."""
    w, found = np.tile(START, (RUNS, 1)), []
    for k in range(60):
        *_, w = steps_of_epoch(w, MODEL["decayed_rate"](lr, k, pace), shuffles(k))
        found.append(np.linalg.norm(w - BEST, axis=1))
    return np.array(found)


def loss(w):
    return np.mean((w @ X.T - Y) ** 2, axis=-1) / 2


def test_the_small_case():
    for i, term in enumerate(small_terms(1)):
        assert f"| {i + 1} | {i + 1} | {SMALL_Y[i]} | {i + 1 - SMALL_Y[i]} | {term} |" in PROSE
    pairs = []
    for rows in map(np.array, combinations(range(3), 2)):
        pairs += [*MODEL["batch_gradient"](SMALL_X, SMALL_Y, np.ones(1), rows)]
        assert f"| {rows[0] + 1} and {rows[1] + 1} | {pairs[-1]:g} |" in PROSE
    assert np.mean(pairs) == np.mean(small_terms(1)) == -5
    assert "(-1.5 - 6.5 - 7)/3 = -5" in PROSE


@pytest.mark.parametrize("size", [1, 2])
def test_the_table_of_noise(size):
    grads = np.array([np.mean(batch) for batch in combinations(small_terms(1), size)])
    noise = Fraction(MODEL["gradient_noise"](grads[:, None], np.array([-5]))).limit_denominator(9)
    listed = [", ".join(f"{value:g}" for value in column) for column in (grads, grads + 5)]
    squares = " + ".join(f"{value:g}" for value in (grads + 5) ** 2)
    assert f"| {size} | {listed[0]} | {listed[1]} | ({squares})/3 = {noise} |" in PROSE
    assert MODEL["batch_noise"](Fraction(74, 3), 3, size) == noise
    assert MODEL["batch_noise"](Fraction(74, 3), 3, 3) == 0
    assert f"4 \\cdot 3 + 3 \\cdot 4 \\right] = {(16 + 9 + 12 + 12) / 4}$" in PROSE


@pytest.mark.parametrize("size", range(1, 7))
def test_the_mean_and_the_noise_of_every_batch(size):
    rng, m = np.random.default_rng(size), 6
    table, y, w = rng.normal(size=(m, 3)), rng.normal(size=m), rng.normal(size=3)
    terms, full = table * (table @ w - y)[:, None], table.T @ (table @ w - y) / m
    batches = np.array([*combinations(range(m), size)])
    grads = np.array([MODEL["batch_gradient"](table, y, w, rows) for rows in batches])
    assert np.bincount(batches.ravel()).tolist() == [len(batches) * size / m] * m
    assert grads == pytest.approx(terms[batches].mean(axis=1))
    assert grads.mean(axis=0) == pytest.approx(full)
    products = (terms - full) @ (terms - full).T
    single = products.diagonal().mean()
    assert products[~np.eye(m, dtype=bool)].mean() == pytest.approx(-single / (m - 1))
    for rows, grad in zip(batches, grads, strict=True):
        assert products[np.ix_(rows, rows)].sum() / size**2 == pytest.approx(
            sum((grad - full) ** 2)
        )
    assert MODEL["gradient_noise"](grads, full) == pytest.approx(
        MODEL["batch_noise"](single, m, size)
    )


def test_the_lines_of_the_noise_formula():
    V, m, b = sp.symbols("V m b")
    for line in [(b * V - b * (b - 1) * V / (m - 1)) / b**2, V / b * (1 - (b - 1) / (m - 1))]:
        assert sp.cancel(line - MODEL["batch_noise"](V, m, b)) == 0
    four, eight, sixteen = (MODEL["batch_noise"](1, 342, size) ** 0.5 for size in (4, 8, 16))
    assert eight > 0.7 * four
    assert sixteen == pytest.approx(four / 2, rel=0.03)
    assert sixteen == pytest.approx(MODEL["batch_noise"](1, 10**7, 16) ** 0.5, rel=0.03)


def test_the_fan():
    full = TERMS.mean(axis=0)
    assert f"Of the 342 penguins, {np.sum(TERMS @ full < 0)} give" in PROSE
    assert f"$w = ({stochastic._STAND[0]:.0f}, {stochastic._STAND[1]:.0f})$" in PROSE
    for seed in range(10):
        shuffled = TERMS[shuffles(seed)[:100]]
        for size in 2 ** np.arange(9):
            deviations = shuffled[:, :size].mean(axis=1) - full
            assert sum(deviations.mean(axis=0) ** 2) < np.sum(deviations**2) / 100 / 4


def test_the_epoch_on_paper():
    first = 1 - 0.1 * np.mean(small_terms(1)[::2])
    term = small_terms(first)[1]
    (last,) = MODEL["sgd_epoch"](SMALL_X, SMALL_Y, np.ones(1), 0.1, np.array([2, 0, 1]), 2)
    assert f"| 3 and 1 | 1 | -12, -1 | -6.5 | {first:g} |" in PROSE
    assert f"| 2 | {first:g} | {term:g} | {term:g} | {last:g} |" in PROSE
    assert (
        f"has {-(-342 // 8)} steps: {342 // 8} full batches, and a last one of {342 % 8}" in PROSE
    )


def test_the_figures_take_the_steps_that_these_tests_take():
    orders = shuffles(0)[:1]
    drawn = stochastic._Runs(MODEL["sgd_epoch"]).by_step(orders)
    assert drawn[1:] == pytest.approx(np.concatenate([*steps_of_epoch(START[None], 0.1, orders)]))


def test_the_order_of_the_file():
    end = MODEL["sgd_epoch"](X, Y, START, 0.1, np.arange(342), 8)
    assert sum(len(set(PENGUINS.species[at : at + 8])) > 1 for at in range(0, 342, 8)) == 2
    assert PENGUINS.species[-1] == "Chinstrap"
    assert (X @ BEST - Y)[PENGUINS.species == "Chinstrap"].mean() > 200
    assert end[0] < BEST[0] - 200
    closer = np.linalg.norm(end - BEST) / distances(0.1)[0]
    assert closer.min() > 1
    assert 6 < np.median(closer) < 8.5
    assert "typically ends about seven times closer" in PROSE


def test_the_cloud():
    slow, usual, fast = (distances(lr) for lr in (0.01, 0.1, 0.3))
    assert usual[5:20].mean() == pytest.approx(usual[-15:].mean(), rel=0.1)
    assert (slow[20:].mean(axis=0) < usual[20:].mean(axis=0)).all()
    assert (usual[20:].mean(axis=0) < fast[20:].mean(axis=0)).all()
    assert (slow[3] > usual[3]).all()


def test_the_terms_at_the_best_weight():
    w = sp.Symbol("w")
    assert small_terms(w) == [w - 2, 4 * w - 6, 9 * w - 21]
    assert f"add up to ${sp.latex(sum(small_terms(w))).replace(' w', 'w')}$" in PROSE
    terms = small_terms(Fraction(29, 14))
    assert sum(terms) == 0
    assert [14 * term for term in terms] == [1, 32, -33]
    assert r"\frac{1}{14}, \qquad \frac{32}{14}, \qquad -\frac{33}{14}" in PROSE
    assert f"which is ${Fraction(int(np.sum(SMALL_X**2)), 3)}$, but for example 3" in PROSE
    at_best = X * (X @ BEST - Y)[:, None]
    moves = 0.1 * at_best[shuffles(0)[:, :8]].mean(axis=1)
    noise = MODEL["batch_noise"](at_best.var(axis=0).sum(), 342, 8)
    assert np.sqrt(np.sum(moves**2) / RUNS) == pytest.approx(0.1 * np.sqrt(noise), rel=0.2)


def test_the_rates_that_stall_and_those_that_do_not():
    rates = 1 / 8 / 2.0 ** np.arange(60)
    assert (1 - 4 * rates[:4]).tolist() == [1 / 2, 3 / 4, 7 / 8, 15 / 16]
    assert f"\\cdots \\approx {np.prod(1 - 4 * rates):.2f}" in PROSE
    assert rates.sum() == pytest.approx(1 / 4)
    assert all(sum(1 / np.arange(n + 1, 2 * n + 1)) > 1 / 2 for n in (2, 4, 8))
    lr0, K = sp.symbols("lr0 K")
    table = [MODEL["decayed_rate"](lr0, k * K, K) for k in range(4)]
    assert table == [lr0, lr0 / 2, lr0 / 3, lr0 / 4]


def test_the_decaying_rate():
    fixed, quick, slow = distances(0.1), distances(0.1, 2), distances(0.1, 30)
    assert (fixed[-20:].mean(axis=0) > 10 * quick[-20:].mean(axis=0)).all()
    assert quick[-20:].mean() < 0.7 * quick[20:40].mean()
    low, high = np.quantile(fixed[-20:].mean(axis=0) / slow[-20:].mean(axis=0), [0.1, 0.9])
    assert 1.5 < low < high < 3.5
    assert fixed[0].max() < np.linalg.norm(START - BEST) / 10


def test_the_race():
    lr, path = 1 / np.linalg.eigvalsh(X.T @ X / 342)[-1], [START]
    for _ in range(8):
        path.append(path[-1] - lr * X.T @ (X @ path[-1] - Y) / 342)
    goal = 1.1 * loss(BEST)
    steps = np.argmax(loss(np.array(path)) < goal)
    assert f"it needs {steps}. But those read {342 * steps:,} rows" in PROSE
    assert f"about {steps} steps, which is {10 * steps} million rows" in PROSE
    # Rows drawn afresh are what the first batches of a huge table look like.
    for orders in (shuffles(0), np.random.default_rng(0).integers(342, size=(RUNS, 336))):
        is_near = [loss(w) < goal for w in steps_of_epoch(np.tile(START, (RUNS, 1)), 0.1, orders)]
        assert np.any(is_near[:42], axis=0).mean() > 0.98
        assert not np.any(is_near[:12])
    assert np.linalg.norm(path[-1] - BEST) < np.median(distances(0.1)[7]) / 3


@pytest.mark.parametrize("grads", [(1, 1, 1, 1), (1, -1, 1, -1)])
def test_the_table_of_velocities(grads):
    velocities = [0]
    for grad in grads:
        velocities.append(MODEL["momentum_step"](0, velocities[-1], grad, 1, 0.5)[1])
    columns = [", ".join(f"{value:g}" for value in column) for column in (grads, velocities[1:])]
    assert f"| {columns[0]} | {columns[1]} |" in PROSE


def test_the_steady_velocity():
    g, beta = sp.symbols("g beta")
    v = MODEL["steady_velocity"](g, beta)
    assert sp.cancel(MODEL["momentum_step"](0, v, g, 1, beta)[1] - v) == 0
    assert f"levelling off at {MODEL['steady_velocity'](1, 0.5):g}." in PROSE
    assert f"grow to {MODEL['steady_velocity'](1, 0.9):g} times" in PROSE


def test_momentum_in_the_valley():
    table = np.column_stack([np.ones(342), (PENGUINS.flipper_length - 170) / 10])
    H, ends = table.T @ table / 342, {}
    lr = 1 / np.linalg.eigvalsh(H)[-1]
    for percent in range(0, 100, 5):
        error, v = np.array([-1600.0, -300.0]), np.zeros(2)
        for _ in range(60):
            error, v = MODEL["momentum_step"](error, v, H @ error, lr, percent / 100)
        ends[percent] = np.linalg.norm(error)
    assert f"Near $\\beta = {min(ends, key=ends.get) / 100}$" in PROSE
    assert ends[80] < min(ends[0], ends[95]) / 100
