"""What the ridge penalty does to the weights, and how cross-validation chooses its strength."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from linreg_helpers.plots.answers import Answer, Array
from linreg_helpers.plots.bowl import boxed_legend, drawable, log_scale, trace
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.samples import (
    CURVE_X,
    SAMPLE_SLIDER,
    SAMPLES,
    TOP_DEGREE,
    TRAINING_SIZE,
    CurvePanel,
    MissPanel,
    Rows,
    grams,
    powers,
    sample,
    unpenalised,
)
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    blank_figure,
    figure,
    panels,
)

Function = Callable[..., Any]

_EXPONENTS = range(-8, 3)
_LAMS = [10.0**exponent for exponent in _EXPONENTS]
_FOLDS = 5


def _written(lam: float) -> str:
    return np.format_float_positional(lam, precision=10, trim="-")


def _lam_ticks(ax: Axes) -> None:
    ax.set_xticks([-8, -6, -4, -2, 0, 2], ["10⁻⁸", "10⁻⁶", "10⁻⁴", "0.01", "1", "100"])


class _Study:
    """The student's functions, chained on one sample's training rows, at the top degree."""

    def __init__(self, **functions: Function) -> None:
        self._answers = {name: Answer(name, function) for name, function in functions.items()}
        self.answers = list(self._answers.values())

    def table(self, x: Array) -> Array:
        return powers(self._answers["polynomial_features"], x)

    def fit(self, X: Array, y: Array, lam: float) -> Array:
        # A solver that is given NaN may print a complaint of its own.
        if not np.isfinite(X).all():
            return np.full(TOP_DEGREE + 1, np.nan)
        return self._answers["ridge_solution"](X, y, lam, shape=(TOP_DEGREE + 1,))

    def path(self, rows: Rows) -> list[Array]:
        """The weights at each λ."""
        X = self.table(rows.x)
        return [self.fit(X, rows.y, lam) for lam in _LAMS]

    def misses(self, rows: Rows, weights: list[Array]) -> Array:
        X = self.table(rows.x)
        return np.array([rows.miss(X @ w) for w in weights])

    def cross_validated(self, rows: Rows) -> tuple[Array, int | None]:
        """The typical miss at each λ, and the place of the lowest."""
        X = self.table(rows.x)
        labels = self._answers["fold_labels"](TRAINING_SIZE, _FOLDS, shape=(TRAINING_SIZE,))
        if not np.isfinite(X).all() or not np.isin(labels, range(TRAINING_SIZE)).all():
            return np.full(len(_LAMS), np.nan), None
        score = self._answers["cross_validate"]
        misses = np.sqrt([score(X, rows.y, labels.astype(int), lam, self.fit) for lam in _LAMS])
        return misses, int(np.argmin(misses)) if np.isfinite(misses).all() else None


@figure
def twin_columns(ridge_loss: Function, ridge_gradient: Function) -> None:
    """Descent from three starts on a copied column, and the loss along the valley's floor."""
    loss, gradient = Answer("ridge_loss", ridge_loss), Answer("ridge_gradient", ridge_gradient)
    rows, steps = sample(0).training, 100
    X = np.column_stack([np.ones(TRAINING_SIZE), rows.x, rows.x])
    bias, slope = unpenalised(rows, 1)
    starts = np.array([[bias, -800, 900], [bias, 1900, 1500], [bias, 600, -900]])
    along = np.linspace(-1000, 2200, 33)
    floor = np.column_stack([np.full(len(along), bias), along, slope - along])
    fig, (valley, height) = panels(2, height=3.6)
    valley.plot(*floor[:, 1:].T, "--", color=GREEN, label="floor of J")
    valley.plot(*starts[:, 1:].T, "s", ms=6, color=INK, label="start")
    paths = [valley.plot([], [], linewidth=1.3, color=ORANGE)[0] for _ in starts]
    (ends,) = valley.plot([], [], "o", ms=7, color=ORANGE, label="end")
    valley.set(xlim=(-1000, 2200), ylim=(-1000, 2200), xlabel="w₁", ylabel="w₂", aspect="equal")
    valley.set_title(f"{steps} steps with your gradient")
    valley.locator_params(nbins=4)
    boxed_legend(valley, "upper left").set(bbox_to_anchor=(1, 1))
    (curve,) = height.plot([], [], color=ORANGE)
    height.set(xlim=(-1000, 2200), ylim=(0, 800), xlabel="w₁, along the floor of J")
    height.set(title="Your ridge loss along that floor", ylabel="ridge loss (thousands)")
    height.locator_params(nbins=4)

    def descend(w: Array, lam: float) -> Array:
        path = [w]
        for _ in range(steps):
            path.append(path[-1] - gradient(X, rows.y, path[-1], lam, shape=(3,)))
        return np.array(path)[:, 1:]

    def move(lam: float) -> str:
        walks = np.array([descend(start, lam) for start in starts])
        for line, walk in zip(paths, walks, strict=True):
            trace(line, walk)
        trace(ends, walks[:, -1])
        curve.set_data(along, drawable([loss(X, rows.y, w, lam) / 1000 for w in floor]))
        listed = ", ".join(f"({w1:.4g}, {w2:.4g})" for w1, w2 in walks[:, -1].round())
        return f"With λ = {lam:.1f} the three runs end at (w₁, w₂) = {listed}."

    live(
        fig,
        "Left: three paths of descent over the weights of two equal columns. With a penalty they "
        "all end at one point, where the two weights are equal. With none they end at three "
        "places on a straight valley floor. Right: the ridge loss along that floor, which is a "
        "parabola with a penalty and level without.",
        move,
        [*paths, ends, curve],
        [Slider("penalty λ", 0.0, 0.5, 0.1, 0.1)],
        [loss, gradient],
        draw_ahead=True,
    )


@figure
def penalty_slider(polynomial_features: Function, ridge_solution: Function) -> None:
    """The curve of the top degree at any λ, with its weights and its misses."""
    study = _Study(polynomial_features=polynomial_features, ridge_solution=ridge_solution)
    fig = blank_figure(8.0, 4.4)
    grid = fig.add_gridspec(2, 2, height_ratios=[1, 1.35])
    left, top, bottom = (fig.add_subplot(at) for at in (grid[:, 0], grid[0, 1], grid[1, 1]))
    curve = CurvePanel(left, "Your ridge curve, of degree 9")
    bars = top.bar([f"w{digit}" for digit in "₁₂₃₄₅₆₇₈₉"], 0, color=ORANGE)
    top.axhline(0, color=GREY, linewidth=0.6)
    top.set_yscale("symlog", linthresh=10)
    top.set_yticks([-1e6, -1e3, 0, 1e3, 1e6], ["−1,000,000", "−1,000", "0", "1,000", "1,000,000"])
    top.set(title="Its weights, on a logarithmic scale", ylim=(-3e6, 3e6))
    top.minorticks_off()
    misses = MissPanel(bottom, _EXPONENTS, "λ")
    _lam_ticks(bottom)

    @cache
    def fits(number: int) -> tuple[list[Array], Array, Array]:
        rows = sample(number)
        weights = study.path(rows.training)
        return weights, study.misses(rows.training, weights), study.misses(rows.validation, weights)

    def move(exponent: int, number: int) -> str:
        weights, seen, unseen = fits(number)
        at = _EXPONENTS.index(exponent)
        curve.show(sample(number), study.table(CURVE_X) @ weights[at])
        misses.show(seen, unseen, exponent)
        for bar, weight in zip(bars, weights[at][1:], strict=True):
            bar.set_height(weight)
        return (
            f"With λ = {_written(_LAMS[at])} the typical miss is {grams(seen[at])} on the training "
            f"rows and {grams(unseen[at])} on the validation rows."
        )

    live(
        fig,
        "Left: a curve of degree 9 among the penguins. It swings wildly at a tiny λ, follows them "
        "smoothly at 0.01, and is level at 100. Top right: its nine weights, which shrink as λ "
        "grows. Bottom right: the typical miss against λ. On the training rows it only rises. On "
        "the validation rows it falls, then rises.",
        move,
        [*curve.moving, *bars, *misses.moving],
        [Slider("λ = 10 to the power", _EXPONENTS[0], _EXPONENTS[-1], 1, -2), SAMPLE_SLIDER],
        study.answers,
    )


@figure
def fold_rounds(fold_labels: Function) -> None:
    """Which rows each round of cross-validation fits to, and which it holds out."""
    answer = Answer("fold_labels", fold_labels)
    most = 8
    fig, (ax,) = panels(height=3.2)
    (fitted,) = ax.plot([], [], "o", ms=7, color=BLUE, alpha=0.6, mew=0, label="fitted to")
    (held,) = ax.plot([], [], "s", ms=10, color=PURPLE, label="held out")
    ax.set(xlim=(-0.6, TRAINING_SIZE - 0.4), xticks=range(TRAINING_SIZE), xlabel="training row")
    ax.set(ylim=(most - 0.4, -0.6), yticks=range(most), ylabel="round", title="Your folds")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)

    def move(k: int) -> str:
        labels = answer(TRAINING_SIZE, k, shape=(TRAINING_SIZE,))
        is_held = labels == np.arange(k)[:, None]
        held.set_data(*np.nonzero(is_held.T))
        fitted.set_data(*np.nonzero((~is_held & np.isfinite(labels)).T))
        if np.isnan(labels).any():
            return ""
        sizes = ", ".join(map(str, is_held.sum(axis=1)))
        return f"The {k} rounds hold out this many rows: {sizes}."

    live(
        fig,
        "A grid with a column for each of the 15 training rows and a line for each round. In "
        "each round, squares mark the rows that are held out and dots mark those that are fitted "
        "to. Every column has exactly one square.",
        move,
        [fitted, held],
        [Slider("folds k", 2, most, 1, _FOLDS)],
        [answer],
    )


@figure
def chosen_penalty(
    polynomial_features: Function,
    ridge_solution: Function,
    fold_labels: Function,
    cross_validate: Function,
) -> None:
    """The cross-validated miss at each λ, and the curve for the best."""
    study = _Study(
        polynomial_features=polynomial_features,
        ridge_solution=ridge_solution,
        fold_labels=fold_labels,
        cross_validate=cross_validate,
    )
    fig, (left, right) = panels(2, height=3.5)
    misses = MissPanel(left, _EXPONENTS, "λ", others="cross-validated")
    left.set_title("Choose λ from 15 rows alone…")
    _lam_ticks(left)
    curve = CurvePanel(right, "…then fit all 15 with it", with_validation=False)

    def move(number: int) -> str:
        rows = sample(number).training
        weights, (unseen, best) = study.path(rows), study.cross_validated(rows)
        misses.show(
            study.misses(rows, weights), unseen, np.nan if best is None else _EXPONENTS[best]
        )
        if best is None:
            curve.show(sample(number), np.nan * CURVE_X)
            return ""
        curve.show(sample(number), study.table(CURVE_X) @ weights[best])
        return (
            f"Your cross-validation chooses λ = {_written(_LAMS[best])}, where its typical miss "
            f"is {grams(unseen[best])}."
        )

    live(
        fig,
        "Left: the typical miss against λ. On the training rows it only rises. Cross-validated, "
        "it falls and then rises, and a band marks its lowest point. Right: the smooth curve "
        "that this λ gives through the 15 training penguins.",
        move,
        [*misses.moving, *curve.moving],
        [SAMPLE_SLIDER],
        study.answers,
        draw_ahead=True,
    )


@figure
def ridge_on_test_rows(
    polynomial_features: Function,
    ridge_solution: Function,
    fold_labels: Function,
    cross_validate: Function,
) -> None:
    """Three models from each sample, judged on the test rows."""
    study = _Study(
        polynomial_features=polynomial_features,
        ridge_solution=ridge_solution,
        fold_labels=fold_labels,
        cross_validate=cross_validate,
    )
    test = sample(0).test
    X_test = study.table(test.x)
    misses = np.full((3, SAMPLES), np.nan)
    for number in range(SAMPLES):
        rows = sample(number).training
        misses[0, number] = test.miss(X_test @ unpenalised(rows, TOP_DEGREE))
        if (best := study.cross_validated(rows)[1]) is not None:
            w = study.fit(study.table(rows.x), rows.y, _LAMS[best])
            misses[1, number] = test.miss(X_test @ w)
        misses[2, number] = test.miss(X_test[:, :2] @ unpenalised(rows, 1))
    names = ["degree 9,\nno penalty", "degree 9,\nyour ridge", "straight\nline"]
    medians = np.median(misses, axis=1)
    fig, (whole, close) = panels(2, height=3.5)
    for ax, first in [(whole, 0), (close, 1)]:
        lines = ax.plot(misses[first:], "o-", ms=3, linewidth=0.7, alpha=0.6, color=GREY)
        lines[0].set_label("one sample")
        ax.plot(medians[first:], "D", ms=7, color=PURPLE, label="median of the twenty")
        ax.set_xticks(range(3 - first), names[first:])
        ax.set_xlim(-0.4, 2.4 - first)
    log_scale(whole, 100, 1e7, [1e2, 1e3, 1e4, 1e5, 1e6, 1e7])
    whole.set(title="On the test rows", ylabel="typical miss (g, log scale)")
    whole.legend(loc="upper right")
    close.set(title="The last two, close up", ylabel="typical miss (g)", ylim=(0, 1100))
    still(
        fig,
        "The typical miss on the test rows for three models, with a thin line for each of twenty "
        "samples. Degree 9 with no penalty misses by thousands to millions of grams. With ridge "
        "it misses by some hundreds, and a straight line usually by a little less.",
        "Median miss: {} with no penalty, {} with your ridge, and {} for the straight line.".format(
            *map(grams, medians)
        ),
        study.answers,
    )
