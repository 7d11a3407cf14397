"""The identities and numbers in lesson 09's prose, with scikit-learn as an independent oracle."""

import re
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
import sympy
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score

from linreg_helpers import datasets
from linreg_helpers.plots.samples import SAMPLES, sample
from tests.course import prose, run_cell, solved
from tests.plots.conftest import show  # noqa: F401

PROSE = prose("09_overfitting_and_ridge")
NAMES = solved("09_overfitting_and_ridge")
MODEL = SimpleNamespace(**NAMES)
X_SMALL, Y_SMALL = np.vander([1.0, 2, 3], 3, increasing=True), np.array([2.0, 3, 7])
MODELS = {"constant": [4, 0, 0], "line": [-1, 2.5, 0], "parabola": [4, -3.5, 1.5]}
LAMS = 10.0 ** np.arange(-8, 3)
SHOWN, MANY = range(SAMPLES), range(100)


def says(*texts):
    assert [text for text in texts if text not in PROSE] == []


def table(rows, degree=9):
    return np.vander(rows.x, degree + 1, increasing=True)


def miss(rows, w):
    return np.sqrt(np.mean((table(rows, len(w) - 1) @ w - rows.y) ** 2))


@cache
def study(number):
    rows = sample(number)
    train, X, folds = rows.training, table(rows.training), np.arange(15) % 5
    plain = [np.linalg.lstsq(table(train, degree), train.y)[0] for degree in range(10)]
    ridge = [MODEL.ridge_solution(X, train.y, lam) for lam in LAMS]
    scores = [MODEL.cross_validate(X, train.y, folds, lam, MODEL.ridge_solution) for lam in LAMS]
    best = np.argmin(scores)
    return SimpleNamespace(
        plain=plain,
        ridge=ridge,
        lam=LAMS[best],
        by_degree=np.array([[miss(part, w) for w in plain] for part in (train, rows.validation)]),
        by_lam=np.array([[miss(part, w) for w in ridge] for part in (train, rows.validation)]),
        test=[miss(rows.test, w) for w in (plain[9], ridge[best], plain[1])],
    )


def test_the_small_case():
    for size, (name, w) in enumerate(MODELS.items(), start=1):
        assert np.linalg.lstsq(X_SMALL[:, :size], Y_SMALL)[0] == pytest.approx(w[:size])
        error = Fraction(np.mean((X_SMALL @ w - Y_SMALL) ** 2)).limit_denominator(10)
        predictions = ", ".join(f"{value:g}" for value in X_SMALL @ w)
        assert re.search(rf"\| {name} \|.*\| {predictions} \| {error} \|", PROSE)
    at_five = np.array([*MODELS.values()]) @ [1, 5, 25]
    says("constant says {:g}, the line {:g} and the parabola {:g}".format(*at_five))
    says(f"line misses by {at_five[1] - 11:g}", f"parabola misses by {at_five[2] - 11:g}")
    assert MODEL.polynomial_features(np.array([1.0, 2, 3]), 2).tolist() == X_SMALL.tolist()
    says(r"1 & 1 & 1 \\ 1 & 2 & 4 \\ 1 & 3 & 9")


def test_the_small_case_with_a_penalty():
    def score(w, lam):
        value = MODEL.ridge_loss(X_SMALL, Y_SMALL, np.array(w), lam)
        return f"{value:.2f}" if w == MODELS["constant"] else f"{value:g}"

    for name, w in MODELS.items():
        assert re.search(rf"\| {name} \|.*\| {score(w, 0)} \|.*\| {score(w, 1)} \|", PROSE)
    says("the three score {}, {} and {},".format(*(score(w, 0.1) for w in MODELS.values())))
    X = X_SMALL[:, :2]
    assert (X.T @ X + 3 * np.diag([0, 1])).tolist() == [[3, 6], [6, 17]]
    assert MODEL.ridge_solution(X, Y_SMALL, 1) == pytest.approx([2, 1])
    says(r"3 & 6 \\ 6 & 17", f"The ridge loss is {score([2, 1, 0], 1)},")
    slopes = [MODEL.shrunk_slope(X[:, 1], Y_SMALL, lam) for lam in (0, 2, 5)]
    assert slopes == pytest.approx([29 / 14, 29 / (14 + 3 * 2), 1])


def test_the_derivations():
    lam, lr = sympy.symbols("lam lr")
    w, v, y = (sympy.Matrix(sympy.symbols(f"{name}:3")) for name in "wvy")
    X, m = sympy.ones(4, 1).row_join(sympy.Matrix(4, 2, sympy.symbols("x:8"))), 4
    y, D = y.col_join(sympy.Matrix([sympy.Symbol("y3")])), sympy.diag(0, 1, 1)
    r, M = X * w - y, X.T * X + m * lam * D
    J, P = r.dot(r) / (2 * m), lam / 2 * (w[1] ** 2 + w[2] ** 2)
    gradient = (J + P).diff(w)
    assert list(P.diff(w)) == MODEL.penalty_partials(*w, lam) == list(lam * D * w)
    assert (gradient - X.T * r / m - lam * D * w).expand().is_zero_matrix
    assert (m * gradient - (M * w - X.T * y)).expand().is_zero_matrix
    decayed = (1 - lr * lam) * w[1] - lr * J.diff(w[1])
    assert (w[1] - lr * gradient[1] - decayed).expand() == 0
    squares = (X * v).dot(X * v)
    assert (v.dot(M * v) - squares - m * lam * (v[1] ** 2 + v[2] ** 2)).expand() == 0
    assert squares.subs({v[1]: 0, v[2]: 0}) == m * v[0] ** 2
    x = X[:, 1]
    (slope,) = sympy.solve(x.dot(w[1] * x - y) / m + lam * w[1], w[1])
    assert sympy.cancel(slope - x.dot(y) / (x.dot(x) + m * lam)) == 0


@pytest.mark.parametrize("degree", [1, 9, 20])
@pytest.mark.parametrize("lam", [1e-4, 0.01, 10])
def test_ridge_and_cross_validation_agree_with_scikit_learn(degree, lam):
    rows = sample(degree).training
    X, y = MODEL.polynomial_features(rows.x, degree), rows.y
    theirs, w = Ridge(alpha=15 * lam).fit(X[:, 1:], y), MODEL.ridge_solution(X, y, lam)
    assert w == pytest.approx([theirs.intercept_, *theirs.coef_])
    assert MODEL.ridge_gradient(X, y, w, lam) == pytest.approx(0, abs=1e-7)
    folds = PredefinedSplit(MODEL.fold_labels(15, 5))
    scores = cross_val_score(
        Ridge(alpha=12 * lam), X[:, 1:], y, cv=folds, scoring="neg_mean_squared_error"
    )
    ours = MODEL.cross_validate(X, y, folds.test_fold, lam, MODEL.ridge_solution)
    assert ours == pytest.approx(-scores.mean())


def test_the_small_cross_validation():
    X, lams = X_SMALL[:, :2], (0, 1e12)
    for row, target in enumerate(Y_SMALL):
        rest = np.arange(3) != row
        guesses = [X[row] @ MODEL.ridge_solution(X[rest], Y_SMALL[rest], lam) for lam in lams]
        cells = " | ".join(f"{guess:g} | {(guess - target) ** 2:g}" for guess in guesses)
        says(f"| $({row + 1}, {target:g})$ | {cells} |".replace("-", "−"))
    means = [MODEL.cross_validate(X, Y_SMALL, np.arange(3), p, MODEL.ridge_solution) for p in lams]
    says("| **{:g}** | | **{:g}** |".format(*means), f"`{MODEL.fold_labels(7, 3).tolist()}`")
    assert np.bincount(MODEL.fold_labels(15, 4)).tolist() == [4, 4, 4, 3]


def test_the_samples():
    penguins = datasets.penguins()
    says(f"$230^9$ has {len(str(230**9))} digits")
    assert 6000 < penguins.body_mass.max() < 7000
    assert np.abs((penguins.flipper_length - 200) / 30).max() ** 9 < 1.4
    for number in SHOWN:
        parts = vars(sample(number)).values()
        assert [len(part.y) for part in parts] == [15, 259, 68]
        assert sorted(np.concatenate([part.y for part in parts])) == sorted(penguins.body_mass)
        assert sample(number).test.y.tolist() == sample(0).test.y.tolist()
        # With fewer different lengths, the best curve of degree 9 would not be unique.
        assert len(set(sample(number).training.x)) >= 10


def test_the_numbers_quoted_for_the_twenty_samples():
    first, twenty = study(0), [study(number) for number in SHOWN]
    seen, unseen = first.by_degree[:, 9]
    says(f"15 penguins by {seen:.0f} g, and the others by about {round(unseen, -4) / 1000:.0f} kg")
    degrees = [one.by_degree[1].argmin() for one in twenty]
    says(f"at a degree from {min(degrees)} to {max(degrees)}")
    says(f"slope is about {round(np.median([one.plain[1][1] for one in twenty]), -2):,.0f}")
    lam, lowest = LAMS[first.by_lam[1].argmin()], first.by_lam[1].min()
    says(rf"lowest at $\lambda = {lam:g}$, where it is {lowest:.0f} g in place of 70 kg")
    chosen = np.array([one.lam for one in twenty])
    assert np.isclose(chosen, 0.01).sum() > 10
    says(f"choose 0.01, but the choices run from {chosen.min():.5f} to {chosen.max():g}")
    says(f"Sample 0 chooses {first.lam:g}, one notch")
    plain, ridge, line = np.array([one.test for one in twenty]).T
    assert (ridge < plain).all() and (line < ridge).sum() > 10
    says(
        f"from about {round(np.median(plain), -4) / 1000:.0f} kg to about "
        f"{round(np.median(ridge), -1):.0f} g",
        f"line's is about {round(np.median(line), -1):.0f} g",
    )


def test_no_claim_rests_on_a_lucky_shuffle():
    many, is_worse_beyond = [study(number) for number in MANY], []
    for number, one in enumerate(many):
        assert (np.diff(one.by_degree[0]) < 1e-6).all() and (np.diff(one.by_lam[0]) > -1e-6).all()
        assert 0 < one.by_degree[1].argmin() < 9 and 0 < one.by_lam[1].argmin() < len(LAMS) - 1
        train, others = sample(number).training, sample(number).validation
        assert table(others) @ one.ridge[-1] == pytest.approx(train.y.mean(), rel=0.01)
        squares = (table(others) @ one.plain[9] - others.y) ** 2
        beyond = (others.x < train.x.min()) | (others.x > train.x.max())
        is_worse_beyond.append(beyond.any() and squares[beyond].mean() > squares[~beyond].mean())
    assert np.mean(is_worse_beyond) > 0.9
    assert 1e6 < np.median([np.abs(one.plain[9][1:]).max() for one in many]) < 1e7
    assert np.mean([np.isclose(one.lam, 0.01) for one in many]) > 0.5
    plain, ridge, line = np.array([one.test for one in many]).T
    assert np.mean(ridge < plain) > 0.95 and np.mean(line < ridge) > 0.6
    assert np.median(ridge) < 1.15 * np.median(line)


@pytest.mark.parametrize("settings", ["15, 9", "274, 9", "15, 20"])
def test_the_study_that_the_student_copies(settings, monkeypatch):
    code = re.search(r"```python\n(.*?)```", PROSE, re.S)[1].replace("15, 9", settings)
    monkeypatch.setattr(np.random, "permutation", np.random.default_rng(0).permutation)
    misses = [float(run_cell(code, dict(NAMES)).split()[-1]) for _ in range(9)]
    assert 300 < np.median(misses) < 700


def test_the_figures_show_the_numbers_of_the_prose(show):  # noqa: F811
    functions = "polynomial_features, ridge_solution, fold_labels, cross_validate"
    first = study(0)
    plain, ridge, line = np.median([study(number).test for number in SHOWN], axis=0)
    for call, text in {
        "degree_slider(polynomial_features)": "{:.0f} g on the training rows and {:,.0f} g".format(
            *first.by_degree[:, 9]
        ),
        "penalty_slider(polynomial_features, ridge_solution)": f"{first.by_lam[1].min():.0f} g on",
        f"chosen_penalty({functions})": f"chooses λ = {first.lam:g},",
        f"ridge_on_test_rows({functions})": f"{plain:,.0f} g with no penalty, {ridge:.0f} g with "
        f"your ridge, and {line:.0f} g",
    }.items():
        assert text in show(f"plots.{call}", NAMES).still


def test_a_penalty_brings_the_three_runs_to_one_point(show):  # noqa: F811
    figure = show("plots.twin_columns(ridge_loss, ridge_gradient)", NAMES)
    with_penalty, without = (
        np.array(re.findall(r"\((−?\d+), (−?\d+)\)", page))
        for page in (figure.still, figure.move(*figure.sliders, 0))
    )
    assert with_penalty.shape == (3, 2) and len(set(with_penalty.ravel())) == 1
    assert len(set(without[:, 0])) == 3
    assert 2 * int(with_penalty[0, 0]) < study(0).plain[1][1]
